#pragma once

#include "core/base.hpp"

// WebAssembly has threads only where it is built with -pthread.
#if defined(__wasm__) && !defined(__wasm_atomics__)
#define KEEL_HAS_THREADS 0
#else
#define KEEL_HAS_THREADS 1
#include <thread>
#endif

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace keel::detail {

/// One turn of a busy wait. Now and then it gives up the core, in case the awaited thread needs it.
inline void spin([[maybe_unused]] uint32_t turn) {
#if KEEL_HAS_THREADS
    if (turn % 256 == 255)
        std::this_thread::yield();
#endif
#if defined(__SSE2__) || defined(_M_X64)
    _mm_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

template <class Condition>
void spinUntil(Condition condition) {
    for (uint32_t turn = 0; !condition(); ++turn)
        spin(turn);
}

}  // namespace keel::detail

#pragma once

#include "core/base.hpp"

#include <thread>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace keel::detail {

/// One turn of a busy wait. Now and then it gives up the core, in case the awaited thread needs it.
inline void spin(uint32_t turn) {
    if (turn % 256 == 255)
        std::this_thread::yield();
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

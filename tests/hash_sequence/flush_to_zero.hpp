#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace keel::test {

/// Turns flush-to-zero on or off for this thread, as games do. False if the CPU has no such mode.
inline bool setFlushToZero([[maybe_unused]] bool on) {
#if defined(__SSE2__) || defined(_M_X64)
    constexpr unsigned bits = 0x8040;  // For results, and for operands.
    _mm_setcsr(on ? _mm_getcsr() | bits : _mm_getcsr() & ~bits);
    return true;
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(on ? std::uint64_t{1} << 24 : 0) : "memory");
    return true;
#else
    return false;
#endif
}

inline bool flushesToZero() {
    const volatile float least = 0x1p-126f;
    const volatile float half = least / 2;
    return half == 0;
}

}  // namespace keel::test

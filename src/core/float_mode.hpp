#pragma once

#include "core/base.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace keel::detail {

/// While it lives, this thread rounds to nearest, keeps subnormals and traps nothing, whatever the host had set.
/// Every entry point that computes, and every task, holds one.
class FloatMode {
public:
    FloatMode() : saved_(read()) {
        if (differs())
            write(standard);
    }
    ~FloatMode() {
        if (differs())
            write(saved_);
    }
    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;

    /// Calls the host back in its own mode.
    template <class Call>
    void inHostMode(Call&& call) {
        if (differs())
            write(saved_);
        call();
        saved_ = read();
        if (differs())
            write(standard);
    }

private:
    bool differs() const { return (saved_ & controlBits) != standard; }

#if defined(__SSE2__) || defined(_M_X64)
    static constexpr uint64_t standard = 0x1F80;
    static constexpr uint64_t controlBits = 0xFFC0;
    static uint64_t read() { return _mm_getcsr(); }
    static void write(uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
    static constexpr uint64_t standard = 0;
    static constexpr uint64_t controlBits = ~uint64_t{0};
    static uint64_t read() {
        uint64_t mode = 0;
        __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else  // WebAssembly has one mode only.
    static constexpr uint64_t standard = 0;
    static constexpr uint64_t controlBits = 0;
    static uint64_t read() { return 0; }
    static void write(uint64_t) {}
#endif

    uint64_t saved_;
};

}  // namespace keel::detail

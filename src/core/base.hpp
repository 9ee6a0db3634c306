// What every source file needs: integer names, forced inlining, assertions.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>

// A forced-inline function leaves no copy for the linker to share between files built for different CPUs.
#if defined(_MSC_VER) && !defined(__clang__)
#define KEEL_INLINE __forceinline
#define KEEL_INLINE_LAMBDA
#else
#define KEEL_INLINE inline __attribute__((always_inline))
#define KEEL_INLINE_LAMBDA __attribute__((always_inline))
#endif

namespace keel::detail {

using std::int32_t;
using std::size_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

/// The index that refers to nothing.
inline constexpr uint32_t none = 0xFFFFFFFF;

inline constexpr size_t cacheLine = 64;

KEEL_INLINE constexpr uint32_t divideRoundingUp(uint32_t count, uint32_t size) { return (count + size - 1) / size; }

/// Asks for memory that will be read soon.
KEEL_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

}  // namespace keel::detail

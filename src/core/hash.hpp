#pragma once

#include "core/base.hpp"

namespace keel::detail {

/// Stirs a word into a running hash. For a given hash, different words give different results, and the other way round.
KEEL_INLINE constexpr uint64_t stir(uint64_t hash, uint64_t word) {
    const uint64_t product = (hash ^ word) * 0x9E3779B97F4A7C15;  // 2^64 over the golden ratio
    return product ^ product >> 32;
}

}  // namespace keel::detail

// What all that is timed has in common.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

namespace keel::bench {

/// Worlds that are compared take turns of this many steps, so that all meet the same changes in the machine's speed.
inline constexpr std::uint32_t stepsPerTurn = 10;

template <class Work>
double secondsTakenBy(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Measure>
double medianOverSeeds(std::size_t seeds, Measure measure) {
    std::vector<double> values(seeds);
    for (std::size_t seed = 0; seed < seeds; ++seed)
        values[seed] = measure(seed);
    std::sort(values.begin(), values.end());
    return values[seeds / 2];
}

}  // namespace keel::bench

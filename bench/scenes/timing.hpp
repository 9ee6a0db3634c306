// Timing for the scenes that Keel runs alone.
#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace keel::bench {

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

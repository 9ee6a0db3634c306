// How Keel's step scales with threads, and with bodies.
#pragma once

#include "scenes/scene.hpp"

namespace keel::bench {

/// Each is a share of the time that the same steps take on one thread.
struct ThreadShares {
    double twoThreads = 0;
    double twoWorlds = 0;  ///< Half the time of two worlds that step at once: the best that the machine allows.
    double serial = 0;     ///< What only one worker of eight can do.
};

ThreadShares threadShares(const Setup& setup, std::uint32_t steps);

/// Each is the larger scene's over the smaller's.
struct Growth {
    double time = 0;
    double peakMemory = 0;
};

Growth growth(const Engine& engine, const Setup& smaller, const Setup& larger, std::uint32_t steps);

}  // namespace keel::bench

// How long it takes to bring parts of a level in and out, and to edit its ground. This times Keel alone.
#pragma once

namespace keel::bench {

/// Adding static bodies to an empty world, with its first step.
struct Filling {
    double seconds = 0;  ///< For 100,000.
    double growth = 0;   ///< That over the time for 10,000.
};

/// Each is a median.
struct StreamingTimes {
    Filling singlyInOrder{};
    Filling singlyShuffled{};
    Filling batchInOrder{};
    Filling batchShuffled{};
    double swap = 0;       ///< s to remove 1,000 of 100,000 static bodies, add 1,000 elsewhere, and step.
    double worstSwap = 0;  ///< The slowest of those, over a whole turnover of the bodies.
    double smallEdit = 0;  ///< s to edit 8 x 8 samples of a heightfield of 129 x 129.
    double largeEdit = 0;  ///< The same of 4,097 x 4,097.
};

StreamingTimes streaming();

}  // namespace keel::bench

#pragma once

#include "kit/random_walk.hpp"
#include "support/catch.hpp"

namespace keel::test {

/// Never inside the level and never stuck, on a walk that did meet walls and steps.
inline void checkWalk(const WalkReport& report, int steps) {
    CHECK(report.deepest < 1e-3);
    CHECK(report.inside == 0);
    CHECK(report.snags == 0);
    CHECK(report.trapped == 0);
    CHECK(report.longestFall < 150);
    CHECK(report.distance > 0.03 * steps);
    CHECK(report.blocked > steps / 100);
    CHECK(report.raised > steps / 100);
}

}  // namespace keel::test

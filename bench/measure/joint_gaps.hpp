#pragma once

#include "engines/engine.hpp"

namespace keel::bench {

/// How far a joint's anchor on one body is from its anchor on the other, in metres, given the two bodies' poses. For a
/// wheel, how far it is from the line that it slides along. Infinite if a pose is not finite.
double gapOf(const Setup& setup, const JointSpec& joint, const Pose& a, const Pose& b);

struct JointGaps {
    double widest = 0;
    double sum = 0;
};

/// Of all the joints, as they are now.
JointGaps jointGaps(const Setup& setup, const Simulation& simulation);

}  // namespace keel::bench

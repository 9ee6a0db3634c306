#pragma once

#include "engines/setup.hpp"

#include <vector>

namespace keel::bench {

/// The deepest that a body which started awake is in any other, in metres, given every body's pose.
/// Each triangle counts alone, and only for bodies whose centre is in front of it. Jointed bodies may overlap.
double deepestOverlap(const Setup& setup, const std::vector<Pose>& poses);

}  // namespace keel::bench

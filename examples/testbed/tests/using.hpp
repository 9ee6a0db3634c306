// Using the testbed without a window.
#pragma once

#include "play/viewer.hpp"
#include "support/catch.hpp"

#include <cmath>

namespace keel::testbed {

/// Each frame takes one step.
inline void hold(Viewer& viewer, const Devices& devices, int frames) {
    for (int frame = 0; frame < frames; ++frame)
        viewer.update(devices, 1.000001 / 60);
    REQUIRE(viewer.error == "");
}

inline BodyView firstDynamicBody(const World& world) {
    BodyView first;
    world.forEachBody([&](BodyId id) {
        if (!first.valid() && world.body(id).type() == BodyType::Dynamic)
            first = world.body(id);
    });
    return first;
}

inline float gapBetween(ScreenPoint a, ScreenPoint b) { return std::hypot(a.x - b.x, a.y - b.y); }

}  // namespace keel::testbed

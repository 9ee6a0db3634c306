#pragma once

#include "play/viewer.hpp"

#include <array>
#include <string>

namespace keel::testbed {

/// The list of scenes, the timeline, the figures and the messages.
class Panels {
public:
    /// Lays them out for this frame. Returns the scene that the user chose, if any.
    std::string layOut(Viewer& viewer);
    /// The share of a width in pixels that is left between them.
    static float clearShareOf(float width);

private:
    std::string scenes(const Viewer& viewer);

    std::array<char, 1024> path_{};
};

/// The step's times and counters, the memory and the hash, as rows of the window that is being laid out.
void layOutFigures(const World& world);

}  // namespace keel::testbed

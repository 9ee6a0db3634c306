#pragma once

#include "engines/setup.hpp"
#include "measure/losses.hpp"

#include <optional>

namespace keel::bench {

/// A square of hills and bumps, in 0.5 m cells, with a raised rim that keeps balls from rolling away.
class Hills {
public:
    /// `cells` lie along each side.
    explicit Hills(std::uint32_t cells = 200);

    /// Each adds a static body, centred on the origin. Both have the same triangles.
    /// @{
    void addAsMesh(Setup& setup) const;
    void addAsHeightfield(Setup& setup) const;
    /// @}

    /// None beyond the edge.
    std::optional<double> heightAt(double x, double z) const;
    /// The point that is `point.y` above the ground.
    Pos3 lifted(Pos3 point) const;
    Ground ground() const;

private:
    double halfWidth_;
    Pos3 corner_;
    HeightfieldSpec field_;
};

}  // namespace keel::bench

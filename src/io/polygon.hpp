// Cutting polygons into triangles.
#pragma once

#include "math/vector.hpp"

#include <span>
#include <vector>

namespace keel::detail::reading {

/// Clips ears, stepping back a corner after each (Kong, Everett and Toussaint's scan). A polygon may be concave, a
/// little bent, or have holes that slits join to its rim.
class PolygonCutter {
public:
    enum class Outcome {
        Cut,
        Tangled,     ///< The outline crosses itself, so the triangles overlap or face the wrong way.
        OutOfTests,  ///< The triangles are incomplete.
    };

    /// `maxTests` bounds the tests of a corner against an ear, over all polygons.
    explicit PolygonCutter(uint64_t maxTests) : testsLeft_(maxTests) {}

    /// Appends triangles that wind as `corners` do, which are three or more indices into `vertices`.
    Outcome cut(std::span<const Vec3> vertices, std::span<const uint32_t> corners, std::vector<uint32_t>& triangles);

private:
    /// In the plane where the outline runs counter-clockwise.
    struct Corner {
        double x, y;
        uint32_t vertex, previous, next;
    };

    static double turn(const Corner& a, const Corner& b, const Corner& c);
    static bool coincide(const Corner& a, const Corner& b) { return a.x == b.x && a.y == b.y; }

    void flatten(std::span<const Vec3> vertices, std::span<const uint32_t> corners);
    double turnAt(uint32_t corner) const;
    bool isEar(uint32_t corner);
    uint32_t findEar(uint32_t start);
    uint32_t flattestCorner(uint32_t start);
    void clip(uint32_t corner, std::vector<uint32_t>& triangles);
    void spendTest() { testsLeft_ -= testsLeft_ > 0 ? 1 : 0; }

    std::vector<Corner> ring_;
    uint64_t testsLeft_;
};

}  // namespace keel::detail::reading

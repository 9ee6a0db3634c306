// Convex shapes in double precision, measured by brute force. It shares no method with the library.
#pragma once

#include "collision/contact_support.hpp"

#include <array>

namespace keel::detail::contact_test {

/// The convex hull of some vertices, widened by a disc and then by a ball. That covers every convex shape.
class Solid {
public:
    Solid(const Geometry& geometry, const Transform& pose);
    explicit Solid(const std::array<Float3, 3>& triangle);

    /// The greatest `dot(point, direction)`, for a unit direction.
    double extent(const Double3& direction) const;
    /// Negative inside. For a box or hull it is the height above the highest plane, which is exact at the surface.
    double heightOf(const Float3& point) const;

    /// The greatest separation along any axis: the gap, or minus the depth. Every axis that two polytopes can have is
    /// tried; with a cylinder a search follows, whose result may be a little low.
    friend double bestSeparation(const Solid& a, const Solid& b);

private:
    struct Edge {
        Double3 start;
        Double3 delta;
    };

    std::vector<Double3> vertices_;
    std::vector<Edge> edges_;
    std::vector<Double3> normals_;
    Double3 discAxis_{};
    double discRadius_ = 0;
    double radius_ = 0;
};

inline double separationAlong(const Solid& a, const Solid& b, const Double3& normal) {
    return -b.extent(-normal) - a.extent(normal);
}

}  // namespace keel::detail::contact_test

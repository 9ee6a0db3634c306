// The expanding polytope algorithm (van den Bergen, 2001): a polytope round the origin grows within the difference
// until its nearest face lies on the surface.
#include "collision/simplex.hpp"

#include <utility>

namespace keel::detail {
namespace {

constexpr uint32_t maxCorners = 96;
constexpr uint32_t maxFaces = 2 * maxCorners;

struct Face {
    Double3 normal;  ///< Unit length, outward.
    double offset;   ///< m from the origin.
    uint8_t corners[3];
};

/// The rim of the hole that removed faces leave.
struct Horizon {
    struct Edge {
        uint8_t from;
        uint8_t to;
    } edges[3 * maxFaces];
    uint32_t count = 0;

    /// An edge between two removed faces comes once each way, and cancels.
    void toggle(uint8_t from, uint8_t to) {
        for (uint32_t i = 0; i < count; ++i) {
            if (edges[i].from == to && edges[i].to == from) {
                edges[i] = edges[--count];
                return;
            }
        }
        edges[count++] = {from, to};
    }
};

class Polytope {
public:
    explicit Polytope(const Simplex& tetrahedron) {
        for (const DifferencePoint& corner : tetrahedron.corners)
            corners_[cornerCount_++] = corner;
        if (dot(cross(at(1) - at(0), at(2) - at(0)), at(3) - at(0)) > 0)
            std::swap(corners_[0], corners_[1]);
        addFace(0, 1, 2);
        addFace(0, 3, 1);
        addFace(1, 3, 2);
        addFace(2, 3, 0);
    }

    const Face& nearestFace() const {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < faceCount_; ++i)
            nearest = faces_[i].offset < faces_[nearest].offset ? i : nearest;
        return faces_[nearest];
    }

    /// Replaces the faces that `corner` is more than `slack` outside. Without room, it returns false and changes
    /// nothing.
    bool grow(const DifferencePoint& corner, double slack) {
        const auto isLit = [&](const Face& face) { return dot(face.normal, corner.point) - face.offset > slack; };
        Horizon horizon;
        uint8_t lit[maxFaces];
        uint32_t litCount = 0;
        for (uint32_t i = 0; i < faceCount_; ++i) {
            lit[litCount] = static_cast<uint8_t>(i);
            litCount += laneBits(isLit(faces_[i]));
        }
        for (uint32_t i = 0; i < litCount; ++i) {
            const uint8_t* ends = faces_[lit[i]].corners;
            horizon.toggle(ends[0], ends[1]);
            horizon.toggle(ends[1], ends[2]);
            horizon.toggle(ends[2], ends[0]);
        }
        if (cornerCount_ == maxCorners || horizon.count < 3 || faceCount_ - litCount + horizon.count > maxFaces)
            return false;
        while (litCount != 0)
            faces_[lit[--litCount]] = faces_[--faceCount_];
        const auto apex = static_cast<uint8_t>(cornerCount_++);
        corners_[apex] = corner;
        for (uint32_t i = 0; i < horizon.count; ++i)
            addFace(horizon.edges[i].from, horizon.edges[i].to, apex);
        return true;
    }

    /// Puts in `simplex` the surface's point nearest the origin, which may be on a face coplanar with `nearest`.
    void findWitness(const Face& nearest, double tolerance, Simplex& simplex) const {
        double least = shrinkTo(nearest, simplex);
        for (uint32_t i = 0; i < faceCount_ && simplex.count < 3; ++i) {
            if (faces_[i].offset > nearest.offset + tolerance || dot(faces_[i].normal, nearest.normal) < 0.999)
                continue;
            Simplex other;
            if (const double reach = shrinkTo(faces_[i], other); reach < least) {
                least = reach;
                simplex = other;
            }
        }
    }

private:
    const Double3& at(uint32_t corner) const { return corners_[corner].point; }

    KEEL_INLINE void addFace(uint8_t a, uint8_t b, uint8_t c) {
        const Double3 area = cross(at(b) - at(a), at(c) - at(a));
        const double size = length(area);
        // A face with no area is never the nearest, and never lit.
        const Double3 normal = size > 0 ? area * (1 / size) : Double3{0, 1, 0};
        faces_[faceCount_++] = {normal, size > 0 ? dot(normal, at(a)) : static_cast<double>(huge), {a, b, c}};
    }

    double shrinkTo(const Face& face, Simplex& simplex) const {
        simplex.count = 0;
        for (const uint8_t corner : face.corners)
            simplex.add(corners_[corner]);
        return lengthSquared(simplex.shrinkToNearest());
    }

    DifferencePoint corners_[maxCorners];
    Face faces_[maxFaces];
    uint32_t cornerCount_ = 0;
    uint32_t faceCount_ = 0;
};

/// A unit vector square to a point, segment or triangle.
Double3 squareTo(const Simplex& simplex) {
    constexpr Double3 up{0, 1, 0};
    if (simplex.count == 1)
        return up;
    const Double3 edge = simplex.corners[1].point - simplex.corners[0].point;
    const Double3 aside = perpendicular(normalizedOr(edge, up));
    return simplex.count == 2 ? aside
                              : normalizedOr(cross(edge, simplex.corners[2].point - simplex.corners[0].point), aside);
}

}  // namespace

CoreAxis expandPolytope(const Difference& difference, Simplex& simplex) {
    const double tolerance = difference.tolerance();
    while (simplex.count < 4) {
        const Double3 outward = squareTo(simplex);
        const DifferencePoint corner = difference.support(outward);
        if (dot(corner.point, outward) <= tolerance) {  // The origin is on the surface.
            simplex.shrinkToNearest();
            return {-outward, 0};
        }
        simplex.add(corner);
    }

    Polytope polytope(simplex);
    CoreAxis best{{0, 1, 0}, -static_cast<double>(huge)};
    for (;;) {
        const Face& face = polytope.nearestFace();
        const DifferencePoint corner = difference.support(face.normal);
        const double depth = dot(corner.point, face.normal);
        const bool onSurface = depth - face.offset <= tolerance;
        if (onSurface || -depth > best.separation)
            best = {-face.normal, -depth};
        if (onSurface || !polytope.grow(corner, 1e-4 * tolerance)) {
            polytope.findWitness(face, tolerance, simplex);
            return best;
        }
    }
}

}  // namespace keel::detail

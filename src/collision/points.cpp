#include "collision/points.hpp"

#include "collision/wide.hpp"

namespace keel::detail {
namespace {

/// The deepest point is sought as if the contact were tilted and domed by this much, in radians. On a level contact
/// that picks the same outer corner each time, where rounding would pick any point.
constexpr float tieBreakTilt = 5e-5f;
/// A point is worth keeping if it widens the patch by this share of its length.
constexpr float leastWidening = 0.005f;

template <class F>
struct Planar {
    F x, y;

    friend KEEL_INLINE Planar operator-(const Planar& a, const Planar& b) { return {a.x - b.x, a.y - b.y}; }
};

using Planar4 = Planar<Float4>;

KEEL_INLINE Float4 dot(const Planar4& a, const Planar4& b) { return a.x * b.x + a.y * b.y; }
KEEL_INLINE Float4 cross(const Planar4& a, const Planar4& b) { return a.x * b.y - a.y * b.x; }

/// The points as seen along the normal, in fours. The last fills the spare lanes.
class Patch {
public:
    KEEL_INLINE Patch(std::span<const ManifoldPoint> points, const Float3& normal)
        : groups_(divideRoundingUp(static_cast<uint32_t>(points.size()), 4)) {
        const Float3 tangent = perpendicular(normal);
        const Wide3 xAxis = widen(tangent);
        const Wide3 yAxis = widen(cross(normal, tangent));
        const Wide3 origin = widen(points[0].onB);
        for (size_t first = 0; first < points.size(); first += 4) {
            const Quad<Float4> four =
                Lanes<Float4>::gather([&](uint32_t i) { return &points[min(first + i, points.size() - 1)]; });
            storeFloat4(x_ + first, dot(four.xyz - origin, xAxis));
            storeFloat4(y_ + first, dot(four.xyz - origin, yAxis));
            storeFloat4(separation_ + first, four.w);
        }
    }

    KEEL_INLINE Planar4 operator[](uint32_t index) const { return {x_[index], y_[index]}; }

    /// The point with the greatest `score(place, separation)`.
    template <class Score>
    KEEL_INLINE Greatest best(Score score) const {
        return findGreatest(groups_, [&](size_t group) KEEL_INLINE_LAMBDA {
            return score(Planar4{loadFloat4(x_ + 4 * group), loadFloat4(y_ + 4 * group)},
                         loadFloat4(separation_ + 4 * group));
        });
    }

private:
    uint32_t groups_;
    float x_[maxClipPoints];
    float y_[maxClipPoints];
    float separation_[maxClipPoints];
};

}  // namespace

void choosePoints(std::span<const ManifoldPoint> points, Manifold& manifold) {
    const Patch patch(points, manifold.normal);
    manifold.pointCount = 0;
    const auto keep = [&](const Greatest& choice) KEEL_INLINE_LAMBDA {
        manifold.points[manifold.pointCount++] = points[choice.index];
        return patch[choice.index];
    };

    const Planar4 a = keep(patch.best([](const Planar4& p, Float4 separation) {
        return (p.x * 0.7f + p.y * 0.3f + sqrt(dot(p, p)) * 0.2f) * tieBreakTilt - separation;
    }));

    const Greatest furthest = patch.best([&](const Planar4& p, Float4) { return dot(p - a, p - a); });
    if (furthest.value <= squared(1e-5f))
        return;
    const Planar4 b = keep(furthest);
    const Planar4 ab = b - a;

    // Going back beyond the first point counts too, so that points in a line keep both their ends.
    const Greatest widest =
        patch.best([&](const Planar4& p, Float4) { return abs(cross(ab, p - a)) - min(dot(ab, p - a), 0.0f) * 0.5f; });
    if (widest.value <= leastWidening * furthest.value)
        return;
    const Planar4 c = keep(widest);

    const Float4 outward = select(cross(ab, c - a) > 0.0f, -1.0f, 1.0f);
    const Greatest outermost = patch.best([&](const Planar4& p, Float4) {
        return max(max(cross(ab, p - a) * outward, cross(c - b, p - b) * outward), cross(a - c, p - c) * outward);
    });
    if (outermost.value > leastWidening * furthest.value)
        keep(outermost);
}

}  // namespace keel::detail

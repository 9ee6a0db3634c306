#include "collision/clip.hpp"

namespace keel::detail {
namespace {

/// A face must be this near square to the normal, as a cosine, to measure separations from.
constexpr float leastAlignment = 0.1f;
/// A face that is further from square than this touches with an edge.
constexpr float faceAlignment = 0.9998f;
/// The most that the line between two segments may lean from the normal, as a tangent.
constexpr float greatestLean = 0.1f;

using Polygon = FixedList<Float3, maxClipPoints>;

/// A wall of the prism over a face, a hair outside its edge so that a point on an edge is in both faces' prisms.
class Wall {
public:
    KEEL_INLINE Wall(const Float3& from, const Float3& to, const Float3& up)
        : from_(from), inward_(cross(up, to - from)), slack_(dot(abs(inward_), abs(from) * 4e-7f + splat(2e-6f))) {}

    /// Negative outside. Not in metres.
    KEEL_INLINE float inside(const Float3& point) const { return dot(inward_, point - from_) + slack_; }

private:
    Float3 from_;
    Float3 inward_;
    float slack_;
};

/// One pass of Sutherland and Hodgman's method. A segment is a polygon that is not closed.
KEEL_INLINE void cut(std::span<const Float3> polygon, bool closed, const Wall& wall, Polygon& kept) {
    uint32_t count = 0;
    Float3 previous = closed ? polygon.back() : polygon.front();
    float previousInside = wall.inside(previous);
    for (const Float3& corner : polygon) {
        const float inside = wall.inside(corner);
        if ((inside < 0) != (previousInside < 0))
            kept[count++] = previous + (corner - previous) * (previousInside / (previousInside - inside));
        kept[count] = corner;
        // Rounding can make a polygon cross a wall more than twice, so its growth is capped.
        count = min(count + laneBits(inside >= 0), maxClipPoints - 4);
        previous = corner;
        previousInside = inside;
    }
    kept.count = count;
}

/// Calls `visit(corner, height)` for the part of `incident` over `face`, both seen and measured along `up`.
template <class Visit>
KEEL_INLINE void forEachOver(const Feature& face, const Feature& incident, const Float3& up, Visit visit) {
    Polygon buffers[2];
    std::span<const Float3> polygon = incident.corners;
    const Float3* from = face.corners.end() - 1;
    for (uint32_t i = 0; i < face.corners.count && !polygon.empty(); from = &face.corners[i++]) {
        cut(polygon, incident.isPolygon(), Wall(*from, face.corners[i], up), buffers[i % 2]);
        polygon = buffers[i % 2];
    }
    const Float3 slope = face.normal * (1 / dot(face.normal, up));
    for (const Float3& corner : polygon)
        visit(corner, dot(corner - face.corners[0], slope));
}

void clipToA(const Feature& a, const Feature& b, const Float3& normal, float reach, PointList& points) {
    forEachOver(a, b, normal, [&](const Float3& onB, float height) { points.addIf(height <= reach, {onB, height}); });
}

void clipToB(const Feature& a, const Feature& b, const Float3& normal, float reach, PointList& points) {
    forEachOver(b, a, -normal, [&](const Float3& onA, float height) {
        points.addIf(height <= reach, {onA + normal * height, height});
    });
}

/// The feature itself if it is a segment; otherwise its edge that lies furthest along `direction`.
Segment<float> leadingEdge(const Feature& feature, const Float3& direction) {
    if (feature.isSegment())
        return feature.segment();
    Segment<float> leading{};
    float best = -huge;
    const Float3* from = feature.corners.end() - 1;
    for (const Float3& to : feature.corners) {
        if (const float height = dot(*from + to, direction); height > best) {
            best = height;
            leading = {*from, to - *from};
        }
        from = &to;
    }
    return leading;
}

}  // namespace

void clipFeatures(const Feature& a, const Feature& b, const Float3& normal, float reach, PointList& points) {
    const float alignmentA = dot(a.normal, normal);
    const float alignmentB = -dot(b.normal, normal);
    const float alignment = max(alignmentA, alignmentB);
    if ((a.isSegment() || b.isSegment()) && alignment < faceAlignment) {
        const uint32_t before = points.count;
        clipSegments(leadingEdge(a, normal), leadingEdge(b, -normal), normal, a.curveRadius + b.curveRadius, reach,
                     points);
        if (points.count == before + 2)
            return;
        points.count = before;
    }
    if (alignment < leastAlignment)
        return;
    if (alignmentA >= alignmentB - 1e-3f)
        clipToA(a, b, normal, reach, points);
    else
        clipToB(a, b, normal, reach, points);
}

void clipToFace(const Feature& a, const Feature& b, float reach, PointList& points) {
    clipToA(a, b, a.normal, reach, points);
}

void clipSegments(const Segment<float>& a, const Segment<float>& b, const Float3& normal, float curveRadii, float reach,
                  PointList& points) {
    const Float3 ends[2] = {nearestOn(b, a.start), nearestOn(b, a.start + a.delta)};
    if (lengthSquared(ends[1] - ends[0]) <= 1e-4f * min(lengthSquared(a.delta), lengthSquared(b.delta)))
        return;
    for (const Float3& onB : ends) {
        const Float3 offset = onB - nearestOn(a, onB);
        const float along = dot(offset, normal);
        const float asideSquared = lengthSquared(offset - normal * along);
        const float betweenAxes = along + curveRadii;
        const float separation = betweenAxes > 0 ? sqrt(squared(betweenAxes) + asideSquared) - curveRadii : along;
        points.addIf(separation <= reach && asideSquared <= squared(greatestLean * betweenAxes) + 1e-12f,
                     {onB, separation});
    }
}

}  // namespace keel::detail

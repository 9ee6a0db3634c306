#include "collision/probe.hpp"

#include "collision/facet.hpp"

namespace keel::detail {
namespace {

/// The axes of `frame`, in `other`.
Float3x3 axesIn(const Frame& other, const Frame& frame) {
    const Matrix3<double> axes = transposed(other.rotation) * frame.rotation;
    return {convert<float>(axes.x), convert<float>(axes.y), convert<float>(axes.z)};
}

/// Neighbours round a corner that they share alike, so no crack opens between them.
void cornersFrom(const Triangle& triangle, const Double3& origin, Float3 (&corners)[3]) {
    for (uint32_t i = 0; i < 3; ++i)
        corners[i] = convert<float>(convert<double>(triangle.corners[i]) - origin);
}

}  // namespace

Frame Frame::of(const Rotation& rotation, const Double3& origin) {
    return {toMatrix(normalized(Quaternion<double>{convert<double>(rotation.v), rotation.w})), origin};
}

Frame Frame::ofPart(const Transform& place) const {
    const Float3x3& axes = place.rotation;
    return {rotation * Matrix3<double>{convert<double>(axes.x), convert<double>(axes.y), convert<double>(axes.z)},
            toWorld(place.position)};
}

Probe Probe::point(const Double3& place) { return {Convex{.size = 1}, {Matrix3<double>::identity(), place}}; }

Aabb Probe::boundsIn(const Frame& other) const {
    const Float3x3 otherAxes = axesIn(frame, other);
    const Float3 middle = convert<float>(other.toLocal(frame.origin));
    Aabb box{middle, middle};
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const Float3& way = otherAxes[axis];
        box.low[axis] += dot(convex.support(-way).point, way);
        box.high[axis] += dot(convex.support(way).point, way);
    }
    return inflated(box, convex.radius + 1e-6f * (convex.size + maxComponent(abs(middle))));
}

const Material* Element::material() const {
    const Material* own = isTriangle() ? triangleMaterial(*shape, triangle.index) : nullptr;
    return own == nullptr && part != nullptr && part->hasMaterial ? &part->material : own;
}

Double3 Element::furthestAlong(const Float3& direction) const {
    const Convex convex = isTriangle() ? convexOf(triangle.corners) : convexOf(*shape);
    const Float3 way = frame.turnIn(direction);
    return frame.toWorld(convex.support(way).point + way * convex.radius);
}

Encounter::Encounter(const Element& element, const Probe& probe)
    : element_(element), convex_(probe.convex), rotation_(axesIn(element.frame, probe.frame)),
      position_(element.frame.toLocal(probe.frame.origin)) {
    if (!element.isTriangle())
        return;
    const Float3* corners = element.triangle.corners;
    const Double3 first = convert<double>(corners[0]);
    const Double3 front =
        normalizedOr(cross(convert<double>(corners[1]) - first, convert<double>(corners[2]) - first), {0, 1, 0});
    isBehind_ = dot(front, position_ + convert<double>(rotation_ * convex_.center) - first) < 0;
    isSeen_ = !isBehind_ || probe.seesBacks || isTwoSided(*element.shape);
    facing_ = isBehind_ ? -front : front;
}

/// Toward a triangle's plane, from the probe's origin.
Float3 Encounter::lowestPoint() const {
    const Float3 down = -convert<float>(facing_);
    return rotation_ * convex_.support(transposeTimes(rotation_, down)).point + down * convex_.radius;
}

bool Encounter::staysAbove(const Double3& travel, float least) const {
    if (!element_.isTriangle())
        return false;
    const Double3 lowest = position_ + convert<double>(lowestPoint()) - convert<double>(element_.triangle.corners[0]);
    return dot(facing_, lowest) + min(dot(element_.frame.rotation * facing_, travel), 0.0) > static_cast<double>(least);
}

/// Its point is measured from `position`.
Distance Encounter::localGap(const Double3& position, float enough) const {
    if (element_.isTriangle()) {
        Float3 corners[3];
        cornersFrom(element_.triangle, position, corners);
        return distance(convexOf(corners), convex_, {rotation_, {}}, enough);
    }
    const Float3 rounded = convert<float>(position);
    Distance gap = distance(convexOf(*element_.shape), convex_, {rotation_, rounded}, enough);
    gap.onB -= rounded;
    return gap;
}

Gap Encounter::toWorld(const Distance& gap, const Double3& position) const {
    const Frame& frame = element_.frame;
    const Double3 point = position + convert<double>(gap.onB) - convert<double>(gap.normal * gap.separation);
    return {gap.separation, frame.turnOut(gap.normal), frame.origin + frame.rotation * point};
}

Gap Encounter::gapAfter(const Double3& shift, float enough) const {
    const Double3 position = position_ + transposeTimes(element_.frame.rotation, shift);
    return toWorld(localGap(position, enough), position);
}

Gap Encounter::surfaceGap(float enough) const {
    Distance gap = localGap(position_, enough);
    if (!element_.isTriangle() || gap.separation > 0)
        return toWorld(gap, position_);
    Facet facet{element_.triangle, isBehind_, {}, convert<float>(facing_)};
    cornersFrom(element_.triangle, position_, facet.corners);
    if (isBehind_)
        std::swap(facet.corners[1], facet.corners[2]);
    const Float3 lowest = lowestPoint();
    if (Float3 normal = gap.normal; Prism(facet).holds(lowest) && !Folds(*element_.shape, facet).admit(normal))
        gap = {min(facet.heightOf(lowest), 0.0f), facet.normal, lowest};
    return toWorld(gap, position_);
}

Gap gapWithin(const Element& element, const Probe& probe, float reach) {
    const Encounter encounter(element, probe);
    const float rounding = encounter.rounding() + 1e-6f * probe.convex.size;
    if (!encounter.isSeen() || encounter.staysAbove({}, reach + rounding))
        return {};
    const Gap gap = encounter.surfaceGap(max(reach, 0.0f) + rounding);
    return gap.separation <= reach ? gap : Gap{};
}

}  // namespace keel::detail

// Rays against convex shapes. Each finds the stretch of the ray's whole line that lies inside; where that begins is the
// hit. They work in double precision, so that a small shape far away still gives a true normal.
#include "collision/ray_cast.hpp"

namespace keel::detail {
namespace {

/// From one fraction to another; none if they are out of order.
struct Stretch {
    double enter = -huge;
    double leave = huge;
    Double3 normal{};  ///< Where it enters; of any length.

    static Stretch nowhere() { return {huge, -huge}; }
    bool exists() const { return enter <= leave; }
};

KEEL_INLINE Stretch common(const Stretch& a, const Stretch& b) {
    return {max(a.enter, b.enter), min(a.leave, b.leave), a.enter >= b.enter ? a.normal : b.normal};
}

/// Between two planes square to `axis`.
KEEL_INLINE Stretch throughSlab(const Double3& origin, const Double3& delta, uint32_t axis, double half) {
    if (delta[axis] == 0)
        return abs(origin[axis]) <= half ? Stretch{} : Stretch::nowhere();
    const double front = delta[axis] > 0 ? -half : half;
    Stretch stretch{(front - origin[axis]) / delta[axis], (-front - origin[axis]) / delta[axis]};
    stretch.normal[axis] = front;
    return stretch;
}

/// Measures from the line's nearest point to the centre, which cancels far less than the quadratic formula.
Stretch throughBall(const Double3& origin, const Double3& delta, double radius) {
    const double speedSquared = lengthSquared(delta);
    if (speedSquared == 0)
        return lengthSquared(origin) <= squared(radius) ? Stretch{} : Stretch::nowhere();
    const double middle = -dot(origin, delta) / speedSquared;
    const Double3 nearest = origin + delta * middle;
    const double room = squared(radius) - lengthSquared(nearest);
    if (room < 0)
        return Stretch::nowhere();
    const double half = sqrt(room / speedSquared);
    // From the product of the roots, so that a ray that starts on the surface enters at zero.
    const double enter =
        middle > 0 ? (lengthSquared(origin) - squared(radius)) / (speedSquared * (middle + half)) : middle - half;
    return {min(enter, middle + half), middle + half, nearest - delta * half};
}

/// An endless cylinder about Y.
Stretch throughTube(const Double3& origin, const Double3& delta, double radius) {
    return throughBall({origin.x, 0, origin.z}, {delta.x, 0, delta.z}, radius);
}

/// A line that enters the tube beyond the straight part can only enter the capsule by that end's ball.
Stretch throughCapsule(const Double3& origin, const Double3& delta, double radius, double halfHeight) {
    const Stretch tube = throughTube(origin, delta, radius);
    const double height = origin.y + delta.y * tube.enter;
    if (!tube.exists() || abs(height) <= halfHeight)
        return tube;
    return throughBall(origin - Double3{0, height > 0 ? halfHeight : -halfHeight, 0}, delta, radius);
}

KEEL_INLINE Stretch throughPlanes(const HullShape& hull, const Float3& origin, const Float3& delta) {
    const Vector3<Float4> wideOrigin = convert<Float4>(origin);
    const Vector3<Float4> wideDelta = convert<Float4>(delta);
    Float4 enter = -huge;
    Float4 leave = huge;
    Float4 enterGroup = 0.0f;
    for (uint32_t group = 0; group < hull.widePlanes.size(); ++group) {
        const Quad<Float4>& planes = hull.widePlanes[group];
        const Float4 depth = planes.w - dot(planes.xyz, wideOrigin);
        const Float4 rise = dot(planes.xyz, wideDelta);
        if (laneBits(both(depth < 0.0f, rise >= 0.0f)) != 0)
            return Stretch::nowhere();
        const Float4 crossing = depth / rise;
        const auto entersLater = both(rise<0.0f, crossing> enter);
        enter = select(entersLater, crossing, enter);
        enterGroup = select(entersLater, static_cast<float>(group), enterGroup);
        leave = select(rise > 0.0f, min(crossing, leave), leave);
    }
    float enters[4];
    float leaves[4];
    float groups[4];
    storeFloat4(enters, enter);
    storeFloat4(leaves, leave);
    storeFloat4(groups, enterGroup);
    Stretch stretch;
    for (uint32_t lane = 0; lane < 4; ++lane) {
        const uint32_t face = min(4 * static_cast<uint32_t>(groups[lane]) + lane, hull.planes.size() - 1);
        stretch = common(stretch, {enters[lane], leaves[lane], convert<double>(hull.planes[face].normal)});
    }
    return stretch;
}

/// The planes are tried in floats, so a ray from far away is first brought up to the hull, and any is given unit speed.
Stretch throughHull(const HullShape& hull, const Double3& origin, const Double3& delta) {
    const Double3 offset = origin - convert<double>(hull.bounds.center());
    const double pace = 1 / length(delta);
    const Double3 direction = delta * pace;
    const double toNearest = -dot(offset, direction);
    if (lengthSquared(offset + direction * toNearest) > squared(1.001 * hull.outerRadius))
        return Stretch::nowhere();
    const double skipped = max(toNearest - 2 * hull.outerRadius, 0.0);
    const Stretch inside = throughPlanes(hull, convert<float>(origin + direction * skipped), convert<float>(direction));
    return {(inside.enter + skipped) * pace, (inside.leave + skipped) * pace, inside.normal};
}

KEEL_INLINE Stretch throughConvex(const Shape& shape, const Double3& origin, const Double3& delta) {
    const Double3 half = convert<double>(shape.halfExtents);
    switch (shape.type) {
    case ShapeType::Sphere:
        return throughBall(origin, delta, shape.radius);
    case ShapeType::Capsule:
        return throughCapsule(origin, delta, shape.radius, half.y);
    case ShapeType::Cylinder:
        return common(throughSlab(origin, delta, 1, half.y), throughTube(origin, delta, half.x));
    case ShapeType::Box:
        return common(common(throughSlab(origin, delta, 0, half.x), throughSlab(origin, delta, 1, half.y)),
                      throughSlab(origin, delta, 2, half.z));
    default:
        return throughHull(shape.as<HullShape>(), origin, delta);
    }
}

}  // namespace

bool castRayAtConvex(const Shape& shape, const ShapeRay& ray, ShapeHit& nearest) {
    const Stretch inside = throughConvex(shape, ray.origin, ray.delta);
    const auto fraction = static_cast<float>(clamp(inside.enter, 0.0, 2.0));
    // A ray that starts past the middle of its way through is leaving.
    if (!inside.exists() || inside.enter < -ray.lead || inside.enter + inside.leave < 0 || fraction > nearest.fraction)
        return false;
    nearest = {.fraction = fraction, .normal = convert<float>(normalized(inside.normal))};
    return true;
}

}  // namespace keel::detail

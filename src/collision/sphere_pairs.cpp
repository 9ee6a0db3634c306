// A sphere against any convex shape: the signed distance from that shape to its centre.
#include "collision/convex_pair.hpp"
#include "collision/segments.hpp"

namespace keel::detail {
namespace {

struct Height {
    Float3 normal;  ///< Out of the core, at its nearest point.
    float height;   ///< m; negative inside.
};

KEEL_INLINE Height along(const Float3& offset) {
    const float height = length(offset);
    return {height > 1e-18f ? offset * (1 / height) : Float3{1, 0, 0}, height};
}

KEEL_INLINE Height aboveBox(const Float3& half, const Float3& point) {
    const Float3 beyond = abs(point) - half;
    if (maxComponent(beyond) > 1e-12f)
        return along(point - min(max(point, -half), half));
    const uint32_t axis = largestAxis(beyond);
    Float3 normal{};
    normal[axis] = point[axis] < 0 ? -1.0f : 1.0f;
    return {normal, beyond[axis]};
}

/// In the plane through its axis and the point, a cylinder is a box.
Height aboveCylinder(const Float3& half, const Float3& point) {
    const Height radial = along({point.x, 0, point.z});
    const Height inPlane = aboveBox({half.x, half.y, huge}, {radial.height, point.y, 0});
    return {radial.normal * inPlane.normal.x + Float3{0, inPlane.normal.y, 0}, inPlane.height};
}

bool isOverFace(const HullShape& hull, uint32_t face, const Float3& point) {
    const uint8_t* corners = &hull.corners[hull.faces[face].firstCorner];
    const uint32_t count = hull.faces[face].cornerCount;
    for (uint32_t i = 0, previous = count - 1; i < count; previous = i++) {
        const Float3& from = hull.vertices[corners[previous]];
        if (dot(cross(hull.vertices[corners[i]] - from, point - from), hull.planes[face].normal) < 0)
            return false;
    }
    return true;
}

/// The planes settle it, unless the centre is off an edge or a vertex.
float collideHullWithSphere(const ConvexPair& pair, Manifold& manifold) {
    const auto& hull = pair.a.as<HullShape>();
    const Float3& center = pair.bInA.position;
    const Wide3 wideCenter = widen(center);
    const Greatest highest = findGreatest(hull.widePlanes.size(), [&](uint32_t group) {
        return dot(hull.widePlanes[group].xyz, wideCenter) - hull.widePlanes[group].w;
    });
    const float separation = highest.value - pair.b.radius;
    if (separation > pair.margin)
        return separation;
    if (highest.value > 0 && !isOverFace(hull, highest.index, center))
        return manifoldOf(distance(convexOf(hull), convexOf(pair.b), pair.bInA, pair.cache, pair.margin), manifold);
    const Float3& normal = hull.planes[highest.index].normal;
    return manifoldOf({separation, normal, center - normal * pair.b.radius}, manifold);
}

}  // namespace

float collideWithSphere(const ConvexPair& pair, Manifold& manifold) {
    const Shape& a = pair.a;
    if (a.type == ShapeType::Hull)
        return collideHullWithSphere(pair, manifold);
    const Float3& center = pair.bInA.position;
    const Float3& half = a.halfExtents;
    const Height above = a.type == ShapeType::Box ? aboveBox(half, center)
                         : a.type == ShapeType::Cylinder
                             ? aboveCylinder(half, center)
                             : along(center - Float3{0, clamp(center.y, -half.y, half.y), 0});
    const float radius = pair.b.radius;
    return manifoldOf({above.height - a.radius - radius, above.normal, center - above.normal * radius}, manifold);
}

}  // namespace keel::detail

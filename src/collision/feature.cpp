#include "collision/feature.hpp"

namespace keel::detail {
namespace {

/// A cap that is tilted less than this, in radians, keeps its corners where they are. The direction of so small a
/// tilt changes from step to step, and points that followed it would lose their warm start.
constexpr float levelCapTilt = 0.004f;

void addBoxFace(const Float3& half, const Float3& direction, Feature& feature) {
    const uint32_t axis = largestAxis(abs(direction));
    const float sign = direction[axis] < 0 ? -1.0f : 1.0f;
    const Float3x3 axes = Float3x3::identity();
    const Float3 u = multiply(axes[(axis + 1) % 3], half) * sign;
    const Float3 v = multiply(axes[(axis + 2) % 3], half);
    feature.normal = axes[axis] * sign;
    const Float3 center = multiply(feature.normal, half);
    feature.corners.add(center + u + v);
    feature.corners.add(center - u + v);
    feature.corners.add(center - u - v);
    feature.corners.add(center + u - v);
}

/// A polygon of sixteen corners, the first at the furthest point of the rim.
void addCap(const Float3& half, const Float3& direction, Feature& feature) {
    constexpr float cosines[] = {1, 0.92387953f, 0.70710678f, 0.38268343f, 0};
    const Float3 tilt{direction.x, 0, direction.z};
    feature.normal = {0, direction.y < 0 ? -1.0f : 1.0f, 0};
    const Float3 center = feature.normal * half.y;
    Float3 spoke = (lengthSquared(tilt) > squared(levelCapTilt) ? normalized(tilt) : Float3{1, 0, 0}) * half.x;
    for (uint32_t quarter = 0; quarter < 4; ++quarter) {
        const Float3 next = cross(feature.normal, spoke);
        for (uint32_t i = 0; i < 4; ++i)
            feature.corners.add(center + spoke * cosines[i] + next * cosines[4 - i]);
        spoke = next;
    }
}

void addSideLine(const Convex& cylinder, const Float3& direction, Feature& feature) {
    const Float3 rim = cylinder.support(direction).point;
    feature.corners.add({rim.x, -cylinder.halfExtents.y, rim.z});
    feature.corners.add({rim.x, cylinder.halfExtents.y, rim.z});
    feature.curveRadius = cylinder.halfExtents.x;
}

/// The face that is squarest to the direction need not hold the edge that the hull lies on, so the edge comes first.
void addHullFace(const HullShape& hull, const Float3& direction, Feature& feature) {
    const uint32_t vertex = supportVertex(hull, direction);
    uint32_t leading = 0;
    float furthest = -huge;
    for (uint32_t i = hull.firstVertexEdge[vertex]; i < hull.firstVertexEdge[vertex + 1]; ++i) {
        const uint32_t edge = hull.vertexEdges[i];
        const float reach = dot(hull.vertices[otherEnd(hull.edges[edge], vertex)], direction);
        leading = reach > furthest ? edge : leading;
        furthest = max(reach, furthest);
    }
    const uint16_t* sides = hull.edges[leading].face;
    const uint32_t best =
        sides[laneBits(dot(hull.planes[sides[1]].normal - hull.planes[sides[0]].normal, direction) > 0)];
    const HullFace face = hull.faces[best];
    for (uint32_t i = 0; i < face.cornerCount; ++i)
        feature.corners.add(hull.vertices[hull.corners[face.firstCorner + i]]);
    feature.normal = hull.planes[best].normal;
}

}  // namespace

void findFeature(const Convex& convex, const Float3& direction, Feature& feature) {
    assert(convex.core != Core::Triangle);
    feature.corners.count = 0;
    feature.normal = {};
    feature.curveRadius = 0;
    if (convex.core == Core::Hull) {
        addHullFace(*convex.hull, direction, feature);
    } else if (convex.core == Core::Box) {
        addBoxFace(convex.halfExtents, direction, feature);
    } else if (convex.core != Core::Cylinder) {
        feature.corners.add(-convex.halfExtents);
        feature.corners.addIf(convex.core == Core::Segment, convex.halfExtents);
    } else if (touchesWithSide(direction.y)) {
        addSideLine(convex, direction, feature);
    } else {
        addCap(convex.halfExtents, direction, feature);
    }
}

void findFeature(const Convex& convex, const Transform& placement, const Float3& direction, Feature& feature) {
    findFeature(convex, transposeTimes(placement.rotation, direction), feature);
    for (Float3& corner : feature.corners)
        corner = placement * corner;
    feature.normal = placement.rotation * feature.normal;
}

}  // namespace keel::detail

// Two boxes, by the fifteen separating axes (Gottschalk, Lin and Manocha, 1996).
#include "collision/box_clip.hpp"
#include "collision/convex_pair.hpp"
#include "collision/segments.hpp"

namespace keel::detail {
namespace {

/// As a share of the least half extent: how much better than A's faces B's must be, and edges than faces. Faces are
/// also this much wider for clipping, so that boxes stacked flush keep their four corners.
constexpr float relativeTolerance = 1e-3f;
/// Edges at a smaller angle than this, in radians, give no axis: rounding would decide its direction.
constexpr float leastEdgeAngle = 3e-3f;
/// An edge contact whose normal is this near a face's, as a cosine, also gets the points that are about to land.
constexpr float nearFaceAlignment = 0.95f;

constexpr uint32_t nextAxis[4] = {1, 2, 0, 1};

KEEL_INLINE float signOf(float value) { return value < 0 ? -1.0f : 1.0f; }

/// Index 4i + j is the cross product of A's axis i with B's axis j.
KEEL_INLINE Greatest bestEdgeAxis(const Float3& halfA, const Float3& halfB, const Transform& bInA) {
    const Float3x3& r = bInA.rotation;
    const Wide3 axes = fromLanes(r.x, r.y, r.z, r.z);
    const Wide3 spans = abs(axes);
    const Wide3 radiiB = abs(fromLanes(r.z, r.x, r.y, r.y)) * fromLanes(halfB.y, halfB.z, halfB.x, halfB.x) +
                         abs(fromLanes(r.y, r.z, r.x, r.x)) * fromLanes(halfB.z, halfB.x, halfB.y, halfB.y);
    const auto separations = [&](uint32_t i, uint32_t j, uint32_t k) KEEL_INLINE_LAMBDA {
        const Float4 sineSquared = squared(axes[j]) + squared(axes[k]);
        const Float4 gap = abs(axes[j] * bInA.position[k] - axes[k] * bInA.position[j]) -
                           (spans[k] * halfA[j] + spans[j] * halfA[k] + radiiB[i]);
        const Float4 least = squared(leastEdgeAngle);
        return select(sineSquared > least, gap / sqrt(max(sineSquared, least)), -huge);
    };
    const Float4 groups[3] = {separations(0, 1, 2), separations(1, 2, 0), separations(2, 0, 1)};
    return findGreatest(3, [&](uint32_t i) { return groups[i]; });
}

/// Two boxes, in the frame of the one whose face is measured from.
struct FacingBoxes {
    const Float3& half;
    const Float3& otherHalf;
    const Transform& other;
    Float3 toOther;  ///< The contact normal.
};

/// Points as x and y on the reference face, whose axes are the two that follow `axis`.
KEEL_INLINE void clipFaces(const FacingBoxes& boxes, uint32_t axis, float tolerance, float reach, BoxPoints& points) {
    const Float3 facing = transposeTimes(boxes.other.rotation, boxes.toOther);
    const uint32_t incident = largestAxis(abs(facing));
    const uint32_t x = nextAxis[axis];
    const uint32_t y = nextAxis[axis + 1];
    const float side = signOf(boxes.toOther[axis]);
    const auto onFace = [&](const Float3& v) KEEL_INLINE_LAMBDA { return Float3{v[x], v[y], v[axis] * side}; };
    const auto halfEdge = [&](uint32_t i)
                              KEEL_INLINE_LAMBDA { return onFace(boxes.other.rotation[i]) * boxes.otherHalf[i]; };
    const Float3 center = onFace(boxes.other.position) - Float3{0, 0, boxes.half[axis]};
    const Parallelogram face{center - halfEdge(incident) * signOf(facing[incident]), halfEdge(nextAxis[incident]),
                             halfEdge(nextAxis[incident + 1])};
    clipToRectangle(face, boxes.half[x] + tolerance, boxes.half[y] + tolerance, reach, points);
}

/// Clips by the face of A, or of B, that is nearest to square with the manifold's normal.
void addFacePoints(const ConvexPair& pair, bool faceOfA, float tolerance, Manifold& manifold) {
    const Float3 normal = manifold.normal;
    const Transform aInB = faceOfA ? Transform::identity() : inverse(pair.bInA);
    const FacingBoxes boxes =
        faceOfA ? FacingBoxes{pair.a.halfExtents, pair.b.halfExtents, pair.bInA, normal}
                : FacingBoxes{pair.b.halfExtents, pair.a.halfExtents, aInB, -(aInB.rotation * normal)};
    const uint32_t axis = largestAxis(abs(boxes.toOther));
    BoxPoints points;
    clipFaces(boxes, axis, tolerance, pair.margin, points);
    manifold.normal = {0, 0, 1};
    keepPoints(points, manifold);
    manifold.normal = normal;

    const Transform& frame = faceOfA ? aInB : pair.bInA;
    const Float3 up = frame.rotation[axis] * signOf(boxes.toOther[axis]);
    const Float3 origin = frame.position + up * boxes.half[axis];
    const Float3 rise = faceOfA ? up : Float3{};
    const Float3 x = frame.rotation[nextAxis[axis]];
    const Float3 y = frame.rotation[nextAxis[axis + 1]];
    const float alignment = abs(boxes.toOther[axis]);
    for (uint32_t i = 0; i < manifold.pointCount; ++i) {
        ManifoldPoint& point = manifold.points[i];
        point = {origin + x * point.onB.x + y * point.onB.y + rise * point.separation, point.separation * alignment};
    }
}

/// The edge parallel to `axis` that lies furthest along `direction`.
KEEL_INLINE Segment<float> leadingEdge(const Float3& half, uint32_t axis, const Float3& direction) {
    const Float3 corner = multiply(half, {signOf(direction.x), signOf(direction.y), signOf(direction.z)});
    return {corner, multiply(Float3x3::identity()[axis], corner) * -2.0f};
}

/// Leaves no points if the edges pass each other's ends, as those of boxes that are apart may.
void addEdgePoints(const ConvexPair& pair, const Greatest& edges, float tolerance, Manifold& manifold) {
    const Transform& bInA = pair.bInA;
    const uint32_t axisA = edges.index / 4;
    const uint32_t axisB = edges.index % 4;
    const Float3 across = normalized(cross(Float3x3::identity()[axisA], bInA.rotation[axisB]));
    const Float3 normal = across * signOf(dot(across, bInA.position));
    const Float3 normalInB = transposeTimes(bInA.rotation, normal);
    const float alignmentA = maxComponent(abs(normal));
    const float alignmentB = maxComponent(abs(normalInB));
    manifold.normal = normal;
    if (max(alignmentA, alignmentB) > nearFaceAlignment) {
        addFacePoints(pair, alignmentA >= alignmentB, tolerance, manifold);
        if (abs(leastSeparation({manifold.points, manifold.pointCount}) - edges.value) <= tolerance)
            return;
    }
    const Segment<float> edgeB = leadingEdge(pair.b.halfExtents, axisB, -normalInB);
    const NearestPoints<float> nearest = nearestBetween(leadingEdge(pair.a.halfExtents, axisA, normal),
                                                        {bInA * edgeB.start, bInA.rotation * edgeB.delta});
    const bool crossing = lengthSquared(nearest.onB - nearest.onA - normal * edges.value) <= squared(4 * tolerance);
    manifold.points[0] = {nearest.onB, edges.value};
    manifold.pointCount = crossing ? 1 : 0;
}

}  // namespace

float collideBoxes(const ConvexPair& pair, Manifold& manifold) {
    const Float3& halfA = pair.a.halfExtents;
    const Float3& halfB = pair.b.halfExtents;
    const Transform& bInA = pair.bInA;
    const Float3x3 spans = abs(bInA.rotation);
    const Float3 offsetInB = transposeTimes(bInA.rotation, bInA.position);
    const Float3 facesA = abs(bInA.position) - halfA - spans * halfB;
    const Float3 facesB = abs(offsetInB) - halfB - transposeTimes(spans, halfA);
    const float bestFace = max(maxComponent(facesA), maxComponent(facesB));
    if (bestFace > pair.margin)
        return bestFace;
    const Greatest edges = bestEdgeAxis(halfA, halfB, bInA);
    if (edges.value > pair.margin)
        return edges.value;

    const float tolerance = relativeTolerance * minComponent(min(halfA, halfB));
    if (edges.value > bestFace + tolerance) {
        addEdgePoints(pair, edges, tolerance, manifold);
    } else {
        const bool faceOfA = maxComponent(facesA) + tolerance >= bestFace;
        const uint32_t axis = largestAxis(faceOfA ? facesA : facesB);
        manifold.normal = faceOfA ? Float3x3::identity()[axis] * signOf(bInA.position[axis])
                                  : bInA.rotation[axis] * signOf(offsetInB[axis]);
        addFacePoints(pair, faceOfA, tolerance, manifold);
    }
    // Boxes that are nearest at a corner's tip have no separating axis through that point.
    return manifold.pointCount == 0 ? collideGeneral(pair, manifold) : max(bestFace, edges.value);
}

}  // namespace keel::detail

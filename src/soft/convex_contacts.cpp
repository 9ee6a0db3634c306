// A cluster against a convex shape.
#include "collision/convex.hpp"
#include "soft/cluster_contacts.hpp"

namespace keel::detail {
namespace {

/// Calls `visit(point)` for the points of a shape's core that could rest on a triangle which lies along `direction`.
template <class Visit>
void forEachTip(const Shape& shape, const Float3& direction, Visit&& visit) {
    const Float3& half = shape.halfExtents;
    if (shape.type == ShapeType::Hull) {
        for (const Float3& vertex : shape.as<HullShape>().vertices)
            visit(vertex);
    } else if (shape.type == ShapeType::Cylinder) {
        Float3 rim = normalizedOr(Float3{direction.x, 0, direction.z}, {1, 0, 0}) * half.x;
        for (uint32_t i = 0; i < 4; ++i, rim = {rim.z, 0, -rim.x}) {
            visit(rim + Float3{0, half.y, 0});
            visit(rim - Float3{0, half.y, 0});
        }
    } else {
        const uint32_t count = shape.type == ShapeType::Box ? 8 : shape.type == ShapeType::Capsule ? 2 : 1;
        for (uint32_t i = 0; i < count; ++i)
            visit(Float3{(i & 2) != 0 ? half.x : -half.x, (i & 1) != 0 ? half.y : -half.y,
                         (i & 4) != 0 ? half.z : -half.z});
    }
}

}  // namespace

void ClusterContacts::meetConvex() {
    const Shape& shape = *piece_.shape;
    const Lift lift = liftOn(piece_, sheet_, cluster_);
    const auto lifted = [&](Standoff probe) {
        probe.distance -= shape.type == ShapeType::Cylinder ? lift.height * (1 - squared(probe.normal.y)) : lift.height;
        return probe;
    };
    const bool smooth = lift.enough;
    bool overOneFace = true;
    for (uint8_t i = 0; i < cluster_.nodeCount; ++i) {
        if (smooth && !wantsContacts(i))
            continue;
        const Standoff probe = probes_[i] = probeConvex(shape, places_[i]);
        overOneFace = overOneFace && !smooth && probe.normal == probes_[0].normal;
        const Standoff plane = lifted(probe);
        nearest_[i] = min(nearest_[i], plane.distance);
        if (plane.distance - radius_ - longestTravel_ > soft_tuning::contactMargin || !wantsContacts(i))
            continue;
        Sighting sighting = atNode(i, plane);
        if (follow(sighting,
                   [&](float time) { return atNode(i, lifted(probeConvex(shape, places_[i] + travels_[i] * time))); }))
            addNode(sighting);
    }
    if (smooth)
        return;
    const bool slow = longestTravel_ < soft_tuning::contactMargin;
    if (overOneFace && (slow || probeConvex(shape, places_[0] + travels_[0]).normal == probes_[0].normal))
        return;
    meetBetweenNodes(slow);
}

void ClusterContacts::meetBetweenNodes(bool slow) {
    const float reach = radius_ + soft_tuning::contactMargin + longestTravel_;
    for (const FabricTriangle& triangle : triangles()) {
        // How the distance changes from each corner towards the next, and towards the one before.
        const uint8_t* corners = triangle.inCluster;
        Float3 onward;
        Float3 back;
        Float3 distances;
        for (uint32_t i = 0; i < 3; ++i) {
            const Standoff& probe = probes_[corners[i]];
            onward[i] = dot(probe.normal, places_[corners[(i + 1) % 3]] - places_[corners[i]]);
            back[i] = dot(probe.normal, places_[corners[(i + 2) % 3]] - places_[corners[i]]);
            distances[i] = probe.distance;
        }
        if (maxComponent(distances + min(min(onward, back), {})) > reach)
            continue;
        for (uint32_t i = 0; i < 3; ++i) {
            const float dip = max(onward[i], back[(i + 1) % 3]);
            if ((triangle.ownEdges >> i & 1) != 0 &&
                (!slow || (dip < 0 && onward[i] + back[(i + 1) % 3] < -4 * soft_tuning::spanSlack * radius_)))
                meetEdge(corners[i], corners[(i + 1) % 3]);
        }
        if (!slow || maxComponent(min(onward, back)) < radius_)
            meetCorners(triangle);
    }
}

void ClusterContacts::meetEdge(uint8_t from, uint8_t to) {
    const Shape& shape = *piece_.shape;
    const float tolerance = radius_ / 8;
    Sighting sighting =
        atEdge(from, to,
               probeEdge(shape, {places_[from], places_[to] - places_[from]}, probes_[from], probes_[to], tolerance));
    const bool near = follow(sighting, [&](float time) {
        const Float3 start = places_[from] + travels_[from] * time;
        const Float3 end = places_[to] + travels_[to] * time;
        return atEdge(
            from, to,
            probeEdge(shape, {start, end - start}, probeConvex(shape, start), probeConvex(shape, end), tolerance));
    });
    if (near && min(sighting.weights[0], sighting.weights[1]) > 0)
        addSpan(sighting);
}

void ClusterContacts::meetCorners(const FabricTriangle& triangle) {
    const Shape& shape = *piece_.shape;
    const Float3 first = places_[triangle.inCluster[0]];
    const Float3 square = cross(places_[triangle.inCluster[1]] - first, places_[triangle.inCluster[2]] - first);
    if (lengthSquared(square) < 1e-30f)
        return;
    const Float3 normal = normalized(dot(square, first - shape.innerCenter) < 0 ? -square : square);
    const Float3 foremost = convexOf(shape).support(normal).point;
    forEachTip(shape, normal, [&](const Float3& tip) {
        // One that trails the foremost by more than about 17° has an edge or a face in front of it.
        if (squared(dot(foremost - tip, normal)) <= 0.09f * lengthSquared(foremost - tip))
            meetPoint(triangle, normal, tip, shape.radius,
                      max(shape.radius, min(shape.innerRadius, soft_tuning::backDepth)));
    });
}

}  // namespace keel::detail

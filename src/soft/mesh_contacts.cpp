// A cluster against a mesh or a heightfield. Between its nodes, only the mesh's ridges and peaks can reach it.
#include "soft/cluster_contacts.hpp"

namespace keel::detail {
namespace {

/// m. A ridge or peak that is further through the sheet than this is taken to be on its other side.
constexpr float deepestRidge = 0.01f;

/// Whether `other` is no higher along `normal` than `top`, give or take the slope `slack`.
bool isBelow(const Float3& other, const Float3& top, const Float3& normal, float slack) {
    const float rise = dot(other - top, normal);
    return rise <= 0 || squared(rise) <= squared(slack) * lengthSquared(other - top);
}

/// Which way along `normal` the mesh pushes, as 1 or -1; 0 if neither. `isTop(direction)` tells whether the ridge or
/// peak is the highest thing round it, and `distance` is the sheet's along `normal`. `mayBeDraped(direction)` tells
/// whether the sheet can have sunk on to it from there.
template <class IsTop, class MayBeDraped>
float sideOf(const Float3& normal, float distance, IsTop isTop, MayBeDraped mayBeDraped) {
    const float nearSide = distance < 0 ? -1.0f : 1.0f;
    if (isTop(normal * nearSide))
        return nearSide;
    const Float3 beyond = normal * -nearSide;
    return abs(distance) < deepestRidge && isTop(beyond) && mayBeDraped(beyond) ? -nearSide : 0;
}

/// A ridge of a two-sided mesh is also a hollow. Nodes that all lie on the hollow's side of a face belong there, and
/// must not be drawn out `up` through it.
bool liesOutsideHollow(const Shape& mesh, const Triangle& face, const Float3& up, std::initializer_list<Float3> nodes) {
    const Float3 outward = face.areaNormal() * dot(face.areaNormal(), up);
    bool outside = !isTwoSided(mesh);
    for (const Float3& node : nodes)
        outside = outside || dot(outward, node - face.corners[0]) >= 0;
    return outside;
}

}  // namespace

void ClusterContacts::meetMesh(const Aabb& box) {
    // A node that is behind a face is brought back only if no other surface is nearer: it may be beyond a thin wall.
    Sighting behind[mostNodes];
    for (uint8_t i = 0; i < cluster_.nodeCount; ++i)
        behind[i] = atNode(i, {{}, -soft_tuning::backDepth, false});
    forEachTriangle(*piece_.shape, inflated(box, soft_tuning::backDepth / 2), [&](const Triangle& triangle) {
        const Material* material = triangleMaterial(*piece_.shape, triangle.index);
        const Float3 normal = normalizedOr(triangle.areaNormal(), {0, 1, 0});
        useMaterial(material != nullptr ? *material : *piece_.material);
        meetNodes(triangle, normal, behind);
        meetRidges(triangle, normal);
    });
    useMaterial(*piece_.material);
    for (uint8_t i = 0; i < cluster_.nodeCount; ++i) {
        const float depth = -behind[i].plane.distance;
        if (depth >= soft_tuning::backDepth || depth > nearest_[i] + radius_)
            continue;
        nearest_[i] = -depth;
        if (wantsContacts(i))
            addNode(behind[i]);
    }
}

void ClusterContacts::meetNodes(const Triangle& triangle, const Float3& normal, Sighting* behind) {
    const float reach = radius_ + soft_tuning::contactMargin + longestTravel_;
    const Aabb box = inflated(triangle.bounds(), max(reach, soft_tuning::backDepth));
    const bool twoSided = isTwoSided(*piece_.shape);
    const Float3 reversed[3] = {triangle.corners[0], triangle.corners[2], triangle.corners[1]};
    for (uint8_t i = 0; i < cluster_.nodeCount; ++i) {
        if (!contains(box, {places_[i], places_[i]}))
            continue;
        const bool flipped = twoSided && dot(normal, places_[i] - triangle.corners[0]) < 0;
        const auto lookAt = [&](float time) {
            return atNode(i, probeTriangle(flipped ? reversed : triangle.corners, flipped ? -normal : normal,
                                           places_[i] + travels_[i] * time));
        };
        Sighting sighting = lookAt(0);
        if (sighting.plane.distance < 0) {
            behind[i] = sighting.plane.distance > behind[i].plane.distance ? sighting : behind[i];
            continue;
        }
        nearest_[i] = min(nearest_[i], sighting.plane.distance);
        if (wantsContacts(i) && follow(sighting, lookAt))
            addNode(sighting);
    }
}

void ClusterContacts::meetRidges(const Triangle& triangle, const Float3& normal) {
    const Wings wings = wingsOf(*piece_.shape, triangle.index);
    const bool twoSided = isTwoSided(*piece_.shape);
    bool ridges[3];
    for (uint32_t i = 0; i < 3; ++i) {
        const auto fallsAway = [&](const Float3& up) {
            return !isBelow(wings.tips[i], triangle.corners[i], -up, 1e-3f);
        };
        ridges[i] = wings.open[i] || fallsAway(normal) || (twoSided && fallsAway(-normal));
    }
    if (!ridges[0] && !ridges[1] && !ridges[2])
        return;
    const Aabb box = inflated(triangle.bounds(), radius_ + soft_tuning::contactMargin + longestTravel_);
    for (const FabricTriangle& cloth : triangles()) {
        const uint8_t* corners = cloth.inCluster;
        if (!overlaps(box, Triangle{{places_[corners[0]], places_[corners[1]], places_[corners[2]]}, 0}.bounds()))
            continue;
        for (uint32_t ridge = 0; ridge < 3; ++ridge) {
            if (!ridges[ridge])
                continue;
            meetPeak(triangle, wings, ridge, cloth);
            for (uint32_t i = 0; i < 3; ++i) {
                if ((cloth.ownEdges >> i & 1) != 0)
                    meetRidge(triangle, wings, ridge, corners[i], corners[(i + 1) % 3]);
            }
        }
    }
}

void ClusterContacts::meetRidge(const Triangle& triangle, const Wings& wings, uint32_t ridge, uint8_t from,
                                uint8_t to) {
    const Float3 start = triangle.corners[ridge];
    const Float3 crest = triangle.corners[(ridge + 1) % 3] - start;
    const Float3 edge = places_[to] - places_[from];
    const Float3 square = cross(edge, crest);
    if (lengthSquared(square) <= 1e-4f * lengthSquared(edge) * lengthSquared(crest))
        return;
    const Float3 axis = normalized(square);
    const float height = dot(places_[from] - start, axis);
    const Float3 travel = (travels_[from] + travels_[to]) * 0.5f;
    const float time = height * dot(axis, travel) < 0 ? unitRatio(abs(height), abs(dot(axis, travel))) : 0;
    const Float3 between = (start - places_[from] - travel * time) / lengthSquared(square);
    const float along = dot(cross(between, crest), square);
    const float onCrest = dot(cross(between, edge), square);
    if (min(along, onCrest) < 0 || max(along, onCrest) > 1)
        return;
    const Float3 front = wings.open[ridge] ? triangle.areaNormal()
                                           : normalized(triangle.areaNormal()) +
                                                 normalizedOr(cross(wings.tips[ridge] - start, crest), {});
    const auto isTop = [&](const Float3& up) {
        return isBelow(triangle.corners[(ridge + 2) % 3], start, up, 0.02f) &&
               (wings.open[ridge] || isBelow(wings.tips[ridge], start, up, 0.02f)) &&
               (isTwoSided(*piece_.shape) || dot(up, front) > 0);
    };
    const float side = sideOf(axis, height, isTop, [&](const Float3& up) {
        return liesOutsideHollow(*piece_.shape, triangle, up, {places_[from], places_[to]});
    });
    Sighting sighting = atEdge(from, to, {{axis * side, height * side, true}, along});
    sighting.time = time;
    if (side != 0 && leastGapOf(sighting) < soft_tuning::contactMargin)
        addSpan(sighting);
}

void ClusterContacts::meetPeak(const Triangle& triangle, const Wings& wings, uint32_t peak,
                               const FabricTriangle& cloth) {
    const Float3 first = places_[cloth.inCluster[0]];
    const Float3 square = cross(places_[cloth.inCluster[1]] - first, places_[cloth.inCluster[2]] - first);
    if (lengthSquared(square) < 1e-30f)
        return;
    const Float3 axis = normalized(square);
    const Float3 top = triangle.corners[peak];
    const uint32_t before = (peak + 2) % 3;
    const auto isTop = [&](const Float3& up) {
        const auto below = [&](const Float3& point) { return isBelow(point, top, up, 0.1f); };
        return below(triangle.corners[(peak + 1) % 3]) && below(triangle.corners[before]) &&
               (wings.open[peak] || below(wings.tips[peak])) && (wings.open[before] || below(wings.tips[before])) &&
               (isTwoSided(*piece_.shape) || dot(up, triangle.areaNormal()) > 0);
    };
    const float side = sideOf(axis, dot(first - top, axis), isTop, [&](const Float3& up) {
        return liesOutsideHollow(*piece_.shape, triangle, up,
                                 {first, places_[cloth.inCluster[1]], places_[cloth.inCluster[2]]});
    });
    if (side != 0)
        meetPoint(cloth, axis * side, top, 0, deepestRidge);
}

}  // namespace keel::detail

#include "collision/patches.hpp"

namespace keel::detail {
namespace {

// Shares of the body's size.
constexpr float samePlace = 0.04f;
constexpr float sameDepth = 5e-4f;

/// A point adds nothing beside a deeper one at the same place whose normal is this near its own: 14 degrees.
constexpr float coverAlignment = 0.97f;

std::span<const ManifoldPoint> pointsOf(const Manifold& manifold) { return {manifold.points, manifold.pointCount}; }

bool isCovered(const ManifoldPoint& point, std::span<const ManifoldPoint> others, float size) {
    for (const ManifoldPoint& other : others)
        if (other.separation <= point.separation + sameDepth * size &&
            lengthSquared(other.onB - point.onB) <= squared(samePlace * size))
            return true;
    return false;
}

/// Whether the separations vary linearly over the patch, as they do between two flat faces. The points that span it
/// then stand for all the others.
bool isEven(std::span<const ManifoldPoint> points, const Manifold& spanning, float tolerance) {
    const ManifoldPoint* span = spanning.points;
    Float3 gradient{};
    if (spanning.pointCount > 1) {
        const Float3 along = span[1].onB - span[0].onB;
        gradient = along * ((span[1].separation - span[0].separation) / lengthSquared(along));
        const ManifoldPoint& third = span[min(spanning.pointCount - 1, 2U)];
        const Float3 aside = cross(spanning.normal, along);
        const float width = dot(third.onB - span[0].onB, aside);
        if (abs(width) > 0.01f * lengthSquared(along))
            gradient +=
                aside * ((third.separation - span[0].separation - dot(third.onB - span[0].onB, gradient)) / width);
    }
    float worst = 0;
    for (const ManifoldPoint& point : points)
        worst = max(worst, abs(point.separation - span[0].separation - dot(point.onB - span[0].onB, gradient)));
    return worst <= tolerance;
}

}  // namespace

ContactPatch* Patches::patchFor(const Float3& normal, const Material* material, float separation) {
    ContactPatch* shallowest = patches_.begin();
    for (ContactPatch& patch : patches_) {
        if (patch.material == material && dot(patch.normal, normal) > mergeAlignment)
            return &patch;
        shallowest = patch.separation > shallowest->separation ? &patch : shallowest;
    }
    if (patches_.full() && shallowest->separation <= separation)
        return nullptr;
    ContactPatch& fresh = patches_.full() ? *shallowest : patches_[patches_.count++];
    fresh.separation = huge;
    fresh.material = material;
    fresh.points.count = 0;
    return &fresh;
}

void Patches::add(const Float3& normal, const Material* material, std::span<const ManifoldPoint> points) {
    const float separation = leastSeparation(points);
    ContactPatch* patch = points.empty() ? nullptr : patchFor(normal, material, separation);
    if (patch == nullptr)
        return;
    if (separation < patch->separation) {
        patch->normal = normal;
        patch->separation = separation;
        patch->points.count = isSphere_ ? 0 : patch->points.count;
    } else if (isSphere_) {
        return;
    }
    for (const ManifoldPoint& point : points) {
        if (patch->points.full())
            thin(*patch);
        patch->points.add(point);
    }
}

float Patches::separation() const {
    float least = huge;
    for (const ContactPatch& patch : patches_)
        least = min(patch.separation, least);
    return least;
}

/// Makes room, keeping the points that would be written now and the outermost in eight directions, which may be
/// corners of the patch once it is whole.
void Patches::thin(ContactPatch& patch) const {
    decltype(patch.points) kept;
    Manifold reduced[2];
    for (const Manifold& manifold : std::span(reduced, reduce(patch, reduced)))
        for (const ManifoldPoint& point : pointsOf(manifold))
            kept.add(point);
    Float3 direction = perpendicular(patch.normal);
    for (uint32_t eighth = 0; eighth < 8; ++eighth) {
        const ManifoldPoint* outermost = patch.points.begin();
        for (const ManifoldPoint& point : patch.points)
            outermost = dot(point.onB - outermost->onB, direction) > 0 ? &point : outermost;
        kept.add(*outermost);
        direction += cross(patch.normal, direction);
    }
    patch.points.count = 0;
    for (const ManifoldPoint& point : kept)
        patch.points.add(point);
}

/// On uneven ground the points that span a patch may be in the air while others bear the load. The deepest of those
/// others fill the manifold's spare places, and then a second manifold.
uint32_t Patches::reduce(const ContactPatch& patch, Manifold (&manifolds)[2]) const {
    Manifold& first = manifolds[0];
    Manifold& second = manifolds[1];
    first.normal = second.normal = patch.normal;
    first.a.material = second.a.material = patch.material;
    if (patch.points.count == 1) {
        keepPoints(patch.points, first);
        return 1;
    }
    choosePoints(patch.points, first);
    if (first.pointCount == patch.points.count || isEven(patch.points, first, sameDepth * size_))
        return 1;
    float shallowest = -huge;
    for (const ManifoldPoint& point : pointsOf(first))
        shallowest = max(shallowest, point.separation);
    while (second.pointCount < maxManifoldPoints) {
        ManifoldPoint deepest{{}, huge};
        for (const ManifoldPoint& point : patch.points)
            if (point.separation < deepest.separation && !isCovered(point, pointsOf(first), size_) &&
                !isCovered(point, pointsOf(second), size_))
                deepest = point;
        // A second manifold costs the solver too much to hold points that are far from landing.
        const bool hasRoom = first.pointCount < maxManifoldPoints;
        const float limit = hasRoom ? shallowest : min(shallowest, max(patch.separation, 0.0f) + margin_ / 2);
        if (deepest.separation >= limit - sameDepth * size_)
            break;
        Manifold& open = hasRoom ? first : second;
        open.points[open.pointCount++] = deepest;
    }
    return second.pointCount == 0 ? 1 : 2;
}

/// Bit i of `dropped` is set if patch i has gone already.
bool Patches::isRedundant(uint32_t index, uint32_t dropped) const {
    const ContactPatch& patch = patches_[index];
    for (const ManifoldPoint& point : patch.points) {
        bool covered = false;
        for (uint32_t i = 0; i < patches_.count && !covered; ++i) {
            const ContactPatch& other = patches_[i];
            covered = i != index && (dropped >> i & 1) == 0 && other.separation <= patch.separation &&
                      dot(other.normal, patch.normal) > coverAlignment && isCovered(point, other.points, size_);
        }
        if (!covered)
            return false;
    }
    return true;
}

uint32_t Patches::write(const Float3& origin, float radius, std::span<Manifold> manifolds) const {
    uint32_t count = 0;
    uint32_t dropped = 0;
    for (uint32_t index = 0; index < patches_.count; ++index) {
        // A round core has few points, so two at one place with different normals are two supports, as in a gutter.
        if (radius == 0 && isRedundant(index, dropped)) {
            dropped |= 1U << index;
            continue;
        }
        Manifold reduced[2];
        const uint32_t room = capacity - count - (patches_.count - index - 1);
        const uint32_t wanted = min(reduce(patches_[index], reduced), room);
        for (uint32_t i = 0; i < wanted; ++i, ++count) {
            for (ManifoldPoint& point : std::span(reduced[i].points, reduced[i].pointCount))
                point = {point.onB - reduced[i].normal * radius + origin, point.separation - radius};
            if (count < manifolds.size())
                manifolds[count] = reduced[i];
        }
    }
    return count;
}

}  // namespace keel::detail

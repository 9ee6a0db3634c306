#include "collision/mesh_pair.hpp"

#include "collision/triangle_contacts.hpp"

namespace keel::detail {
namespace {

/// The cached region reaches this share of B's size beyond its bounds.
constexpr float regionSlack = 0.2f;

/// Tighter than the turned bounds, which for a ball or a rock would take in twice the triangles.
Aabb boundsIn(const Convex& convex, const Transform& placement) {
    const Float3x3& rotation = placement.rotation;
    if (convex.core == Core::Hull) {
        const Matrix3<Float4> turn{widen(rotation.x), widen(rotation.y), widen(rotation.z)};
        Wide3 low = splat(Float4(huge));
        Wide3 high = -low;
        for (const Wide3& vertices : convex.hull->wideVertices) {
            const Wide3 turned = turn * vertices;
            low = min(low, turned);
            high = max(high, turned);
        }
        return {placement.position - maxAcross(-low), placement.position + maxAcross(high)};
    }
    if (convex.core != Core::Cylinder)
        return Aabb::around(placement.position, abs(rotation) * convex.halfExtents + splat(convex.radius));
    const Float3 disc = multiply(rotation.x, rotation.x) + multiply(rotation.z, rotation.z);
    return Aabb::around(placement.position, Float3{sqrt(disc.x), sqrt(disc.y), sqrt(disc.z)} * convex.halfExtents.x +
                                                abs(rotation.y) * convex.halfExtents.y);
}

/// A count above the capacity records that the region's triangles do not fit.
void refill(TriangleCache& cache, const MeshShape& mesh, const Aabb& region) {
    cache.region = region;
    cache.count = 0;
    forEachOverlap(mesh.source->tree.data(), unscaled(mesh, region), [&](uint32_t index) {
        if (cache.count < TriangleCache::capacity)
            cache.triangles[cache.count] = index;
        ++cache.count;
    });
}

/// The cache gives the same triangles in the same order as the tree, so it never changes a result.
void addCandidates(const CollideInput& input, const Aabb& box, TriangleContacts& contacts) {
    const auto add = [&](const Triangle& triangle) KEEL_INLINE_LAMBDA {
        if (overlaps(triangle.bounds(), box))
            contacts.add(triangle);
    };
    TriangleCache* cache = input.a->type == ShapeType::Mesh ? input.triangleCache : nullptr;
    if (cache != nullptr && !contains(cache->region, box))
        refill(*cache, input.a->as<MeshShape>(), inflated(box, regionSlack * input.b->outerRadius));
    if (cache == nullptr || cache->count > TriangleCache::capacity)
        return forEachTriangle(*input.a, box, add);
    for (uint32_t i = 0; i < cache->count; ++i)
        add(triangleAt(input.a->as<MeshShape>(), cache->triangles[i]));
}

}  // namespace

uint32_t collideTriangles(const CollideInput& input, std::span<Manifold> manifolds) {
    const Convex convex = convexOf(*input.b);
    TriangleContacts contacts(*input.a, convex, input.bInA, input.margin);
    addCandidates(input, inflated(boundsIn(convex, input.bInA), input.margin), contacts);
    return contacts.finish(manifolds);
}

}  // namespace keel::detail

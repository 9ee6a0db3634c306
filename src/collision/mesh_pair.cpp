#include "collision/mesh_pair.hpp"

#include "collision/triangle_contacts.hpp"
#include "collision/triangle_sieve.hpp"

namespace keel::detail {
namespace {

/// The cached region reaches this share of B's size beyond its bounds.
constexpr float regionSlack = 0.2f;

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

/// Calls `visit(triangle)` for those that overlap `box`, and maybe others. The cache keeps the tree's order.
template <class Visit>
void forEachCandidate(const CollideInput& input, const Aabb& box, Visit visit) {
    TriangleCache* cache = input.a->type == ShapeType::Mesh ? input.triangleCache : nullptr;
    if (cache != nullptr && !contains(cache->region, box))
        refill(*cache, input.a->as<MeshShape>(), inflated(box, regionSlack * input.b->outerRadius));
    if (cache == nullptr || cache->count > TriangleCache::capacity)
        return forEachTriangle(*input.a, box, visit);
    for (const uint32_t index : std::span(cache->triangles, cache->count))
        visit(triangleAt(input.a->as<MeshShape>(), index));
}

}  // namespace

uint32_t collideTriangles(const CollideInput& input, std::span<Manifold> manifolds) {
    const Convex body = convexOf(*input.b);
    const TriangleSieve sieve(body, input.bInA, input.margin, isTwoSided(*input.a));
    TriangleContacts contacts(*input.a, body, input.bInA, input.margin);
    FixedList<Triangle, 64> batch;
    const auto flush = [&] {
        for (const Triangle& triangle : sieve.sift(batch))
            contacts.add(triangle);
        batch.count = 0;
    };
    forEachCandidate(input, sieve.bounds(), [&](const Triangle& triangle) KEEL_INLINE_LAMBDA {
        batch.add(triangle);
        if (batch.full())
            flush();
    });
    flush();
    return contacts.finish(manifolds);
}

}  // namespace keel::detail

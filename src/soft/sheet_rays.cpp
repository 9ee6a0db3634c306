#include "soft/sheet_rays.hpp"

#include "collision/ray_triangle.hpp"

namespace keel::detail {

bool castRayAtSheet(const Sheet& sheet, const ShapeRay& inWorld, ShapeHit& nearest) {
    const ShapeRay ray{inWorld.origin - sheet.origin, inWorld.delta, 0, inWorld.takesAnyHit};
    const Fabric& fabric = *sheet.fabric;
    std::optional<TriangleRay> triangles;  // Most rays come near no cluster, and need none.
    float reach = nearest.fraction;
    forEachAlong(sheet.tree.data(), ray.path(), reach, [&](uint32_t index) {
        TriangleRay& finder = triangles ? *triangles : triangles.emplace(ray, true, reach);
        const Cluster& cluster = fabric.clusters[index];
        Double3 places[Cluster::mostNodes];
        for (uint32_t i = 0; i < cluster.nodeCount; ++i)
            places[i] = finder.permuted(sheet.positions[fabric.clusterNodes[cluster.firstNode + i]].xyz);
        for (uint32_t i = cluster.firstTriangle; i < cluster.firstTriangle + cluster.triangleCount; ++i) {
            const uint8_t* corners = fabric.triangles[i].inCluster;
            finder.test(places[corners[0]], places[corners[1]], places[corners[2]], fabric.sources[i]);
        }
        reach = finder.reach();
    });
    if (!triangles || triangles->index() == none)
        return false;
    nearest = {.fraction = triangles->fraction(),
               .normal = convert<float>(normalizedOr(triangles->normal(), -normalized(ray.delta))),
               .triangle = triangles->index(),
               .material = &sheet.settings.material};
    return true;
}

}  // namespace keel::detail

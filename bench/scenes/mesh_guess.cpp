#include "scenes/mesh_guess.hpp"

#include "measure/surface.hpp"

namespace keel::bench {

char guessUpAxis(const MeshSpec& mesh) {
    Double3 facing;
    double area = 0;
    for (const Triangle& triangle : trianglesOf(mesh)) {
        facing = facing + normalOf(triangle);
        area += length(normalOf(triangle));
    }
    if (std::max(facing.x, facing.z) <= std::max(facing.y, 0.3 * area))
        return 'y';
    return facing.x > facing.z ? 'x' : 'z';
}

double guessScale(const MeshSpec& mesh) {
    Extent extent;
    std::size_t hugeTriangles = 0;
    const std::vector<Triangle> triangles = trianglesOf(mesh);
    for (const Triangle& triangle : triangles) {
        for (const Double3& corner : triangle)
            extent.include(corner);
        if (length(normalOf(triangle)) > 20 * 20)
            ++hugeTriangles;
    }
    return length(extent.high - extent.low) > 500 && 2 * hugeTriangles > triangles.size() ? 0.01 : 1;
}

}  // namespace keel::bench

#include "geometry/polyhedron.hpp"

namespace keel::detail {
namespace {

/// A corner that is off its face's plane by no more than this share of the shape's radius is in it.
constexpr double flatFaceShare = 1e-15;

bool assignBox(Polyhedron& solid, const Double3& half) {
    constexpr uint32_t rings[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    if (!solid.vertices.reserve(8) || !solid.corners.reserve(24) || !solid.faces.reserve(6))
        return false;
    for (const double z : {-half.z, half.z}) {
        for (const double y : {-half.y, half.y}) {
            for (const double x : {-half.x, half.x})
                solid.vertices.push({x, y, z});
        }
    }
    for (const auto& ring : rings) {
        for (const uint32_t corner : ring)
            solid.corners.push(corner);
        solid.closeFace(none);
    }
    return true;
}

/// A hull's polygon is only as flat as floats allow, and its parts would not add up to the whole. This adds it as the
/// triangles of its corners' exact hull, unless it is truly flat.
void addFlatFaces(Polyhedron& solid, std::span<const uint8_t> ring, double tolerance) {
    if (ring.size() < 3)
        return;
    const auto offset = [&](size_t i) { return solid.vertices[ring[i]] - solid.vertices[ring[0]]; };
    const size_t last = ring.size() - 1;
    size_t tip = 1;
    for (size_t i = 2; i < last; ++i) {
        if (dot(cross(offset(tip), offset(last)), offset(i)) > 0)
            tip = i;
    }
    const Double3 normal = cross(offset(tip), offset(last));
    double deepest = 0;
    for (size_t i = 1; i < last; ++i)
        deepest = max(deepest, i == tip ? 0 : abs(dot(normal, offset(i))));

    const bool flat = deepest <= tolerance * length(normal);
    for (size_t i = 0; i <= last; ++i) {
        if (flat || i == 0 || i == tip || i == last)
            solid.corners.push(ring[i]);
    }
    solid.closeFace(none);
    if (!flat) {
        addFlatFaces(solid, ring.first(tip + 1), tolerance);
        addFlatFaces(solid, ring.subspan(tip), tolerance);
    }
}

bool assignHull(Polyhedron& solid, const HullShape& hull, const CuttingFrame& frame) {
    const size_t triangles = hull.corners.size() - size_t{2} * hull.faces.size();
    if (!solid.vertices.reserve(hull.vertices.size()) || !solid.corners.reserve(3 * triangles) ||
        !solid.faces.reserve(triangles))
        return false;
    for (const Float3& vertex : hull.vertices)
        solid.vertices.push(frame.pointIn(vertex));
    for (const HullFace& face : hull.faces)
        addFlatFaces(solid, {&hull.corners[face.firstCorner], face.cornerCount}, flatFaceShare * hull.outerRadius);
    return true;
}

}  // namespace

bool Polyhedron::assign(const Shape& shape, const CuttingFrame& frame) {
    vertices.clear();
    corners.clear();
    faces.clear();
    return shape.type == ShapeType::Box ? assignBox(*this, convert<double>(shape.halfExtents))
                                        : assignHull(*this, shape.as<HullShape>(), frame);
}

Bulk bulkOf(const Polyhedron& solid) {
    const Double3 apex = solid.vertices[0];
    double sixVolumes = 0;
    Double3 moment{};
    solid.forEachTriangle([&](const Double3& a, const Double3& b, const Double3& c) {
        const double weight = dot(a - apex, cross(b - a, c - a));
        sixVolumes += weight;
        moment += ((a - apex) + (b - apex) + (c - apex)) * weight;
    });
    return {sixVolumes / 6, apex + moment / (4 * sixVolumes)};
}

}  // namespace keel::detail

// A shape's triangles, for a renderer.
#include "core/float_mode.hpp"
#include "math/checks.hpp"
#include "world/drawing/facets.hpp"
#include "world/drawing/shading.hpp"

#include <keel/limits.hpp>

namespace keel {

using namespace detail;

namespace {

/// Those of the largest heightfield. Only a compound can have more.
constexpr uint64_t mostTriangulated = 2 * uint64_t{limits::maxMeshVertices};

uint64_t mostTrianglesOf(const Shape& shape, const UnitCircle& circle) {
    if (shape.type != ShapeType::Compound)
        return shape.isConvex() ? mostFacetsOf(shape, circle) : shape.report.faces;
    uint64_t sum = 0;
    for (const CompoundPart& part : shape.as<CompoundShape>().parts)
        sum += mostTrianglesOf(*part.shape, circle);
    return sum;
}

void appendConvex(const Shape& shape, const UnitCircle& circle, TriangleMesh& mesh) {
    std::vector<uint32_t> indexOf;
    forEachFacet(shape, circle, [&](const Facet& facet) {
        for (const FacetCorner& corner : facet.corners) {
            if (corner.number >= indexOf.size())
                indexOf.resize(size_t{corner.number} + 1, none);
            if (indexOf[corner.number] == none) {
                indexOf[corner.number] = static_cast<uint32_t>(mesh.vertices.size());
                mesh.vertices.push_back(toApi(corner.position));
                mesh.normals.push_back(toApi(corner.normal));
            }
            mesh.indices.push_back(indexOf[corner.number]);
        }
    });
}

void appendShape(const Shape& shape, const UnitCircle& circle, float creaseAngle, TriangleMesh& mesh) {
    if (shape.isConvex())
        return appendConvex(shape, circle, mesh);
    if (shape.type != ShapeType::Compound)
        return appendShaded(shape, creaseAngle, mesh);
    for (const CompoundPart& part : shape.as<CompoundShape>().parts) {
        const size_t first = mesh.vertices.size();
        appendShape(*part.shape, circle, creaseAngle, mesh);
        for (size_t i = first; i < mesh.vertices.size(); ++i) {
            mesh.vertices[i] = toApi(part.transform * fromApi(mesh.vertices[i]));
            mesh.normals[i] = toApi(normalized(part.transform.rotation * fromApi(mesh.normals[i])));
        }
    }
}

}  // namespace

Result<TriangleMesh> triangulate(const Geometry& geometry, const TriangulateOptions& options) {
    const FloatMode mode;
    if (!geometry.valid())
        return makeError(ErrorCode::InvalidArgument, "the geometry is null; give one from cook or World::geometryOf");
    KEEL_TRY(UnitCircle::check("TriangulateOptions.segments", options.segments));
    KEEL_TRY(checkRange("TriangulateOptions.creaseAngle", options.creaseAngle, 0, static_cast<float>(pi)));
    const Shape& shape = *GeometryAccess::shapeOf(geometry);
    const UnitCircle circle(options.segments);
    if (const uint64_t count = mostTrianglesOf(shape, circle); count > mostTriangulated)
        return makeError(ErrorCode::LimitExceeded,
                         "the compound would have about {} triangles, and {} is the most; lower "
                         "TriangulateOptions.segments, or triangulate its parts",
                         count, mostTriangulated);
    TriangleMesh mesh;
    appendShape(shape, circle, options.creaseAngle, mesh);
    return mesh;
}

}  // namespace keel

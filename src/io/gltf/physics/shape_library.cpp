#include "io/gltf/physics/shape_library.hpp"

#include "io/gltf/physics/convex_parts.hpp"

namespace keel::detail::reading::gltf {
namespace {

/// Triangles that one file may have cut into convex parts, which is slow.
constexpr uint32_t mostCutTriangles = 50000;
constexpr float placeholderRadius = 0.1f;

Result<Triangles> stretchedMesh(const Triangles& mesh, const Double3x3& stretch) {
    Triangles result;
    appendPlaced(mesh, {stretch}, result);
    for (const Double3& p : result.vertices) {
        if (!isWithin(p, double{limits::maxShapeSize}))
            return failure(ErrorCode::LimitExceeded,
                           text("a vertex at ({:g}, {:g}, {:g}) is more than {:g} m from its node", p.x, p.y, p.z,
                                limits::maxShapeSize));
    }
    return result;
}

std::vector<Vec3> verticesOf(const Triangles& mesh) {
    std::vector<Vec3> vertices;
    vertices.reserve(mesh.vertices.size());
    for (const Double3& vertex : mesh.vertices)
        vertices.push_back(toVec3(vertex));
    return vertices;
}

}  // namespace

ShapeLibrary::ShapeLibrary(Document& document, const Layout& layout, const io::GltfOptions& options)
    : layout_(layout), options_(options), accessors_(document), trianglesLeft_(document.options().limits.maxTriangles),
      verticesLeft_(document.options().limits.maxVertices),
      cuttingLeft_(min(document.options().limits.maxTriangles, mostCutTriangles)) {}

Result<CookedShape*> ShapeLibrary::ofGeometry(uint32_t node, const JsonValue& geometry, ShapeUse use) {
    KEEL_LET(origin, originOf(geometry));
    KEEL_LET(convex, geometry["convexHull"].flag(false));
    const Double3x3 stretch = stretchOf(layout_.toWorld(node), layout_.frame(node));
    const Form form = use == ShapeUse::Solid ? Form::Solid : Form::Surface;
    if (origin.array == Origin::Array::Shapes)
        return find(node, origin, form, withoutSigns(stretch, layout_.nodes[node].scale));
    return find(node, origin, convex ? Form::Hull : form, stretch);
}

Result<CookedShape*> ShapeLibrary::ofMesh(uint32_t node, uint32_t mesh) {
    const Affine toWorld = node == none ? layout_.sceneToWorld : layout_.toWorld(node);
    const Frame frame = node == none ? frameOf(toWorld, {}) : layout_.frame(node);
    return find(node, {Origin::Array::Meshes, mesh}, Form::Surface, stretchOf(toWorld, frame));
}

Result<CookedShape*> ShapeLibrary::ofParts(uint32_t node, std::vector<Part> parts) {
    uint64_t copies = 0;  // Nested compounds are flattened.
    for (const Part& part : parts)
        copies += part.shape.geometry.partCount();
    if (const Status room = spend(copies, 0); !room)
        return located(layout_.placeOf(node), room.error());
    const Result<Geometry> compound = cook(Compound{std::move(parts)}, options_.allocator);
    if (!compound)
        return located(layout_.placeOf(node), compound.error());
    return keep(*compound);
}

Result<CookedShape*> ShapeLibrary::placeholder() {
    if (placeholder_ == nullptr) {
        KEEL_LET(ball, cook(Sphere{placeholderRadius}, options_.allocator));
        placeholder_ = keep(ball);
    }
    return placeholder_;
}

JsonValue ShapeLibrary::implicitShapes() const {
    const JsonValue root = layout_.document->root();
    const JsonValue inExtension = root["extensions"]["KHR_implicit_shapes"]["shapes"];
    return !inExtension.present() && root["shapes"].present() ? root["shapes"] : inExtension;
}

Result<ShapeLibrary::Origin> ShapeLibrary::originOf(const JsonValue& geometry) const {
    const JsonValue root = layout_.document->root();
    KEEL_TRY(geometry.checkObject());
    if (geometry["shape"].present() + geometry["mesh"].present() + geometry["node"].present() != 1)
        return geometry.refuse("give just one of shape, mesh and node");
    if (geometry["shape"].present()) {
        KEEL_LET(shape, geometry["shape"].indexInto(implicitShapes()));
        return Origin{Origin::Array::Shapes, shape};
    }
    JsonValue reference = geometry["mesh"];
    if (!reference.present()) {
        KEEL_LET(node, geometry["node"].indexInto(root["nodes"]));
        reference = layout_.json(node)["mesh"];
        if (!layout_.nodes[node].children.empty() || !reference.present())
            return Origin{Origin::Array::Nodes, node};
        // Exporters write a node for each use of a mesh, and those should still share it.
        KEEL_TRY(warnOfDeformation(layout_.json(node), layout_.document->warnings()));
    }
    KEEL_LET(mesh, reference.indexInto(root["meshes"]));
    return Origin{Origin::Array::Meshes, mesh};
}

Result<CookedShape*> ShapeLibrary::find(uint32_t node, Origin origin, Form form, const Double3x3& stretch) {
    if (stretch.x == Double3{} && stretch.y == Double3{} && stretch.z == Double3{})
        return static_cast<CookedShape*>(nullptr);
    const std::tuple key(origin.key(), form, toColumns({stretch}));
    if (const auto found = known_.find(key); found != known_.end())
        return found->second;
    const Result<Geometry> cooked =
        origin.array == Origin::Array::Shapes
            ? cookImplicit(layout_, node, implicitShapes().at(origin.index), stretch,
                           form == Form::Solid ? ShapeUse::Solid : ShapeUse::Surface, options_.allocator)
            : cookTriangles(node, origin, form, stretch);
    if (!cooked && cooked.error().code != ErrorCode::DegenerateGeometry)
        return cooked.error();
    if (!cooked)
        layout_.warn(node, "a shape with no area is left out");
    return known_[key] = cooked && cooked->valid() ? keep(*cooked) : nullptr;
}

Result<Geometry> ShapeLibrary::cookTriangles(uint32_t node, Origin origin, Form form, const Double3x3& stretch) {
    KEEL_LET(mesh, trianglesOf(origin));
    const auto cookInForm = [&]() -> Result<Geometry> {
        if (form == Form::Surface)
            return cookSurface(origin, *mesh, stretch);
        KEEL_TRY(spend(mesh->indices.size() / 3, mesh->vertices.size()));
        KEEL_LET(placed, stretchedMesh(*mesh, stretch));
        return form == Form::Hull ? cookHull(node, placed) : cookSolid(node, placed);
    };
    Result<Geometry> cooked = cookInForm();
    return cooked ? std::move(cooked) : located(layout_.placeOf(node), cooked.error());
}

Result<Geometry> ShapeLibrary::cookSurface(Origin origin, const Triangles& mesh, const Double3x3& stretch) {
    const Double3 scale = diagonalOf(stretch);
    const bool shareable = isDiagonal(stretch) && minComponent(abs(scale)) > 0;
    const auto first = firstMeshes_.find(origin.key());
    if (shareable && first != firstMeshes_.end()) {
        const Double3& was = first->second.scale;
        const Vec3 factors = toVec3({scale.x / was.x, scale.y / was.y, scale.z / was.z});
        if (Result<Geometry> instance = cook(Scaled{first->second.geometry, factors}, options_.allocator);
            instance || instance.error().code == ErrorCode::OutOfMemory)
            return instance;
    }
    // Its first use was paid for as it was decoded.
    if (!shareable || first != firstMeshes_.end())
        KEEL_TRY(spend(mesh.indices.size() / 3, mesh.vertices.size()));
    KEEL_LET(placed, stretchedMesh(mesh, stretch));
    Result<Geometry> cooked = cook(Mesh{verticesOf(placed), placed.indices, options_.twoSided}, options_.allocator);
    if (shareable)
        firstMeshes_.try_emplace(origin.key(), FirstMesh{cooked ? *cooked : Geometry{}, scale});
    return cooked;
}

Result<Geometry> ShapeLibrary::cookSolid(uint32_t node, const Triangles& mesh) {
    KEEL_LET(found, findConvexParts(mesh, cuttingLeft_, options_.allocator));
    if (found.hulls.empty() || (found.hulls.size() == 1 && !found.exact))
        layout_.warn(node, "a mesh that is dynamic or a trigger becomes its hull");
    else if (!found.exact)
        layout_.warn(node, "a mesh that is dynamic or a trigger is cut into convex parts");
    if (found.hulls.size() <= 1)
        return cookHull(node, mesh);
    std::vector<Part> parts;
    for (const Geometry& hull : found.hulls)
        parts.push_back({hull});
    return cook(Compound{std::move(parts)}, options_.allocator);
}

Result<Geometry> ShapeLibrary::cookHull(uint32_t node, const Triangles& mesh) const {
    Result<Geometry> hull = cook(Hull{verticesOf(mesh), limits::maxHullVertices, plateThickness}, options_.allocator);
    if (hull && hull->report().simplified)
        layout_.warn(node, "a hull is simplified to 255 vertices");
    return hull;
}

Result<const Triangles*> ShapeLibrary::trianglesOf(Origin origin) {
    if (const auto found = triangles_.find(origin.key()); found != triangles_.end())
        return &found->second;
    KEEL_LET(mesh, origin.array == Origin::Array::Meshes ? decode(origin.index) : gather(origin.index));
    return &(triangles_[origin.key()] = std::move(mesh));
}

Result<Triangles> ShapeLibrary::decode(uint32_t mesh) {
    const JsonValue json = layout_.document->root()["meshes"].at(mesh);
    KEEL_LET(primitives, MeshLayout::read(json, accessors_, *layout_.document));
    KEEL_TRY(warnOfMorphs(json, layout_.document->warnings()));
    if (const Status room = spend(primitives.triangleCount(), 0); !room)
        return located(json.place(), room.error());
    KEEL_LET(triangles, decoder_.decode(primitives));
    if (const Status room = spend(0, triangles.vertices.size()); !room)
        return located(json.place(), room.error());
    return std::move(triangles);
}

/// The meshes of a node and all below it, in that node's own space.
Result<Triangles> ShapeLibrary::gather(uint32_t root) {
    Triangles all;
    std::vector<std::pair<uint32_t, Affine>> waiting{{root, {}}};
    while (!waiting.empty()) {
        const auto [node, transform] = waiting.back();
        waiting.pop_back();
        for (const uint32_t child : layout_.nodes[node].children)
            waiting.emplace_back(child, transform * layout_.nodes[child].toParent);
        const JsonValue json = layout_.json(node);
        const Triangles nothing;
        const Triangles* mesh = &nothing;
        if (json["mesh"].present()) {
            KEEL_LET(index, json["mesh"].indexInto(layout_.document->root()["meshes"]));
            KEEL_LET(decoded, trianglesOf({Origin::Array::Meshes, index}));
            KEEL_TRY(warnOfDeformation(json, layout_.document->warnings()));
            mesh = decoded;
        }
        // A node with no triangles counts as one, since many colliders could each walk a long chain of those.
        if (const Status room = spend(max(mesh->indices.size() / 3, size_t{1}), mesh->vertices.size()); !room)
            return located(json.place(), room.error());
        appendPlaced(*mesh, transform, all);
    }
    return all;
}

Status ShapeLibrary::spend(uint64_t triangles, uint64_t vertices) {
    const io::ReadLimits& most = layout_.document->options().limits;
    if (triangles > trianglesLeft_)
        return beyondLimit(most.maxTriangles, "triangles, counting copies", "maxTriangles");
    if (vertices > verticesLeft_)
        return beyondLimit(most.maxVertices, "vertices, counting copies", "maxVertices");
    trianglesLeft_ -= triangles;
    verticesLeft_ -= vertices;
    return {};
}

CookedShape* ShapeLibrary::keep(Geometry geometry) {
    shapes_.push_back({std::move(geometry)});
    return &shapes_.back();
}

}  // namespace keel::detail::reading::gltf

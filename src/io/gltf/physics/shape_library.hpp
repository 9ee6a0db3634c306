// The shapes of a file's colliders and triggers, each cooked once for each stretch.
#pragma once

#include "io/gltf/meshes.hpp"
#include "io/gltf/physics/implicit_shapes.hpp"

#include <deque>
#include <tuple>

namespace keel::detail::reading::gltf {

struct CookedShape {
    Geometry geometry;
    ShapeId id{};  ///< Once a body has needed it in the world.
};

/// A null shape is one that is left out, with a warning unless the file disables it. Shapes are in their nodes' frames.
class ShapeLibrary {
public:
    ShapeLibrary(Document& document, const Layout& layout, const io::GltfOptions& options);

    /// `geometry` is that of the node's collider or trigger.
    Result<CookedShape*> ofGeometry(uint32_t node, const JsonValue& geometry, ShapeUse use);
    /// An item of `meshes` as level geometry. With `node` as `none`, it is in the scene's frame.
    Result<CookedShape*> ofMesh(uint32_t node, uint32_t mesh);
    Result<CookedShape*> ofParts(uint32_t node, std::vector<Part> parts);
    /// For a body that needs a shape and meets nothing.
    Result<CookedShape*> placeholder();

private:
    /// Where a shape comes from: an item of one of the file's arrays.
    struct Origin {
        enum class Array : uint8_t { Shapes, Meshes, Nodes } array;
        uint32_t index;

        auto key() const { return std::pair(array, index); }
    };
    using OriginKey = std::pair<Origin::Array, uint32_t>;

    enum class Form : uint8_t { Surface, Solid, Hull };

    struct FirstMesh {
        Geometry geometry;
        Double3 scale;
    };

    JsonValue implicitShapes() const;
    Result<Origin> originOf(const JsonValue& geometry) const;
    Result<CookedShape*> find(uint32_t node, Origin origin, Form form, const Double3x3& stretch);
    Result<Geometry> cookTriangles(uint32_t node, Origin origin, Form form, const Double3x3& stretch);
    Result<Geometry> cookSurface(Origin origin, const Triangles& mesh, const Double3x3& stretch);
    Result<Geometry> cookSolid(uint32_t node, const Triangles& mesh);
    Result<Geometry> cookHull(uint32_t node, const Triangles& mesh) const;
    Result<const Triangles*> trianglesOf(Origin origin);
    Result<Triangles> decode(uint32_t mesh);
    Result<Triangles> gather(uint32_t root);
    Status spend(uint64_t triangles, uint64_t vertices);
    CookedShape* keep(Geometry geometry);

    const Layout& layout_;
    const io::GltfOptions& options_;
    Accessors accessors_;
    MeshDecoder decoder_;
    uint64_t trianglesLeft_;
    uint64_t verticesLeft_;
    uint64_t cuttingLeft_;
    std::deque<CookedShape> shapes_;
    CookedShape* placeholder_ = nullptr;
    std::map<OriginKey, Triangles> triangles_;
    std::map<OriginKey, FirstMesh> firstMeshes_;  ///< The others at other scales share their triangles.
    std::map<std::tuple<OriginKey, Form, io::GltfMatrix>, CookedShape*> known_;
};

}  // namespace keel::detail::reading::gltf

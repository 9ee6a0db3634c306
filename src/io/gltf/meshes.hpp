// A glTF file's meshes, as triangles in their own frames.
#pragma once

#include "io/gltf/accessor.hpp"
#include "io/gltf/nodes.hpp"

namespace keel::detail::reading::gltf {

struct Triangles {
    std::vector<Double3> vertices;  ///< Of each primitive in turn, those that it uses, in the file's order.
    std::vector<uint32_t> indices;
};

/// A transform that mirrors the mesh leaves its front its front.
void appendPlaced(const Triangles& mesh, const Affine& transform, Triangles& all);

/// Warns if an item of `nodes` or `meshes` has morph weights that are not zero.
Status warnOfMorphs(const JsonValue& nodeOrMesh, Warnings& warnings);
/// Warns of all that an item of `nodes` does to its mesh and that is ignored.
Status warnOfDeformation(const JsonValue& node, Warnings& warnings);

/// A mesh's primitives, checked but not yet decoded, so that a caller can count before it allocates.
class MeshLayout {
public:
    struct Primitive {
        enum class Mode : uint8_t { List = 4, Strip, Fan };

        Mode mode;
        const Accessor* positions;
        const Accessor* indices;  ///< Null if the positions come in order.

        uint32_t cornerCount() const { return (indices != nullptr ? indices : positions)->count; }
        uint32_t triangleCount() const;
    };

    /// `mesh` is an item of `meshes`. `accessors` must outlive the layout.
    static Result<MeshLayout> read(const JsonValue& mesh, Accessors& accessors, const Document& document);

    /// Counts the triangles without area that join a strip's runs.
    uint64_t triangleCount() const;
    std::span<const Primitive> primitives() const { return primitives_; }

private:
    std::vector<Primitive> primitives_;
};

/// Takes time by a mesh's triangles, however long the array of positions that it shares with others.
class MeshDecoder {
public:
    Result<Triangles> decode(const MeshLayout& layout);

private:
    Status appendVertices(const Accessor& positions, std::span<uint32_t> indices, std::vector<Double3>& vertices);

    std::vector<uint32_t> newIndex_;  ///< By position; `none` between primitives.
};

}  // namespace keel::detail::reading::gltf

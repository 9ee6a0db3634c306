// Where a scene's nodes are in the world, and which move together.
#pragma once

#include "io/gltf/physics/frames.hpp"

namespace keel::detail::reading::gltf {

inline constexpr std::string_view physicsExtension = "KHR_physics_rigid_bodies";

struct Layout {
    static Result<Layout> read(const Document& document, const io::GltfOptions& options);

    JsonValue json(uint32_t node) const { return document->root()["nodes"].at(node); }
    /// A node's `motion`, `collider`, `trigger` or `joint`.
    JsonValue physics(uint32_t node, std::string_view key) const {
        return json(node)["extensions"][physicsExtension][key];
    }
    /// The file's `physicsMaterials`, `collisionFilters` or `physicsJoints`.
    JsonValue shared(std::string_view key) const { return document->root()["extensions"][physicsExtension][key]; }
    /// `cause` is a literal.
    void warn(uint32_t node, std::string_view cause) const { document->warnings().add(placeOf(node), cause); }
    /// "nodes[3]", with the node's name if it has one.
    std::string placeOf(uint32_t node) const;

    Affine toWorld(uint32_t node) const { return sceneToWorld * nodes[node].toScene; }
    Frame frame(uint32_t node) const { return frameOf(toWorld(node), nodes[node].scale); }
    /// m in one of the file's units.
    double unit() const { return document->options().scale; }

    const Document* document = nullptr;
    Affine sceneToWorld;
    std::vector<Node> nodes;
    std::vector<std::string_view> names;
    std::vector<uint32_t> order;  ///< Those in the scene, parents first.
    std::vector<bool> inScene;
    std::vector<uint32_t> carriers;  ///< By node in the scene: the nearest at or above it with a motion, or `none`.
    bool hasPhysics = false;
};

}  // namespace keel::detail::reading::gltf

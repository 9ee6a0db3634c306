/// @file
/// Loading a glTF scene, with its physics, into a world. Link keel::io. docs/gltf-physics.md has the rules.
#pragma once

#include <keel/io.hpp>
#include <keel/world.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace keel::io {

/// What a glTF file leaves to the game.
struct GltfOptions {
    Pose pose{};           ///< Where the file's origin goes in the world, and how the scene is turned.
    float density = 1000;  ///< kg/m³, of the bodies that have no mass.
    Material material{};   ///< Of the colliders that have none.
    bool twoSided = true;  ///< Whether triangle meshes stop bodies and rays from behind too.
    /// The file's collision filters take the category bits that they need from this one down. From 1 to 63.
    std::uint32_t highestFilterBit = 63;
    Allocator allocator{};  ///< For the cooked shapes.
};

/// An affine transform in glTF's layout: four columns of four, the last holding the translation.
using GltfMatrix = std::array<double, 16>;

/// A node's place in its parent, in the file's own units and axes: what an animation holds.
struct GltfTransform {
    Pos3 translation{};   ///< In the file's units.
    Quat rotation{};      ///< A unit quaternion.
    Vec3 scale{1, 1, 1};  ///< Factors along the node's axes.
};

/// What became of one of a file's nodes. An id is null if the node has no such thing.
struct GltfNode {
    std::string name{};              ///< As the file has it, so escape it before it is printed.
    std::uint32_t parent = noIndex;  ///< Its parent's index.
    bool inScene = false;            ///< Whether it is in the scene that was loaded.
    bool hasMotion = false;          ///< It is a dynamic or kinematic body, so its local transform changes.
    BodyId body{};                   ///< The body that it is, or that its collider is a part of.
    BodyId trigger{};                ///< The sensor that its trigger is, or is a part of.
    JointId joint{};                 ///< Its `SixDofJoint`, whose `a` holds this node and `b` the connected one.
    BodyId carrier{};                ///< The body that it moves with: that of the nearest motion at or above it.
    GltfMatrix offset{};             ///< From its own space to `carrier`'s frame, or with none to the world: m.
    Vec3 scale{1, 1, 1};             ///< Its own, in its parent.
};

/// All that a file added to a world.
struct KEEL_API GltfScene {
    std::vector<GltfNode> nodes{};           ///< By the file's indices.
    std::vector<BodyId> bodies{};            ///< Also those that no node names, such as a joint's anchor.
    std::vector<std::uint32_t> bodyNodes{};  ///< For each of `bodies`, the node that it was made for, or `noIndex`.
    std::vector<JointId> joints{};           ///< Also those that no node names, such as a trigger's weld.
    std::vector<ShapeId> shapes{};           ///< To be removed after the bodies, when the scene is unloaded.
    std::vector<Filter> filters{};           ///< By the file's `collisionFilters`.
    GltfMatrix toWorld{};                    ///< From the file's scene to the world, in m.
    std::vector<std::string> warnings{};     ///< What was left out or approximated. Safe to print.

    /// The first node with this name, or null. One in the scene comes before one that is not.
    const GltfNode* find(std::string_view name) const;
    /// The index of the node that a body was made for, or `noIndex`. It searches `bodies`.
    std::uint32_t nodeOf(BodyId body) const;
    /// From a node's own space to the world, in m, as its carrier is now: for drawing its mesh. `fraction` is as in
    /// `interpolatedPose`. An index beyond `nodes` gives the identity.
    GltfMatrix worldMatrix(const World& world, std::uint32_t node, float fraction = 1) const;
    /// A node's transform in its parent, as both are now. An index beyond `nodes` gives the identity.
    GltfTransform localTransform(const World& world, std::uint32_t node) const;
};

/// Adds the default scene of a .gltf or .glb file to a world: the bodies, colliders, triggers and joints of the draft
/// extensions `KHR_physics_rigid_bodies` and `KHR_implicit_shapes`. In a file with none, each mesh becomes a static
/// body. It gives the same bits on every platform, and throws nothing. An error names the place in the file, and leaves
/// the world as it was.
/// @{
KEEL_API Result<GltfScene> loadGltf(World& world, const std::filesystem::path& path, const ReadOptions& read = {},
                                    const GltfOptions& options = {});
KEEL_API Result<GltfScene> loadGltf(World& world, std::span<const std::byte> bytes, const ReadOptions& read = {},
                                    const GltfOptions& options = {});
/// @}

}  // namespace keel::io

// A glTF file's node trees and scenes.
#pragma once

#include "io/gltf/document.hpp"
#include "math/matrix.hpp"

namespace keel::detail::reading::gltf {

/// Any mix of rotation, scale, shear and translation.
struct Affine {
    Matrix3<double> linear = Matrix3<double>::identity();
    Double3 translation{};

    Double3 operator*(const Double3& point) const { return linear * point + translation; }
    Affine operator*(const Affine& inner) const { return {linear * inner.linear, *this * inner.translation}; }
    bool mirrors() const { return dot(cross(linear.x, linear.y), linear.z) < 0; }
};

struct Node {
    uint32_t parent = none;
    std::vector<uint32_t> children;
    Affine toParent;
    Affine toScene;
};

/// All the nodes, whether in a scene or not. Refuses cycles, and a node with two parents.
Result<std::vector<Node>> readNodes(const Document& document);

/// `roots` and all below them, depth first, in the file's order.
std::vector<uint32_t> withDescendants(std::span<const Node> nodes, std::span<const uint32_t> roots);

/// The roots of the default scene, or else of the first, or else of every tree.
Result<std::vector<uint32_t>> sceneRoots(const Document& document, std::span<const Node> nodes);

}  // namespace keel::detail::reading::gltf

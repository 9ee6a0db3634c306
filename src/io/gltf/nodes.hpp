// A glTF file's node trees and scenes.
#pragma once

#include "io/gltf/document.hpp"
#include "math/matrix.hpp"

#include <array>

namespace keel::detail::reading::gltf {

/// Any mix of rotation, scale, shear and translation.
struct Affine {
    Matrix3<double> linear = Matrix3<double>::identity();
    Double3 translation{};

    /// From glTF's four columns of four.
    static Affine ofColumns(const std::array<double, 16>& m) {
        return {{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
    }

    Double3 operator*(const Double3& point) const { return linear * point + translation; }
    Affine operator*(const Affine& inner) const { return {linear * inner.linear, *this * inner.translation}; }
    bool mirrors() const { return dot(cross(linear.x, linear.y), linear.z) < 0; }
};

struct Node {
    uint32_t parent = none;
    std::vector<uint32_t> children;
    Affine toParent;
    Affine toScene;
    Double3 scale{1, 1, 1};  ///< Its own. A `matrix` that mirrors is taken to do so along X.
};

/// All the nodes, whether in a scene or not. Refuses cycles, and a node with two parents.
Result<std::vector<Node>> readNodes(const Document& document);

/// `roots` and all below them, depth first, in the file's order.
std::vector<uint32_t> withDescendants(std::span<const Node> nodes, std::span<const uint32_t> roots);

/// The roots of the default scene, or else of the first, or else of every tree.
Result<std::vector<uint32_t>> sceneRoots(const Document& document, std::span<const Node> nodes);

}  // namespace keel::detail::reading::gltf

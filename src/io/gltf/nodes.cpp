#include "io/gltf/nodes.hpp"

#include "math/quaternion.hpp"

namespace keel::detail::reading::gltf {
namespace {

Status readMatrix(const JsonValue& field, Node& node) {
    std::array<double, 16> m{};
    KEEL_TRY(field.numbers(m));
    constexpr double rounding = 1e-5;
    if (!isWithin(Double3{m[3], m[7], m[11]}, rounding) || abs(m[15] - 1) > rounding)
        return field.refuse("its last row is not (0, 0, 0, 1); write an affine matrix, column by column");
    node.toParent = Affine::ofColumns(m);
    const auto& [x, y, z] = node.toParent.linear;
    node.scale = {node.toParent.mirrors() ? -length(x) : length(x), length(y), length(z)};
    return {};
}

Status readTranslationRotationScale(const JsonValue& json, Node& node) {
    double t[3] = {0, 0, 0};
    double r[4] = {0, 0, 0, 1};
    double s[3] = {1, 1, 1};
    KEEL_TRY(json["translation"].numbers(t));
    KEEL_TRY(json["rotation"].numbers(r));
    KEEL_TRY(json["scale"].numbers(s));
    const Quaternion<double> rotation{{r[0], r[1], r[2]}, r[3]};
    if (const double size = dot(rotation, rotation); size < 1e-12 || size > 1e12)
        return json["rotation"].refuse(text("its length is {:g}; give a unit quaternion", sqrt(size)));
    const Matrix3<double> axes = toMatrix(normalized(rotation));
    node.toParent = {{axes.x * s[0], axes.y * s[1], axes.z * s[2]}, {t[0], t[1], t[2]}};
    node.scale = {s[0], s[1], s[2]};
    return {};
}

Status readTransform(const JsonValue& json, Node& node, Warnings& warnings) {
    if (!json["matrix"].present())
        return readTranslationRotationScale(json, node);
    if (json["translation"].present() || json["rotation"].present() || json["scale"].present())
        warnings.add(json.place(), "a translation, rotation or scale beside a matrix is ignored");
    return readMatrix(json["matrix"], node);
}

Status adoptChildren(const JsonValue& all, uint32_t parent, std::vector<Node>& nodes) {
    const JsonValue children = all.at(parent)["children"];
    KEEL_LET(count, children.length());
    for (uint32_t i = 0; i < count; ++i) {
        KEEL_LET(child, children.at(i).indexInto(all));
        if (nodes[child].parent != none)
            return children.refuse(
                text("nodes[{}] is already a child of nodes[{}]; nodes must form trees", child, nodes[child].parent));
        nodes[child].parent = parent;
        nodes[parent].children.push_back(child);
    }
    return {};
}

std::vector<uint32_t> allRoots(std::span<const Node> nodes) {
    std::vector<uint32_t> roots;
    for (uint32_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].parent == none)
            roots.push_back(i);
    }
    return roots;
}

/// No node has two parents, so one that no root reaches is on a cycle or hangs from one.
Status composeTransforms(std::vector<Node>& nodes) {
    std::vector<bool> reached(nodes.size());
    for (const uint32_t index : withDescendants(nodes, allRoots(nodes))) {
        Node& node = nodes[index];
        node.toScene = node.parent == none ? node.toParent : nodes[node.parent].toScene * node.toParent;
        reached[index] = true;
    }
    for (uint32_t i = 0; i < nodes.size(); ++i) {
        if (!reached[i])
            return malformed(text("nodes[{}]: its ancestors form a cycle; nodes must form trees", i));
    }
    return {};
}

}  // namespace

Result<std::vector<Node>> readNodes(const Document& document) {
    const JsonValue all = document.root()["nodes"];
    KEEL_LET(count, all.length());
    if (const uint32_t limit = document.options().limits.maxNodes; count > limit)
        return beyondLimit(limit, "nodes", "maxNodes");
    std::vector<Node> nodes(count);
    for (uint32_t i = 0; i < count; ++i) {
        KEEL_TRY(readTransform(all.at(i), nodes[i], document.warnings()));
        KEEL_TRY(adoptChildren(all, i, nodes));
    }
    KEEL_TRY(composeTransforms(nodes));
    return nodes;
}

std::vector<uint32_t> withDescendants(std::span<const Node> nodes, std::span<const uint32_t> roots) {
    std::vector<uint32_t> order;
    std::vector<uint32_t> waiting(roots.rbegin(), roots.rend());
    while (!waiting.empty()) {
        order.push_back(waiting.back());
        waiting.pop_back();
        const std::vector<uint32_t>& children = nodes[order.back()].children;
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return order;
}

Result<std::vector<uint32_t>> sceneRoots(const Document& document, std::span<const Node> nodes) {
    const JsonValue root = document.root();
    const JsonValue scenes = root["scenes"];
    const JsonValue chosen = root["scene"];
    KEEL_LET(sceneCount, scenes.length());
    if (sceneCount == 0 && !chosen.present())
        return allRoots(nodes);
    KEEL_LET(scene, chosen.present() ? chosen.itemOf(scenes) : scenes.at(0));
    if (sceneCount > 1)
        document.warnings().add(scene.place(), "the other scenes are left out");

    const JsonValue listed = scene["nodes"];
    KEEL_LET(count, listed.length());
    std::vector<uint32_t> roots;
    std::vector<bool> taken(nodes.size());
    for (uint32_t i = 0; i < count; ++i) {
        KEEL_LET(index, listed.at(i).indexInto(root["nodes"]));
        if (nodes[index].parent != none || taken[index])
            return listed.refuse(text("nodes[{}] is a child, or is listed twice; list each root once", index));
        taken[index] = true;
        roots.push_back(index);
    }
    return roots;
}

}  // namespace keel::detail::reading::gltf

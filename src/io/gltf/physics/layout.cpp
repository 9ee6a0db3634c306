#include "io/gltf/physics/layout.hpp"

#include "io/placement.hpp"

namespace keel::detail::reading::gltf {
namespace {

Affine placementOfScene(const io::ReadOptions& read, const Pose& pose) {
    const auto axis = [&](const Double3& inFile) { return withYUp(inFile, read.up) * read.scale; };
    return Frame::of(pose).toOuter() * Affine{{axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1})}};
}

/// Finite numbers can compose to ones that are not.
Status checkTransform(const Layout& layout, uint32_t node) {
    constexpr double most = 1e15;
    for (const Affine& transform : {layout.nodes[node].toParent, layout.toWorld(node)}) {
        const auto& [x, y, z] = transform.linear;
        if (!isWithin(x, most) || !isWithin(y, most) || !isWithin(z, most) || !isWithin(transform.translation, most))
            return failure(ErrorCode::LimitExceeded,
                           text("{}: its transform scales or moves it by more than {:g}", layout.placeOf(node), most));
    }
    return {};
}

/// Returns whether the node has any physics.
Result<bool> checkPhysics(const Layout& layout, uint32_t node) {
    if (!layout.json(node)["extensions"].present())
        return false;
    bool any = false;
    for (const std::string_view key : {"motion", "collider", "trigger", "joint"}) {
        const JsonValue field = layout.physics(node, key);
        KEEL_TRY(field.checkObject());
        any = any || field.present();
    }
    return any;
}

/// By node: whether an animation has a channel for it. Animations are not read, so a faulty one is passed over.
std::vector<bool> findAnimated(const JsonValue& root, size_t nodeCount) {
    const auto lengthOf = [](const JsonValue& array) {
        const Result<uint32_t> count = array.length();
        return count ? *count : 0;
    };
    std::vector<bool> animated(nodeCount);
    const JsonValue animations = root["animations"];
    for (uint32_t i = 0; i < lengthOf(animations); ++i) {
        const JsonValue channels = animations.at(i)["channels"];
        for (uint32_t k = 0; k < lengthOf(channels); ++k) {
            if (const Result<uint32_t> node = channels.at(k)["target"]["node"].indexInto(root["nodes"]))
                animated[*node] = true;
        }
    }
    return animated;
}

Status surveyScene(Layout& layout) {
    std::vector<bool> animated = findAnimated(layout.document->root(), layout.nodes.size());
    std::vector<bool> hasPhysics(layout.nodes.size());
    for (const uint32_t node : layout.order) {
        KEEL_LET(any, checkPhysics(layout, node));
        hasPhysics[node] = any;
        layout.hasPhysics = layout.hasPhysics || any;
        layout.inScene[node] = true;
        if (const uint32_t parent = layout.nodes[node].parent; parent != none) {
            layout.carriers[node] = layout.carriers[parent];
            animated[node] = animated[node] || animated[parent];
        }
        if (any && layout.physics(node, "motion").present())
            layout.carriers[node] = node;
    }
    for (const uint32_t node : layout.order) {
        if (animated[node] && (layout.hasPhysics ? hasPhysics[node] : layout.json(node)["mesh"].present()))
            layout.warn(node, "its animation is ignored");
    }
    return {};
}

}  // namespace

Result<Layout> Layout::read(const Document& document, const io::GltfOptions& options) {
    KEEL_LET(trees, readNodes(document));
    KEEL_LET(roots, sceneRoots(document, trees));
    Layout layout;
    layout.document = &document;
    layout.sceneToWorld = placementOfScene(document.options(), options.pose);
    layout.order = withDescendants(trees, roots);
    layout.names.resize(trees.size());
    layout.inScene.resize(trees.size());
    layout.carriers.resize(trees.size(), none);
    layout.nodes = std::move(trees);
    for (uint32_t node = 0; node < layout.nodes.size(); ++node) {
        if (const JsonValue field = layout.json(node)["name"]; field.present()) {
            KEEL_LET(name, field.string());
            layout.names[node] = name;
        }
        KEEL_TRY(checkTransform(layout, node));
    }
    KEEL_TRY(surveyScene(layout));
    return layout;
}

std::string Layout::placeOf(uint32_t node) const {
    if (node == none)
        return "meshes";
    return names[node].empty() ? text("nodes[{}]", node) : text("nodes[{}] \"{}\"", node, escaped(names[node], 24));
}

}  // namespace keel::detail::reading::gltf

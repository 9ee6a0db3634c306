// From a loaded scene's bodies back to its nodes.
#include "core/float_mode.hpp"
#include "io/gltf/physics/frames.hpp"

#include <algorithm>

namespace keel::io {

using namespace detail;
using namespace detail::reading::gltf;

namespace {

/// A node whose carrier has been removed is taken to the world's origin.
Affine nodeToWorld(const GltfNode& node, const World& world, float fraction) {
    const BodyView carrier = world.body(node.carrier);
    const Affine offset = Affine::ofColumns(node.offset);
    if (!carrier.valid())
        return offset;
    return Frame::of(fraction < 1 ? carrier.interpolatedPose(fraction) : carrier.pose()).toOuter() * offset;
}

}  // namespace

const GltfNode* GltfScene::find(std::string_view name) const {
    for (const bool wanted : {true, false}) {
        for (const GltfNode& node : nodes) {
            if (node.inScene == wanted && node.name == name)
                return &node;
        }
    }
    return nullptr;
}

uint32_t GltfScene::nodeOf(BodyId body) const {
    const auto place = static_cast<size_t>(std::find(bodies.begin(), bodies.end(), body) - bodies.begin());
    return place < bodies.size() && place < bodyNodes.size() ? bodyNodes[place] : noIndex;
}

GltfMatrix GltfScene::worldMatrix(const World& world, uint32_t node, float fraction) const {
    const FloatMode mode;
    return toColumns(node < nodes.size() ? nodeToWorld(nodes[node], world, fraction) : Affine{});
}

GltfTransform GltfScene::localTransform(const World& world, uint32_t node) const {
    if (node >= nodes.size())
        return {};
    const FloatMode mode;
    const GltfNode& own = nodes[node];
    const Affine parent =
        own.parent < nodes.size() ? nodeToWorld(nodes[own.parent], world, 1) : Affine::ofColumns(toWorld);
    const Frame frame = frameOf(inverseOf(parent) * nodeToWorld(own, world, 1), fromVec3(own.scale));
    return {toApi(frame.origin), frame.rotation(), own.scale};
}

}  // namespace keel::io

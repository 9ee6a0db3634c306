#include "c/io/io_arguments.hpp"

#include <keel/gltf.hpp>

#include <vector>

namespace keel::c {

inline void toC(Writer& writer, const io::GltfMatrix& native, KeelGltfMatrix& out) { toC(writer, native, out.values); }

KEEL_MAP_DEFINITION(KeelGltfOptions, io::GltfOptions, pose, density, material, twoSided, highestFilterBit, allocator);
KEEL_MAP(KeelGltfTransform, io::GltfTransform, translation, rotation, scale);
KEEL_MAP(KeelGltfNode, io::GltfNode, name, parent, inScene, hasMotion, body, trigger, joint, carrier, offset, scale);
KEEL_MAP(KeelGltfContents, io::GltfScene, nodes, bodies, bodyNodes, joints, shapes, filters, toWorld, warnings);

}  // namespace keel::c

using namespace keel;
using namespace keel::c;

struct KeelGltfScene : Boxed<io::GltfScene> {
    static constexpr const char* name = "KeelGltfScene";
};

namespace {

// The handle is made first, so that nothing can fail once the world has changed. It is from the heap, as its arrays
// are.
constexpr auto loadScene = [](World* world, const auto& source, const io::ReadOptions& read,
                              const io::GltfOptions& options) {
    return createHandle<KeelGltfScene>(
        {}, [&](KeelGltfScene& made) { return moveInto(made.native, io::loadGltf(*world, source, read, options)); });
};

/// Writes the item in place, since a node's name points into it.
template <class T, class C>
KeelStatus sceneItem(const KeelGltfScene* scene, std::vector<T> io::GltfScene::*list, uint32_t index,
                     const Into<C>& output, KeelError* error) {
    const auto read = [&](const io::GltfScene* native, const Into<C>& out) -> Status {
        const std::vector<T>& items = native->*list;
        if (index >= items.size())
            return detail::makeError(ErrorCode::InvalidArgument,
                                     "index is {}, but the scene has {} of {}; give a lower one", index, items.size(),
                                     Mapping<C>::layout.name);
        out.put(items[index]);
        return {};
    };
    return call(error, read, scene, output);
}

}  // namespace

KEEL_DEFINE_INIT(GltfOptions)

KeelStatus keelWorldLoadGltfFile(KeelWorld* world, const char* path, const KeelReadOptions* read,
                                 const KeelGltfOptions* options, KeelGltfScene** scene, KeelError* error) {
    return callFor(newHandle(scene), error, loadScene, world, Path{path}, orDefault(read), orDefault(options));
}

KeelStatus keelWorldLoadGltf(KeelWorld* world, KeelBytes bytes, const KeelReadOptions* read,
                             const KeelGltfOptions* options, KeelGltfScene** scene, KeelError* error) {
    return callFor(newHandle(scene), error, loadScene, world, bytes, orDefault(read), orDefault(options));
}

void keelGltfSceneDestroy(KeelGltfScene* scene) { destroyHandle(scene); }

KeelStatus keelGltfSceneContents(const KeelGltfScene* scene, KeelGltfContents* contents, size_t contentsSize,
                                 KeelError* error) {
    const auto whole = [](const io::GltfScene* native) -> const io::GltfScene& { return *native; };
    return callFor(into(contents, contentsSize), error, whole, scene);
}

KeelStatus keelGltfSceneNode(const KeelGltfScene* scene, uint32_t index, KeelGltfNode* node, size_t nodeSize,
                             KeelError* error) {
    return sceneItem(scene, &io::GltfScene::nodes, index, into(node, nodeSize), error);
}

KeelStatus keelGltfSceneFilter(const KeelGltfScene* scene, uint32_t index, KeelFilter* filter, KeelError* error) {
    return sceneItem(scene, &io::GltfScene::filters, index, into(filter), error);
}

const char* keelGltfSceneWarning(const KeelGltfScene* scene, uint32_t index) {
    if (scene == nullptr || index >= scene->native->warnings.size())
        return nullptr;
    return scene->native->warnings[index].c_str();
}

uint32_t keelGltfSceneFind(const KeelGltfScene* scene, const char* name) {
    const io::GltfNode* node = scene != nullptr && name != nullptr ? scene->native->find(name) : nullptr;
    return node != nullptr ? static_cast<uint32_t>(node - scene->native->nodes.data()) : noIndex;
}

uint32_t keelGltfSceneNodeOf(const KeelGltfScene* scene, KeelBodyId body) {
    return scene != nullptr ? scene->native->nodeOf(asNative(body)) : noIndex;
}

KeelStatus keelGltfSceneWorldMatrix(const KeelGltfScene* scene, const KeelWorld* world, uint32_t node, float fraction,
                                    KeelGltfMatrix* matrix, KeelError* error) {
    const auto read = [&](const io::GltfScene* native, const World* in) {
        return native->worldMatrix(*in, node, fraction);
    };
    return callFor(into(matrix), error, read, scene, world);
}

KeelStatus keelGltfSceneLocalTransform(const KeelGltfScene* scene, const KeelWorld* world, uint32_t node,
                                       KeelGltfTransform* transform, KeelError* error) {
    const auto read = [&](const io::GltfScene* native, const World* in) { return native->localTransform(*in, node); };
    return callFor(into(transform), error, read, scene, world);
}

// Keeping a glTF file's own scene. The importer has accepted the file, so its framing and its nodes are sound.
#include "cli/bake/stages.hpp"
#include "math/matrix.hpp"

#include <cstring>

namespace keel::cli {
namespace {

using detail::Double3;
using Axes = detail::Matrix3<double>;

/// A viewer that knows them would simulate the nodes as well as animate them.
constexpr const char* physicsExtensions[] = {"KHR_physics_rigid_bodies", "KHR_implicit_shapes"};

struct Chunks {
    std::span<const std::byte> json;
    std::span<const std::byte> binary;
};

Chunks chunksOf(std::span<const std::byte> file) {
    if (!asText(file).starts_with("glTF"))
        return {file, {}};
    Chunks chunks;
    for (file = file.subspan(detail::min(file.size(), std::size_t{12})); file.size() >= 8;) {
        std::uint32_t length = 0;
        std::memcpy(&length, file.data(), sizeof length);
        const std::string_view type = asText(file).substr(4, 3);
        const std::span<const std::byte> content = file.subspan(8, detail::min(file.size() - 8, std::size_t{length}));
        if (type == "JSO" && chunks.json.empty())
            chunks.json = content;
        else if (type == "BIN" && chunks.binary.empty())
            chunks.binary = content;
        file = file.subspan(8 + content.size());
    }
    return chunks;
}

Json parseObject(std::string_view text) { return Json::parse(text.substr(0, text.rfind('}') + 1)); }

void eraseItems(Json& array, const Json& unwanted) {
    for (std::size_t i = array.size(); i-- > 0;) {
        if (array.at(i) == unwanted)
            array.erase(i);
    }
}

void removePhysicsFrom(Json& object) {
    if (!object.contains("extensions"))
        return;
    for (const char* name : physicsExtensions)
        object["extensions"].erase(name);
    if (object["extensions"].empty())
        object.erase("extensions");
}

void removePhysics(Json& root) {
    removePhysicsFrom(root);
    root.erase("shapes");
    for (Json& node : root["nodes"])
        removePhysicsFrom(node);
    for (const char* name : physicsExtensions) {
        eraseItems(root["extensionsUsed"], name);
        eraseItems(root["extensionsRequired"], name);
    }
}

/// Where a buffer of the input lies in that of the output.
struct BufferPlace {
    std::size_t start;
    std::size_t size;
};

void moveView(Json& view, const std::vector<BufferPlace>& places, const Input& input) {
    const auto buffer = view.at("buffer").get<std::size_t>();
    const auto offset = view.value("byteOffset", std::size_t{0});
    const auto length = view.at("byteLength").get<std::size_t>();
    if (buffer >= places.size() || offset > places[buffer].size || length > places[buffer].size - offset)
        throw Failure{ExitCode::BadInput,
                      fmt::format("{}: a buffer view reaches beyond buffers[{}]", input.path, buffer)};
    view["buffer"] = 0;
    view["byteOffset"] = places[buffer].start + offset;
}

void mergeBuffers(Glb& glb, std::span<const std::byte> chunk, const Input& input, const io::ReadOptions& options) {
    std::vector<BufferPlace> places;
    for (const Json& buffer : glb.json["buffers"]) {
        std::vector<std::byte> loaded;
        if (buffer.contains("uri"))
            loaded = orFail(io::readGltfUri(buffer["uri"].get<std::string>(), input.path, options), ExitCode::BadInput,
                            fmt::format("{}: buffers[{}]", input.path, places.size()));
        const std::span<const std::byte> bytes = places.empty() && !buffer.contains("uri") ? chunk : loaded;
        places.push_back({glb.addBytes(bytes), bytes.size()});
    }
    for (Json& view : glb.json["bufferViews"]) {
        moveView(view, places, input);
        if (!view.contains("extensions"))
            continue;
        for (Json& extension : view["extensions"]) {
            if (extension.contains("buffer"))  // A compressed copy of it.
                moveView(extension, places, input);
        }
    }
}

Axes axesOf(const io::GltfMatrix& m) { return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}; }
Double3 lengthsOf(const Axes& axes) { return {length(axes.x), length(axes.y), length(axes.z)}; }

constexpr double scaleTolerance = 1e-5;

bool isSheared(const Axes& axes) {
    const Axes unit{normalizedOr(axes.x, {}), normalizedOr(axes.y, {}), normalizedOr(axes.z, {})};
    return !isWithin(Double3{dot(unit.x, unit.y), dot(unit.y, unit.z), dot(unit.z, unit.x)}, scaleTolerance);
}

bool scalesEvenly(const Axes& axes) {
    const Double3 lengths = lengthsOf(axes);
    return !isSheared(axes) && minComponent(lengths) > maxComponent(lengths) * (1 - scaleTolerance);
}

/// Moves a node from its parent to the top of the scene, in the file and in the importer's view of it.
void makeRoot(Json& root, io::GltfScene& scene, std::uint32_t index) {
    io::GltfNode& node = scene.nodes[index];
    Json& parent = root.at("nodes").at(std::exchange(node.parent, noIndex));
    eraseItems(parent.at("children"), index);
    if (parent["children"].empty())
        parent.erase("children");
    if (!root["scenes"].empty())
        root["scenes"].at(root["scene"].is_null() ? 0 : root["scene"].get<std::size_t>()).at("nodes").push_back(index);

    const Axes axes = axesOf(node.offset);
    const double handedness = dot(axes.x, cross(axes.y, axes.z)) < 0 ? -1 : 1;
    node.scale = toApi(detail::convert<float>(lengthsOf(axes) * handedness));
}

void findMovers(Stage& stage, const World& world, const io::GltfScene& imported) {
    const auto scene = std::make_shared<io::GltfScene>(imported);
    for (std::uint32_t index = 0; index < scene->nodes.size(); ++index) {
        const io::GltfNode& node = scene->nodes[index];
        if (!node.hasMotion)
            continue;
        // A rigid turn within an uneven scale is a shear, which an animation cannot hold.
        if (node.parent != noIndex && !scalesEvenly(axesOf(imported.worldMatrix(world, node.parent)))) {
            makeRoot(stage.glb.json, *scene, index);
            stage.warnings.push_back(
                fmt::format("node {} {} is moved to the top of the scene, since its parent's scale is uneven{}", index,
                            inQuotes(node.name), isSheared(axesOf(node.offset)) ? ", and loses its shear" : ""));
        }
        stage.movers.push_back({index, [scene, &world, index] { return scene->localTransform(world, index); }});
    }
}

}  // namespace

Stage stageOfFile(const Input& input, const io::ReadOptions& options, const World& world, const io::GltfScene& scene) {
    const Chunks chunks = chunksOf(input.bytes);
    Stage stage;
    Json& root = stage.glb.json = parseObject(asText(chunks.json));
    for (const char* name : {"animations", "accessors", "bufferViews"}) {
        if (!root[name].is_null() && !root[name].is_array())
            throw Failure{ExitCode::BadInput, fmt::format("{}: {} is not an array", input.path, name)};
    }
    removePhysics(root);
    mergeBuffers(stage.glb, chunks.binary, input, options);
    embedImages(stage, input, options);
    findMovers(stage, world, scene);
    return stage;
}

}  // namespace keel::cli

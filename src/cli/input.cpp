#include "cli/input.hpp"

#include <keel/saves.hpp>

namespace keel::cli {
namespace {

std::optional<InputKind> kindOf(std::string_view content, const std::filesystem::path& path) {
    if (content.starts_with("KEEL"))
        return content.starts_with("KEELP") ? InputKind::Replay : InputKind::Save;
    const std::size_t first = content.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    const bool isJson = first != std::string_view::npos && content[first] == '{';
    // Going by the name too lets the reader say what is wrong with such a file.
    if (content.starts_with("glTF") || isJson || path.extension() == ".gltf" || path.extension() == ".glb")
        return InputKind::Gltf;
    return std::nullopt;
}

LoadedWorld loadScene(const Input& input, const Arguments& arguments) {
    World world = orFail(World::create({.threads = arguments.threads}), ExitCode::Stopped);
    io::GltfScene scene = orFail(io::loadGltf(world, input.path, readOptionsOf(arguments)), ExitCode::BadInput);
    for (const std::string& warning : scene.warnings) {
        if (!arguments.quiet)
            tell("warning", warning);
    }
    return {std::move(world), std::move(scene)};
}

LoadedWorld loadSave(const Input& input, const Arguments& arguments) {
    const SaveInfo info = orFail(inspectSave(input.bytes), ExitCode::BadInput, input.path);
    if (!info.resumesExactly && !arguments.quiet)
        tell("warning", fmt::format("{}: it is of simulation version {}, and this is {}; the world is the same, but "
                                    "will not go on bit for bit",
                                    input.path, info.simulationVersion, simulationVersion));
    return {orFail(World::load(input.bytes, {.threads = arguments.threads}), ExitCode::BadInput, input.path), {}};
}

}  // namespace

Input readInput(const std::string& path) {
    std::vector<std::byte> bytes = orFail(io::readFile(path), ExitCode::BadInput);
    if (const std::optional<InputKind> kind = kindOf(asText(bytes), path))
        return {path, *kind, std::move(bytes)};
    throw Failure{ExitCode::BadInput, fmt::format("{}: the file is {}; give a .glb, a .gltf, a save or a replay", path,
                                                  bytes.empty() ? "empty" : "of no kind that Keel knows")};
}

io::ReadOptions readOptionsOf(const Arguments& arguments) { return {.allowOutsideUris = arguments.allowOutsideUris}; }

LoadedWorld loadWorld(const Input& input, const Arguments& arguments) {
    if (input.kind == InputKind::Replay)
        throw Failure{ExitCode::BadInput,
                      input.path + ": this is a replay; play it with `keel replay`, whose --save writes its world"};
    return input.kind == InputKind::Gltf ? loadScene(input, arguments) : loadSave(input, arguments);
}

Replay loadReplay(const Input& input, const Arguments& arguments) {
    if (input.kind != InputKind::Replay)
        throw Failure{ExitCode::BadInput,
                      fmt::format("{}: this is a {}, not a replay; simulate it with `keel run`", input.path,
                                  input.kind == InputKind::Save ? "save" : "glTF file")};
    return orFail(Replay::load(input.bytes, {.threads = arguments.threads}), ExitCode::BadInput, input.path);
}

}  // namespace keel::cli

// Opening the files that the command is given. Their first bytes tell what they are.
#pragma once

#include "cli/commands.hpp"

#include <keel/gltf.hpp>
#include <keel/replay.hpp>

namespace keel::cli {

enum class InputKind { Gltf, Save, Replay };

struct Input {
    std::string path;
    InputKind kind;
    std::vector<std::byte> bytes;
};

/// A world from a glTF file or a save.
struct LoadedWorld {
    World world;
    std::optional<io::GltfScene> scene;
};

Input readInput(const std::string& path);
io::ReadOptions readOptionsOf(const Arguments& arguments);

/// These refuse an input of another kind, and pass on the file's warnings.
/// @{
LoadedWorld loadWorld(const Input& input, const Arguments& arguments);
Replay loadReplay(const Input& input, const Arguments& arguments);
/// @}

inline std::string_view asText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace keel::cli

/// @file
/// Reading triangles from OBJ and glTF files. Link keel::io. docs/importing.md has the rules of each format.
#pragma once

#include <keel/limits.hpp>
#include <keel/result.hpp>
#include <keel/types.hpp>
#include <keel/world.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Files, in the library `keel::io`.
namespace keel::io {

/// The axis that points up in a file. The readers turn it to Keel's +Y by a rotation, so the winding holds.
enum class UpAxis : std::uint8_t {
    Y,  ///< Nothing is turned.
    Z,  ///< (x, y, z) becomes (x, z, -y).
    X,  ///< (x, y, z) becomes (-y, x, z).
};

/// A file beyond one of these is refused with `LimitExceeded`. Lower them for files that players supply.
struct ReadLimits {
    std::uint64_t maxBytes = 1ULL << 31;                          ///< A file and its buffers together.
    std::uint32_t maxVertices = keel::limits::maxMeshVertices;    ///< Counting each instance of a mesh.
    std::uint32_t maxTriangles = keel::limits::maxMeshTriangles;  ///< Counting each instance of a mesh.
    std::uint32_t maxPolygonCorners = 4096;                       ///< In one OBJ face.
    std::uint32_t maxNodes = 1U << 20;                            ///< In one glTF file.
    std::uint32_t maxJsonValues = 1U << 24;                       ///< In one glTF file.
    std::uint32_t maxJsonDepth = 64;                              ///< Arrays and objects within each other.
};

/// How a file is read.
struct ReadOptions {
    double scale = 1;       ///< Metres in one of the file's units: 0.01 for centimetres. Positive.
    UpAxis up = UpAxis::Y;  ///< The file's, which becomes +Y.
    ReadLimits limits{};    ///< On the file's size and counts.
    /// Lets a glTF file name buffers outside its folder: by an absolute path, through `..` or through a link.
    /// Network addresses are never followed.
    bool allowOutsideUris = false;
    /// What errors and warnings call the file. If empty, its path, or "(memory)".
    std::string name{};
    /// If set, gives the bytes of each buffer that a glTF file names, in place of the disk: for a game's archives. The
    /// path is percent-decoded UTF-8, relative to the file. A file in memory has no other way to such buffers.
    std::function<Result<std::vector<std::byte>>(std::string_view path)> readBuffer{};
};

/// All of a file's triangles, in metres with Y up. `Mesh{.vertices = data.vertices, .indices = data.indices}` cooks
/// them, and welds the vertices that the file had split.
struct MeshData {
    std::vector<Vec3> vertices{};          ///< m
    std::vector<std::uint32_t> indices{};  ///< Three a triangle, counter-clockwise seen from the front.
    std::vector<std::string> warnings{};   ///< What was left out or approximated.
};

// Each reader takes a path, or a file's bytes. It gives the same bits on every platform and in every locale, throws
// nothing, and may run on any thread. An error names the file, the place in it and the cause. A file with no triangles
// is an error: `DegenerateGeometry`.

/// Reads an OBJ, glTF or GLB file. Its first bytes tell which, or failing that its extension.
/// @{
KEEL_API Result<MeshData> readMesh(const std::filesystem::path& path, const ReadOptions& options = {});
KEEL_API Result<MeshData> readMesh(std::span<const std::byte> bytes, const ReadOptions& options = {});
/// @}

/// Reads the faces of a Wavefront OBJ file, cutting polygons into triangles. Opens no .mtl file.
/// @{
KEEL_API Result<MeshData> readObj(const std::filesystem::path& path, const ReadOptions& options = {});
KEEL_API Result<MeshData> readObj(std::span<const std::byte> bytes, const ReadOptions& options = {});
/// @}

/// Reads the default scene of a glTF 2 file, as JSON or binary, with each node's transform applied. Opens no images.
/// @{
KEEL_API Result<MeshData> readGltf(const std::filesystem::path& path, const ReadOptions& options = {});
KEEL_API Result<MeshData> readGltf(std::span<const std::byte> bytes, const ReadOptions& options = {});
/// @}

/// As `readGltf`, for the binary form alone.
/// @{
KEEL_API Result<MeshData> readGlb(const std::filesystem::path& path, const ReadOptions& options = {});
KEEL_API Result<MeshData> readGlb(std::span<const std::byte> bytes, const ReadOptions& options = {});
/// @}

/// The bytes behind a URI in the glTF file at `file`, such as an image's, under the rules for its buffers: a data URI,
/// or a path that stays within the file's folder unless `allowOutsideUris` is set.
KEEL_API Result<std::vector<std::byte>> readGltfUri(std::string_view uri, const std::filesystem::path& file,
                                                    const ReadOptions& options = {});

/// All the bytes of a regular file. Of the limits, only `maxBytes` applies.
KEEL_API Result<std::vector<std::byte>> readFile(const std::filesystem::path& path, const ReadLimits& limits = {});
/// Writes a file atomically: after a failure or a crash, the path holds either what it held before or all the bytes.
KEEL_API Status writeFile(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// `World::save`, written as `writeFile` does.
KEEL_API Status saveWorld(const std::filesystem::path& path, const World& world);
/// `World::load`, from a file. An error names the file.
KEEL_API Result<World> loadWorld(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace keel::io

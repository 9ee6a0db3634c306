// The mesh readers' entry points.
#include "io/entry.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/geometry.hpp"
#include "io/obj.hpp"
#include "io/text.hpp"

namespace keel::detail::reading {
namespace {

namespace fs = std::filesystem;
using io::MeshData;
using io::ReadOptions;
using Reader = Result<MeshData> (*)(const Source&);

Result<MeshData> readGlbOnly(const Source& source) {
    if (!gltf::looksLikeGlb(source.bytes))
        return malformed(text("a GLB file starts with \"glTF\", but this starts with {}",
                              inQuotes(asText(source.bytes).substr(0, 8))));
    return gltf::readGeometry(source);
}

Result<MeshData> readAnyFormat(const Source& source) {
    if (gltf::looksLikeGlb(source.bytes) || gltf::looksLikeJson(source.bytes))
        return gltf::readGeometry(source);
    if (looksLikeObj(source.bytes))
        return readObjGeometry(source);
    // A damaged file gets the most exact error from the reader that its name asks for.
    const fs::path name = source.path != nullptr ? *source.path : fromUtf8(source.options.name);
    const std::string extension = lowerCase(toUtf8(name.extension()));
    if (extension == ".obj")
        return readObjGeometry(source);
    if (extension == ".gltf")
        return gltf::readGeometry(source);
    if (extension == ".glb")
        return readGlbOnly(source);
    return failure(ErrorCode::Unsupported, "this is not an OBJ, glTF or GLB file; export one of those");
}

Result<MeshData> readTriangles(Reader reader, const Source& source) {
    Result<MeshData> mesh = reader(source);
    KEEL_TRY(mesh);
    const std::string name = nameOfFile(source.path, source.options);
    mesh->warnings = source.warnings.messages(name);
    if (!mesh->indices.empty())
        return mesh;
    const std::string reason = mesh->warnings.empty() ? "" : text(";{}", mesh->warnings[0].substr(name.size() + 1));
    return failure(ErrorCode::DegenerateGeometry, text("the file has no triangles{}", reason));
}

Result<MeshData> readGuarded(Reader reader, Bytes bytes, const fs::path* path, const ReadOptions& options) {
    return readNamed(bytes, path, options, [&](const Source& source) { return readTriangles(reader, source); });
}

}  // namespace
}  // namespace keel::detail::reading

namespace keel::io {

using namespace detail::reading;

Result<MeshData> readMesh(const std::filesystem::path& path, const ReadOptions& options) {
    return readGuarded(readAnyFormat, {}, &path, options);
}

Result<MeshData> readMesh(Bytes bytes, const ReadOptions& options) {
    return readGuarded(readAnyFormat, bytes, nullptr, options);
}

Result<MeshData> readObj(const std::filesystem::path& path, const ReadOptions& options) {
    return readGuarded(readObjGeometry, {}, &path, options);
}

Result<MeshData> readObj(Bytes bytes, const ReadOptions& options) {
    return readGuarded(readObjGeometry, bytes, nullptr, options);
}

Result<MeshData> readGltf(const std::filesystem::path& path, const ReadOptions& options) {
    return readGuarded(gltf::readGeometry, {}, &path, options);
}

Result<MeshData> readGltf(Bytes bytes, const ReadOptions& options) {
    return readGuarded(gltf::readGeometry, bytes, nullptr, options);
}

Result<MeshData> readGlb(const std::filesystem::path& path, const ReadOptions& options) {
    return readGuarded(readGlbOnly, {}, &path, options);
}

Result<MeshData> readGlb(Bytes bytes, const ReadOptions& options) {
    return readGuarded(readGlbOnly, bytes, nullptr, options);
}

}  // namespace keel::io

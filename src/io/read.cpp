// The readers' entry points: what every format shares before and after its own work.
#include "core/float_mode.hpp"
#include "io/gltf/container.hpp"
#include "io/gltf/geometry.hpp"
#include "io/obj.hpp"
#include "io/text.hpp"
#include "math/scalar.hpp"

#include <exception>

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

Status checkOptions(const ReadOptions& options) {
    if (!isFinite(options.scale) || options.scale <= 0)
        return failure(ErrorCode::InvalidArgument,
                       text("ReadOptions.scale is {:g}; give a positive, finite value", options.scale));
    if (options.up > io::UpAxis::X)
        return failure(ErrorCode::InvalidArgument,
                       text("ReadOptions.up is {}; give UpAxis::X, Y or Z", static_cast<int>(options.up)));
    return {};
}

Result<MeshData> readSource(Reader reader, Source source) {
    KEEL_TRY(checkOptions(source.options));
    std::vector<std::byte> loaded;
    if (source.path != nullptr) {
        KEEL_LET(content, loadFile(*source.path, 0, source.options.limits));
        loaded = std::move(content);
        source.bytes = loaded;
    }
    KEEL_TRY(checkSize(source.bytes.size(), 0, source.options.limits));
    if (source.bytes.empty())
        return malformed("the file is empty");
    if (asText(source.bytes).starts_with("version https://git-lfs."))
        return malformed("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    return reader(source);
}

/// The readers throw nothing themselves, but the standard library and the game's `readBuffer` may.
template <class Work>
Result<MeshData> withoutExceptions(Work work) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return failure(ErrorCode::OutOfMemory, "memory ran out while reading");
    } catch (const std::exception& problem) {
        return failure(ErrorCode::FileUnreadable, problem.what());
    } catch (...) {
        return failure(ErrorCode::FileUnreadable, "ReadOptions.readBuffer threw; return an Error instead");
    }
#else
    return work();
#endif
}

Result<MeshData> readNamed(Reader reader, Bytes bytes, const fs::path* path, const ReadOptions& options) {
    const std::string name = !options.name.empty() ? options.name : (path != nullptr ? toUtf8(*path) : "(memory)");
    Warnings warnings;
    Result<MeshData> mesh = withoutExceptions([&] { return readSource(reader, {bytes, path, options, warnings}); });
    if (!mesh)
        return located(shortName(name), mesh.error());
    mesh->warnings = warnings.messages(name);
    if (!mesh->indices.empty())
        return mesh;
    const std::string reason = mesh->warnings.empty() ? "" : text(";{}", mesh->warnings[0].substr(name.size() + 1));
    return failure(ErrorCode::DegenerateGeometry, text("{}: the file has no triangles{}", shortName(name), reason));
}

Result<MeshData> readGuarded(Reader reader, Bytes bytes, const fs::path* path, const ReadOptions& options) {
    const FloatMode mode;
    // Naming the file in an error takes memory too.
    return withoutExceptions([&] { return readNamed(reader, bytes, path, options); });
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

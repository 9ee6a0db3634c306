#include "c/io/io_arguments.hpp"

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(ReadOptions)
KEEL_DEFINE_DEFAULT(ReadLimits)

/// Defines `keelReadFORMAT` and `keelReadFORMATFile`.
#define KEEL_DEFINE_READER(Format)                                                                                     \
    constexpr auto readAs##Format = [](const auto& source, const io::ReadOptions& options) {                           \
        return io::read##Format(source, options);                                                                      \
    };                                                                                                                 \
    KeelStatus keelRead##Format(KeelBytes bytes, const KeelReadOptions* options, KeelMeshData* mesh, size_t meshSize,  \
                                KeelStorage** storage, KeelError* error) {                                             \
        return callFor(stored(into(mesh, meshSize), storage), error, readAs##Format, bytes, orDefault(options));       \
    }                                                                                                                  \
    KeelStatus keelRead##Format##File(const char* path, const KeelReadOptions* options, KeelMeshData* mesh,            \
                                      size_t meshSize, KeelStorage** storage, KeelError* error) {                      \
        return callFor(stored(into(mesh, meshSize), storage), error, readAs##Format, Path{path}, orDefault(options));  \
    }

KEEL_DEFINE_READER(Mesh)
KEEL_DEFINE_READER(Obj)
KEEL_DEFINE_READER(Gltf)
KEEL_DEFINE_READER(Glb)

KeelStatus keelReadGltfUri(const char* uri, const char* path, const KeelReadOptions* options, KeelBytes* bytes,
                           KeelStorage** storage, KeelError* error) {
    return callFor(stored(into(bytes), storage), error, io::readGltfUri, Text{uri, "URI"}, Path{path},
                   orDefault(options));
}

KeelStatus keelReadFile(const char* path, const KeelReadLimits* limits, KeelBytes* bytes, KeelStorage** storage,
                        KeelError* error) {
    return callFor(stored(into(bytes), storage), error, io::readFile, Path{path}, orDefault(limits));
}

KeelStatus keelWriteFile(const char* path, KeelBytes bytes, KeelError* error) {
    return call(error, io::writeFile, Path{path}, bytes);
}

KeelStatus keelWorldSaveFile(const KeelWorld* world, const char* path, KeelError* error) {
    const auto save = [](const World* native, const std::filesystem::path& file) {
        return io::saveWorld(file, *native);
    };
    return call(error, save, world, Path{path});
}

KeelStatus keelWorldLoadFile(const char* path, const KeelLoadOptions* options, KeelWorld** world, KeelError* error) {
    const auto load = [](const std::filesystem::path& file, const LoadOptions& given) {
        return createWorld(given, [&](const LoadOptions& kept) { return io::loadWorld(file, kept); });
    };
    return callFor(newHandle(world), error, load, Path{path}, orDefault(options));
}

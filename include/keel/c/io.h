/// @file
/// Reading meshes, and reading and writing saves, as keel/io.hpp does. These functions exist where `keel::io` is built.
/// Paths are null-terminated UTF-8.
#pragma once

#include <keel/c/saves.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `KEEL_UP_` constant: the axis that points up in a file.
typedef uint32_t KeelUpAxis;

/// The values of a `KeelUpAxis`.
enum {
    KEEL_UP_Y = 0,  ///< Nothing is turned.
    KEEL_UP_Z = 1,  ///< (x, y, z) becomes (x, z, -y).
    KEEL_UP_X = 2   ///< (x, y, z) becomes (-y, x, z).
};

/// A file beyond one of these is refused: a `keel::io::ReadLimits`.
typedef struct KeelReadLimits {
    uint64_t maxBytes;           ///< A file and its buffers together.
    uint32_t maxVertices;        ///< Counting each instance of a mesh.
    uint32_t maxTriangles;       ///< Counting each instance of a mesh.
    uint32_t maxPolygonCorners;  ///< In one OBJ face.
    uint32_t maxNodes;           ///< In one glTF file.
    uint32_t maxJsonValues;      ///< In one glTF file.
    uint32_t maxJsonDepth;       ///< Arrays and objects within each other.
    uint64_t reserved[8];        ///< Zeros: room to grow.
} KeelReadLimits;

/// Gives the buffers that a glTF file names, in place of the disk. Zeros, the default, are none.
typedef struct KeelBufferReader {
    /// Points `bytes` at the buffer whose path, relative to the file, is `path`. They must last until its next call, or
    /// the end of the reading. If it cannot, it returns an error's code, and may write `error->message`.
    KeelStatus (*read)(void* context, const char* path, KeelBytes* bytes, KeelError* error);
    void* context;         ///< Handed to `read`.
    uint64_t reserved[2];  ///< Zeros: room to grow.
} KeelBufferReader;

/// A `keel::io::ReadOptions`.
typedef struct KeelReadOptions {
    uint32_t structSize;          ///< Bytes; its init function sets it.
    double scale;                 ///< Metres in one of the file's units.
    KeelUpAxis up;                ///< In the file.
    KeelReadLimits limits;        ///< Lower them for files that players supply.
    KeelBool allowOutsideUris;    ///< Lets a glTF file name buffers outside its folder.
    const char* name;             ///< What errors and warnings call the file; may be null.
    KeelBufferReader readBuffer;  ///< For a game's archives, and for files in memory.
} KeelReadOptions;

/// All of a file's triangles, with Y up: a `keel::io::MeshData`.
typedef struct KeelMeshData {
    KeelVec3Array vertices;    ///< m
    KeelUint32Array indices;   ///< Three a triangle, counter-clockwise seen from the front.
    KeelStringArray warnings;  ///< What was left out or approximated.
} KeelMeshData;

/// Fills a definition of `size` bytes with the defaults.
KEEL_API KeelStatus keelInitReadOptions(KeelReadOptions* def, size_t size);
/// The defaults.
KEEL_API KeelReadLimits keelDefaultReadLimits(void);

/// Each reads an OBJ, glTF or GLB file, whose first bytes or extension tell which. The arrays are in `storage`.
/// @{
KEEL_API KeelStatus keelReadMeshFile(const char* path, const KeelReadOptions* options, KeelMeshData* mesh,
                                     size_t meshSize, KeelStorage** storage, KeelError* error);
KEEL_API KeelStatus keelReadMesh(KeelBytes bytes, const KeelReadOptions* options, KeelMeshData* mesh, size_t meshSize,
                                 KeelStorage** storage, KeelError* error);
/// @}

/// Likewise, for a Wavefront OBJ file.
/// @{
KEEL_API KeelStatus keelReadObjFile(const char* path, const KeelReadOptions* options, KeelMeshData* mesh,
                                    size_t meshSize, KeelStorage** storage, KeelError* error);
KEEL_API KeelStatus keelReadObj(KeelBytes bytes, const KeelReadOptions* options, KeelMeshData* mesh, size_t meshSize,
                                KeelStorage** storage, KeelError* error);
/// @}

/// Likewise, for the default scene of a glTF 2 file, as JSON or binary.
/// @{
KEEL_API KeelStatus keelReadGltfFile(const char* path, const KeelReadOptions* options, KeelMeshData* mesh,
                                     size_t meshSize, KeelStorage** storage, KeelError* error);
KEEL_API KeelStatus keelReadGltf(KeelBytes bytes, const KeelReadOptions* options, KeelMeshData* mesh, size_t meshSize,
                                 KeelStorage** storage, KeelError* error);
/// @}

/// Likewise, for the binary form alone.
/// @{
KEEL_API KeelStatus keelReadGlbFile(const char* path, const KeelReadOptions* options, KeelMeshData* mesh,
                                    size_t meshSize, KeelStorage** storage, KeelError* error);
KEEL_API KeelStatus keelReadGlb(KeelBytes bytes, const KeelReadOptions* options, KeelMeshData* mesh, size_t meshSize,
                                KeelStorage** storage, KeelError* error);
/// @}

/// The bytes behind a URI in the glTF file at `path`, such as an image's, under the rules for its buffers. They are in
/// `storage`.
KEEL_API KeelStatus keelReadGltfUri(const char* uri, const char* path, const KeelReadOptions* options, KeelBytes* bytes,
                                    KeelStorage** storage, KeelError* error);

/// All the bytes of a regular file, in `storage`. Of `limits`, which may be null, only `maxBytes` applies.
KEEL_API KeelStatus keelReadFile(const char* path, const KeelReadLimits* limits, KeelBytes* bytes,
                                 KeelStorage** storage, KeelError* error);
/// Writes a file atomically: after a failure or a crash, the path holds either what it held before or all the bytes.
KEEL_API KeelStatus keelWriteFile(const char* path, KeelBytes bytes, KeelError* error);
/// `keelWorldSave`, written as `keelWriteFile` does.
KEEL_API KeelStatus keelWorldSaveFile(const KeelWorld* world, const char* path, KeelError* error);
/// `keelWorldLoad`, from a file.
KEEL_API KeelStatus keelWorldLoadFile(const char* path, const KeelLoadOptions* options, KeelWorld** world,
                                      KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)

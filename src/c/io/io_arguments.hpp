// The mappings and the kinds of input that the functions on keel::io share.
#pragma once

#include "c/call.hpp"

#include <keel/io.hpp>

#include <filesystem>

namespace keel::c {

KEEL_MAP_ENUM(KeelUpAxis, io::UpAxis, (Y, KEEL_UP_Y), (Z, KEEL_UP_Z), (X, KEEL_UP_X));
KEEL_MAP_NESTED(KeelReadLimits, io::ReadLimits, maxBytes, maxVertices, maxTriangles, maxPolygonCorners, maxNodes,
                maxJsonValues, maxJsonDepth);
KEEL_MAP_DEFINITION(KeelReadOptions, io::ReadOptions, scale, up, limits, allowOutsideUris, name, readBuffer);
KEEL_MAP(KeelMeshData, io::MeshData, vertices, indices, warnings);

using BufferReader = decltype(io::ReadOptions::readBuffer);

void fromC(Reader& reader, const KeelBufferReader& given, BufferReader& native);
/// Only the default, which is none, is ever written.
inline void toC(Writer&, const BufferReader&, KeelBufferReader&) {}

/// A null-terminated string.
struct Text {
    const char* given;
    const char* what;

    std::string_view take(Reader& reader) const { return reader.checkGiven(given, what) ? given : ""; }
};

/// A path in UTF-8.
struct Path {
    const char* given;

    std::filesystem::path take(Reader& reader) const;
};

}  // namespace keel::c

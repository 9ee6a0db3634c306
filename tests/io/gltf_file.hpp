// Writing small glTF files.
#pragma once

#include "io/reading.hpp"

namespace keel::test {

template <class T>
std::string packed(std::initializer_list<T> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

inline std::string glbChunk(std::string_view type, std::string content, char padding) {
    content.resize((content.size() + 3) / 4 * 4, padding);
    return packed({static_cast<std::uint32_t>(content.size())}) + std::string(type) + content;
}

inline std::string glbOf(const std::string& chunks) {
    return "glTF" + packed({2U, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
}

/// By default, one node with one indexed triangle that faces +Z. Each field is the inside of its JSON array.
struct GltfFile {
    std::string binary = packed({0.f, 0.f, 0.f, 1.f, 0.f, 0.f, 0.f, 1.f, 0.f}) + packed<std::uint16_t>({0, 1, 2});
    std::string views = R"({"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":6})";
    std::string accessors = R"({"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},)"
                            R"({"bufferView":1,"componentType":5123,"count":3,"type":"SCALAR"})";
    std::string primitives = R"({"attributes":{"POSITION":0},"indices":1})";
    std::string nodes = R"({"mesh":0})";
    std::string more{};  ///< Members of the root, each after a comma.
    std::string uri{};   ///< Of the buffer.

    std::string json() const {
        return R"({"asset":{"version":"2.0"},"buffers":[{"byteLength":)" + std::to_string(binary.size()) +
               (uri.empty() ? "" : R"(,"uri":")" + uri + '"') + R"(}],"bufferViews":[)" + views + R"(],"accessors":[)" +
               accessors + R"(],"meshes":[{"primitives":[)" + primitives + R"(]}],"nodes":[)" + nodes + "]" + more +
               "}";
    }
    std::string glb(const std::string& text) const {
        return glbOf(glbChunk("JSON", text, ' ') + glbChunk({"BIN\0", 4}, binary, '\0'));
    }
    std::string glb() const { return glb(json()); }

    Result<io::MeshData> read(const io::ReadOptions& options = {}) const {
        return io::readGlb(bytesOf(glb()), options);
    }
    /// With `from` changed into `to` in the JSON.
    Result<io::MeshData> readWith(std::string_view from, std::string_view to) const {
        return io::readGlb(bytesOf(glb(replaced(json(), from, to))));
    }
};

inline const Vertices unitTriangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

}  // namespace keel::test

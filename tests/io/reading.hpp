// What the readers' tests share.
#pragma once

#include "math/vector.hpp"
#include "support/catch.hpp"
#include "support/temporary_folder.hpp"

#include <keel/io.hpp>

#include <fstream>
#include <random>

namespace keel::test {

using detail::Double3;
using Indices = std::vector<std::uint32_t>;
using Vertices = std::vector<Vec3>;

inline std::span<const std::byte> bytesOf(std::string_view text) { return std::as_bytes(std::span(text)); }

inline io::MeshData accepted(const Result<io::MeshData>& result) {
    INFO((result ? "" : result.error().message));
    REQUIRE(result.has_value());
    return *result;
}

inline void checkRefused(const Result<io::MeshData>& result, ErrorCode code, const std::string& words) {
    INFO("expected: " << words);
    REQUIRE_FALSE(result.has_value());
    const std::string message = result.error().message;
    INFO("message: " << message);
    CHECK(message.find(words) != std::string::npos);
    CHECK(result.error().code == code);
}

inline void checkSame(const io::MeshData& a, const io::MeshData& b) {
    CHECK(a.vertices == b.vertices);
    CHECK(a.indices == b.indices);
}

/// With every `from`, of which there must be one, changed into `to`.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

inline Double3 corner(const io::MeshData& mesh, size_t index) {
    return detail::convert<double>(detail::fromApi(mesh.vertices.at(mesh.indices.at(index))));
}

/// Along each triangle's normal, with its area as length.
inline std::vector<Double3> areaVectors(const io::MeshData& mesh) {
    std::vector<Double3> areas;
    for (size_t i = 0; i < mesh.indices.size(); i += 3)
        areas.push_back(cross(corner(mesh, i + 1) - corner(mesh, i), corner(mesh, i + 2) - corner(mesh, i)) * 0.5);
    return areas;
}

}  // namespace keel::test

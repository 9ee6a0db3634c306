// Files and their bytes.
#pragma once

#include "io/report.hpp"

#include <keel/io.hpp>

namespace keel::detail::reading {

using Bytes = std::span<const std::byte>;

/// What a reader works on.
struct Source {
    Bytes bytes;
    const std::filesystem::path* path;  ///< Null for a file in memory.
    const io::ReadOptions& options;
    Warnings& warnings;
};

inline std::string_view asText(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

/// An unsigned integer of up to four bytes.
inline uint32_t littleEndian(Bytes bytes) {
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i)
        value |= std::to_integer<uint32_t>(bytes[i]) << (8 * i);
    return value;
}

std::string toUtf8(const std::filesystem::path& path);
std::filesystem::path fromUtf8(std::string_view path);

/// Refuses `size` more bytes, if with those `held` they would pass the limit.
Status checkSize(uint64_t size, uint64_t held, const io::ReadLimits& limits);
/// The whole of a regular file, whose size is checked first.
Result<std::vector<std::byte>> loadFile(const std::filesystem::path& path, uint64_t held, const io::ReadLimits& limits);

}  // namespace keel::detail::reading

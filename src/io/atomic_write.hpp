#pragma once

#include "io/file.hpp"

namespace keel::detail::reading {

/// Writes a new file beside the path, and renames it over that once it has reached the disk.
Status replaceFile(const std::filesystem::path& path, Bytes bytes);

}  // namespace keel::detail::reading

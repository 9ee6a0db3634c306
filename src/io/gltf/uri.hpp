// The bytes behind a buffer's URI.
#pragma once

#include "io/file.hpp"

namespace keel::detail::reading::gltf {

/// Decodes a data URI, or reads the file that `uri` names. `held` bytes already count against the limit.
Result<std::vector<std::byte>> loadUri(std::string_view uri, const Source& source, uint64_t held);

}  // namespace keel::detail::reading::gltf

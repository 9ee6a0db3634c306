// The two forms of a glTF file: JSON text, and GLB.
#pragma once

#include "io/file.hpp"

#include <optional>

namespace keel::detail::reading::gltf {

struct Container {
    std::string_view json;
    std::optional<Bytes> binary;  ///< A GLB file's BIN chunk.
};

bool looksLikeGlb(Bytes bytes);
bool looksLikeJson(Bytes bytes);

/// Views into `bytes`.
Result<Container> openContainer(Bytes bytes);

}  // namespace keel::detail::reading::gltf

// Whether a glTF file needs anything that Keel lacks.
#pragma once

#include "io/json.hpp"

namespace keel::detail::reading::gltf {

/// Refuses other versions, unknown required extensions, and compressed geometry that has no fallback.
Status checkFeatures(const JsonValue& root);

}  // namespace keel::detail::reading::gltf

// A glTF scene as one triangle mesh.
#pragma once

#include "io/file.hpp"

namespace keel::detail::reading::gltf {

Result<io::MeshData> readGeometry(const Source& source);

}  // namespace keel::detail::reading::gltf

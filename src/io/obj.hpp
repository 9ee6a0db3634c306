// Wavefront OBJ.
#pragma once

#include "io/file.hpp"

namespace keel::detail::reading {

/// Whether some statement is a vertex: the format has no signature.
bool looksLikeObj(Bytes bytes);

Result<io::MeshData> readObjGeometry(const Source& source);

}  // namespace keel::detail::reading

#pragma once

#include "dynamics/bodies.hpp"

#include <keel/soft_body.hpp>

namespace keel::detail {

/// All that can be checked before the mesh is welded.
Status checkSoftBody(const SoftBodyDef& def, const Bodies& bodies);

/// `field` names where the vertex was given.
Status checkVertex(const char* field, uint32_t vertex, size_t vertexCount);

}  // namespace keel::detail

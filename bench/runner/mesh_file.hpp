#pragma once

#include "runner/options.hpp"

namespace keel::bench {

/// The file's triangles, in metres with Y up. Says on stderr what it guessed. Throws UsageError.
MeshSpec loadMesh(const MeshFile& file);

}  // namespace keel::bench

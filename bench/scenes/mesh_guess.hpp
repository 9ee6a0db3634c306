// Guessing a mesh file's conventions from its triangles, as the file has them.
#pragma once

#include "engines/setup.hpp"

namespace keel::bench {

/// 'x', 'y' or 'z': the axis that an open mesh mostly faces along. A closed mesh faces no way, and gives 'y'.
char guessUpAxis(const MeshSpec& mesh);
/// Metres in a unit: 0.01 if both the mesh and its triangles would be huge in metres, and otherwise 1.
double guessScale(const MeshSpec& mesh);

}  // namespace keel::bench

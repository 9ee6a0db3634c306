// Scenes from files.
#pragma once

#include "stages/catalogue.hpp"

#include <keel/io.hpp>

namespace keel::testbed {

/// A mesh file's triangles. A scale or up axis that had to be guessed, and is not the default, adds a warning.
io::MeshData readLevel(const std::string& path, const StageOptions& options);
/// A glTF or OBJ file by its extension, or else a save or a replay by its first bytes.
std::unique_ptr<Stage> openFile(const std::string& path, const StageOptions& options);

}  // namespace keel::testbed

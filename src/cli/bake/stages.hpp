// The two ways to a scene for the animation to play in.
#pragma once

#include "cli/bake/glb.hpp"
#include "cli/input.hpp"

namespace keel::cli {

/// The file's own scene, with its buffers and images taken in and its physics taken out.
Stage stageOfFile(const Input& input, const io::ReadOptions& options, const World& world, const io::GltfScene& scene);
/// A node for each body, with a mesh made from its shape.
Stage stageOfWorld(const World& world);

/// Takes in a file's images. One that cannot be read is left out, with the uses that materials make of it.
void embedImages(Stage& stage, const Input& input, const io::ReadOptions& options);

}  // namespace keel::cli

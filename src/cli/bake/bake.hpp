// `keel run --bake`: a run's rigid motion, as a glTF animation.
#pragma once

#include "cli/input.hpp"

#include <memory>

namespace keel::cli {

/// It watches a world, which must outlive it.
class Bake {
public:
    virtual ~Bake() = default;

    /// After each step.
    virtual void addFrame() = 0;
    /// The .glb file. Call it once.
    virtual Result<std::vector<std::byte>> finish() = 0;
};

/// Builds all but the animation, so that any fault shows before the run, and takes the first frame.
std::unique_ptr<Bake> startBake(const Input& input, const LoadedWorld& loaded, const Arguments& arguments,
                                std::uint64_t steps);

}  // namespace keel::cli

#pragma once

#include "dynamics/bodies.hpp"

#include <keel/drawing.hpp>

namespace keel::detail {

/// Of the shape's origin, `fraction` of the way through the last step.
Pose interpolatedPoseOf(const Bodies& bodies, uint32_t body, float fraction);

/// The bodies whose poses a renderer has yet to be given. Until it first asks, that is all of them, and no list is
/// kept. No note can fail: without the memory for it, it is all of them again.
class PoseFeed {
public:
    explicit PoseFeed(const Allocator& allocator) : listed_(allocator), isListed_(allocator), poses_(allocator) {}

    void note(uint32_t body);
    void note(std::span<const BodyId> bodies);
    void noteAll() { all_ = true; }

    /// Fills `poses`. False, with nothing forgotten, if memory was refused.
    [[nodiscard]] bool take(const Bodies& bodies, float fraction);
    std::span<const MovedPose> poses() const { return poses_; }

private:
    [[nodiscard]] bool reserve(size_t slots);

    bool all_ = true;
    Buffer<uint32_t> listed_;
    Buffer<bool> isListed_;  ///< By body.
    Buffer<MovedPose> poses_;
};

}  // namespace keel::detail

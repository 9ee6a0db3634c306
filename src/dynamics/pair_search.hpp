// The step's first stage: bodies that have left their boxes look for new neighbours.
#pragma once

#include "core/outbox.hpp"
#include "core/workers.hpp"
#include "dynamics/rigid_state.hpp"

namespace keel::detail {

class PairSearch {
public:
    explicit PairSearch(const Allocator& allocator) : found_(allocator), treeScratch_(allocator) {}

    /// Adds a pair for each two bodies whose boxes have come to overlap. False, with none added, if memory was refused.
    [[nodiscard]] bool run(RigidState& state, const Workers& workers);

private:
    void search(const RigidState& state, std::span<const uint32_t> bodies);
    [[nodiscard]] bool addPairs(RigidState& state);

    Outbox<uint64_t> found_;  ///< The lower body in the high half, the other in the low half.
    Buffer<BoxItem> treeScratch_;
};

}  // namespace keel::detail

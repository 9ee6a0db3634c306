// The common case of a cluster's contacts: each node meets one surface at most, and that is a `PlainSurface`. Those are
// found in lanes, with nothing to choose among. `ClusterContacts` takes every other case.
#pragma once

#include "soft/obstacle.hpp"

namespace keel::detail {

class PlainContacts {
public:
    PlainContacts(Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels, const Cluster& cluster,
                  const Aabb& box)
        : sheet_(sheet), pass_(pass), kernels_(kernels), cluster_(cluster), box_(box) {}

    /// Returns whether any contact was found.
    bool meet(const Obstacle& body);
    /// Whether all that it has met so far fits the case.
    bool suffice() const { return count_ != none; }
    /// Adds the contacts to the sheet's list.
    void finish();

private:
    bool describe(const Obstacle& body, const Passage& passage, PlainSurface& surface) const;
    bool repeatsNode(uint32_t firstFresh) const;

    Sheet& sheet_;
    const SoftPass& pass_;
    const SoftKernels& kernels_;
    const Cluster& cluster_;
    Aabb box_;

    uint32_t count_ = 0;
    NodeContact contacts_[2 * Cluster::mostNodes];  ///< One for each node, and one more obstacle's.
};

}  // namespace keel::detail

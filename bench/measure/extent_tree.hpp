#pragma once

#include "measure/space.hpp"

#include <cstddef>
#include <vector>

namespace keel::bench {

/// Finds which of many boxes meet a given one.
class ExtentTree {
public:
    explicit ExtentTree(const std::vector<Extent>& extents);

    /// Their indices.
    std::vector<std::size_t> meeting(const Extent& extent) const;
    /// Of them all.
    Extent extent() const { return nodes_.empty() ? Extent{} : nodes_.front().extent; }

private:
    struct Node {
        Extent extent{};
        std::size_t size = 1;  ///< Of its subtree, in nodes; 1 in a leaf.
        std::size_t item = 0;  ///< In a leaf.
    };

    void append(std::span<Node> leaves);

    std::vector<Node> nodes_;  // Depth first.
};

}  // namespace keel::bench

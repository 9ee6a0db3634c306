#include "measure/extent_tree.hpp"

namespace keel::bench {
namespace {

double Double3::*longestAxis(const Extent& extent) {
    const Double3 size = extent.high - extent.low;
    if (size.x >= std::max(size.y, size.z))
        return &Double3::x;
    return size.y >= size.z ? &Double3::y : &Double3::z;
}

}  // namespace

ExtentTree::ExtentTree(const std::vector<Extent>& extents) {
    std::vector<Node> leaves;
    leaves.reserve(extents.size());
    for (const Extent& extent : extents)
        leaves.push_back({.extent = extent, .item = leaves.size()});
    if (!leaves.empty())
        append(leaves);
}

void ExtentTree::append(std::span<Node> leaves) {
    Node node{.size = 2 * leaves.size() - 1, .item = leaves.front().item};
    for (const Node& leaf : leaves) {
        node.extent.include(leaf.extent.low);
        node.extent.include(leaf.extent.high);
    }
    nodes_.push_back(node);
    if (leaves.size() == 1)
        return;

    const std::span<Node> lower = leaves.first(leaves.size() / 2);
    const auto axis = longestAxis(node.extent);
    std::ranges::nth_element(leaves, leaves.begin() + std::ssize(lower), {},
                             [axis](const Node& leaf) { return leaf.extent.low.*axis + leaf.extent.high.*axis; });
    append(lower);
    append(leaves.subspan(lower.size()));
}

std::vector<std::size_t> ExtentTree::meeting(const Extent& extent) const {
    std::vector<std::size_t> items;
    for (std::size_t i = 0; i < nodes_.size();) {
        const Node& node = nodes_[i];
        const bool meets = node.extent.meets(extent);
        if (meets && node.size == 1)
            items.push_back(node.item);
        i += meets ? 1 : node.size;
    }
    return items;
}

}  // namespace keel::bench

#pragma once

#include "core/pipeline.hpp"
#include "core/pool.hpp"
#include "geometry/box_tree.hpp"

namespace keel::detail {

/// A box tree that items enter, move in and leave. Insertion splits full nodes upward, as in an R-tree (Guttman, 1984),
/// so the depth stays logarithmic in any order. Moves only enlarge the nodes above; `rebuild` tightens them again.
/// Insertions and moves wear it, and are counted. Removals and grafts leave it about as good as it was.
/// Once `reserve` has succeeded, nothing but `rebuild` allocates.
class DynamicTree {
public:
    /// Makes room for the items numbered below `count`.
    [[nodiscard]] bool reserve(size_t count);

    void insert(uint32_t item, const Aabb& box);
    /// Adds two or more items as a well-built subtree. `scratch` has room for `maxNodesFor` them.
    void graft(std::span<BoxItem> items, BoxNode* scratch);
    void move(uint32_t item, const Aabb& box);
    void remove(uint32_t item);
    /// False, with the tree as it was, if `scratch` could not grow.
    [[nodiscard]] bool rebuild(Buffer<BoxItem>& scratch, TreeQuality quality);
    /// Rebuilds it with the new items in `items`, which has room for the tree's own too, and is left with them all.
    void rebuildWith(Buffer<BoxItem>& items, TreeQuality quality);

    bool contains(uint32_t item) const { return item < places_.size() && places_[item] != none; }
    Aabb boxOf(uint32_t item) const { return nodes_[places_[item] / 4].box(places_[item] % 4); }
    /// Asks for the memory that moving an item will touch first.
    void prefetchLeaf(uint32_t item) const { prefetchWhole(nodes_[places_[item] / 4]); }
    uint32_t itemCount() const { return counts_.items; }
    uint32_t changesSinceBuild() const { return counts_.changes; }

    template <class Visit>
    void forEachOverlap(const Aabb& box, Visit&& visit) const {
        if (counts_.items != 0)
            detail::forEachOverlap(nodes_.slots.data(), box, visit);
    }

    template <class Visit>
    KEEL_INLINE void forEachAlong(const BoxPath& path, const float& reach, Visit&& visit) const {
        if (counts_.items != 0)
            detail::forEachAlong(nodes_.slots.data(), path, reach, visit);
    }

    const Pool<BoxNode>& nodes() const { return nodes_; }
    /// Makes an empty tree that has room into the one whose `nodes` and `changesSinceBuild` these are.
    void assign(std::span<const BoxNode> nodes, std::span<const uint32_t> freeNodes, uint32_t changes);

    /// Whether the links agree and every box holds those below it.
    bool isConsistent() const;

    static void forEachBuffer(auto&& visit, auto&... trees) {
        byRow(visit, trees.nodeChanges_...)(trees.nodes_.slots...);
        byRow(visit, trees.placeChanges_...)(trees.places_...);
        visit(trees.nodes_.freeSlots...);
        visit(trees.counts_...);
    }

private:
    struct Counts {
        uint32_t items = 0;
        uint32_t changes = 0;
    };

    uint32_t enlargeDownTo(const Aabb& box, float leastArea);
    void tightenAbove(uint32_t node);
    uint32_t adopt(const BoxNode* built, uint32_t index);
    BoxNode& changeNode(uint32_t node);
    uint32_t addNode();
    void makePlace(uint32_t item);
    void setPlace(uint32_t item, uint32_t place);
    void put(uint32_t node, uint32_t slot, const BoxItem& entry);
    void fill(uint32_t node, std::span<const BoxItem> entries);
    void add(uint32_t node, const BoxItem& entry);
    uint32_t slotInParent(uint32_t node) const;
    uint32_t countConsistentItems(uint32_t node) const;

    Pool<BoxNode> nodes_;      ///< The root is node 0.
    Buffer<uint32_t> places_;  ///< By item: four times its node plus its slot, or `none`.
    Counts counts_;
    RowChanges nodeChanges_;
    RowChanges placeChanges_;
};

}  // namespace keel::detail

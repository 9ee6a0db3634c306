// The bodies' padded boxes, in two trees: one for those that are awake, and one for the rest.
#pragma once

#include "collision/dynamic_tree.hpp"
#include "dynamics/bodies.hpp"

namespace keel::detail {

struct alignas(cacheLine) Proxy {
    Aabb box = Aabb::empty();  ///< Holds the body with room to move; empty while it is disabled.
    Aabb searched =
        Aabb::empty();        ///< The box at the last search. Bodies whose searched boxes overlap have their pair.
    bool moved = false;       ///< It is in `Broadphase::moved`.
    bool bornAsleep = false;  ///< In the coming step, resting neighbours do not wake it: see `keepAsleep`.
};

/// Proxies that are waiting to enter the tree together, and the room that they will need.
struct ProxyBatch {
    explicit ProxyBatch(const Allocator& allocator) : boxes(allocator), nodes(allocator) {}

    Buffer<BoxItem> boxes;
    Buffer<BoxNode> nodes;
};

struct Broadphase {
    DynamicTree awake;
    DynamicTree resting;
    Buffer<Proxy> proxies;   ///< By body.
    Buffer<uint32_t> moved;  ///< The bodies that must search for new pairs.
    RowChanges changes;      ///< Of the proxies.

    [[nodiscard]] bool reserve(size_t bodyCount);

    /// For each new body, enabled or not.
    void makeRow(uint32_t body);
    /// A new proxy is resting.
    void add(uint32_t body, const Aabb& box);
    /// Up to `count` proxies that are added between these two enter the tree together at the end, and wait in `batch`
    /// till then. False, with no batch begun, if memory was refused.
    /// @{
    [[nodiscard]] bool beginBatch(size_t count, ProxyBatch& batch);
    void endBatch();
    /// @}
    void remove(uint32_t body);
    void move(uint32_t body, const Aabb& box);
    void setAwake(uint32_t body, bool isAwake);
    /// For a sleeping dynamic body that was just added, or beside which one was added that is not to wake it.
    void keepAsleep(uint32_t body);
    /// Has the body look for all its pairs again, not only where it has moved to.
    void searchAgain(uint32_t body);
    /// Rebuilds a tree that changes have worn. False if memory was refused.
    [[nodiscard]] bool tidy(Buffer<BoxItem>& scratch);
    /// Empties `moved`, once the new pairs have been added and collided.
    void finishSearch();

    static void forEachBuffer(auto&& visit, auto&... all) {
        DynamicTree::forEachBuffer(visit, all.awake...);
        DynamicTree::forEachBuffer(visit, all.resting...);
        byRow(visit, all.changes...)(all.proxies...);
        visit(all.moved...);
    }

private:
    DynamicTree& treeOf(uint32_t body) { return awake.contains(body) ? awake : resting; }
    void markMoved(uint32_t body);
    bool wouldBeWorn(size_t added) const;
    bool lieApart(std::span<const BoxItem> added) const;
    void rebuildResting(Buffer<BoxItem>& added);

    ProxyBatch* batch_ = nullptr;  ///< Null between calls to the world, so it is no part of the state.
};

/// The box, in floats rounded outward, that holds everything within `half` of `center`.
Aabb worldBox(const Double3& center, const Float3& half);
/// Holds the body and its half of the contact margin.
Aabb tightBox(const BodyExtent& extent, const Placement& placement);
/// `tight` with room to move, most of it ahead. `travel` is the body's motion in a step, m.
Aabb paddedBox(const Aabb& tight, const BodyExtent& extent, const Float3& travel);

}  // namespace keel::detail

// A four-wide tree of boxes: its nodes, its builder and its walks. Meshes, compounds and the broadphase all use it.
#pragma once

#include "math/aabb.hpp"
#include "math/lanes.hpp"

#include <bit>
#include <span>

namespace keel::detail {

/// Set in a child that is an item rather than a node.
inline constexpr uint32_t leafBit = 0x80000000;

/// Its children fill the first `count` slots; the others hold empty boxes.
struct alignas(cacheLine) BoxNode {
    float low[3][4];  ///< By axis, then slot.
    float high[3][4];
    uint32_t child[4];  ///< A node's index, or an item's with `leafBit`.
    uint32_t count;
    uint32_t parent;  ///< `none` for the root.

    static BoxNode empty(uint32_t parent) {
        BoxNode node{};
        node.parent = parent;
        for (uint32_t slot = 0; slot < 4; ++slot)
            node.setBox(slot, Aabb::empty());
        return node;
    }

    Aabb box(uint32_t slot) const {
        return {{low[0][slot], low[1][slot], low[2][slot]}, {high[0][slot], high[1][slot], high[2][slot]}};
    }

    void setBox(uint32_t slot, const Aabb& box) {
        for (uint32_t axis = 0; axis < 3; ++axis) {
            low[axis][slot] = box.low[axis];
            high[axis][slot] = box.high[axis];
        }
    }

    Aabb bounds() const { return merged(merged(box(0), box(1)), merged(box(2), box(3))); }
    KEEL_INLINE Vector3<Float4> lows() const { return {loadFloat4(low[0]), loadFloat4(low[1]), loadFloat4(low[2])}; }
    KEEL_INLINE Vector3<Float4> highs() const {
        return {loadFloat4(high[0]), loadFloat4(high[1]), loadFloat4(high[2])};
    }
};

struct BoxItem {
    Aabb box;
    uint32_t id;  ///< Below `leafBit`.
};

enum class TreeQuality : uint8_t {
    Quick,     ///< For trees that are rebuilt every few steps.
    Thorough,  ///< By the surface area heuristic.
};

/// The most nodes that a tree of this many items takes.
constexpr size_t maxNodesFor(size_t items) { return items > 1 ? items - 1 : 1; }

/// Builds a tree in `nodes`, which has room for `maxNodesFor(items.size())`, and returns how many it used. The root is
/// node 0, a parent comes before its children, and every node but the root has at least two. Leaves `items` in the
/// order of the tree's leaves, and allocates nothing.
uint32_t buildBoxTree(std::span<BoxItem> items, BoxNode* nodes, TreeQuality quality);

/// A walk that fills its stack goes on in a nested call, so depth has no limit.
inline constexpr uint32_t treeStackSize = 64;

/// Calls `visit(id)` for each item whose box overlaps `box`.
template <class Visit>
void forEachOverlap(const BoxNode* nodes, const Aabb& box, Visit&& visit, uint32_t root = 0) {
    const Vector3<Float4> low = convert<Float4>(box.low);
    const Vector3<Float4> high = convert<Float4>(box.high);
    uint32_t stack[treeStackSize];
    uint32_t depth = 0;
    stack[depth++] = root;
    while (depth != 0) {
        const BoxNode& node = nodes[stack[--depth]];
        const Float4 overlap = minComponent(min(high - node.lows(), node.highs() - low));
        for (uint32_t hits = laneBits(overlap >= 0.0f); hits != 0; hits &= hits - 1) {
            const uint32_t child = node.child[std::countr_zero(hits)];
            if ((child & leafBit) != 0)
                visit(child & ~leafBit);
            else if (depth < treeStackSize)
                stack[depth++] = child;
            else
                forEachOverlap(nodes, box, visit, child);
        }
    }
}

/// A box that moves from `origin` to `origin + delta`; with no extents, a ray.
struct BoxPath {
    Float3 origin;
    Float3 delta;
    Float3 halfExtents;
};

/// One axis of the slab test of a path against a node's four boxes.
class PathAxis {
public:
    KEEL_INLINE PathAxis(const BoxPath& path, uint32_t axis) {
        const float origin = path.origin[axis];
        const float delta = path.delta[axis];
        // Padding covers the rounding of the test, so that a ray along a box's face or edge still meets it.
        const float padding = path.halfExtents[axis] + (abs(origin) + abs(delta)) * 4e-7f + 1e-20f;
        constexpr float stillness = 1 / huge;
        constexpr float signs[2] = {1, -1};
        const size_t backward = delta < -stillness ? 1 : 0;
        rate_ = abs(delta) > stillness ? 1 / delta : huge;
        front_ = origin + padding * signs[backward];
        back_ = origin - padding * signs[backward];
        nearSides_ = axis * sizeof(Float4) + backward * offsetof(BoxNode, high);
        farSides_ = axis * sizeof(Float4) + (1 - backward) * offsetof(BoxNode, high);
    }

    KEEL_INLINE Float4 enter(const BoxNode& node) const { return (sides(node, nearSides_) - front_) * rate_; }
    KEEL_INLINE Float4 leave(const BoxNode& node) const { return (sides(node, farSides_) - back_) * rate_; }

private:
    static KEEL_INLINE Float4 sides(const BoxNode& node, size_t offset) {
        return loadFloat4(reinterpret_cast<const std::byte*>(&node) + offset);
    }

    Float4 rate_, front_, back_;
    size_t nearSides_, farSides_;  ///< Where they lie in a node, in bytes.
};

/// The children that a path has yet to visit, with the nearest of each node's on top.
class PathStack {
public:
    KEEL_INLINE bool hasRoomFor(uint32_t children) const { return depth_ + children <= treeStackSize; }

    /// Adds the children whose bits are set in `slots`, which the path enters at `fractions`.
    KEEL_INLINE void push(const BoxNode* node, uint32_t slots, const float* fractions) {
        for (const uint32_t base = depth_; slots != 0; slots &= slots - 1) {
            const auto slot = static_cast<uint32_t>(std::countr_zero(slots));
            uint32_t place = depth_++;
            for (; place > base && entries_[place - 1].fraction < fractions[slot]; --place)
                entries_[place] = entries_[place - 1];
            entries_[place] = {node[slot / 4].child[slot % 4], fractions[slot]};
        }
    }

    /// Takes the next child that the path enters no later than `reach`. False if there is none.
    KEEL_INLINE bool pop(float reach, uint32_t& child) {
        while (depth_ != 0) {
            child = entries_[--depth_].child;
            if (entries_[depth_].fraction <= reach)
                return true;
        }
        return false;
    }

private:
    struct Entry {
        uint32_t child;
        float fraction;
    } entries_[treeStackSize];
    uint32_t depth_ = 0;
};

template <uint32_t Span, class Visit>
void continueAlong(const BoxNode* nodes, const BoxPath& path, const float& reach, Visit& visit, uint32_t root);

/// Calls `visit(id)` for each item whose box the path meets no later than the fraction `reach`, near ones first.
/// `visit` may lower `reach`. In a wider tree a node is `Span` of them side by side, with the whole count in the first.
template <uint32_t Span = 1, class Visit>
KEEL_INLINE void forEachAlong(const BoxNode* nodes, const BoxPath& path, const float& reach, Visit&& visit,
                              uint32_t root = 0) {
    static_assert(Span <= 2);
    const PathAxis x(path, 0);
    const PathAxis y(path, 1);
    const PathAxis z(path, 2);
    PathStack stack;
    float fractions[4 * Span];
    const auto hitsIn = [&](const BoxNode& node, uint32_t firstSlot) KEEL_INLINE_LAMBDA {
        const Float4 enter = max(max(x.enter(node), y.enter(node)), max(z.enter(node), 0.0f));
        const Float4 leave = min(min(x.leave(node), y.leave(node)), min(z.leave(node), reach));
        storeFloat4(fractions + firstSlot, enter);
        return laneBits(enter <= leave) << firstSlot;
    };
    for (uint32_t next = root;;) {
        if ((next & leafBit) != 0) {
            visit(next & ~leafBit);
        } else if (stack.hasRoomFor(4 * Span)) {
            const BoxNode* node = &nodes[next];
            const uint32_t hits =
                (hitsIn(node[0], 0) | (Span == 2 ? hitsIn(node[1], 4) : 0)) & ((1U << node->count) - 1);
            if (hits != 0 && (hits & (hits - 1)) == 0) {  // A lone child needs no sorting.
                const auto slot = static_cast<uint32_t>(std::countr_zero(hits));
                next = node[slot / 4].child[slot % 4];
                continue;
            }
            stack.push(node, hits, fractions);
        } else {
            continueAlong<Span>(nodes, path, reach, visit, next);
        }
        if (!stack.pop(reach, next))
            return;
    }
}

/// The nested call of a walk whose stack is full. It is apart so that the walk itself can be inlined.
template <uint32_t Span, class Visit>
void continueAlong(const BoxNode* nodes, const BoxPath& path, const float& reach, Visit& visit, uint32_t root) {
    forEachAlong<Span>(nodes, path, reach, visit, root);
}

}  // namespace keel::detail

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

/// Calls `visit(id)` for each item whose box the path meets no later than the fraction `reach`, near ones first.
/// `visit` may lower `reach`.
template <class Visit>
void forEachAlong(const BoxNode* nodes, const BoxPath& path, const float& reach, Visit&& visit, uint32_t root = 0) {
    const auto reciprocal = [](float d) { return Float4(abs(d) > 1e-30f ? 1 / d : huge); };
    const Vector3<Float4> rate{reciprocal(path.delta.x), reciprocal(path.delta.y), reciprocal(path.delta.z)};
    // Padding covers the rounding of the slab test, so that a ray along a box's face or edge still meets it.
    const Float3 padding = path.halfExtents + (abs(path.origin) + abs(path.delta)) * 4e-7f + splat(1e-20f);
    const Vector3<Float4> front = convert<Float4>(path.origin + padding);
    const Vector3<Float4> back = convert<Float4>(path.origin - padding);
    struct Entry {
        uint32_t child;
        float fraction;
    } stack[treeStackSize];
    uint32_t depth = 0;
    stack[depth++] = {root, 0};
    while (depth != 0) {
        const Entry top = stack[--depth];
        if (top.fraction > reach)
            continue;
        if ((top.child & leafBit) != 0) {
            visit(top.child & ~leafBit);
            continue;
        }
        if (depth + 4 > treeStackSize) {
            forEachAlong(nodes, path, reach, visit, top.child);
            continue;
        }
        const BoxNode& node = nodes[top.child];
        const Vector3<Float4> toLow = multiply(node.lows() - front, rate);
        const Vector3<Float4> toHigh = multiply(node.highs() - back, rate);
        const Float4 enter = max(maxComponent(min(toLow, toHigh)), 0.0f);
        const Float4 leave = min(minComponent(max(toLow, toHigh)), reach);
        float fractions[4];
        storeFloat4(fractions, enter);
        const uint32_t base = depth;
        for (uint32_t hits = laneBits(enter <= leave) & ((1U << node.count) - 1); hits != 0; hits &= hits - 1) {
            const int slot = std::countr_zero(hits);
            uint32_t place = depth++;
            for (; place > base && stack[place - 1].fraction < fractions[slot]; --place)
                stack[place] = stack[place - 1];
            stack[place] = {node.child[slot], fractions[slot]};
        }
    }
}

}  // namespace keel::detail

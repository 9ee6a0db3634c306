// Builds a tree from the top down. A node's items are cut in two until there are four groups, one for each slot.
#include "geometry/box_tree.hpp"

#include <utility>

namespace keel::detail {
namespace {

using Items = std::span<BoxItem>;

constexpr uint32_t slotCount = 4;
/// Groups this small are sorted, so that they can be cut where the nodes come out full.
constexpr size_t fewItems = 16;
/// Below this many levels groups are just halved, which bounds the depth and the time on any input.
constexpr uint32_t maxSpatialDepth = 24;

/// Twice the centre, which orders boxes just as well.
KEEL_INLINE float keyOf(const BoxItem& item, uint32_t axis) { return item.box.low[axis] + item.box.high[axis]; }

Aabb keyBounds(Items items) {
    Aabb keys = Aabb::empty();
    for (const BoxItem& item : items)
        keys = merged(keys, item.box.low + item.box.high);
    return keys;
}

uint32_t longestAxis(const Aabb& box) {
    const Float3 size = box.high - box.low;
    if (size.x >= size.y && size.x >= size.z)
        return 0;
    return size.y >= size.z ? 1 : 2;
}

/// Moves the items that pass to the front, and counts them. It has no branch to mispredict.
template <class Test>
size_t moveToFront(Items items, Test passes) {
    size_t count = 0;
    for (BoxItem& item : items) {
        const size_t step = passes(item) ? 1 : 0;
        std::swap(item, items[count]);
        count += step;
    }
    return count;
}

/// A stable sort that finds each item's place by counting.
void sortFew(Items items, uint32_t axis) {
    BoxItem unsorted[fewItems];
    float keys[fewItems];
    for (size_t i = 0; i < items.size(); ++i) {
        unsorted[i] = items[i];
        keys[i] = max(keyOf(items[i], axis), -huge);
    }
    size_t places[fewItems] = {};
    for (size_t i = 1; i < items.size(); ++i) {
        size_t place = 0;
        for (size_t earlier = 0; earlier < i; ++earlier) {
            const size_t inOrder = keys[earlier] <= keys[i] ? 1 : 0;
            place += inOrder;
            places[earlier] += 1 - inOrder;
        }
        places[i] = place;
    }
    for (size_t i = 0; i < items.size(); ++i)
        items[places[i]] = unsorted[i];
}

/// About half of more than four items, in whole nodes.
size_t halfInFours(size_t count) { return (count + slotCount) / (size_t{2} * slotCount) * slotCount; }

size_t cutQuickly(Items items) {
    const Aabb keys = keyBounds(items);
    const uint32_t axis = longestAxis(keys);
    if (items.size() <= fewItems) {
        sortFew(items, axis);
        return halfInFours(items.size());
    }
    const float middle = keys.center()[axis];
    return moveToFront(items, [=](const BoxItem& item) { return keyOf(item, axis) < middle; });
}

struct Bin {
    Aabb box = Aabb::empty();
    uint32_t count = 0;

    void add(const Bin& other) { *this = {merged(box, other.box), count + other.count}; }
    /// The surface area heuristic, in which four items cost no more than one.
    float cost() const { return count == 0 ? huge : box.halfArea() * static_cast<float>(divideRoundingUp(count, 4)); }
};

struct Cut {
    float cost = huge;
    uint32_t axis = 0;
    uint32_t binsBefore = 0;
};

void considerCuts(std::span<const Bin> bins, uint32_t axis, Cut& best) {
    float costsAfter[fewItems];
    Bin after;
    for (size_t i = bins.size() - 1; i > 0; --i) {
        after.add(bins[i]);
        costsAfter[i] = after.cost();
    }
    Bin before;
    for (uint32_t i = 1; i < bins.size(); ++i) {
        before.add(bins[i - 1]);
        if (const float cost = before.cost() + costsAfter[i]; cost < best.cost)
            best = {cost, axis, i};
    }
}

/// Tries every cut along every axis.
size_t cutFewByArea(Items items) {
    Cut best;
    Bin bins[fewItems];
    BoxItem sorted[fewItems];
    for (uint32_t axis = 0; axis < 3; ++axis) {
        std::memcpy(sorted, items.data(), items.size_bytes());
        sortFew({sorted, items.size()}, axis);
        for (size_t i = 0; i < items.size(); ++i)
            bins[i] = {sorted[i].box, 1};
        considerCuts({bins, items.size()}, axis, best);
    }
    sortFew(items, best.axis);
    return best.binsBefore;
}

/// Tries the cuts between evenly spaced bins (Wald, 2007).
size_t cutManyByArea(Items items) {
    constexpr float binCount = fewItems;
    const Aabb keys = keyBounds(items);
    const Float3 size = max(keys.high - keys.low, splat(1e-30f));
    const Float3 binsPerKey{binCount / size.x, binCount / size.y, binCount / size.z};
    const auto binOf = [&](const BoxItem& item, uint32_t axis) {
        return static_cast<uint32_t>(
            clamp((keyOf(item, axis) - keys.low[axis]) * binsPerKey[axis], 0.0f, binCount - 1));
    };
    Cut best;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        Bin bins[fewItems];
        for (const BoxItem& item : items)
            bins[binOf(item, axis)].add({item.box, 1});
        considerCuts(bins, axis, best);
    }
    return moveToFront(items, [&](const BoxItem& item) { return binOf(item, best.axis) < best.binsBefore; });
}

class TreeBuilder {
public:
    TreeBuilder(BoxNode* nodes, TreeQuality quality) : nodes_(nodes), quality_(quality) {}

    uint32_t nodeCount() const { return nodeCount_; }

    /// Adds the subtree of `items`, and returns its bounds.
    Aabb add(Items items, uint32_t parent, uint32_t depth) {
        const uint32_t index = nodeCount_++;
        BoxNode& node = nodes_[index] = BoxNode::empty(parent);
        Items groups[slotCount];
        node.count = divide(items, depth, groups);
        Aabb bounds = Aabb::empty();
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            const Items group = groups[slot];
            node.child[slot] = group.size() == 1 ? group[0].id | leafBit : nodeCount_;
            const Aabb box = group.size() == 1 ? group[0].box : add(group, index, depth + 1);
            node.setBox(slot, box);
            bounds = merged(bounds, box);
        }
        return bounds;
    }

private:
    /// Returns how many groups it made.
    uint32_t divide(Items items, uint32_t depth, Items (&groups)[slotCount]) const {
        if (items.size() <= slotCount) {
            for (size_t i = 0; i < items.size(); ++i)
                groups[i] = items.subspan(i, 1);
            return static_cast<uint32_t>(items.size());
        }
        groups[0] = items;
        for (uint32_t count = 1; count < slotCount; ++count) {
            const uint32_t next = nextToCut({groups, count});
            const Items group = groups[next];
            for (uint32_t i = count; i > next + 1; --i)
                groups[i] = groups[i - 1];
            const size_t before = cut(group, depth);
            groups[next] = group.first(before);
            groups[next + 1] = group.subspan(before);
        }
        return slotCount;
    }

    /// The largest group. Once each fits in a node, the smallest, since emptying it saves a node.
    static uint32_t nextToCut(std::span<const Items> groups) {
        uint32_t largest = 0;
        uint32_t smallest = 0;
        for (uint32_t i = 1; i < groups.size(); ++i) {
            if (groups[i].size() > groups[largest].size())
                largest = i;
            if (groups[smallest].size() == 1 || (groups[i].size() > 1 && groups[i].size() < groups[smallest].size()))
                smallest = i;
        }
        return groups[largest].size() > slotCount ? largest : smallest;
    }

    /// Reorders two or more items into two groups, and returns the size of the first.
    size_t cut(Items items, uint32_t depth) const {
        if (items.size() <= slotCount)
            return 1;
        if (depth >= maxSpatialDepth)
            return halfInFours(items.size());
        const size_t before = quality_ == TreeQuality::Quick ? cutQuickly(items) : cutByArea(items);
        return before == 0 || before == items.size() ? halfInFours(items.size()) : before;
    }

    static size_t cutByArea(Items items) {
        return items.size() <= fewItems ? cutFewByArea(items) : cutManyByArea(items);
    }

    BoxNode* nodes_;
    TreeQuality quality_;
    uint32_t nodeCount_ = 0;
};

}  // namespace

uint32_t buildBoxTree(std::span<BoxItem> items, BoxNode* nodes, TreeQuality quality) {
    TreeBuilder builder(nodes, quality);
    builder.add(items, none, 0);
    return builder.nodeCount();
}

}  // namespace keel::detail

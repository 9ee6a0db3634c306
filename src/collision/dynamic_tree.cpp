#include "collision/dynamic_tree.hpp"

#include "collision/wide.hpp"

namespace keel::detail {
namespace {

constexpr uint32_t root = 0;

bool isItem(uint32_t child) { return (child & leafBit) != 0; }

/// The slot whose box would grow least in area; of equals, the smallest.
uint32_t cheapestSlot(const BoxNode& node, const Aabb& box) {
    const auto halfArea = [](const Wide3& size) { return size.x * size.y + size.y * size.z + size.z * size.x; };
    const Wide3 grown = max(node.highs(), widen(box.high)) - min(node.lows(), widen(box.low));
    const Float4 saving = 0.999f * halfArea(node.highs() - node.lows()) - halfArea(grown);
    const Float4 inUse = select(fromLanes(0, 1, 2, 3) < static_cast<float>(node.count), max(saving, -huge), -huge);
    return lowestBit(laneBits(inUse == maxAcross(inUse)));
}

/// Puts first the two entries that, taken from the other three, leave the least area in all.
void moveBestPairToFront(BoxItem (&entries)[5]) {
    uint32_t best[2] = {0, 1};
    float leastArea = huge;
    for (uint32_t i = 0; i < 5; ++i) {
        for (uint32_t j = i + 1; j < 5; ++j) {
            Aabb rest = Aabb::empty();
            for (uint32_t k = 0; k < 5; ++k)
                rest = k == i || k == j ? rest : merged(rest, entries[k].box);
            const float area = merged(entries[i].box, entries[j].box).halfArea() + rest.halfArea();
            if (area < leastArea) {
                leastArea = area;
                best[0] = i;
                best[1] = j;
            }
        }
    }
    std::swap(entries[0], entries[best[0]]);
    std::swap(entries[1], entries[best[1]]);
}

}  // namespace

// Every node but the root has two children or more, so there are no more nodes than items.
bool DynamicTree::reserve(size_t count) { return nodes_.reserve(count + 1) && places_.reserve(count); }

void DynamicTree::insert(uint32_t item, const Aabb& box) {
    makePlace(item);
    add(enlargeDownTo(box, -1), {box, item | leafBit});
    ++counts_.items;
    ++counts_.changes;
}

/// The subtree goes beside those of about its own size.
void DynamicTree::graft(std::span<BoxItem> items, BoxNode* scratch) {
    for (const BoxItem& item : items)
        makePlace(item.id);
    buildBoxTree(items, scratch, TreeQuality::Thorough);
    const Aabb box = scratch[0].bounds();
    const uint32_t host = enlargeDownTo(box, 2 * box.halfArea());
    add(host, {box, adopt(scratch, 0)});
    counts_.items += static_cast<uint32_t>(items.size());
}

void DynamicTree::move(uint32_t item, const Aabb& box) {
    uint32_t node = places_[item] / 4;
    changeNode(node).setBox(places_[item] % 4, box);
    for (; node != root; node = nodes_[node].parent) {
        BoxNode& parent = changeNode(nodes_[node].parent);
        const uint32_t slot = slotInParent(node);
        if (detail::contains(parent.box(slot), box))
            break;
        parent.setBox(slot, merged(parent.box(slot), box));
    }
    ++counts_.changes;
}

void DynamicTree::remove(uint32_t item) {
    const uint32_t index = places_[item] / 4;
    BoxNode& node = changeNode(index);
    const uint32_t last = --node.count;
    put(index, places_[item] % 4, {node.box(last), node.child[last]});
    node.setBox(last, Aabb::empty());
    setPlace(item, none);
    if (index != root && node.count == 1) {
        put(node.parent, slotInParent(index), {node.box(0), node.child[0]});
        node.count = 0;
        nodes_.remove(index);
    }
    tightenAbove(index != root && node.count == 0 ? node.parent : index);
    --counts_.items;
}

bool DynamicTree::rebuild(Buffer<BoxItem>& scratch, TreeQuality quality) {
    scratch.clear();
    if (!scratch.reserve(counts_.items))
        return false;
    rebuildWith(scratch, quality);
    return true;
}

void DynamicTree::rebuildWith(Buffer<BoxItem>& items, TreeQuality quality) {
    for (const BoxItem& item : items)
        makePlace(item.id);
    for (const BoxNode& node : nodes_.slots) {
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            if (isItem(node.child[slot]))
                items.push({node.box(slot), node.child[slot] & ~leafBit});
        }
    }
    nodes_.slots.resizeWithinRoom(maxNodesFor(items.size()));
    nodes_.slots.truncate(buildBoxTree(items, nodes_.slots.data(), quality));
    nodes_.freeSlots.clear();
    nodeChanges_.noteAll();
    for (uint32_t index = 0; index < nodes_.slots.size(); ++index) {
        const BoxNode& node = nodes_[index];
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            if (isItem(node.child[slot]))
                setPlace(node.child[slot] & ~leafBit, index * 4 + slot);
        }
    }
    counts_ = {.items = items.size()};
}

void DynamicTree::assign(std::span<const BoxNode> nodes, std::span<const uint32_t> freeNodes, uint32_t changes) {
    nodes_.slots.copyFrom(nodes);
    nodes_.freeSlots.copyFrom(freeNodes);
    counts_ = {.changes = changes};
    for (uint32_t index = 0; index < nodes.size(); ++index) {
        for (uint32_t slot = 0; slot < nodes[index].count; ++slot) {
            const uint32_t child = nodes[index].child[slot];
            if (isItem(child)) {
                makePlace(child & ~leafBit);
                ++counts_.items;
            }
            put(index, slot, {nodes[index].box(slot), child});
        }
    }
}

/// Goes down through the nodes that `box` suits best and that have more than `leastArea`, and returns the last. Each is
/// enlarged to hold it.
uint32_t DynamicTree::enlargeDownTo(const Aabb& box, float leastArea) {
    if (nodes_.slots.empty())
        addNode();
    uint32_t node = root;
    while (nodes_[node].count != 0) {
        BoxNode& current = changeNode(node);
        for (const uint32_t child : current.child) {
            const BoxNode& below = nodes_.slots.data()[isItem(child) ? root : child];
            prefetch(&below.low);
            prefetch(&below.child);
        }
        const uint32_t slot = cheapestSlot(current, box);
        if (isItem(current.child[slot]) || current.box(slot).halfArea() <= leastArea)
            break;
        current.setBox(slot, merged(current.box(slot), box));
        node = current.child[slot];
    }
    return node;
}

void DynamicTree::tightenAbove(uint32_t node) {
    for (; node != root; node = nodes_[node].parent) {
        BoxNode& parent = changeNode(nodes_[node].parent);
        const uint32_t slot = slotInParent(node);
        const Aabb bounds = nodes_[node].bounds();
        if (detail::contains(bounds, parent.box(slot)))
            return;
        parent.setBox(slot, bounds);
    }
}

/// Copies in a subtree of a tree that was built apart, and returns its root.
uint32_t DynamicTree::adopt(const BoxNode* built, uint32_t index) {
    const uint32_t node = addNode();
    for (uint32_t slot = 0; slot < built[index].count; ++slot) {
        const uint32_t child = built[index].child[slot];
        put(node, slot, {built[index].box(slot), isItem(child) ? child : adopt(built, child)});
    }
    nodes_[node].count = built[index].count;
    return node;
}

BoxNode& DynamicTree::changeNode(uint32_t node) {
    nodeChanges_.note(node);
    return nodes_[node];
}

uint32_t DynamicTree::addNode() {
    nodeChanges_.note(nodes_.nextSlot());
    return nodes_.add(BoxNode::empty(none));
}

void DynamicTree::setPlace(uint32_t item, uint32_t place) {
    placeChanges_.note(item);
    places_[item] = place;
}

void DynamicTree::makePlace(uint32_t item) {
    while (places_.size() <= item)
        places_.push(none);
}

/// Here an entry's `id` is a child: a node, or an item with `leafBit`.
void DynamicTree::put(uint32_t node, uint32_t slot, const BoxItem& entry) {
    changeNode(node).setBox(slot, entry.box);
    nodes_[node].child[slot] = entry.id;
    if (isItem(entry.id))
        setPlace(entry.id & ~leafBit, node * 4 + slot);
    else
        changeNode(entry.id).parent = node;
}

void DynamicTree::fill(uint32_t node, std::span<const BoxItem> entries) {
    nodes_[node] = BoxNode::empty(nodes_[node].parent);
    for (const BoxItem& entry : entries)
        put(node, nodes_[node].count++, entry);
}

void DynamicTree::add(uint32_t node, const BoxItem& entry) {
    if (nodes_[node].count < 4)
        return put(node, nodes_[node].count++, entry);
    BoxItem entries[5] = {entry};
    for (uint32_t slot = 0; slot < 4; ++slot)
        entries[slot + 1] = {nodes_[node].box(slot), nodes_[node].child[slot]};
    moveBestPairToFront(entries);

    const uint32_t two = addNode();
    const uint32_t three = node == root ? addNode() : node;
    fill(two, std::span(entries).first(2));
    fill(three, std::span(entries).last(3));
    const BoxItem halves[2] = {{nodes_[two].bounds(), two}, {nodes_[three].bounds(), three}};
    if (node == root)
        return fill(root, halves);
    put(nodes_[node].parent, slotInParent(node), halves[1]);
    add(nodes_[node].parent, halves[0]);
}

uint32_t DynamicTree::slotInParent(uint32_t node) const {
    const BoxNode& parent = nodes_[nodes_[node].parent];
    uint32_t slot = 0;
    while (parent.child[slot] != node)
        ++slot;
    return slot;
}

bool DynamicTree::isConsistent() const {
    return (nodes_.slots.empty() ? 0 : countConsistentItems(root)) == counts_.items;
}

uint32_t DynamicTree::countConsistentItems(uint32_t node) const {
    const BoxNode& current = nodes_[node];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < current.count; ++slot) {
        const uint32_t child = current.child[slot];
        if (isItem(child))
            count += places_[child & ~leafBit] == node * 4 + slot ? 1U : 0U;
        else if (nodes_[child].parent == node && nodes_[child].count >= 2 &&
                 detail::contains(current.box(slot), nodes_[child].bounds()))
            count += countConsistentItems(child);
    }
    return count;
}

}  // namespace keel::detail

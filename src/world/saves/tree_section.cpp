// The broadphase's two trees, node for node: their shape decides the order of queries and of later rebuilds.
#include "world/saves/sections.hpp"

namespace keel::detail::saving {
namespace {

/// Far more than building and insertion give. Some walks recurse by level.
constexpr uint32_t deepestTree = 256;

/// An item's box is its proxy's, and is left out.
void writeTree(Writer& out, const char* name, const DynamicTree& tree) {
    const Pool<BoxNode>& nodes = tree.nodes();
    const auto writeNode = [&](uint32_t index) {
        const BoxNode& node = nodes[index];
        writeAs(out, "count", static_cast<uint8_t>(node.count));
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            writeAs(out, "child", node.child[slot]);
            if ((node.child[slot] & leafBit) == 0)
                writeAs(out, "box", node.box(slot));
        }
    };
    writeSlots(
        out, {DifferenceKind::Cache, name}, nodes.slots.size(), nodes.freeSlots,
        [&](uint32_t index) { return SlotState{index == 0 || nodes[index].count != 0}; }, writeNode);
    const size_t start = out.size();
    writeAs(out, "changes", tree.changesSinceBuild());
    noteLabel(out, start, name);
}

void readNode(Reader& in, const Broadphase& broadphase, bool isRoot, BoxNode& node) {
    const auto count = read<uint8_t>(in);
    if (!in.require(count <= 4 && (isRoot || count >= 2), "a node has too many children or too few"))
        return;
    node.count = count;
    for (uint32_t slot = 0; slot < count; ++slot) {
        read(in, node.child[slot]);
        const uint32_t item = node.child[slot] & ~leafBit;
        if (item == node.child[slot])
            node.setBox(slot, read<Aabb>(in));
        else if (in.require(item < broadphase.proxies.size(), "an item is no body"))
            node.setBox(slot, broadphase.proxies[item].box);
        in.require(isWithin(node.box(slot).low, 1e12f) && isWithin(node.box(slot).high, 1e12f),
                   "a box is out of range, or is a disabled body's");
    }
}

/// Whether a walk from the root reaches each live node once, and not too deep.
void checkShapeOfTree(Reader& in, const Pool<BoxNode>& nodes) {
    if (nodes.slots.empty())
        return;
    Buffer<uint32_t> depths(in.allocator());
    Buffer<uint32_t> reached(in.allocator());
    if (!in.requireMemory(depths.assign(nodes.slots.size(), 0) && reached.reserve(nodes.slots.size())))
        return;
    depths[reached.push(0)] = 1;
    for (uint32_t next = 0; next < reached.size(); ++next) {
        const BoxNode& node = nodes[reached[next]];
        const uint32_t depth = depths[reached[next]];
        for (const uint32_t child : std::span(node.child, node.count)) {
            if ((child & leafBit) != 0)
                continue;
            if (!in.require(child < depths.size() && depths[child] == 0 && nodes[child].count != 0,
                            "a node's child is missing, or has two parents") ||
                !in.require(depth < deepestTree, "a tree is too deep"))
                return;
            depths[child] = depth + 1;
            reached.push(child);
        }
    }
    in.require(reached.size() == nodes.liveCount(), "a node has no way to the root");
}

/// `validate` sees to it that the tree has the right bodies, each once, and that its boxes hold each other.
void readTree(Reader& in, const Broadphase& broadphase, DynamicTree& tree) {
    Pool<BoxNode> nodes{Buffer<BoxNode>(in.allocator()), Buffer<uint32_t>(in.allocator())};
    const auto append = [&](uint32_t index, SlotState state) {
        in.require(state.live || index != 0, "a tree's root is free");
        if (!in.requireMemory(nodes.reserve(size_t{index} + 1)))
            return;
        nodes.add(BoxNode::empty(none));
        if (state.live)
            readNode(in, broadphase, index == 0, nodes[index]);
    };
    readSlots(in, broadphase.proxies.size() + 1, append, [&](uint32_t index) { nodes.remove(index); });
    const auto changes = read<uint32_t>(in);
    if (in.ok())
        checkShapeOfTree(in, nodes);
    if (in.requireMemory(tree.reserve(broadphase.proxies.size())))
        tree.assign(nodes.slots, nodes.freeSlots, changes);
}

}  // namespace

void writeTrees(Writer& out, const WorldState& state) {
    writeTree(out, "awakeTree", state.rigid.broadphase.awake);
    writeTree(out, "restingTree", state.rigid.broadphase.resting);
}

void readTrees(Reader& in, WorldCore& world) {
    Broadphase& broadphase = world.state.rigid.broadphase;
    readTree(in, broadphase, broadphase.awake);
    readTree(in, broadphase, broadphase.resting);
}

}  // namespace keel::detail::saving

#include "soft/cracks.hpp"

#include "core/union_find.hpp"

namespace keel::detail {
namespace {

/// A crack relieves what lies round it, so a step starts only one, besides those at this many times the tear strain.
constexpr float burstingStrain = 2;
/// A crack runs on through nodes that are pulled within 45° of the same way.
constexpr float leastAlignment = 0.7f;
/// Splits stop while there is still room for this many nodes each: one may also part the nodes that it reaches.
constexpr uint32_t nodesForSplit = 4;

}  // namespace

/// `none` if the triangle does not have the node.
uint32_t Cracks::cornerIn(uint32_t triangle, uint32_t node) const {
    for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
        if (nodeAt(corner) == node)
            return corner;
    }
    return none;
}

/// Unit length, at rest.
Float3 Cracks::pullOn(uint32_t node) const {
    return normalizedOr(fabric_->restPosition(nodes_[node].puller) - fabric_->restPosition(node), {});
}

/// Calls `visit(corner, otherCorner, end)` for each two of a node's corners whose triangles share the edge to `end`.
template <class Visit>
void Cracks::forEachSpoke(uint32_t node, Visit&& visit) const {
    const std::span<const uint32_t> fan = fanOf(node);
    for (size_t i = 0; i < fan.size(); ++i) {
        for (const uint32_t end : fabric_->triangles[fan[i] / 3].nodes) {
            for (size_t j = i + 1; end != node && j < fan.size(); ++j) {
                if (cornerIn(fan[j] / 3, end) != none)
                    visit(fan[i], fan[j], end);
            }
        }
    }
}

bool Cracks::listFans() {
    const uint32_t cornerCount = 3 * fabric_->triangles.size();
    if (!firsts_.assign(size_t{fabric_->nodeCount()} + 1, 0) || !fans_.resize(cornerCount))
        return false;
    for (uint32_t corner = 0; corner < cornerCount; ++corner)
        ++firsts_[nodeAt(corner)];
    for (uint32_t node = 1; node < firsts_.size(); ++node)
        firsts_[node] += firsts_[node - 1];
    for (uint32_t corner = cornerCount; corner-- > 0;)
        fans_[--firsts_[nodeAt(corner)]] = corner;
    return true;
}

bool Cracks::isOnRim(uint32_t node) const {
    size_t spokes = 0;
    forEachSpoke(node, [&](uint32_t, uint32_t, uint32_t) { ++spokes; });
    return spokes < fanOf(node).size();
}

/// False if it may not be split, or has all its triangles on one side.
bool Cracks::split(uint32_t node, uint32_t puller) {
    const Fate fate = nodes_[node].fate;
    if ((fate != Fate::Whole && fate != Fate::Reached) ||
        fabric_->nodeCount() + nodesForSplit * (tips_.size() + 1) > limits::maxSoftVertices)
        return false;
    const Float3 place = fabric_->restPosition(node);
    const auto followsPuller = [&](uint32_t corner) {
        Float3 sum{};
        for (const uint32_t other : fabric_->triangles[corner / 3].nodes)
            sum += fabric_->restPosition(other) - place;
        return cornerIn(corner / 3, puller) != none || dot(sum, fabric_->restPosition(puller) - place) > 0;
    };
    bool parts = false;
    for (const uint32_t corner : fanOf(node))
        parts = parts || !followsPuller(corner);
    if (!parts)
        return false;
    for (const uint32_t corner : fanOf(node))
        sides_[corner] = followsPuller(corner);
    nodes_[node] = {puller, Fate::Split};
    tips_.push(node);
    return true;
}

/// From a node that has been split, to those at the ends of its slit. Its other neighbours are relieved.
void Cracks::runOn(uint32_t node) {
    forEachSpoke(node, [&](uint32_t corner, uint32_t otherCorner, uint32_t end) {
        CrackNode& next = nodes_[end];
        if (sides_[corner] == sides_[otherCorner] || next.fate == Fate::Held || next.fate == Fate::Split)
            return;
        next.fate = Fate::Reached;
        if (next.puller != none && abs(dot(pullOn(end), pullOn(node))) > leastAlignment)
            split(end, next.puller);
    });
    for (const uint32_t corner : fanOf(node)) {
        for (const uint32_t other : fabric_->triangles[corner / 3].nodes)
            nodes_[other].fate = nodes_[other].fate == Fate::Whole ? Fate::Relieved : nodes_[other].fate;
    }
}

bool Cracks::open(const Sheet& sheet, std::span<const Overstrain> edges) {
    fabric_ = &*sheet.fabric;
    tips_.clear();
    if (!listFans() || !nodes_.assign(fabric_->nodeCount(), {}) || !sides_.assign(fans_.size(), false) ||
        !tips_.reserve(fabric_->nodeCount()))
        return false;
    for (const Hold& hold : sheet.holds) {
        if (hold.node != none)
            nodes_[hold.node].fate = Fate::Held;
    }
    for (size_t i = edges.size(); i-- > 0;) {
        nodes_[edges[i].ends[0]].puller = edges[i].ends[1];
        nodes_[edges[i].ends[1]].puller = edges[i].ends[0];
    }
    for (const Overstrain& edge : edges) {
        if (!tips_.empty() && edge.strain < burstingStrain * sheet.settings.tearStrain.value_or(0))
            break;
        // The end of an old slit gives way before whole cloth does.
        const uint32_t first = edge.ends[isOnRim(edge.ends[1]) && !isOnRim(edge.ends[0]) ? 1 : 0];
        const uint32_t second = first ^ edge.ends[0] ^ edge.ends[1];
        uint32_t tip = tips_.size();
        if (nodes_[first].fate == Fate::Split || nodes_[second].fate == Fate::Split ||
            (!split(first, second) && !split(second, first)))
            continue;
        for (; tip < tips_.size(); ++tip)
            runOn(tips_[tip]);
    }
    return true;
}

/// Round a node that a crack has met, the triangles stay together only through edges that it has not opened. So no
/// piece is left hanging by a point. Returns how many nodes there then are.
uint32_t Cracks::numberParts() {
    for (uint32_t node = 0; node < fabric_->nodeCount(); ++node) {
        const bool met = nodes_[node].fate == Fate::Split || nodes_[node].fate == Fate::Reached;
        for (const uint32_t corner : fanOf(node))
            parts_[corner] = met ? corner : fanOf(node)[0];
        if (!met)
            continue;
        forEachSpoke(node, [&](uint32_t corner, uint32_t otherCorner, uint32_t end) {
            if (sides_[corner] == sides_[otherCorner] &&
                sides_[cornerIn(corner / 3, end)] == sides_[cornerIn(otherCorner / 3, end)])
                unite(parts_.data(), corner, otherCorner);
        });
    }
    uint32_t count = 0;
    for (uint32_t corner = 0; corner < parts_.size(); ++corner)
        parts_[corner] = parts_[corner] == corner ? count++ : parts_[parts_[corner]];
    return count;
}

/// For a place in the definition's indices, whose vertex has a node. A triangle that the fabric leaves out, such as the
/// back of another, goes with one that has the same nodes.
uint32_t Cracks::cornerStandingFor(uint32_t index) const {
    const std::span<const uint32_t> fan = fanOf(fabric_->nodeOf[fabric_->indices[index]]);
    for (const uint32_t corner : fan) {
        bool matches = true;
        for (const uint32_t vertex : std::span(&fabric_->indices[index - index % 3], 3))
            matches = matches && cornerIn(corner / 3, fabric_->nodeOf[vertex]) != none;
        if (matches)
            return corner;
    }
    return fan[0];
}

/// The first part to ask for a vertex keeps it, and each other gets a copy.
bool Cracks::assign(TornMesh& mesh, uint32_t index, uint32_t part) {
    uint32_t vertex = fabric_->indices[index];
    for (; copies_[vertex].part != none && copies_[vertex].part != part; vertex = copies_[vertex].next) {
        if (copies_[vertex].next != none)
            continue;
        copies_[vertex].next = copies_.size();
        if (!copies_.tryPush({}) || !mesh.sources.tryPush(fabric_->indices[index]))
            return false;
    }
    copies_[vertex].part = part;
    leaders_[part] = min(vertex, leaders_[part]);
    mesh.indices[index] = vertex;
    return true;
}

bool Cracks::cut(TornMesh& mesh) {
    const uint32_t vertexCount = fabric_->vertices.size();
    if (!parts_.resize(fans_.size()) || !copies_.assign(vertexCount, {}) || !mesh.sources.resize(vertexCount) ||
        !mesh.indices.assign(fabric_->indices))
        return false;
    mesh.nodeCount = numberParts();
    if (!leaders_.assign(mesh.nodeCount, none))
        return false;
    for (uint32_t vertex = 0; vertex < vertexCount; ++vertex)
        mesh.sources[vertex] = vertex;
    for (uint32_t index = 0; index < mesh.indices.size(); ++index) {
        if (fabric_->nodeOf[fabric_->indices[index]] != none && !assign(mesh, index, parts_[cornerStandingFor(index)]))
            return false;
    }
    if (!mesh.welded.resize(copies_.size()))
        return false;
    for (uint32_t vertex = 0; vertex < copies_.size(); ++vertex)
        mesh.welded[vertex] = copies_[vertex].part != none ? leaders_[copies_[vertex].part] : vertex;
    return true;
}

}  // namespace keel::detail

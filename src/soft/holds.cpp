#include "soft/holds.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// From the body's centre to an attachment's anchor.
Float3 armOf(const Bodies& bodies, uint32_t body, const Hold& hold) {
    return rotate(bodies.motions[body].rotation, convert<float>(hold.place) - bodies.extents[body].localCenter);
}

Double3 placeAfter(const Bodies& bodies, uint32_t body, const Hold& hold, float seconds) {
    // A disabled body keeps its velocity, but does not move.
    const BodyMotion motion =
        bodies.info[body].enabled ? bodies.comingMotion(body) : BodyMotion{bodies.motions[body], {}, {}};
    const Float3 arm = rotate(fromRotationVector(motion.angular * seconds), armOf(bodies, body, hold));
    return motion.center + convert<double>(motion.linear * seconds + arm);
}

/// Each node's neighbours along the edges.
struct Neighbours {
    explicit Neighbours(const Allocator& allocator) : firsts(allocator), nodes(allocator) {}

    bool find(const Fabric& fabric, bool overDiagonals) {
        const auto forEachEdge = [&](auto&& visit) {
            fabric.forEachEdge([&](const FabricEdge& edge) {
                if (overDiagonals || edge.give > 0)
                    visit(edge.a, edge.b);
            });
        };
        if (!firsts.assign(size_t{fabric.nodeCount()} + 1, 0))
            return false;
        forEachEdge([&](uint16_t a, uint16_t b) {
            ++firsts[a];
            ++firsts[b];
        });
        for (uint32_t node = 1; node < firsts.size(); ++node)
            firsts[node] += firsts[node - 1];
        if (!nodes.resize(firsts.back()))
            return false;
        forEachEdge([&](uint16_t a, uint16_t b) {
            nodes[--firsts[a]] = b;
            nodes[--firsts[b]] = a;
        });
        return true;
    }

    std::span<const uint16_t> of(uint32_t node) const {
        return {nodes.data() + firsts[node], firsts[node + 1] - firsts[node]};
    }

    Buffer<uint32_t> firsts;
    Buffer<uint16_t> nodes;
};

}  // namespace

uint32_t tiedBody(const Bodies& bodies, const Hold& hold) {
    const uint32_t body = hold.node == none ? none : bodies.find(hold.body);
    return body != none && bodies.isDynamic(body) && bodies.info[body].enabled ? body : none;
}

void aimPins(Sheet& sheet, const Bodies& bodies, float seconds) {
    Float3 sum{};
    float count = 0;
    for (const Hold& hold : sheet.holds) {
        if (hold.node == none)
            continue;
        const uint32_t body = bodies.find(hold.body);
        const bool follows = !hold.body || (body != none && tiedBody(bodies, hold) == none);
        Node& position = sheet.positions[hold.node];
        position.w = follows ? 0 : sheet.freeInverseMass(hold.node);
        if (!follows)
            continue;
        const Double3 place = hold.body ? placeAfter(bodies, body, hold, seconds) : hold.place;
        const Float3 travel = convert<float>(place - sheet.origin) - position.xyz;
        sheet.velocities[hold.node].xyz = travel / seconds;
        sheet.scratch.driven |= !isWithin(travel, 1e-6f * (1 + maxComponent(abs(position.xyz))));
        sum += travel;
        ++count;
    }
    sheet.scratch.pinned = count > 0;
    sheet.scratch.wholeVelocity = sum / (max(count, 1.0f) * seconds);
}

void listTies(Sheet& sheet, const Bodies& bodies) {
    sheet.scratch.ties.clear();
    for (const Hold& hold : sheet.holds) {
        const uint32_t body = tiedBody(bodies, hold);
        if (body == none)
            continue;
        const Float3 arm = armOf(bodies, body, hold);
        sheet.scratch.ties.push(
            {hold.node, body, convert<float>(bodies.motions[body].center - sheet.origin) + arm, arm});
    }
}

/// Dijkstra's search from all the holds at once. A path along edges is never shorter than the cloth between its ends.
/// In a sheet that can tear, paths keep to the edges that can, and `SoftPass::tetherScale` allows for the strain at
/// which they do. A tether is then taut only when some edge is ready to go.
bool findTethers(Sheet& sheet) {
    sheet.tethers.clear();
    if (sheet.holds.empty())
        return true;
    const Fabric& fabric = *sheet.fabric;
    Neighbours neighbours(sheet.allocator);
    Buffer<uint64_t> queue(sheet.allocator);  // A reach's bits, then its node; inverted, so that the least is on top.
    TetherBlock loose{};
    std::fill_n(loose.reach, blockSize, huge);
    if (!neighbours.find(fabric, !sheet.settings.tearStrain) ||
        !queue.reserve(size_t{neighbours.nodes.size()} + sheet.holds.size()) ||
        !sheet.tethers.assign(fabric.areas.size() / blockSize, loose))
        return false;
    const auto reachOf = [&](uint32_t node) -> float& {
        return sheet.tethers[node / blockSize].reach[node % blockSize];
    };
    const auto pinOf = [&](uint32_t node) -> uint16_t& {
        return sheet.tethers[node / blockSize].pin[node % blockSize];
    };
    const auto offer = [&](uint32_t node, uint16_t pin, float reach) {
        if (reach >= reachOf(node))
            return;
        reachOf(node) = reach;
        pinOf(node) = pin;
        queue.push(~(uint64_t{std::bit_cast<uint32_t>(reach)} << 32 | node));
        std::push_heap(queue.begin(), queue.end());
    };
    for (const Hold& hold : sheet.holds) {
        if (hold.node != none)
            offer(hold.node, static_cast<uint16_t>(hold.node), 0);
    }
    while (!queue.empty()) {
        std::pop_heap(queue.begin(), queue.end());
        const uint64_t entry = ~queue.pop();
        const auto node = static_cast<uint32_t>(entry);
        if (entry >> 32 != std::bit_cast<uint32_t>(reachOf(node)))
            continue;
        for (const uint16_t next : neighbours.of(node))
            offer(next, pinOf(node), reachOf(node) + length(fabric.restPosition(next) - fabric.restPosition(node)));
    }
    return true;
}

}  // namespace keel::detail

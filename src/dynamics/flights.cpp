#include "dynamics/flights.hpp"

#include "collision/wide.hpp"

#include <algorithm>

namespace keel::detail {

uint32_t pairBetween(const RigidState& state, uint32_t first, uint32_t second) {
    if (state.bodies.nodes[second].pairCount < state.bodies.nodes[first].pairCount)
        std::swap(first, second);
    uint32_t found = none;
    state.contacts.forEachPairOf(state.bodies, first,
                                 [&](uint32_t pair, uint32_t other) { found = other == second ? pair : found; });
    return found;
}

bool Flights::reset(uint32_t awakeCount) {
    bodies_.clear();
    far_.clear();
    return ranges_.assign(awakeCount, Range::Slow) && bodies_.reserve(awakeCount) && far_.reserve(awakeCount);
}

void Flights::add(const RigidState& state, uint32_t body, const BodyPath& path) {
    const Aabb box = path.sweptBox();
    if (contains(state.broadphase.proxies[body].box, box))
        addNear(state.bodies, body);
    else
        addFar(state.bodies, body, box);
}

void Flights::addNear(const Bodies& bodies, uint32_t body) {
    ranges_[bodies.awakeIndex[body]] = Range::Near;
    bodies_.push(body);
}

void Flights::addFar(const Bodies& bodies, uint32_t body, const Aabb& sweptBox) {
    ranges_[bodies.awakeIndex[body]] = Range::Far;
    bodies_.push(body);
    far_.push({sweptBox, body});
}

void Flights::finish() {
    if (far_.empty())
        return;
    // Along the best axis, the widest box covers the least share of them all.
    Aabb all = Aabb::empty();
    Float3 widths{};
    for (const BoxItem& item : far_) {
        all = merged(all, item.box);
        widths = max(widths, item.box.high - item.box.low);
    }
    const Float3 spread = all.high - all.low;
    axis_ = largestAxis(Float3{spread.x / widths.x, spread.y / widths.y, spread.z / widths.z});
    widest_ = widths[axis_] * 1.0001f;
    std::sort(far_.begin(), far_.end(), [&](const BoxItem& one, const BoxItem& other) {
        return one.box.low[axis_] != other.box.low[axis_] ? one.box.low[axis_] < other.box.low[axis_]
                                                          : one.id < other.id;
    });
}

BoxPath Flights::boxPathOf(const BodyPath& path) {
    const Aabb turning = BodyPath{path.extent, path.start, {}, path.turn}.sweptBox();
    return {turning.center(), path.travel, turning.halfExtents()};
}

std::span<const BoxItem> Flights::farAround(const Aabb& box) const {
    const BoxItem* first = std::partition_point(
        far_.begin(), far_.end(), [&](const BoxItem& item) { return box.low[axis_] - item.box.low[axis_] > widest_; });
    const BoxItem* end = std::partition_point(
        first, far_.end(), [&](const BoxItem& item) { return item.box.low[axis_] <= box.high[axis_]; });
    return {first, end};
}

}  // namespace keel::detail

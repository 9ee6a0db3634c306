#include "dynamics/flights.hpp"

#include "collision/wide.hpp"

#include <algorithm>

namespace keel::detail {

bool Flights::reset(uint32_t awakeCount) {
    bodies_.clear();
    far_.clear();
    return ranges_.assign(awakeCount, Range::Slow) && bodies_.reserve(awakeCount) && far_.resize(awakeCount);
}

void Flights::add(const RigidState& state, uint32_t index, const BodyPath& path) {
    const Aabb box = path.sweptBox();
    if (contains(state.broadphase.proxies[state.bodies.awake[index].body].box, box))
        addNear(index);
    else
        addFar(index, box);
}

void Flights::addFar(uint32_t index, const Aabb& sweptBox) {
    ranges_[index] = Range::Far;
    far_[index].box = sweptBox;
}

void Flights::finish(const Bodies& bodies) {
    uint32_t farCount = 0;
    const Range* ranges = ranges_.data();
    for (uint32_t index = 0, count = ranges_.size(); index < count; ++index) {
        if (ranges[index] == Range::Slow)
            continue;
        bodies_.push(bodies.awake[index].body);
        if (ranges[index] == Range::Far)
            far_[farCount++] = {far_[index].box, bodies_.back()};
    }
    far_.truncate(farCount);
    if (farCount != 0)
        sortFar();
}

void Flights::sortFar() {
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

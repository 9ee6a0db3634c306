#include "dynamics/broadphase.hpp"

#include "dynamics/tuning.hpp"

#include <algorithm>

namespace keel::detail {

bool Broadphase::reserve(size_t bodyCount) {
    return awake.reserve(bodyCount) && resting.reserve(bodyCount) && proxies.reserve(bodyCount) &&
           moved.reserve(bodyCount);
}

void Broadphase::makeRow(uint32_t body) {
    if (body == proxies.size())
        changes.note(proxies.push({}));
}

void Broadphase::add(uint32_t body, const Aabb& box) {
    proxies[body].box = box;
    if (batch_ != nullptr)
        batch_->boxes.push({box, body});
    else
        resting.insert(body, box);
    markMoved(body);
}

bool Broadphase::beginBatch(size_t count, ProxyBatch& batch) {
    if (!batch.boxes.reserve(count + (wouldBeWorn(count) ? resting.itemCount() : 0)) ||
        !batch.nodes.reserve(maxNodesFor(min<size_t>(count, resting.itemCount()))))
        return false;
    batch_ = &batch;
    return true;
}

/// A chunk of a level is grafted, which causes no wear: streaming then never has to stop and rebuild the whole tree.
void Broadphase::endBatch() {
    auto& [boxes, nodes] = *std::exchange(batch_, nullptr);
    if (boxes.size() >= 2 && boxes.size() <= resting.itemCount() && lieApart(boxes))
        return resting.graft(boxes, nodes.data());
    if (wouldBeWorn(boxes.size()))
        return rebuildResting(boxes);
    for (const BoxItem& item : boxes)
        resting.insert(item.id, item.box);
}

/// Whether the box round them all meets no more of the tree's items than there are of them. Grafts can then lie over
/// one another only as their sizes double.
bool Broadphase::lieApart(std::span<const BoxItem> added) const {
    Aabb bounds = Aabb::empty();
    for (const BoxItem& item : added)
        bounds = merged(bounds, item.box);
    size_t met = 0;
    float reach = 1;  // A walk along a path can be cut short.
    resting.forEachAlong({bounds.center(), {}, bounds.halfExtents()}, reach,
                         [&](uint32_t) { reach = ++met > added.size() ? -1 : 1; });
    return met <= added.size();
}

bool Broadphase::wouldBeWorn(size_t added) const {
    return resting.changesSinceBuild() + added > (resting.itemCount() + added) / 2;
}

void Broadphase::remove(uint32_t body) {
    treeOf(body).remove(body);
    changes.note(body);
    proxies[body] = {.moved = proxies[body].moved};
}

void Broadphase::move(uint32_t body, const Aabb& box) {
    proxies[body].box = box;
    treeOf(body).move(body, box);
    markMoved(body);
}

void Broadphase::setAwake(uint32_t body, bool isAwake) {
    treeOf(body).remove(body);
    (isAwake ? awake : resting).insert(body, proxies[body].box);
}

void Broadphase::keepAsleep(uint32_t body) {
    proxies[body].bornAsleep = true;
    markMoved(body);
}

void Broadphase::searchAgain(uint32_t body) {
    proxies[body].searched = Aabb::empty();
    markMoved(body);
}

bool Broadphase::tidy(Buffer<BoxItem>& scratch) {
    // A rebuild costs about as much for each item as a few changes do, so its share of the time stays bounded.
    if (awake.changesSinceBuild() > 2 * awake.itemCount() && !awake.rebuild(scratch, TreeQuality::Quick))
        return false;
    if (!wouldBeWorn(0))
        return true;
    scratch.clear();
    if (!scratch.reserve(resting.itemCount()))
        return false;
    rebuildResting(scratch);
    return true;
}

/// Also puts `moved` in the tree's order, so that each search finds in the cache most of what the last one read.
void Broadphase::rebuildResting(Buffer<BoxItem>& added) {
    resting.rebuildWith(added, TreeQuality::Thorough);
    const uint32_t* end =
        std::remove_if(moved.begin(), moved.end(), [&](uint32_t body) { return resting.contains(body); });
    moved.truncate(static_cast<uint32_t>(end - moved.begin()));
    for (const BoxItem& item : added) {
        if (proxies[item.id].moved)
            moved.push(item.id);
    }
}

void Broadphase::finishSearch() {
    for (const uint32_t body : moved) {
        changes.note(body);
        proxies[body].searched = proxies[body].box;
        proxies[body].moved = false;
        proxies[body].bornAsleep = false;
    }
    moved.clear();
}

void Broadphase::markMoved(uint32_t body) {
    changes.note(body);
    if (!std::exchange(proxies[body].moved, true))
        moved.push(body);
}

Aabb worldBox(const Double3& center, const Float3& half) {
    const Float3 middle = convert<float>(center);
    return Aabb::around(middle, half + (abs(middle) + half) * 2.4e-7f);
}

Aabb tightBox(const BodyExtent& extent, const Placement& placement) {
    const Float3x3 rotation = toMatrix(placement.rotation);
    const Float3 half = min(abs(rotation) * extent.boxHalf + splat(extent.rounding), splat(extent.outerRadius));
    return worldBox(placement.center + convert<double>(rotation * extent.boxCenter),
                    half + splat(tuning::contactMargin / 2));
}

Aabb paddedBox(const Aabb& tight, const BodyExtent& extent, const Float3& travel) {
    constexpr float stepsAhead = 3;
    const Aabb box = inflated(tight, min(0.08f * extent.outerRadius, 0.05f));
    const Float3 furthest = splat(2 * extent.outerRadius);
    const Float3 ahead = min(max(travel * stepsAhead, -furthest), furthest);
    return {box.low + min(ahead, {}), box.high + max(ahead, {})};
}

}  // namespace keel::detail

#include "dynamics/solver/workspace.hpp"

namespace keel::detail {
namespace {

/// A colour with fewer bundles is not worth a barrier of its own.
constexpr uint32_t fewestSharedBundles = 8;

/// Within a colour, patches with more points come first, so that most bundles are of one kind.
uint32_t rankOf(const Link& link) { return maxManifoldPoints - link.pointCount; }

}  // namespace

void Workspace::useAllocator(const Allocator& allocator) {
    const auto use = [&](auto&... buffers) {
        ((buffers = std::remove_reference_t<decltype(buffers)>(allocator)), ...);
    };
    use(slots_, bodies_, masses_, rotations_, bodyBundles_, contactLanes_, contactBundles_, jointMemory_);
}

bool Workspace::reserve(const GroupPlan& plan, const Kernels& kernels) {
    const Island& merged = plan.merged;
    const size_t bodyBundles =
        divideRoundingUp(merged.bodyCount + merged.ghostCount + plan.joints.ghosts.count, kernels.width);
    const size_t contactBundles = size_t{merged.linkCount / kernels.width} +
                                  static_cast<size_t>(std::popcount(merged.colours)) + merged.overflowCount;
    const size_t bodies = bodyBundles * kernels.width;
    return jointMemory_.reserve(plan.joints.bytes / cacheLine) && slots_.reserve(bodies) && bodies_.reserve(bodies) &&
           masses_.reserve(bodies) && rotations_.reserve(merged.tracksRotations ? bodies : 0) &&
           bodyBundles_.reserve(bodyBundles * kernels.bodyBundleBytes / cacheLine + 1) &&
           contactLanes_.reserve(contactBundles * kernels.width) &&
           contactBundles_.reserve(contactBundles * kernels.contactBundleBytes / cacheLine + 1);
}

void Workspace::arrange(const GroupPlan& plan, const Islands& islands, const JointSchedule& schedule, uint32_t width) {
    const Island& merged = plan.merged;
    slots_.copyFrom(islands.bodiesOf(merged));
    for (uint32_t i = 0; i < plan.joints.ghosts.count; ++i)
        slots_.push(schedule.ghosts[plan.joints.ghosts.first + i]);
    arrangeContacts(islands.linksOf(merged), merged.colours, width);
    while (slots_.size() % width != 0)
        slots_.push(slots_.back());
    bodyBundleCount = slots_.size() / width;

    group.placeOf = islands.placeOf.data();
    group.firstPlace = merged.firstBody;
    group.ownBodyCount = merged.bodyCount;
    group.slots = slots_.data();
    group.bodies = bodies_.data();
    group.masses = masses_.data();
    group.rotations = merged.tracksRotations ? rotations_.data() : nullptr;
    group.bodyBundles = bodyBundles_.data();
    group.jointMemory = jointMemory_.data();
    group.contactLanes = contactLanes_.data();
    group.contactBundles = contactBundles_.data();
}

/// A counting sort. A patch with no colour gets a bundle to itself, and keeps its place among the others like it.
void Workspace::arrangeContacts(std::span<const uint32_t> links, uint64_t usedColours, uint32_t width) {
    uint32_t cursors[colours::count][maxManifoldPoints] = {};
    for (const uint32_t index : links) {
        const Link& link = group.links[index];
        if (link.colour == colours::overflow)
            cursors[link.colour][0] += width;
        else
            ++cursors[link.colour][rankOf(link)];
    }

    batchCount = 0;
    uint32_t bundles = 0;
    for (uint64_t rest = usedColours; rest != 0; rest &= rest - 1) {
        const int colour = std::countr_zero(rest);
        uint32_t lane = bundles * width;
        for (uint32_t& cursor : cursors[colour])
            lane += std::exchange(cursor, lane);
        const uint32_t count = divideRoundingUp(lane, width) - bundles;
        addBatch(bundles, count, colour == colours::overflow || count < fewestSharedBundles);
        bundles += count;
    }

    ContactLane* lanes = contactLanes_.data();
    const auto fillBundle = [&](uint32_t& next) {
        for (; next % width != 0; ++next)
            lanes[next] = lanes[next - 1];
    };
    for (const uint32_t index : links) {
        const Link& link = group.links[index];
        const bool alone = link.colour == colours::overflow;
        uint32_t& cursor = cursors[link.colour][alone ? 0 : rankOf(link)];
        lanes[cursor++] = {index, needsGhost(link) ? slots_.push(link.a) : none};
        if (alone)
            fillBundle(cursor);
    }
    for (uint64_t rest = usedColours; rest != 0; rest &= rest - 1)
        fillBundle(cursors[std::countr_zero(rest)][maxManifoldPoints - 1]);
}

void Workspace::addBatch(uint32_t first, uint32_t count, bool inOrder) {
    if (inOrder && batchCount != 0 && batches[batchCount - 1].inOrder)
        batches[batchCount - 1].count += count;
    else
        batches[batchCount++] = {first, count, inOrder};
}

}  // namespace keel::detail

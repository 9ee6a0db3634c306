#include "dynamics/solver/workspace.hpp"

namespace keel::detail {
namespace {

/// A colour with fewer bundles is not worth a barrier of its own.
constexpr uint32_t fewestSharedBundles = 4;
/// More bodies than this do not stay in a core's cache while the bundles stream through it.
constexpr uint32_t mostNearBodies = 6000;

/// Within a colour, patches with more points come first, so that most bundles are of one kind. Those with no
/// colour keep their order.
uint32_t rankOf(const Link& link) { return link.colour == colours::overflow ? 0 : maxManifoldPoints - link.pointCount; }

}  // namespace

void Workspace::useAllocator(const Allocator& allocator) {
    const auto use = [&](auto&... buffers) {
        ((buffers = std::remove_reference_t<decltype(buffers)>(allocator)), ...);
    };
    use(stripes_, slots_, bodies_, masses_, rotations_, bodyBundles_, contactLanes_, contactBundles_, jointMemory_);
}

bool Workspace::reserve(const GroupPlan& plan, const Kernels& kernels, uint32_t teamSize) {
    const Island& merged = plan.merged;
    const size_t bodyBundles =
        divideRoundingUp(merged.bodyCount + merged.ghostCount + plan.joints.ghosts.count, kernels.width);
    const size_t contactBundles = size_t{merged.linkCount / kernels.width} +
                                  static_cast<size_t>(std::popcount(merged.colours)) + merged.overflowCount;
    const size_t bodies = bodyBundles * kernels.width;
    return stripes_.reserve(teamSize) && jointMemory_.reserve(plan.joints.bytes / cacheLine) &&
           slots_.reserve(bodies) && bodies_.reserve(bodies) && masses_.reserve(bodies) &&
           rotations_.reserve(merged.tracksRotations ? bodies : 0) &&
           bodyBundles_.reserve(bodyBundles * kernels.bodyBundleBytes / cacheLine + 1) &&
           contactLanes_.reserve(contactBundles * kernels.width) &&
           contactBundles_.reserve(contactBundles * kernels.contactBundleBytes / cacheLine + 1);
}

void Workspace::arrange(Worker& worker, const GroupPlan& plan, const SubstepSettings& substep, const Islands& islands,
                        const JointSchedule& schedule, uint32_t width) {
    const std::span<const uint32_t> links = islands.linksOf(plan.merged);
    const std::span<Stripe> stripes(stripes_.data(), worker.teamSize());
    const auto overStripes = [&](auto visit) {
        worker.share(worker.teamSize(), 1, [&](uint32_t begin, uint32_t end) {
            const auto startOf = [&](uint64_t stripe) {
                return static_cast<size_t>(stripe * links.size() / stripes.size());
            };
            for (uint32_t i = begin; i < end; ++i)
                visit(stripes[i], links.subspan(startOf(i), startOf(i + 1) - startOf(i)));
        });
    };
    overStripes([&](Stripe& stripe, std::span<const uint32_t> own) { count(stripe, own, width); });
    worker.once([&] {
        group.substep = substep;
        group.bodiesAreFar = worker.teamSize() > 1 || plan.merged.bodyCount > mostNearBodies;
        layOutBodies(plan, islands, schedule, stripes, width);
        layOutContacts(plan.merged.colours, stripes, width);
    });
    overStripes([&](Stripe& stripe, std::span<const uint32_t> own) { place(stripe, own, width); });
}

/// A patch with no colour gets a bundle to itself.
void Workspace::count(Stripe& stripe, std::span<const uint32_t> links, uint32_t width) const {
    stripe = {};
    for (const uint32_t index : links) {
        const Link& link = group.links[index];
        stripe.lanes[link.colour][rankOf(link)] += link.colour == colours::overflow ? width : 1;
        stripe.ghosts += needsGhost(link) ? 1U : 0U;
    }
}

/// The group's own come first, then its joints' ghosts, then its links'.
void Workspace::layOutBodies(const GroupPlan& plan, const Islands& islands, const JointSchedule& schedule,
                             std::span<Stripe> stripes, uint32_t width) {
    const Island& merged = plan.merged;
    slots_.copyFrom(islands.bodiesOf(merged));
    for (uint32_t i = 0; i < plan.joints.ghosts.count; ++i)
        slots_.push(schedule.ghosts[plan.joints.ghosts.first + i]);
    const uint32_t spare = slots_.back();
    for (Stripe& stripe : stripes)
        slots_.resizeWithinRoom(slots_.size() + std::exchange(stripe.ghosts, slots_.size()));
    while (slots_.size() % width != 0)
        slots_.push(spare);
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
}

void Workspace::layOutContacts(uint64_t usedColours, std::span<Stripe> stripes, uint32_t width) {
    batchCount = 0;
    uint32_t bundles = 0;
    for (uint64_t rest = usedColours; rest != 0; rest &= rest - 1) {
        const int colour = std::countr_zero(rest);
        uint32_t lane = bundles * width;
        for (uint32_t rank = 0; rank < maxManifoldPoints; ++rank) {
            for (Stripe& stripe : stripes)
                lane += std::exchange(stripe.lanes[colour][rank], lane);
        }
        colourEnds_[colour] = lane;
        const uint32_t own = divideRoundingUp(lane, width) - bundles;
        addBatch(bundles, own, colour == colours::overflow || own < fewestSharedBundles);
        bundles += own;
    }
    group.contactLanes = contactLanes_.data();
    group.contactBundles = contactBundles_.data();
    group.contactBundleCount = bundles;
}

void Workspace::place(Stripe& stripe, std::span<const uint32_t> links, uint32_t width) {
    ContactLane* lanes = contactLanes_.data();
    for (const uint32_t index : links) {
        const Link& link = group.links[index];
        const ContactLane lane{index, needsGhost(link) ? stripe.ghosts++ : none};
        if (lane.ghost != none)
            slots_[lane.ghost] = link.a;
        uint32_t& cursor = stripe.lanes[link.colour][rankOf(link)];
        lanes[cursor++] = lane;
        if (link.colour == colours::overflow || cursor == colourEnds_[link.colour]) {
            while (cursor % width != 0)
                lanes[cursor++] = lane;
        }
    }
}

void Workspace::addBatch(uint32_t first, uint32_t count, bool inOrder) {
    if (inOrder && batchCount != 0 && batches[batchCount - 1].inOrder)
        batches[batchCount - 1].count += count;
    else
        batches[batchCount++] = {first, count, inOrder};
}

}  // namespace keel::detail

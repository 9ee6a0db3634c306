#include "dynamics/solver/workspace.hpp"

namespace keel::detail {
namespace {

/// A colour with fewer bundles is not worth a barrier of its own.
constexpr uint32_t fewestSharedBundles = 4;
/// More bodies than this do not stay in a core's cache while the bundles stream through it.
constexpr uint32_t mostNearBodies = 6000;

/// A group's bodies are cut into a stretch for each worker, up to this many: each breaks up the bundles a little.
constexpr uint32_t mostStretches = 8;

}  // namespace

/// Within a colour, patches go by the stretch that their B is in, so that a worker meets the same bodies in every
/// colour. Within a stretch they go by their count of points, so that most bundles are of one kind. Those with no
/// colour keep their order.
class Workspace::LaneOrder {
public:
    struct Key {
        uint32_t stretch;
        uint32_t rank;
    };

    LaneOrder(const Island& merged, const Islands& islands, uint32_t teamSize)
        : placeOf_(islands.placeOf.data()), firstPlace_(merged.firstBody), stretchCount_(min(teamSize, mostStretches)),
          stretchesAPlace_((uint64_t{stretchCount_} << 32) / merged.bodyCount) {}

    uint32_t stretchCount() const { return stretchCount_; }

    /// Counts fall and rise by turns, so that like meets like where two stretches do.
    KEEL_INLINE Key keyOf(const Link& link) const {
        if (link.colour == colours::overflow)
            return {0, 0};
        const auto stretch =
            stretchCount_ == 1 ? 0 : static_cast<uint32_t>((placeOf_[link.b] - firstPlace_) * stretchesAPlace_ >> 32);
        return {stretch, stretch % 2 == 0 ? maxManifoldPoints - link.pointCount : link.pointCount - 1U};
    }

private:
    const uint32_t* placeOf_;
    uint32_t firstPlace_;
    uint32_t stretchCount_;
    uint64_t stretchesAPlace_;  ///< In units of 2^-32.
};

void Workspace::useAllocator(const Allocator& allocator) {
    const auto use = [&](auto&... buffers) {
        ((buffers = std::remove_reference_t<decltype(buffers)>(allocator)), ...);
    };
    use(tallies_, slots_, bodies_, masses_, rotations_, bodyBundles_, contactLanes_, contactBundles_, jointMemory_);
}

bool Workspace::reserve(const GroupPlan& plan, const Kernels& kernels, uint32_t teamSize) {
    const Island& merged = plan.merged;
    const size_t bodyBundles =
        divideRoundingUp(merged.bodyCount + merged.ghostCount + plan.joints.ghosts.count, kernels.width);
    const size_t contactBundles = size_t{merged.linkCount / kernels.width} +
                                  static_cast<size_t>(std::popcount(merged.colours)) + merged.overflowCount;
    const size_t bodies = bodyBundles * kernels.width;
    return tallies_.reserve(size_t{teamSize} * min(teamSize, mostStretches)) &&
           jointMemory_.reserve(plan.joints.bytes / cacheLine) && slots_.reserve(bodies) && bodies_.reserve(bodies) &&
           masses_.reserve(bodies) && rotations_.reserve(merged.tracksRotations ? bodies : 0) &&
           bodyBundles_.reserve(bodyBundles * kernels.bodyBundleBytes / cacheLine + 1) &&
           contactLanes_.reserve(contactBundles * kernels.width) &&
           contactBundles_.reserve(contactBundles * kernels.contactBundleBytes / cacheLine + 1);
}

void Workspace::arrange(Worker& worker, const GroupPlan& plan, const SubstepSettings& substep, const Islands& islands,
                        const JointSchedule& schedule, uint32_t width) {
    const std::span<const uint32_t> links = islands.linksOf(plan.merged);
    const LaneOrder order(plan.merged, islands, worker.teamSize());
    const std::span<Tally> tallies(tallies_.data(), size_t{worker.teamSize()} * order.stretchCount());
    const auto overStripes = [&](auto visit) {
        worker.shareStripes(links.size(), [&](size_t stripe, uint32_t begin, uint32_t end) {
            (this->*visit)(&tallies[stripe * order.stretchCount()], order, links.subspan(begin, end - begin), width);
        });
    };
    overStripes(&Workspace::count);
    worker.once([&] {
        group.substep = substep;
        group.bodiesAreFar = worker.teamSize() > 1 || plan.merged.bodyCount > mostNearBodies;
        layOutBodies(plan, islands, schedule, tallies, width);
        layOutContacts(plan.merged.colours, tallies, order.stretchCount(), width);
    });
    overStripes(&Workspace::place);
}

/// A patch with no colour gets a bundle to itself.
void Workspace::count(Tally* tallies, const LaneOrder& order, std::span<const uint32_t> links, uint32_t width) const {
    for (Tally& tally : std::span(tallies, order.stretchCount()))
        tally = {};
    for (const uint32_t index : links) {
        const Link& link = group.links[index];
        const auto [stretch, rank] = order.keyOf(link);
        Tally& tally = tallies[stretch];
        tally.lanes[link.colour][rank] += link.colour == colours::overflow ? width : 1;
        if (needsGhost(link)) {
            ++tally.ghosts;
            tally.lastGhost = link.a;
        }
    }
}

/// The group's own come first, then its joints' ghosts, then its links'. Spare lanes repeat the last, since another
/// worker may be changing one that is in an earlier bundle.
void Workspace::layOutBodies(const GroupPlan& plan, const Islands& islands, const JointSchedule& schedule,
                             std::span<Tally> tallies, uint32_t width) {
    const Island& merged = plan.merged;
    slots_.copyFrom({islands.bodyAt.data() + merged.firstBody, merged.bodyCount});
    for (uint32_t i = 0; i < plan.joints.ghosts.count; ++i)
        slots_.push(schedule.ghosts[plan.joints.ghosts.first + i]);
    uint32_t spare = slots_.back();
    for (Tally& tally : tallies) {
        spare = tally.ghosts != 0 ? tally.lastGhost : spare;
        slots_.resizeWithinRoom(slots_.size() + std::exchange(tally.ghosts, slots_.size()));
    }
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
    group.hasCompanion = merged.companion != none;
    group.jointMemory = jointMemory_.data();
}

void Workspace::layOutContacts(uint64_t usedColours, std::span<Tally> tallies, uint32_t stretchCount, uint32_t width) {
    batchCount = 0;
    uint32_t bundles = 0;
    for (uint64_t rest = usedColours; rest != 0; rest &= rest - 1) {
        const int colour = std::countr_zero(rest);
        uint32_t lane = bundles * width;
        for (uint32_t key = 0; key < stretchCount * maxManifoldPoints; ++key) {
            for (size_t i = key / maxManifoldPoints; i < tallies.size(); i += stretchCount)
                lane += std::exchange(tallies[i].lanes[colour][key % maxManifoldPoints], lane);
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

void Workspace::place(Tally* tallies, const LaneOrder& order, std::span<const uint32_t> links, uint32_t width) {
    ContactLane* lanes = contactLanes_.data();
    for (const uint32_t index : links) {
        const Link& link = group.links[index];
        const auto [stretch, rank] = order.keyOf(link);
        const ContactLane lane{index, needsGhost(link) ? tallies[stretch].ghosts++ : none};
        if (lane.ghost != none)
            slots_[lane.ghost] = link.a;
        uint32_t& cursor = tallies[stretch].lanes[link.colour][rank];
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

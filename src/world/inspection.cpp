// Asking a world what it holds, how it is set up, and what it uses.
#include "core/ledger.hpp"
#include "world/world_core.hpp"

#include <algorithm>

namespace keel {

using namespace detail;

namespace {

/// `idAt(slot)` is null for a free slot. `visit` may change the world, so nothing is kept from one slot to the next,
/// and slots that it adds are left out, or it might never end.
template <class Tag, class SlotCount, class IdAt>
uint32_t visitIds(const VisitCallback<Id<Tag>>& visit, SlotCount slotCount, IdAt idAt) {
    uint32_t visited = 0;
    for (uint32_t slot = 0, end = slotCount(); slot < min(end, slotCount()); ++slot) {
        if (const Id<Tag> id = idAt(slot)) {
            ++visited;
            if (!visit(id))
                break;
        }
    }
    return visited;
}

/// `visit` may change the body's list of joints, so its slots are copied first. If they do not fit, all the world's
/// are tried.
uint32_t visitJointsOf(const RigidState& rigid, BodyId body, const VisitCallback<JointId>& visit) {
    constexpr uint32_t room = 64;
    const Joints& joints = rigid.joints;
    uint32_t slots[room];
    uint32_t count = 0;
    joints.forEachOf(rigid.bodies, body.index, [&](uint32_t slot, uint32_t) { slots[count++ % room] = slot; });
    const auto idIfOfBody = [&](uint32_t slot) {
        const bool live = slot < joints.nodes.slots.size() && joints.nodes[slot].live;
        const bool ofBody = live && (joints.joints[slot].a == body.index || joints.joints[slot].b == body.index);
        return ofBody && rigid.bodies.find(body) != none ? joints.idOf(slot) : JointId{};
    };
    const auto slotCount = [&] { return joints.nodes.slots.size(); };
    if (count > room)
        return visitIds(visit, slotCount, idIfOfBody);
    std::sort(slots, slots + count);
    return visitIds(
        visit, [&] { return count; }, [&](uint32_t place) { return idIfOfBody(slots[place]); });
}

}  // namespace

uint32_t World::shapeCount() const { return core_->state.shapes.count(); }

bool World::contains(ShapeId id) const { return core_->state.shapes.find(id) != nullptr; }
bool World::contains(BodyId id) const { return core_->state.rigid.bodies.find(id) != none; }
bool World::contains(JointId id) const { return core_->state.rigid.joints.find(id) != none; }
bool World::contains(SoftBodyId id) const { return core_->state.sheets.find(id) != nullptr; }

uint32_t World::forEachShape(VisitCallback<ShapeId> visit) const {
    const ShapeTable& shapes = core_->state.shapes;
    return visitIds(
        visit, [&] { return shapes.slotCount(); }, [&](uint32_t slot) { return shapes.liveIdAt(slot); });
}

uint32_t World::forEachBody(VisitCallback<BodyId> visit) const {
    const Bodies& bodies = core_->state.rigid.bodies;
    return visitIds(
        visit, [&] { return bodies.info.slots.size(); },
        [&](uint32_t slot) { return bodies.info[slot].live ? bodies.idOf(slot) : BodyId{}; });
}

uint32_t World::forEachJoint(VisitCallback<JointId> visit) const {
    const Joints& joints = core_->state.rigid.joints;
    return visitIds(
        visit, [&] { return joints.nodes.slots.size(); },
        [&](uint32_t slot) { return joints.nodes[slot].live ? joints.idOf(slot) : JointId{}; });
}

Result<uint32_t> World::forEachJoint(BodyId body, VisitCallback<JointId> visit) const {
    KEEL_TRY(core_->read([&] { return contains(body) ? Status{} : invalidId("the body", body); }));
    return visitJointsOf(core_->state.rigid, body, visit);
}

uint32_t World::forEachSoftBody(VisitCallback<SoftBodyId> visit) const {
    const Sheets& sheets = core_->state.sheets;
    return visitIds(
        visit, [&] { return sheets.slotCount(); },
        [&](uint32_t slot) { return sheets.at(slot) != nullptr ? sheets.idOf(slot) : SoftBodyId{}; });
}

WorldDef World::definition() const {
    const WorldCore& world = *core_;
    const Workers& workers = world.workers;
    return {.gravity = gravity(),
            .stepRate = stepRate(),
            .substeps = world.state.settings.substeps,
            .threads = workers.count,
            .allowSleep = world.state.settings.allowSleep,
            .allocator = sourceOf(world.state.allocator),
            .scheduler = workers.scheduler.context == &world.threads ? Scheduler{} : workers.scheduler,
            .onError = world.onError,
            .simd = simd(),
            .maxStepsPerAdvance = world.maxStepsPerAdvance,
            .profiler = workers.profiler};
}

MemoryStats World::memoryStats() const { return statsOf(core_->state.allocator); }

StepCounters World::counters() const {
    StepCounters counters = core_->counters;
    // The step leaves these to be worked out here, since they take a pass over its islands.
    for (const Island& island : std::span(core_->islands.all.data(), counters.islands)) {
        counters.largestIsland = max(counters.largestIsland, island.bodyCount);
        counters.joints += island.jointCount;
    }
    return counters;
}

}  // namespace keel

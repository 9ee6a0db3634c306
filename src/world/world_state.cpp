#include "world/world_state.hpp"

namespace keel::detail {
namespace {

/// A visitor for `forEachBuffer`: gives each `RowChanges` the room for its arrays.
struct Coverer {
    auto byRow(RowChanges& changes) {
        return [&](const auto& column) { granted = granted && changes.cover(column); };
    }
    void operator()(const auto& /*whole*/) const {}

    bool granted = true;
};

/// Gives a snapshot's array room to spare, so that lengths which creep or flicker do not have a warm ring allocate. At
/// first it gets no more than the world's has. One that is then outgrown doubles, since fresh pages cost several
/// copies.
template <class T>
bool reserveToFollow(Buffer<T>& to, const Buffer<T>& from) {
    constexpr uint32_t leastRoom = 256;
    const uint32_t needed = min(max(from.size(), leastRoom), from.capacity());
    if (needed <= to.capacity())
        return true;
    return to.reserve(to.capacity() == 0 ? min(2 * needed, from.capacity()) : 2 * needed);
}

}  // namespace

WorldState::WorldState(const Allocator& ownAllocator)
    : allocator(ownAllocator), shapes(memoryFor(MemoryUse::Shapes)), sheets(memoryFor(MemoryUse::SoftBodies)),
      poseFeed(ownAllocator) {
    const auto allocateAs = [&](MemoryUse use) {
        return [memory = memoryFor(use)]<class T>([[maybe_unused]] T& member) {
            if constexpr (IsBuffer<T>)
                member = T(memory);
        };
    };
    // A new part does not compile until it is here.
    [[maybe_unused]] auto& [bodies, broadphase, contacts, joints, events, waters, hookCalls] = rigid;
    Bodies::forEachBuffer(allocateAs(MemoryUse::Bodies), bodies);
    Broadphase::forEachBuffer(allocateAs(MemoryUse::Bodies), broadphase);
    Contacts::forEachBuffer(allocateAs(MemoryUse::Contacts), contacts);
    Joints::forEachBuffer(allocateAs(MemoryUse::Joints), joints);
    EventLog::forEachBuffer(allocateAs(MemoryUse::Contacts), events);
    Pool<Water>::forEachBuffer(allocateAs(MemoryUse::Bodies), waters);
    SoftEvents::forEachBuffer(allocateAs(MemoryUse::SoftBodies), softEvents);
}

bool WorldState::takeSnapshotOf(const WorldState& world) {
    if (!copyFrom(world, false))
        return false;
    identity = world.identity;
    return true;
}

bool WorldState::restoreFrom(const WorldState& snapshot) {
    return rigid.reserve(snapshot.rigid.roomFor({})) && sheets.reserveToStep(snapshot.sheets) &&
           copyFrom(snapshot, true);
}

bool WorldState::noteComingStep() {
    if (!identity.isShared())
        return true;
    Coverer coverer;
    RigidState::forEachBuffer(coverer, rigid);
    rigid.noteAwake();
    return coverer.granted && shapes.coverChanges() && sheets.coverChanges();
}

bool WorldState::copyFrom(const WorldState& source, bool intoWorld) {
    bool granted = shapes.reserveToCopy(source.shapes) && sheets.reserveToCopy(source.sheets);
    const auto reserve = [&]<class T>([[maybe_unused]] T& to, [[maybe_unused]] const T& from) {
        if constexpr (IsBuffer<T>)
            granted = granted && (intoWorld ? to.reserve(from.size()) : reserveToFollow(to, from));
    };
    RigidState::forEachBuffer(reserve, rigid, source.rigid);
    SoftEvents::forEachBuffer(reserve, softEvents, source.softEvents);
    if (!granted)
        return false;

    const StateCopier copy{.intoWorld = intoWorld,
                           .related = !identity.empty() && identity.begin() == source.identity.begin()};
    RigidState::forEachBuffer(copy, rigid, source.rigid);
    SoftEvents::forEachBuffer(copy, softEvents, source.softEvents);
    shapes.copyFrom(source.shapes, copy);
    sheets.copyFrom(source.sheets, copy);
    settings = source.settings;
    stepSeconds = source.stepSeconds;
    stepCount = source.stepCount;
    return true;
}

}  // namespace keel::detail

#include "c/call.hpp"

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(WorldDef)

struct KeelSnapshot : Boxed<Snapshot> {
    static constexpr const char* name = "KeelSnapshot";
};

KeelBool keelSimdIsSupported(KeelSimd simd) {
    return asC<KeelBool>(EnumMapping<Simd>::knows(simd) && isSupported(static_cast<Simd>(simd)));
}

const char* keelSimdName(KeelSimd simd) { return nameInC<Simd>(simd); }

KeelStatus keelWorldCreate(const KeelWorldDef* def, KeelWorld** world, KeelError* error) {
    const auto create = [](const WorldDef& native) { return createWorld(native, World::create); };
    return callFor(newHandle(world), error, create, orDefault(def));
}

void keelWorldDestroy(KeelWorld* world) {
    if (world != nullptr && world->owned)
        destroyHandle(world);
}

KeelStatus keelWorldDefinition(const KeelWorld* world, KeelWorldDef* def, size_t defSize, KeelError* error) {
    return callFor(into(def, defSize), error, &World::definition, world);
}

KeelStatus keelWorldStep(KeelWorld* world, KeelStepInfo* info, size_t infoSize, KeelError* error) {
    const auto step = [](World* native, const Into<KeelStepInfo>& out) {
        const StepInfo done = native->step();
        out.put(done);
        return done.status;
    };
    return call(error, step, world, intoIfWanted(info, infoSize));
}

KeelStatus keelWorldAdvance(KeelWorld* world, double seconds, KeelBeforeStep beforeStep, KeelAfterStep afterStep,
                            void* context, KeelAdvanceInfo* info, size_t infoSize, KeelError* error) {
    const auto before = [&] {
        if (beforeStep != nullptr)
            beforeStep(context);
    };
    const auto advance = [&](World* native, const Into<KeelAdvanceInfo>& out) {
        const AdvanceInfo done = native->advance(seconds, before, Listener<KeelStepInfo>{afterStep, context});
        out.put(done);
        return done.status;
    };
    return call(error, advance, world, intoIfWanted(info, infoSize));
}

uint64_t keelWorldHash(const KeelWorld* world) { return get<uint64_t>(world, &World::hash); }
uint64_t keelWorldStepCount(const KeelWorld* world) { return get<uint64_t>(world, &World::stepCount); }
float keelWorldStepRate(const KeelWorld* world) { return get<float>(world, &World::stepRate); }
KeelSimd keelWorldSimd(const KeelWorld* world) { return get<KeelSimd>(world, &World::simd); }
KeelVec3 keelWorldGravity(const KeelWorld* world) { return get<KeelVec3>(world, &World::gravity); }

KeelStatus keelWorldSetGravity(KeelWorld* world, KeelVec3 gravity, KeelError* error) {
    return call(error, &World::setGravity, world, gravity);
}

KeelStatus keelWorldValidate(const KeelWorld* world, KeelError* error) { return call(error, &World::validate, world); }

KeelStatus keelWorldProfile(const KeelWorld* world, KeelStepProfile* profile, size_t profileSize, KeelError* error) {
    return callFor(into(profile, profileSize), error, &World::profile, world);
}

KeelStatus keelWorldCounters(const KeelWorld* world, KeelStepCounters* counters, size_t countersSize,
                             KeelError* error) {
    return callFor(into(counters, countersSize), error, &World::counters, world);
}

KeelStatus keelWorldMemoryStats(const KeelWorld* world, KeelMemoryStats* stats, size_t statsSize, KeelError* error) {
    return callFor(into(stats, statsSize), error, &World::memoryStats, world);
}

KeelStatus keelSnapshotCreate(const KeelAllocator* allocator, KeelSnapshot** snapshot, KeelError* error) {
    const auto create = [](const Allocator& native) {
        return createHandle<KeelSnapshot>(
            native, [](KeelSnapshot& made) { return moveInto<Snapshot>(made.native, Snapshot{}); });
    };
    return callFor(newHandle(snapshot), error, create, orDefault(allocator));
}

void keelSnapshotDestroy(KeelSnapshot* snapshot) { destroyHandle(snapshot); }

KeelBool keelSnapshotEmpty(const KeelSnapshot* snapshot) {
    return asC<KeelBool>(snapshot == nullptr || snapshot->native->empty());
}

KeelStatus keelWorldSnapshot(const KeelWorld* world, KeelSnapshot* snapshot, KeelError* error) {
    return call(
        error, [](const World* native, Snapshot* copy) { return native->snapshot(*copy); }, world, snapshot);
}

KeelStatus keelWorldRestore(KeelWorld* world, const KeelSnapshot* snapshot, KeelError* error) {
    return call(
        error, [](World* native, const Snapshot* copy) { return native->restore(*copy); }, world, snapshot);
}

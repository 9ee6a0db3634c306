// The settings, the shapes and the events.
#include "world/saves/sections.hpp"
#include "world/saves/shape_codec.hpp"

#include <tuple>

namespace keel::detail::saving {

struct SavedSettings {
    uint64_t stepCount = 0;
    Vec3 gravity{};
    float stepRate = 0;
    uint32_t substeps = 0;
    bool allowSleep = true;
};
KEEL_RECORD(SavedSettings, stepCount, gravity, stepRate, substeps, allowSleep);

struct SavedShape {
    const Shape* geometry = nullptr;
    bool goesWithItsBodies = false;
};
KEEL_RECORD(SavedShape, geometry, goesWithItsBodies);

struct SavedEvents {
    List<ContactEvent> contactBegins;
    List<ContactEvent> contactEnds;
    List<SensorEvent> sensorEnters;
    List<SensorEvent> sensorExits;
    List<BodyId> outOfRange;
    List<JointBreakEvent> jointBreaks;
    List<HitEvent> hits;
    List<BodyId> moved;
    List<BodyId> fellAsleep;
    List<SensorChange> sensorChanges;
    List<TearEvent> tears;
    List<VertexSplit> vertexSplits;
    List<SoftSensorEvent> softSensorEnters;
    List<SoftSensorEvent> softSensorExits;
    List<SoftBodyId> softOutOfRange;
    List<PairEvent> pending;
    bool hasCrossings = false;
    List<SoftSensorEvent> softVisits;
};
KEEL_RECORD(SavedEvents, contactBegins, contactEnds, sensorEnters, sensorExits, outOfRange, jointBreaks, hits, moved,
            fellAsleep, sensorChanges, tears, vertexSplits, softSensorEnters, softSensorExits, softOutOfRange, pending,
            hasCrossings, softVisits);

namespace {

/// At the highest rate this is centuries.
constexpr uint64_t mostSteps = uint64_t{1} << 48;

/// Whether every id in an event, stale or not, has a slot in the world.
struct IdCheck {
    const WorldState& state;

    bool operator()(BodyId id) const { return id && id.index < state.rigid.bodies.info.slots.size(); }
    bool operator()(JointId id) const { return id && id.index < state.rigid.joints.nodes.slots.size(); }
    bool operator()(SoftBodyId id) const { return id && id.index < state.sheets.slotCount(); }
    bool operator()(const JointBreakEvent& event) const {
        return (*this)(event.joint) && (!event.a || (*this)(event.a)) && (*this)(event.b);
    }

    template <class T>
    bool operator()(const List<T>& list) const {
        bool sound = true;
        for (const T& item : list.items)
            sound = sound && (*this)(item);
        return sound;
    }

    template <class T>
    bool operator()(const T& value) const {
        if constexpr (Listed<T>)
            return Fields<T>::apply(value, [this](const auto&... fields) { return ((*this)(fields) && ...); });
        else
            return true;
    }
};

void checkEvents(Reader& in, const SavedEvents& saved, const WorldState& state) {
    in.require(IdCheck{state}(saved), "an event has an id that the world never gave");
    for (const TearEvent& tear : saved.tears.items)
        in.require(uint64_t{tear.firstSplit} + tear.splitCount <= saved.vertexSplits.items.size(),
                   "a tear has more splits than there are");
    const std::span<const SoftSensorEvent> visits = saved.softVisits.items;
    for (size_t i = 1; i < visits.size(); ++i)
        in.require(std::tie(visits[i - 1].visitor, visits[i - 1].sensor) <
                       std::tie(visits[i].visitor, visits[i].sensor),
                   "the soft bodies in sensors are out of order");
}

}  // namespace

void writeSettings(Writer& out, const WorldState& state) {
    const StepSettings& settings = state.settings;
    write(out, SavedSettings{state.stepCount, toApi(settings.gravity), static_cast<float>(1 / state.stepSeconds),
                             settings.substeps, settings.allowSleep});
}

uint64_t readSettings(Reader& in, WorldDef& def) {
    const auto saved = read<SavedSettings>(in);
    def = {.gravity = saved.gravity,
           .stepRate = saved.stepRate,
           .substeps = saved.substeps,
           .allowSleep = saved.allowSleep};
    in.require(checkWorld(def));
    in.require(saved.stepCount <= mostSteps, "the count of steps is more than a world could take");
    return saved.stepCount;
}

void writeShapes(Writer& out, const WorldState& state) {
    const Pool<ShapeSlot>& pool = state.shapes.slots();
    ShapesWritten written(out.allocator());
    out.shapes = &written;
    writeSlots(
        out, {DifferenceKind::Shape, "shapes"}, pool.slots.size(), pool.freeSlots,
        [&](uint32_t slot) {
            return SlotState{pool[slot].shape != nullptr, pool[slot].generation};
        },
        [&](uint32_t slot) {
            write(out, SavedShape{pool[slot].shape, pool[slot].life == ShapeLife::WhileUsed});
        });
    out.shapes = nullptr;
}

void readShapes(Reader& in, WorldCore& world) {
    ShapeTable& table = world.state.shapes;
    const Result<Geometry> standIn = cook(Sphere{}, in.allocator());  // Holds a free slot until its turn to be freed.
    if (!in.requireMemory(standIn.has_value()))
        return;
    ShapesRead shapes(world.state.memoryFor(MemoryUse::Shapes));
    in.shapes = &shapes;
    const auto append = [&](uint32_t slot, SlotState state) {
        const SavedShape saved = state.live ? read<SavedShape>(in) : SavedShape{GeometryAccess::shapeOf(*standIn)};
        if (saved.geometry == nullptr)
            return in.fail(ErrorCode::FileMalformed, "a shape has no geometry");
        in.require(!saved.goesWithItsBodies || saved.geometry->isConvex(), "a piece is not convex");
        if (!in.requireMemory(table.reserveMore(1)))
            return;
        table.add(*saved.geometry, saved.goesWithItsBodies ? ShapeLife::WhileUsed : ShapeLife::UntilRemoved);
        table.setGeneration(slot, state.generation);
    };
    readSlots(in, limits::maxBodies, append, [&](uint32_t slot) {
        table.remove({slot, table.slots()[slot].generation});
    });
    in.shapes = nullptr;
}

void writeEvents(Writer& out, const WorldState& state) {
    const EventLog& log = state.rigid.events;
    const SoftEvents& soft = state.softEvents;
    Buffer<SoftSensorEvent> visits(out.allocator());
    for (const SensorVisit& visit : soft.visits) {
        if (visit.inside && !visits.tryPush({visit.sensor, visit.visitor}))
            return out.refuse();
    }
    out.finiteOnly = true;
    writeAs(out, "events",
            SavedEvents{log.contactBegins, log.contactEnds, log.sensorEnters, log.sensorExits, log.outOfRange,
                        log.jointBreaks, log.hits, log.moved, log.fellAsleep, log.sensorChanges, soft.tears,
                        soft.vertexSplits, soft.sensorEnters, soft.sensorExits, soft.outOfRange, log.pending,
                        log.hasCrossings, visits});
}

void readEvents(Reader& in, WorldCore& world) {
    EventLog& log = world.state.rigid.events;
    SoftEvents& soft = world.state.softEvents;
    auto saved = read<SavedEvents>(in);
    checkEvents(in, saved, world.state);
    const auto keep = [&](auto& events, const auto& list) { in.requireMemory(events.assign(list.items)); };
    keep(log.contactBegins, saved.contactBegins);
    keep(log.contactEnds, saved.contactEnds);
    keep(log.sensorEnters, saved.sensorEnters);
    keep(log.sensorExits, saved.sensorExits);
    keep(log.outOfRange, saved.outOfRange);
    keep(log.jointBreaks, saved.jointBreaks);
    keep(log.hits, saved.hits);
    keep(log.moved, saved.moved);
    keep(log.fellAsleep, saved.fellAsleep);
    keep(log.sensorChanges, saved.sensorChanges);
    keep(soft.tears, saved.tears);
    keep(soft.vertexSplits, saved.vertexSplits);
    keep(soft.sensorEnters, saved.softSensorEnters);
    keep(soft.sensorExits, saved.softSensorExits);
    keep(soft.outOfRange, saved.softOutOfRange);
    keep(log.pending, saved.pending);
    log.hasCrossings = saved.hasCrossings;
    // With no situation to match, each is tested again in the next step.
    for (const SoftSensorEvent& visit : saved.softVisits.items)
        in.requireMemory(soft.visits.tryPush({visit.visitor, visit.sensor, 0, true}));
}

}  // namespace keel::detail::saving

#include "c/call.hpp"

#include <span>

using namespace keel;
using namespace keel::c;

namespace {

template <class C>
KeelStatus listEvents(const KeelWorld* world, std::span<const NativeOf<C>> Events::*which, const List<C>& list,
                      KeelError* error) {
    return callFor(
        list, error, [which](const World* native) { return native->events().*which; }, world);
}

}  // namespace

/// Defines `keelEventsNAME`, for a list of events or of ids.
/// @{
#define KEEL_DEFINE_EVENTS(Name, field, C)                                                                             \
    KeelStatus keelEvents##Name(const KeelWorld* world, C* events, size_t eventSize, size_t capacity, size_t* count,   \
                                KeelError* error) {                                                                    \
        return listEvents<C>(world, &Events::field, {events, eventSize, capacity, count}, error);                      \
    }
#define KEEL_DEFINE_EVENT_IDS(Name, field, C)                                                                          \
    KeelStatus keelEvents##Name(const KeelWorld* world, C* ids, size_t capacity, size_t* count, KeelError* error) {    \
        return listEvents(world, &Events::field, idList(ids, capacity, count), error);                                 \
    }
/// @}

KEEL_DEFINE_EVENTS(ContactBegins, contactBegins, KeelContactEvent)
KEEL_DEFINE_EVENTS(ContactEnds, contactEnds, KeelContactEvent)
KEEL_DEFINE_EVENTS(SensorEnters, sensorEnters, KeelSensorEvent)
KEEL_DEFINE_EVENTS(SensorExits, sensorExits, KeelSensorEvent)
KEEL_DEFINE_EVENT_IDS(OutOfRange, outOfRange, KeelBodyId)
KEEL_DEFINE_EVENTS(JointBreaks, jointBreaks, KeelJointBreakEvent)
KEEL_DEFINE_EVENTS(Hits, hits, KeelHitEvent)
KEEL_DEFINE_EVENT_IDS(Moved, moved, KeelBodyId)
KEEL_DEFINE_EVENT_IDS(FellAsleep, fellAsleep, KeelBodyId)
KEEL_DEFINE_EVENTS(SensorChanges, sensorChanges, KeelSensorChange)
KEEL_DEFINE_EVENTS(Tears, tears, KeelTearEvent)
KEEL_DEFINE_EVENTS(VertexSplits, vertexSplits, KeelVertexSplit)
KEEL_DEFINE_EVENTS(SoftSensorEnters, softSensorEnters, KeelSoftSensorEvent)
KEEL_DEFINE_EVENTS(SoftSensorExits, softSensorExits, KeelSoftSensorEvent)
KEEL_DEFINE_EVENT_IDS(SoftOutOfRange, softOutOfRange, KeelSoftBodyId)

KeelStatus keelWorldEventCounts(const KeelWorld* world, KeelEventCounts* counts, size_t countsSize, KeelError* error) {
    return callFor(into(counts, countsSize), error, &World::events, world);
}

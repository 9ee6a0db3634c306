#pragma once

#include "core/buffer.hpp"

#include <keel/events.hpp>

namespace keel::detail {

enum class PairEventKind : uint8_t { ContactBegin, ContactEnd, SensorEnter, SensorExit };

struct PairEvent {
    BodyId first;  ///< Body A, or the sensor.
    BodyId second;
    PairEventKind kind{};
    uint64_t firstUserData = 0;  ///< Taken at once, since the body may be gone when this is published.
    uint64_t secondUserData = 0;
};

/// Events gather here during a step and the calls before it, and are sorted into the game's arrays as it ends.
struct EventLog {
    Buffer<PairEvent> pending;
    /// `pending` has the sensors that were crossed in the last step: this one was refused, and is being tried again.
    bool hasCrossings = false;

    Buffer<ContactEvent> contactBegins;
    Buffer<ContactEvent> contactEnds;
    Buffer<SensorEvent> sensorEnters;
    Buffer<SensorEvent> sensorExits;
    Buffer<BodyId> outOfRange;
    Buffer<JointBreakEvent> jointBreaks;
    Buffer<HitEvent> hits;
    Buffer<BodyId> moved;
    Buffer<BodyId> fellAsleep;
    Buffer<SensorChange> sensorChanges;

    /// Empties the game's arrays.
    void retire();
    /// Makes room in them for what is pending and `moreContacts` besides.
    [[nodiscard]] bool reserveToPublish(size_t moreContacts);
    void publish();
    Events view() const;

    static void forEachBuffer(auto&& visit, auto&... all) {
        visit(all.pending...);
        visit(all.hasCrossings...);
        visit(all.contactBegins...);
        visit(all.contactEnds...);
        visit(all.sensorEnters...);
        visit(all.sensorExits...);
        visit(all.outOfRange...);
        visit(all.jointBreaks...);
        visit(all.hits...);
        visit(all.moved...);
        visit(all.fellAsleep...);
        visit(all.sensorChanges...);
    }
};

}  // namespace keel::detail

#pragma once

#include "soft/sheets.hpp"

#include <keel/events.hpp>

namespace keel::detail {

/// A soft body and a sensor whose boxes overlap.
struct SensorVisit {
    SoftBodyId visitor;
    BodyId sensor;
    uint64_t situation;  ///< A hash of all that decides `inside`, so that a pair at rest is not tested again.
    bool inside;
};

/// What the last step tells the game about soft bodies, and what the game has been told of sensors so far.
struct SoftEvents {
    Buffer<SensorVisit> visits;  ///< By visitor, then sensor. The ids may be stale.

    Buffer<TearEvent> tears;
    Buffer<VertexSplit> vertexSplits;
    Buffer<SoftSensorEvent> sensorEnters;
    Buffer<SoftSensorEvent> sensorExits;
    Buffer<SoftBodyId> outOfRange;

    /// Empties the game's arrays.
    void retire() {
        tears.clear();
        vertexSplits.clear();
        sensorEnters.clear();
        sensorExits.clear();
        outOfRange.clear();
    }

    /// There must be room for every sheet.
    void logRunaways(const Sheets& sheets) {
        sheets.forEach([&](uint32_t slot, Sheet& sheet) {
            if (!sheet.inRange && !std::exchange(sheet.knownLost, true))
                outOfRange.push(sheets.idOf(slot));
        });
    }

    Events addedTo(Events events) const {
        events.tears = tears;
        events.vertexSplits = vertexSplits;
        events.softSensorEnters = sensorEnters;
        events.softSensorExits = sensorExits;
        events.softOutOfRange = outOfRange;
        return events;
    }

    static void forEachBuffer(auto&& visit, auto&... all) {
        visit(all.visits...);
        visit(all.tears...);
        visit(all.vertexSplits...);
        visit(all.sensorEnters...);
        visit(all.sensorExits...);
        visit(all.outOfRange...);
    }
};

}  // namespace keel::detail

#include "dynamics/event_log.hpp"

namespace keel::detail {

void EventLog::retire() {
    contactBegins.clear();
    contactEnds.clear();
    sensorEnters.clear();
    sensorExits.clear();
    outOfRange.clear();
    jointBreaks.clear();
    hits.clear();
    moved.clear();
    fellAsleep.clear();
    sensorChanges.clear();
}

bool EventLog::reserveToPublish(size_t moreContacts) {
    size_t counts[4] = {moreContacts, moreContacts, 0, 0};
    for (const PairEvent& event : pending)
        ++counts[static_cast<size_t>(event.kind)];
    return contactBegins.reserve(counts[0]) && contactEnds.reserve(counts[1]) && sensorEnters.reserve(counts[2]) &&
           sensorExits.reserve(counts[3]) && sensorChanges.reserve(counts[2] + counts[3]) &&
           hits.reserveAmply(moreContacts);
}

void EventLog::publish() {
    for (const auto& [first, second, kind, firstData, secondData] : pending) {
        if (kind == PairEventKind::ContactBegin || kind == PairEventKind::ContactEnd) {
            (kind == PairEventKind::ContactBegin ? contactBegins : contactEnds)
                .push({first, second, firstData, secondData});
        } else {
            (kind == PairEventKind::SensorEnter ? sensorEnters : sensorExits)
                .push({first, second, firstData, secondData});
            sensorChanges.push({first, second, kind == PairEventKind::SensorEnter, firstData, secondData});
        }
    }
    pending.clear();
    hasCrossings = false;
}

Events EventLog::view() const {
    return {contactBegins, contactEnds, sensorEnters, sensorExits, outOfRange,
            jointBreaks,   hits,        moved,        fellAsleep,  sensorChanges};
}

}  // namespace keel::detail

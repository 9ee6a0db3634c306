#pragma once

#include "dynamics/bodies.hpp"
#include "soft/sheet.hpp"

#include <keel/queries.hpp>

namespace keel::detail {

/// If the filter has an `accept`, the caller holds a `WorldCore::Reading`.
inline bool sees(const QueryFilter& filter, const Bodies& bodies, uint32_t body) {
    const BodyInfo& info = bodies.info[body];
    const BodyId id = bodies.idOf(body);
    return (info.filter.category & filter.mask) != 0 && (filter.sensors || !info.sensor) && id != filter.ignore &&
           (filter.accept == nullptr || filter.accept(filter.context, id));
}

inline bool sees(const QueryFilter& filter, const Sheet& sheet) {
    return filter.softBodies && (sheet.settings.filter.category & filter.mask) != 0 && sheet.inRange;
}

}  // namespace keel::detail

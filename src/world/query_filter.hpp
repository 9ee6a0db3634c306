#pragma once

#include "dynamics/bodies.hpp"
#include "soft/sheet.hpp"

#include <keel/queries.hpp>

namespace keel::detail {

inline bool sees(const QueryFilter& filter, const Bodies& bodies, uint32_t body) {
    const BodyInfo& info = bodies.info[body];
    return (info.filter.category & filter.mask) != 0 && (filter.sensors || !info.sensor) &&
           bodies.idOf(body) != filter.ignore;
}

inline bool sees(const QueryFilter& filter, const Sheet& sheet) {
    return filter.softBodies && (sheet.settings.filter.category & filter.mask) != 0 && sheet.inRange;
}

}  // namespace keel::detail

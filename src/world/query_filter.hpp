#pragma once

#include "dynamics/bodies.hpp"

#include <keel/queries.hpp>

namespace keel::detail {

inline bool sees(const QueryFilter& filter, const Bodies& bodies, uint32_t body) {
    const BodyInfo& info = bodies.info[body];
    return (info.filter.category & filter.mask) != 0 && (filter.sensors || !info.sensor) &&
           bodies.idOf(body) != filter.ignore;
}

}  // namespace keel::detail

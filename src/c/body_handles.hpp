// In C, a world and an id stand for the handle of a rigid or soft body.
#pragma once

#include "c/call.hpp"

namespace keel::c {

auto handleOf(auto& world, KeelBodyId id) { return world.body(asNative(id)); }
auto handleOf(auto& world, KeelSoftBodyId id) { return world.softBody(asNative(id)); }

/// For reading. With a null world, it is of nothing.
template <class Id>
auto viewOf(const KeelWorld* world, Id id) -> decltype(handleOf(std::as_const(*world->native), id)) {
    if (world == nullptr)
        return {};
    return handleOf(std::as_const(*world->native), id);
}

/// For changing, as an argument of `call`.
template <class Id>
struct HandleIn {
    KeelWorld* world;
    Id id;

    auto take(Reader& reader) const {
        World* native = c::take(reader, world);
        return native != nullptr ? handleOf(*native, id) : decltype(handleOf(*native, id)){};
    }
};

template <class Id>
HandleIn<Id> handleIn(KeelWorld* world, Id id) {
    return {world, id};
}

}  // namespace keel::c

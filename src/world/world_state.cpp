#include "world/world_state.hpp"

namespace keel::detail {
namespace {

template <class T>
concept IsBuffer = requires(T buffer) {
    buffer.capacity();
};

}  // namespace

WorldState::WorldState(const Allocator& ownAllocator)
    : allocator(ownAllocator), shapes(ownAllocator), sheets(ownAllocator) {
    const auto useAllocator = [&]<class T>([[maybe_unused]] T& member) {
        if constexpr (IsBuffer<T>)
            member = T(allocator);
    };
    RigidState::forEachBuffer(useAllocator, rigid);
    SoftEvents::forEachBuffer(useAllocator, softEvents);
}

bool WorldState::copyFrom(const WorldState& source) {
    bool granted = shapes.reserveToCopy(source.shapes) && sheets.reserveToCopy(source.sheets);
    const auto reserve = [&]<class T>([[maybe_unused]] T& to, [[maybe_unused]] const T& from) {
        if constexpr (IsBuffer<T>)
            granted = granted && to.reserve(from.size());
    };
    RigidState::forEachBuffer(reserve, rigid, source.rigid);
    SoftEvents::forEachBuffer(reserve, softEvents, source.softEvents);
    if (!granted)
        return false;

    const auto copy = []<class T>(T& to, const T& from) {
        if constexpr (IsBuffer<T>)
            to.copyFrom(from);
        else
            to = from;
    };
    RigidState::forEachBuffer(copy, rigid, source.rigid);
    SoftEvents::forEachBuffer(copy, softEvents, source.softEvents);
    shapes.copyFrom(source.shapes);
    sheets.copyFrom(source.sheets);
    settings = source.settings;
    stepSeconds = source.stepSeconds;
    stepCount = source.stepCount;
    return true;
}

}  // namespace keel::detail

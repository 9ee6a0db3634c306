#include "c/handles.hpp"

#include <cstring>

void KeelWorld::keep(keel::ErrorCallback& callback) {
    if (callback.context == nullptr)
        return;
    onError = *static_cast<const KeelErrorCallback*>(callback.context);
    callback.context = &onError;
}

void KeelWorld::keep(keel::ContactHooks& hooks, bool asSecond) {
    if (hooks.context == nullptr)
        return;
    KeelContactHooks& copy = contactHooks[asSecond ? 1 : 0];
    copy = *static_cast<const KeelContactHooks*>(hooks.context);
    hooks.context = &copy;
}

void keelStorageFree(KeelStorage* storage) { delete storage; }

namespace keel::c {

namespace {

/// Changes which shape a `Geometry` refers to, without counting references.
void pointAt(Geometry& geometry, const KeelGeometry* handle) {
    static_assert(sizeof(Geometry) == sizeof(const void*));
    std::memcpy(static_cast<void*>(&geometry), &handle, sizeof(const void*));
}

}  // namespace

Error refuseHandle(const ErrorCallback& onError) {
    return detail::reportedTo(onError, Status(detail::outOfMemory("a handle"))).error();
}

const KeelGeometry* borrow(const Geometry& geometry) { return static_cast<const KeelGeometry*>(geometry.identity()); }

KeelGeometry* handOver(Geometry geometry) {
    auto* handle = const_cast<KeelGeometry*>(borrow(geometry));
    pointAt(geometry, nullptr);
    return handle;
}

Geometry takeOver(KeelGeometry* handle) {
    Geometry geometry;
    pointAt(geometry, handle);
    return geometry;
}

Geometry share(const KeelGeometry* handle) {
    Geometry borrowed = takeOver(const_cast<KeelGeometry*>(handle));
    Geometry copy = borrowed;
    pointAt(borrowed, nullptr);
    return copy;
}

}  // namespace keel::c

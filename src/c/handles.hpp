// What is behind the C API's opaque pointers.
#pragma once

#include "core/error.hpp"
#include "core/memory.hpp"

#include <keel/keel.h>
#include <keel/world.hpp>

#include <memory>
#include <optional>
#include <utility>
#include <vector>

struct KeelWorld {
    keel::World* native = nullptr;  ///< `owned`, or a replay's world.
    keel::Allocator allocator{};

    // The C++ world's hooks point at these.
    KeelErrorCallback onError{};
    KeelContactHooks contactHooks[2]{};  ///< Two, so that a change that is refused leaves the one in use alone.
    bool usesSecondHooks = false;
    bool settingHooks = false;

    std::optional<keel::World> owned{};

    /// Copies the C functions that a hook from `fromC` relays to, and points it at the copy.
    /// @{
    void keep(keel::ErrorCallback& callback);
    void keep(keel::ContactHooks& hooks, bool asSecond = false);
    /// @}
};

struct KeelStorage {
    std::vector<std::shared_ptr<void>> kept;

    template <class T>
    T& keep(T value) {
        kept.push_back(std::make_shared<T>(std::move(value)));
        return *static_cast<T*>(kept.back().get());
    }
};

namespace keel::c {

/// The base of a handle that holds one C++ object.
template <class Native>
struct Boxed {
    Allocator allocator{};
    std::optional<Native> native{};
};

template <class Handle>
void destroyHandle(Handle* handle) {
    if (handle != nullptr)
        detail::destroyObject(handle->allocator, handle);
}

Error refuseHandle(const ErrorCallback& onError);

/// A new handle that `fill(handle)`, which returns a `Status`, has completed. `onError` hears if there is no memory for
/// it.
template <class Handle, class Fill>
Result<Handle*> createHandle(const Allocator& allocator, Fill fill, ErrorCallback onError = {}) {
    const auto destroy = [](Handle* unfinished) { destroyHandle(unfinished); };
    std::unique_ptr<Handle, decltype(destroy)> handle(detail::createObject<Handle>(allocator), destroy);
    if (handle == nullptr)
        return refuseHandle(onError);
    handle->allocator = allocator;
    KEEL_TRY(fill(*handle));
    return handle.release();
}

/// Moves a result's value into a handle's place for it.
template <class T>
Status moveInto(std::optional<T>& place, Result<T> result) {
    KEEL_TRY(result);
    place.emplace(std::move(*result));
    return {};
}

/// A handle to the world that `make(options)` returns. `options` is a `WorldDef` or `LoadOptions` from `fromC`.
template <class Options, class Make>
Result<KeelWorld*> createWorld(Options options, Make make) {
    const auto fill = [&](KeelWorld& world) -> Status {
        world.keep(options.onError);
        if constexpr (requires { options.contactHooks; })
            world.keep(options.contactHooks);
        KEEL_TRY(moveInto(world.owned, make(options)));
        world.native = &*world.owned;
        return {};
    };
    return createHandle<KeelWorld>(options.allocator, fill, options.onError);
}

/// A `KeelGeometry*` is the one pointer that a `Geometry` holds. So it needs no memory, and one shape has one address.
/// @{
const KeelGeometry* borrow(const Geometry& geometry);
/// The handle takes over the reference.
KeelGeometry* handOver(Geometry geometry);
/// Takes over the handle's reference.
Geometry takeOver(KeelGeometry* handle);
/// A further reference.
Geometry share(const KeelGeometry* handle);
/// @}

}  // namespace keel::c

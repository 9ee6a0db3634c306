#include "c/call.hpp"

#include <new>

namespace keel::c {

using detail::makeError;

KeelStatus finish(const Status& status, KeelError* error) {
    if (!status && error != nullptr)
        *error = asC<KeelError>(status.error());
    return asC<KeelStatus>(status);
}

Error caughtError() {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return makeError(ErrorCode::OutOfMemory, "the C++ heap refused memory for a copy of an argument or a result");
    } catch (...) {
    }
#endif
    return makeError(ErrorCode::InvalidOperation, "an exception reached the C API; a hook or callback must not throw");
}

Status checkCapacity(const World* world, std::size_t capacity, std::size_t needed, const char* what) {
    if (capacity >= needed)
        return {};
    const Error error = makeError(ErrorCode::InvalidArgument, "capacity is {}, but there may be {} {}; give that many",
                                  capacity, needed, what);
    return world != nullptr ? world->report(error) : error;
}

const World* take(Reader& reader, const KeelWorld* world) {
    if (!reader.checkGiven(world, "KeelWorld"))
        return nullptr;
    reader.reportTo(*world->native);
    return world->native;
}

World* take(Reader& reader, KeelWorld* world) {
    if (take(reader, static_cast<const KeelWorld*>(world)) == nullptr)
        return nullptr;
    // Other languages have no const to keep a caller from this.
    if (!world->owned)
        reader.check(
            makeError(ErrorCode::InvalidOperation,
                      "a replay's world cannot be changed; restore a snapshot of it into a world of your own"));
    return world->native;
}

Geometry take(Reader& reader, const KeelGeometry* geometry) {
    reader.checkGiven(geometry, "KeelGeometry");
    return share(geometry);
}

}  // namespace keel::c

// Keeping exceptions inside keel::io. It throws nothing itself, but the standard library and the game's functions may.
#pragma once

#include "io/report.hpp"

#include <exception>

namespace keel::detail::reading {

/// What `work()` returns. If that throws, an error with the code `ifThrown`, unless it was for lack of memory.
template <class Work>
auto withoutExceptions([[maybe_unused]] ErrorCode ifThrown, Work work) -> decltype(work()) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return failure(ErrorCode::OutOfMemory, "memory ran out for the file's contents");
    } catch (const std::exception& problem) {
        return failure(ifThrown, problem.what());
    } catch (...) {
        return failure(ifThrown, "ReadOptions.readBuffer or another hook threw; return an Error instead");
    }
#else
    return work();
#endif
}

/// The same, with the file's `name()` before any error.
template <class Name, class Work>
auto inNamedFile(Name name, ErrorCode ifThrown, Work work) {
    // Naming the file takes memory too.
    return withoutExceptions(ifThrown, [&]() -> decltype(work()) {
        auto outcome = withoutExceptions(ifThrown, work);
        if (!outcome)
            return located(shortName(name()), outcome.error());
        return outcome;
    });
}

}  // namespace keel::detail::reading

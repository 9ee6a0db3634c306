// Making errors, without allocating.
#pragma once

#include "core/base.hpp"

#include <keel/hooks.hpp>
#include <keel/result.hpp>

#include <fmt/core.h>

/// Returns the error of a `Status` or `Result` from the calling function.
#define KEEL_TRY(expression)                                                                                           \
    do {                                                                                                               \
        if (const auto& keelOutcome = (expression); !keelOutcome)                                                      \
            return keelOutcome.error();                                                                                \
    } while (false)

namespace keel::detail {

Error formatError(ErrorCode code, fmt::string_view format, fmt::format_args args);

/// fmt 9 has only the conversion, which fmt 12 deprecates.
template <class Format>
fmt::string_view textOfFormat(const Format& format) {
    if constexpr (requires { format.get(); })
        return format.get();
    else
        return format;
}

/// The message names the field, the value and the mend. A long one is cut short.
template <class... Args>
Error makeError(ErrorCode code, fmt::format_string<const Args&...> format, const Args&... args) {
    return formatError(code, textOfFormat(format), fmt::make_format_args(args...));
}

/// `purpose` completes "the allocator refused memory for".
Error outOfMemory(const char* purpose);

/// Passes an outcome on, after telling the callback if it is an error.
template <class Outcome>
Outcome reportedTo(const ErrorCallback& onError, Outcome outcome) {
    if (!outcome && onError.report != nullptr)
        onError.report(onError.context, outcome.error());
    return outcome;
}

}  // namespace keel::detail

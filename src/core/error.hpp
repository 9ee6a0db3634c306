// Making errors, without allocating.
#pragma once

#include "core/base.hpp"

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

/// The message names the field, the value and the mend. A long one is cut short.
template <class... Args>
Error makeError(ErrorCode code, fmt::format_string<const Args&...> format, const Args&... args) {
    return formatError(code, format, fmt::make_format_args(args...));
}

/// `purpose` completes "the allocator refused memory for".
Error outOfMemory(const char* purpose);

}  // namespace keel::detail

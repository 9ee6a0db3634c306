#include "core/error.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

namespace keel {

void abortWith(const Error& error) {
    std::fputs("keel: ", stderr);
    std::fputs(error.message, stderr);
    std::fputs("\n", stderr);
    std::abort();
}

namespace detail {

Error formatError(ErrorCode code, fmt::string_view format, fmt::format_args args) {
    Error error{.code = code};
    char* text = error.message;
    fmt::vformat_to_n(text, sizeof error.message - 1, format, args);
    return error;
}

Error outOfMemory(const char* purpose) {
    return makeError(ErrorCode::OutOfMemory, "the allocator refused memory for {}; free some and try again", purpose);
}

}  // namespace detail
}  // namespace keel

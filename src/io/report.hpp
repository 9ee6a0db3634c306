// The readers' errors and warnings. Both name a place and a cause; the entry points add the file's name.
#pragma once

#include "core/error.hpp"

#include <string>
#include <string_view>
#include <vector>

/// Declares `name` as the value of a `Result`, or returns its error from the calling function.
#define KEEL_LET(name, expression)                                                                                     \
    auto name##Result = (expression);                                                                                  \
    KEEL_TRY(name##Result);                                                                                            \
    auto& name = *name##Result

namespace keel::detail::reading {

std::string formatText(fmt::string_view format, fmt::format_args args);

template <class... Args>
std::string text(fmt::format_string<const Args&...> format, const Args&... args) {
    return formatText(textOfFormat(format), fmt::make_format_args(args...));
}

/// A long message is cut short between characters.
Error failure(ErrorCode code, std::string_view message);
/// `error`, with `place` before its message.
Error located(std::string_view place, const Error& error);

inline Error malformed(std::string_view message) { return failure(ErrorCode::FileMalformed, message); }

/// `what` completes "more than N", and `field` is the member of `ReadLimits`.
Error beyondLimit(uint64_t limit, std::string_view what, std::string_view field);

/// The start of some text from a file, with all but printable ASCII escaped.
std::string escaped(std::string_view raw, size_t maxLength);
/// A word from a file, made safe to print.
std::string inQuotes(std::string_view raw);
/// The end of a long file name, so that an error has room for its cause.
std::string shortName(std::string_view name);

/// Keeps one warning for each cause, with its first place and a count.
class Warnings {
public:
    /// `cause` is a literal.
    void add(std::string_view place, std::string_view cause);
    std::vector<std::string> messages(std::string_view fileName) const;

private:
    struct Entry {
        std::string firstPlace;
        std::string_view cause;
        uint64_t repeats = 0;
    };
    std::vector<Entry> entries_;
};

}  // namespace keel::detail::reading

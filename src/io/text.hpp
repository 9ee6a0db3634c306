// Text and numbers, without the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace keel::detail::reading {

/// Without a byte-order mark before it, or the nulls and DOS end mark that some programs leave after it.
std::string_view withoutMarks(std::string_view utf8);

/// UTF-16 text of either byte order, with `?` for each unit beyond ASCII. Nothing for any other encoding.
std::optional<std::string> asciiFromUtf16(std::string_view bytes);

std::string lowerCase(std::string_view ascii);

/// The nearest double, if all of `word` is a finite decimal number.
std::optional<double> parseNumber(std::string_view word);
std::optional<std::int64_t> parseInteger(std::string_view word);

}  // namespace keel::detail::reading

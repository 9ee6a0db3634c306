#include "io/text.hpp"

#include "math/scalar.hpp"

#include <charconv>

#if !defined(__cpp_lib_to_chars)
#include <locale>
#include <sstream>
#endif

namespace keel::detail::reading {
namespace {

template <class T>
std::optional<T> parseAll(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-"))
        word.remove_prefix(1);
    T value{};
    const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (problem != std::errc{} || end != word.data() + word.size())
        return std::nullopt;
    return value;
}

#if defined(__cpp_lib_to_chars)
std::optional<double> parseDouble(std::string_view word) { return parseAll<double>(word); }
#else  // libc++ reads only integers with from_chars.
std::optional<double> parseDouble(std::string_view word) {
    std::istringstream stream{std::string(word)};
    stream.imbue(std::locale::classic());
    double value = 0;
    if (word.find_first_not_of("0123456789+-.eE") != std::string_view::npos || !(stream >> value) || !stream.eof())
        return std::nullopt;
    return value;
}
#endif

}  // namespace

std::string_view withoutMarks(std::string_view utf8) {
    if (utf8.starts_with("\xEF\xBB\xBF"))
        utf8.remove_prefix(3);
    while (utf8.ends_with('\0') || utf8.ends_with('\x1A'))
        utf8.remove_suffix(1);
    return utf8;
}

std::optional<std::string> asciiFromUtf16(std::string_view bytes) {
    const bool bigEndian = bytes.starts_with("\xFE\xFF");
    if (!bigEndian && !bytes.starts_with("\xFF\xFE"))
        return std::nullopt;
    std::string ascii;
    for (size_t i = 2; i + 1 < bytes.size(); i += 2) {
        const char low = bytes[bigEndian ? i + 1 : i];
        const char high = bytes[bigEndian ? i : i + 1];
        ascii += high == 0 && static_cast<uint8_t>(low) < 0x80 ? low : '?';
    }
    return ascii;
}

std::string lowerCase(std::string_view ascii) {
    std::string result(ascii);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::optional<double> parseNumber(std::string_view word) {
    const std::optional<double> value = parseDouble(word);
    return value && isFinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parseInteger(std::string_view word) { return parseAll<std::int64_t>(word); }

}  // namespace keel::detail::reading

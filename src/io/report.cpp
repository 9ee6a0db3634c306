#include "io/report.hpp"

#include <fmt/format.h>

namespace keel::detail::reading {
namespace {

bool continuesCharacter(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }

}  // namespace

std::string formatText(fmt::string_view format, fmt::format_args args) { return fmt::vformat(format, args); }

Error failure(ErrorCode code, std::string_view message) {
    Error error{.code = code};
    size_t length = message.size();
    if (length >= sizeof error.message) {
        length = sizeof error.message - 1;
        while (length > 0 && continuesCharacter(message[length]))
            --length;
    }
    message.copy(error.message, length);
    return error;
}

Error located(std::string_view place, const Error& error) {
    return failure(error.code, text("{}: {}", place, std::string_view(error.message)));
}

Error beyondLimit(uint64_t limit, std::string_view what, std::string_view field) {
    return failure(ErrorCode::LimitExceeded,
                   text("more than {} {}; split the file, or raise ReadOptions.limits.{}", limit, what, field));
}

std::string escaped(std::string_view raw, size_t maxLength) {
    std::string result;
    for (const char c : raw) {
        if (result.size() >= maxLength)
            return result + "...";
        if (c >= ' ' && c <= '~')
            result += c;
        else
            result += text("\\x{:02X}", static_cast<uint8_t>(c));
    }
    return result;
}

std::string inQuotes(std::string_view raw) { return text("\"{}\"", escaped(raw, 48)); }

std::string shortName(std::string_view name) {
    constexpr size_t maxLength = 72;
    if (name.size() <= maxLength)
        return std::string(name);
    name.remove_prefix(name.size() - maxLength);
    while (!name.empty() && continuesCharacter(name.front()))
        name.remove_prefix(1);
    return text("...{}", name);
}

void Warnings::add(std::string_view place, std::string_view cause) {
    for (Entry& entry : entries_) {
        if (entry.cause == cause) {
            ++entry.repeats;
            return;
        }
    }
    entries_.push_back({std::string(place), cause});
}

std::vector<std::string> Warnings::messages(std::string_view fileName) const {
    std::vector<std::string> result;
    for (const Entry& entry : entries_) {
        result.push_back(text("{}: {}: {}", fileName, entry.firstPlace, entry.cause));
        if (entry.repeats > 0)
            result.back() += text(" (and {} more)", entry.repeats);
    }
    return result;
}

}  // namespace keel::detail::reading

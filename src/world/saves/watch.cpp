#include "world/saves/watch.hpp"

#include <fmt/format.h>

#include <string_view>

namespace keel::detail::saving {
namespace {

std::string_view nameIn(std::string_view names, size_t place) {
    for (; place != 0; --place)
        names.remove_prefix(names.find(',') + 1);
    names.remove_prefix(names.find_first_not_of(' '));
    return {names.data(), names.find(',') < names.size() ? names.find(',') : names.size()};
}

}  // namespace

void Watch::setValue(fmt::format_args value) {
    char* text = found.a;
    *fmt::vformat_to_n(text, sizeof found.a - 1, "{}", value).out = '\0';
}

void Watch::prepend(Label label) {
    const Difference before = found;
    const char* rest = before.field;
    const char* dot = rest[0] == '\0' || rest[0] == '[' ? "" : ".";
    char* text = found.field;
    constexpr size_t room = sizeof found.field - 1;
    if (label.names == nullptr)
        *fmt::format_to_n(text, room, "[{}]{}{}", label.place, dot, rest).out = '\0';
    else
        *fmt::format_to_n(text, room, "{}{}{}", nameIn(label.names, label.place), dot, rest).out = '\0';
}

void noteOwner(Writer& out, size_t start, DifferenceKind kind, uint32_t index, uint32_t generation) {
    if (!isWatched(out, start))
        return;
    Difference& found = out.watch->found;
    found.kind = kind;
    found.index = index;
    found.generation = generation;
}

}  // namespace keel::detail::saving

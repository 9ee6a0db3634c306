// Two worlds are equal if their saves are. Where the bytes of a section first differ, both are written again with a
// watch on that byte, which tells whose it is.
#include "world/saves/sections.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace keel {
namespace detail::saving {
namespace {

using Verdict = Result<std::optional<Difference>>;

/// Shapes come after the objects, since a body that only one world has says more than its shape does.
constexpr Tag orderOfComparing[] = {"WRLD", "BODY", "JOIN", "SOFT", "SHAP", "WATR", "EVNT",
                                    "join", "soft", "pair", "body", "tree", "TOUC"};
static_assert(std::size(orderOfComparing) == std::size(saveSections));

Difference describeByte(Writer& out, const SectionCodec& section, const WorldState& state, size_t offset) {
    Watch watch(offset);
    watch.found.kind = section.role == Role::Definition ? DifferenceKind::World : DifferenceKind::Cache;
    out.clear();
    out.watch = &watch;
    writeSection(out, section, state);
    out.watch = nullptr;
    return watch.found;
}

Difference combined(const Difference& first, const Difference& second) {
    Difference both = first;
    std::memcpy(both.b, second.a, sizeof both.b);
    both.generation = first.generation != 0 ? first.generation : second.generation;
    constexpr const char* owners[] = {"the world", "shape", "body", "joint", "soft body", "the caches"};
    const char* owner = owners[static_cast<size_t>(both.kind)];
    const char* field = both.field;
    const char* a = both.a;
    const char* b = both.b;
    char* text = both.message;
    constexpr size_t room = sizeof both.message - 1;
    if (both.index == noIndex)
        fmt::format_to_n(text, room, "{}: {} is {} in the first and {} in the second", owner, field, a, b);
    else
        fmt::format_to_n(text, room, "{} {}: {} is {} in the first and {} in the second", owner, both.index, field, a,
                         b);
    return both;
}

Verdict diffStates(const WorldState& a, const WorldState& b) {
    Writer first(a.allocator);
    Writer second(b.allocator);
    for (const Tag tag : orderOfComparing) {
        const SectionCodec& section = *std::find_if(std::begin(saveSections), std::end(saveSections),
                                                    [&](const SectionCodec& each) { return each.tag == tag; });
        first.clear();
        second.clear();
        writeSection(first, section, a);
        writeSection(second, section, b);
        KEEL_TRY(first.status());
        KEEL_TRY(second.status());
        const Bytes one = first.bytes();
        const Bytes other = second.bytes();
        const auto offset =
            static_cast<size_t>(std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first - one.begin());
        if (offset == one.size() && offset == other.size())
            continue;
        const Difference inFirst = describeByte(first, section, a, offset);
        const Difference inSecond = describeByte(second, section, b, offset);
        KEEL_TRY(first.status());
        KEEL_TRY(second.status());
        return std::optional(combined(inFirst, inSecond));
    }
    return std::optional<Difference>();
}

Result<World> loadToCompare(Bytes bytes, const char* which, const Allocator& allocator) {
    Result<World> world = World::load(bytes, {.allocator = allocator});
    if (!world)
        return makeError(world.error().code, "the {} file: {}", which, static_cast<const char*>(world.error().message));
    return world;
}

}  // namespace
}  // namespace detail::saving

using namespace detail;

Result<std::optional<Difference>> diff(const World& a, const World& b) {
    const WorldCore& first = SaveAccess::coreOf(a);
    const WorldCore& second = SaveAccess::coreOf(b);
    return first.read([&]() -> saving::Verdict {
        KEEL_TRY(first.checkBetweenChanges("diff"));
        KEEL_TRY(second.checkBetweenChanges("diff"));
        return saving::diffStates(first.state, second.state);
    });
}

Result<std::optional<Difference>> diff(std::span<const std::byte> a, std::span<const std::byte> b,
                                       const Allocator& allocator) {
    const Result<World> first = saving::loadToCompare(a, "first", allocator);
    KEEL_TRY(first);
    const Result<World> second = saving::loadToCompare(b, "second", allocator);
    KEEL_TRY(second);
    return diff(*first, *second);
}

}  // namespace keel

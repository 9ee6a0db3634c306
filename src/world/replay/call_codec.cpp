#include "world/replay/call_codec.hpp"

#include "world/saves/sections.hpp"

#include <array>
#include <tuple>

namespace keel::detail {

namespace saving {

/// A `QueryFilter` without its `accept`, which no recorded call takes.
struct RecordedFilter {
    uint64_t mask = QueryFilter{}.mask;
    BodyId ignore{};
    bool sensors = QueryFilter{}.sensors;
    bool softBodies = QueryFilter{}.softBodies;
};
KEEL_RECORD(RecordedFilter, mask, ignore, sensors, softBodies);

template <>
struct Codec<QueryFilter> {
    static void write(Writer& out, const QueryFilter& filter) {
        const auto& [mask, ignore, sensors, softBodies, accept, context] = filter;
        saving::write(out, RecordedFilter{mask, ignore, sensors, softBodies});
    }
    static void read(Reader& in, QueryFilter& filter) {
        const auto [mask, ignore, sensors, softBodies] = saving::read<RecordedFilter>(in);
        filter = {mask, ignore, sensors, softBodies};
    }
};

KEEL_RECORD(RadialImpulse, center, radius, impulsePerArea, falloff, filter);

}  // namespace saving

using saving::Reader;
using saving::Writer;

namespace {

/// How an argument is written, and what holds it once it has been read.
template <class T>
struct Argument {
    static void write(Writer& out, const T& value) { saving::write(out, value); }
    static T read(Reader& in) { return saving::read<T>(in); }
};

/// Where `addBodies` puts its ids.
template <>
struct Argument<std::span<BodyId>> {
    static void write(Writer&, std::span<BodyId>) {}
    static std::span<BodyId> read(Reader&) { return {}; }
};

template <class T>
struct Argument<std::span<const T>> {
    static void write(Writer& out, std::span<const T> items) { saving::write(out, items); }
    static Buffer<T> read(Reader& in) {
        // A record may be cut to one byte, though no recorder does that: a batch must not take 500 times its bytes.
        constexpr size_t leastSize = std::is_same_v<T, BodyDef> ? 64 : saving::leastSizeOf<T>();
        Buffer<T> items(in.allocator());
        if (in.requireMemory(items.assign(in.takeCount(leastSize), T{}))) {
            for (T& item : items)
                saving::read(in, item);
        }
        return items;
    }
};

template <>
struct Argument<JointDef> {
    static void write(Writer& out, const JointDef& def) {
        std::visit([&](const auto& named) { saving::write(out, static_cast<uint8_t>(def.index()), named); }, def);
    }
    static JointDef read(Reader& in) { return saving::readJointDef(in); }
};

/// Makes a call, on the world or on a handle from it.
/// @{
template <class Outcome, class... Args>
Outcome callOn(World& world, Outcome (World::*method)(Args...), const auto&... arguments) {
    return (world.*method)(arguments...);
}
template <class Outcome, class... Args>
Outcome callOn(World& world, Outcome (*function)(World&, Args...), const auto&... arguments) {
    return function(world, arguments...);
}
template <class... Args>
Status callOn(World& world, Status (Body::*method)(Args...) const, BodyId id, const auto&... arguments) {
    return (world.body(id).*method)(arguments...);
}
template <class... Args>
Status callOn(World& world, Status (SoftBody::*method)(Args...) const, SoftBodyId id, const auto&... arguments) {
    return (world.softBody(id).*method)(arguments...);
}
/// @}

struct CallCodec {
    void (*write)(Writer& out, const void* const* arguments);
    Status (*play)(Reader& in, World* world);  ///< With no world, it only reads.
};

template <auto Function, class... Args>
constexpr CallCodec codecOf(TypeList<Args...>) {
    const auto write = [](Writer& out, const void* const* arguments) {
        (Argument<Args>::write(out, *static_cast<const Args*>(*arguments++)), ...);
    };
    const auto play = [](Reader& in, World* world) -> Status {
        // Braces, so that they are read in order.
        const std::tuple<decltype(Argument<Args>::read(in))...> held{Argument<Args>::read(in)...};
        if (in.ok() && world != nullptr)
            KEEL_TRY(std::apply([&](const auto&... each) { return callOn(*world, Function, each...); }, held));
        return in.status();
    };
    return {write, play};
}

template <auto... Functions>
constexpr auto codecsOf(CallList<Functions...>) {
    return std::array{codecOf<Functions>(ArgumentsOf<Functions>{})...};
}

constexpr auto callCodecs = codecsOf(Calls{});

size_t placeInCalls(RecordKind kind) { return static_cast<size_t>(kind) - static_cast<size_t>(RecordKind::FirstCall); }

}  // namespace

bool isListedCall(RecordKind kind) { return kind >= RecordKind::FirstCall && placeInCalls(kind) < callCodecs.size(); }

void writeArguments(Writer& out, const LoggedCall& call) {
    callCodecs[placeInCalls(call.kind)].write(out, call.arguments);
}

void skipArguments(Reader& in, RecordKind kind) { callCodecs[placeInCalls(kind)].play(in, nullptr); }
Status playCall(Reader& in, RecordKind kind, World& world) { return callCodecs[placeInCalls(kind)].play(in, &world); }

}  // namespace keel::detail

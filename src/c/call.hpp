// The frame of every C function that can fail: check the arguments, call C++, hand over the result or the error.
#pragma once

#include "c/arguments.hpp"
#include "c/outputs.hpp"

#include <functional>
#include <tuple>

namespace keel::c {

/// The code to return. A failure is also written to `error`, unless that is null.
KeelStatus finish(const Status& status, KeelError* error);
/// The error for the exception that is being handled: from the standard library, or from a hook written in C++.
Error caughtError();

/// An error for a list that could lose what the call makes, reported to the world if there is one.
Status checkCapacity(const World* world, std::size_t capacity, std::size_t needed, const char* what);

struct NoOutput {
    NoOutput take(Reader&) const { return {}; }
};

template <class Output>
Status deliver(const Output&, const Status& status) requires std::is_same_v<Output, NoOutput> {
    return status;
}

template <class Output, class T>
Status deliver(const Output& output, Result<T>&& result) {
    KEEL_TRY(result);
    output.put(std::move(*result));
    return {};
}

template <class Output, class T>
Status deliver(const Output& output, T&& value) requires(!std::is_same_v<Output, NoOutput>) {
    output.put(std::forward<T>(value));
    return {};
}

/// Takes each argument, and if all are sound, puts what `function` makes of them into `output`.
template <class Output, class Function, class... Arguments>
KeelStatus callFor(const Output& output, KeelError* error, Function function, const Arguments&... arguments) {
    const auto work = [&] {
        Reader reader;
        output.take(reader);
        std::tuple<decltype(take(reader, arguments))...> natives{take(reader, arguments)...};
        return reader.ok() ? deliver(output, std::apply(function, natives)) : reader.report();
    };
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return finish(work(), error);
    } catch (...) {
        return finish(caughtError(), error);
    }
#else
    return finish(work(), error);
#endif
}

/// The same for a function that returns a `Status`.
template <class Function, class... Arguments>
KeelStatus call(KeelError* error, Function function, const Arguments&... arguments) {
    return callFor(NoOutput{}, error, function, arguments...);
}

template <Definition C>
KeelStatus initDefinition(C* def, std::size_t size) {
    if (def == nullptr || !checkSize(Mapping<C>::layout, size))
        return KEEL_ERROR_INVALID_ARGUMENT;
    writeStruct<C>({}, NativeOf<C>{}, def, size);
    return KEEL_OK;
}

/// What a getter of a world or of a `Boxed` handle gives, or zeros for a null one.
template <class C, class Handle, class Getter, class... Arguments>
C get(const Handle* handle, Getter getter, Arguments... arguments) {
    return handle != nullptr ? asC<C>(((*handle->native).*getter)(arguments...)) : C{};
}

template <class Enum>
const char* nameInC(std::uint32_t value) {
    return EnumMapping<Enum>::knows(value) ? nameOf(static_cast<Enum>(value)) : "unknown";
}

/// Fills a list with the ids that `forEach(world, inputs..., visit)` visits. That returns their count, or an error.
template <class C, class ForEach, class... Inputs>
KeelStatus listVisited(const KeelWorld* world, ForEach forEach, const List<C>& list, KeelError* error,
                       const Inputs&... inputs) {
    const auto fill = [forEach](const World* native, const List<C>& ids, const auto&... natives) -> Status {
        std::size_t place = 0;
        const Result<std::uint32_t> count = std::invoke(forEach, native, natives..., [&](NativeOf<C> id) {
            if (place < ids.capacity)
                ids.items[place++] = asC<C>(id);
        });
        KEEL_TRY(count);
        ifWanted(ids.count).put(*count);
        return {};
    };
    return call(error, fill, world, list, inputs...);
}

/// The same for one of the world's `forEach` functions that take a visitor alone.
template <class C>
KeelStatus listIds(const KeelWorld* world, std::uint32_t (World::*forEach)(VisitCallback<NativeOf<C>>) const,
                   const List<C>& list, KeelError* error) {
    return listVisited(world, forEach, list, error);
}

}  // namespace keel::c

/// Defines `keelInitNAME`.
#define KEEL_DEFINE_INIT(Name)                                                                                         \
    KeelStatus keelInit##Name(Keel##Name* def, size_t size) { return keel::c::initDefinition(def, size); }

/// Defines `keelDefaultNAME`.
#define KEEL_DEFINE_DEFAULT(Name)                                                                                      \
    Keel##Name keelDefault##Name() { return keel::c::asC<Keel##Name>(keel::c::NativeOf<Keel##Name>{}); }

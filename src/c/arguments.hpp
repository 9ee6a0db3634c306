// The kinds of input that a C function has. `take` checks one, and gives what the C++ function wants in its place.
#pragma once

#include "c/mappings.hpp"
#include "c/to_c.hpp"

namespace keel::c {

template <class T>
requires std::is_arithmetic_v<T> T take(Reader&, T number) { return number; }

template <Mapped C>
NativeOf<C> take(Reader&, const C& value) {
    return asNative(value);
}

template <Mapped C>
NativeOf<C> take(Reader& reader, const C* given) {
    NativeOf<C> native;
    if (reader.checkGiven(given, Mapping<C>::layout.name))
        readStruct<C>(reader, given, native);
    return native;
}

template <ArrayInC C>
auto take(Reader& reader, const C& given) {
    if constexpr (std::is_same_v<C, KeelBytes>) {
        std::span<const std::byte> bytes;
        return fromC(reader, given, bytes), bytes;
    } else if constexpr (Mapped<ItemOf<C>>) {
        std::span<const NativeOf<ItemOf<C>>> items;
        return fromC(reader, given, items), items;
    } else {
        std::span<const ItemOf<C>> numbers;
        return fromC(reader, given, numbers), numbers;
    }
}

const World* take(Reader& reader, const KeelWorld* world);
World* take(Reader& reader, KeelWorld* world);
Geometry take(Reader& reader, const KeelGeometry* geometry);

/// A handle that is `Boxed`.
template <class Handle>
requires requires { Handle::name; }
auto* take(Reader& reader, Handle* handle) {
    return reader.checkGiven(handle, Handle::name) ? &*handle->native : nullptr;
}

/// What follows takes itself.
template <class Argument>
requires requires(Reader& reader, const Argument& argument) { argument.take(reader); }
auto take(Reader& reader, const Argument& argument) { return argument.take(reader); }

/// A struct for which null means the defaults.
template <class C>
struct OrDefault {
    const C* given;

    NativeOf<C> take(Reader& reader) const { return given != nullptr ? c::take(reader, given) : NativeOf<C>{}; }
};

template <class C>
OrDefault<C> orDefault(const C* given) {
    return {given};
}

template <class Enum>
struct AsEnum {
    std::uint32_t given;

    Enum take(Reader& reader) const {
        Enum native{};
        fromC(reader, given, native);
        return native;
    }
};

/// A definition that replaces the one that `current()` gives. The fields that an earlier release's struct lacks keep
/// their values.
template <class C, class Current>
struct Replacing {
    const C* given;
    Current current;

    NativeOf<C> take(Reader& reader) const {
        if (!reader.ok() || given == nullptr || sizeOfDefinition(given) >= sizeof(C))
            return c::take(reader, given);
        Result<NativeOf<C>> native = current();
        if (!native)
            return reader.adopt(native.error()), NativeOf<C>{};
        readStruct<C>(reader, given, *native);
        return *std::move(native);
    }
};

template <class C, class Current>
Replacing<C, Current> replacing(const C* given, Current current) {
    return {given, current};
}

/// An array of definitions, each of the first one's size.
template <Definition C>
struct Definitions {
    const C* first;
    std::size_t count;

    std::vector<NativeOf<C>> take(Reader& reader) const {
        std::vector<NativeOf<C>> natives;
        if (!reader.checkArray(first, count, sizeof(C)) || count == 0)
            return natives;
        const std::size_t size = sizeOfDefinition(first);
        const auto* item = reinterpret_cast<const std::byte*>(first);
        for (std::size_t i = 0; i < count && reader.ok(); ++i, item += size) {
            if (sizeOfDefinition(item) == size)
                readStruct<C>(reader, item, natives.emplace_back());
            else
                reader.check(detail::makeError(ErrorCode::InvalidArgument,
                                               "{} {} of the array has a structSize of {}, and the first of {}; fill "
                                               "each with its keelInit function",
                                               Mapping<C>::layout.name, i, sizeOfDefinition(item), size));
        }
        return natives;
    }
};

/// A C function to tell of something. It may be null.
template <class C>
struct Listener {
    void (*listen)(void* context, const C* item);
    void* context;

    void operator()(const NativeOf<C>& native) const {
        if (listen == nullptr)
            return;
        const C item = asC<C>(native);
        listen(context, &item);
    }
};

/// A C function to call with each result, until it returns false. It may be null.
template <class C>
struct Visitor {
    KeelBool (*visit)(void* context, const C* item);
    void* context;

    Visitor take(Reader&) const { return *this; }

    bool operator()(const NativeOf<C>& native) const {
        if (visit == nullptr)
            return true;
        const C item = asC<C>(native);
        return visit(context, &item) != 0;
    }
};

}  // namespace keel::c

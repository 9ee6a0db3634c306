// The kinds of output that a C function has. `take` checks one before anything is changed, and `put` fills it.
#pragma once

#include "c/mappings.hpp"
#include "c/to_c.hpp"

#include <memory>

namespace keel::c {

/// An id or a count, for a caller that wants it. A count is 0 unless it is put.
template <class C>
struct IfWanted {
    C* out;

    IfWanted take(Reader&) const {
        if constexpr (std::is_arithmetic_v<C>)
            put(C{});
        return *this;
    }

    template <class Native>
    void put(const Native& native) const {
        if (out == nullptr)
            return;
        if constexpr (std::is_arithmetic_v<C>)
            *out = native;
        else
            *out = asC<C>(native);
    }
};

template <class C>
IfWanted<C> ifWanted(C* out) {
    return {out};
}

/// A new handle, which is null unless it is put.
template <class Handle>
struct NewHandle {
    Handle** out;

    NewHandle take(Reader& reader) const {
        if (reader.checkGiven(out, "address for the new handle"))
            *out = nullptr;
        return *this;
    }

    void put(Handle* handle) const { *out = handle; }
    void put(const Geometry& geometry) const { *out = handOver(geometry); }
};

template <class Handle>
NewHandle<Handle> newHandle(Handle** out) {
    return {out};
}

/// A struct of the caller's size.
template <class C>
struct Into {
    C* out;
    std::size_t size = sizeof(C);
    bool required = true;

    Into take(Reader& reader) const {
        if (required)
            reader.checkGiven(out, "address for the result");
        if constexpr (Mapped<C>) {
            if (out != nullptr)
                reader.check(checkSize(Mapping<C>::layout, size));
        }
        return *this;
    }

    template <class Native>
    void put(const Native& native, Writer writer = {}) const {
        if (out != nullptr)
            writeStruct<C>(writer, native, out, size);
    }
};

template <class C>
Into<C> into(C* out, std::size_t size = sizeof(C)) {
    return {out, size};
}

template <class C>
Into<C> intoIfWanted(C* out, std::size_t size) {
    return {out, size, false};
}

/// Writes a result, or zeros if there is none.
template <class C>
void writeOrClear(const std::optional<NativeOf<C>>& native, void* out, std::size_t size) {
    if (native)
        writeStruct<C>({}, *native, out, size);
    else
        std::memset(out, 0, size);
}

/// A result that there may not be.
template <class C>
struct IfFound {
    C* out;
    std::size_t size;
    KeelBool* found;

    IfFound take(Reader& reader) const {
        into(out, size).take(reader);
        ifWanted(found).take(reader);
        return *this;
    }

    void put(const std::optional<NativeOf<C>>& native) const {
        writeOrClear<C>(native, out, size);
        ifWanted(found).put(native.has_value());
    }
};

/// The caller's array, which takes as many items as it has room for.
template <class C>
struct List {
    C* items;
    std::size_t itemSize;
    std::size_t capacity;
    std::size_t* count;

    List take(Reader& reader) const {
        ifWanted(count).take(reader);
        if (capacity != 0 && reader.check(checkSize(Mapping<C>::layout, itemSize)))
            reader.checkArray(items, capacity, itemSize);
        return *this;
    }

    void* at(std::size_t index) const { return reinterpret_cast<std::byte*>(items) + index * itemSize; }

    template <class Items>
    void put(const Items& natives, Writer writer = {}) const {
        for (std::size_t i = 0; i < natives.size() && i < capacity; ++i)
            writeStruct<C>(writer, natives[i], at(i), itemSize);
        ifWanted(count).put(natives.size());
    }
};

template <class Id>
List<Id> idList(Id* ids, std::size_t capacity, std::size_t* count) {
    return {ids, sizeof(Id), capacity, count};
}

/// An `Into` or a `List`, whose arrays are in a new `KeelStorage`.
template <class Output>
struct Stored {
    Output output;
    KeelStorage** storage;

    Stored take(Reader& reader) const {
        output.take(reader);
        newHandle(storage).take(reader);
        return *this;
    }

    template <class Native>
    void put(Native native) const {
        auto owner = std::make_unique<KeelStorage>();
        output.put(owner->keep(std::move(native)), {owner.get()});
        *storage = owner.release();
    }
};

template <class Output>
Stored<Output> stored(Output output, KeelStorage** storage) {
    return {output, storage};
}

}  // namespace keel::c

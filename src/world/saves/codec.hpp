// `write(out, values...)` and `read(in, values...)`, for numbers, listed structs and the containers of either.
// Another type joins by specialising `Codec`. docs/saves.md has the encodings.
#pragma once

#include "math/scalar.hpp"
#include "world/saves/bytes.hpp"
#include "world/saves/fields.hpp"
#include "world/saves/watch.hpp"

#include <keel/array.hpp>
#include <keel/geometry.hpp>

#include <array>
#include <optional>

namespace keel::detail::saving {

/// Has `write(Writer&, const T&)` and `read(Reader&, T&)`.
template <class T>
struct Codec;

template <class... T>
void write(Writer& out, const T&... values) {
    (Codec<T>::write(out, values), ...);
}

/// The same for one value, with a name or an index by which `diff` can call it.
template <class T>
void writeAs(Writer& out, Label label, const T& value) {
    const size_t start = out.size();
    Codec<T>::write(out, value);
    noteLabel(out, start, label);
}

/// A record must hold its defaults beforehand.
template <class... T>
void read(Reader& in, T&... values) {
    (Codec<T>::read(in, values), ...);
}

template <class T>
T read(Reader& in) {
    T value{};
    Codec<T>::read(in, value);
    return value;
}

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

template <class T>
concept Enumeration = std::is_enum_v<T>;

/// No value of the type is written in fewer bytes.
template <class T>
constexpr size_t leastSizeOf() {
    if constexpr (requires { Codec<T>::leastSize(); })
        return Codec<T>::leastSize();
    else
        return 1;
}

template <Number T>
struct Codec<T> {
    static constexpr size_t leastSize() { return sizeof(T); }
    static void write(Writer& out, T value) {
        if constexpr (std::is_floating_point_v<T>)
            value = out.finiteOnly && !isFinite(value) ? 0 : value;
        out.append(&value, sizeof value);
        noteValue(out, out.size() - sizeof value, value);
    }
    static void read(Reader& in, T& value) {
        in.take(&value, sizeof value);
        if constexpr (std::is_floating_point_v<T>) {
            if (in.floats == Floats::Any || isFinite(value) || (in.floats == Floats::NotNan && abs(value) > 0))
                return;
            value = 0;
            in.fail(ErrorCode::FileMalformed, "a number is not finite");
        }
    }
};

template <>
struct Codec<bool> {
    static void write(Writer& out, bool value) { writeWorded(out, value, value ? "true" : "false"); }
    static void read(Reader& in, bool& value) {
        const auto byte = saving::read<uint8_t>(in);
        value = in.require(byte <= 1, "a flag is neither 0 nor 1") && byte == 1;
    }
};

template <Enumeration T>
struct Codec<T> {
    using Stored = std::underlying_type_t<T>;
    static void write(Writer& out, T value) { saving::write(out, static_cast<Stored>(value)); }
    static void read(Reader& in, T& value) {
        const auto stored = saving::read<Stored>(in);
        if (in.require(stored <= static_cast<Stored>(LastOf<T>::value), "a kind is unknown"))
            value = static_cast<T>(stored);
    }
};

template <Listed T>
struct Codec<T> {
    static constexpr size_t leastSize() {
        if constexpr (Fields<T>::grows)
            return 1;
        else
            return decltype(Fields<T>::apply(std::declval<T&>(), SumOfSizes{}))::value;
    }

    static void write(Writer& out, const T& value) {
        Fields<T>::apply(value, [&](const auto&... fields) {
            if constexpr (Fields<T>::grows)
                saving::write(out, uint8_t{sizeof...(fields)});
            uint32_t place = 0;
            (writeAs(out, {Fields<T>::names, place++}, fields), ...);
        });
    }

    static void read(Reader& in, T& value) {
        Fields<T>::apply(value, [&](auto&... fields) {
            if constexpr (Fields<T>::grows) {
                int left = saving::read<uint8_t>(in);
                if (left > int{sizeof...(fields)})
                    in.fail(ErrorCode::FileMalformed, "a record has more fields than its format");
                ((left-- > 0 ? saving::read(in, fields) : void()), ...);
            } else {
                saving::read(in, fields...);
            }
        });
    }

private:
    struct SumOfSizes {
        template <class... Field>
        std::integral_constant<size_t, (leastSizeOf<Field>() + ...)> operator()(Field&...) const {
            return {};
        }
    };
};

template <class T>
struct Codec<std::optional<T>> {
    static void write(Writer& out, const std::optional<T>& value) {
        writeWorded(out, value.has_value(), value ? "set" : "unset");
        if (value)
            saving::write(out, *value);
    }
    static void read(Reader& in, std::optional<T>& value) {
        value = saving::read<bool>(in) ? std::optional<T>(saving::read<T>(in)) : std::nullopt;
    }
};

/// An array whose length is part of its type is written without it.
template <class Items, class T, size_t count>
struct FixedItemsCodec {
    static constexpr size_t leastSize() { return count * leastSizeOf<T>(); }
    static void write(Writer& out, const Items& items) {
        for (size_t i = 0; i < count; ++i)
            writeAs(out, Label::item(i), items[i]);
    }
    static void read(Reader& in, Items& items) {
        for (T& item : items)
            saving::read(in, item);
    }
};

template <class T, size_t count>
struct Codec<T[count]> : FixedItemsCodec<T[count], T, count> {};

template <class T, size_t count>
struct Codec<std::array<T, count>> : FixedItemsCodec<std::array<T, count>, T, count> {};

/// Any other is written as its count and its items, so one kind can be read as another.
template <class T>
struct Codec<std::span<T>> {
    static constexpr size_t leastSize() { return sizeof(uint32_t); }
    static void write(Writer& out, std::span<const T> items) {
        writeAs(out, "count", static_cast<uint32_t>(items.size()));
        if (std::is_integral_v<T> && out.watch == nullptr)
            return out.append(items.data(), items.size_bytes());
        for (size_t i = 0; i < items.size(); ++i)
            writeAs(out, Label::item(i), items[i]);
    }
};

/// It grows with its own allocator.
template <class T>
struct Codec<Buffer<T>> : Codec<std::span<T>> {
    static void read(Reader& in, Buffer<T>& items) {
        if (!in.requireMemory(items.assign(in.takeCount(leastSizeOf<T>()), T{})))
            return;
        for (T& item : items)
            saving::read(in, item);
    }
};

/// An array in a record that exists only to be written or read. It borrows what is to be written, and keeps what was
/// read in the reader's memory.
template <class T>
struct List {
    List() = default;
    List(const Buffer<T>& borrowed) : items(borrowed) {}
    List(std::span<const T> borrowed) : items(borrowed) {}

    std::span<const T> items;
    Buffer<T> storage;
};

template <class T>
struct Codec<List<T>> {
    static void write(Writer& out, const List<T>& list) { saving::write(out, list.items); }
    static void read(Reader& in, List<T>& list) {
        list.storage = Buffer<T>(in.allocator());
        saving::read(in, list.storage);
        list.items = list.storage;
    }
};

/// It grows on the C++ heap, as its items are read.
template <class T>
struct Codec<std::vector<T>> : Codec<std::span<T>> {
    static void read(Reader& in, std::vector<T>& items) {
        items.clear();
        for (uint32_t left = in.takeCount(leastSizeOf<T>()); left != 0 && in.ok(); --left)
            items.push_back(saving::read<T>(in));
    }
};

template <class T>
struct Codec<Array<T>> : Codec<std::span<T>> {
    static void read(Reader& in, Array<T>& items) { items = saving::read<std::vector<T>>(in); }
};

/// Each shape is written once, where it is first met, and by its number after that. See shape_codec.hpp.
template <>
struct Codec<Geometry> {
    static void write(Writer& out, const Geometry& geometry);
    static void read(Reader& in, Geometry& geometry);
};

}  // namespace keel::detail::saving

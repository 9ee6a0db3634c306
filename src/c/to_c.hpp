// Turning C++ values into C ones.
#pragma once

#include "c/from_c.hpp"

#include <cstring>
#include <string>

namespace keel::c {

/// What is written points into the C++ value where it can, and otherwise into `storage`.
struct Writer {
    KeelStorage* storage = nullptr;
};

template <class T>
requires std::is_scalar_v<T>
void toC(Writer&, const T& native, T& out) { out = native; }

template <class Enum>
requires std::is_enum_v<Enum>
void toC(Writer&, Enum native, std::uint32_t& out) { out = static_cast<std::uint32_t>(native); }

inline void toC(Writer&, bool native, KeelBool& out) { out = native ? 1 : 0; }
inline void toC(Writer&, const Geometry& native, const KeelGeometry*& out) { out = borrow(native); }
inline void toC(Writer&, const std::string& native, const char*& out) { out = native.empty() ? "" : native.c_str(); }

inline void toC(Writer&, const Status& native, KeelStatus& out) {
    out = native ? KeelStatus{KEEL_OK} : static_cast<KeelStatus>(native.error().code);
}

void toC(Writer& writer, const QueryFilter& native, KeelQueryFilter& out);
void toC(Writer& writer, const QueryShape& native, KeelQueryShape& out);
void toC(Writer& writer, const detail::CharacterKept& native, KeelCharacterKept& out);
void toC(Writer& writer, const ErrorCallback& native, KeelErrorCallback& out);
void toC(Writer& writer, const ContactHooks& native, KeelContactHooks& out);

/// `out` is zeros.
template <Mapped C>
void toC(Writer& writer, const NativeOf<C>& native, C& out) {
    Mapping<C>::forEachField(out, native, [&](const Field&, auto& to, const auto& from) { toC(writer, from, to); });
}

/// An absent value reads as its type's default, so that setting the flag alone gives a sound one.
template <class T, OptionalInC C>
void toC(Writer& writer, const std::optional<T>& native, C& out) {
    toC(writer, native.has_value(), out.set);
    toC(writer, native.value_or(T{}), out.value);
}

template <class Items, class C, std::size_t count>
requires(sizeof(Items) == count * sizeof(std::declval<Items>()[0])) void toC(Writer& writer, const Items& native,
                                                                             C (&out)[count]) {
    for (std::size_t i = 0; i < count; ++i)
        toC(writer, native[i], out[i]);
}

template <class Items, ArrayInC C>
void toC(Writer& writer, const Items& native, C& out) {
    if (native.empty())
        return;
    out.count = native.size();
    if constexpr (alike<ItemOf<C>, std::remove_cvref_t<decltype(native[0])>>) {
        out.data = reinterpret_cast<const ItemOf<C>*>(native.data());
    } else {
        auto& items = writer.storage->keep(std::vector<ItemOf<C>>(native.size()));
        for (std::size_t i = 0; i < native.size(); ++i)
            toC(writer, native[i], items[i]);
        out.data = items.data();
    }
}

/// A list that the caller reads through another function comes as its length.
template <class Items>
requires requires(Items items) { items.size(); }
void toC(Writer&, const Items& native, std::size_t& out) { out = native.size(); }

template <class C, class Native>
C asC(const Native& native) {
    Writer writer;
    C out{};
    toC(writer, native, out);
    return out;
}

/// Writes a caller's `C` of `size` bytes, which has been checked, and need not be aligned.
template <class C, class Native>
void writeStruct(Writer writer, const Native& native, void* out, std::size_t size) {
    C whole;
    std::memset(&whole, 0, sizeof whole);
    toC(writer, native, whole);
    if constexpr (Definition<C>)
        whole.structSize = static_cast<std::uint32_t>(size);
    copyOut(&whole, sizeof whole, out, size);
}

}  // namespace keel::c

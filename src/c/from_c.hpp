// Checking what a C caller gives, and turning it into C++ values. Numbers are only copied: the C++ API judges them.
#pragma once

#include "c/handles.hpp"
#include "c/mapping.hpp"

#include <keel/character.hpp>

#include <array>
#include <cstddef>
#include <forward_list>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace keel::c {

/// The `accept` of a `KeelQueryFilter`, with its context.
struct Acceptor {
    decltype(KeelQueryFilter::accept) accept = nullptr;
    void* context = nullptr;

    friend bool operator==(const Acceptor&, const Acceptor&) = default;
};

/// Reads the arguments of one call, and keeps the first error.
class Reader {
public:
    bool ok() const { return status_.has_value(); }
    const Status& status() const { return status_; }

    /// Names the field that the next errors are about.
    void enter(const Layout& layout, const Field& field) {
        owner_ = layout.name;
        field_ = field.name;
    }
    /// From then on they are about an argument itself.
    void leave() { field_ = nullptr; }

    /// Each returns whether the thing is sound, and otherwise keeps an error.
    /// @{
    bool check(const Status& status);
    bool checkGiven(const void* pointer, const char* what);
    bool checkArray(const void* data, std::size_t count, std::size_t itemSize);
    bool checkEnum(bool known, std::uint32_t value, const char* type);
    bool checkReserved(const Layout& layout, const void* reserved, std::size_t size);
    /// @}

    /// The world whose error callback hears of the error. The first is kept.
    void reportTo(const World& world);
    /// Keeps an error that the world has reported already.
    void adopt(const Error& error);
    /// The error, once it has been reported.
    Status report() const;

    /// A copy that lasts as long as this does. Only a batch of rays with several takes memory.
    Acceptor* keep(const Acceptor& acceptor);

    // The hooks that were read. The C++ ones relay to these, until a `KeelWorld` keeps a copy.
    KeelErrorCallback onError;
    KeelContactHooks contactHooks;

private:
    bool refuse(ErrorCode code, const char* fault, std::uint64_t value, const char* mend);

    Status status_;
    const World* world_ = nullptr;
    const char* owner_ = nullptr;
    const char* field_ = nullptr;
    Acceptor firstAcceptor_;
    std::forward_list<Acceptor> laterAcceptors_;
};

template <class C>
concept OptionalInC = requires(C c) {
    c.set;
    c.value;
};

template <class C>
concept ArrayInC = requires(C c) {
    c.data;
    c.count;
};

template <ArrayInC C>
using ItemOf = std::remove_cvref_t<decltype(*C::data)>;

template <class T>
requires std::is_scalar_v<T>
void fromC(Reader&, const T& given, T& native) { native = given; }

inline void fromC(Reader&, KeelBool given, bool& native) { native = given != 0; }
inline void fromC(Reader&, const KeelGeometry* given, Geometry& native) { native = share(given); }
inline void fromC(Reader&, const char* given, std::string& native) { native = given != nullptr ? given : ""; }

void fromC(Reader& reader, const KeelQueryFilter& given, QueryFilter& native);
void fromC(Reader& reader, const KeelQueryShape& given, QueryShape& native);
void fromC(Reader& reader, const KeelCharacterKept& given, detail::CharacterKept& native);
void fromC(Reader& reader, const KeelErrorCallback& given, ErrorCallback& native);
void fromC(Reader& reader, const KeelContactHooks& given, ContactHooks& native);

template <class Enum>
requires std::is_enum_v<Enum>
void fromC(Reader& reader, std::uint32_t given, Enum& native) {
    if (reader.checkEnum(EnumMapping<Enum>::knows(given), given, EnumMapping<Enum>::name))
        native = static_cast<Enum>(given);
}

/// The fields beyond `size` bytes keep the values that they have.
template <Mapped C>
void fromC(Reader& reader, const C& given, NativeOf<C>& native, std::size_t size = sizeof(C)) {
    if constexpr (requires { given.reserved; })
        reader.checkReserved(Mapping<C>::layout, given.reserved, sizeof given.reserved);
    Mapping<C>::forEachField(given, native, [&](const Field& field, const auto& from, auto& to) {
        reader.enter(Mapping<C>::layout, field);
        if (field.end() <= size)
            fromC(reader, from, to);
    });
    reader.leave();
}

template <OptionalInC C, class T>
void fromC(Reader& reader, const C& given, std::optional<T>& native) {
    native.reset();
    if (given.set != 0)
        fromC(reader, given.value, native.emplace());
}

template <class C, class T, std::size_t count>
void fromC(Reader& reader, const C (&given)[count], std::array<T, count>& native) {
    for (std::size_t i = 0; i < count; ++i)
        fromC(reader, given[i], native[i]);
}

template <ArrayInC C, class T>
requires alike<ItemOf<C>, T>
void fromC(Reader& reader, const C& given, std::span<const T>& native) {
    if (reader.checkArray(given.data, given.count, sizeof(T)))
        native = {reinterpret_cast<const T*>(given.data), given.count};
}

template <ArrayInC C, class T>
void fromC(Reader& reader, const C& given, std::vector<T>& native) {
    native.clear();
    if (!reader.checkArray(given.data, given.count, sizeof(ItemOf<C>)))
        return;
    for (std::size_t i = 0; i < given.count && reader.ok(); ++i)
        fromC(reader, given.data[i], native.emplace_back());
}

/// It borrows the caller's items if they need no conversion.
template <ArrayInC C, class T>
void fromC(Reader& reader, const C& given, Array<T>& native) {
    if constexpr (alike<ItemOf<C>, T>) {
        std::span<const T> items;
        fromC(reader, given, items);
        native = items;
    } else {
        std::vector<T> items;
        fromC(reader, given, items);
        native = std::move(items);
    }
}

/// Reads the `C` at `given`, which is not null. A definition may be of any release, and need not be aligned.
template <class C, class Native>
void readStruct(Reader& reader, const void* given, Native& native) {
    if constexpr (Definition<C>) {
        C whole{};
        if (reader.check(copyIn(Mapping<C>::layout, given, &whole)))
            fromC(reader, whole, native, whole.structSize);
    } else {
        fromC(reader, *static_cast<const C*>(given), native);
    }
}

/// For a plain value, which cannot be refused.
template <Mapped C>
requires alike<C, NativeOf<C>> NativeOf<C> asNative(const C& given) {
    NativeOf<C> native;
    Mapping<C>::forEachField(given, native, [](const Field&, const auto& from, auto& to) { to = from; });
    return native;
}

}  // namespace keel::c

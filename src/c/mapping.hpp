// The macros that tie a C type to its C++ one. One list of names serves both directions, and it compiles only if it
// names every field of both structs.
#pragma once

#include "c/layout.hpp"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace keel::c {

template <class C>
struct Mapping {};

template <class Enum>
struct EnumMapping;

template <class C>
concept Mapped = requires {
    typename Mapping<C>::Native;
};

template <class C>
concept Definition = Mapped<C> && requires(C c) {
    c.structSize;
};

template <class C>
using NativeOf = typename Mapping<C>::Native;

/// Whether an array of one can be read as an array of the other.
template <class C, class Native>
inline constexpr bool alike = std::is_same_v<C, Native>;
template <>
inline constexpr bool alike<std::uint8_t, std::byte> = true;

/// An enumerator, if the C constant has its value.
template <auto enumerator, std::uint32_t constant>
requires(static_cast<std::uint32_t>(enumerator) == constant) inline constexpr auto sameValue = enumerator;

}  // namespace keel::c

// KEEL_FOR_EACH(macro, a, b, ...) is macro(a) macro(b) ..., for up to 64 items. Each scan expands one more.
#define KEEL_FOR_EACH(macro, ...) KEEL_SCAN_64(KEEL_FOR_FIRST(macro, __VA_ARGS__))
#define KEEL_FOR_FIRST(macro, first, ...) macro(first) __VA_OPT__(KEEL_FOR_REST KEEL_PARENS(macro, __VA_ARGS__))
#define KEEL_FOR_REST() KEEL_FOR_FIRST
#define KEEL_PARENS ()
#define KEEL_SCAN_64(...) KEEL_SCAN_16(KEEL_SCAN_16(KEEL_SCAN_16(KEEL_SCAN_16(__VA_ARGS__))))
#define KEEL_SCAN_16(...) KEEL_SCAN_4(KEEL_SCAN_4(KEEL_SCAN_4(KEEL_SCAN_4(__VA_ARGS__))))
#define KEEL_SCAN_4(...) KEEL_SCAN(KEEL_SCAN(KEEL_SCAN(KEEL_SCAN(__VA_ARGS__))))
#define KEEL_SCAN(...) __VA_ARGS__

#define KEEL_DESCRIBE_FIELD(field) {#field, offsetof(C, field), sizeof(C::field)},
#define KEEL_VISIT_FIELD(field) visit(*described++, inC.field, inCpp.field);
#define KEEL_FIELD_IS_ALIKE(field)                                                                                     \
    &&offsetof(C, field) == offsetof(Native, field) && std::is_same_v<decltype(C::field), decltype(Native::field)>

#define KEEL_MAP_FIELDS(CType, NativeType, fieldsInC, ...)                                                             \
    template <>                                                                                                        \
    struct Mapping<CType> {                                                                                            \
        using C = CType;                                                                                               \
        using Native = NativeType;                                                                                     \
        static constexpr Field fields[] = {KEEL_FOR_EACH(KEEL_DESCRIBE_FIELD, __VA_ARGS__)};                           \
        static constexpr Layout layout{#CType, sizeof(C), fields};                                                     \
                                                                                                                       \
        template <class InC, class InCpp, class Visit>                                                                 \
        static void forEachField(InC& inC, InCpp& inCpp, Visit visit) {                                                \
            const Field* described = fields;                                                                           \
            KEEL_FOR_EACH(KEEL_VISIT_FIELD, __VA_ARGS__)                                                               \
        }                                                                                                              \
                                                                                                                       \
        static void listsEveryField(const C& inC) { [[maybe_unused]] const auto& [KEEL_SCAN fieldsInC] = inC; }        \
        static void listsEveryField(const Native& inCpp) { [[maybe_unused]] const auto& [__VA_ARGS__] = inCpp; }       \
    }

/// A result, which grows at its end, or a value that never grows.
#define KEEL_MAP(C, Native, ...) KEEL_MAP_FIELDS(C, Native, (__VA_ARGS__), __VA_ARGS__)
/// A definition, which begins with `structSize` and grows at its end.
#define KEEL_MAP_DEFINITION(C, Native, ...) KEEL_MAP_FIELDS(C, Native, (structSize, __VA_ARGS__), __VA_ARGS__)
/// A struct that lies inside others, and grows into its `reserved`.
#define KEEL_MAP_NESTED(C, Native, ...) KEEL_MAP_FIELDS(C, Native, (__VA_ARGS__, reserved), __VA_ARGS__)

/// A value with the same layout in both languages, so that arrays of it need no copy.
#define KEEL_MAP_ALIKE(CType, NativeType, ...)                                                                         \
    KEEL_MAP(CType, NativeType, __VA_ARGS__);                                                                          \
    template <>                                                                                                        \
    inline constexpr bool alike<CType, NativeType> = [] {                                                              \
        using C = CType;                                                                                               \
        using Native = NativeType;                                                                                     \
        return sizeof(C) == sizeof(Native) KEEL_FOR_EACH(KEEL_FIELD_IS_ALIKE, __VA_ARGS__);                            \
    }();                                                                                                               \
    static_assert(alike<CType, NativeType>)

#define KEEL_CASE_OF(enumerator, constant) case sameValue<Native::enumerator, constant>:
#define KEEL_CASE(pair) KEEL_CASE_OF pair

/// Takes pairs: (enumerator, C constant). -Wswitch finds an enumerator that is left out.
#define KEEL_MAP_ENUM(CType, NativeType, ...)                                                                          \
    template <>                                                                                                        \
    struct EnumMapping<NativeType> {                                                                                   \
        using Native = NativeType;                                                                                     \
        static constexpr const char* name = #CType;                                                                    \
                                                                                                                       \
        static constexpr bool knows(CType value) {                                                                     \
            switch (static_cast<Native>(value)) {                                                                      \
                KEEL_FOR_EACH(KEEL_CASE, __VA_ARGS__)                                                                  \
                return static_cast<CType>(static_cast<Native>(value)) == value;                                        \
            }                                                                                                          \
            return false;                                                                                              \
        }                                                                                                              \
    }

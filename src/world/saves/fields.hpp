// One list of a struct's fields, which serves writing, reading and comparing alike.
#pragma once

#include "core/base.hpp"

namespace keel::detail::saving {

/// Has `names`, which commas part, and `apply(value, visit)`, which calls `visit` with all the fields at once.
template <class T>
struct Fields;

/// Has `value`, an enumeration's last enumerator. They count from zero.
template <class T>
struct LastOf;

template <class T>
concept Listed = requires {
    Fields<T>::names;
};

}  // namespace keel::detail::saving

// Each list names all the fields in the order of their declaration, so it does not compile once one has been added.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define KEEL_LIST_FIELDS(Type, mayGrow, ...)                                                                           \
    struct Fields<Type> {                                                                                              \
        static constexpr bool grows = mayGrow;                                                                         \
        static constexpr const char* names = #__VA_ARGS__;                                                             \
        static auto apply(auto& whole, auto&& visit) {                                                                 \
            auto& [__VA_ARGS__] = whole;                                                                               \
            return visit(__VA_ARGS__);                                                                                 \
        }                                                                                                              \
    }

/// A struct to which later releases may append fields. It is written with its count of fields, and those that a file
/// lacks keep their defaults.
#define KEEL_RECORD(Type, ...)                                                                                         \
    template <>                                                                                                        \
    KEEL_LIST_FIELDS(Type, true, __VA_ARGS__)

/// A struct that is written as its fields alone: one that will never grow, or that only caches hold.
#define KEEL_TUPLE(Type, ...)                                                                                          \
    template <>                                                                                                        \
    KEEL_LIST_FIELDS(Type, false, __VA_ARGS__)

/// An enumeration, of which a reader refuses values beyond `last`.
#define KEEL_ENUM(Type, last)                                                                                          \
    template <>                                                                                                        \
    struct LastOf<Type> {                                                                                              \
        static constexpr Type value = Type::last;                                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)

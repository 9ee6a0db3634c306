/// @file
/// The array type of definitions.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace keel {

namespace detail {

/// Anything that keeps its `T`s side by side: a vector, an array, a span.
template <class Items, class T>
concept ContiguousRangeOf = std::is_constructible_v<std::span<const T>, Items&>;

}  // namespace detail

/// An array field of a definition. It borrows a contiguous lvalue, which must outlive it, and owns an rvalue or a
/// braced list. Keel copies what it keeps.
///
/// Whatever is reached through `->` is an lvalue, even in a temporary `Result`. So an array made of
/// `readMesh(path)->vertices` borrows, and dangles; one made of `readMesh(path).value().vertices` owns.
template <class T>
class Array {
public:
    Array() = default;                                           ///< Empty.
    Array(std::initializer_list<T> items) : owned_(items) {}     ///< Owns a copy of the list.
    Array(std::vector<T>&& items) : owned_(std::move(items)) {}  ///< Takes over the vector.

    /// Borrows an lvalue, and copies an rvalue.
    template <class Items>
    requires(!std::is_same_v<std::remove_cvref_t<Items>, Array> && detail::ContiguousRangeOf<Items, T>)
        Array(Items&& items) {
        if constexpr (std::is_lvalue_reference_v<Items>)
            borrowed_ = items;
        else
            owned_.assign(std::begin(items), std::end(items));
    }

    /// Reads as a `std::span<const T>` does. No index is checked.
    /// @{
    const T* data() const { return owned_.empty() ? borrowed_.data() : owned_.data(); }
    std::size_t size() const { return owned_.empty() ? borrowed_.size() : owned_.size(); }
    bool empty() const { return size() == 0; }
    const T* begin() const { return data(); }
    const T* end() const { return data() + size(); }
    const T& operator[](std::size_t index) const { return data()[index]; }
    /// @}

private:
    std::vector<T> owned_;
    std::span<const T> borrowed_;
};

}  // namespace keel

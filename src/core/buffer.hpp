#pragma once

#include "core/memory.hpp"

#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

namespace keel::detail {

/// A growable array of trivially copyable items. The calls that may allocate return false when refused, and then
/// change nothing; the others need room to have been reserved. So a caller reserves first, then commits.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;
    explicit Buffer(const Allocator& allocator) : allocator_(allocator) {}
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer() { freeBytes(allocator_, data_, bytes(capacity_)); }

    /// Makes room for `count` items in all.
    [[nodiscard]] bool reserve(size_t count) { return count <= capacity_ || grow(count); }
    /// The same with room to spare, for an array that may jump in size and then creep: the next few items then do
    /// not copy it all again.
    [[nodiscard]] bool reserveAmply(size_t count) { return count <= capacity_ || grow(count + count / 8); }
    [[nodiscard]] bool reserveMore(size_t count) { return reserve(size_ + count); }

    /// New items are left uninitialised.
    [[nodiscard]] bool resize(size_t count) {
        if (!reserve(count))
            return false;
        size_ = static_cast<uint32_t>(count);
        return true;
    }

    [[nodiscard]] bool assign(size_t count, const T& item) {
        if (!resize(count))
            return false;
        for (T& slot : *this)
            slot = item;
        return true;
    }

    [[nodiscard]] bool assign(std::span<const T> items) {
        if (!reserve(items.size()))
            return false;
        copyFrom(items);
        return true;
    }

    [[nodiscard]] bool tryPush(const T item) {
        if (!reserveMore(1))
            return false;
        push(item);
        return true;
    }

    /// Returns the item's index.
    uint32_t push(const T& item) {
        assert(size_ < capacity_);
        data_[size_] = item;
        return size_++;
    }

    void copyFrom(std::span<const T> items) {
        assert(items.size() <= capacity_);
        size_ = static_cast<uint32_t>(items.size());
        if (size_ != 0)
            std::memcpy(data_, items.data(), bytes(size_));
    }

    T pop() {
        assert(size_ != 0);
        return data_[--size_];
    }

    /// Fills the item's place with the last item, which it returns.
    T swapRemove(uint32_t index) {
        assert(index < size_);
        return data_[index] = data_[--size_];
    }

    /// New items are left uninitialised.
    void resizeWithinRoom(size_t count) {
        assert(count <= capacity_);
        size_ = static_cast<uint32_t>(count);
    }

    void truncate(uint32_t count) {
        assert(count <= size_);
        size_ = count;
    }

    void clear() { size_ = 0; }

    void swap(Buffer& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
        std::swap(allocator_, other.allocator_);
    }

    KEEL_INLINE T& operator[](size_t index) { return assert(index < size_), data_[index]; }
    KEEL_INLINE const T& operator[](size_t index) const { return assert(index < size_), data_[index]; }
    T& back() { return (*this)[size_ - 1]; }
    KEEL_INLINE T* data() { return data_; }
    KEEL_INLINE const T* data() const { return data_; }
    T* begin() { return data_; }
    T* end() { return data_ + size_; }
    const T* begin() const { return data_; }
    const T* end() const { return data_ + size_; }
    KEEL_INLINE uint32_t size() const { return size_; }
    uint32_t capacity() const { return capacity_; }
    bool empty() const { return size_ == 0; }
    const Allocator& allocator() const { return allocator_; }

private:
    static size_t bytes(size_t count) { return count * sizeof(T); }

    bool grow(size_t count) {
        constexpr size_t most = SIZE_MAX / sizeof(T) < none / 2 ? SIZE_MAX / sizeof(T) : none / 2;
        const size_t ample = size_t{capacity_} + capacity_ / 2;
        const size_t capacity = count < ample && ample <= most ? ample : count;
        T* data = capacity <= most ? static_cast<T*>(allocateBytes(allocator_, bytes(capacity))) : nullptr;
        if (data == nullptr)
            return false;
        if (size_ != 0)
            std::memcpy(data, data_, bytes(size_));
        freeBytes(allocator_, data_, bytes(capacity_));
        data_ = data;
        capacity_ = static_cast<uint32_t>(capacity);
        return true;
    }

    T* data_ = nullptr;
    uint32_t size_ = 0;
    uint32_t capacity_ = 0;
    Allocator allocator_{};
};

}  // namespace keel::detail

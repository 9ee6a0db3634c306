#pragma once

#include "core/memory.hpp"

#include <atomic>
#include <memory>

namespace keel::detail {

/// An array whose copies share its items, on any threads, until one of them is written to. The default is empty.
template <class T>
class SharedArray {
public:
    SharedArray() = default;
    SharedArray(const SharedArray& other) : header_(other.header_) {
        if (!empty())
            header_->references.fetch_add(1, std::memory_order_relaxed);
    }
    SharedArray& operator=(SharedArray other) {
        std::swap(header_, other.header_);
        return *this;
    }
    ~SharedArray() {
        if (empty() || header_->references.fetch_sub(1, std::memory_order_acq_rel) != 1)
            return;
        std::destroy_n(items(), size());
        const Allocator allocator = header_->allocator;
        freeBytes(allocator, header_, bytes(size()));
    }

    /// Makes it `count` items long, which is no shorter than it is, and shared with no other array. Returns the items
    /// for writing, with `fresh` in any new places; null, with nothing changed, if memory is refused.
    [[nodiscard]] T* own(const Allocator& allocator, uint32_t count, const T& fresh = {}) {
        assert(count >= size());
        if (!empty() && count == size() && header_->references.load(std::memory_order_acquire) == 1)
            return items();
        void* block = allocateBytes(allocator, bytes(count));
        if (block == nullptr)
            return nullptr;
        SharedArray copy;
        copy.header_ = new (block) Header{{1}, count, allocator};
        T* rest = empty() ? copy.items() : std::uninitialized_copy_n(items(), size(), copy.items());
        std::uninitialized_fill_n(rest, count - size(), fresh);
        std::swap(header_, copy.header_);
        return items();
    }

    bool isShared() const { return !empty() && header_->references.load(std::memory_order_relaxed) > 1; }
    KEEL_INLINE bool empty() const { return header_ == nullptr; }
    KEEL_INLINE uint32_t size() const { return empty() ? 0 : header_->count; }
    KEEL_INLINE const T& operator[](size_t index) const { return assert(index < size()), items()[index]; }
    const T* begin() const { return empty() ? nullptr : items(); }
    const T* end() const { return begin() + size(); }

private:
    /// The items follow it.
    struct alignas(16) Header {
        std::atomic<uint32_t> references;
        uint32_t count;
        Allocator allocator;
    };
    static_assert(alignof(T) <= alignof(Header));

    static size_t bytes(size_t count) { return sizeof(Header) + count * sizeof(T); }
    KEEL_INLINE T* items() const { return reinterpret_cast<T*>(header_ + 1); }

    Header* header_ = nullptr;
};

}  // namespace keel::detail

// Allocation through the game's hook. Every request may be refused.
#pragma once

#include "core/base.hpp"

#include <keel/hooks.hpp>

#include <new>
#include <utility>

namespace keel::detail {

/// A block aligned to a cache line, or null.
[[nodiscard]] void* allocateBytes(const Allocator& allocator, size_t size);
void freeBytes(const Allocator& allocator, void* block, size_t size);

/// A new object, or null.
template <class T, class... Args>
[[nodiscard]] T* createObject(const Allocator& allocator, Args&&... args) {
    void* block = allocateBytes(allocator, sizeof(T));
    return block != nullptr ? new (block) T(std::forward<Args>(args)...) : nullptr;
}

/// Takes the allocator by value, since the object may hold it.
template <class T>
void destroyObject(Allocator allocator, T* object) {
    object->~T();
    freeBytes(allocator, object, sizeof(T));
}

}  // namespace keel::detail

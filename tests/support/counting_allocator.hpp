#pragma once

#include <keel/hooks.hpp>

#include <cstddef>
#include <cstdint>
#include <new>

namespace keel::test {

/// Counts what is asked of it, and refuses once `allowed` requests have been met.
struct CountingAllocator {
    std::size_t liveBytes = 0;
    std::size_t allocations = 0;
    std::size_t allowed = SIZE_MAX;

    Allocator hook() { return {.allocate = allocate, .deallocate = deallocate, .context = this}; }
    void refuse() { allowed = allocations; }
    void allow() { allowed = SIZE_MAX; }

private:
    static void* allocate(void* context, std::size_t size, std::size_t alignment) {
        auto& self = *static_cast<CountingAllocator*>(context);
        if (self.allocations >= self.allowed)
            return nullptr;
        ++self.allocations;
        self.liveBytes += size;
        return ::operator new (size, std::align_val_t{alignment});
    }

    static void deallocate(void* context, void* block, std::size_t size, std::size_t alignment) {
        static_cast<CountingAllocator*>(context)->liveBytes -= size;
        ::operator delete (block, std::align_val_t{alignment});
    }
};

}  // namespace keel::test

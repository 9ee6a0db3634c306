#include "core/memory.hpp"

namespace keel::detail {

void* allocateBytes(const Allocator& allocator, size_t size) {
    if (allocator.allocate != nullptr)
        return allocator.allocate(allocator.context, size, cacheLine);
    return ::operator new (size, std::align_val_t{cacheLine}, std::nothrow);
}

void freeBytes(const Allocator& allocator, void* block, size_t size) {
    if (block == nullptr)
        return;
    if (allocator.allocate == nullptr)
        ::operator delete (block, std::align_val_t{cacheLine});
    else if (allocator.deallocate != nullptr)
        allocator.deallocate(allocator.context, block, size, cacheLine);
}

}  // namespace keel::detail

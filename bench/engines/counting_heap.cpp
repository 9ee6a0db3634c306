#include "engines/counting_heap.hpp"

#include <algorithm>
#include <new>

namespace keel::bench {
namespace {

/// Sits just before each block, since the peers' hooks don't say how big a freed block is.
struct Header {
    std::size_t size;
    std::size_t alignment;  ///< Also the block's offset in the underlying allocation.
};

}  // namespace

void* CountingHeap::allocate(std::size_t size, std::size_t alignment) {
    alignment = std::max(alignment, sizeof(Header));
    std::byte* block =
        static_cast<std::byte*>(::operator new (size + alignment, std::align_val_t{alignment})) + alignment;
    new (block - sizeof(Header)) Header{size, alignment};

    ++allocations_;
    const std::size_t live = liveBytes_ += size;
    std::size_t peak = peakBytes_;
    while (peak < live && !peakBytes_.compare_exchange_weak(peak, live)) {
    }
    return block;
}

void CountingHeap::release(void* block) {
    if (block == nullptr)
        return;
    const Header header = *(static_cast<Header*>(block) - 1);
    liveBytes_ -= header.size;
    ::operator delete (static_cast<std::byte*>(block) - header.alignment, std::align_val_t{header.alignment});
}

void CountingHeap::restart() {
    baseBytes_ = liveBytes_;
    peakBytes_ = baseBytes_;
    allocations_ = 0;
}

}  // namespace keel::bench

#pragma once

#include <atomic>
#include <cstddef>

namespace keel::bench {

struct HeapUse {
    std::size_t peakBytes = 0;
    std::size_t allocations = 0;
};

/// The heap behind every engine's allocator hook. Counts the bytes asked for. Safe from many threads.
class CountingHeap {
public:
    void* allocate(std::size_t size, std::size_t alignment);
    /// Accepts null.
    void release(void* block);
    /// Starts the counts afresh, leaving out the blocks that are held now.
    void restart();
    HeapUse use() const { return {peakBytes_ - baseBytes_, allocations_}; }

private:
    std::atomic<std::size_t> liveBytes_ = 0;
    std::atomic<std::size_t> peakBytes_ = 0;
    std::atomic<std::size_t> allocations_ = 0;
    std::size_t baseBytes_ = 0;
};

}  // namespace keel::bench

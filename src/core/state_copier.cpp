#include "core/state_copier.hpp"

namespace keel::detail {

/// A ring of snapshots is larger than the caches. Fetching both sides ahead keeps more lines in flight than `memcpy`.
void copyColdBytes(void* to, const void* from, size_t size) {
    constexpr size_t lookAhead = 16 * cacheLine;
    auto* target = static_cast<std::byte*>(to);
    const auto* source = static_cast<const std::byte*>(from);
    size_t done = 0;
    for (; done + lookAhead < size; done += cacheLine) {
        prefetch(target + done + lookAhead);
        prefetch(source + done + lookAhead);
        std::memcpy(target + done, source + done, cacheLine);
    }
    std::memcpy(target + done, source + done, size - done);
}

}  // namespace keel::detail

#include "core/row_changes.hpp"

namespace keel::detail {

bool RowChanges::grow(uint32_t rows, const Allocator& allocator) {
    constexpr size_t rowsUnderTop = size_t{fanOut} * fanOut;
    const size_t top = (rows + rowsUnderTop - 1) / rowsUnderTop;
    const size_t counts[levels] = {top * rowsUnderTop, top * fanOut, top};
    for (uint32_t level = 0; level < levels; ++level) {
        if (times_[level].capacity() == 0)
            times_[level] = Buffer<uint64_t>(allocator);
        if (!times_[level].reserve(counts[level]))
            return false;
    }
    for (uint32_t level = 0; level < levels; ++level) {
        while (times_[level].size() < counts[level])
            times_[level].push(0);
    }
    return true;
}

void RowChanges::noteAgain(uint64_t time) {
    if (allChanged_ > time)
        return noteAll();
    if (now_ == time)
        return;
    forEachSince<levels - 1>(time, 0, times_[levels - 1].size(), [&](uint32_t row) { note(row); });
}

}  // namespace keel::detail

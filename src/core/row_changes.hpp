#pragma once

#include "core/buffer.hpp"

namespace keel::detail {

/// When each row of some arrays last changed, so that a snapshot or a restore can copy those rows alone. It is no part
/// of the state. Until `cover` has given it room, which a world without snapshots never does, a change to one row
/// counts as a change to all. Changes are noted on one thread only.
class RowChanges {
public:
    /// Makes room to tell apart as many rows as `column` has room for. False if memory was refused.
    template <class T>
    [[nodiscard]] bool cover(const Buffer<T>& column) {
        return column.capacity() <= times_[0].size() || grow(column.capacity(), column.allocator());
    }

    KEEL_INLINE void note(uint32_t row) {
        if (row >= times_[0].size())
            return noteAll();
        times_[0][row] = times_[1][row / fanOut] = times_[2][row / fanOut / fanOut] = ++now_;
    }
    KEEL_INLINE void noteAll() { allChanged_ = ++now_; }
    /// Notes once more the rows that have changed since `time`, which a restore is about to take back.
    void noteAgain(uint64_t time);

    /// Counts the changes. Every row has changed since time 0.
    uint64_t now() const { return now_; }
    /// In a snapshot: records the world's time at which its rows were copied.
    void setCopiedAt(uint64_t time) { now_ = time; }

    /// Calls `visit(begin, end)` with runs of rows, rising and all below `count`, that hold every one of those which
    /// has changed since `time`.
    template <class Visit>
    void forEachRunSince(uint64_t time, uint32_t count, Visit&& visit) const {
        if (allChanged_ > time)
            return visit(0U, count);
        uint32_t begin = 0;
        uint32_t end = 0;
        forEachSince<levels - 1>(time, 0, times_[levels - 1].size(), [&](uint32_t row) {
            if (row >= count)
                return;
            if (row != end)
                visit(std::exchange(begin, row), end);
            end = row + 1;
        });
        visit(begin, end);
    }

private:
    static constexpr uint32_t levels = 3;
    static constexpr uint32_t fanOut = 32;

    [[nodiscard]] bool grow(uint32_t rows, const Allocator& allocator);

    template <uint32_t level, class Visit>
    void forEachSince(uint64_t time, uint32_t begin, uint32_t end, Visit&& visit) const {
        for (uint32_t i = begin; i < end; ++i) {
            if (times_[level][i] <= time)
                continue;
            if constexpr (level == 0)
                visit(i);
            else
                forEachSince<level - 1>(time, i * fanOut, (i + 1) * fanOut, visit);
        }
    }

    Buffer<uint64_t> times_[levels];  ///< By row; then each holds the latest of `fanOut` in the level below.
    uint64_t allChanged_ = 1;
    uint64_t now_ = 1;
};

/// For `forEachBuffer`: the visitor for the arrays whose rows `changes` follow. Most visitors make no such distinction.
template <class Visit, class... Changes>
decltype(auto) byRow(Visit& visit, Changes&... changes) {
    if constexpr (requires { visit.byRow(changes...); })
        return visit.byRow(changes...);
    else
        return (visit);
}

}  // namespace keel::detail

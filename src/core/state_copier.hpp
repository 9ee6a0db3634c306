// Copying between a world's state and a snapshot, through their `forEachBuffer` lists.
#pragma once

#include "core/row_changes.hpp"

namespace keel::detail {

template <class T>
concept IsBuffer = requires(T buffer) {
    buffer.capacity();
};

void copyColdBytes(void* to, const void* from, size_t size);

/// Copies the rows in which a world's arrays and a snapshot's may differ. There must be room.
class RowCopier {
public:
    RowCopier(const RowChanges& changes, uint64_t since) : changes_(changes), since_(since) {}

    /// Calls `visit(begin, end)` with runs of rows that hold, once each, all in which arrays of these sizes may differ.
    template <class Visit>
    void forEachRun(uint32_t oneSize, uint32_t otherSize, Visit&& visit) const {
        const bool rising = oneSize < otherSize;
        if (changes_.now() != since_)
            changes_.forEachRunSince(since_, rising ? oneSize : otherSize, visit);
        visit(rising ? oneSize : otherSize, rising ? otherSize : oneSize);
    }

    template <class T>
    void operator()(Buffer<T>& to, const Buffer<T>& from) const {
        const uint32_t oldSize = to.size();
        [[maybe_unused]] const bool fits = to.resize(from.size());
        assert(fits);
        forEachRun(oldSize, from.size(), [&](uint32_t begin, uint32_t end) {
            if (begin < end && end <= from.size())
                copyColdBytes(&to[begin], &from[begin], size_t{end - begin} * sizeof(T));
        });
        assert(isSame(to, from) && "a row was changed without a note in its RowChanges");
    }

    template <class T>
    static bool isSame(const Buffer<T>& one, const Buffer<T>& other) {
        return one.size() == other.size() &&
               (one.empty() || std::memcmp(one.data(), other.data(), one.size() * sizeof(T)) == 0);
    }

private:
    const RowChanges& changes_;
    uint64_t since_;
};

/// A visitor for `forEachBuffer(copier, to, from)`. There must be room.
struct StateCopier {
    bool intoWorld = false;
    bool related = false;  ///< The snapshot was last filled by this world, and so its times are this world's.

    /// Call it once a copy for each pair.
    RowCopier byRow(RowChanges& to, const RowChanges& from) const {
        const uint64_t since = !related ? 0 : intoWorld ? from.now() : to.now();
        if (intoWorld)
            to.noteAgain(since);  // For the sake of the world's other snapshots.
        else
            to.setCopiedAt(from.now());
        return {intoWorld ? to : from, since};
    }

    template <class T>
    void operator()(T& to, const T& from) const {
        if constexpr (IsBuffer<T>)
            to.copyFrom(from);
        else
            to = from;
    }
};

}  // namespace keel::detail

// Counting a world's memory by what it is used for.
#pragma once

#include "core/memory.hpp"

#include <keel/statistics.hpp>

#include <optional>

namespace keel::detail {

enum class MemoryUse : uint8_t { Other, Shapes, Bodies, Contacts, Joints, SoftBodies, Scratch, Snapshots };

/// An allocator that takes its memory from `source` and keeps a ledger of it, or none if memory was refused. The
/// ledger lasts until it has been closed and its last block freed, since snapshots and geometry may outlive a world.
std::optional<Allocator> openLedger(const Allocator& source);
void closeLedger(const Allocator& ledger);

/// The same allocator, with what it gives entered under `use`. One that has a use keeps it, so that all of a snapshot
/// counts as one thing. One that keeps no ledger comes back as it is.
Allocator forUse(const Allocator& allocator, MemoryUse use);

/// These take an allocator from `openLedger`.
/// @{
Allocator sourceOf(const Allocator& ledger);
MemoryStats statsOf(const Allocator& ledger);
/// @}

}  // namespace keel::detail

/// @file
/// Rolling a world back.
#pragma once

#include <keel/c/hooks.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A copy of all that decides a world's future: a `keel::Snapshot`. It may outlive the world.
typedef struct KeelSnapshot KeelSnapshot;

/// Makes an empty snapshot. `allocator`, which may be null, gives only the handle: the contents come from the world's.
KEEL_API KeelStatus keelSnapshotCreate(const KeelAllocator* allocator, KeelSnapshot** snapshot, KeelError* error);
/// Frees it. Null is allowed.
KEEL_API void keelSnapshotDestroy(KeelSnapshot* snapshot);
/// Whether it is null, or has never been filled.
KEEL_API KeelBool keelSnapshotEmpty(const KeelSnapshot* snapshot);

/// Copies the world's state, reusing the snapshot's storage.
KEEL_API KeelStatus keelWorldSnapshot(const KeelWorld* world, KeelSnapshot* snapshot, KeelError* error);
/// Goes back to a snapshot of this world or another, undoing additions and removals too.
KEEL_API KeelStatus keelWorldRestore(KeelWorld* world, const KeelSnapshot* snapshot, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)

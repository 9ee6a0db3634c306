/// @file
/// All of Keel's C API, in C99. Link `keel::c`. docs/c-api.md has examples, and the reasons for these rules.
///
/// - **Names** follow the C++ API, whose comments have the details: `KeelBodyDef` is `keel::BodyDef`, with the same
///   fields and defaults, and `keelWorldAddBody` is `keel::World::addBody`.
/// - **Errors.** A call that can fail returns a `KeelStatus`. Only if it fails does it write to `error`, which may be
///   null. A refused call changes nothing. A call that returns a value instead gives zeros for a null handle.
/// - **Definitions** begin with `structSize`. Fill one with its `keelInit` function, then set the fields that you want.
///   A parameter named `options` may be null, for the defaults. Keel copies what it keeps.
/// - **Results** need no filling: pass `sizeof` yours after its address.
/// - **Nested structs** end with `reserved`, which must stay zeros.
/// - **Lists.** A call with a `capacity` writes no more items than that, and sets `count`, which may be null, to how
///   many there are in all. With a capacity of 0 the array may be null.
#pragma once

#include <keel/c/base.h>
#include <keel/c/body.h>
#include <keel/c/character.h>
#include <keel/c/contacts.h>
#include <keel/c/drawing.h>
#include <keel/c/events.h>
#include <keel/c/fluid.h>
#include <keel/c/fracture.h>
#include <keel/c/geometry.h>
#include <keel/c/gltf.h>
#include <keel/c/hash_log.h>
#include <keel/c/hooks.h>
#include <keel/c/io.h>
#include <keel/c/joints.h>
#include <keel/c/limits.h>
#include <keel/c/material.h>
#include <keel/c/math.h>
#include <keel/c/queries.h>
#include <keel/c/replay.h>
#include <keel/c/saves.h>
#include <keel/c/shapes.h>
#include <keel/c/snapshot.h>
#include <keel/c/soft_body.h>
#include <keel/c/statistics.h>
#include <keel/c/types.h>
#include <keel/c/world.h>

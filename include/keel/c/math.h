/// @file
/// Arithmetic that gives the same bits on every platform, which a language's own sine does not.
#pragma once

#include <keel/c/types.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// The length of `v`, in its units.
KEEL_API float keelLength(KeelVec3 v);
/// `v` at unit length, or zero if it has no length.
KEEL_API KeelVec3 keelNormalized(KeelVec3 v);
/// `v` turned by `q`.
KEEL_API KeelVec3 keelRotate(KeelQuat q, KeelVec3 v);
/// The rotation `b`, then `a`.
KEEL_API KeelQuat keelQuatMultiply(KeelQuat a, KeelQuat b);
/// A right-handed turn of `angle` radians about `axis`, which may have any length. A zero axis gives no turn.
KEEL_API KeelQuat keelAxisAngle(KeelVec3 axis, float angle);

KEEL_C_END  // NOLINTEND(modernize-use-using)

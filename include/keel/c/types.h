/// @file
/// The plain values of the C API. None of them will ever grow.
#pragma once

#include <keel/c/base.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A position in the world. Doubles, so that a scene behaves alike far from the origin.
typedef struct KeelPos3 {
    double x;  ///< m
    double y;  ///< m
    double z;  ///< m
} KeelPos3;

/// A direction, offset, velocity or size, in the units of whatever holds it.
typedef struct KeelVec3 {
    float x;  ///< Along X.
    float y;  ///< Along Y.
    float z;  ///< Along Z.
} KeelVec3;

/// A rotation, as a unit quaternion. No turn is `{0, 0, 0, 1}`. Keel normalises those that it is given.
typedef struct KeelQuat {
    float x;  ///< The axis's X, times the sine of half the angle.
    float y;  ///< Likewise, Y.
    float z;  ///< Likewise, Z.
    float w;  ///< The cosine of half the angle.
} KeelQuat;

/// Where a body's origin is, and how the body is turned.
typedef struct KeelPose {
    KeelPos3 position;  ///< m
    KeelQuat rotation;  ///< From the body's frame to the world's.
} KeelPose;

/// An axis-aligned box.
typedef struct KeelBounds {
    KeelVec3 min;  ///< m
    KeelVec3 max;  ///< m
} KeelBounds;

/// A box along the world's axes: a `keel::WorldBounds`.
typedef struct KeelWorldBounds {
    KeelPos3 min;  ///< m
    KeelPos3 max;  ///< m
} KeelWorldBounds;

/// Names a body in a world. Zeros are null. It goes stale when the body is removed.
typedef struct KeelBodyId {
    uint32_t index;       ///< Its slot; slots are reused.
    uint32_t generation;  ///< Tells the slot's occupants apart; 0 in a null id.
} KeelBodyId;

/// Names a shape, as a `KeelBodyId` does a body.
typedef struct KeelShapeId {
    uint32_t index;       ///< Its slot.
    uint32_t generation;  ///< 0 in a null id.
} KeelShapeId;

/// Names a joint, as a `KeelBodyId` does a body.
typedef struct KeelJointId {
    uint32_t index;       ///< Its slot.
    uint32_t generation;  ///< 0 in a null id.
} KeelJointId;

/// Names a soft body, as a `KeelBodyId` does a body.
typedef struct KeelSoftBodyId {
    uint32_t index;       ///< Its slot.
    uint32_t generation;  ///< 0 in a null id.
} KeelSoftBodyId;

/// Stands for "no part" or "no triangle" in a field that holds an index.
#define KEEL_NO_INDEX 0xFFFFFFFFU

/// A number that may be absent.
typedef struct KeelOptionalFloat {
    KeelBool set;  ///< Whether `value` counts.
    float value;   ///< In the units of whatever holds it.
} KeelOptionalFloat;

/// An integer that may be absent.
typedef struct KeelOptionalUint64 {
    KeelBool set;    ///< Whether `value` counts.
    uint64_t value;  ///< The integer.
} KeelOptionalUint64;

/// A vector that may be absent.
typedef struct KeelOptionalVec3 {
    KeelBool set;    ///< Whether `value` counts.
    KeelVec3 value;  ///< In the units of whatever holds it.
} KeelOptionalVec3;

/// Borrowed bytes. As in every array, `data` may be null if `count` is 0.
typedef struct KeelBytes {
    const uint8_t* data;  ///< The first.
    size_t count;         ///< How many.
} KeelBytes;

/// Borrowed 16-bit integers.
typedef struct KeelUint16Array {
    const uint16_t* data;  ///< The first.
    size_t count;          ///< How many.
} KeelUint16Array;

/// Borrowed 32-bit integers.
typedef struct KeelUint32Array {
    const uint32_t* data;  ///< The first.
    size_t count;          ///< How many.
} KeelUint32Array;

/// Borrowed 64-bit integers.
typedef struct KeelUint64Array {
    const uint64_t* data;  ///< The first.
    size_t count;          ///< How many.
} KeelUint64Array;

/// Borrowed numbers.
typedef struct KeelFloatArray {
    const float* data;  ///< The first.
    size_t count;       ///< How many.
} KeelFloatArray;

/// Borrowed vectors.
typedef struct KeelVec3Array {
    const KeelVec3* data;  ///< The first.
    size_t count;          ///< How many.
} KeelVec3Array;

/// Borrowed positions.
typedef struct KeelPos3Array {
    const KeelPos3* data;  ///< The first.
    size_t count;          ///< How many.
} KeelPos3Array;

/// Borrowed ids.
typedef struct KeelBodyIdArray {
    const KeelBodyId* data;  ///< The first.
    size_t count;            ///< How many.
} KeelBodyIdArray;

/// Borrowed ids.
typedef struct KeelJointIdArray {
    const KeelJointId* data;  ///< The first.
    size_t count;             ///< How many.
} KeelJointIdArray;

/// Borrowed ids.
typedef struct KeelShapeIdArray {
    const KeelShapeId* data;  ///< The first.
    size_t count;             ///< How many.
} KeelShapeIdArray;

/// Borrowed strings, each null-terminated UTF-8.
typedef struct KeelStringArray {
    const char* const* data;  ///< The first.
    size_t count;             ///< How many.
} KeelStringArray;

KEEL_C_END  // NOLINTEND(modernize-use-using)

#pragma once

#include "math/quaternion.hpp"

namespace keel::detail {

/// Places a frame within a nearby one.
struct Transform {
    Float3x3 rotation;
    Float3 position;

    static KEEL_INLINE Transform identity() { return {Float3x3::identity(), {}}; }

    friend KEEL_INLINE Float3 operator*(const Transform& t, const Float3& point) {
        return t.rotation * point + t.position;
    }
    friend KEEL_INLINE Transform operator*(const Transform& a, const Transform& b) {
        return {a.rotation * b.rotation, a * b.position};
    }
};

/// `point` in the frame that `t` places.
KEEL_INLINE Float3 toLocal(const Transform& t, const Float3& point) {
    return transposeTimes(t.rotation, point - t.position);
}

KEEL_INLINE Transform inverse(const Transform& t) {
    return {transposed(t.rotation), -transposeTimes(t.rotation, t.position)};
}

}  // namespace keel::detail

// The functions of keel/math.hpp that are not inline. That header is left out, so that its inline functions cannot be
// called from the library. Hence KEEL_API stands here too.
#include "core/float_mode.hpp"
#include "math/quaternion.hpp"

namespace keel {

using detail::FloatMode;
using detail::fromApi;

KEEL_API float length(Vec3 v) {
    const FloatMode mode;
    return length(fromApi(v));
}

KEEL_API Vec3 normalized(Vec3 v) {
    const FloatMode mode;
    return toApi(normalizedOr(fromApi(v), {}));
}

KEEL_API Vec3 rotate(Quat q, Vec3 v) {
    const FloatMode mode;
    return toApi(rotate(fromApi(q), fromApi(v)));
}

KEEL_API Quat operator*(Quat a, Quat b) {
    const FloatMode mode;
    return toApi(fromApi(a) * fromApi(b));
}

KEEL_API Quat axisAngle(Vec3 axis, float angle) {
    const FloatMode mode;
    return toApi(fromRotationVector(normalizedOr(fromApi(axis), {}) * angle));
}

}  // namespace keel

// The functions of keel/math.hpp that are not inline. That header is left out, so that its inline functions cannot be
// called from the library.
#include "core/float_mode.hpp"
#include "math/quaternion.hpp"

namespace keel {

using detail::FloatMode;
using detail::fromApi;

float length(Vec3 v) {
    const FloatMode mode;
    return length(fromApi(v));
}

Vec3 normalized(Vec3 v) {
    const FloatMode mode;
    return toApi(normalizedOr(fromApi(v), {}));
}

Vec3 rotate(Quat q, Vec3 v) {
    const FloatMode mode;
    return toApi(rotate(fromApi(q), fromApi(v)));
}

Quat operator*(Quat a, Quat b) {
    const FloatMode mode;
    return toApi(fromApi(a) * fromApi(b));
}

Quat axisAngle(Vec3 axis, float angle) {
    const FloatMode mode;
    return toApi(fromRotationVector(normalizedOr(fromApi(axis), {}) * angle));
}

}  // namespace keel

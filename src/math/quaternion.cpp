#include "math/quaternion.hpp"

namespace keel::detail {

Rotation fromRotationVector(const Float3& turn) {
    const Double3 precise = convert<double>(turn);
    if (const double s = lengthSquared(precise) / 4; s < 0.25) {
        // Taylor's series in the half angle, to 3e-10. Sweeps ask for many such small turns.
        const double sinc = 1 - s * (1.0 / 6 - s * (1.0 / 120 - s * (1.0 / 5040 - s * (1.0 / 362880))));
        const double cos = 1 - s * (0.5 - s * (1.0 / 24 - s * (1.0 / 720 - s * (1.0 / 40320))));
        return {convert<float>(precise * (sinc / 2)), static_cast<float>(cos)};
    }
    const double angle = length(precise);
    const SinCos half = sinCos(angle / 2);
    return {convert<float>(precise * (half.sin / angle)), static_cast<float>(half.cos)};
}

Float3 toRotationVector(const Rotation& q) {
    const Double3 axis = convert<double>(q.w < 0 ? -q.v : q.v);
    const double sin = length(axis);
    return sin == 0 ? Float3{} : convert<float>(axis * (2 * atan2(sin, abs(q.w)) / sin));
}

// Shepperd's method: start from whichever component is large.
Rotation fromMatrix(const Float3x3& m) {
    const Float3 skew{m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x};
    const float xy = m.x.y + m.y.x;
    const float xz = m.x.z + m.z.x;
    const float yz = m.y.z + m.z.y;
    const float trace = m.x.x + m.y.y + m.z.z;
    if (trace > 0)
        return normalized(Rotation{skew, 1 + trace});
    if (m.x.x >= m.y.y && m.x.x >= m.z.z)
        return normalized(Rotation{{1 + 2 * m.x.x - trace, xy, xz}, skew.x});
    if (m.y.y >= m.z.z)
        return normalized(Rotation{{xy, 1 + 2 * m.y.y - trace, yz}, skew.y});
    return normalized(Rotation{{xz, yz, 1 + 2 * m.z.z - trace}, skew.z});
}

Rotation unitRotation(const Quat& q) {
    const Rotation given = fromApi(q);
    return abs(dot(given, given) - 1) < 1e-6f ? given : normalized(given);
}

}  // namespace keel::detail

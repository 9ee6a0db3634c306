// Double-precision geometry that shares no code with any engine, so that it can judge them all.
#pragma once

#include <keel/types.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace keel::bench {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Double3 {
    Double3() = default;
    Double3(double alongX, double alongY, double alongZ) : x(alongX), y(alongY), z(alongZ) {}
    Double3(Vec3 v) : x(v.x), y(v.y), z(v.z) {}
    Double3(Pos3 p) : x(p.x), y(p.y), z(p.z) {}

    friend Double3 operator+(Double3 a, Double3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Double3 operator-(Double3 a, Double3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Double3 operator*(Double3 v, double s) { return {v.x * s, v.y * s, v.z * s}; }
    friend double dot(Double3 a, Double3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend Double3 cross(Double3 a, Double3 b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    friend double length(Double3 v) { return std::sqrt(dot(v, v)); }

    double x = 0;
    double y = 0;
    double z = 0;
};

inline bool isFinite(Double3 v) { return std::isfinite(v.x + v.y + v.z); }

inline Double3 turned(Quat q, Double3 v) {
    const Double3 axis{q.x, q.y, q.z};
    const double w = q.w;
    return v + cross(axis, cross(axis, v) + v * w) * (2 / (dot(axis, axis) + w * w));
}

inline Double3 turnedBack(Quat q, Double3 v) { return turned({q.x, q.y, q.z, -q.w}, v); }
inline Double3 toWorld(const Pose& pose, Double3 local) { return turned(pose.rotation, local) + pose.position; }
inline Double3 toLocal(const Pose& pose, Double3 point) { return turnedBack(pose.rotation, point - pose.position); }

/// Counter-clockwise seen from the front.
using Triangle = std::array<Double3, 3>;

/// Points to the front, and is twice the triangle's area long.
inline Double3 normalOf(const Triangle& t) { return cross(t[1] - t[0], t[2] - t[0]); }

/// An axis-aligned box. The default is empty.
struct Extent {
    Double3 low{infinity, infinity, infinity};
    Double3 high{-infinity, -infinity, -infinity};

    void include(Double3 p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }

    bool meets(const Extent& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
};

inline Extent extentOf(std::span<const Double3> points, double margin = 0) {
    Extent extent;
    for (const Double3& point : points)
        extent.include(point);
    const Double3 grow{margin, margin, margin};
    return {extent.low - grow, extent.high + grow};
}

}  // namespace keel::bench

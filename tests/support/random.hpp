#pragma once

#include <keel/types.hpp>

#include <cmath>
#include <cstdint>

namespace keel::test {

/// A seeded generator that gives the same numbers everywhere (Steele, Lea and Flood's SplitMix64).
/// Draw into named values or braced lists: the order in which a call's arguments are evaluated varies.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
        z = (z ^ z >> 27) * 0x94D049BB133111EB;
        return z ^ z >> 31;
    }

    std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(next() % count); }
    float between(float low, float high) { return low + (high - low) * (static_cast<float>(next() >> 40) * 0x1p-24f); }
    Vec3 inCube(float half) { return {between(-half, half), between(-half, half), between(-half, half)}; }

    Vec3 onSphere(float radius = 1) {
        for (;;) {
            const Vec3 v = inCube(1);
            const float size = std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
            if (size > 0.1f && size <= 1)
                return {v.x * radius / size, v.y * radius / size, v.z * radius / size};
        }
    }

    Quat rotation() {
        for (;;) {
            const Quat q{between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)};
            const float size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
            if (size > 0.1f && size <= 1)
                return {q.x / size, q.y / size, q.z / size, q.w / size};
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace keel::test

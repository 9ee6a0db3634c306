#pragma once

#include <keel/types.hpp>

#include <Jolt/Jolt.h>

namespace keel::bench {

inline JPH::Vec3 toJolt(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat toJolt(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline JPH::RVec3 toJolt(Pos3 p) {
    return {static_cast<JPH::Real>(p.x), static_cast<JPH::Real>(p.y), static_cast<JPH::Real>(p.z)};
}
inline Vec3 fromJolt(JPH::Vec3 v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

}  // namespace keel::bench

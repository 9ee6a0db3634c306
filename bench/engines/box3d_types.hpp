#pragma once

#include <keel/types.hpp>

#include <box3d/box3d.h>

namespace keel::bench {

inline b3Vec3 toBox3d(Vec3 v) { return {v.x, v.y, v.z}; }
inline b3Quat toBox3d(Quat q) { return {{q.x, q.y, q.z}, q.w}; }
inline Vec3 fromBox3d(b3Vec3 v) { return {v.x, v.y, v.z}; }

inline b3Pos toBox3d(Pos3 p) {
    using Coordinate = decltype(b3Pos::x);
    return {static_cast<Coordinate>(p.x), static_cast<Coordinate>(p.y), static_cast<Coordinate>(p.z)};
}

}  // namespace keel::bench

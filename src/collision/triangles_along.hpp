// The triangles of a mesh or heightfield that a moving box may meet.
#pragma once

#include "collision/triangles.hpp"

namespace keel::detail {

/// The box that holds all of a path between two fractions.
inline Aabb boxAlong(const BoxPath& path, float from, float to) {
    const Float3 a = path.origin + path.delta * from;
    const Float3 b = path.origin + path.delta * to;
    const Float3 padding = path.halfExtents + (abs(path.origin) + abs(path.delta)) * 4e-7f;
    return {min(a, b) - padding, max(a, b) + padding};
}

/// Takes the stretches of a path that are over a heightfield in order, halving each until it is a few cells long.
template <class Visit>
void forEachTriangleBetween(const Shape& field, const BoxPath& path, float from, float to, const float& reach,
                            const Visit& visit) {
    const Aabb box = boxAlong(path, from, to);
    if (from > reach || !overlaps(field.bounds, box))
        return;
    const Float3 run = abs(path.delta) * (to - from);
    const float width = maxComponent(boxAlong(path, 0, 0).halfExtents());
    if (max(run.x, run.z) <= 2 * (field.as<HeightfieldShape>().cellSize + width))
        return forEachTriangle(field, box, visit);
    const float middle = (from + to) / 2;
    forEachTriangleBetween(field, path, from, middle, reach, visit);
    forEachTriangleBetween(field, path, middle, to, reach, visit);
}

/// Calls `visit(triangle)` for each that the box may touch by the fraction `reach`, which `visit` may lower. A
/// heightfield's triangle may come more than once.
template <class Visit>
void forEachTriangleAlong(const Shape& shape, const BoxPath& path, const float& reach, const Visit& visit) {
    if (shape.type != ShapeType::Mesh)
        return forEachTriangleBetween(shape, path, 0, reach, reach, visit);
    const auto& mesh = shape.as<MeshShape>();
    const Aabb start = unscaled(mesh, Aabb::around(path.origin, path.halfExtents));
    const Float3 delta{path.delta.x / mesh.scale.x, path.delta.y / mesh.scale.y, path.delta.z / mesh.scale.z};
    forEachAlong(mesh.source->tree.data(), {start.center(), delta, start.halfExtents()}, reach,
                 [&](uint32_t index) { visit(triangleAt(mesh, index)); });
}

}  // namespace keel::detail

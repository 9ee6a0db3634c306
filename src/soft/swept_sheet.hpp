// Where a sheet's triangles will be in the coming step, in the form that finding its meetings needs.
#pragma once

#include "collision/wide.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// Foresees each node's travel in the step, as far as rigid bodies let it go, once its contacts are known. The fourth
/// float is how far round that path to look, m. They are kept in `scratch.starts`, which is idle until the first
/// substep.
void foreseeTravel(Sheet& sheet, const Float3& gravity, float seconds);

inline const Node* travelsOf(const Sheet& sheet) { return sheet.scratch.starts.data(); }

/// Four triangles. Spare lanes have empty boxes.
struct SweptTriangles {
    Wide3 low;  ///< Round their paths, as seen by one who travels with their cluster.
    Wide3 high;
    Wide3 normals[2];  ///< As the step begins and ends.
};

struct SweptCluster {
    SweptTriangles groups[Cluster::mostTriangles / 4];
    uint8_t ownCorners[Cluster::mostTriangles];  ///< Bit i: it is the first triangle with its corner i.
    uint32_t groupCount;
    Aabb box;       ///< Round its groups'.
    Float3 travel;  ///< m
    Float3 axis;    ///< Of a cone that holds its normals,
    float cos;      ///< and of that cone's half angle.
    float sin;
    bool connected;  ///< Its triangles make one piece.
};

/// The box round a box's path.
inline Aabb sweptBy(const Aabb& box, const Float3& travel) {
    return {box.low + min(travel, {}), box.high + max(travel, {})};
}

struct SweptSheet {
    const Sheet* sheet;
    SweptCluster* clusters;
    float stray;  ///< m by which a cluster's path may leave its box in the sheet's tree.
};

/// Fills in the clusters and `stray`, after `foreseeTravel`.
void sweepSheet(SweptSheet& swept);

/// Whether two connected clusters that share a node, or one with itself, are too flat to touch (after Volino and
/// Magnenat-Thalmann, 1994, without their test of the outline).
bool areFlatTogether(const SweptCluster& one, const SweptCluster& other);

}  // namespace keel::detail

#include "collision/convex.hpp"

namespace keel::detail {
namespace {

/// Up to this many groups of four vertices, trying them all is quicker than following edges.
constexpr uint32_t mostGroupsToScan = 16;
/// A climb starts from the best vertex in this many groups.
constexpr uint32_t groupsBeforeClimb = 4;

/// On a convex hull, a vertex with no higher neighbour is the highest. Each step rises, so none is visited twice.
uint32_t climb(const HullShape& hull, const Float3& direction, uint32_t vertex) {
    float height = dot(hull.vertices[vertex], direction);
    for (uint32_t from = none; from != vertex;) {
        from = vertex;
        for (uint32_t i = hull.firstVertexEdge[from]; i < hull.firstVertexEdge[from + 1]; ++i) {
            const uint32_t neighbour = otherEnd(hull.edges[hull.vertexEdges[i]], from);
            const float neighbourHeight = dot(hull.vertices[neighbour], direction);
            vertex = neighbourHeight > height ? neighbour : vertex;
            height = max(neighbourHeight, height);
        }
    }
    return vertex;
}

}  // namespace

uint32_t supportVertex(const HullShape& hull, const Float3& direction) {
    const Wide3 wide = widen(direction);
    const Wide3* vertices = hull.wideVertices.data();
    const bool small = hull.wideVertices.size() <= mostGroupsToScan;
    const uint32_t groups = small ? hull.wideVertices.size() : groupsBeforeClimb;
    const uint32_t best = findGreatest(groups, [&](uint32_t group) { return dot(vertices[group], wide); }).index;
    return small ? best : climb(hull, direction, best);
}

}  // namespace keel::detail

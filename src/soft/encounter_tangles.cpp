// Freeing sheets that have crossed. Nothing records which side a node belongs on. The piercing edges cut a sheet into
// regions, and the smaller is taken to be on the wrong side (after Baraff, Witkin and Kass, "Untangling Cloth", 2003).
#include "core/union_find.hpp"
#include "soft/encounter.hpp"

namespace keel::detail {
namespace {

/// One sheet's part of a `TangleRoom`.
struct TangledSide {
    TangleMark* marks;
    uint32_t* regions;

    void findRegions(const Fabric& fabric) const {
        for (uint32_t node = 0; node < fabric.nodeCount(); ++node)
            regions[node] = node;
        fabric.forEachEdge([&](const FabricEdge& edge) {
            if (marks[edge.a].piercings == 0 || marks[edge.b].piercings == 0)
                unite(regions, edge.a, edge.b);
        });
        for (uint32_t node = 0; node < fabric.nodeCount(); ++node)
            ++marks[rootOf(regions, node)].regionSize;
    }

    /// Where the regions do not tell, it is the end with more piercing edges, which shortens the line of the crossing;
    /// and between equals, the shallower.
    uint32_t wrongEndOf(const Piercing& piercing) const {
        const auto sizeAt = [&](uint32_t end) { return marks[rootOf(regions, piercing.ends[end])].regionSize; };
        const auto countAt = [&](uint32_t end) { return marks[piercing.ends[end]].piercings; };
        if (sizeAt(0) != sizeAt(1))
            return laneBits(sizeAt(1) < sizeAt(0));
        if (countAt(0) != countAt(1))
            return laneBits(countAt(1) > countAt(0));
        return laneBits(abs(piercing.heights[1]) < abs(piercing.heights[0]));
    }
};

void markPiercing(const Piercing& piercing, TangleMark* ofEdges, TangleMark* ofTriangles) {
    for (const uint16_t end : piercing.ends) {
        if (ofEdges[end].piercings != UINT16_MAX)
            ++ofEdges[end].piercings;
        ofEdges[end].tangled = true;
    }
    for (const uint16_t corner : piercing.corners)
        ofTriangles[corner].tangled = true;
}

Meeting releaseOf(const Piercing& piercing, uint32_t end, float gap) {
    const float height = piercing.heights[end];
    const Float3& weights = piercing.weights;
    return {.start = {piercing.normal * (height > 0 ? -1.0f : 1.0f), 0, {1, -weights.x, -weights.y, -weights.z}},
            .nodes = {piercing.ends[end], piercing.corners[0], piercing.corners[1], piercing.corners[2]},
            .gap = gap};
}

void loosen(Buffer<Meeting>& meetings, uint32_t split, const TangleMark* ofFirst, const TangleMark* ofSecond) {
    uint32_t kept = 0;
    for (Meeting& meeting : meetings) {
        bool tangled[2] = {};
        bool wrong = false;
        for (uint32_t i = 0; i < 4; ++i) {
            const TangleMark& mark = (i < split ? ofFirst : ofSecond)[meeting.nodes[i]];
            tangled[i < split ? 0 : 1] |= mark.tangled;
            wrong |= mark.wrong;
        }
        meeting.tangled = tangled[0] && tangled[1];
        if (!meeting.tangled || !wrong)
            meetings[kept++] = meeting;
    }
    meetings.truncate(kept);
}

}  // namespace

bool untangle(SheetEncounter& encounter, TangleRoom& room) {
    for (Buffer<Meeting>& releases : encounter.releases)
        releases.clear();
    if (encounter.piercings[0].items.empty() && encounter.piercings[1].items.empty())
        return true;
    const uint32_t before = encounter.isWithItself() ? 0 : encounter.sheets[0]->fabric->nodeCount();
    const uint32_t count = before + encounter.sheets[1]->fabric->nodeCount();
    if (!room.marks.assign(count, {}) || !room.regions.resize(count))
        return false;
    const TangledSide sides[2] = {{room.marks.data(), room.regions.data()},
                                  {&room.marks[before], &room.regions[before]}};
    for (uint32_t side = 0; side < 2; ++side) {
        for (const Piercing& piercing : encounter.piercings[side].items)
            markPiercing(piercing, sides[side].marks, sides[1 - side].marks);
    }
    for (uint32_t side = 0; side < 2; ++side) {
        if (!encounter.piercings[side].items.empty())
            sides[side].findRegions(*encounter.sheets[side]->fabric);
        for (const Piercing& piercing : encounter.piercings[side].items) {
            const uint32_t end = sides[side].wrongEndOf(piercing);
            sides[side].marks[piercing.ends[end]].wrong = true;
            if (!encounter.releases[side].tryPush(releaseOf(piercing, end, encounter.thickness())))
                return false;
        }
    }
    for (uint32_t side = 0; side < 2; ++side)
        loosen(encounter.nodes[side].items, 1, sides[side].marks, sides[1 - side].marks);
    loosen(encounter.edges.items, 2, sides[0].marks, sides[1].marks);
    return true;
}

}  // namespace keel::detail

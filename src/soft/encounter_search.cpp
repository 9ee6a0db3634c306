// From clusters to triangles to the features that may touch.
#include "soft/encounter.hpp"
#include "soft/meeting_tuning.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// Collects pairs of features, and tests them four at a time.
template <uint32_t Split>
class FeatureSieve {
public:
    FeatureSieve(const SheetEncounter& encounter, uint32_t side, Findings<Meeting>& found)
        : first_(*encounter.sheets[side]), second_(*encounter.sheets[1 - side]), shift_(encounter.shiftFrom(side)),
          thickness_(encounter.thickness()), found_(found) {}

    /// Neighbouring triangles offer the same features. Most repeats are caught, and the rest do no harm.
    KEEL_INLINE void offer(uint16_t a, uint16_t b, uint16_t c, uint16_t d) {
        const uint64_t key = uint64_t{a} << 48 | uint64_t{b} << 32 | uint64_t{c} << 16 | d;
        if (std::exchange(seen_[key * 0x9E3779B97F4A7C15 >> (64 - seenBits)], key) == key)
            return;
        uint16_t* nodes = waiting_[count_++];
        nodes[0] = a;
        nodes[1] = b;
        nodes[2] = c;
        nodes[3] = d;
        if (count_ == 4)
            flush();
    }

    void flush() {
        using namespace meeting_tuning;
        const uint32_t used = (1U << std::exchange(count_, 0)) - 1;
        FourPoints<Float4> places;
        FourPoints<Float4> travels;
        Float4 radii[2] = {0.0f, 0.0f};
        for (uint32_t i = 0; i < 4; ++i) {
            const Sheet& sheet = i < Split ? first_ : second_;
            const Quad<Float4> travel = gather(travelsOf(sheet), i);
            places.at[i] = gather(sheet.positions.data(), i).xyz + widen(i < Split ? Float3{} : shift_);
            travels.at[i] = travel.xyz;
            radii[i < Split ? 0 : 1] = max(travel.w, radii[i < Split ? 0 : 1]);
        }
        const Separation<Float4> now = separate<Split>(places);
        const Wide3 travel = now.across(travels);
        const Float4 least = now.distance + min(dot(now.normal, travel), 0.0f) - length(travel) * travelDoubt;
        uint32_t kept = laneBits(least < radii[0] + radii[1]) & used;
        if constexpr (Split == 2) {
            const Float4 inset = min(min(now.weights[0], now.weights[1]), -max(now.weights[2], now.weights[3]));
            kept &= laneBits(either(inset > 0.0f, lengthSquared(travel) > squared(edgeSlide * thickness_)));
        }
        Float4 gap = thickness_;
        if (kept != 0 && &first_ == &second_) {
            const Float4 rest = restDistances();
            kept &= laneBits(both(rest > thickness_, least < rest * restReachShare));
            gap = min(rest * restGapShare, gap);
        }
        for (; kept != 0; kept &= kept - 1) {
            const uint32_t i = lowestBit(kept);
            const uint16_t* nodes = waiting_[i];
            found_.add({{lane(now.normal, i), 0, {}}, {nodes[0], nodes[1], nodes[2], nodes[3]}, lane(gap, i)});
        }
    }

private:
    static constexpr uint32_t seenBits = 10;

    KEEL_INLINE Quad<Float4> gather(const Node* from, uint32_t point) const {
        return Lanes<Float4>::gather([&](uint32_t i) KEEL_INLINE_LAMBDA { return &from[waiting_[i][point]]; });
    }

    Float4 restDistances() const {
        FourPoints<Float4> places;
        for (uint32_t point = 0; point < 4; ++point) {
            const auto rest = [&](uint32_t i) { return first_.fabric->restPosition(waiting_[i][point]); };
            places.at[point] = fromLanes(rest(0), rest(1), rest(2), rest(3));
        }
        return separate<Split>(places).distance;
    }

    const Sheet& first_;
    const Sheet& second_;
    Float3 shift_;
    float thickness_;
    Findings<Meeting>& found_;
    uint32_t count_ = 0;
    uint16_t waiting_[4][4] = {};
    uint64_t seen_[1U << seenBits] = {};
};

/// A triangle's corners in lanes, the last twice, as the step begins and ends. They are in the first sheet's frame.
struct MovingTriangle {
    const FabricTriangle* triangle;
    uint32_t ownCorners;
    Wide3 corners[2];
    Wide3 normals[2];  ///< In every lane.
    Wide3 anchors[2];  ///< Its first corner, in every lane.
    Float4 radius;     ///< m round it to look.
};

/// One triangle's corners, measured from another's plane.
struct CornerHeights {
    CornerHeights(const MovingTriangle& of, const MovingTriangle& over, Float4 reach)
        : start(dot(of.corners[0] - over.anchors[0], over.normals[0])) {
        const Float4 end = dot(of.corners[1] - over.anchors[1], over.normals[1]);
        above = laneBits(min(start, end) > reach) & 7;
        below = laneBits(max(start, end) < -reach) & 7;
    }

    /// Bit i: corner i comes near the plane.
    uint32_t nearCorners() const { return 7 & ~(above | below); }
    /// Bit i: the edge from corner i to the next does.
    uint32_t nearEdges() const { return 7 & ~((above & turned(above)) | (below & turned(below))); }
    /// Likewise, for an edge that starts the step across the plane.
    uint32_t edgesAcross() const {
        const uint32_t over = laneBits(start > 0.0f) & 7;
        return over ^ turned(over);
    }
    static uint32_t turned(uint32_t bits) { return (bits >> 1 | bits << 2) & 7; }

    Float4 start;
    uint32_t above;  ///< Bit i: corner i stays clear on that side.
    uint32_t below;
};

KEEL_INLINE uint32_t overlapsIn(const SweptTriangles& group, const Wide3& low, const Wide3& high) {
    return laneBits(minComponent(min(high - group.low, group.high - low)) >= 0.0f);
}

/// Bit i: corner i of `triangle` is one of `other`'s.
KEEL_INLINE uint32_t sharedCorners(const FabricTriangle& triangle, const FabricTriangle& other) {
    uint32_t shared = 0;
    for (uint32_t i = 0; i < 9; ++i)
        shared |= laneBits(triangle.nodes[i / 3] == other.nodes[i % 3]) << i / 3;
    return shared;
}

class MeetingSearch {
public:
    explicit MeetingSearch(SheetEncounter& encounter)
        : encounter_(encounter), alone_(encounter.isWithItself()),
          shift_(encounter.shiftFrom(0)), nodes_{{encounter, 0, encounter.nodes[0]},
                                                 {encounter, 1, encounter.nodes[1]}},
          edges_(encounter, 0, encounter.edges) {}

    void run() {
        const SweptSheet& second = *encounter_.swept[1];
        for (uint32_t index = 0; index < fabricOf(0).clusters.size(); ++index) {
            const SweptCluster& cluster = encounter_.swept[0]->clusters[index];
            const Aabb path = inflated(sweptBy(cluster.box, cluster.travel), second.stray);
            toggleMarks(index);
            forEachOverlap(second.sheet->tree.data(), {path.low - shift_, path.high - shift_}, [&](uint32_t other) {
                if (!alone_ || other >= index)
                    meetClusters(index, other);
            });
            toggleMarks(index);
        }
        nodes_[0].flush();
        nodes_[1].flush();
        edges_.flush();
    }

private:
    const Fabric& fabricOf(uint32_t side) const { return *encounter_.sheets[side]->fabric; }

    std::span<const uint16_t> nodesOf(uint32_t cluster) const {
        const Fabric& fabric = fabricOf(0);
        return {&fabric.clusterNodes[fabric.clusters[cluster].firstNode], fabric.clusters[cluster].nodeCount};
    }

    void toggleMarks(uint32_t cluster) {
        for (const uint16_t node : nodesOf(cluster))
            marks_[node / 64] ^= uint64_t{1} << node % 64;
    }

    bool hasMarkedNode(uint32_t cluster) const {
        const std::span<const uint16_t> nodes = nodesOf(cluster);
        return std::any_of(nodes.begin(), nodes.end(),
                           [&](uint16_t node) { return (marks_[node / 64] >> node % 64 & 1) != 0; });
    }

    void meetClusters(uint32_t index, uint32_t otherIndex) {
        const SweptCluster& one = encounter_.swept[0]->clusters[index];
        const SweptCluster& other = encounter_.swept[1]->clusters[otherIndex];
        // What to add to a box of the first, for its path as the second sees it.
        const Float3 travel = one.travel - other.travel;
        doubt_ = alone_ ? 0 : meeting_tuning::travelDoubt * length(travel);
        const Aabb growth = inflated(sweptBy({-shift_, -shift_}, travel), doubt_);
        if (!overlaps({one.box.low + growth.low, one.box.high + growth.high}, other.box))
            return;
        const bool joined = alone_ && one.connected && other.connected && hasMarkedNode(otherIndex);
        if (joined && areFlatTogether(one, other))
            return;
        const Wide3 low = widen(other.box.low - growth.high);
        const Wide3 high = widen(other.box.high - growth.low);
        for (uint32_t group = 0; group < one.groupCount; ++group) {
            for (uint32_t near = overlapsIn(one.groups[group], low, high); near != 0; near &= near - 1) {
                const uint32_t place = 4 * group + lowestBit(near);
                uint32_t rivals = findRivals(one.groups[group], lowestBit(near), other, growth, joined);
                rivals &= &one == &other ? ~1U << place : ~0U;
                if (rivals == 0)
                    continue;
                const MovingTriangle triangle = load(0, index, place);
                for (; rivals != 0; rivals &= rivals - 1)
                    meetTriangles(triangle, load(1, otherIndex, lowestBit(rivals)), joined);
            }
        }
    }

    /// A bit for each triangle of `other` that one of `group` may touch. In `joined` clusters, two that face the same
    /// way have a layer between them, unless the sheet is rolled tighter than the clusters are wide.
    static KEEL_INLINE uint32_t findRivals(const SweptTriangles& group, uint32_t index, const SweptCluster& other,
                                           const Aabb& growth, bool joined) {
        const Wide3 low = widen(lane(group.low, index) + growth.low);
        const Wide3 high = widen(lane(group.high, index) + growth.high);
        uint32_t rivals = 0;
        for (uint32_t i = 0; i < other.groupCount; ++i)
            rivals |= overlapsIn(other.groups[i], low, high) << 4 * i;
        if (!joined || rivals == 0)
            return rivals;
        const Wide3 start = widen(lane(group.normals[0], index));
        const Wide3 end = widen(lane(group.normals[1], index));
        uint32_t opposed = 0;
        for (uint32_t i = 0; i < other.groupCount; ++i) {
            const Wide3* normals = other.groups[i].normals;
            opposed |= laneBits(min(dot(normals[0], start), dot(normals[1], end)) <= meeting_tuning::alikeCos) << 4 * i;
        }
        return rivals & opposed;
    }

    KEEL_INLINE MovingTriangle load(uint32_t side, uint32_t cluster, uint32_t place) const {
        const Sheet& sheet = *encounter_.sheets[side];
        const FabricTriangle& triangle = sheet.fabric->triangles[sheet.fabric->clusters[cluster].firstTriangle + place];
        const auto gather = [&](const Node* from) KEEL_INLINE_LAMBDA {
            return Lanes<Float4>::gather([&](uint32_t i)
                                             KEEL_INLINE_LAMBDA { return &from[triangle.nodes[min(i, 2U)]]; });
        };
        const Quad<Float4> travel = gather(travelsOf(sheet));
        const Wide3 start = gather(sheet.positions.data()).xyz + widen(side == 0 ? Float3{} : shift_);
        const Wide3 end = start + travel.xyz;
        const SweptCluster& swept = encounter_.swept[side]->clusters[cluster];
        const Wide3* normals = swept.groups[place / 4].normals;
        return {&triangle,
                swept.ownCorners[place],
                {start, end},
                {widen(lane(normals[0], place % 4)), widen(lane(normals[1], place % 4))},
                {widen(lane(start, 0)), widen(lane(end, 0))},
                maxAcross(travel.w)};
    }

    KEEL_INLINE void meetTriangles(const MovingTriangle& one, const MovingTriangle& other, bool joined) {
        const Float4 reach = one.radius + other.radius + doubt_;
        const CornerHeights heights[2] = {{one, other, reach}, {other, one, reach}};
        if (heights[0].nearEdges() == 0 || heights[1].nearEdges() == 0)
            return;
        const MovingTriangle* triangles[2] = {&one, &other};
        const bool mayPierce = heights[0].edgesAcross() != 0 && heights[1].edgesAcross() != 0;
        uint32_t edges[2];
        for (uint32_t side = 0; side < 2; ++side) {
            const FabricTriangle& own = *triangles[side]->triangle;
            const FabricTriangle& facing = *triangles[1 - side]->triangle;
            const uint32_t shared = alone_ ? sharedCorners(own, facing) : 0;
            const uint16_t* corners = facing.nodes;
            // In joined clusters, the triangle that owns a feature may have been culled by its normal.
            const uint32_t offered = joined ? 7U : triangles[side]->ownCorners;
            for (uint32_t near = heights[side].nearCorners() & offered & ~shared; near != 0; near &= near - 1)
                nodes_[alone_ ? 0 : side].offer(own.nodes[lowestBit(near)], corners[0], corners[1], corners[2]);
            edges[side] = heights[side].nearEdges() & (joined ? 7U : own.ownEdges);
            const uint32_t free = edges[side] & ~(shared | CornerHeights::turned(shared));
            for (uint32_t across = mayPierce ? heights[side].edgesAcross() & free : 0; across != 0;
                 across &= across - 1)
                tryPiercing(side, *triangles[side], lowestBit(across), heights[side].start, *triangles[1 - side]);
        }
        for (; edges[0] != 0; edges[0] &= edges[0] - 1) {
            for (uint32_t rest = edges[1]; rest != 0; rest &= rest - 1)
                offerEdges(endsOf(*one.triangle, lowestBit(edges[0])), endsOf(*other.triangle, lowestBit(rest)));
        }
    }

    struct Ends {
        uint16_t low;
        uint16_t high;
    };

    static KEEL_INLINE Ends endsOf(const FabricTriangle& triangle, uint32_t edge) {
        const uint16_t from = triangle.nodes[edge];
        const uint16_t to = triangle.nodes[edge == 2 ? 0 : edge + 1];
        return {min(from, to), max(from, to)};
    }

    KEEL_INLINE void offerEdges(Ends a, Ends b) {
        if (alone_ && (a.low == b.low || a.low == b.high || a.high == b.low || a.high == b.high))
            return;
        if (alone_ && b.low < a.low)
            std::swap(a, b);
        edges_.offer(a.low, a.high, b.low, b.high);
    }

    void tryPiercing(uint32_t side, const MovingTriangle& owner, uint32_t edge, Float4 heights,
                     const MovingTriangle& target) {
        const uint32_t next = (edge + 1) % 3;
        const float from = lane(heights, edge);
        const float to = lane(heights, next);
        const float along = from / (from - to);
        const Float3 point = lane(owner.corners[0], edge) * (1 - along) + lane(owner.corners[0], next) * along;
        const Wide3 spokes = target.corners[0] - widen(point);
        const Float3 normal = lane(target.normals[0], 0);
        Float3 areas;
        for (uint32_t i = 0; i < 3; ++i)
            areas[i] = dot(cross(lane(spokes, (i + 1) % 3), lane(spokes, (i + 2) % 3)), normal);
        if (minComponent(areas) <= 0)
            return;
        const uint16_t* corners = target.triangle->nodes;
        const Piercing piercing{{owner.triangle->nodes[edge], owner.triangle->nodes[next]},
                                {corners[0], corners[1], corners[2]},
                                {from, to},
                                normal,
                                areas / (areas.x + areas.y + areas.z)};
        if (!alone_ || areApartAtRest(piercing))
            encounter_.piercings[alone_ ? 0 : side].add(piercing);
    }

    /// The two sides of a tear are not.
    bool areApartAtRest(const Piercing& piercing) const {
        const auto rest = [&](uint32_t node) { return fabricOf(0).restPosition(node); };
        const uint16_t* corners = piercing.corners;
        return std::all_of(piercing.ends, piercing.ends + 2, [&](uint16_t end) {
            const FourPoints<float> points{{rest(end), rest(corners[0]), rest(corners[1]), rest(corners[2])}};
            return separate<1>(points).distance > encounter_.thickness();
        });
    }

    SheetEncounter& encounter_;
    bool alone_;       ///< The sheet meets itself.
    Float3 shift_;     ///< m from the first sheet's origin to the second's.
    float doubt_ = 0;  ///< m of margin for the present clusters' relative travel.
    FeatureSieve<1> nodes_[2];
    FeatureSieve<2> edges_;
    uint64_t marks_[(UINT16_MAX + 1) / 64] = {};  ///< A bit for each node of the first sheet's present cluster.
};

}  // namespace

void findMeetings(SheetEncounter& encounter) {
    encounter.forEachFindings([](auto& list) { list.clear(); });
    MeetingSearch(encounter).run();
}

}  // namespace keel::detail

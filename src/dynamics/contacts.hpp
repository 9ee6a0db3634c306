// The pairs of bodies that are near each other, and the patches where they touch.
#pragma once

#include "collision/collide.hpp"
#include "dynamics/bodies.hpp"

namespace keel::detail {

/// Two bodies whose padded boxes met. A is the one that has triangles, or is not dynamic, or is larger.
struct alignas(cacheLine) Pair {
    uint32_t a = none;
    uint32_t b = none;

    // B's pose in A's frame, centre to centre, when they were last collided. The answer stands until B has drifted
    // `slack` metres from there.
    Float3 offset{};
    float slack = stale;
    Rotation rotation{};
    float reach = 0;  ///< B's `coreReach`.

    uint32_t firstPatch = none;
    ConvexCache cache{};
    bool sensor = false;
    bool touching = false;  ///< As last told by an event; for a sensor, overlapping.

    static constexpr float stale = -1;
};

/// A pair's places in lists. Element 0 is in A's list of pairs, element 1 in B's.
struct PairNode {
    uint32_t nextEdge[2] = {none, none};
    uint32_t previousEdge[2] = {none, none};
    uint32_t activeIndex = none;
    uint32_t triangleCache = none;
};

struct PatchPoint {
    Float3 anchor;  ///< On B's core, from B's centre, in B's frame.
    float level;    ///< The separation is the anchor's height along the normal, above A's centre, less this.
};

/// A manifold as the solver keeps it between steps, in fours of floats for gathering into lanes.
struct PatchState {
    Float3 normal;  ///< From A to B, in A's frame.
    float radius;   ///< From B's core to its surface, m.
    float friction;
    float restitution;
    float rollingArm;  ///< m: the rolling torque over the normal force.
    float pointCount;
    Float3 surfaceVelocity;  ///< B's surface's less A's, in A's frame.
    float give;  ///< The share of its overlap that the solver is to overlook; zero between steps. See `Pace`.
    PatchPoint points[maxManifoldPoints];  ///< Spare ones repeat the first.

    // The last substep's forces on B, times the world's own substep; the next step starts from these impulses. Vectors
    // are in the world's frame.
    float normalImpulses[maxManifoldPoints];
    Float3 frictionImpulse;
    float twistImpulse;
    Float3 rollingImpulse;
    float grip;  ///< What static friction adds to `friction`, in a patch that is being made; zero in a stored one.

    // What happened in the last step for which it was awake.
    float stepImpulse;    ///< N s along the normal, over all the substeps, with restitution.
    float approachSpeed;  ///< m/s along the normal before the solve, at its fastest point; negative if all parted.

    uint32_t partA;
    uint32_t partB;

    /// Scales those that the next step starts from.
    KEEL_INLINE void scaleImpulses(float factor) {
        for (float& impulse : normalImpulses)
            impulse *= factor;
        frictionImpulse = frictionImpulse * factor;
        twistImpulse *= factor;
        rollingImpulse = rollingImpulse * factor;
    }
};

struct alignas(cacheLine) Patch : PatchState {
    uint32_t pair;
    uint32_t next;  ///< Of the same pair.
    uint32_t link;  ///< Its place in `Contacts::links`, or `none` while it sleeps.
    uint8_t colour;
};
static_assert(sizeof(Patch) == 3 * cacheLine);

/// No two patches of one colour share a dynamic body, so they can be solved at once. Colours are solved in rising
/// order: those against bodies that cannot yield come last, and so have the last word.
namespace colours {
inline constexpr uint8_t firstKinematic = 40;
inline constexpr uint8_t firstStatic = 47;
inline constexpr uint8_t overflow = 63;  ///< For patches that found no colour; they are solved one by one.
inline constexpr uint8_t count = 64;
}  // namespace colours

/// An awake patch: what islands and the solver's plan need of it, packed close.
struct Link {
    uint32_t patch;
    uint32_t a;
    uint32_t b;
    uint8_t colour;
    uint8_t pointCount;
    BodyType typeOfA;
    bool bouncy : 1;
    bool conveys : 1;
    bool touching : 1;  ///< The patch's own share in its pair's `touching`.
    bool recount : 1;   ///< Its pair's `touching` may have changed.
    bool struck : 1;    ///< In the last solve it pushed, against an approach of over `tuning::minHitSpeed`.
    bool disabled : 1;  ///< In the coming solve it neither pushes nor touches. The solver clears this.
};

struct Contacts {
    Pool<Pair> pairs;
    Buffer<PairNode> pairNodes;
    Pool<TriangleCache> triangleCaches;
    Pool<Patch> patches;

    Buffer<uint32_t> activePairs;  ///< Those with an awake body, or stale.
    Buffer<Link> links;

    RowChanges pairChanges;
    RowChanges nodeChanges;
    RowChanges cacheChanges;
    RowChanges patchChanges;

    [[nodiscard]] bool reserve(size_t pairCount, size_t triangleCacheCount, size_t patchCount);

    /// The new pair is active and stale.
    void addPair(Bodies& bodies, uint32_t first, uint32_t second);
    /// Likewise, where it is known which body is A.
    uint32_t addOrderedPair(Bodies& bodies, uint32_t a, uint32_t b);
    void removePair(Bodies& bodies, uint32_t pair);
    /// `none` if the two have no pair.
    uint32_t pairBetween(const Bodies& bodies, uint32_t first, uint32_t second) const;
    bool hasPair(const Bodies& bodies, uint32_t first, uint32_t second) const {
        return pairBetween(bodies, first, second) != none;
    }
    /// Notes a change to a pair, its triangle cache and its patches. `activate` does so too.
    void noteChange(uint32_t pair);
    void activate(uint32_t pair);
    void deactivate(uint32_t pair);

    /// Replaces a pair's patches. Those that were there keep their colours.
    void setPatches(Bodies& bodies, uint32_t pair, std::span<const PatchState> states);
    /// Replaces one patch. Safe to call for different patches at once.
    void overwritePatch(uint32_t patch, const PatchState& state);
    /// Puts a pair's patches among the links, or takes them out.
    void link(const Bodies& bodies, uint32_t pair);
    void unlink(uint32_t pair);

    /// Asks for a place in a body's list of pairs, or for nothing if it is `none`.
    void prefetchEdge(uint32_t edge) const { prefetch(pairNodes.data() + (edge == none ? 0 : edge / 2)); }

    /// Calls `visit(pair, otherBody)` for each of a body's pairs. It may remove the pair that it is given.
    template <class Visit>
    void forEachPairOf(const Bodies& bodies, uint32_t body, Visit&& visit) const {
        for (uint32_t edge = bodies.nodes[body].firstEdge; edge != none;) {
            const uint32_t pair = edge / 2;
            const uint32_t other = edge % 2 == 0 ? pairs[pair].b : pairs[pair].a;
            edge = pairNodes[pair].nextEdge[edge % 2];
            visit(pair, other);
        }
    }

    static void forEachBuffer(auto&& visit, auto&... all) {
        byRow(visit, all.pairChanges...)(all.pairs.slots...);
        byRow(visit, all.nodeChanges...)(all.pairNodes...);
        byRow(visit, all.cacheChanges...)(all.triangleCaches.slots...);
        byRow(visit, all.patchChanges...)(all.patches.slots...);
        visit(all.pairs.freeSlots...);
        visit(all.triangleCaches.freeSlots...);
        visit(all.patches.freeSlots...);
        visit(all.activePairs...);
        visit(all.links...);
    }

private:
    PairNode& changeNode(uint32_t pair);
    uint32_t addPatch(Bodies& bodies, uint32_t pair, const PatchState& state);
    void removePatch(Bodies& bodies, uint32_t patch);
    void unlinkPatch(uint32_t patch);
};

/// Whether two bodies' kinds and filters let them meet.
bool shouldPair(const Bodies& bodies, uint32_t first, uint32_t second);

}  // namespace keel::detail

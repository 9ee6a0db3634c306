#include "dynamics/strain.hpp"

#include "dynamics/tuning.hpp"

#include <array>

namespace keel::detail {
namespace {

/// The way that a patch pushes one of its bodies, in the world's frame.
Float3 pushOn(const RigidState& state, const Patch& patch, uint32_t body) {
    const Pair& pair = state.contacts.pairs[patch.pair];
    const Float3 normal = rotate(state.bodies.motions[pair.a].rotation, patch.normal);
    return body == pair.b ? normal : -normal;
}

/// Whether something else would keep a body from giving way to a push.
bool isBacked(const RigidState& state, uint32_t body, uint32_t pusher, const Float3& push) {
    const Contacts& contacts = state.contacts;
    bool backed = state.bodies.isJointed(body);
    contacts.forEachPairOf(state.bodies, body, [&](uint32_t pair, uint32_t other) {
        for (uint32_t patch = contacts.pairs[pair].firstPatch; patch != none && other != pusher && !backed;
             patch = contacts.patches[patch].next)
            backed = dot(pushOn(state, contacts.patches[patch], body), push) < -0.25f;
    });
    return backed;
}

/// m/s. No point of `mover` comes at the patch faster, either relative to `other` or to the world: a pebble that falls
/// on a crate brings only its own momentum.
float rammingSpeed(const RigidState& state, const Patch& patch, uint32_t mover, uint32_t other, const Float3& push) {
    const Bodies& bodies = state.bodies;
    const BodyMotion& b = bodies.motions[state.contacts.pairs[patch.pair].b];
    float fastest = 0;
    for (const PatchPoint& point : std::span(patch.points, static_cast<size_t>(patch.pointCount))) {
        const Double3 place = b.center + convert<double>(rotate(b.rotation, point.anchor));
        const auto speedOf = [&](const BodyMotion& motion) {
            return dot(motion.linear + cross(motion.angular, convert<float>(place - motion.center)), push);
        };
        fastest = max(fastest, speedOf(bodies.motions[mover]) - max(speedOf(bodies.motions[other]), 0.0f));
    }
    return fastest;
}

/// The search for an island's most burdened body.
struct Burdens {
    const RigidState& state;
    const Islands& islands;
    const Island& island;
    float mostLoad;  ///< N. The rest of a load is that of a crowd of equals, which a heap bears well enough.
    float stepSeconds;
    float substepRate;  ///< Of the impulses that patches keep.
    BurdenStiffness stiffness{};

    void consider(const Patch& patch, uint32_t body, uint32_t other) {
        const Bodies& bodies = state.bodies;
        if (!islands.isOutweighed(bodies, island, body))
            return;
        const float mass = bodies.dynamics[body].mass;
        const float thickness = max(2 * bodies.extents[body].shape->thinnest, tuning::touchGap);
        const auto toBear = [&](float load) {
            return min(load, mostLoad) / (mass * min(tuning::mostSag, tuning::mostSagShare * thickness));
        };
        const float(&impulses)[maxManifoldPoints] = patch.normalImpulses;
        const float load = ((impulses[0] + impulses[1]) + (impulses[2] + impulses[3])) * substepRate;
        stiffness.toBear = max(stiffness.toBear, toBear(load));

        const float ram = bodies.isDynamic(other) ? islands.machineMass[bodies.awakeIndex[other]] : 0;
        if (ram <= mass)
            return;
        const Float3 push = pushOn(state, patch, body);
        const float speed = rammingSpeed(state, patch, other, body, push);
        const float toStop = (ram / mass) * squared(speed / (tuning::mostCrushShare * thickness));
        const BurdenStiffness foreseen{max(stiffness.toBear, toBear(load + ram * speed / stepSeconds)),
                                       max(stiffness.toStop, ram > tuning::heavyRatio * mass ? toStop : 0)};
        if ((foreseen.toBear > stiffness.toBear || foreseen.toStop > stiffness.toStop) &&
            isBacked(state, body, other, push))
            stiffness = foreseen;
    }
};

/// An island's highest centre.
struct Summit {
    Double3 place;
    Float3 up;
    float islandHeight;  ///< m down to its lowest centre.

    Float3 offsetOf(const BodyMotion& motion) const { return convert<float>(motion.center - place); }
};

/// The heights of some of an island's members, in metres above its first.
struct HeightRange {
    float highest = 0;
    float lowest = 0;
    uint32_t top = 0;  ///< The first member that is highest.

    static HeightRange merged(const HeightRange& one, const HeightRange& other) {
        const bool keeps = one.highest != other.highest ? one.highest > other.highest : one.top < other.top;
        return {max(one.highest, other.highest), min(one.lowest, other.lowest), keeps ? one.top : other.top};
    }
};

Summit findSummit(const Bodies& bodies, std::span<const uint32_t> members, const Float3& up, const Workers& workers) {
    const Summit first{bodies.motions[members[0]].center, up, 0};
    const auto measure = [&](uint32_t begin, uint32_t end) {
        HeightRange range;
        for (uint32_t i = begin; i < end; ++i) {
            const float height = dot(first.offsetOf(bodies.motions[members[i]]), up);
            range = {max(range.highest, height), min(range.lowest, height), height > range.highest ? i : range.top};
        }
        return range;
    };
    const HeightRange range =
        workers.reduce(static_cast<uint32_t>(members.size()), lightGrain, measure, HeightRange::merged);
    return {bodies.motions[members[range.top]].center, up, range.highest - range.lowest};
}

/// The centres of an island that lie at one depth below its summit.
struct Slice {
    float spread = 0;  ///< m²: the square of the furthest that one lies to the side of the summit.
    uint32_t count = 0;

    void add(const Slice& other) { *this = {max(spread, other.spread), count + other.count}; }
};

/// m. The height of the tallest part of an island, from its summit down, that is a tower; zero if none is.
float towerHeight(const Bodies& bodies, std::span<const uint32_t> members, const Summit& summit,
                  const Workers& workers) {
    constexpr uint32_t sliceCount = 16;
    using Slices = std::array<Slice, sliceCount>;
    const float thickness = summit.islandHeight * (1.001f / sliceCount);
    const float slicesAMetre = 1 / thickness;
    const auto measure = [&](uint32_t begin, uint32_t end) {
        Slices slices{};
        for (const uint32_t body : members.subspan(begin, end - begin)) {
            const Float3 offset = summit.offsetOf(bodies.motions[body]);
            const float depth = -dot(offset, summit.up);
            slices[static_cast<uint32_t>(clamp(depth * slicesAMetre, 0.0f, sliceCount - 1.0f))].add(
                {lengthSquared(offset) - squared(depth), 1});
        }
        return slices;
    };
    const auto merge = [](Slices sum, const Slices& more) {
        for (uint32_t i = 0; i < sliceCount; ++i)
            sum[i].add(more[i]);
        return sum;
    };
    const Slices slices = workers.reduce(static_cast<uint32_t>(members.size()), lightGrain, measure, merge);
    float tallest = 0;
    Slice above;
    for (uint32_t i = 0; i < sliceCount; ++i) {
        const float height = thickness * static_cast<float>(i + 1);
        above.add(slices[i]);
        if (above.count >= tuning::fewestTowerBodies &&
            above.spread * squared(tuning::towerSlenderness) < squared(height))
            tallest = height;
    }
    return tallest;
}

/// m². The thickness of a body as it lies, times half its narrower width.
float bearingOf(const BodyExtent& extent, const Rotation& rotation, const Float3& up) {
    const Float3 along = abs(unrotate(rotation, up));
    const Float3 half = extent.boxHalf + splat(extent.rounding);
    if (along.x > max(along.y, along.z))
        return 2 * half.x * min(half.y, half.z);
    return along.y > along.z ? 2 * half.y * min(half.x, half.z) : 2 * half.z * min(half.x, half.y);
}

}  // namespace

BurdenStiffness stiffnessForBurdens(const RigidState& state, const Islands& islands, const Island& island,
                                    const Float3& gravity, float stepSeconds, float substepSeconds) {
    Burdens burdens{state,       islands,
                    island,      island.heaviest * max(length(gravity), tuning::leastBorneGravity),
                    stepSeconds, 1 / substepSeconds};
    for (const uint32_t index : islands.linksOf(island)) {
        const Link& link = state.contacts.links[index];
        if (link.disabled)
            continue;
        burdens.consider(state.contacts.patches[link.patch], link.b, link.a);
        if (link.typeOfA == BodyType::Dynamic)
            burdens.consider(state.contacts.patches[link.patch], link.a, link.b);
    }
    return burdens.stiffness;
}

/// The tower is taken as a beam. A body of mass m, thickness t and half width a gives it a bending stiffness of
/// m ω² a² t / 2 over the length t. By Dunkerley's bound it stands if its mean stiffness exceeds g Σ m y² / 2.
float stiffnessForTower(const Bodies& bodies, std::span<const uint32_t> members, const Float3& gravity,
                        const Workers& workers) {
    const float pull = length(gravity);
    if (pull == 0)
        return 0;
    const Summit summit = findSummit(bodies, members, gravity * (-1 / pull), workers);
    const float height = summit.islandHeight > 0 ? towerHeight(bodies, members, summit, workers) : 0;
    if (height == 0)
        return 0;
    float toppling = 0;
    float bending = 0;
    for (const uint32_t body : members) {
        const float level = height + dot(summit.offsetOf(bodies.motions[body]), summit.up);
        if (level < 0 || bodies.isJointed(body))  // Joints do not yield, and a chain hangs.
            continue;
        const BodyDynamics& dynamics = bodies.dynamics[body];
        toppling += dynamics.mass * dynamics.gravityScale * squared(level);
        bending += dynamics.mass * squared(bearingOf(bodies.extents[body], bodies.motions[body].rotation, summit.up));
    }
    return bending > 0 && toppling > 0 ? tuning::towerSafety * pull * toppling * height / bending : 0;
}

}  // namespace keel::detail

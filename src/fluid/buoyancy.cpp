// What water does to bodies while they are solved.
#include "fluid/buoyancy.hpp"

#include "dynamics/inverse_inertia.hpp"
#include "fluid/soak.hpp"

namespace keel::detail {
namespace {

/// A body moves as if it weighed at least this share of the water that it displaces.
constexpr float leastMassShare = 0.1f;
/// A body that can bob faster than this, in rad/s, is small or light enough that its ripples would soon stop it, and
/// few substeps see it cross the surface. So its bobbing is damped, whatever the water's damping.
constexpr float fastestFreeBob = 24;
/// Ballast keeps (ωh)² under this, for a body that can bob at ω rad/s and a substep of h seconds.
constexpr float mostStiffness = 0.25f;
/// Rounding lets a rocking body's energy wander. Even undamped water takes a little more than that away.
constexpr float mostSpinKept = 1 - 2e-6f;

/// No cut through the shape has a larger area, m².
float widestSection(const Shape& shape) {
    const Float3 half = shape.bounds.halfExtents();
    return min(4 * length(Float3{half.y * half.z, half.x * half.z, half.x * half.y}),
               static_cast<float>(pi) * squared(shape.outerRadius));
}

/// The velocity that lift adds. The body's own damping has already cut gravity's, and must cut this alike.
KEEL_INLINE Spatial<float> liftOver(const SubstepSettings& substep, const Soak& soak, const BodyDynamics& dynamics,
                                    const Mobility<float>& mobility) {
    const Float3 rise = substep.gravity * -substep.seconds;
    const Float3 linear = multiply(mobility.linear, rise) * static_cast<float>(soak.displaced);
    const Float3 angular = mobility.angular * cross(convert<float>(soak.displacedMoment), rise);
    return {linear * keptAfter(dynamics.linearDamping * substep.seconds),
            angular * keptAfter(dynamics.angularDamping * substep.seconds)};
}

/// Slows heaving, pitching and rolling, and leaves gliding and yawing.
Spatial<float> afterBobDamping(const Spatial<float>& velocity, const Float3& down, float damping) {
    const float lost = damping / (1 + damping);
    const Float3 heave = down * dot(down, velocity.linear);
    const Float3 rock = velocity.angular - down * dot(down, velocity.angular);
    return velocity - Spatial<float>{heave * lost, rock * lost};
}

/// Bodies come in no order of memory, so each link of the way to a later one's shape is asked for in turn.
KEEL_INLINE void prefetchAhead(const Group& group, uint32_t index) {
    const auto ahead = [&](uint32_t count) { return group.slots[min(index + count, group.ownBodyCount - 1)]; };
    prefetch(&group.extents[ahead(4)]);
    prefetch(&group.motions[ahead(4)]);
    prefetch(&group.dynamics[ahead(4)]);
    prefetch(&group.dynamics[ahead(4)].freeToTurn);
    prefetch(group.extents[ahead(2)].shape);
    prefetch(&group.extents[ahead(2)].shape->unitMass);
    if (const Shape& shape = *group.extents[ahead(1)].shape; shape.type == ShapeType::Hull) {
        const HullShape& hull = shape.as<HullShape>();
        prefetch(hull.corners.data());
        for (uint32_t i = 0; i < min(hull.wideVertices.size(), 4U); ++i)
            prefetch(&hull.wideVertices[i]);
    }
}

KEEL_INLINE VelocityChange withinLocks(const Spatial<float>& change, const BodyDynamics& dynamics) {
    const Float3& free = dynamics.inverseMass;
    return {{{free.x > 0 ? change.linear.x : 0, free.y > 0 ? change.linear.y : 0, free.z > 0 ? change.linear.z : 0}, 0},
            {multiply(change.angular, dynamics.freeToTurn), 0}};
}

}  // namespace

struct Buoyancy::DipList {
    const Buoyancy& owner;
    uint32_t head;

    KEEL_INLINE uint32_t first() const { return head; }
    KEEL_INLINE uint32_t after(uint32_t dip) const { return owner.dips_[dip].next; }
    KEEL_INLINE const Basin& at(uint32_t dip) const { return owner.basins_[owner.dips_[dip].basin]; }
};

Medium Buoyancy::beginSolve(RigidState& state, const StepSettings& settings, double time) {
    if (bathers_.empty())
        return {};
    for (uint32_t slot = 0; slot < basins_.size(); ++slot) {
        const uint32_t body = state.waters[slot].body;
        if (body != none && state.bodies.nodes[body].pairCount != 0)
            basins_[slot] = Basin::of(state, body, settings.gravity, time);
    }
    down_ = normalizedOr(settings.gravity, {});
    bodies_ = &state.bodies;
    stepSeconds_ = settings.seconds;
    return {[](void* self, const Group& group, uint32_t first, uint32_t count) {
                for (uint32_t index = first; index < first + count; ++index)
                    static_cast<Buoyancy*>(self)->enter(group, index);
            },
            [](void* self, const Group& group, uint32_t index, VelocityChange& change) {
                static_cast<Buoyancy*>(self)->push(group, index, change);
            },
            this};
}

void Buoyancy::enter(const Group& group, uint32_t index) {
    const uint32_t place = batherOf_[group.awakeIndex[group.slots[index]]];
    if (place == none)
        return;
    dropBallast(place);
    bathers_[place].substepsDone = 0;
    findLeeway(bathers_[place], *bodies_);
    steady(place, group.substep);
}

void Buoyancy::findLeeway(Bather& bather, const Bodies& bodies) const {
    const Dip& dip = dips_[bather.firstDip];
    const Basin& basin = basins_[dip.basin];
    const BodyExtent& extent = bodies.extents[bather.body];
    const Double3 place = transposeTimes(basin.axes, bodies.motions[bather.body].center - basin.center);
    const Double3 room = basin.half - Double3{abs(place.x), -place.y, abs(place.z)};
    const float clearance = static_cast<float>(minComponent(room)) - length(extent.boxCenter) - extent.outerRadius;
    const bool plain = dip.next == none && basin.trainCount == 0 && extent.shape->isConvex();
    bather.depth = static_cast<float>(basin.half.y - place.y);
    bather.leeway = plain ? clearance / 2 : -1;  // A cube's diagonal is under twice its side.
}

/// Lift is explicit, which conserves energy, but would throw a very light body about. Such a body gets ballast for the
/// step: inertia without weight, as if water moved with it. Contacts and joints see it too, so no balance changes.
void Buoyancy::steady(uint32_t place, const SubstepSettings& settings) {
    Bather& bather = bathers_[place];
    Bodies& bodies = *bodies_;
    const BodyExtent& extent = bodies.extents[bather.body];
    const Shape& shape = *extent.shape;
    const DipList nearby{*this, bather.firstDip};
    float density = 0;
    float waterSpeed = 0;
    bool drags = false;
    for (uint32_t dip = nearby.first(); dip != none; dip = nearby.after(dip)) {
        density = max(density, nearby.at(dip).density);
        waterSpeed = max(waterSpeed, abs(dot(nearby.at(dip).linear, down_)));
        drags = drags || nearby.at(dip).drag > 0;
    }
    if (drags)
        bather.frontage = frontageOf(shape);

    BodyDynamics& dynamics = bodies.dynamics[bather.body];
    const float gravity = dot(settings.gravity, down_);
    const float substep = settings.seconds;
    const float springMass = density * gravity * widestSection(shape) * squared(substep);  // For it, (ωh)² is 1.
    const float stableMass = springMass / mostStiffness;
    const float freeStiffness = min(squared(fastestFreeBob * substep), mostStiffness / 4);
    bather.bobDamping = 2 * max(min(springMass / dynamics.mass, mostStiffness) - freeStiffness, 0.0f);
    const float spinScale = stableMass * 0.4f * squared(shape.thinnest) * dynamics.inverseInertia.x;
    const float fullBallast = leastMassShare * density * static_cast<float>(shape.unitMass.mass);
    if (dynamics.mass >= max(stableMass, fullBallast) && spinScale <= 1)
        return;

    const float speed = fastestPointSpeed(bodies, bather.body) + waterSpeed + gravity * stepSeconds_;
    const Soak soon = soakOf(extent, bodies.motions[bather.body], nearby, 0, speed * stepSeconds_);
    if (soon.volume == 0)
        return;
    const float scale = max(max(stableMass, leastMassShare * static_cast<float>(soon.displaced)) / dynamics.mass, 1.0f);
    ballasts_[place] = dynamics;
    bather.ballasted = true;
    dynamics.inverseMass = dynamics.inverseMass / scale;
    dynamics.gravityScale /= scale;
    dynamics.inverseInertia = dynamics.inverseInertia / max(scale, spinScale);
}

KEEL_INLINE Soak Buoyancy::soakNow(Bather& bather, const Group& group, uint32_t index) const {
    const BodyExtent& extent = group.extents[bather.body];
    const Float3& travel = group.bodies[index].travel.xyz;
    const Placement placement{group.motions[bather.body].center + convert<double>(travel), group.rotations[index]};
    const float elapsed = group.substep.seconds * static_cast<float>(bather.substepsDone++);
    const DipList nearby{*this, bather.firstDip};
    const Basin& basin = nearby.at(nearby.first());
    const Float3 moved = travel - basin.linear * elapsed;
    if (maxComponent(abs(moved)) > bather.leeway)
        return soakOf(extent, placement, nearby, elapsed);
    return soakUnderLevel(extent, placement, basin, bather.depth - dot(convert<float>(basin.axes.y), moved), elapsed);
}

void Buoyancy::push(const Group& group, uint32_t index, VelocityChange& change) {
    const uint32_t body = group.slots[index];
    const uint32_t place = batherOf_[group.awakeIndex[body]];
    if (place == none)
        return;
    Bather& bather = bathers_[place];
    prefetchAhead(group, index);
    prefetch(bathers_.data() + min(place + 2, bathers_.size()));
    const Soak soak = soakNow(bather, group, index);
    bather.displaced = static_cast<float>(soak.displaced);
    bather.stirred = bather.stirred || soak.stirred;
    const auto fraction = static_cast<float>(soak.volume / group.extents[body].shape->unitMass.mass);
    if (fraction < 1e-15f)
        return;

    const BodyDynamics& dynamics = group.dynamics[body];
    const Mobility<float> mobility{dynamics.inverseMass,
                                   worldInverseInertia(group.rotations[index] * dynamics.principalAxes,
                                                       dynamics.inverseInertia, dynamics.freeToTurn)};
    const auto perVolume = static_cast<float>(1 / soak.volume);
    const float kept = 1 / (1 + soak.damping * perVolume * fraction * group.substep.seconds);

    // These velocities are through the water.
    const Spatial<float> before{group.bodies[index].linear.xyz - soak.linear * perVolume,
                                group.bodies[index].angular.xyz - soak.angular * perVolume};
    const Spatial<float> lifted = before + liftOver(group.substep, soak, dynamics, mobility);
    Spatial<float> after{lifted.linear * kept, lifted.angular * min(kept, mostSpinKept)};
    if (soak.drag > 0) {
        after = afterDrag(after, bather.frontage,
                          {.axes = toMatrix(group.rotations[index]),
                           .down = down_,
                           .arm = convert<float>(soak.moment) * perVolume,
                           .fraction = fraction,
                           .strength = soak.drag * perVolume * group.substep.seconds * kept / 2,
                           .mobility = mobility});
    }
    if (bather.bobDamping > 0 && fraction < 0.9999f)
        after = afterBobDamping(after, down_, bather.bobDamping);
    change = withinLocks(after - before, dynamics);
}

void Buoyancy::dropBallast(uint32_t place) {
    if (std::exchange(bathers_[place].ballasted, false))
        bodies_->dynamics[bathers_[place].body] = ballasts_[place];
}

void Buoyancy::endSolve(Bodies& bodies) {
    bodies_ = &bodies;
    for (uint32_t place = 0; place < bathers_.size(); ++place)
        dropBallast(place);
}

}  // namespace keel::detail

// Readying the bodies near water for their substeps.
#include "dynamics/tuning.hpp"
#include "fluid/buoyancy.hpp"
#include "fluid/soak.hpp"

namespace keel::detail {
namespace {

/// No cut through the shape has a larger area, m².
float widestSection(const Shape& shape) {
    const Float3 half = shape.bounds.halfExtents();
    return min(4 * length(Float3{half.y * half.z, half.x * half.z, half.x * half.y}),
               static_cast<float>(pi) * squared(shape.outerRadius));
}

/// Bodies come in no order of memory, so each link of the way to a later one's shape is asked for in turn.
KEEL_INLINE void prefetchAhead(const Group& group, uint32_t index) {
    const auto ahead = [&](uint32_t count) { return group.slots[min(index + count, group.ownBodyCount - 1)]; };
    prefetch(&group.extents[ahead(12)]);
    prefetch(&group.motions[ahead(12)]);
    prefetch(&group.dynamics[ahead(12)]);
    prefetch(&group.dynamics[ahead(12)].freeToTurn);
    const Shape* shape = group.extents[ahead(6)].shape;
    prefetch(shape);
    prefetch(&shape->unitMass);
}

}  // namespace

void Buoyancy::enter(const Group& group, uint32_t first, uint32_t count) {
    for (uint32_t index = first; index < first + count; ++index) {
        const uint32_t number = batherAt_[group.firstPlace + index];
        if (number == none)
            continue;
        prefetchAhead(group, index);
        findLeeway(bathers_[number]);
        steady(number, group.substep);
    }
}

void Buoyancy::findLeeway(Bather& bather) const {
    const Dip& dip = dips_[bather.firstDip];
    const Basin& basin = basins_[dip.basin];
    const BodyExtent& extent = bodies_->extents[bather.body];
    const Double3 place = transposeTimes(basin.axes, bodies_->motions[bather.body].center - basin.center);
    const Double3 room = basin.half - Double3{abs(place.x), -place.y, abs(place.z)};
    const float clearance = static_cast<float>(minComponent(room)) - length(extent.boxCenter) - extent.outerRadius -
                            length(basin.linear) * stepSeconds_;
    const bool plain =
        dip.next == none && basin.trainCount == 0 && basin.angular == Float3{} && extent.shape->isConvex();
    bather.basin = dip.basin;
    bather.perVolume = plain ? static_cast<float>(1 / extent.shape->unitMass.mass) : 0;
    bather.depth = static_cast<float>(basin.half.y - place.y);
    bather.leeway = plain ? clearance / 2 : -1;  // A cube's diagonal is under twice its side.
}

/// Lift is explicit, which conserves energy, but would throw a very light body about. Such a body gets ballast for the
/// step: inertia without weight, as if water moved with it. Contacts and joints see it too, so no balance changes.
void Buoyancy::steady(uint32_t number, const SubstepSettings& substep) {
    Bather& bather = bathers_[number];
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
    const float gravity = dot(substep.gravity, down_);
    const float springMass =
        density * gravity * widestSection(shape) * squared(substep.seconds);  // For it, (ωh)² is 1.
    const float stableMass = springMass / tuning::mostBobStiffness;
    const float freeStiffness = min(squared(tuning::fastestFreeBob * substep.seconds), tuning::mostBobStiffness / 4);
    bather.bobDamping = 2 * max(min(springMass / dynamics.mass, tuning::mostBobStiffness) - freeStiffness, 0.0f);
    const float spinScale = stableMass * 0.4f * squared(shape.thinnest) * dynamics.inverseInertia.x;
    const float fullBallast = tuning::leastMassShare * density * static_cast<float>(shape.unitMass.mass);
    if (dynamics.mass >= max(stableMass, fullBallast) && spinScale <= 1)
        return;

    const float speed = fastestPointSpeed(bodies, bather.body) + waterSpeed + gravity * stepSeconds_;
    const Soak soon = soakOf(extent, bodies.motions[bather.body], nearby, 0, speed * stepSeconds_);
    if (soon.volume == 0)
        return;
    const float scale =
        max(max(stableMass, tuning::leastMassShare * static_cast<float>(soon.displaced)) / dynamics.mass, 1.0f);
    unballasted_[number] = dynamics;
    bather.ballasted = true;
    dynamics.inverseMass = dynamics.inverseMass / scale;
    dynamics.gravityScale /= scale;
    dynamics.inverseInertia = dynamics.inverseInertia / max(scale, spinScale);
}

}  // namespace keel::detail

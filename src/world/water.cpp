// Making water, and asking about it.
#include "world/water.hpp"

#include "fluid/soak.hpp"
#include "math/checks.hpp"
#include "world/world_core.hpp"

namespace keel {

using namespace detail;

namespace {

Status checkWave(const Wave& wave) {
    KEEL_TRY(checkRange("amplitude", wave.amplitude, 0, 1e4));
    KEEL_TRY(checkRange("wavelength", wave.wavelength, 1e-3, limits::maxShapeSize));
    KEEL_TRY(checkVector("direction", wave.direction, limits::maxCoordinate));
    KEEL_TRY(checkRange("phase", wave.phase, -1e6, 1e6));
    if (fromApi(wave.direction) == Float3{})
        return makeError(ErrorCode::InvalidArgument, "direction is zero; give the way that the wave travels");
    return wave.speed ? checkRange("speed", *wave.speed, 0, limits::maxSpeed) : Status{};
}

/// The waters that a body may be in. It asks no pairs, since those are as old as the last step.
struct WatersNear {
    const WorldState& state;
    uint32_t body;
    Aabb box;

    uint32_t first() const { return from(0); }
    uint32_t after(uint32_t slot) const { return from(slot + 1); }
    Basin at(uint32_t slot) const {
        return Basin::of(state.rigid, state.rigid.waters[slot].body, state.settings.gravity, state.time());
    }

    uint32_t from(uint32_t slot) const {
        const RigidState& rigid = state.rigid;
        for (; slot < rigid.waters.slots.size(); ++slot) {
            const uint32_t water = rigid.waters[slot].body;
            if (water != none && overlaps(rigid.broadphase.proxies[water].box, box) &&
                passes(rigid.bodies.info[water].filter, rigid.bodies.info[body].filter))
                return slot;
        }
        return none;
    }
};

WetPart wetPartOf(const WorldState& state, uint32_t body) {
    const Bodies& bodies = state.rigid.bodies;
    const BodyExtent& extent = bodies.extents[body];
    const BodyMotion& motion = bodies.motions[body];
    const bool meetsWater = bodies.info[body].enabled && !bodies.info[body].sensor;
    const Soak soak = meetsWater ? soakOf(extent, motion, WatersNear{state, body, tightBox(extent, motion)}) : Soak{};
    if (soak.volume == 0)
        return {.center = toApi(motion.center)};
    return {static_cast<float>(soak.volume), static_cast<float>(min(soak.volume / extent.shape->unitMass.mass, 1.0)),
            toApi(motion.center + soak.moment / soak.volume)};
}

Result<WaterSurface> surfaceOf(const WorldState& state, BodyId id, const Pos3& where, float fraction) {
    const Bodies& bodies = state.rigid.bodies;
    const uint32_t water = bodies.find(id);
    if (water == none)
        return invalidId("the water", id);
    if (bodies.info[water].water == none)
        return makeError(ErrorCode::InvalidArgument, "the water is a body with no BodyDef.fluid; give one that has it");
    KEEL_TRY(checkPosition("the point", where));
    KEEL_TRY(checkRange("the fraction", fraction, 0, 1));

    const Basin basin = interpolatedBasin(state, water, fraction);
    const Double3 point = fromApi(where);
    const Swell swell = basin.swellAt(point, 0, nullptr);
    const double depth = basin.depthOf(point, 0) + swell.rise;
    const Double3 level = point + basin.axes.y * basin.depthOf(point, 0);
    return WaterSurface{.point = toApi(point + basin.axes.y * depth),
                        .normal = toApi(convert<float>(normalized(basin.axes.y - swell.slope))),
                        .velocity = toApi(basin.driftAt(level, 0) + basin.orbitAt(level, 0, nullptr)),
                        .depth = static_cast<float>(depth)};
}

}  // namespace

Basin detail::interpolatedBasin(const WorldState& state, uint32_t water, float fraction) {
    const double back = 1.0 - fraction;
    Basin basin = Basin::of(state.rigid, water, state.settings.gravity, state.time() - back * state.stepSeconds);
    basin.center += (state.rigid.bodies.previous[water].center - basin.center) * back;
    return basin;
}

Status detail::checkFluid(const BodyDef& def, const Shape& shape) {
    if (!def.fluid)
        return {};
    if (def.type == BodyType::Dynamic)
        return makeError(ErrorCode::InvalidArgument,
                         "BodyDef.fluid is set, so BodyDef.type cannot be Dynamic; make it Static or Kinematic");
    if (shape.type != ShapeType::Box)
        return makeError(ErrorCode::InvalidArgument,
                         "BodyDef.fluid is set, but BodyDef.shape is not a box; fill the space with one or more boxes");
    const Fluid& fluid = *def.fluid;
    KEEL_TRY(checkRange("BodyDef.fluid.density", fluid.density, 0, 1e9));
    KEEL_TRY(checkVector("BodyDef.fluid.flow", fluid.flow, limits::maxSpeed));
    KEEL_TRY(checkRange("BodyDef.fluid.damping", fluid.damping, 0, 1e9));
    KEEL_TRY(checkRange("BodyDef.fluid.drag", fluid.drag, 0, 1e6));
    for (uint32_t i = 0; i < limits::maxWaves; ++i) {
        if (const Status status = checkWave(fluid.waves[i]); !status)
            return inItem("BodyDef.fluid.waves", i, ".", status.error());
    }
    return {};
}

bool detail::reserveFluid(RigidState& state, const BodyDef& def) {
    return !def.fluid || state.reserveMore({.waters = 1});
}

void detail::setFluid(RigidState& state, uint32_t body, const BodyDef& def) {
    uint32_t& slot = state.bodies.info[body].water;
    if (slot != none) {
        state.waters[slot].body = none;
        state.waters.remove(std::exchange(slot, none));
    }
    if (def.fluid)
        slot = state.waters.add({body, def.sensor, *def.fluid});
}

WetPart BodyView::wetPart() const {
    if (!valid())
        return {};
    const FloatMode mode;
    return wetPartOf(world_->state, id_.index);
}

Result<WaterSurface> World::waterSurface(BodyId water, Pos3 point, float fraction) const {
    return core_->read([&] { return surfaceOf(core_->state, water, point, fraction); });
}

}  // namespace keel

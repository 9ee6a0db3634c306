#include "world/body_build.hpp"

#include "dynamics/tuning.hpp"
#include "fluid/basin.hpp"
#include "math/checks.hpp"
#include "world/water.hpp"
#include "world/world_core.hpp"

namespace keel::detail {
namespace {

constexpr double leastMoment = 1e-20;  // kg m²
constexpr double mostMoment = 1e28;

Status checkMoment(const char* field, float moment) {
    const bool infinite = moment > 0 && !isFinite(moment);
    return infinite ? Status{} : checkRange(field, moment, leastMoment, mostMoment);
}

Status checkOverrides(const BodyDef& def) {
    if (def.mass)
        KEEL_TRY(checkRange("BodyDef.mass", *def.mass, limits::minMass, limits::maxMass));
    if (def.centerOfMass)
        KEEL_TRY(checkVector("BodyDef.centerOfMass", *def.centerOfMass, limits::maxShapeSize));
    if (def.inertia) {
        KEEL_TRY(checkMoment("BodyDef.inertia.x", def.inertia->x));
        KEEL_TRY(checkMoment("BodyDef.inertia.y", def.inertia->y));
        KEEL_TRY(checkMoment("BodyDef.inertia.z", def.inertia->z));
    }
    return checkRotation("BodyDef.inertiaRotation", def.inertiaRotation);
}

Status checkFields(const BodyDef& def) {
    if (def.type > BodyType::Kinematic)
        return makeError(ErrorCode::InvalidArgument, "BodyDef.type is {}; give a BodyType", static_cast<int>(def.type));
    KEEL_TRY(checkPosition("BodyDef.position", def.position));
    KEEL_TRY(checkRotation("BodyDef.rotation", def.rotation));
    KEEL_TRY(checkVector("BodyDef.linearVelocity", def.linearVelocity, limits::maxSpeed));
    KEEL_TRY(checkVector("BodyDef.angularVelocity", def.angularVelocity, limits::maxAngularSpeed));
    KEEL_TRY(checkRange("BodyDef.density", def.density, 1e-9, 1e15));
    KEEL_TRY(checkMaterial("BodyDef.material", def.material));
    KEEL_TRY(checkRange("BodyDef.linearDamping", def.linearDamping, 0, 1e9));
    KEEL_TRY(checkRange("BodyDef.angularDamping", def.angularDamping, 0, 1e9));
    KEEL_TRY(checkRange("BodyDef.gravityScale", def.gravityScale, -1e4, 1e4));
    return checkOverrides(def);
}

/// The solver wants the moments in rising order, so the given axes are taken in that order, and kept right-handed.
PrincipalInertia sortedInertia(const Float3& moments, const Rotation& rotation) {
    uint32_t order[3] = {0, 1, 2};
    for (const uint32_t i : {0U, 1U, 0U}) {
        if (moments[order[i + 1]] < moments[order[i]])
            std::swap(order[i], order[i + 1]);
    }
    const Float3x3 axes = toMatrix(rotation);
    return {{moments[order[0]], moments[order[1]], moments[order[2]]},
            fromMatrix({axes[order[0]], axes[order[1]], cross(axes[order[0]], axes[order[1]])})};
}

Status checkMass(const BodyDef& def, const Shape& shape) {
    if (shape.hasTriangles)
        return makeError(ErrorCode::InvalidArgument, "BodyDef.shape has a mesh or heightfield, so BodyDef.type cannot "
                                                     "be Dynamic; make it Static or Kinematic, or use hulls");
    const double mass = def.mass ? *def.mass : massOf(shape, def.density).mass;
    return checkRange("the mass from BodyDef.density and the shape", mass, limits::minMass, limits::maxMass);
}

void weigh(const BodyDef& def, const Shape& shape, BodyBuild& build) {
    const MassData solid = massOf(shape, def.density);
    const double mass = def.mass ? *def.mass : solid.mass;
    const PrincipalInertia inertia = def.inertia
                                         ? sortedInertia(fromApi(*def.inertia), unitRotation(def.inertiaRotation))
                                         : principalInertia(solid.inertia * (mass / solid.mass));

    const auto inverseMass = static_cast<float>(1 / mass);
    build.extent.localCenter = def.centerOfMass ? fromApi(*def.centerOfMass) : convert<float>(solid.center);
    build.dynamics = {.inverseMass = unlockedLinear(splat(inverseMass), def.locks),
                      .gravityScale = def.gravityScale,
                      .inverseInertia = {1 / inertia.moments.x, 1 / inertia.moments.y, 1 / inertia.moments.z},
                      .linearDamping = def.linearDamping,
                      .principalAxes = inertia.rotation,
                      .angularDamping = def.angularDamping,
                      .mass = static_cast<float>(mass),
                      .freeToTurn = unlockedAngular(splat(1.0f), def.locks)};
}

}  // namespace

void measureExtent(const BodyDef& def, const Shape& shape, BodyExtent& extent) {
    extent.shape = &shape;
    extent.boxCenter = shape.bounds.center() - extent.localCenter;
    extent.boxHalf = shape.radius > 0 ? shape.halfExtents : shape.bounds.halfExtents();
    const float crest = def.fluid ? crestOf(*def.fluid) : 0;  // Waves reach bodies that the box does not.
    extent.rounding = shape.radius + crest;
    extent.outerRadius = shape.outerRadius + crest;
    extent.coreReach = length(extent.boxCenter) + max(shape.outerRadius - shape.radius, 0.0f);
    // Contact points catch a body that moves less than their margin; within half its thickness it is pushed back out.
    const bool swept = def.type == BodyType::Dynamic && !def.sensor;
    extent.safeTravel = swept ? max(shape.thinnest / 2, tuning::contactMargin / 2) : huge;
}

Status checkBody(const BodyDef& def, const ShapeTable& shapes) {
    const Shape* shape = shapes.find(def.shape);
    if (shape == nullptr)
        return invalidId("BodyDef.shape", def.shape);
    KEEL_TRY(checkFields(def));
    KEEL_TRY(checkFluid(def, *shape));
    return def.type == BodyType::Dynamic ? checkMass(def, *shape) : Status{};
}

Result<BodyBuild> buildBody(const BodyDef& def, const ShapeTable& shapes) {
    KEEL_TRY(checkBody(def, shapes));
    return buildCheckedBody(def, *shapes.find(def.shape));
}

BodyBuild buildCheckedBody(const BodyDef& def, const Shape& shape) {
    BodyBuild build{};
    if (def.type == BodyType::Dynamic)
        weigh(def, shape, build);
    measureExtent(def, shape, build.extent);
    build.motion = {placementOf(def.position, def.rotation, build.extent.localCenter), {}, {}};
    if (def.type != BodyType::Static) {
        const AxisLocks locks = def.type == BodyType::Dynamic ? def.locks : AxisLocks{};
        build.motion.linear = unlockedLinear(fromApi(def.linearVelocity), locks);
        build.motion.angular = unlockedAngular(fromApi(def.angularVelocity), locks);
    }
    build.recipe = {def.density,    def.linearDamping, def.angularDamping, def.gravityScale, def.locks,
                    def.allowSleep, def.mass,          def.centerOfMass,   def.inertia,      def.inertiaRotation};
    return build;
}

BodyDef definitionOf(const RigidState& state, uint32_t body) {
    const Bodies& bodies = state.bodies;
    const BodyInfo& info = bodies.info[body];
    const Water* water = info.water != none ? &state.waters[info.water] : nullptr;
    const BodyMotion& motion = bodies.motions[body];
    const BodyRecipe& recipe = bodies.recipes[body];
    return {.type = info.type,
            .shape = info.shape,
            .position = toApi(bodies.originOf(body)),
            .rotation = toApi(motion.rotation),
            .linearVelocity = toApi(motion.linear),
            .angularVelocity = toApi(motion.angular),
            .density = recipe.density,
            .material = info.material,
            .linearDamping = recipe.linearDamping,
            .angularDamping = recipe.angularDamping,
            .sensor = water != nullptr ? water->sensor : info.sensor,
            .fluid = water != nullptr ? std::optional(water->fluid) : std::nullopt,
            .userData = info.userData,
            .gravityScale = recipe.gravityScale,
            .locks = recipe.locks,
            .filter = info.filter,
            .mass = recipe.mass,
            .centerOfMass = recipe.centerOfMass,
            .inertia = recipe.inertia,
            .inertiaRotation = recipe.inertiaRotation,
            .enabled = info.enabled,
            .awake = bodies.isAwake(body) || !info.enabled || info.type != BodyType::Dynamic,
            .allowSleep = recipe.allowSleep};
}

Float3 unlockedLinear(const Float3& velocity, const AxisLocks& locks) {
    return {locks.linearX ? 0 : velocity.x, locks.linearY ? 0 : velocity.y, locks.linearZ ? 0 : velocity.z};
}

Float3 unlockedAngular(const Float3& velocity, const AxisLocks& locks) {
    return {locks.angularX ? 0 : velocity.x, locks.angularY ? 0 : velocity.y, locks.angularZ ? 0 : velocity.z};
}

Placement placementOf(const Pos3& position, const Quat& rotation, const Float3& localCenter) {
    const Rotation unit = unitRotation(rotation);
    return {fromApi(position) + convert<double>(rotate(unit, localCenter)), unit};
}

}  // namespace keel::detail

// Changing a body through its handle.
#include "dynamics/inverse_inertia.hpp"
#include "math/checks.hpp"
#include "world/bodies.hpp"
#include "world/body_build.hpp"

namespace keel {

using namespace detail;

namespace {

template <class Action>
Status write(WorldCore* world, const LoggedCall& call, BodyId id, Action&& action) {
    if (world == nullptr)
        return invalidId("the body", id);
    return withBody(*world, call, id, [&](WorldState& state, uint32_t body) -> Status { return action(state, body); });
}

template <auto Setter, class Field>
Status writeField(WorldCore* world, BodyId id, Field BodyDef::*field, const Field& value) {
    return write(world, logged<Setter>(id, value), id, [&](WorldState& state, uint32_t body) -> Status {
        BodyDef def = definitionOf(state.rigid, body);
        if (std::exchange(def.*field, value) == value)
            return {};
        return changeBody(state, body, def);
    });
}

Error wrongType(const char* call, const char* needed) {
    return makeError(ErrorCode::InvalidOperation, "{} needs a {} body; change this one with setType first", call,
                     needed);
}

Status checkSpeeds(const char* linearName, const Float3& linear, const char* angularName, const Float3& angular) {
    KEEL_TRY(checkVector(linearName, toApi(linear), limits::maxSpeed));
    return checkVector(angularName, toApi(angular), limits::maxAngularSpeed);
}

template <auto Setter>
Status changeVelocity(WorldCore* world, BodyId id, Float3 BodyMotion::*part, const char* name, const Vec3& value,
                      float limit) {
    return write(world, logged<Setter>(id, value), id, [&](WorldState& state, uint32_t body) -> Status {
        Bodies& bodies = state.rigid.bodies;
        if (bodies.info[body].type == BodyType::Static)
            return wrongType("setting a velocity", "dynamic or kinematic");
        KEEL_TRY(checkVector(name, value, limit));
        bodies.stopSteering(body);
        BodyMotion motion = bodies.motions[body];
        motion.*part = fromApi(value);
        setVelocity(state.rigid, body, motion.linear, motion.angular);
        return {};
    });
}

Status addImpulse(WorldState& state, uint32_t body, const Load& impulse) {
    const Result<Load> velocity = velocityAfter(state.rigid.bodies, body, impulse);
    KEEL_TRY(velocity);
    setVelocity(state.rigid, body, velocity->linear, velocity->angular);
    return {};
}

Status addForce(WorldState& state, uint32_t body, const Load& force) {
    Bodies& bodies = state.rigid.bodies;
    BodyDynamics& dynamics = bodies.dynamics[body];
    const Load sum{dynamics.force + force.linear, dynamics.torque + force.angular};
    KEEL_TRY(velocityAfter(bodies, body, {sum.linear * state.settings.seconds, sum.angular * state.settings.seconds}));
    if (!bodies.info[body].enabled || (force.linear == Float3{} && force.angular == Float3{}))
        return {};
    bodies.changes.note(body);
    dynamics.force = sum.linear;
    dynamics.torque = sum.angular;
    state.rigid.wake(body);
    bodies.awake[bodies.awakeIndex[body]].pushed = true;
    return {};
}

using AddLoad = Status (*)(WorldState&, uint32_t, const Load&);

template <auto Applier>
Status applyAtCenter(WorldCore* world, BodyId id, AddLoad add, const char* name, const Vec3& value,
                     Float3 Load::*part) {
    return write(world, logged<Applier>(id, value), id, [&](WorldState& state, uint32_t body) -> Status {
        KEEL_TRY(checkVector(name, value, maxLoad));
        Load load{};
        load.*part = fromApi(value);
        return add(state, body, load);
    });
}

template <auto Applier>
Status applyAtPoint(WorldCore* world, BodyId id, AddLoad add, const char* name, const Vec3& value, const Pos3& point) {
    return write(world, logged<Applier>(id, value, point), id, [&](WorldState& state, uint32_t body) -> Status {
        KEEL_TRY(checkVector(name, value, maxLoad));
        KEEL_TRY(checkPosition("the point", point));
        const Float3 arm = convert<float>(fromApi(point) - state.rigid.bodies.motions[body].center);
        return add(state, body, {fromApi(value), cross(arm, fromApi(value))});
    });
}

Result<Placement> checkedPlacement(const Bodies& bodies, uint32_t body, const Pos3& position, const Quat& rotation) {
    KEEL_TRY(checkPosition("the position", position));
    KEEL_TRY(checkRotation("the rotation", rotation));
    return placementOf(position, rotation, bodies.extents[body].localCenter);
}

}  // namespace

void detail::setVelocity(RigidState& rigid, uint32_t body, const Float3& linear, const Float3& angular) {
    Bodies& bodies = rigid.bodies;
    const AxisLocks locks = bodies.isDynamic(body) ? bodies.recipes[body].locks : AxisLocks{};
    bodies.motions[body].linear = unlockedLinear(linear, locks);
    bodies.motions[body].angular = unlockedAngular(angular, locks);
    bodies.rehash(body);
    if (bodies.isMoving(body))
        rigid.wake(body);
}

Result<Load> detail::velocityAfter(const Bodies& bodies, uint32_t body, const Load& impulse) {
    if (!bodies.isDynamic(body))
        return wrongType("applying a force or impulse", "dynamic");
    const BodyMotion& motion = bodies.motions[body];
    const BodyDynamics& dynamics = bodies.dynamics[body];
    const Symmetric3<float> inverseInertia =
        worldInverseInertia(motion.rotation * dynamics.principalAxes, dynamics.inverseInertia, dynamics.freeToTurn);
    const Load velocity{motion.linear + multiply(dynamics.inverseMass, impulse.linear),
                        motion.angular + inverseInertia * impulse.angular};
    KEEL_TRY(checkSpeeds("the velocity that this load would give", velocity.linear,
                         "the spin that this load would give", velocity.angular));
    return velocity;
}

Status Body::setPose(Pos3 position, Quat rotation) const {
    const LoggedCall call = logged<calls::setPose>(id_, position, rotation);
    return write(world_, call, id_, [&](WorldState& state, uint32_t body) -> Status {
        Bodies& bodies = state.rigid.bodies;
        const Result<Placement> placement = checkedPlacement(bodies, body, position, rotation);
        KEEL_TRY(placement);
        bodies.stopSteering(body);
        bodies.previous[body] = static_cast<Placement&>(bodies.motions[body]) = *placement;
        bodies.rehash(body);
        state.poseFeed.note(body);
        state.rigid.refresh(body);
        state.rigid.wake(body);
        return {};
    });
}

Status Body::setPose(Pos3 position) const { return setPose(position, rotation()); }

Status Body::setLinearVelocity(Vec3 velocity) const {
    return changeVelocity<&Body::setLinearVelocity>(world_, id_, &BodyMotion::linear, "the linear velocity", velocity,
                                                    limits::maxSpeed);
}

Status Body::setAngularVelocity(Vec3 velocity) const {
    return changeVelocity<&Body::setAngularVelocity>(world_, id_, &BodyMotion::angular, "the angular velocity",
                                                     velocity, limits::maxAngularSpeed);
}

Status Body::moveTo(Pos3 position) const { return moveTo(position, rotation()); }

Status Body::moveTo(Pos3 position, Quat rotation) const {
    const LoggedCall call = logged<calls::moveTo>(id_, position, rotation);
    return write(world_, call, id_, [&](WorldState& state, uint32_t body) -> Status {
        Bodies& bodies = state.rigid.bodies;
        if (bodies.info[body].type != BodyType::Kinematic)
            return wrongType("moveTo", "kinematic");
        if (!bodies.info[body].enabled)
            return makeError(ErrorCode::InvalidOperation, "moveTo needs an enabled body; enable it, or use setPose");
        const Result<Placement> target = checkedPlacement(bodies, body, position, rotation);
        KEEL_TRY(target);
        const Float3 linear = convert<float>(target->center - bodies.motions[body].center) / state.settings.seconds;
        const Float3 angular =
            toRotationVector(target->rotation * conjugate(bodies.motions[body].rotation)) / state.settings.seconds;
        KEEL_TRY(
            checkSpeeds("the velocity that moveTo would take", linear, "the spin that moveTo would take", angular));
        setVelocity(state.rigid, body, linear, angular);
        bodies.noteEdit(body);
        bodies.targets[body] = *target;
        if (bodies.isAwake(body))
            bodies.awake[bodies.awakeIndex[body]].steering = Steering::Underway;
        return {};
    });
}

Status Body::applyForce(Vec3 force) const {
    return applyAtCenter<calls::applyForce>(world_, id_, addForce, "the force", force, &Load::linear);
}
Status Body::applyForce(Vec3 force, Pos3 point) const {
    return applyAtPoint<calls::applyForceAt>(world_, id_, addForce, "the force", force, point);
}
Status Body::applyTorque(Vec3 torque) const {
    return applyAtCenter<&Body::applyTorque>(world_, id_, addForce, "the torque", torque, &Load::angular);
}
Status Body::applyImpulse(Vec3 impulse) const {
    return applyAtCenter<calls::applyImpulse>(world_, id_, addImpulse, "the impulse", impulse, &Load::linear);
}
Status Body::applyImpulse(Vec3 impulse, Pos3 point) const {
    return applyAtPoint<calls::applyImpulseAt>(world_, id_, addImpulse, "the impulse", impulse, point);
}
Status Body::applyAngularImpulse(Vec3 impulse) const {
    return applyAtCenter<&Body::applyAngularImpulse>(world_, id_, addImpulse, "the angular impulse", impulse,
                                                     &Load::angular);
}

Status Body::setType(BodyType type) const { return writeField<&Body::setType>(world_, id_, &BodyDef::type, type); }
Status Body::setShape(ShapeId shape) const { return writeField<&Body::setShape>(world_, id_, &BodyDef::shape, shape); }
Status Body::setMaterial(const Material& material) const {
    return writeField<&Body::setMaterial>(world_, id_, &BodyDef::material, material);
}
Status Body::setFilter(const Filter& filter) const {
    return writeField<&Body::setFilter>(world_, id_, &BodyDef::filter, filter);
}
Status Body::setEnabled(bool enabled) const {
    return writeField<&Body::setEnabled>(world_, id_, &BodyDef::enabled, enabled);
}

Status Body::setUserData(uint64_t userData) const {
    return write(world_, logged<&Body::setUserData>(id_, userData), id_, [&](WorldState& state, uint32_t body) {
        state.rigid.bodies.noteEdit(body);
        state.rigid.bodies.info[body].userData = userData;
        return Status{};
    });
}

Status Body::refilter() const {
    return write(world_, logged<&Body::refilter>(id_), id_, [](WorldState& state, uint32_t body) {
        if (state.rigid.bodies.info[body].enabled)
            state.rigid.refilter(body);
        return Status{};
    });
}

Status Body::wake() const {
    return write(world_, logged<&Body::wake>(id_), id_, [](WorldState& state, uint32_t body) {
        state.rigid.wake(body);
        return Status{};
    });
}

}  // namespace keel

// Every call that changes a world. `WorldCore::change` takes only what is listed here, and the list is all that the
// recorder and the player need to know of a call.
#pragma once

#include "dynamics/joints/joints.hpp"

#include <keel/world.hpp>

namespace keel::detail {

struct WorldState;

/// The first byte of each record of a replay. Those from `FirstCall` on follow the order of `Calls`.
enum class RecordKind : uint8_t {
    State,   ///< A whole save.
    Return,  ///< A restore, to the state that an earlier record left.
    Step,
    Hooks,        ///< `setContactHooks`.
    Shape,        ///< `addShape`, with the cooked geometry.
    SharedShape,  ///< `addShape` of geometry that the world has already.
    CutShort,     ///< The recorder could not go on.
    FirstCall = 16,
};

/// Names for the calls that are overloaded or are templates.
namespace calls {

Result<JointId> addJoint(World& world, const JointDef& def);
Status setJoint(World& world, JointId id, const JointDef& def);

inline constexpr Status (Body::*setPose)(Pos3, Quat) const = &Body::setPose;
inline constexpr Status (Body::*moveTo)(Pos3, Quat) const = &Body::moveTo;
inline constexpr Status (Body::*applyForce)(Vec3) const = &Body::applyForce;
inline constexpr Status (Body::*applyForceAt)(Vec3, Pos3) const = &Body::applyForce;
inline constexpr Status (Body::*applyImpulse)(Vec3) const = &Body::applyImpulse;
inline constexpr Status (Body::*applyImpulseAt)(Vec3, Pos3) const = &Body::applyImpulse;

}  // namespace calls

template <auto... Functions>
struct CallList {};

/// The order is the file's format, and docs/replay.md has it too: add at the end, and never change a call's arguments.
using Calls =
    CallList<&World::removeShape, &World::editHeightfield, &World::addBody, &World::removeBody, &World::addBodies,
             &World::removeBodies, &World::setBody, &World::shatter, &World::applyRadialImpulse, &calls::addJoint,
             &calls::setJoint, &World::removeJoint, &World::addSoftBody, &World::setSoftBody, &World::removeSoftBody,
             &World::setGravity, calls::setPose, &Body::setLinearVelocity, &Body::setAngularVelocity, calls::moveTo,
             calls::applyForce, calls::applyForceAt, &Body::applyTorque, calls::applyImpulse, calls::applyImpulseAt,
             &Body::applyAngularImpulse, &Body::setType, &Body::setShape, &Body::setMaterial, &Body::setFilter,
             &Body::setEnabled, &Body::setUserData, &Body::wake, &Body::refilter, &SoftBody::movePin,
             &SoftBody::setVertex, &SoftBody::translate, &SoftBody::applyImpulse, &SoftBody::setWind, &SoftBody::wake>;

template <class... Items>
struct TypeList {};

/// What a call is given. A handle's starts with its id.
/// @{
template <class Outcome, class... Args>
TypeList<std::remove_cvref_t<Args>...> argumentsOf(Outcome (World::*)(Args...));
template <class Outcome, class... Args>
TypeList<std::remove_cvref_t<Args>...> argumentsOf(Outcome (*)(World&, Args...));
template <class... Args>
TypeList<BodyId, std::remove_cvref_t<Args>...> argumentsOf(Status (Body::*)(Args...) const);
template <class... Args>
TypeList<SoftBodyId, std::remove_cvref_t<Args>...> argumentsOf(Status (SoftBody::*)(Args...) const);
/// @}

template <auto Function>
using ArgumentsOf = decltype(argumentsOf(Function));

/// The record of a call. It is `State` for one that is not in the list.
template <auto Function, auto... All>
constexpr RecordKind kindIn(CallList<All...>) {
    const bool matches[] = {std::is_same_v<CallList<Function>, CallList<All>>...};
    for (size_t i = 0; i < sizeof...(All); ++i) {
        if (matches[i])
            return static_cast<RecordKind>(static_cast<size_t>(RecordKind::FirstCall) + i);
    }
    return RecordKind::State;
}

template <auto Function>
inline constexpr RecordKind kindOf = kindIn<Function>(Calls{});

/// A call that is being made. It points to its arguments, and so lasts no longer than they do.
struct LoggedCall {
    RecordKind kind;
    const void* arguments[4];
};

template <auto Function, class... Args>
KEEL_INLINE LoggedCall logged(const Args&... arguments) {
    static_assert(kindOf<Function> != RecordKind::State, "add the call to `Calls`, so that replays have it");
    static_assert(std::is_same_v<TypeList<Args...>, ArgumentsOf<Function>>, "give all of the call's arguments");
    return {kindOf<Function>, {&arguments...}};
}

/// The calls whose records are not just their arguments. A pointer is null in a call that will be refused.
/// @{
KEEL_INLINE LoggedCall loggedStep() { return {RecordKind::Step, {}}; }
KEEL_INLINE LoggedCall loggedHooks() { return {RecordKind::Hooks, {}}; }
KEEL_INLINE LoggedCall loggedShape(const Geometry* geometry) { return {RecordKind::Shape, {geometry}}; }
KEEL_INLINE LoggedCall loggedRestore(const WorldState* source) { return {RecordKind::Return, {source}}; }
/// @}

}  // namespace keel::detail

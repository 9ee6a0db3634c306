#include "dynamics/joints/assemblies.hpp"

#include <algorithm>
#include <tuple>

namespace keel::detail {
namespace {

bool isDynamicEnd(const Bodies& state, uint32_t body) { return body != none && state.isDynamic(body); }

}  // namespace

bool Assemblies::update(const Bodies& state, const Joints& joints) {
    if (!current_ || topology_ != joints.topology)
        current_ = rebuild(state, joints);
    topology_ = joints.topology;
    return current_;
}

bool Assemblies::rebuild(const Bodies& state, const Joints& joints) {
    all.clear();
    bodies.clear();
    jointSlots.clear();
    units.clear();
    unitBodies.clear();
    patterns.clear();
    const size_t bodyCount = state.motions.size();
    const size_t count = joints.joints.size();
    if (!all.reserve(count) || !bodies.reserve(2 * count) || !jointSlots.reserve(count) || !units.reserve(count) ||
        !unitBodies.reserve(2 * count) || !members_.reserve(count) || !localOf_.assign(bodyCount, none) ||
        !colourings_.assign(bodyCount, {}) || !reached_.assign(bodyCount + count, 0))
        return false;
    for (uint32_t slot = 0; slot < count; ++slot) {
        if (reached_[bodyCount + slot] != 0 || !joints.isActive(state, slot))
            continue;
        const Joint& joint = joints.joints[slot];
        Assembly assembly = collect(state, joints, isDynamicEnd(state, joint.a) ? joint.a : joint.b);
        if (!addUnits(state, joints, assembly))
            return false;
        assembly.units.count = units.size() - assembly.units.first;
        all.push(assembly);
    }
    return true;
}

/// Searches outward from a body. Reversed, the joints then run from the leaves in (Cuthill and McKee's ordering).
Assembly Assemblies::collect(const Bodies& state, const Joints& joints, uint32_t root) {
    const uint32_t firstBody = bodies.push(root);
    const uint32_t firstJoint = jointSlots.size();
    reached_[root] = 1;
    for (uint32_t next = firstBody; next < bodies.size(); ++next) {
        joints.forEachOf(state, bodies[next], [&](uint32_t slot, uint32_t other) {
            if (!joints.isActive(state, slot) || std::exchange(reached_[state.motions.size() + slot], 1) != 0)
                return;
            jointSlots.push(slot);
            if (isDynamicEnd(state, other) && std::exchange(reached_[other], 1) == 0)
                bodies.push(other);
        });
    }
    std::reverse(jointSlots.begin() + firstJoint, jointSlots.end());
    return {{firstBody, bodies.size() - firstBody}, {firstJoint, jointSlots.size() - firstJoint}, {units.size(), 0}};
}

bool Assemblies::addUnits(const Bodies& state, const Joints& joints, const Assembly& assembly) {
    // All that is not dynamic counts as one more body, so a second joint to the ground closes a loop.
    const auto isGrounded = [&](uint32_t slot) {
        return !isDynamicEnd(state, joints.joints[slot].a) || !state.isDynamic(joints.joints[slot].b);
    };
    const std::span<const uint32_t> slots = jointsOf(assembly);
    const bool tree =
        slots.size() + (std::any_of(slots.begin(), slots.end(), isGrounded) ? 0 : 1) == assembly.bodies.count;
    const Patterns::Outcome whole = addUnit(state, joints, assembly.joints, tree ? Coupling::Tree : Coupling::Loops);
    if (whole != Patterns::Outcome::TooDense)
        return whole == Patterns::Outcome::Found;

    for (uint32_t i = 0; i < slots.size(); ++i) {
        if (addUnit(state, joints, {assembly.joints.first + i, 1}, Coupling::Iterated) != Patterns::Outcome::Found)
            return false;
        units.back().colour = takeColour(state, joints.joints[slots[i]]);
    }
    std::sort(units.begin() + assembly.units.first, units.end(), [](const JointUnit& one, const JointUnit& other) {
        return std::tie(one.colour, one.pattern, one.firstJoint) <
               std::tie(other.colour, other.pattern, other.firstJoint);
    });
    return true;
}

Patterns::Outcome Assemblies::addUnit(const Bodies& state, const Joints& joints, Run slots, Coupling coupling) {
    JointUnit unit{0, 0, slots.first, unitBodies.size()};
    members_.clear();
    for (uint32_t i = 0; i < slots.count; ++i) {
        const Joint& joint = joints.joints[jointSlots[slots.first + i]];
        PatternJoint member{};
        member.layout = joint.layout;
        for (uint32_t side = 0; side < 2; ++side) {
            const uint32_t body = side == 0 ? joint.a : joint.b;
            member.type[side] = body == none ? BodyType::Static : state.info[body].type;
            const bool shared = member.type[side] == BodyType::Dynamic;
            member.body[side] =
                shared && localOf_[body] != none ? localOf_[body] : unitBodies.push(body) - unit.firstBody;
            if (shared)
                localOf_[body] = member.body[side];
        }
        members_.push(member);
    }
    for (uint32_t i = unit.firstBody; i < unitBodies.size(); ++i) {
        if (unitBodies[i] != none)
            localOf_[unitBodies[i]] = none;
    }
    const Patterns::Outcome outcome =
        patterns.find(members_, unitBodies.size() - unit.firstBody, coupling, unit.pattern);
    if (outcome == Patterns::Outcome::Found)
        units.push(unit);
    else
        unitBodies.truncate(unit.firstBody);
    return outcome;
}

uint32_t Assemblies::takeColour(const Bodies& state, const Joint& joint) {
    Colouring unshared[2];
    Colouring& a = isDynamicEnd(state, joint.a) ? colourings_[joint.a] : unshared[0];
    Colouring& b = isDynamicEnd(state, joint.b) ? colourings_[joint.b] : unshared[1];
    const auto colour = static_cast<uint32_t>(std::countr_one(a.taken | b.taken));
    if (colour == 64) {
        a.nextSpare = b.nextSpare = max(a.nextSpare, b.nextSpare) + 1;
        return a.nextSpare - 1;
    }
    a.taken |= uint64_t{1} << colour;
    b.taken |= uint64_t{1} << colour;
    return colour;
}

}  // namespace keel::detail

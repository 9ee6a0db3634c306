// Finding what a sheet may touch in the coming step.
#pragma once

#include "dynamics/rigid_state.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// The rigid bodies as a step begins.
struct RigidScene {
    RigidScene(const RigidState& rigid, const SoftKernels& softKernels, float stepSeconds);

    const RigidState& state;
    const SoftKernels& kernels;
    float seconds;
    float longestTravel = 0;  ///< m that any point of them moves in the step.
};

/// The box in the world round `box`, which is in the sheet's frame, with room for its thickness and contacts.
Aabb reachOf(const Sheet& sheet, const Aabb& box);

/// Whether an awake rigid body could touch it in the step.
bool isNearAwakeBody(const Sheet& sheet, const RigidScene& scene);

/// Fills the sheet's lists of contacts, as far as they have room. Safe to call for different sheets at once.
void findContacts(Sheet& sheet, const RigidScene& scene);

bool isSolidTo(const Sheet& sheet, const BodyInfo& body);

}  // namespace keel::detail

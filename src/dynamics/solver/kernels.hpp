// The boundary between the solver's driver and its kernels, which are compiled once for each instruction set.
#pragma once

#include "dynamics/contacts.hpp"
#include "dynamics/joints/pattern.hpp"
#include "dynamics/solver/medium.hpp"

#include <keel/world.hpp>

namespace keel::detail {

/// A body while its group is solved, in fours of floats.
struct alignas(cacheLine) SolverBody {
    Quad<float> linear;   ///< m/s
    Quad<float> angular;  ///< rad/s
    Quad<float> travel;   ///< m since the step began.
    Quad<float> turn;     ///< rad since the step began: the sum of the substeps' rotation vectors.
};

/// In the world's frame, as the step begins.
struct SolverMass {
    Quad<float> inverseMass;      ///< Along each axis, and the gravity scale.
    Quad<float> inertiaDiagonal;  ///< Of the inverse inertia,
    Quad<float> inertiaOff;       ///< and its xy, xz and yz.
};

/// What the solver makes of an awake body.
struct alignas(cacheLine) SolvedBody {
    Quad<float> travel;
    Rotation rotation;
    Quad<float> linear;
    Quad<float> angular;
};

/// A damped spring as a soft constraint (Catto, "Soft Constraints", 2011).
struct Softness {
    float biasRate;      ///< 1/s, already times `massScale`.
    float massScale;     ///< How much of a rigid answer it gives.
    float impulseScale;  ///< How much of its impulse leaks away in a pass.
};

struct SubstepSettings {
    float seconds;
    float rate;  ///< 1 / seconds
    float lag;   ///< s from the start of the step to the mean of its substeps' starts.
    Float3 gravity;
    Softness contact;
    Softness staticContact;
    float pushRate;        ///< 1/s. Times an overlap, the fastest that it is pushed out,
    float leastPushLimit;  ///< unless that is under this, in m/s.
};

/// One lane of a contact bundle.
struct ContactLane {
    uint32_t link;
    uint32_t ghost;  ///< Its ghost's index among the solver's bodies, or `none`.
};

/// Joint units of one pattern.
struct JointBundle {
    const Pattern* pattern;
    uint32_t firstLane;  ///< In `Group::jointLanes`: each joint's slots, then each body's indices among the solver's.
    size_t offset;       ///< Bytes into `Group::jointMemory`.
};

/// What damping leaves of a velocity: about exp(-decay), and between 0 and 1 however large that is.
template <class F>
KEEL_INLINE F keptAfter(F decay) {
    return F(1) / (F(1) + decay * (F(1) + decay * F(0.5f)));
}

/// Some islands, laid out to be solved together. Bodies and contacts come in bundles of the kernels' width; a bundle's
/// spare lanes repeat an earlier one, so they do the same work and store the same results.
struct Group {
    SubstepSettings substep;
    Medium medium;

    const BodyMotion* motions;
    const BodyDynamics* dynamics;
    const BodyExtent* extents;
    const BodyNode* nodes;
    const uint32_t* awakeIndex;
    const uint32_t* placeOf;  ///< By slot: less `firstPlace`, a dynamic body's index among the solver's bodies.
    uint32_t firstPlace;
    Patch* patches;
    Link* links;
    SolvedBody* solved;  ///< By awake index.

    uint32_t ownBodyCount;  ///< The ghosts follow them.
    const uint32_t* slots;  ///< Of the solver's bodies.
    SolverBody* bodies;
    SolverMass* masses;
    Rotation* rotations;  ///< At the present substep; null unless the group `tracksRotations`.
    void* bodyBundles;
    bool hasCompanion;

    const ContactLane* contactLanes;
    void* contactBundles;
    uint32_t contactBundleCount;
    bool bodiesAreFar;  ///< They may be in another core's cache or in none, so it pays to ask for them ahead.

    Joint* joints;
    const PatternJoint* patternJoints;
    const uint32_t* patternWords;
    const JointBundle* jointBundles;
    const uint32_t* jointLanes;
    void* jointMemory;
};

/// Works on the bundles from `begin` to `end`.
using Kernel = void (*)(const Group& group, uint32_t begin, uint32_t end);

struct Kernels {
    Simd simd;
    uint32_t width;
    size_t bodyBundleBytes;
    size_t contactBundleBytes;
    size_t (*jointBundleBytes)(const Pattern& pattern);

    Kernel loadBodies;  ///< And gives them the first substep's forces.
    Kernel accelerate;  ///< Gives them a later substep's forces, and the last one's contact impulses again.
    Kernel applyMedium;
    Kernel beginCompanion;  ///< A change of velocity between these two counts as a force's, and is not warm started.
    Kernel endCompanion;
    Kernel moveBodies;
    Kernel storeBodies;

    Kernel prepareContacts;  ///< And applies the last step's impulses.
    Kernel pushContacts;     ///< Before moving: stops approach, pushes overlaps out, and applies friction.
    Kernel relaxContacts;    ///< After moving: takes the push back out of the velocities.
    Kernel finishContacts;   ///< Relaxes, and keeps the impulses for the next step.
    Kernel bounceContacts;

    Kernel prepareJoints;  ///< These four are to joints what their namesakes are to contacts.
    Kernel pushJoints;
    Kernel relaxJoints;
    Kernel finishJoints;
};

/// Null if this build or this CPU does not have the instruction set.
const Kernels* kernelsFor(Simd simd);

/// Defined only in builds that have them.
extern const Kernels scalarKernels;
extern const Kernels float4Kernels;
extern const Kernels avx2Kernels;

}  // namespace keel::detail

// The boundary between the soft solver and its kernels, which are compiled once for each instruction set.
// The method is XPBD with one pass a substep (Macklin et al., "Small Steps in Physics Simulation", 2019).
#pragma once

#include "soft/fabric.hpp"

#include <keel/world.hpp>

namespace keel::detail {

/// One vector of a node. A position's fourth float is the inverse mass, 1/kg; the others' is zero.
using Node = Quad<float>;

/// Keeps a node within reach of the nearest pin (Kim et al., "Long Range Attachments", 2012).
struct TetherBlock {
    uint16_t pin[blockSize];
    float reach[blockSize];  ///< m; `huge` for a node that has no pin.
};

/// What a point of a soft body may not pass, in a step. The surface is a static or kinematic body's.
struct Barrier {
    Float3 normal;
    float offset;     ///< m along the normal, as the step begins; half the sheet's thickness included.
    Float3 velocity;  ///< Of the surface, m/s.
    float friction;
    float overlap;  ///< m by which the point starts behind it.
    float restitution;
    float approach;  ///< m/s, as the step begins.
};

struct NodeContact : Barrier {
    uint32_t node;
};

/// Of a rigid body, or of its outline.
struct RigidMotion {
    Float3 center;
    Float3 linear;   ///< m/s
    Float3 angular;  ///< rad/s

    template <class F>
    KEEL_INLINE Vector3<F> at(const Vector3<F>& point) const {
        return convert<F>(linear) + cross(convert<F>(angular), point - convert<F>(center));
    }
};

/// A surface that does not yield, and that a sheet keeps clear of by its nodes alone: a plane, a ball or a capsule.
struct PlainSurface {
    bool round;
    Float3 point;      ///< On the plane, or in the middle of the core.
    Float3 axis;       ///< The plane's normal, or along the core.
    float halfLength;  ///< Of the core, m.
    float radius;      ///< m
    float clearance;   ///< m: half the sheet's thickness.
    RigidMotion motion;
    RigidMotion outline;
    Float3 belt;  ///< The surface's velocity over the body, m/s.
    float friction;
    float restitution;
};

/// One soft body in one substep. Arrays of nodes are whole blocks long; `starts` and `pushes` have room for the stacks
/// too.
struct SoftPass {
    const Fabric* fabric;
    uint32_t blockCount;
    Node* positions;
    Node* starts;  ///< The positions as the substep began.
    Node* velocities;
    Node* pushes;   ///< m/s², from outside.
    float* stacks;  ///< The positions again, while a fabric that has bands has its hinges solved; otherwise null.
    const TetherBlock* tethers;

    float seconds;
    float elapsed;  ///< s from the start of the step to the end of this substep.
    /// A hinge's give times one of these is its compliance over seconds².
    /// @{
    float stretchScale;
    float shearScale;
    float bendScale;
    /// @}
    float tetherScale;  ///< What the sheet's own weight adds to a reach.
};

struct Air {
    Float3 wind;
    float drag;       ///< kg/m³: half the air's density times the coefficient.
    float lift;       ///< Likewise.
    float mostSpeed;  ///< m/s. Faster air counts as this in the force's size, which then cannot reverse a motion.
};

/// Sums over the nodes, by area. `r` is a node's place from some centre, and `u` its velocity or displacement.
struct Moments {
    Float3 place;              ///< Σ r
    Float3 linear;             ///< Σ u
    Float3 angular;            ///< Σ r x u
    Symmetric3<float> spread;  ///< Σ r rᵀ
};

/// Scales a vector of each node by `keep`, and adds `linear + angular x (position - center)`.
struct RigidField {
    float keep;
    Float3 center;
    Float3 linear;
    Float3 angular;
};

/// Over the edges that are not diagonals.
struct Strains {
    float count;
    float numerical;  ///< The sum of the squares of the strains that one pass would leave in rigid edges,
    float elastic;    ///< and of those that the stiffness calls for.
    float greatest;   ///< The greatest strain.
};

struct SoftKernels {
    using OnBlocks = void (*)(const SoftPass& pass, uint32_t begin, uint32_t end);
    using OnColour = void (*)(const SoftPass& pass, const HingeColour& colour, uint32_t begin, uint32_t end);

    /// These work on the blocks of nodes from `begin` to `end`.
    /// @{
    /// Turns the last substep's corrections into velocity, if `settle`, and then, if `move`, begins the next.
    void (*advance)(const SoftPass& pass, bool settle, bool move, uint32_t begin, uint32_t end);
    OnBlocks solveTethers;
    /// Turns the forces in `pushes` into accelerations, and adds gravity.
    void (*applyForces)(const SoftPass& pass, const Float3& gravity, uint32_t begin, uint32_t end);
    /// @}
    /// These copy the positions of some stacks to `stacks`, and back.
    /// @{
    OnBlocks stack;
    OnBlocks unstack;
    /// @}
    /// In these, `begin` and `end` count the colour's blocks.
    /// @{
    OnColour stretch;
    OnColour bend;
    /// @}
    /// Sets the positions to where the velocities lead from the starts.
    void (*predict)(const SoftPass& pass);
    /// Adds to the pushes what would have moved the positions from there to where they are.
    void (*holdCorrections)(const SoftPass& pass);
    /// Writes the contacts of the nodes from `first` to `end`, and counts them. Returns `none` if one of the nodes
    /// comes at a round surface too fast for the plane where it starts to stand for the one where it lands.
    uint32_t (*meetPlainly)(const SoftPass& pass, const PlainSurface& surface, uint32_t first, uint32_t end,
                            NodeContact* contacts);
    /// No two of the contacts have one node.
    void (*solveContacts)(const SoftPass& pass, const NodeContact* contacts, uint32_t count);

    /// Sets `pushes` to the air's forces, and each one's fourth float to its node's present area, m². It uses
    /// `starts` and `stacks` as room.
    void (*blow)(const SoftPass& pass, const Air& air);
    /// Gives each node the sum of its triangles' normals times twice their areas, and returns the volume enclosed.
    float (*sumNormals)(const SoftPass& pass, const Float3& center, Node* sums);
    /// Returns the nodes' unit normals, which last until `starts` or `stacks` is used again.
    const Node* (*findNormals)(const SoftPass& pass);
    /// m/s. NaN counts as a speed that is out of range.
    float (*greatestSpeed)(const SoftPass& pass);
    /// Of the velocities, or of this substep's corrections.
    Moments (*sumMoments)(const SoftPass& pass, const Float3& center, bool ofCorrections);
    /// Leaves pinned nodes alone.
    void (*addField)(const SoftPass& pass, const RigidField& field, Node* vectors);
    Strains (*measureStrains)(const SoftPass& pass);
};

/// The instruction set must be one that this build and CPU have.
const SoftKernels& softKernelsFor(Simd simd);

/// Defined only in builds that have it.
extern const SoftKernels avx2SoftKernels;

}  // namespace keel::detail

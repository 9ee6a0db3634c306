// The bodies' state, in arrays by slot. Each array holds what some stage needs together.
#pragma once

#include "core/pool.hpp"
#include "geometry/shape.hpp"

#include <keel/body.hpp>

namespace keel::detail {

struct Workers;

/// Where a body is. A static or kinematic body's centre is its origin.
struct Placement {
    Double3 center;  ///< Of mass, m.
    Rotation rotation;
};

/// All that the hash covers, in one cache line.
struct alignas(cacheLine) BodyMotion : Placement {
    Float3 linear;   ///< m/s
    Float3 angular;  ///< rad/s
};

/// How a body answers forces, in fours of floats for gathering into lanes. The default answers none.
struct alignas(16) BodyDynamics {
    Float3 inverseMass{};  ///< 1/kg, along each world axis: zero where locked.
    float gravityScale = 0;
    Float3 inverseInertia{};  ///< 1/(kg m²), about the principal axes, falling.
    float linearDamping = 0;
    Rotation principalAxes = Rotation::identity();
    Float3 force{};  ///< N
    float angularDamping = 0;
    Float3 torque{};  ///< N m
    float mass = 0;
    Float3 freeToTurn{1, 1, 1};  ///< About each world axis: 1, or 0 where locked.
    float tied = 0;              ///< While it is solved, 1 if a soft body is tied to it. Otherwise 0.
};

/// A body's shape as the step needs it, measured from its centre. Metres.
struct alignas(cacheLine) BodyExtent {
    const Shape* shape;
    Float3 localCenter;  ///< The centre, in the shape's frame.
    Float3 boxCenter;    ///< The shape lies within a box here, of `boxHalf` grown by `rounding`,
    Float3 boxHalf;
    float rounding;
    float outerRadius;  ///< and within a ball of this radius about the same point.
    float coreReach;    ///< A turn of one radian changes the shape's outline by no more than this.
    float safeTravel;   ///< A body that moves less than this in a step cannot pass through anything.
};

/// What is set once and seldom read.
struct BodyInfo {
    uint32_t generation = 0;
    bool live = false;
    bool enabled = false;
    bool sensor = false;
    BodyType type = BodyType::Static;
    uint32_t water = none;  ///< Its slot in `RigidState::waters`.
    Filter filter{};
    Material material{};
    ShapeId shape{};
    uint64_t userData = 0;
};

/// What a body of water has besides.
struct Water {
    uint32_t body = none;  ///< `none` in a free slot.
    bool sensor = false;   ///< As its definition gave it.
    Fluid fluid{};
};

/// The rest of a body's definition, kept to be given back.
struct BodyRecipe {
    float density = 0;
    float linearDamping = 0;
    float angularDamping = 0;
    float gravityScale = 0;
    AxisLocks locks{};
    bool allowSleep = false;
    std::optional<float> mass{};
    std::optional<Vec3> centerOfMass{};
    std::optional<Vec3> inertia{};
    Quat inertiaRotation{};
};

/// A body's ties to the contacts and joints.
struct BodyNode {
    uint64_t colours = 0;       ///< A bit for each colour that one of its patches has.
    uint32_t firstEdge = none;  ///< Of its list of pairs: twice the pair, plus 1 if it is that pair's B.
    uint32_t pairCount = 0;
    uint32_t firstJointEdge = none;
    uint32_t revision = 0;  ///< Counts the changes that wake what it holds up; sleeping soft bodies watch it.

    KEEL_INLINE bool isJointed() const { return firstJointEdge != none; }
};

enum class Steering : uint8_t {
    None,
    Underway,  ///< A kinematic body will reach its target in the coming step.
    Arrived,   ///< It did so in the last step, and stops unless it gets another.
};

/// How near a body is to sleep.
struct Calm {
    float time = 0;        ///< s for which it has been fit to sleep.
    Float3 travel{};       ///< m since then.
    Float3 turn{};         ///< rad since then.
    Float3 linearGain{};   ///< m/s a step: the mean over `pushTime`.
    Float3 angularGain{};  ///< Likewise, at its rim.
    float pushTime = 0;    ///< s for which those have kept pointing one way.
    float pushReach = 0;   ///< m that such a push moves a body in that time.

    void restart() {
        time = 0;
        travel = turn = {};
    }
};

/// Whether a body is rocking: turning slowly one way and then the other.
struct Rocking {
    Float3 axis{};               ///< The way that it last turned.
    float sinceReversal = huge;  ///< s
};

/// A count of substeps above the world's, or zero.
struct HeldCount {
    uint16_t count = 0;
    uint16_t stepsLeft = 0;  ///< Until it may fall.
};

/// What a body's island last called for. It outlasts sleep.
struct Effort {
    HeldCount bearing{};   ///< Those whose contacts are stiff enough for its loads at rest.
    HeldCount substeps{};  ///< Those that it should take, which are no fewer.
};

struct AwakeBody {
    uint32_t body = none;
    uint32_t generation = 0;  ///< A copy of its own, which spares each step a read of every `BodyInfo`.
    Calm calm{};
    Rocking rocking{};
    bool kinematic = false;
    bool maySleep = false;
    bool pushed = false;  ///< A force or torque acts in the coming step.
    Steering steering = Steering::None;
};

struct Bodies {
    Pool<BodyInfo> info;
    Buffer<BodyMotion> motions;
    Buffer<Placement> previous;  ///< Before the last step.
    Buffer<Placement> targets;   ///< Of the kinematic bodies that are underway.
    Buffer<BodyDynamics> dynamics;
    Buffer<BodyExtent> extents;
    Buffer<BodyRecipe> recipes;
    Buffer<BodyNode> nodes;
    Buffer<Effort> efforts;
    Buffer<uint64_t> hashes;
    Buffer<uint32_t> awakeIndex;  ///< Its place in `awake`, or `none`.

    Buffer<AwakeBody> awake;  ///< Dynamic bodies that are not asleep, and kinematic ones that move.
    uint64_t hash = 0;        ///< The sum of `hashes`, so that a body at rest is never hashed again.

    uint32_t sensorCount = 0;

    RowChanges edits;    ///< Of the arrays that a step leaves alone, unless it disables a runaway.
    RowChanges changes;  ///< Of the others. `rehash` notes one.

    /// Makes room for this many slots, all awake.
    [[nodiscard]] bool reserve(size_t count);
    /// A live, disabled body with a new generation; the caller fills in the rest.
    uint32_t add();
    void remove(uint32_t body);

    void noteEdit(uint32_t body) {
        edits.note(body);
        changes.note(body);
    }
    BodyNode& changeNode(uint32_t body) {
        changes.note(body);
        return nodes[body];
    }

    void setSensor(uint32_t body, bool sensor) {
        sensorCount = sensorCount + (sensor ? 1 : 0) - (info[body].sensor ? 1 : 0);
        info[body].sensor = sensor;
    }

    /// The body's slot, or `none` if the id is null or stale.
    uint32_t find(BodyId id) const {
        return id.index < info.slots.size() && info[id.index].live && info[id.index].generation == id.generation
                   ? id.index
                   : none;
    }

    BodyId idOf(uint32_t body) const { return {body, info[body].generation}; }
    bool isAwake(uint32_t body) const { return awakeIndex[body] != none; }
    bool isDynamic(uint32_t body) const { return info[body].type == BodyType::Dynamic; }
    bool isJointed(uint32_t body) const { return nodes[body].isJointed(); }
    bool isMoving(uint32_t body) const { return motions[body].linear != Float3{} || motions[body].angular != Float3{}; }

    Double3 originOf(uint32_t body, const Placement& placement) const {
        return placement.center - convert<double>(rotate(placement.rotation, extents[body].localCenter));
    }
    Double3 originOf(uint32_t body) const { return originOf(body, motions[body]); }

    /// Whether it is a kinematic body that has reached its target and been given no other. It keeps its velocity, for
    /// the game to read, until the step is sure to be taken.
    bool hasArrived(uint32_t body) const {
        return isAwake(body) && awake[awakeIndex[body]].steering == Steering::Arrived;
    }
    /// With the velocity that it begins the coming step with.
    BodyMotion comingMotion(uint32_t body) const {
        return hasArrived(body) ? BodyMotion{motions[body], {}, {}} : motions[body];
    }
    /// Stops all those that `hasArrived`.
    void stopArrivals();
    /// Stops a kinematic body that owes its velocity to a target.
    void stopSteering(uint32_t body);

    /// Brings the hash up to date with one body's motion and sleep.
    void rehash(uint32_t body);
    void rehashAwake(const Workers& workers);

    static void forEachBuffer(auto&& visit, auto&... all) {
        auto&& edited = byRow(visit, all.edits...);
        edited(all.info.slots...);
        edited(all.targets...);
        edited(all.extents...);
        edited(all.recipes...);
        auto&& changed = byRow(visit, all.changes...);
        changed(all.motions...);
        changed(all.previous...);
        changed(all.dynamics...);
        changed(all.nodes...);
        changed(all.efforts...);
        changed(all.hashes...);
        changed(all.awakeIndex...);
        visit(all.info.freeSlots...);
        visit(all.awake...);
        visit(all.hash...);
        visit(all.sensorCount...);
    }
};

uint64_t hashOfBody(uint32_t body, const BodyMotion& motion, bool awake);

/// Whether the filters let two bodies meet.
inline bool passes(const Filter& a, const Filter& b) {
    if (a.group == b.group && a.group != 0)
        return a.group > 0;
    return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

/// The generation after this one. It is never 0, which marks a null id.
constexpr uint32_t nextGeneration(uint32_t generation) { return generation == none ? 1 : generation + 1; }

}  // namespace keel::detail

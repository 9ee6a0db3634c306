/// @file
/// The world, which owns everything else and steps it.
#pragma once

#include <keel/body.hpp>
#include <keel/callback.hpp>
#include <keel/contacts.hpp>
#include <keel/drawing.hpp>
#include <keel/events.hpp>
#include <keel/fracture.hpp>
#include <keel/hooks.hpp>
#include <keel/joints.hpp>
#include <keel/queries.hpp>
#include <keel/result.hpp>
#include <keel/shape_queries.hpp>
#include <keel/shapes.hpp>
#include <keel/snapshot.hpp>
#include <keel/soft_body.hpp>
#include <keel/statistics.hpp>
#include <keel/streaming.hpp>
#include <keel/types.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace keel {

namespace detail {
struct SaveAccess;
}

/// The instruction set that the solver runs on. All give the same bits.
enum class Simd : std::uint8_t {
    Best,    ///< The widest that this build has and this CPU runs.
    Scalar,  ///< One lane of plain C++; always supported.
    Sse2,    ///< Four lanes, on x86.
    Avx2,    ///< Eight lanes, on x86.
    Neon,    ///< Four lanes, on AArch64.
    Wasm     ///< Four lanes, on WebAssembly with SIMD.
};

/// Whether this build can use it on this CPU.
KEEL_API bool isSupported(Simd simd);
/// "scalar", "sse2", "avx2", "neon", "wasm" or "best".
KEEL_API const char* nameOf(Simd simd);

/// A world's settings, for `World::create`.
struct WorldDef {
    Vec3 gravity{0, -9.81f, 0};  ///< m/s²
    float stepRate = 60;         ///< Steps a second, from 1 to 10,000.
    /// Of the solver in a step, at the least: from 1 to `limits::maxSubsteps`. More make contacts stiffer.
    std::uint32_t substeps = 4;
    std::uint32_t threads = 1;             ///< Counting the caller. With a scheduler, how many tasks may run at once.
    bool allowSleep = true;                ///< False keeps every body awake.
    Allocator allocator{};                 ///< By default, the C++ heap.
    Scheduler scheduler{};                 ///< By default, the world starts threads of its own.
    ErrorCallback onError{};               ///< By default, errors are only returned.
    Simd simd = Simd::Best;                ///< One that `isSupported` denies is an error.
    std::uint32_t maxStepsPerAdvance = 8;  ///< `advance` drops the time that would take more.
    std::uint32_t bodyCapacity = 0;        ///< Room to make at the start. Storage grows past it.
    std::uint32_t pairCapacity = 0;        ///< Likewise, for pairs of bodies that are near each other.
    Profiler profiler{};                   ///< Hears when each stage of a step begins and ends.
};

/// What `World::load` needs besides a save: the host's side of a `WorldDef`, none of which changes a result, and the
/// contact hooks.
struct LoadOptions {
    std::uint32_t threads = 1;             ///< Counting the caller. With a scheduler, how many tasks may run at once.
    Allocator allocator{};                 ///< For the world and its geometry.
    Scheduler scheduler{};                 ///< In place of Keel's threads.
    ErrorCallback onError{};               ///< Hears of a failure to load, and of the world's errors after that.
    Simd simd = Simd::Best;                ///< The instruction set to run on.
    std::uint32_t maxStepsPerAdvance = 8;  ///< `advance` drops the time that would take more.
    Profiler profiler{};                   ///< Hears of the stages of each step.
    /// Those that the saved world had. Unlike `World::setContactHooks`, this judges no pair again and wakes nothing.
    ContactHooks contactHooks{};
    /// Ignores the save's caches and builds them afresh, as happens to a save of another simulation version.
    bool rebuildCaches = false;
};

/// What `World::step` did.
struct StepInfo {
    std::uint64_t index = 0;  ///< Steps completed, this one included.
    std::uint64_t hash = 0;   ///< `World::hash()` after it.
    Status status{};          ///< On an error no body has moved, and the step can be tried again.
};

/// What `World::advance` did.
struct AdvanceInfo {
    std::uint32_t steps = 0;    ///< How many ran.
    double droppedSeconds = 0;  ///< Time that was due, but beyond `maxStepsPerAdvance`.
    float fraction = 0;         ///< For `interpolatedPose`: the part of a step that is left over.
    Status status{};            ///< On an error it stopped there, and the steps that did not run are still due.
};

/// Owns shapes and bodies, and steps them. Const calls are safe from many threads between steps.
/// A world that was moved from may only be assigned to or destroyed.
class KEEL_API World {
public:
    /// A world with the default definition. Aborts if memory is refused; `create` returns an error.
    World();
    /// A world with these settings, and nothing in it.
    static Result<World> create(const WorldDef& def = {});
    World(World&& other) noexcept;             ///< Ids and handles stay good.
    World& operator=(World&& other) noexcept;  ///< Destroys this world, and takes `other`'s place.
    ~World();                                  ///< Ends its threads. Its snapshots and geometry live on.

    /// Cooks a definition with the world's allocator, or shares cooked geometry.
    /// @{
    Result<ShapeId> addShape(const Geometry& geometry);
    Result<ShapeId> addShape(const Sphere& sphere);
    Result<ShapeId> addShape(const Box& box);
    Result<ShapeId> addShape(const Capsule& capsule);
    Result<ShapeId> addShape(const Cylinder& cylinder);
    Result<ShapeId> addShape(const Hull& hull);
    Result<ShapeId> addShape(const Mesh& mesh);
    Result<ShapeId> addShape(const Heightfield& heightfield);
    Result<ShapeId> addShape(const Compound& compound);
    Result<ShapeId> addShape(const Scaled& scaled);
    Result<ShapeId> addShape(const Piece& piece);
    /// @}

    /// Drops the world's reference to the geometry. Refused while a body has the shape.
    Status removeShape(ShapeId id);
    /// The shape's geometry, to read or to share with another world.
    Result<Geometry> geometryOf(ShapeId id) const;
    /// Changes a rectangle of a heightfield, for every body that has the shape, and wakes what lies on it. Other
    /// holders of the geometry, snapshots among them, keep the old ground.
    Status editHeightfield(ShapeId id, const HeightfieldPatch& patch);
    std::uint32_t shapeCount() const;  ///< With those that `shatter` made.

    /// Adds a body. Queries see it at once.
    Result<BodyId> addBody(const BodyDef& def);
    /// Removes its joints too, and wakes whatever the body held up.
    Status removeBody(BodyId id);
    /// Adds all the bodies or none. `ids`, which is as long as `defs` or empty, gets their ids.
    Status addBodies(std::span<const BodyDef> defs, std::span<BodyId> ids = {}, const BatchOptions& options = {});
    /// Removes all the bodies or none.
    Status removeBodies(std::span<const BodyId> ids, const BatchOptions& options = {});
    /// The body as it is now, as a definition.
    Result<BodyDef> bodyOf(BodyId id) const;
    /// Changes any of a body's fields at once. It wakes, and keeps its id and the contacts that still apply; a
    /// change of `type` or `sensor`, or to or from water or triangles, ends them all and begins them again.
    Status setBody(BodyId id, const BodyDef& def);
    /// Swaps a box or hull body for the pieces that `fracture` gives, in their order, keeping its mass, momenta and
    /// other fields, but for `centerOfMass` and `inertia`, which are cleared. Its joints are removed. A piece's shape
    /// goes when the last body that has it does.
    Result<std::vector<BodyId>> shatter(BodyId id, const FractureOptions& options = {});
    /// A handle on the body. Any id will do: `BodyView::valid` tells whether it names one.
    /// @{
    Body body(BodyId id);
    BodyView body(BodyId id) const;
    /// @}
    std::uint32_t bodyCount() const;  ///< Of every type, asleep and disabled ones too. Soft bodies are not counted.
    std::uint32_t awakeBodyCount() const;  ///< Those of them that are `BodyView::awake`.
    /// Pushes the dynamic bodies round a point away from it, as an explosion does.
    Status applyRadialImpulse(const RadialImpulse& impulse);

    /// Wakes both bodies.
    template <JointDefinition Def>
    Result<JointId> addJoint(const Def& def);
    /// The definition, with its defaults and `frameB` filled in. An error if the joint is of another kind.
    template <JointDefinition Def>
    Result<Def> jointOf(JointId id) const;
    /// Changes any field but the bodies, and wakes them. The joint keeps its impulses, and, if `frameB` is given, its
    /// count of turns.
    template <JointDefinition Def>
    Status setJoint(JointId id, const Def& def);
    /// Wakes both bodies.
    Status removeJoint(JointId id);
    /// Its coordinates now, and its load in the last substep.
    Result<JointState> jointState(JointId id) const;
    /// Its kind, its bodies and its options.
    Result<JointInfo> jointInfo(JointId id) const;
    std::uint32_t jointCount() const;  ///< Of every kind.

    /// Adds cloth, or an inflated body. It copies the definition's arrays.
    Result<SoftBodyId> addSoftBody(const SoftBodyDef& def);
    /// The definition that it was given, with its anchors filled in and its tears in its mesh.
    Result<SoftBodyDef> softBodyOf(SoftBodyId id) const;
    /// Changes any field, and wakes it. Its vertices stay where they are, and new pins hold them there, unless the
    /// triangles, the count of vertices, `position` or `rotation` change, or it is out of range: it then starts again,
    /// from its rest shape at `position`, moving at `linearVelocity`.
    ///
    /// A change is from the definition that it was last given, not from how it lies or moves now. If it carries on,
    /// an unchanged `linearVelocity` leaves each vertex its own velocity, and a changed one is given to them all.
    Status setSoftBody(SoftBodyId id, const SoftBodyDef& def);
    /// Wakes whatever it held up.
    Status removeSoftBody(SoftBodyId id);
    /// A handle on the soft body. Any id will do: `SoftBodyView::valid` tells whether it names one.
    /// @{
    SoftBody softBody(SoftBodyId id);
    SoftBodyView softBody(SoftBodyId id) const;
    /// @}
    std::uint32_t softBodyCount() const;  ///< Asleep or awake.

    /// Whether the id is live. Unlike the calls that take one, it tells the error callback of nothing.
    /// @{
    bool contains(ShapeId id) const;
    bool contains(BodyId id) const;
    bool contains(JointId id) const;
    bool contains(SoftBodyId id) const;
    /// @}

    /// Each calls `visit` with every live id of its kind, disabled bodies too, by rising index, until that returns
    /// false, and returns how many calls it made. `visit` may change the world: what it removes is not visited, and
    /// what it adds may not be.
    /// @{
    std::uint32_t forEachShape(VisitCallback<ShapeId> visit) const;
    std::uint32_t forEachBody(VisitCallback<BodyId> visit) const;
    std::uint32_t forEachJoint(VisitCallback<JointId> visit) const;
    std::uint32_t forEachSoftBody(VisitCallback<SoftBodyId> visit) const;
    /// @}
    /// Likewise for the joints that have the body as `a` or `b`. An error for a null or stale id.
    Result<std::uint32_t> forEachJoint(BodyId body, VisitCallback<JointId> visit) const;

    /// Moves time on by `1 / stepRate` seconds.
    StepInfo step();
    /// Runs the steps that are due after `seconds` more, calling the callbacks round each. `afterStep` may take the
    /// `StepInfo`. The time left over is kept for the next call, outside snapshots and the hash.
    AdvanceInfo advance(double seconds, Callback<> beforeStep = {}, Callback<const StepInfo&> afterStep = {});
    /// What happened in the last step, and through the calls before it.
    Events events() const;
    /// Calls `visit` for each patch where the body touched another in the last step, asleep or awake. `a` is that body.
    /// It stops when `visit` returns false, and returns how many calls it made. `visit` may not change the world.
    Result<std::uint32_t> forEachContact(BodyId id, VisitCallback<const Contact&> visit) const;
    /// Replaces the pair filter and the contact editor, and has the filter judge every pair again.
    Status setContactHooks(const ContactHooks& hooks);
    /// As they were last given, to that or to `load`.
    ContactHooks contactHooks() const;
    /// Of the motion and sleep of every body and soft body, and of every joint's impulses. Current after any call.
    std::uint64_t hash() const;
    std::uint64_t stepCount() const;  ///< Steps completed. A restore takes it back.
    float stepRate() const;           ///< Steps a second.
    StepProfile profile() const;      ///< The last step's time, by stage.
    /// How much each stage of the last step had to do.
    StepCounters counters() const;
    /// What it has taken from its allocator.
    MemoryStats memoryStats() const;
    /// Its settings and hooks as they are now, as a definition for an empty world like it. The capacities are 0, and
    /// the contact hooks are left out: `contactHooks` gives those.
    WorldDef definition() const;

    Vec3 gravity() const;  ///< m/s²
    /// Wakes every body.
    Status setGravity(Vec3 gravity);
    /// The instruction set in use; never `Best`.
    Simd simd() const;

    /// @name Queries
    /// Queries are current without a step, and change nothing. Those that find many things call `visit` for each, in an
    /// order that is the same everywhere, until that returns false, and return how many calls they made. An invalid
    /// query finds nothing.
    /// @{

    /// The nearest hit.
    std::optional<Hit> castRay(const Ray& ray) const;
    /// Some hit, whenever `castRay` would find one, and sooner.
    std::optional<Hit> castRayAny(const Ray& ray) const;
    /// The nearest hit on each body, by fraction and then by id, with soft bodies last.
    std::uint32_t castRayAll(const Ray& ray, VisitCallback<const Hit&> visit) const;
    /// The nearest hit of each ray, found across the world's workers. `hits` is as long as `rays`. One invalid ray has
    /// the whole batch refused, with nothing written.
    Status castRays(std::span<const Ray> rays, std::span<std::optional<Hit>> hits) const;
    /// The first hit.
    std::optional<CastHit> castShape(const ShapeCast& cast) const;
    /// The first hit on each body.
    std::uint32_t castShapeAll(const ShapeCast& cast, VisitCallback<const CastHit&> visit) const;
    /// The bodies that hold the point.
    std::uint32_t overlapPoint(const PointQuery& query, VisitCallback<const Overlap&> visit = {}) const;
    /// The bodies that the box meets.
    std::uint32_t overlapBox(const BoxQuery& query, VisitCallback<const Overlap&> visit = {}) const;
    /// The bodies that the shape meets.
    std::uint32_t overlapShape(const ShapeQuery& query, VisitCallback<const Overlap&> visit = {}) const;
    /// The nearest surface, if one is within `maxDistance` metres.
    std::optional<Closest> closestToPoint(const PointQuery& query, float maxDistance) const;
    /// The surface nearest to the shape, if one is within `maxDistance` metres.
    std::optional<Closest> closestToShape(const ShapeQuery& query, float maxDistance) const;
    /// Every surface within `maxDistance` metres of the shape: several for one body, if it is not convex.
    std::uint32_t surfacesNear(const ShapeQuery& query, float maxDistance, VisitCallback<const Closest&> visit) const;
    /// @}
    /// The surface of a body of water over or under a point, as if it had no sides. `fraction` is for drawing, as in
    /// `interpolatedPose`.
    Result<WaterSurface> waterSurface(BodyId water, Pos3 point, float fraction = 1) const;

    /// Every body whose `interpolatedPose(fraction)` may differ from what the last call gave: moved by any steps since,
    /// still between two steps, added or placed. The first call, and the first after a restore, gives all. The array
    /// lasts until the next call. It changes nothing that is simulated, saved or hashed.
    Result<std::span<const MovedPose>> takeMovedPoses(float fraction = 1);
    /// Hands the world to a debug renderer. It allocates nothing.
    Status draw(const DebugDraw& renderer, const DrawOptions& options = {}) const;

    /// Copies the world's state, reusing the snapshot's storage.
    Status snapshot(Snapshot& snapshot) const;
    /// Goes back to a snapshot of this world or another, undoing additions and removals too. The hooks, threads and
    /// instruction set stay this world's own.
    Status restore(const Snapshot& snapshot);

    /// The whole world, with its geometry, as bytes that any platform and any later release can load. Equal worlds
    /// give equal bytes.
    Result<std::vector<std::byte>> save() const;
    /// A new world from a save, which may come from anywhere: all of it is checked. Under the simulation version that
    /// wrote it, the world goes on bit for bit as the saved one. keel/version.hpp has the versions.
    static Result<World> load(std::span<const std::byte> bytes, const LoadOptions& options = {});

    /// Tells the error callback of an outcome that is an error, and returns it. For helpers that are built on this API.
    Status report(const Status& status) const;

    /// Checks the world's internal structures against each other. Slow; an error is a fault in Keel.
    Status validate() const;

private:
    friend struct detail::SaveAccess;
    explicit World(detail::WorldCore* core) : core_(core) {}

    detail::WorldCore* core_ = nullptr;
};

}  // namespace keel

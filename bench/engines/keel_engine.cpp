#include "engines/keel_engine.hpp"

#include "engines/keel_joints.hpp"

#include <stdexcept>

namespace keel::bench {
namespace {

template <class Outcome>
auto valueOrThrow(Outcome outcome) {
    if (!outcome)
        throw std::runtime_error(std::string("Keel: ") + outcome.error().message);
    return std::move(outcome).value();
}

Allocator hookOf(CountingHeap& heap) {
    return {.allocate =
                [](void* context, std::size_t size, std::size_t alignment) {
                    return static_cast<CountingHeap*>(context)->allocate(size, alignment);
                },
            .deallocate = [](void* context, void* block, std::size_t,
                             std::size_t) { static_cast<CountingHeap*>(context)->release(block); },
            .context = &heap};
}

Sphere definitionOf(const BallSpec& ball) { return {.radius = ball.radius}; }
Box definitionOf(const BoxSpec& box) { return {.halfExtents = box.halfExtents}; }
Capsule definitionOf(const CapsuleSpec& capsule) {
    return {.radius = capsule.radius, .halfHeight = capsule.halfHeight};
}
Hull definitionOf(const HullSpec& hull) { return {.points = hull.points}; }
Mesh definitionOf(const MeshSpec& mesh) { return {.vertices = mesh.vertices, .indices = mesh.indices}; }
Heightfield definitionOf(const HeightfieldSpec& field) {
    return {.columns = field.samples, .rows = field.samples, .cellSize = field.cellSize, .heights = field.heights};
}

BodyDef definitionOf(const BodySpec& body, ShapeId shape) {
    return {.type = body.motion == Motion::Static ? BodyType::Static : BodyType::Dynamic,
            .shape = shape,
            .position = body.position,
            .rotation = body.rotation,
            .linearVelocity = body.linearVelocity,
            .angularVelocity = body.angularVelocity,
            .density = body.density,
            .material = {.friction = body.friction, .restitution = body.restitution, .rollingResistance = 0},
            .awake = body.motion != Motion::Asleep,
            .allowSleep = body.motion != Motion::Restless};
}

SoftBodyDef definitionOf(const SoftSpec& body) {
    return {.vertices = body.mesh.vertices,
            .indices = body.mesh.indices,
            .position = body.position,
            .density = SoftSpec::density,
            .thickness = SoftSpec::thickness,
            .pressure = body.pressure,
            .selfCollision = body.selfCollision};
}

World makeWorld(const Setup& setup, WorldDef def, CountingHeap& heap) {
    def.gravity = {0, -setup.gravity, 0};
    def.stepRate = stepsPerSecond;
    def.allowSleep = setup.allowSleep;
    def.allocator = hookOf(heap);
    return valueOrThrow(World::create(def));
}

class KeelSimulation final : public Simulation {
public:
    KeelSimulation(const Setup& setup, const WorldDef& def) : world_(makeWorld(setup, def, heap_)) {
        const auto addShape = [this](const auto& spec) { return valueOrThrow(world_.addShape(definitionOf(spec))); };
        std::vector<ShapeId> shapes;
        shapes.reserve(setup.shapes.size());
        for (const ShapeSpec& shape : setup.shapes)
            shapes.push_back(std::visit(addShape, shape));
        for (const BodySpec& body : setup.bodies)
            bodies_.push_back(valueOrThrow(world_.addBody(definitionOf(body, shapes[body.shape]))));
        for (const JointSpec& joint : setup.joints)
            std::visit(
                [&](const auto& kind) {
                    addJoint(keelJoint(kind, joint, world_.body(bodies_[joint.a]), bodies_[joint.b]));
                },
                joint.kind);
        if (setup.water)
            addWater(*setup.water);
        for (const SoftSpec& body : setup.softBodies)
            softBodies_.push_back(valueOrThrow(world_.addSoftBody(definitionOf(body))));
    }

    World& world() { return world_; }

    void step() override { valueOrThrow(world_.step().status); }
    Pose pose(std::size_t body) const override { return world_.body(bodies_[body]).pose(); }
    std::size_t awakeCount() const override { return world_.awakeBodyCount(); }
    void snapshot(std::size_t slot) override { valueOrThrow(world_.snapshot(ring_[slot])); }
    void restore(std::size_t slot) override { valueOrThrow(world_.restore(ring_[slot])); }
    HeapUse heapUse() const override { return heap_.use(); }
    std::string instructionSet() const override { return nameOf(world_.simd()); }

    void controlWheel(std::size_t joint, WheelControl control) override {
        WheelJoint wheel = valueOrThrow(world_.jointOf<WheelJoint>(joints_[joint].id));
        wheel.axle = rotate(axisAngle(wheel.axis, control.steering), joints_[joint].straightAxle);
        wheel.motor.speed = control.spin;
        valueOrThrow(world_.setJoint(joints_[joint].id, wheel));
    }

    Velocity velocity(std::size_t body) const override {
        const BodyView view = world_.body(bodies_[body]);
        return {view.linearVelocity(), view.angularVelocity()};
    }

    std::vector<Vec3> softVertices(std::size_t body) const override {
        const std::span<const Vec3> places = world_.softBody(softBodies_[body]).positions();
        return {places.begin(), places.end()};
    }

    std::optional<float> castRay(const RaySpec& ray) const override {
        const std::optional<Hit> hit = world_.castRay({.origin = ray.origin, .delta = ray.delta});
        return hit ? std::optional(hit->fraction) : std::nullopt;
    }

    std::vector<StageTime> stageTimes() const override { return stageTimesOf(world_.profile()); }

private:
    struct Joint {
        JointId id{};
        Vec3 straightAxle{};  ///< Of a wheel.
    };

    template <class Definition>
    void addJoint(const Definition& def) {
        joints_.push_back({.id = valueOrThrow(world_.addJoint(def))});
        if constexpr (std::same_as<Definition, WheelJoint>)
            joints_.back().straightAxle = def.axle.value();
    }

    void addWater(const WaterSpec& water) {
        const Box box{.halfExtents = {water.width / 2, (water.surface - water.bottom) / 2, water.width / 2}};
        valueOrThrow(world_.addBody({.type = BodyType::Static,
                                     .shape = valueOrThrow(world_.addShape(box)),
                                     .position = {0, (water.surface + water.bottom) / 2, 0},
                                     .fluid = Fluid{.density = WaterSpec::density}}));
    }

    CountingHeap heap_;
    World world_;
    Snapshot ring_[snapshotRing];
    std::vector<BodyId> bodies_;
    std::vector<Joint> joints_;
    std::vector<SoftBodyId> softBodies_;
};

Engine engineWith(const WorldDef& def) {
    return {.name = std::string(keelName),
            .build = [def](const Setup& setup) { return std::make_unique<KeelSimulation>(setup, def); },
            .hasSelfCollision = true,
            .rollsBack = true};
}

}  // namespace

Engine keelEngine(std::uint32_t threads, Simd simd) { return engineWith({.threads = threads, .simd = simd}); }

Engine keelEngine(std::uint32_t threads, const Scheduler& scheduler, const Profiler& profiler) {
    return engineWith({.threads = threads, .scheduler = scheduler, .profiler = profiler});
}

std::vector<StageTime> stageTimesOf(const StepProfile& profile) {
    return {{"broadphase", profile.broadphase},
            {"narrowphase", profile.narrowphase},
            {"soft contacts", profile.softContacts},
            {"islands", profile.islands},
            {"solver", profile.solver},
            {"soft solver", profile.softSolver},
            {"continuous", profile.continuous},
            {"sleep", profile.sleep},
            {"hash", profile.hash}};
}

World& worldOf(Simulation& simulation) { return dynamic_cast<KeelSimulation&>(simulation).world(); }

}  // namespace keel::bench

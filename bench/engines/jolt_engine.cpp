#include "engines/jolt_joints.hpp"
#include "engines/jolt_soft.hpp"
#include "engines/jolt_state.hpp"
#include "engines/peers.hpp"

// Jolt.h comes before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace keel::bench {
namespace {

constexpr float shapeDensity = 1000;  // kg/m³: Jolt's default, which every shape here keeps.

CountingHeap& heap() {
    static CountingHeap instance;
    return instance;
}

void* reallocate(void* block, std::size_t oldSize, std::size_t newSize) {
    void* moved = JPH::Allocate(newSize);
    if (block != nullptr)
        std::memcpy(moved, block, std::min(oldSize, newSize));
    JPH::Free(block);
    return moved;
}

/// Jolt's process-wide state.
struct Library {
    Library() {
        JPH::Allocate = [](std::size_t size) { return heap().allocate(size, alignof(std::max_align_t)); };
        JPH::AlignedAllocate = [](std::size_t size, std::size_t alignment) { return heap().allocate(size, alignment); };
        JPH::Free = JPH::AlignedFree = [](void* block) { heap().release(block); };
        JPH::Reallocate = reallocate;
        if (!JPH::VerifyJoltVersionID())
            throw std::runtime_error("Jolt was built with other options than its CMake package gives");
        JPH::Factory::sInstance = &factory;
        JPH::RegisterTypes();
    }
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library() {
        JPH::UnregisterTypes();
        JPH::Factory::sInstance = nullptr;
    }

    JPH::Factory factory;
};

JPH::ShapeRefC create(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError())
        throw std::runtime_error(std::string("Jolt: ") + result.GetError().c_str());
    return result.Get().GetPtr();
}

JPH::ShapeRefC cook(const BallSpec& ball) { return create(JPH::SphereShapeSettings(ball.radius)); }
JPH::ShapeRefC cook(const CapsuleSpec& capsule) {
    return create(JPH::CapsuleShapeSettings(capsule.halfHeight, capsule.radius));
}

JPH::ShapeRefC cook(const BoxSpec& box) {
    const JPH::Vec3 half = toJolt(box.halfExtents);
    return create(JPH::BoxShapeSettings(half, std::min(JPH::cDefaultConvexRadius, half.ReduceMin())));
}

JPH::ShapeRefC cook(const HullSpec& hull) {
    JPH::Array<JPH::Vec3> points;
    for (const Vec3 point : hull.points)
        points.push_back(toJolt(point));
    return create(JPH::ConvexHullShapeSettings(points));
}

JPH::ShapeRefC cook(const MeshSpec& mesh) {
    // Jolt welds the vertices of loose triangles, as the other engines do those of indexed ones.
    JPH::TriangleList triangles;
    triangles.reserve(mesh.indices.size() / 3);
    const auto corner = [&](std::size_t i) { return toJolt(mesh.vertices[mesh.indices[i]]); };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
    return create(JPH::MeshShapeSettings(triangles));
}

JPH::ShapeRefC cook(const HeightfieldSpec& field) {
    const JPH::Vec3 scale(field.cellSize, 1, field.cellSize);
    return create(JPH::HeightFieldShapeSettings(field.heights.data(), JPH::Vec3::sZero(), scale, field.samples));
}

/// A tree for static bodies and one for moving ones, as Jolt advises.
struct Layers {
    static constexpr JPH::ObjectLayer still = 0;
    static constexpr JPH::ObjectLayer moving = 1;
    static constexpr JPH::uint count = 2;

    Layers() {
        trees.MapObjectToBroadPhaseLayer(still, JPH::BroadPhaseLayer(still));
        trees.MapObjectToBroadPhaseLayer(moving, JPH::BroadPhaseLayer(moving));
        pairs.EnableCollision(moving, still);
        pairs.EnableCollision(moving, moving);
    }

    JPH::BroadPhaseLayerInterfaceTable trees{count, count};
    JPH::ObjectLayerPairFilterTable pairs{count};
};

/// Jolt's buffers don't grow. These hold the densest pile here; a step that outgrows them is an error.
struct Capacity {
    explicit Capacity(const Setup& setup)
        : bodies(static_cast<JPH::uint>(setup.bodies.size() + setup.softBodies.size())),
          contacts(256 + 6 * static_cast<JPH::uint>(std::ranges::count_if(setup.bodies, &BodySpec::startsAwake))) {}

    JPH::uint bodies;
    JPH::uint contacts;
    JPH::uint pairs = 3 * contacts;
    JPH::uint scratchBytes = (1U << 20) + 1024 * contacts + 64 * bodies;
};

JPH::BodyCreationSettings settingsOf(const BodySpec& body, const JPH::Shape* shape) {
    const bool still = body.motion == Motion::Static;
    JPH::BodyCreationSettings settings(shape, toJolt(body.position), toJolt(body.rotation),
                                       still ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic,
                                       still ? Layers::still : Layers::moving);
    settings.mLinearVelocity = toJolt(body.linearVelocity);
    settings.mAngularVelocity = toJolt(body.angularVelocity);
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mFriction = body.friction;
    settings.mRestitution = body.restitution;
    settings.mAllowSleeping = body.motion != Motion::Restless;
    settings.mApplyGyroscopicForce = body.gyroscopic;
    settings.mMotionQuality = body.bullet ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
    if (!still) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = shape->GetMassProperties().mMass * body.density / shapeDensity;
    }
    return settings;
}

class JoltSimulation final : public Simulation {
public:
    JoltSimulation(const Setup& setup, const Capacity& capacity, std::uint32_t threads)
        : scratch_(capacity.scratchBytes),
          jobs_(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(threads) - 1) {
        system_.Init(capacity.bodies, 0, capacity.pairs, capacity.contacts, layers_.trees, treeFilter_, layers_.pairs);
        system_.SetGravity({0, -setup.gravity, 0});
        JPH::PhysicsSettings settings = system_.GetPhysicsSettings();
        settings.mAllowSleeping = setup.allowSleep;
        system_.SetPhysicsSettings(settings);
        addBodies(setup);
        joints_.addAll(system_, setup, bodies_);
        if (setup.water)
            addWater(setup, *setup.water);
        for (const SoftSpec& body : setup.softBodies) {
            softBodies_.push_back(system_.GetBodyInterface().CreateSoftBody(joltSoftBody(body, Layers::moving)));
            system_.GetBodyInterface().AddBody(softBodies_.back()->GetID(), JPH::EActivation::Activate);
        }
        system_.OptimizeBroadPhase();
    }

    void step() override {
        for (const auto& [body, buoyancy] : floaters_) {
            // The drags are those that Jolt's header suggests.
            body->ApplyBuoyancyImpulse(surface_, JPH::Vec3::sAxisY(), buoyancy, 0.5f, 0.01f, JPH::Vec3::sZero(),
                                       system_.GetGravity(), stepSeconds);
        }
        const JPH::EPhysicsUpdateError errors = system_.Update(stepSeconds, 1, &scratch_, &jobs_);
        if (errors != JPH::EPhysicsUpdateError::None)
            throw std::runtime_error("Jolt dropped contacts (error bits " +
                                     std::to_string(static_cast<unsigned>(errors)) +
                                     "); raise Capacity in its adapter");
    }

    void snapshot(std::size_t slot) override {
        ring_[slot].rewind();
        system_.SaveState(ring_[slot]);
    }

    void restore(std::size_t slot) override {
        ring_[slot].rewind();
        if (!system_.RestoreState(ring_[slot]))
            throw std::runtime_error("Jolt could not restore its state");
    }

    Pose pose(std::size_t body) const override {
        const JPH::RVec3 p = bodies_[body]->GetPosition();
        const JPH::Quat q = bodies_[body]->GetRotation();
        return {{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
    }

    Velocity velocity(std::size_t body) const override {
        return {fromJolt(bodies_[body]->GetLinearVelocity()), fromJolt(bodies_[body]->GetAngularVelocity())};
    }

    std::optional<float> castRay(const RaySpec& ray) const override {
        JPH::RayCastResult hit;
        const bool found = system_.GetNarrowPhaseQueryNoLock().CastRay({toJolt(ray.origin), toJolt(ray.delta)}, hit);
        return found ? std::optional(hit.mFraction) : std::nullopt;
    }

    std::vector<Vec3> softVertices(std::size_t body) const override { return joltSoftVertices(*softBodies_[body]); }
    void controlWheel(std::size_t joint, WheelControl control) override { joints_.control(joint, control); }
    std::size_t awakeCount() const override { return system_.GetNumActiveBodies(JPH::EBodyType::RigidBody); }
    HeapUse heapUse() const override { return heap().use(); }

private:
    void addBodies(const Setup& setup) {
        std::vector<JPH::ShapeRefC> shapes;
        shapes.reserve(setup.shapes.size());
        for (const ShapeSpec& shape : setup.shapes)
            shapes.push_back(std::visit([](const auto& spec) { return cook(spec); }, shape));

        std::vector<JPH::BodyID> awake;
        std::vector<JPH::BodyID> resting;
        for (const BodySpec& body : setup.bodies) {
            bodies_.push_back(system_.GetBodyInterface().CreateBody(settingsOf(body, shapes[body.shape])));
            (body.startsAwake() ? awake : resting).push_back(bodies_.back()->GetID());
        }
        addBatch(resting, JPH::EActivation::DontActivate);
        addBatch(awake, JPH::EActivation::Activate);
    }

    /// Jolt's water is a call for each body before each step. All are taken to be over it, which spares Jolt a search.
    void addWater(const Setup& setup, const WaterSpec& water) {
        surface_ = toJolt(Pos3{0, water.surface, 0});
        for (std::size_t i = 0; i < setup.bodies.size(); ++i)
            if (setup.bodies[i].startsAwake())
                floaters_.emplace_back(bodies_[i], WaterSpec::density / setup.bodies[i].density);
    }

    void addBatch(std::vector<JPH::BodyID>& ids, JPH::EActivation activation) {
        if (ids.empty())
            return;
        JPH::BodyInterface& bodies = system_.GetBodyInterface();
        const int count = static_cast<int>(ids.size());
        bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count), activation);
    }

    Layers layers_;
    JPH::ObjectVsBroadPhaseLayerFilterTable treeFilter_{layers_.trees, Layers::count, layers_.pairs, Layers::count};
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    JPH::JobSystemThreadPool jobs_;
    JPH::PhysicsSystem system_;
    std::vector<JPH::Body*> bodies_;
    std::vector<JPH::Body*> softBodies_;
    JoltJoints joints_;
    JoltState ring_[snapshotRing];
    std::vector<std::pair<JPH::Body*, float>> floaters_;  // Each with the water's density over its own.
    JPH::RVec3 surface_ = JPH::RVec3::sZero();
};

}  // namespace

Engine joltEngine(std::uint32_t threads) {
    return {.name = "jolt",
            .version = std::to_string(JPH_VERSION_MAJOR) + '.' + std::to_string(JPH_VERSION_MINOR) + '.' +
                       std::to_string(JPH_VERSION_PATCH),
            .build =
                [=](const Setup& setup) {
                    heap().restart();
                    static const Library library;
                    return std::make_unique<JoltSimulation>(setup, Capacity(setup), threads);
                },
            .rollsBack = true};
}

}  // namespace keel::bench

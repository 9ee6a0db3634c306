#include "engines/box3d_joints.hpp"
#include "engines/peers.hpp"

#include <box3d/box3d.h>

#include <algorithm>
#include <stdexcept>

namespace keel::bench {
namespace {

constexpr int substeps = 4;  // What Box3D's manual recommends.

CountingHeap& heap() {
    static CountingHeap instance;
    return instance;
}

std::vector<b3Vec3> box3dPoints(const std::vector<Vec3>& points) {
    std::vector<b3Vec3> converted(points.size());
    std::ranges::transform(points, converted.begin(), [](Vec3 point) { return toBox3d(point); });
    return converted;
}

template <class Data>
std::shared_ptr<Data> own(Data* data, void (*destroy)(Data*)) {
    if (data == nullptr)
        throw std::runtime_error("Box3D refused a shape");
    return {data, destroy};
}

/// Gives a body a cooked shape, and keeps alive the data that the shape refers to.
using Attach = std::function<void(b3BodyId, const b3ShapeDef*)>;

Attach cook(const BallSpec& ball) {
    const b3Sphere sphere{{0, 0, 0}, ball.radius};
    return [=](b3BodyId body, const b3ShapeDef* def) { b3CreateSphereShape(body, def, &sphere); };
}

Attach cook(const BoxSpec& box) {
    const b3BoxHull hull = b3MakeBoxHull(box.halfExtents.x, box.halfExtents.y, box.halfExtents.z);
    return [=](b3BodyId body, const b3ShapeDef* def) { b3CreateHullShape(body, def, &hull.base); };
}

Attach cook(const CapsuleSpec& spec) {
    const b3Capsule capsule{{0, -spec.halfHeight, 0}, {0, spec.halfHeight, 0}, spec.radius};
    return [=](b3BodyId body, const b3ShapeDef* def) { b3CreateCapsuleShape(body, def, &capsule); };
}

Attach cook(const HullSpec& spec) {
    // The world takes its own copy, so this one is held no longer than it must be.
    return [points = box3dPoints(spec.points)](b3BodyId body, const b3ShapeDef* def) {
        const int count = static_cast<int>(points.size());
        b3CreateHullShape(body, def, own(b3CreateHull(points.data(), count, count), b3DestroyHull).get());
    };
}

Attach cook(const MeshSpec& spec) {
    std::vector<b3Vec3> vertices = box3dPoints(spec.vertices);
    std::vector<std::int32_t> indices(spec.indices.begin(), spec.indices.end());
    b3MeshDef meshDef{};
    meshDef.vertices = vertices.data();
    meshDef.vertexCount = static_cast<int>(vertices.size());
    meshDef.indices = indices.data();
    meshDef.triangleCount = static_cast<int>(indices.size() / 3);
    meshDef.weldVertices = true;
    meshDef.weldTolerance = 1e-4f;
    meshDef.identifyEdges = true;
    const auto mesh = own(b3CreateMesh(&meshDef, nullptr, 0), b3DestroyMesh);
    return [=](b3BodyId body, const b3ShapeDef* def) { b3CreateMeshShape(body, def, mesh.get(), {1, 1, 1}); };
}

/// Box3D splits a cell along the other diagonal. So it gets the grid turned a quarter turn, and `turnBack` on the
/// body then gives the same triangles as in the other engines.
Attach cook(const HeightfieldSpec& spec) {
    const std::size_t side = spec.samples;
    std::vector<float> heights(spec.heights.size());
    for (std::size_t row = 0; row < side; ++row)
        for (std::size_t column = 0; column < side; ++column)
            heights[row * side + column] = spec.heights[(side - 1 - column) * side + row];

    b3HeightFieldDef fieldDef{};
    fieldDef.heights = heights.data();
    fieldDef.scale = {spec.cellSize, 1, spec.cellSize};
    fieldDef.countX = fieldDef.countZ = static_cast<int>(side);
    fieldDef.globalMinimumHeight = std::ranges::min(heights);
    fieldDef.globalMaximumHeight = std::ranges::max(heights);
    const auto field = own(b3CreateHeightField(&fieldDef), b3DestroyHeightField);
    return [=](b3BodyId body, const b3ShapeDef* def) { b3CreateHeightFieldShape(body, def, field.get()); };
}

void turnBack(b3BodyDef& def, const HeightfieldSpec& field) {
    const float width = static_cast<float>(field.samples - 1) * field.cellSize;
    def.position = b3OffsetPos(def.position, b3RotateVector(def.rotation, {0, 0, width}));
    def.rotation = b3MulQuat(def.rotation, {{0, 0.70710678f, 0}, 0.70710678f});
}

b3BodyDef bodyDefOf(const BodySpec& body, const ShapeSpec& shape) {
    b3BodyDef def = b3DefaultBodyDef();
    def.type = body.motion == Motion::Static ? b3_staticBody : b3_dynamicBody;
    def.position = toBox3d(body.position);
    def.rotation = toBox3d(body.rotation);
    def.linearVelocity = toBox3d(body.linearVelocity);
    def.angularVelocity = toBox3d(body.angularVelocity);
    def.linearDamping = def.angularDamping = 0;
    def.isAwake = body.motion != Motion::Asleep;
    def.enableSleep = body.motion != Motion::Restless;
    def.isBullet = body.bullet;
    if (const auto* field = std::get_if<HeightfieldSpec>(&shape))
        turnBack(def, *field);
    return def;
}

b3ShapeDef shapeDefOf(const BodySpec& body) {
    b3ShapeDef def = b3DefaultShapeDef();
    def.density = body.density;
    def.baseMaterial.friction = body.friction;
    def.baseMaterial.restitution = body.restitution;
    def.baseMaterial.rollingResistance = 0;
    return def;
}

/// Destroys its world, also if building the rest throws.
struct OwnedWorld {
    OwnedWorld(const Setup& setup, std::uint32_t threads) {
        b3WorldDef def = b3DefaultWorldDef();
        def.gravity = {0, -setup.gravity, 0};
        def.enableSleep = setup.allowSleep;
        def.workerCount = threads;
        id = b3CreateWorld(&def);
    }
    OwnedWorld(const OwnedWorld&) = delete;
    OwnedWorld& operator=(const OwnedWorld&) = delete;
    ~OwnedWorld() { b3DestroyWorld(id); }

    b3WorldId id{};
};

class Box3dSimulation final : public Simulation {
public:
    Box3dSimulation(const Setup& setup, std::uint32_t threads) : world_(setup, threads) {
        for (const ShapeSpec& shape : setup.shapes)
            shapes_.push_back(std::visit([](const auto& spec) { return cook(spec); }, shape));
        for (const BodySpec& body : setup.bodies) {
            const b3BodyDef bodyDef = bodyDefOf(body, setup.shapes[body.shape]);
            const b3ShapeDef shapeDef = shapeDefOf(body);
            bodies_.push_back(b3CreateBody(world_.id, &bodyDef));
            shapes_[body.shape](bodies_.back(), &shapeDef);
        }
        for (const JointSpec& joint : setup.joints)
            joints_.add(world_.id, joint, bodies_[joint.a], bodies_[joint.b]);
    }

    void step() override { b3World_Step(world_.id, stepSeconds, substeps); }
    void controlWheel(std::size_t joint, WheelControl control) override { joints_.control(joint, control); }
    std::size_t awakeCount() const override { return static_cast<std::size_t>(b3World_GetAwakeBodyCount(world_.id)); }
    HeapUse heapUse() const override { return heap().use(); }

    Pose pose(std::size_t body) const override {
        const auto [p, q] = b3Body_GetTransform(bodies_[body]);
        return {{p.x, p.y, p.z}, {q.v.x, q.v.y, q.v.z, q.s}};
    }

    Velocity velocity(std::size_t body) const override {
        return {fromBox3d(b3Body_GetLinearVelocity(bodies_[body])),
                fromBox3d(b3Body_GetAngularVelocity(bodies_[body]))};
    }

    std::optional<float> castRay(const RaySpec& ray) const override {
        const b3RayResult result =
            b3World_CastRayClosest(world_.id, toBox3d(ray.origin), toBox3d(ray.delta), everything_);
        return result.hit ? std::optional(result.fraction) : std::nullopt;
    }

private:
    std::vector<Attach> shapes_;  // Outlives the world.
    OwnedWorld world_;
    std::vector<b3BodyId> bodies_;
    Box3dJoints joints_;
    b3QueryFilter everything_ = b3DefaultQueryFilter();
};

void* allocate(std::int32_t size, std::int32_t alignment) {
    return heap().allocate(static_cast<std::size_t>(size), static_cast<std::size_t>(alignment));
}

}  // namespace

Engine box3dEngine(std::uint32_t threads) {
    b3SetAllocator(allocate, [](void* block) { heap().release(block); });
    const b3Version version = b3GetVersion();
    return {.name = "box3d",
            .version = std::to_string(version.major) + '.' + std::to_string(version.minor) + '.' +
                       std::to_string(version.revision),
            .build =
                [=](const Setup& setup) {
                    if (threads > B3_MAX_WORKERS)
                        throw std::runtime_error("Box3D takes at most " + std::to_string(B3_MAX_WORKERS) + " threads");
                    heap().restart();
                    return std::make_unique<Box3dSimulation>(setup, threads);
                },
            .floats = false,
            .hasSoftBodies = false};
}

}  // namespace keel::bench

// The mixed scene, with what that leaves out: hooks, queries, edits of the ground, waves, blasts and extremes.
#pragma once

#include "hash_sequence/digest.hpp"
#include "hash_sequence/mixed_scene.hpp"

#include <array>
#include <cmath>

namespace keel::test {

/// Its own parts stand on an island 10,000 km from the mixed scene.
class AllFeatures {
public:
    static constexpr const char* name = "all features";
    static constexpr std::uint64_t steps = MixedScene::steps;

    explicit AllFeatures(World& world) : mixed_(world) {
        world.setContactHooks(hooks()).value();
        addGround(world);
        addOddBodies(world);
        addOddJoints(world);
        addExtremes(world);
        sail_ = add(world, level(6, 1, {.position = at(3, 2.5f, -3), .wind = {0, 0, 1}, .bendStiffness = 0.01f})).id();
    }

    /// Neither a snapshot nor a save holds these, so another world that goes on with the scene needs them too.
    static ContactHooks hooks() {
        return {.filter = [](void*, const NearPair& pair) { return (pair.a.index + pair.b.index) % 3 != 0; },
                .edit =
                    [](void*, const Contact& contact, ContactEdit& edit) {
                        edit.enabled = contact.approachSpeed < 6;
                        edit.friction = 0.9f;
                        edit.surfaceVelocity = {0.5f, 0, 0};
                    },
                .filterMask = hooked,
                .editMask = hooked};
    }

    void step(World& world, Digest& digest) const {
        makeCalls(world);
        digest.add(mixed_.step(world));
        digest.add(world.events());
        if (world.stepCount() % 4 == 0) {
            query(world, {0, 0, 0}, digest);
            query(world, island, digest);
            digest.add(world.castRay({{8.8, 3, 23}, {0.1f, -4, 0}}));  // At the mixed scene's cloth.
            digest.add(world.waterSurface(pond_, at(-3, 1, 3)).value(), world.body(raft_).wetPart().center);
            digest.add(world.jointState(arm_).value());
            world.forEachContact(ground_, [&](const Contact& contact) { digest.add(contact); }).value();
        }
    }

    /// At the end, something that should have happened and has not, or null. A scene can go dull without notice.
    const char* whatIsMissing(const World& world) const {
        const auto speck = std::bit_cast<std::uint32_t>(world.body(speck_).rotation().x);
        if (speck == 0 || speck >> 23 != 0)
            return "a subnormal number";
        if (world.body(runaway_).enabled())
            return "a body out of range";
        if (world.body(raft_).wetPart().fraction == 0)
            return "a raft afloat";
        return mixed_.isFlagTorn(world) ? nullptr : "a tear";
    }

private:
    static constexpr Pos3 island{1e7, 0, -3e6};
    static constexpr std::uint64_t hooked = 2;  ///< The category of the bodies that the hooks hear of.

    static Pos3 at(float x, float y, float z) { return island + Vec3{x, y, z}; }

    /// A heightfield with a hole and ice, a mirrored two-sided ramp in a compound, a wavy pond and a sensor.
    void addGround(World& world) {
        Random random(5);
        Heightfield field = makeTerrain(17, 1, [&](float, float) { return random.between(-0.1f, 0.1f); });
        std::vector<std::uint16_t> ice(2 * 16 * 16);
        for (std::uint16_t& material : ice)
            material = static_cast<std::uint16_t>(random.below(2));
        field.holes = std::vector<std::uint32_t>{0, 100};
        field.materials = std::vector<Material>{{.friction = 0.8f}, slippery};
        field.triangleMaterials = std::move(ice);
        ground_ = add(world, field, {.type = BodyType::Static, .position = at(-8, 0, -8)}).id();

        Mesh ramp = toMesh(makeTerrain(4, 1, [](float x, float z) { return 0.3f * x + 0.05f * z * z; }));
        ramp.twoSided = true;
        const Geometry mirrored = cook(Scaled{cook(ramp).value(), {-1, 1, 0.8f}}).value();
        const Part post{.shape = cook(Cylinder{0.2f, 1}).value(), .material = Material{.restitution = 0.4f}};
        lift_ = add(world, Compound{{Part{mirrored}, post}}, {.type = BodyType::Kinematic, .position = at(2, 0.8f, 0)})
                    .id();

        const Fluid water{.drag = 0.5f, .waves = {Wave{0.1f, 4}, Wave{0.04f, 1.5f, {1, 0, 2}, 1}}};
        pond_ =
            add(world, Box{{3, 1, 2}}, {.type = BodyType::Static, .position = at(-4, 0.5f, 4), .fluid = water}).id();
        add(world, Box{{1, 0.3f, 1}}, {.type = BodyType::Static, .position = at(3, 1.5f, -3), .sensor = true});
    }

    /// Bodies with the fields that the mixed scene leaves at their defaults.
    void addOddBodies(World& world) {
        Random random(6);
        std::vector<Vec3> cloud(200);
        for (Vec3& point : cloud)
            point = random.onSphere(0.4f);
        const std::vector<Vec3> square{{0, 0, 0}, {0.6f, 0, 0}, {0, 0.2f, 0.6f}, {0.6f, 0.2f, 0.6f}};
        std::vector<ShapeId> shapes = addEveryShape(world, random);
        shapes.push_back(world.addShape(Hull{.points = cloud, .maxVertices = 24}).value());
        shapes.push_back(world.addShape(Hull{.points = square, .thickness = 0.05f}).value());

        std::vector<BodyDef> defs;
        for (std::uint32_t i = 0; i < litter_.size(); ++i) {
            defs.push_back({.shape = shapes[i % shapes.size()],
                            .position = at(0, 2 + 0.7f * static_cast<float>(i), 0) + random.inCube(0.8f),
                            .rotation = random.rotation(),
                            .material = {.restitution = 0.2f,
                                         .staticFriction = 0.7f,
                                         .frictionCombine = static_cast<Combine>(i % 6),
                                         .restitutionCombine = static_cast<Combine>(i / 3)},
                            .angularDamping = 0.1f,
                            .gravityScale = random.between(0.7f, 1.5f),
                            .filter = {.category = i % 4 == 1 ? hooked : 1, .group = i % 5 == 0 ? -1 : 0}});
        }
        world.addBodies(defs, litter_).value();

        raft_ = add(world, Box{{0.6f, 0.15f, 0.4f}},
                    {.position = at(-4, 2, 4),
                     .mass = 60,
                     .centerOfMass = Vec3{0.1f, -0.1f, 0},
                     .inertia = Vec3{4, 9, 7},
                     .inertiaRotation = axisAngle({0, 1, 0}, 0.3f)})
                    .id();
        pane_ = add(world, Box{{0.6f, 0.5f, 0.05f}}, {.position = at(5, 0.7f, 4), .enabled = false}).id();
    }

    /// A motorised arm that takes a heavy blow, and a bob that hangs in soft limits.
    void addOddJoints(World& world) {
        const Body bob =
            add(world, Box{{0.2f, 0.2f, 0.2f}},
                {.position = at(-6, 3, -6), .angularVelocity = {1, 2, 3}, .inertia = Vec3{2, INFINITY, 3}});
        const JointAxis sagging{.limits = Range{-0.1f, 0.1f}, .softLimit = SoftLimit{4000, 100}};
        const JointAxis driven{.limits = std::nullopt,
                               .spring = {.stiffness = 20, .damping = 4},
                               .targetSpeed = 1,
                               .maxSpringForce = 30.0f,
                               .springPerMass = true};
        world
            .addJoint(SixDofJoint{.b = bob.id(), .anchor = bob.position(), .x = driven, .y = sagging, .aboutX = driven})
            .value();

        const Body hand = add(world, Capsule{0.1f, 0.3f}, {.position = at(-3, 2.5f, -4)});
        add(world, Sphere{0.3f}, {.position = at(-3, 4, -4), .mass = 20000});
        arm_ = world
                   .addJoint(BallJoint{.b = hand.id(),
                                       .anchor = at(-3, 3, -4),
                                       .cone = 1,
                                       .motor = {2, 300},
                                       .target = axisAngle({1, 1, 1}, 1.2f),
                                       .crossCone = 0.4f})
                   .value();
    }

    /// A tilt that flush-to-zero would wipe out, and a body that leaves the world.
    void addExtremes(World& world) {
        const BodyDef speck{.position = at(0, -50, 0),
                            .rotation = {1e-39f, 0, 0, 1},
                            .linearVelocity = {1, 0, 0},
                            .gravityScale = 0,
                            .allowSleep = false};
        speck_ = add(world, Sphere{}, speck).id();
        runaway_ =
            add(world, Sphere{}, {.position = {limits::maxCoordinate - 20, 0, 0}, .linearVelocity = {50, 0, 0}}).id();
    }

    void makeCalls(World& world) const {
        const std::uint64_t index = world.stepCount();
        const float time = static_cast<float>(index) / 60;
        world.body(lift_).moveTo(at(2, 0.8f + 0.1f * time, 0), axisAngle({0, 1, 0}, 0.4f * time)).value();
        world.body(raft_).applyTorque({0, 20, 0}).value();
        if (index == 70)
            world.body(pane_).setEnabled(true).value();
        if (index == 95) {
            const std::vector<float> crater{0, -0.2f, 0, -0.2f, -0.6f, -0.2f, 0, -0.2f, 0};
            const HeightfieldPatch patch{.firstColumn = 7, .firstRow = 7, .columns = 3, .rows = 3, .heights = crater};
            world.editHeightfield(world.body(ground_).shape(), patch).value();
        }
        if (index == 105)
            world.shatter(pane_, {.count = 9, .seed = 1, .impact = Vec3{0.3f, 0.1f, 0}}).value();
        if (index == 140)
            world.applyRadialImpulse({.center = at(1, 0, -1), .radius = 6, .impulsePerArea = 4}).value();
        if (index == 141)
            world.applyRadialImpulse({.center = at(-1, 0, 1), .radius = 3, .impulsePerArea = 2000}).value();
        if (index == 170)
            world.removeBodies(std::span(litter_).first(3)).value();
        if (index == 180)
            world.body(litter_[4]).setPose(at(-5, 3, 4)).value();
        if (index == 190)
            world.softBody(sail_).translate({-6, 2, 7}).value();
        if (index == 220)
            world.setGravity({0.5f, -9, 0}).value();
        if (index == 230)
            world.removeSoftBody(sail_).value();
    }

    /// One query of each kind, round `middle`.
    static void query(const World& world, Pos3 middle, Digest& digest) {
        Random random(world.stepCount());
        const auto note = [&](const auto& found) { digest.add(found); };
        const Pos3 above = middle + Vec3{0, 8, 0} + random.inCube(2);
        const Pos3 among = middle + Vec3{0, 0.6f, 0} + random.inCube(0.6f);
        const Vec3 down = Vec3{0, -10, 0} + random.inCube(1);
        const Quat turn = random.rotation();
        const std::array<QueryShape, 4> shapes{Sphere{}, Box{}, Capsule{}, Cylinder{}};
        const QueryShape& shape = shapes[random.below(4)];

        digest.add(world.castRay({above, down}), world.castRayAny({above, down}));
        digest.add(world.castShape({shape, above, turn, down}));
        digest.add(world.closestToPoint({among}, 2), world.closestToShape({shape, above, turn}, 9));
        world.castRayAll({above, down}, note);
        world.castShapeAll({shape, above, turn, down}, note);
        world.overlapPoint({among}, note);
        world.overlapBox({among, among + Vec3{1, 1, 1}}, note);
        world.overlapShape({shape, among, turn}, note);
        world.surfacesNear({shape, among, turn}, 0.2f, note);
    }

    MixedScene mixed_;
    std::array<BodyId, 18> litter_;
    BodyId ground_;
    BodyId lift_;
    BodyId pond_;
    BodyId raft_;
    BodyId pane_;
    BodyId speck_;
    BodyId runaway_;
    JointId arm_;
    SoftBodyId sail_;
};

}  // namespace keel::test

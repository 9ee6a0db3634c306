// Small scenes that between them hold all that a save can. Each has a place of its own, so they can share a world.
#pragma once

#include "support/sheets.hpp"

namespace keel::test::saved {

inline constexpr WorldDef settings{.gravity = {0, -9.5f, 0}, .stepRate = 50, .substeps = 5};

/// A step after which some of each scene sleeps, has torn or has broken.
inline constexpr int stepsToSettle = 45;

inline Body addSlab(World& world, double x) {
    return add(world, Box{{4, 0.5f, 4}}, {.type = BodyType::Static, .position = {x, -0.5, 0}});
}

/// Sleepers, a sensor that one of them is in, a tumbler with every override, and free slots.
inline void addBodies(World& world) {
    addSlab(world, 0);
    const ShapeId cube = world.addShape(Box{}).value();
    world.addBody({.shape = cube, .position = {0, 0.5, 0}, .userData = 11}).value();
    world.addBody({.shape = cube, .position = {0, 1.5, 0}}).value();
    add(world, Sphere{0.4f}, {.type = BodyType::Static, .position = {0.7, 0.5, 0}, .sensor = true});
    add(world, Capsule{0.2f, 0.3f},
        {.position = {2.5, 2, 2},
         .angularVelocity = {1, 0, 2},
         .density = 700,
         .material = {0.25f, 0.5f, 0.125f, {0, 0, 0.5f}, 0.75f, Combine::Minimum, Combine::Multiply},
         .linearDamping = 0.125f,
         .angularDamping = 0.25f,
         .userData = 0xFEDCBA9876543210,
         .gravityScale = 0.75f,
         .locks = {.linearZ = true, .angularY = true},
         .filter = {.category = 5, .mask = 0xFF, .group = -3},
         .mass = 12,
         .centerOfMass = Vec3{0, 0.0625f, 0},
         .inertia = Vec3{1, 2, 1.5f},
         .inertiaRotation = {0, 0.6f, 0, 0.8f},
         .allowSleep = false});
    add(world, Cylinder{0.3f, 0.2f}, {.position = {9e6 + 0.125, 3, 0}, .linearVelocity = {1, 2, 3}, .enabled = false});
    world
        .addBody(
            {.type = BodyType::Kinematic, .shape = cube, .position = {-3, 0.5, -3}, .linearVelocity = {0.1f, 0, 0}})
        .value();
}

/// Every kind of shape that has arrays, with bodies on them.
inline void addShapes(World& world) {
    const Hull wedge{{{-0.3f, 0, -0.3f}, {0.3f, 0, -0.3f}, {0.3f, 0, 0.3f}, {-0.3f, 0, 0.3f}, {0, 0.4f, 0}}};
    const ShapeId hull = world.addShape(wedge).value();
    const ShapeId mesh = world
                             .addShape(Mesh{.vertices = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0.25f, -1}, {1, 0, 1}},
                                            .indices = {0, 1, 2, 0, 0, 1, 0, 4, 3},
                                            .twoSided = true,
                                            .materials = {{.friction = 0.125f}, {.friction = 0.875f}},
                                            .triangleMaterials = {0, 0, 1}})
                             .value();
    const ShapeId wide = world.addShape(Scaled{mesh, {-2, 1, 2}}).value();
    const ShapeId field =
        world.addShape(Heightfield{4, 3, 1, {0, 0, 0, 0.5f, 0, 0, 0, 0.5f, 0, 0, 0, 0.5f}, {5}}).value();
    const Geometry ball = cook(Sphere{0.2f}).value();
    const ShapeId pair = world.addShape(Compound{{Part{ball, {-0.3f, 0, 0}}, Part{ball, {0.3f, 0, 0}}}}).value();
    const ShapeId nested =
        world.addShape(Compound{{Part{pair, {}, {0, 0.6f, 0, 0.8f}, Material{.friction = 1}, 250}, Part{hull}}})
            .value();
    const ShapeId level = world.addShape(Compound{{Part{wide, {0, 0, 5}}, Part{mesh, {0, 0, -5}}}}).value();

    world.addBody({.type = BodyType::Static, .shape = wide, .position = {20, 0, 0}}).value();
    world.addBody({.type = BodyType::Static, .shape = level, .position = {20, 0, 0}}).value();
    world.addBody({.type = BodyType::Static, .shape = field, .position = {24, 0, 0}}).value();
    world.addBody({.type = BodyType::Static, .shape = field, .position = {24, 0, 4}}).value();
    world.addBody({.shape = nested, .position = {20.5, 0.5, 0.5}, .allowSleep = false}).value();
    world.addBody({.shape = hull, .position = {20, 0.3, 5}}).value();
    const BodyId brick = add(world, Box{{0.3f, 0.2f, 0.3f}}, {.position = {24.8, 0.3, 1}}).id();
    world.shatter(brick, {.count = 3, .seed = 2}).value();
    world
        .editHeightfield(field, {.columns = 2,
                                 .rows = 2,
                                 .heights = {-0.25f, 0, 0, 0},
                                 .materials = {{.restitution = 0.25f}},
                                 .triangleMaterials = {0, HeightfieldPatch::bodyMaterial}})
        .value();
}

/// One joint of each kind, in the order of `JointDefinition`, and one that breaks.
inline void addJoints(World& world) {
    const ShapeId ball = world.addShape(Sphere{0.25f}).value();
    BodyId b[7];
    for (int i = 0; i < 7; ++i)
        b[i] = world.addBody({.shape = ball, .position = {40.0 + i, 5, 0}}).value();
    world.addJoint(BallJoint{.b = b[0], .anchor = {39.5, 5, 0}, .cone = 0.75f, .twist = Range{-0.25f, 0.5f}}).value();
    world.addJoint(HingeJoint{.b = b[1], .anchor = {41, 5, 0}, .motor = {20, 1e4f}, .options = {.userData = 7}})
        .value();
    world.addJoint(SliderJoint{.b = b[2], .anchor = {42, 5, 0}, .axis = {0, 1, 0}, .limits = Range{-1, INFINITY}})
        .value();
    world.addJoint(FixedJoint{.a = b[2], .b = b[3], .linearSpring = {.frequency = 8, .dampingRatio = 1}}).value();
    world.addJoint(DistanceJoint{.a = b[3], .b = b[4], .limits = Range{0, 1.5f}}).value();
    world.addJoint(RotationJoint{.b = b[4], .friction = 2.5f}).value();
    world.addJoint(WheelJoint{.b = b[5], .anchor = {45, 5, 0}, .spring = {.stiffness = 3e4f, .damping = 1e3f}}).value();
    world.addJoint(GearJoint{.a = b[1], .b = b[5], .axisB = Vec3{0, 0, 1}, .ratio = 0.5f}).value();
    world.addJoint(PulleyJoint{.a = b[4], .b = b[6], .pulleyA = {44, 8, 0}, .pulleyB = {46, 8, 0}, .ratio = 2}).value();
    world
        .addJoint(SixDofJoint{.b = b[6],
                              .anchor = {46, 5, 0},
                              .y = {.limits = Range{-0.5f, 0.5f}, .softLimit = SoftLimit{1e4f, 100}},
                              .aboutZ = {.limits = std::nullopt},
                              .linearRadius = RadialLimit{.z = false, .range = {0, 0.75f}},
                              .options = {.collide = true, .breakForce = 1e9f}})
        .value();
    world.addJoint(BallJoint{.b = b[3], .anchor = {43, 5, 0}, .options = {.breakForce = 1}}).value();
}

/// Two waters that overlap, the later in the earlier slot, and what floats in them.
inline void addWater(World& world) {
    const ShapeId pool = world.addShape(Box{{2, 1, 2}}).value();
    const auto fill = [&](const Fluid& fluid) {
        return world.addBody({.type = BodyType::Static, .shape = pool, .position = {60, -1, 0}, .fluid = fluid})
            .value();
    };
    const BodyId drained = fill({});
    fill({.density = 800});
    world.removeBody(drained).value();
    add(world, Box{{0.3f, 0.3f, 0.3f}}, {.position = {60, 0.2, 0}, .density = 400});
    fill({.density = 1100, .flow = {0.125f, 0, 0}, .drag = 0.5f, .waves = {Wave{.amplitude = 0.0625f, .speed = 2}}});
    add(world, ball(0.3f, {.position = {61, 0.3, 1}, .pressure = 500}, 1));
}

/// A flag that a weight tears, a cloth that sleeps in a sensor, and an attachment whose body has gone.
inline void addCloth(World& world) {
    addSlab(world, 80);
    add(world, Box{}, {.type = BodyType::Static, .position = {82, 0, 2}, .sensor = true});
    const BodyId weight = add(world, Sphere{0.1f}, {.position = {80, 1.8, 0}, .mass = 40}).id();
    const BodyId gone = add(world, Sphere{0.1f}, {.position = {78, 1, 0}}).id();
    add(world, upright(4, 1,
                       {.position = {80, 2.5, 0},
                        .pinned = firstRow(4),
                        .attachments = {{13, weight}},
                        .wind = {0, 0, 1.5f},
                        .selfCollision = true,
                        .stretchStiffness = 200,
                        .tearStrain = 0.25f,
                        .userData = 21}));
    add(world, level(3, 0.5f, {.position = {82, 0.002, 2}}));
    add(world, upright(3, 0.5f, {.position = {78, 2, 0}, .pinned = {0}, .attachments = {{8, gone}}}));
    world.removeBody(gone).value();
}

using Scene = void (*)(World&);
inline constexpr Scene scenes[] = {addBodies, addShapes, addJoints, addWater, addCloth};

/// For a world that began with `addBodies`: calls whose effects wait for the next step, and slots left free.
inline void leaveCallsPending(World& world) {
    const Body tumbler = world.body({4, 1});
    tumbler.setPose({2.5, 6, 2}, {0, 0, 0.6f, 0.8f}).value();
    tumbler.setLinearVelocity({0.5f, 1, 0}).value();
    tumbler.applyForce({120, 0, 0}).value();
    tumbler.applyTorque({0, 0, 3}).value();
    world.body({6, 1}).moveTo({-2.875, 0.5, -3}).value();

    const ShapeId shape = world.addShape(Sphere{}).value();
    const BodyId first = world.addBody({.shape = shape, .position = {0, 50, 0}}).value();
    const BodyId second = world.addBody({.shape = shape, .position = {0, 60, 0}}).value();
    world.removeBody(second).value();
    world.removeBody(first).value();
    world.removeShape(shape).value();
    world.removeSoftBody(add(world, level(2, 1)).id()).value();
}

/// All the scenes, unstepped.
inline World makeAll(WorldDef def = settings) {
    World world = makeWorld(def);
    for (const Scene scene : scenes)
        scene(world);
    return world;
}

/// The world of the fixture.
inline World makeSettled(WorldDef def = settings) {
    World world = makeAll(def);
    run(world, stepsToSettle - 2);
    // For the last step to have a tear, a hit, an enter and a break, and for the next to owe an end and an exit.
    world.softBody({1, 1}).movePin(3, {83, 3, 0}).value();
    run(world, 1);
    const ShapeId cube{1, 1};
    const BodyId striker =
        world.addBody({.shape = cube, .position = {-2, 0.51, 2}, .linearVelocity = {0, -4, 0}, .userData = 31}).value();
    const BodyId diver = world.addBody({.shape = cube, .position = {58, -2, -2}, .userData = 32}).value();
    world.addJoint(BallJoint{.b = diver, .anchor = {58, -2, -2}, .options = {.breakForce = 1, .userData = 9}}).value();
    run(world, 1);
    world.removeBody(diver).value();
    world.removeBody(striker).value();
    leaveCallsPending(world);
    return world;
}

}  // namespace keel::test::saved

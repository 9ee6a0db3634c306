// A scene with something of everything, whose hashes are stored.
#pragma once

#include "support/machines.hpp"
#include "support/sheets.hpp"

namespace keel::test {

/// Keeps nothing of a world but ids and past characters, so that it can go on driving a world after a restore.
class MixedScene {
public:
    static constexpr int steps = 240;

    explicit MixedScene(World& world) : cart_(world, {-20, 0, 24}, true), doll_(world, {0, 9, 0}, {1, 0, 0}, {2, 1}) {
        Random random(2);
        const Heightfield bowl = bumpyBowl(random);
        addTerrain(world, bowl, true);
        add(world, bowl, {.type = BodyType::Static, .position = {20, -1, -6}});
        shapes_ = addEveryShape(world, random);
        heap_ = addHeap(world, random, shapes_, 150, 5);
        for (const ShapeId shape : shapes_)
            world
                .addBody({.shape = shape,
                          .position = {26, 3.0 + shape.index, 0},
                          .angularVelocity = random.inCube(9),
                          .material = {.restitution = 0.6f}})
                .value();
        paddle_ = add(world, Box{{2, 0.4f, 0.1f}},
                      {.type = BodyType::Kinematic, .position = {0, 0.6, 0}, .angularVelocity = {0, 1.5f, 0}})
                      .id();
        add(world, Box{{2, 2, 2}}, {.type = BodyType::Static, .position = {0, 4, 0}, .sensor = true});
        add(world, Box{{6, 1.5f, 6}},
            {.type = BodyType::Static, .position = {26, 0.5, 0}, .fluid = Fluid{.flow = {0.3f, 0, 0}}});
        add(world, Box{{1.5f, 1, 1.5f}},
            {.type = BodyType::Kinematic,
             .position = {2, 0.5, 2},
             .linearVelocity = {0, 0.2f, 0},
             .fluid = Fluid{.density = 1500}});
        addYard(world);
        addLinkages(world);
        addSoftBodies(world);
        walkers_.assign(steps + 1, addCharacter(world, {.position = {-4, 0, 33}}).value());
    }

    /// Makes the calls that come before the world's next step, and takes it.
    StepInfo step(World& world) const {
        const std::uint64_t index = world.stepCount();
        world.body(heap_[3]).applyForce({0, 0, 900}, {0, 1, 0}).value();
        if (index % 40 == 20)
            world.addBody({.shape = shapes_[index / 40], .position = {1, 14, 1}, .linearVelocity = {5, -120, 0}})
                .value();
        cart_.drive(world, 3, 300, static_cast<float>(index % 60) / 2000);
        if (index == 90)
            world.shatter(heap_[1], {.count = 6, .seed = 3}).value();
        if (index == 110)
            world.removeJoint(doll_.hinges[0]).value();
        if (index == 100)
            world.removeBody(heap_[10]).value();
        if (index == 130)
            world.body(heap_[11]).setShape(shapes_[0]).value();
        if (index == 160)
            world.body(paddle_).setType(BodyType::Dynamic).value();
        if (index >= 85 && index < 105)
            world.softBody(flag_).movePin(6, {-6.5 + 0.1 * static_cast<double>(index - 85), 3.5, 22}).value();
        walkers_[index + 1] = walkers_[index];
        moveCharacter(world, walkers_[index + 1], {.velocity = {1.5f, 0, 0.7f}, .jumpSpeed = index == 150 ? 4.0f : 0})
            .value();
        return world.step();
    }

    bool isFlagTorn(const World& world) const { return world.softBody(flag_).positions().size() > 49; }

private:
    /// A wall large enough for threads to share, a conveyor, a tray that runs out of colours, and locked bodies.
    static void addYard(World& world) {
        add(world, Box{{30, 0.5f, 10}}, {.type = BodyType::Static, .position = {0, -0.5, 30}});
        const ShapeId cube = world.addShape(Box{}).value();
        for (int row = 0; row < 26; ++row) {
            for (int column = row; column < 26; ++column)
                world.addBody({.shape = cube, .position = {column - row * 0.5 - 13, row + 0.5, 30}}).value();
        }
        add(world, Box{{4, 0.1f, 1}},
            {.type = BodyType::Static, .position = {0, 0.1, 35}, .material = {.surfaceVelocity = {1, 0, 0}}});
        world.addBody({.shape = cube, .position = {-3, 0.8, 35}, .linearDamping = 0.2f}).value();
        world
            .addBody({.shape = cube,
                      .position = {0, 2, 35},
                      .rotation = axisAngle({0, 0, 1}, 0.5f),
                      .locks = {.linearZ = true, .angularX = true, .angularY = true}})
            .value();
        add(world, Box{{2, 0.1f, 2}}, {.position = {20, 0.1, 30}});
        const ShapeId pebble = world.addShape(Sphere{0.2f}).value();
        for (int row = 0; row < 7; ++row) {
            for (int column = 0; column < 7; ++column)
                world.addBody({.shape = pebble, .position = {18.5 + row * 0.5, 0.5, 28.5 + column * 0.5}}).value();
        }
    }

    /// Every other kind of joint, one of which breaks, and a net that is too dense to factor.
    void addLinkages(World& world) const {
        const auto bead = [&](double x, double y, double z) {
            return world.addBody({.shape = shapes_[0], .position = {x, y, z}}).value();
        };
        BodyId row[7];
        for (int i = 0; i < 7; ++i)
            row[i] = bead(-30.0 + i, 5, 0);
        world.addJoint(HingeJoint{.b = row[0], .anchor = {-31, 5, 0}, .axis = {0, 0, 1}, .motor = {1, 5000}}).value();
        world.addJoint(SliderJoint{.a = row[0], .b = row[1], .limits = Range{0, 1}, .friction = 20}).value();
        world.addJoint(SixDofJoint{.a = row[1], .b = row[2], .aboutY = {Range{-1, 1}}, .aboutZ = {Range{-1, 1}}})
            .value();
        world.addJoint(FixedJoint{.a = row[2], .b = row[3], .options = {.breakForce = 900}}).value();
        world
            .addJoint(PulleyJoint{.a = row[4], .b = row[5], .pulleyA = {-26, 9, 0}, .pulleyB = {-24, 9, 1}, .ratio = 2})
            .value();
        world.addJoint(GearJoint{.a = row[0], .b = row[5], .axis = {0, 0, 1}, .axisB = Vec3{0, 1, 0}}).value();
        world.addJoint(RotationJoint{.a = paddle_, .b = row[6], .cone = 0.3f}).value();
        world.addJoint(DistanceJoint{.a = row[5], .b = row[6], .limits = Range{0, 2}}).value();

        constexpr std::size_t side = 18;
        std::vector<BodyId> net;
        for (std::size_t i = 0; i < side * side; ++i) {
            const std::size_t line = i / side;
            const BodyId knot =
                net.emplace_back(bead(-60 + 0.8 * static_cast<double>(i % side), 20, 0.8 * static_cast<double>(line)));
            if (i % side != 0)
                world.addJoint(BallJoint{.a = knot, .b = net[i - 1], .anchor = {-0.4, 0, 0}}).value();
            if (line != 0)
                world.addJoint(BallJoint{.a = knot, .b = net[i - side], .anchor = {0, 0, -0.4}}).value();
        }
        world.addJoint(FixedJoint{.b = net[0], .anchor = {-60, 20, 0}}).value();
    }

    /// A flag that is torn from its pole, a ball that lands in water, and a cloth that folds over a crate.
    void addSoftBodies(World& world) {
        const Body pole =
            add(world, Capsule{0.03f, 2},
                {.type = BodyType::Kinematic, .position = {-7.55, 2, 22}, .angularVelocity = {0, 0.3f, 0}});
        flag_ = add(world, upright(7, 1,
                                   {.position = {-7, 3, 22},
                                    .pinned = {6},
                                    .attachments = {{0, pole.id()}, {42, pole.id()}},
                                    .wind = {5, 0, 2},
                                    .tearStrain = 0.4f}))
                    .id();
        add(world,
            ball(0.4f,
                 {.position = {8, 1, 23}, .pressure = 300, .softCollision = true, .material = {.restitution = 0.5f}},
                 2));
        add(world, ball(0.4f, {.position = {23, 3, 3}, .pressure = 300}, 1));
        add(world, Box{{0.3f, 0.3f, 0.3f}}, {.position = {9, 0.3, 23}, .mass = 8});
        add(world, level(8, 1.6f, {.position = {8.8, 1.6, 23}, .selfCollision = true}));
    }

    Car cart_;
    Ragdoll doll_;
    std::vector<ShapeId> shapes_;
    std::vector<BodyId> heap_;
    BodyId paddle_;
    SoftBodyId flag_;
    mutable std::vector<Character> walkers_;  ///< Before each step, so that a restore finds its own.
};

}  // namespace keel::test

// A player that makes seeded API calls on rigid bodies. `EveryCall` adds all the other kinds.
#pragma once

#include "support/scenes.hpp"

namespace keel::test {

/// A plain value, so that it can be rolled back with its world. Many of its calls are refused, which is part of the
/// test.
class RandomCalls {
public:
    RandomCalls(World& world, std::uint64_t seed) : random_(seed) {
        addTerrain(world, bumpyBowl(random_), seed % 2 == 0);
        shapes_ = addEveryShape(world, random_);
        bodies_ = addHeap(world, random_, shapes_, 18, 3);
    }

    /// Leaves some stretches quiet, so that bodies fall asleep.
    void playBeforeStep(World& world) {
        const bool quiet = world.stepCount() / 100 % 2 == 1 && random_.below(25) != 0;
        for (std::uint32_t calls = quiet ? 0 : random_.below(3); calls > 0; --calls)
            callOnce(world);
    }

protected:
    template <class T>
    T& pick(std::vector<T>& items) {
        return items[random_.below(static_cast<std::uint32_t>(items.size()))];
    }
    Pos3 somewhere() { return Pos3{0, 2.3, 0} + random_.inCube(2); }
    bool oneIn(std::uint32_t count) { return random_.below(count) == 0; }
    BodyType anyType() { return oneIn(4) ? static_cast<BodyType>(random_.below(3)) : BodyType::Dynamic; }

    BodyDef anyBody() {
        return {.type = anyType(),
                .shape = pick(shapes_),
                .position = somewhere(),
                .rotation = random_.rotation(),
                .material = {.restitution = oneIn(3) ? 0.5f : 0},
                .sensor = oneIn(8),
                .locks = {.linearX = oneIn(9), .angularY = oneIn(9)},
                .enabled = !oneIn(10),
                .awake = !oneIn(4)};
    }

    void callOnce(World& world) {
        BodyId& id = pick(bodies_);
        const Body body = world.body(id);
        const Vec3 vector = random_.inCube(3);
        const Pos3 point = somewhere();
        switch (random_.below(17)) {
        case 0:
            world.removeBody(id);
            break;
        case 1:
            world.setBody(id, anyBody());
            break;
        case 2:
            body.setPose(point, random_.rotation());
            break;
        case 3:
            body.setLinearVelocity(oneIn(2) ? vector : Vec3{});
            break;
        case 4:
            body.applyForce(vector * 1000, point);
            break;
        case 5:
            body.applyImpulse(vector * 30);
            break;
        case 6:
            body.moveTo(body.position() + vector / 60, body.rotation());
            break;
        case 7:
            body.setType(anyType());
            break;
        case 8:
            body.setShape(pick(shapes_));
            break;
        case 9:
            body.setFilter({.group = oneIn(2) ? -1 : 0});
            break;
        case 10:
            body.setEnabled(!oneIn(3));
            break;
        case 11:
            replaceShape(world);
            break;
        case 12:
        case 13:
            replaceJoint(world, id);
            break;
        case 14:
            world.removeJoint(pick(joints_));
            break;
        default:
            replaceBody(world, id);
        }
    }

    void replaceBody(World& world, BodyId& id) {
        world.removeBody(id);
        if (const Result<BodyId> added = world.addBody(anyBody()))
            id = *added;
    }

    void replaceJoint(World& world, BodyId b) {
        JointId& joint = pick(joints_);
        world.removeJoint(joint);
        const BodyId a = oneIn(5) ? BodyId{} : pick(bodies_);
        const JointOptions options{.collide = oneIn(2), .breakForce = 2e4f};
        const Result<JointId> added = oneIn(2)
                                          ? world.addJoint(BallJoint{.a = a, .b = b, .cone = 1, .options = options})
                                          : world.addJoint(DistanceJoint{.a = a, .b = b, .options = options});
        joint = added ? *added : JointId{};
    }

    void replaceShape(World& world) {
        ShapeId& shape = pick(shapes_);
        if (const Result<ShapeId> added = world.addShape(makeRock(random_, 0.4f)))
            world.removeShape(std::exchange(shape, *added));
    }

    Random random_;
    std::vector<ShapeId> shapes_;
    std::vector<BodyId> bodies_;
    std::vector<JointId> joints_ = std::vector<JointId>(6);
};

}  // namespace keel::test

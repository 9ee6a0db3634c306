// A minute of chaos, in which a difference in any last bit has time to grow.
#pragma once

#include "hash_sequence/digest.hpp"
#include "support/machines.hpp"

namespace keel::test {

/// A motorised car circles in a walled yard, among 200 hulls that blasts keep tumbling.
class HullsAndCar {
public:
    static constexpr const char* name = "hulls and car";
    static constexpr std::uint64_t steps = 3600;

    explicit HullsAndCar(World& world) : car_(world, {0, 0, 9}, true) {
        addFloor(world);
        for (const double side : {-20.0, 20.0}) {
            add(world, Box{{0.5f, 20, 20}}, {.type = BodyType::Static, .position = {side, 20, 0}});
            add(world, Box{{20, 20, 0.5f}}, {.type = BodyType::Static, .position = {0, 20, side}});
        }
        Random random(7);
        std::vector<ShapeId> rocks(20);
        for (ShapeId& rock : rocks)
            rock = world.addShape(makeRock(random, 0.4f)).value();
        addHeap(world, random, rocks, 200, 8, {.angularVelocity = {3, 1, -2}, .density = 100});
    }

    void step(World& world, Digest& digest) const {
        const std::uint64_t index = world.stepCount();
        car_.drive(world, 6, 600, 0.11f);
        if (index % 60 == 59) {
            const float strength = index % 120 == 59 ? -50.0f : 40.0f;
            world.applyRadialImpulse({.center = {0, 1, 0}, .radius = 30, .impulsePerArea = strength, .falloff = 0.1f})
                .value();
        }
        digest.add(world.step());
        digest.add(world.events());
    }

    const char* whatIsMissing(const World& world) const {
        if (world.awakeBodyCount() < 200)
            return "hulls that tumble";
        return length(world.body(car_.chassis).linearVelocity()) > 1 ? nullptr : "a car that drives";
    }

private:
    Car car_;
};

}  // namespace keel::test

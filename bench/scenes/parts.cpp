#include "scenes/parts.hpp"

namespace keel::bench {

HullSpec rock(Random& random, float radius) {
    HullSpec hull{.points = std::vector<Vec3>(16)};
    for (Vec3& point : hull.points)
        point = random.onSphere(radius);
    return hull;
}

ShapeSpec mixedShape(Random& random, std::size_t index) {
    switch (index % 4) {
    case 0:
        return BoxSpec{{random.between(0.25f, 0.35f), random.between(0.25f, 0.35f), random.between(0.25f, 0.35f)}};
    case 1:
        return BallSpec{random.between(0.25f, 0.45f)};
    case 2:
        return CapsuleSpec{random.between(0.2f, 0.25f), random.between(0.15f, 0.25f)};
    default:
        return rock(random, random.between(0.4f, 0.55f));
    }
}

void addTumbled(Setup& setup, Random& random, std::size_t shape, Pos3 position) {
    setup.addBody({.shape = shape, .position = position, .rotation = random.rotation()});
}

std::vector<Pos3> Lattice::points() const {
    std::vector<Pos3> all;
    for (int y = 0; y < layers; ++y)
        for (int z = 0; z < alongZ; ++z)
            for (int x = 0; x < alongX; ++x)
                all.push_back({(x - 0.5 * (alongX - 1)) * pitch, bottom + y * pitch, (z - 0.5 * (alongZ - 1)) * pitch});
    return all;
}

void addFloor(Setup& setup, float width, Pos3 centre) {
    const std::size_t slab = setup.addShape(BoxSpec{{width / 2, 1, width / 2}});
    setup.addBody({.motion = Motion::Static, .shape = slab, .position = {centre.x, centre.y - 1, centre.z}});
}

void addWalls(Setup& setup, float width, float height) {
    constexpr float halfThickness = 0.5f;
    const std::size_t acrossX = setup.addShape(BoxSpec{{halfThickness, height / 2, width / 2 + 2 * halfThickness}});
    const std::size_t acrossZ = setup.addShape(BoxSpec{{width / 2 + 2 * halfThickness, height / 2, halfThickness}});
    for (const double side : {-width / 2 - halfThickness, width / 2 + halfThickness}) {
        setup.addBody({.motion = Motion::Static, .shape = acrossX, .position = {side, height / 2, 0}});
        setup.addBody({.motion = Motion::Static, .shape = acrossZ, .position = {0, height / 2, side}});
    }
}

Ground flatGround() {
    return {.heightAt = [](double, double) { return 0.0; }};
}

}  // namespace keel::bench

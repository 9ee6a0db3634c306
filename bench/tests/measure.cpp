#include "measure/losses.hpp"
#include "measure/overlap.hpp"
#include "measure/solid.hpp"
#include "scenes/parts.hpp"
#include "support/catch.hpp"

#include <numbers>

namespace keel::bench {
namespace {

Solid at(const ShapeSpec& shape, Pos3 position, Quat rotation = {}) {
    return placed(solidOf(shape).value(), {position, rotation});
}

bool isNear(double value, double expected) { return std::abs(value - expected) < 1e-6; }

/// A 2 m square at height 0, facing up.
MeshSpec square() { return meshOf({.samples = 3, .heights = std::vector<float>(9)}); }

/// A world in which the one body is wherever the test puts it.
struct Puppet final : Simulation {
    void step() override {}
    void controlWheel(std::size_t, WheelControl) override {}
    Pose pose(std::size_t) const override { return {position}; }
    Velocity velocity(std::size_t) const override { return {}; }
    std::size_t awakeCount() const override { return 1; }
    std::optional<float> castRay(const RaySpec&) const override { return std::nullopt; }
    HeapUse heapUse() const override { return {}; }

    Pos3 position{};
};

Losses lossesAlong(const Ground& ground, const std::vector<Pos3>& path) {
    LossWatch watch({.shapes = {BallSpec{}}, .bodies = {{.position = path.front()}}}, ground);
    Puppet puppet;
    for (const Pos3 point : path) {
        puppet.position = point;
        watch.look(puppet);
    }
    return watch.losses();
}

}  // namespace

TEST_CASE("Overlaps match closed forms") {
    constexpr double root2 = std::numbers::sqrt2;
    constexpr Quat eighthAboutX{0.38268343f, 0, 0, 0.92387953f};
    constexpr Quat eighthAboutZ{0, 0, 0.38268343f, 0.92387953f};
    constexpr Quat quarterAboutZ{0, 0, 0.70710678f, 0.70710678f};
    const Solid cube = at(BoxSpec{}, {});
    CHECK(isNear(overlapOf(cube, at(BoxSpec{}, {0.2, 0.9, 0})), 0.1));
    CHECK(isNear(overlapOf(at(BoxSpec{}, {}, eighthAboutX), at(BoxSpec{}, {0, root2 - 0.05, 0}, eighthAboutZ)), 0.05));
    CHECK(isNear(overlapOf(cube, at(BallSpec{}, {0.7, 0.7, 0})), 0.5 - 0.2 * root2));
    CHECK(isNear(overlapOf(cube, at(BallSpec{}, {0.7, 0.7, 0.7})), 0.5 - 0.2 * std::numbers::sqrt3));
    CHECK(isNear(overlapOf(cube, at(BallSpec{}, {0, 0.4, 0})), 0.6));
    CHECK(isNear(overlapOf(at(CapsuleSpec{}, {}), at(CapsuleSpec{}, {0, 0, 0.8}, quarterAboutZ)), 0.2));
    CHECK(isNear(overlapOf(at(CapsuleSpec{}, {}), at(CapsuleSpec{}, {0.7, 0.3, 0})), 0.3));
    CHECK(overlapOf(cube, at(BallSpec{}, {0.9, 0.9, 0})) == 0);
}

TEST_CASE("The deepest overlap is found among bodies and triangles") {
    const Setup setup{.shapes = {square(), BallSpec{}},
                      .bodies = {{.motion = Motion::Static}, {.shape = 1}, {.shape = 1}}};
    CHECK(isNear(deepestOverlap(setup, {{}, {{1, 0.45, 1}}, {{1, 1.25, 1}}}), 0.2));
    CHECK(isNear(deepestOverlap(setup, {{}, {{1, 0.2, 1}}, {{1, 1.1, 1}}}), 0.3));
    CHECK(deepestOverlap(setup, {{}, {{1, -0.2, 1}}, {{1, 5, 1}}}) == 0);
}

TEST_CASE("A surface is crossed only from its front, also at shared edges and corners") {
    const Surface surface(trianglesOf(square()));
    Random random(1);
    for (const Double3 target : {Double3{1, 0, 1}, Double3{0.3, 0, 0.3}, Double3{1, 0, 0.7}, Double3{0.2, 0, 1.5}}) {
        for (int i = 0; i < 100; ++i) {
            const Double3 above = Double3(random.inCube(1)) + Double3{0, 1.1, 0};
            CHECK(surface.isCrossed(target + above, target - above));
            CHECK_FALSE(surface.isCrossed(target - above, target + above));
            CHECK_FALSE(surface.isCrossed(target + above, target + above * 0.01));
        }
    }
    CHECK_FALSE(surface.isCrossed({2.01, 1, 1}, {2.01, -1, 1}));
}

TEST_CASE("Passing through the ground is told from falling off it") {
    const Ground triangles{.surface = std::make_shared<Surface>(trianglesOf(square()))};
    const Ground heights{.heightAt = [](double x, double) { return x < 2 ? std::optional(0.0) : std::nullopt; }};
    for (const Ground& ground : {triangles, heights}) {
        const Losses through = lossesAlong(ground, {{1, 1, 1}, {1, -1, 1}, {3, -2, 1}});
        CHECK((through.lost == 1 && through.fellOff == 0));
        const Losses over = lossesAlong(ground, {{1, 1, 1}, {3, 1, 1}, {3, -2, 1}});
        CHECK((over.lost == 0 && over.fellOff == 1));
        const Losses resting = lossesAlong(ground, {{1, 1, 1}, {1, 0.5, 1}});
        CHECK((resting.lost == 0 && resting.fellOff == 0));
        CHECK(lossesAlong(ground, {{1, 1, 1}, {1, std::nan(""), 1}}).lost == 1);
    }
}

TEST_CASE("The counting heap gives the peak of what was asked for") {
    CountingHeap heap;
    void* first = heap.allocate(100, 64);
    CHECK(reinterpret_cast<std::uintptr_t>(first) % 64 == 0);
    heap.release(heap.allocate(50, 1));
    heap.release(heap.allocate(20, 8));
    heap.release(first);
    CHECK(heap.use().peakBytes == 150);
    CHECK(heap.use().allocations == 3);
}

}  // namespace keel::bench

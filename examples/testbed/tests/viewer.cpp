// The pointer, the keys and the clock.
#include "tests/using.hpp"

#include <cmath>

using namespace keel;
using namespace keel::testbed;

TEST_CASE("The camera keeps a point under the pointer, far from the origin too") {
    Camera camera{.target = {1e5, 3, -1e5}, .distance = 7, .yaw = 2, .pitch = 0.4f};
    const ScreenPoint from{0.3f, -0.6f};
    const ScreenPoint to{-0.5f, 0.2f};
    const Pos3 point = camera.eye() + camera.directionThrough(from) * camera.distance;
    CHECK(gapBetween(camera.project(point), from) < 1e-5f);
    camera.pan(from, to);
    CHECK(gapBetween(camera.project(point), to) < 1e-5f);
    camera.orbit(from, to);
    camera.zoom(3);
    CHECK(gapBetween(camera.project(camera.target), {}) < 1e-5f);
    CHECK(camera.distance < 7);
}

TEST_CASE("The clock runs the world at its own rate, or a share of it, unless paused") {
    Viewer viewer("hello");
    const auto runSecond = [&] {
        for (int frame = 0; frame < 128; ++frame)
            viewer.update({}, 1.0 / 128);
        return viewer.timeline().now();
    };
    CHECK(runSecond() == 60);
    viewer.speed = 0.25f;
    CHECK(runSecond() == 75);
    viewer.update({.commands = {Command::TogglePause}}, 0);
    CHECK(runSecond() == 75);
    viewer.perform(Command::StepForward);
    CHECK(runSecond() == 76);
    viewer.perform(Command::StepBack);
    viewer.perform(Command::StepBack);
    CHECK(viewer.world().stepCount() == 74);
    CHECK(viewer.timeline().last() == 76);
}

TEST_CASE("A dragged body follows the pointer, and falls when it is let go") {
    Viewer viewer("hello");
    viewer.run(120);
    const BodyView crate = firstDynamicBody(viewer.world());
    const Camera camera = viewer.camera;
    hold(viewer, {.pointer = camera.project(crate.position()), .primary = true}, 1);
    REQUIRE(viewer.grab());

    const ScreenPoint aloft{0.2f, 0.4f};
    hold(viewer, {.pointer = aloft, .primary = true}, 120);
    CHECK(gapBetween(camera.project(*viewer.grab()->pointIn(viewer.world())), aloft) < 0.01f);
    CHECK(crate.position().y > 2);
    CHECK(viewer.camera.yaw == camera.yaw);

    hold(viewer, {.pointer = aloft}, 240);
    CHECK(viewer.world().jointCount() == 0);
    CHECK(crate.position().y == Approx(0.5).margin(0.02));
}

TEST_CASE("A body cannot be dragged through the floor") {
    Viewer viewer("hello");
    viewer.run(120);
    const BodyView crate = firstDynamicBody(viewer.world());
    hold(viewer, {.pointer = viewer.camera.project(crate.position()), .primary = true}, 1);
    hold(viewer, {.pointer = {0, -3}, .primary = true}, 90);
    REQUIRE(viewer.grab()->target.y < -2);
    CHECK(crate.position().y > 0.45);
}

TEST_CASE("A drag that starts on nothing that moves orbits") {
    Viewer viewer("hello");
    const float yaw = viewer.camera.yaw;
    hold(viewer, {.pointer = {-0.9f, -0.9f}, .primary = true}, 1);
    CHECK(viewer.camera.yaw == yaw);
    hold(viewer, {.pointer = {-0.5f, -0.9f}, .primary = true}, 1);
    CHECK(viewer.camera.yaw < yaw - 0.5f);
    CHECK(viewer.world().jointCount() == 0);
}

TEST_CASE("Cloth is dragged by a pin, which goes when it is let go") {
    Viewer viewer("drape");
    hold(viewer, {.pointer = viewer.camera.project({0.7, 1.2, 0.7}), .primary = true}, 1);
    REQUIRE(viewer.grab());
    const SoftBodyId cloth = viewer.grab()->softBody;
    hold(viewer, {.pointer = {0.1f, 0.9f}, .primary = true}, 30);
    CHECK(length(*viewer.grab()->pointIn(viewer.world()) - viewer.grab()->target) < 0.02f);
    CHECK(viewer.world().softBodyOf(cloth)->pinned.size() == 1);
    hold(viewer, {}, 1);
    CHECK(viewer.world().softBodyOf(cloth)->pinned.empty());
}

TEST_CASE("A shot hits what is under the pointer") {
    Viewer viewer("hello");
    viewer.run(120);
    const BodyView crate = firstDynamicBody(viewer.world());
    REQUIRE(!crate.awake());
    viewer.update({.pointer = viewer.camera.project(crate.position()), .commands = {Command::Shoot}}, 0);
    hold(viewer, {}, 40);
    CHECK(viewer.world().bodyCount() == 3);
    CHECK(dot(crate.position() - Pos3{0, 0.5, 0}, viewer.camera.forward()) > 0.01f);
}

TEST_CASE("The keys drive the car, and the camera follows it") {
    Viewer viewer("car");
    const BodyView car = viewer.world().body(viewer.timeline().subject());
    hold(viewer, {.controls = {.forward = 1}}, 120);
    CHECK(car.linearVelocity().x == Approx(2 * 1.74).margin(0.2));
    hold(viewer, {.controls = {.right = 1}}, 40);
    CHECK(car.linearVelocity().z > 1);
    CHECK(length(viewer.camera.target - car.position()) < 0.2f);
    hold(viewer, {.controls = {.forward = -1}}, 150);
    CHECK(dot(car.linearVelocity(), rotate(car.rotation(), {1, 0, 0})) < -1);
    hold(viewer, {.controls = {.jump = true}}, 90);
    CHECK(length(car.linearVelocity()) < 0.1f);
}

TEST_CASE("The keys walk a character the way that the camera faces") {
    const bool isExample = GENERATE(true, false);
    Viewer viewer(isExample ? "character" : "hello");
    if (!isExample)
        viewer.update({.pointer = viewer.camera.project({-2, 0, 0}), .commands = {Command::PlaceWalker}}, 0);
    hold(viewer, {.controls = {.crouch = true}}, 30);
    const BodyView hero = viewer.world().body(viewer.timeline().subject());
    const Pos3 start = hero.position();
    CHECK(length(start - Pos3{isExample ? 0.0 : -2.0, 0, 0}) < 0.05f);

    viewer.camera.yaw = 0;
    hold(viewer, {.controls = {.forward = 1}}, 30);
    CHECK(length(hero.position() - (start + Vec3{0, 0, -2})) < 0.1f);
    hold(viewer, {.controls = {.jump = true}}, 20);
    CHECK(hero.position().y > 1);
}

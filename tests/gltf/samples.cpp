// The test files and samples of the extensions' authors, from the folder that KEEL_SAMPLE_DATA names. Their results
// are given in words; the figures here are derived from the files.
#include "gltf/scene_file.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

using namespace keel;
using namespace keel::test;

namespace {

std::filesystem::path physicsFolder() {
    const char* folder = std::getenv("KEEL_SAMPLE_DATA");
    if (folder == nullptr)
        WARN("skipped: KEEL_SAMPLE_DATA is not set");
    return folder != nullptr ? std::filesystem::path(folder) / "gltf-physics" : "";
}

Loaded testFile(std::string_view family, int number) {
    return Loaded(physicsFolder() / fmt::format("RigidBodies_{0}/RigidBodies_{0}_{1:02}.gltf", family, number));
}

template <class Check>
void afterEachStep(Loaded& loaded, int steps, Check check) {
    for (int step = 0; step < steps; ++step) {
        loaded.run(1);
        check();
    }
}

/// The speed after a ball's first bounce on the floor over that before, from how high it rises. It falls 4 m.
double bounceOf(int file, std::uint32_t ball) {
    Loaded loaded = testFile("Materials", file);
    loaded.run(60);
    double highest = 1;
    afterEachStep(loaded, 70, [&] { highest = std::max(highest, loaded.body(ball).position().y); });
    return std::sqrt((highest - 1) / 4);
}

}  // namespace

TEST_CASE("Each kind of collider holds up each other kind", "[samples]") {
    if (physicsFolder().empty())
        return;
    for (int number = 0; number < 36; ++number) {
        INFO("file " << number);
        Loaded loaded = testFile("ColliderTypeMatrix", number);
        REQUIRE(loaded.scene.bodies.size() == 2);
        const Body body = loaded.world.body(loaded.scene.bodies[1]);
        REQUIRE(body.position() == Pos3{0, 3, 0});
        const double top = loaded.world.castRay({{0, 1.5, 0}, {0, -20, 0}, {.ignore = body.id()}}).value().point.y;
        double lowest = 3;
        afterEachStep(loaded, 120, [&] { lowest = std::min(lowest, body.centerOfMass().y); });
        CHECK(lowest > top + 0.1);
        CHECK(lowest > (number / 6 == 1 ? -0.5 : 0));
        CHECK(lowest < 2.5);
        CHECK(std::abs(body.linearVelocity().y) < 1);
    }
}

TEST_CASE("Filters stop one body and let the other through", "[samples]") {
    if (physicsFolder().empty())
        return;
    for (const int number : {0, 1}) {
        Loaded loaded = testFile("CollisionFilter", number);
        loaded.run(180);
        CHECK(distance(loaded.body(0).position(), {-5, 1, 0}) < 0.005f);
        CHECK(loaded.body(1).linearVelocity().y == Approx(-3 * g).epsilon(1e-4));
    }
    for (const int number : {2, 3}) {
        Loaded loaded = testFile("CollisionFilter", number);
        loaded.run(300);
        CHECK(loaded.body(0).position().y == Approx(1.5).margin(0.002));
        CHECK(loaded.body(3).position().y == Approx(-0.5).margin(0.002));
        CHECK(loaded.world.awakeBodyCount() == 0);
    }
}

TEST_CASE("Joints hold, swing, slide and drive", "[samples]") {
    if (physicsFolder().empty())
        return;
    const int number = GENERATE(range(0, 11));
    INFO("file " << number);
    Loaded loaded = testFile("Joint", number);
    CHECK(loaded.scene.warnings.empty());
    const Body body = loaded.body(3);
    const Vec3 swingAxes[] = {
        {}, normalized({1, 0, -1}), {1, 0, 0}, {0, 0, 1}, {0, 0, 1}, {}, {}, {}, {1, 0, 0}, {1, 0, 0}, {}};
    const Vec3 axis = swingAxes[number];
    float fastest = 0;
    float furthest = 0;
    afterEachStep(loaded, 60, [&] {
        const Vec3 spin = body.angularVelocity();
        fastest = std::max(fastest, length(spin));
        if (number != 7)
            REQUIRE(length(spin - axis * dot(spin, axis)) < 0.01f);
    });
    CHECK((fastest > 0.5f) == (axis != Vec3{} || number == 7));
    if (number == 9)
        CHECK(body.angularVelocity().x == Approx(90 * degree * (1 - std::exp(-1.0))).epsilon(0.005));

    afterEachStep(loaded, 540, [&] {
        if (number == 0)
            REQUIRE(distance(body.position(), {0, -1, 0}) < 1e-4f);
        else if (number <= 4)
            REQUIRE(distance(body.toWorld({0.5f, 0.5f, 0.5f}), {0.5, -0.5, 0.5}) < 1e-3f);
        else if (number == 8 || number == 9)
            REQUIRE(distance(body.position(), {1, 0, 0}) < 1e-3f);
        furthest = std::max(furthest, distance(body.toWorld({0.5f, 0.5f, 0.5f}), {0, -0.5, 0}));
    });
    if (number == 5)
        CHECK(distance(body.position(), {1.4142, -1.4142, 0}) < 0.002f);
    if (number == 6)
        CHECK(distance(body.position(), {-0.7071, 0.7071, 0}) < 0.002f);
    if (number == 7)
        CHECK(furthest == Approx(1).margin(0.002));
    if (number == 9)
        CHECK(body.angularVelocity().x == Approx(90 * degree).epsilon(0.001));
    if (number == 10)
        CHECK(distance(body.position(), {0, 2 - g / 100, 0}) < 0.005f);
}

TEST_CASE("Materials combine by their rules", "[samples]") {
    if (physicsFolder().empty())
        return;
    CHECK(bounceOf(0, 0) == Approx(0.5).margin(0.01));
    CHECK(bounceOf(0, 1) == Approx(1).margin(0.01));
    CHECK(bounceOf(1, 0) == Approx(0).margin(0.01));
    CHECK(bounceOf(1, 1) == Approx(0.5).margin(0.01));

    Loaded slope = testFile("Materials", 2);
    const Pos3 start = slope.body(1).position();
    slope.run(60);
    CHECK(length(slope.body(0).linearVelocity()) == Approx(g * std::sqrt(0.5) * (1 - 0.25)).epsilon(0.01));
    CHECK(distance(slope.body(1).position(), start) < 0.002f);
}

TEST_CASE("Motions have their properties", "[samples]") {
    if (physicsFolder().empty())
        return;
    const Vec3 x{1, 0, 0};
    const std::pair<Vec3, Vec3> velocities[] = {{{}, {}}, {x, {}}, {{}, x}, {x, {}}, {{}, x}};
    for (int number = 0; number < 5; ++number) {
        INFO("file " << number);
        Loaded loaded = testFile("MotionProperties", number);
        const Body body = loaded.world.body(loaded.scene.bodies.at(0));
        loaded.run(120);
        CHECK(distance(body.position(), velocities[number].first * 2) < 1e-4f);
        CHECK(distance(body.angularVelocity(), velocities[number].second) < 1e-4f);
    }

    Loaded kinematic = testFile("MotionProperties", 5);
    kinematic.run(120);
    CHECK(kinematic.body(1).position() == Pos3{0, 0.5, 0});

    Loaded blows = testFile("MotionProperties", 6);
    blows.run(120);
    for (const auto& [ram, mass] : {std::pair(0U, 1.0), {1U, 100.0}}) {
        for (const std::uint32_t body : {ram, ram + 2})
            CHECK(blows.body(body).linearVelocity().x == Approx(5 * mass / (mass + 1)).epsilon(0.01));
    }

    Loaded corner = testFile("MotionProperties", 7);
    corner.run(180);
    CHECK(distance(corner.body(1).position(), {-0.75, 1, -0.75}) < 0.005f);
    CHECK(corner.body(1).rotation() == Quat{});
}

TEST_CASE("The sample of joints keeps them all within their limits for 10 s", "[samples]") {
    if (physicsFolder().empty())
        return;
    Loaded loaded(physicsFolder() / "samples/JointTypes.glb");
    CHECK(loaded.scene.warnings.empty());
    REQUIRE(loaded.scene.joints.size() == 11);
    float worst = 0;
    afterEachStep(loaded, 600, [&] {
        for (const JointId id : loaded.scene.joints) {
            const SixDofJoint def = loaded.world.jointOf<SixDofJoint>(id).value();
            const Vec3 at = loaded.world.jointState(id)->offset;
            for (const auto& [axis, value] : {std::pair(def.x, at.x), {def.y, at.y}, {def.z, at.z}})
                worst = std::max({worst, axis.limits->min - value, value - axis.limits->max});
        }
    });
    CHECK(worst < 0.005f);
    // The driven bar is a hair off its pin, so gravity ripples its speed once a turn.
    double turned = 0;
    afterEachStep(loaded, 240, [&] { turned += loaded.body("Cube.017").angularVelocity().z; });
    CHECK(turned / 240 == Approx(-1.57).epsilon(0.002));
    // It swings about the point where its spring, of 10 N/m, bears its 1 kg.
    double sum = 0;
    afterEachStep(loaded, 119, [&] { sum += loaded.joint(51).offset.y; });
    CHECK(sum / 119 == Approx(1.2 - g / 10).margin(0.01));
}

TEST_CASE("The sample of shapes lands them all on its mesh", "[samples]") {
    if (physicsFolder().empty())
        return;
    Loaded loaded(physicsFolder() / "samples/ShapeTypes.glb");
    CHECK(loaded.warns("tapered"));
    CHECK(loaded.warns("\"DynamicMesh\": a mesh that is dynamic or a trigger is cut into convex parts"));
    const BodyId ground = loaded.body("StaticMesh").id();
    const auto seesGround = [&](BodyId id, float way) {
        bool seen = false;
        loaded.world.castRayAll({loaded.world.body(id).centerOfMass(), {0, way, 0}},
                                [&](const Hit& hit) { seen = seen || hit.body == ground; });
        return seen;
    };
    std::vector<BodyId> bodies;
    for (const io::GltfNode& each : loaded.scene.nodes) {
        if (each.hasMotion)
            bodies.push_back(each.body);
    }
    REQUIRE(bodies.size() == 9);
    const double energy = energyOf(loaded.world, bodies);
    afterEachStep(loaded, 600, [&] {
        REQUIRE(energyOf(loaded.world, bodies) < energy + 0.01);
        REQUIRE(std::none_of(bodies.begin(), bodies.end(), [&](BodyId id) { return seesGround(id, 1); }));
    });
    // The mesh is a tilted dish, and the ball gathers speed enough to roll over its lower rim.
    std::erase(bodies, loaded.body("DynamicSphere").id());
    for (const BodyId id : bodies) {
        CHECK(seesGround(id, -1));
        CHECK_FALSE(loaded.world.body(id).awake());
    }
    const Body light = loaded.world.body(loaded.scene.find("Headlight")->trigger);
    CHECK(distance(light.position(), loaded.body("DynamicCompound").toWorld({1.15f, -0.116f, 0.17f})) < 0.002f);
}

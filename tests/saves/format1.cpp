// Every release must open the format-1 fixture, whole. Neither that file nor this test changes once format 1 has been
// released, so the values here are written out and owe nothing to the code that made the file.
#include "saves/checks.hpp"

#include <keel/io.hpp>

#include <fstream>

using namespace keel;
using namespace keel::test;

namespace {

const File& formatOne() {
    static const File file = io::readFile(KEEL_FIXTURE_FOLDER "/format1.keel").value();
    return file;
}

/// As this release loads it, and as a release with another simulation version would.
World openFormatOne() { return loaded(formatOne(), {.rebuildCaches = GENERATE(false, true)}); }

template <class T>
bool has(std::span<const T> items, const T& item) {
    return std::count(items.begin(), items.end(), item) == 1;
}

std::optional<Hit> hitFromAbove(const World& world, double x, double z) {
    return world.castRay({.origin = {x, 1, z}, .delta = {0, -2, 0}});
}

}  // namespace

TEST_CASE("The format-1 fixture has its settings and its ids", "[format1]") {
    const SaveInfo info = inspectSave(formatOne()).value();
    CHECK(info.formatVersion == 1);
    CHECK(info.simulationVersion == 1);
    World world = openFormatOne();
    CHECK(world.validate());
    CHECK((world.stepCount() == 45 && info.stepCount == 45));
    CHECK((world.bodyCount() == 29 && info.bodyCount == 29));
    CHECK((world.jointCount() == 10 && info.jointCount == 10));
    CHECK((world.softBodyCount() == 4 && info.softBodyCount == 4));
    CHECK(world.gravity() == Vec3{0, -9.5f, 0});
    CHECK(world.stepRate() == 50);

    const ShapeId shape = world.addShape(Sphere{}).value();
    CHECK(shape == ShapeId{info.shapeCount, 2});
    CHECK(world.addBody({.shape = shape}).value() == BodyId{29, 4});
    CHECK(world.addBody({.shape = shape}).value() == BodyId{30, 3});
    CHECK(world.addJoint(BallJoint{.b = {30, 3}}).value() == JointId{10, 3});
    CHECK(add(world, level(2, 1)).id() == SoftBodyId{4, 2});
}

TEST_CASE("The format-1 fixture has its bodies, with what is pending for them", "[format1]") {
    World world = openFormatOne();
    const BodyDef def = world.bodyOf({4, 1}).value();
    CHECK(length(def.position - Pos3{2.5, 6, 2}) < 1e-6);
    CHECK(def.rotation == Quat{0, 0, 0.6f, 0.8f});
    CHECK(def.linearVelocity == Vec3{0.5f, 1, 0});
    CHECK(def.material == Material{0.25f, 0.5f, 0.125f, {0, 0, 0.5f}, 0.75f, Combine::Minimum, Combine::Multiply});
    CHECK((def.density == 700 && def.linearDamping == 0.125f && def.angularDamping == 0.25f &&
           def.gravityScale == 0.75f));
    CHECK(def.userData == 0xFEDCBA9876543210);
    CHECK(def.locks == AxisLocks{.linearZ = true, .angularY = true});
    CHECK(def.filter == Filter{5, 0xFF, -3});
    CHECK((def.mass == 12 && def.centerOfMass == Vec3{0, 0.0625f, 0} && def.inertia == Vec3{1, 2, 1.5f}));
    CHECK((def.inertiaRotation == Quat{0, 0.6f, 0, 0.8f} && !def.allowSleep));

    const BodyView disabled = world.body({5, 1});
    CHECK((!disabled.enabled() && disabled.position() == Pos3{9000000.125, 3, 0}));
    CHECK(disabled.linearVelocity() == Vec3{1, 2, 3});
    CHECK(world.bodyOf({3, 1})->sensor);
    CHECK((!world.body({1, 1}).awake() && world.body({1, 1}).userData() == 11));
    CHECK(world.body({2, 1}).position().y == Approx(1.5).margin(0.01));

    run(world, 1);
    CHECK(world.body({4, 1}).linearVelocity().x == Approx(0.5 + 120.0 / 12 / 50).margin(0.005));
    CHECK(world.body({6, 1}).position() == Pos3{-2.875, 0.5, -3});
    CHECK(!world.body({1, 1}).awake());
}

TEST_CASE("The format-1 fixture has its shapes", "[format1]") {
    World world = openFormatOne();
    const auto shape = [&](std::uint32_t index) { return world.geometryOf({index, 1}).value(); };
    CHECK(shape(0).bounds().max == Vec3{4, 0.5f, 4});
    CHECK((shape(2).type() == ShapeType::Sphere && shape(2).bounds().max.x == 0.4f));
    CHECK((shape(3).type() == ShapeType::Capsule && shape(3).bounds().max == Vec3{0.2f, 0.5f, 0.2f}));
    CHECK((shape(4).type() == ShapeType::Cylinder && shape(4).bounds().max == Vec3{0.3f, 0.2f, 0.3f}));
    const double pyramid = 0.6 * 0.6 * 0.4 / 3;
    CHECK((shape(5).volume() == Approx(pyramid) && shape(5).report().faces == 5));
    const CookReport mesh = shape(6).report();
    CHECK((mesh.faces == 2 && mesh.weldedVertices == 1 && mesh.degenerateTriangles == 1));
    CHECK(shape(7).bounds().max == Vec3{2, 0.25f, 2});
    CHECK(shape(10).massProperties().mass == Approx(2 * 250 * 4.18879 * 0.008 + 1000 * pyramid));

    // The mirrored mesh, a part of the compound, and the heightfield's edit and hole.
    const Hit mirrored = hitFromAbove(world, 18.4, -1.6).value();
    CHECK((mirrored.point.y == Approx(0.2).margin(1e-5) && mirrored.triangle == 2));
    CHECK(world.castRay({.origin = {19.5, -1, -4.5}, .delta = {0, 2, 0}}).value().part == 1);
    CHECK(hitFromAbove(world, 24.5, 4.25).value().point.y == Approx(-0.125));
    CHECK(hitFromAbove(world, 26.5, 4.5).value().point.y == Approx(0.25));
    CHECK_FALSE(hitFromAbove(world, 26.5, 5.5));

    const ShapeId piece = world.body({14, 1}).shape();
    CHECK(world.geometryOf(piece)->type() == ShapeType::Hull);
    world.removeBody({14, 1}).value();
    CHECK_FALSE(world.geometryOf(piece));
}

TEST_CASE("The format-1 fixture has its joints", "[format1]") {
    const World world = openFormatOne();
    const auto ball = world.jointOf<BallJoint>({0, 1}).value();
    CHECK((!ball.a && ball.anchor == Pos3{39.5, 5, 0} && ball.cone == 0.75f && ball.twist == Range{-0.25f, 0.5f}));
    CHECK(ball.frameB.value().anchor == Vec3{-0.5f, 0, 0});
    const auto hinge = world.jointOf<HingeJoint>({1, 1}).value();
    CHECK((hinge.motor.speed == 20 && hinge.motor.maxForce == 1e4f && hinge.options.userData == 7));
    CHECK(world.jointState({1, 1})->angle == Approx(20 * 45.0 / 50).margin(0.5));
    CHECK(world.jointOf<SliderJoint>({2, 1})->limits == Range{-1, INFINITY});
    CHECK(world.jointOf<FixedJoint>({3, 1})->linearSpring.frequency == 8);
    CHECK(world.jointOf<DistanceJoint>({4, 1})->length == 1);
    CHECK(world.jointOf<RotationJoint>({5, 1})->friction == 2.5f);
    CHECK(world.jointOf<WheelJoint>({6, 1})->spring.stiffness == 3e4f);
    const auto gear = world.jointOf<GearJoint>({7, 1}).value();
    CHECK((gear.axisB == Vec3{0, 0, 1} && gear.ratio == 0.5f));
    CHECK(world.jointOf<PulleyJoint>({8, 1})->length == 9);
    const auto six = world.jointOf<SixDofJoint>({9, 1}).value();
    CHECK((six.y.softLimit.value().stiffness == 1e4f && !six.aboutZ.limits && six.options.breakForce == 1e9f));
    CHECK((!six.linearRadius.value().z && six.linearRadius->range == Range{0, 0.75f}));
}

TEST_CASE("The format-1 fixture has the last step's events, and owes the next its own", "[format1]") {
    World world = openFormatOne();
    const BodyId striker{29, 2};
    const BodyId diver{30, 1};
    const Events events = world.events();
    CHECK(has(events.contactBegins, {{0, 1}, striker, 0, 31}));
    CHECK(std::any_of(events.hits.begin(), events.hits.end(), [&](const HitEvent& hit) {
        return hit.b == striker && hit.approachSpeed == Approx(4).margin(0.2);
    }));
    CHECK(has(events.sensorChanges, {{24, 1}, diver, true, 0, 32}));
    CHECK(has(events.jointBreaks, {{10, 2}, {}, diver, 9}));
    CHECK(has(events.moved, {6, 1}));
    REQUIRE(events.tears.size() == 1);
    CHECK(events.tears[0].softBody == SoftBodyId{1, 1});
    CHECK((!events.vertexSplits.empty() && events.tears[0].splitCount == events.vertexSplits.size()));

    world.removeBody({3, 1}).value();
    world.removeBody({27, 1}).value();
    run(world, 1);
    CHECK(has(world.events().contactEnds, {{0, 1}, striker, 0, 31}));
    CHECK(has(world.events().sensorExits, {{24, 1}, diver, 0, 32}));
    CHECK(has(world.events().sensorExits, {{3, 1}, {1, 1}, 0, 11}));
    CHECK(has(world.events().softSensorExits, {{27, 1}, {2, 1}}));
}

TEST_CASE("The format-1 fixture has its water and its soft bodies", "[format1]") {
    const World world = openFormatOne();
    CHECK(world.bodyOf({24, 1})->fluid == Fluid{.density = 800});
    CHECK(world.bodyOf({25, 1})->fluid == Fluid{.density = 1100,
                                                .flow = {0.125f, 0, 0},
                                                .drag = 0.5f,
                                                .waves = {Wave{.amplitude = 0.0625f, .speed = 2}}});
    CHECK(world.softBodyOf({0, 1})->pressure == 500);
    CHECK(world.softBody({0, 1}).volume() > 0.05f);

    const SoftBodyDef flag = world.softBodyOf({1, 1}).value();
    CHECK(flag.vertices.size() > 16);
    CHECK((flag.indices.size() == 54 && flag.pinned.size() == 4 && flag.userData == 21));
    CHECK((flag.wind == Vec3{0, 0, 1.5f} && flag.selfCollision && flag.stretchStiffness == 200 &&
           flag.tearStrain == 0.25f));
    REQUIRE(!flag.attachments.empty());
    CHECK(flag.attachments[0].body == BodyId{28, 1});
    CHECK(length(placeOf(world.softBody({1, 1}), 0) - Pos3{79.5, 3, 0}) < 1e-5);
    CHECK(!world.softBody({2, 1}).awake());
    CHECK(world.softBodyOf({3, 1})->attachments.empty());
}

TEST_CASE("Under its own simulation version the format-1 fixture goes on to the stored hash", "[format1]") {
    std::uint64_t lastStep = 0;
    std::uint64_t hash = 0;
    REQUIRE((std::ifstream(KEEL_FIXTURE_FOLDER "/format1.hash") >> lastStep >> hash).good());
    const SaveInfo info = inspectSave(formatOne()).value();
    REQUIRE(info.resumesExactly == (simulationVersion == 1));
    World world = loaded(formatOne());
    CHECK((world.hash() == info.hash || !info.resumesExactly));
    run(world, static_cast<int>(lastStep - world.stepCount()));
    CHECK(world.validate());
    INFO("A change of results must raise simulationVersion.");
    CHECK((world.hash() == hash || !info.resumesExactly));
}

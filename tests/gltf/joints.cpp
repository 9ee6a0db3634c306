// Limits and drives.
#include "gltf/scene_file.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

const std::string lockedPoint = "{'linearAxes':[0,1,2],'min':0,'max':0}";
const std::string lockedTurn = "{'angularAxes':[0,1,2],'min':0,'max':0}";

/// A cube of 2 kg, which is node 1, held to the world by the joint of node 0.
SceneFile held(const std::string& limits, const std::string& drives = "", const std::string& motion = "") {
    return {.nodes = listOf({node("'joint':{'connectedNode':1,'joint':0}"),
                             node("'motion':{'mass':2" + motion + "}," + cubeCollider)}),
            .shared = "'physicsJoints':[{'limits':[" + limits + "],'drives':[" + drives + "]}]"};
}

float angleOf(Quat q) { return 2 * std::atan2(length({q.x, q.y, q.z}), std::abs(q.w)); }

/// The greatest that `measure` gives in two seconds.
template <class Measure>
float greatest(const SceneFile& file, Measure measure) {
    Loaded loaded(file);
    float most = 0;
    for (int step = 0; step < 120; ++step) {
        loaded.run(1);
        most = std::max(most, measure(loaded.body(1)));
    }
    return most;
}

}  // namespace

TEST_CASE("Several axes make one radial limit") {
    const std::string thrown = ",'linearVelocity':[3,0,3],'angularVelocity':[2,1,2]";
    CHECK(greatest(held("{'linearAxes':[0,1,2],'max':1}", "", thrown),
                   [](Body b) { return distance(b.position(), {}); }) == Approx(1).margin(0.005));
    CHECK(greatest(held("{'linearAxes':[2,0],'max':1}", "", thrown), [](Body b) {
              return distance(b.position(), {0, b.position().y, 0});
          }) == Approx(1).margin(0.005));
    CHECK(greatest(held("{'angularAxes':[0,2],'max':0.5}", "", thrown), [](Body b) {
              return std::acos(rotate(b.rotation(), {0, 1, 0}).y);
          }) == Approx(0.5).margin(0.005));
    CHECK(greatest(held("{'angularAxes':[0,1,2],'max':0.5}", "", thrown),
                   [](Body b) { return angleOf(b.rotation()); }) == Approx(0.5).margin(0.005));
}

TEST_CASE("A hinge about any axis turns as far as its limit") {
    const auto [axis, others, spin] = GENERATE(table<std::string, std::string, std::string>(
        {{"0", "1,2", "[4,0,0]"}, {"1", "0,2", "[0,4,0]"}, {"2", "0,1", "[0,0,4]"}}));
    const std::string most = GENERATE("0.5", "2.95");
    const SceneFile file = held(listOf({lockedPoint, "{'angularAxes':[" + others + "],'min':0,'max':0}",
                                        "{'angularAxes':[" + axis + "],'min':-0.1,'max':" + most + "}"}),
                                "", ",'angularVelocity':" + spin);
    CHECK(greatest(file, [](Body b) { return angleOf(b.rotation()); }) == Approx(std::stod(most)).margin(0.005));
}

TEST_CASE("A lone angular limit is on the twist, however far the axis has swung") {
    Loaded loaded(held("{'angularAxes':[1],'min':-0.2,'max':0.2}", "", ",'gravityFactor':0"));
    const Quat swing = axisAngle(normalized({1, 0, 1}), 1.5f);
    loaded.body(1).setPose({}, swing).value();
    loaded.body(1).setAngularVelocity(rotate(swing, {0, 1, 0})).value();
    loaded.run(20);
    const Quat q = loaded.body(1).rotation();
    CHECK(2 * std::atan2(q.y, q.w) == Approx(0.2).margin(0.005));
}

TEST_CASE("A soft limit within a hard one, on one axis, both hold") {
    const std::string rail = listOf({lockedTurn, "{'linearAxes':[1],'min':-1,'stiffness':100,'damping':30}"});
    Loaded soft(held(rail));
    soft.run(180);
    CHECK(soft.body(1).position().y == Approx(-1 - g / 50).margin(0.003));
    Loaded both(held(rail + ",{'linearAxes':[1],'min':-1.1},{'linearAxes':[1],'min':-5,'max':1}"));
    both.run(180);
    CHECK(both.body(1).position().y == Approx(-1.1).margin(0.001));
    CHECK(both.scene.joints.size() == 2);
}

TEST_CASE("A drive is a damped spring, by force or by acceleration") {
    const auto [mode, mass] = GENERATE(table<std::string, double>({{"force", 2}, {"acceleration", 1}}));
    const double unit = GENERATE(1.0, 0.5);
    const std::string drive =
        "{'type':'linear','axis':1,'mode':'" + mode + "','positionTarget':2,'stiffness':100,'damping':20";
    Loaded loaded(held(lockedTurn, drive + "}"), {.scale = unit});
    for (int step = 0; step < 180; ++step) {
        loaded.body(1).wake().value();  // It could sleep at the top of its slow overshoot.
        loaded.run(1);
    }
    CHECK(loaded.body(1).position().y == Approx(2 * unit - mass * g / 100).margin(0.003));

    Loaded weak(held(lockedTurn, drive + ",'maxForce':10}"), {.scale = unit});
    weak.run(30);
    CHECK(weak.body(1).linearVelocity().y == Approx((5 * unit - g) / 2).epsilon(0.002));
}

TEST_CASE("Coordinates are those of the connected node in the joint's, also when that one is the world") {
    SceneFile file = held(listOf({lockedPoint, "{'angularAxes':[0,1],'min':0,'max':0}"}),
                          "{'type':'angular','mode':'acceleration','axis':2,'velocityTarget':2,'damping':1}");
    const float way = GENERATE(1.0f, -1.0f);
    if (way < 0)
        file.nodes = listOf({"{}", node(freeCube + ",'joint':{'connectedNode':0,'joint':0}")});
    Loaded loaded(file);
    loaded.run(60);
    CHECK(loaded.body(1).angularVelocity().z == Approx(way * 2 * (1 - std::exp(-1.0))).epsilon(0.003));
    CHECK(distance(loaded.body(1).position(), {}) < 1e-4f);
}

TEST_CASE("A joint's bodies collide only if it says so") {
    const auto [flag, rest] = GENERATE(table<std::string, double>({{"false", -3}, {"true", 1}}));
    Loaded loaded({.nodes = listOf({node(cubeCollider, "'children':[1]"),
                                    node("'joint':{'connectedNode':2,'joint':0,'enableCollision':" + flag + "}"),
                                    node(freeCube, "'translation':[0,2,0]")}),
                   .shared = "'physicsJoints':[{'limits':[{'linearAxes':[1],'min':-3}]}]"});
    loaded.run(90);
    CHECK(loaded.body(2).position().y == Approx(rest).margin(0.005));
}

TEST_CASE("A joint within one body is left out") {
    const Loaded loaded(
        {.nodes = node(freeCube + ",'joint':{'connectedNode':0,'joint':0}"), .shared = "'physicsJoints':[{}]"});
    CHECK(loaded.world.jointCount() == 0);
    CHECK(loaded.warns("cannot move apart"));
}

// Motions, materials, filters and triggers, and the way back to the nodes.
#include "gltf/scene_file.hpp"

#include <cfenv>

using namespace keel;
using namespace keel::test;

namespace {

const std::string quarterAboutY = "'rotation':[0,0.70710678,0,0.70710678]";

std::string cubeWith(const std::string& field) { return "'collider':{'geometry':{'shape':0}," + field + "}"; }

Pos3 placed(const io::GltfMatrix& m, Vec3 p) {
    return {m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12], m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
            m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
}

}  // namespace

TEST_CASE("A motion's fields are in its node's space") {
    Loaded loaded({.nodes = listOf({"{'children':[1],'scale':[2,2,2]," + quarterAboutY + "}",
                                    node("'motion':{'mass':3,'centerOfMass':[0,0,0.25],'inertiaDiagonal':[1,2,4],"
                                         "'inertiaOrientation':[0,0,0.70710678,0.70710678],'linearVelocity':[0,0,1],"
                                         "'angularVelocity':[1,0,0],'gravityFactor':-0.5}," +
                                             cubeCollider,
                                         "'translation':[0,0,1]")})});
    const Body body = loaded.body(1);
    CHECK(body.mass() == 3);
    CHECK(distance(body.position(), {2, 0, 0}) < 1e-6f);
    CHECK(distance(body.centerOfMass(), {2.5, 0, 0}) < 1e-6f);
    CHECK(distance(body.angularMomentum(), {0, 0, -2}) < 1e-5f);
    loaded.run(60);
    CHECK(distance(body.linearVelocity(), {1, g / 2, 0}) < 1e-3f);
}

TEST_CASE("Colliders below a motion make one body, unless they have a motion of their own") {
    Loaded loaded(
        {.nodes = listOf({node("'motion':{}", "'children':[1,2,3]"), node(cubeCollider, "'translation':[3,0,0]"),
                          node(cubeCollider, "'scale':[2,1,1]"), node(freeCube, "'translation':[0,5,0]")})});
    CHECK(loaded.world.bodyCount() == 2);
    CHECK(loaded.body(1).id() == loaded.body(0).id());
    CHECK(loaded.body(0).mass() == Approx(3000));
    CHECK(distance(loaded.body(0).centerOfMass(), {1, 0, 0}) < 1e-6f);
    CHECK(loaded.body(3).mass() == Approx(1000));
    CHECK(loaded.scene.warnings.empty());
}

TEST_CASE("A mass or inertia of zero is infinite") {
    const auto struck = [](const std::string& motion) {
        Loaded loaded({.nodes = node("'motion':{" + motion + "}," + cubeCollider)});
        if (loaded.body(0).type() == BodyType::Dynamic)
            loaded.body(0).applyImpulse({0, 0, 2}, {1, 1, 0}).value();
        loaded.run(1);
        return std::pair(loaded.body(0).linearVelocity().z, loaded.body(0).angularVelocity());
    };
    CHECK(struck("'mass':0") == std::pair(0.0f, Vec3{}));
    CHECK(struck("'mass':2,'inertiaDiagonal':[0,0,0]") == std::pair(1.0f, Vec3{}));
    const auto [speed, spin] = struck("'mass':0,'inertiaDiagonal':[0,4,0]");
    CHECK(speed == 0);
    CHECK(distance(spin, {0, -0.5, 0}) < 1e-6f);
}

TEST_CASE("A kinematic body turns about its centre of mass") {
    Loaded loaded(
        {.nodes = node("'motion':{'isKinematic':true,'centerOfMass':[2,0,0],'angularVelocity':[0,0,3.14159265]}," +
                       cubeCollider)});
    loaded.run(60);
    CHECK(distance(placed(loaded.scene.worldMatrix(loaded.world, 0), {}), {4, 0, 0}) < 1e-3f);
    CHECK(loaded.world.overlapPoint({{4, 0, 0}}) == 1);
}

TEST_CASE("A body with no collider falls, and meets nothing") {
    Loaded loaded({.nodes = listOf({node("'motion':{}", "'translation':[0,1,0]"), floorNode})});
    CHECK(loaded.warns("no collider"));
    CHECK(loaded.world.overlapPoint({{0, 1, 0}}) == 0);
    loaded.run(60);
    CHECK(loaded.body(0).linearVelocity().y == Approx(-g));
}

TEST_CASE("Materials are read with their defaults, a part at a time") {
    Loaded loaded({.nodes = listOf({node("'motion':{}," + cubeWith("'physicsMaterial':0"), "'children':[1]"),
                                    node(cubeWith("'physicsMaterial':1"), "'translation':[2,0,0]"),
                                    node(cubeCollider, "'translation':[4,0,0]")}),
                   .shared = "'physicsMaterials':[{},{'staticFriction':0.75,'dynamicFriction':0.25,'restitution':2,"
                             "'frictionCombine':'multiply','restitutionCombine':'minimum'}]"},
                  {}, {.material = {.friction = 0.125f}});
    const auto at = [&](double x) { return loaded.world.castRay({{x, 2, 0}, {0, -2, 0}}).value().material; };
    CHECK(at(0) == Material{0.6f, 0, 0.01f, {}, std::nullopt, Combine::WeakAverage, Combine::WeakAverage});
    CHECK(at(2) == Material{0.25f, 1, 0.01f, {}, 0.75f, Combine::Multiply, Combine::Minimum});
    CHECK(at(4) == Material{.friction = 0.125f});
    CHECK(loaded.warns("physicsMaterials[1]: a restitution above 1"));
}

TEST_CASE("Filters' bits agree with their systems") {
    Random random(GENERATE(1U, 2U, 3U, 4U));
    struct Rule {
        std::uint32_t own, listed;
        bool allows;
        bool accepts(const Rule& other) const { return ((listed & other.own) != 0) == allows; }
    };
    const auto names = [](std::uint32_t bits) {
        std::string list;
        for (int i = 0; i < 5; ++i)
            list += (bits >> i & 1) != 0 ? (list.empty() ? "'s" : ",'s") + std::to_string(i) + "'" : "";
        return "[" + list + "]";
    };
    const auto below = [&](float end) { return static_cast<std::uint32_t>(random.between(0, end)); };
    std::vector<Rule> rules;
    std::string list;
    for (int i = 0; i < 30; ++i) {
        const Rule& rule = rules.emplace_back(Rule{below(32), below(32), below(2) == 0});
        list += (i == 0 ? "{'collisionSystems':" : ",{'collisionSystems':") + names(rule.own) +
                (rule.allows ? ",'collideWithSystems':" : ",'notCollideWithSystems':") + names(rule.listed) + "}";
    }
    const SceneFile file{.nodes = floorNode, .shared = "'collisionFilters':[" + list + "]"};
    Loaded loaded(file);
    std::vector<Filter> filters = loaded.scene.filters;
    rules.push_back({0, 0, false});
    filters.push_back(loaded.body(0).filter());
    const auto meet = [](const Filter& a, const Filter& b) {
        return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
    };
    for (size_t i = 0; i < rules.size(); ++i) {
        for (size_t k = 0; k <= i; ++k)
            REQUIRE(meet(filters[i], filters[k]) == (rules[i].accepts(rules[k]) && rules[k].accepts(rules[i])));
        CHECK(meet(filters[i], Filter{}));
    }
    CHECK(loaded.scene.warnings.empty());
    CHECK(Loaded(file, {}, {.highestFilterBit = 2}).warns("bits ran out"));
}

TEST_CASE("Each collider of a body keeps its own filter") {
    Loaded loaded(
        {.nodes = listOf({node("'motion':{'mass':6}", "'children':[1,2,3],'translation':[0,4,0]"),
                          node(cubeWith("'collisionFilter':0"), "'translation':[0,-1,0]"),
                          node(cubeCollider, "'translation':[0,1,0],'scale':[3,1,3]"),
                          node(cubeWith("'collisionFilter':1"), "'translation':[0,-0.5,0]"),
                          node("'collider':{'geometry':{'shape':1},'collisionFilter':2}", "'translation':[0,-0.5,0]")}),
         .shared =
             "'collisionFilters':[{'notCollideWithSystems':['ground']},"
             "{'collisionSystems':['ghost']},{'collisionSystems':['ground'],'notCollideWithSystems':['ghost']}]"});
    CHECK(loaded.body(1).mass() + loaded.body(2).mass() + loaded.body(3).mass() == Approx(6));
    CHECK(loaded.warns("welded"));
    loaded.run(120);
    for (const std::uint32_t part : {1U, 2U, 3U})
        CHECK(distance(loaded.body(part).position(), {0, -0.5, 0}) < 0.01f);
    CHECK(loaded.world.awakeBodyCount() == 0);
}

TEST_CASE("A compound trigger is one sensor") {
    const std::string cubeTrigger = "'trigger':{'geometry':{'shape':0}}";
    Loaded loaded(
        {.nodes = listOf({node("'trigger':{'nodes':[1,2]}", "'children':[1,2,3]"), node(cubeTrigger),
                          node(cubeTrigger, "'translation':[0,-1,0]"), node(cubeTrigger, "'translation':[0,-4,0]"),
                          node(freeCube, "'translation':[0,2,0]")})});
    const std::vector<io::GltfNode>& nodes = loaded.scene.nodes;
    CHECK(nodes[2].trigger == nodes[0].trigger);
    std::vector<BodyId> entered;
    for (int step = 0; step < 90; ++step) {
        loaded.run(1);
        for (const SensorChange& change : loaded.world.events().sensorChanges) {
            if (change.entered)
                entered.push_back(change.sensor);
        }
    }
    CHECK(entered == std::vector{nodes[0].trigger, nodes[3].trigger});
    CHECK(loaded.body(4).linearVelocity().y == Approx(-1.5 * g));
}

TEST_CASE("A part's filter that its compound trigger overrides is a warning") {
    const bool ownFilter = GENERATE(false, true);
    const std::string part =
        std::string("'trigger':{'geometry':{'shape':0}") + (ownFilter ? ",'collisionFilter':1}" : "}");
    Loaded loaded({.nodes = listOf({node("'trigger':{'nodes':[1],'collisionFilter':0}", "'children':[1]"), node(part)}),
                   .shared = "'collisionFilters':[{'collisionSystems':['a'],'collideWithSystems':['a']},"
                             "{'collisionSystems':['b'],'collideWithSystems':['b']}]"});
    CHECK(loaded.warns("take its filter") == ownFilter);
}

TEST_CASE("A trigger rides on its body, which it neither sees nor slows") {
    const std::string kind =
        GENERATE("'isKinematic':true", "'gravityFactor':0", "'gravityFactor':0,'inertiaDiagonal':[0,0,0]");
    Loaded loaded(
        {.nodes =
             listOf({node("'motion':{" + kind + ",'linearVelocity':[1,0,0],'angularVelocity':[0,2,0]}," + cubeCollider,
                          "'children':[1]"),
                     node("'trigger':{'geometry':{'shape':0}}", "'translation':[0,0.5,0.75],'rotation':[0.6,0,0,0.8]"),
                     node("'collider':{'geometry':{'shape':2}}", "'translation':[3,1.3,0]")})});
    const Body sensor = loaded.world.body(loaded.scene.nodes[1].trigger);
    std::vector<BodyId> seen;
    for (int step = 0; step < 240; ++step) {
        loaded.run(1);
        REQUIRE(distance(sensor.position(), loaded.body(0).toWorld({0, 0.5f, 0.75f})) < 1e-3f);
        for (const SensorChange& change : loaded.world.events().sensorChanges)
            seen.push_back(change.visitor);
    }
    CHECK(seen == std::vector(2, loaded.body(2).id()));
    CHECK(distance(loaded.body(0).position(), {4, 0, 0}) < 1e-3f);
    CHECK(distance(loaded.body(0).angularVelocity(), {0, 2, 0}) < 1e-3f);
}

TEST_CASE("A scene takes the reader's units and axes, and the game's pose") {
    const SceneFile file{
        .nodes = node("'motion':{'inertiaDiagonal':[1e4,1e4,1e4],'linearVelocity':[0,100,0]}," + cubeCollider,
                      "'translation':[0,0,300],'scale':[100,100,200]")};
    Loaded loaded(file, {.scale = 0.01, .up = io::UpAxis::Z},
                  {.pose = {{1e7, 0, 0}, axisAngle({0, 1, 0}, 90 * degree)}, .density = 5});
    CHECK(distance(loaded.body(0).position(), {1e7, 3, 0}) < 1e-5f);
    CHECK(distance(loaded.body(0).linearVelocity(), {-1, 0, 0}) < 1e-5f);
    CHECK(loaded.body(0).mass() == Approx(10));
    CHECK(loaded.body(0).massProperties().inertia.x == Approx(1));
    CHECK(loaded.world.overlapPoint({{1e7, 3.9, 0}}) == 1);
    CHECK(distance(loaded.scene.localTransform(loaded.world, 0).translation, {0, 0, 300}) < 1e-3f);
}

TEST_CASE("Local transforms compose to where the bodies are") {
    const std::string spinning = "'motion':{'angularVelocity':[1,2,3],'centerOfMass':[0.1,0,0]}," + cubeCollider;
    Loaded loaded(
        {.nodes = listOf({"{'children':[1],'matrix':[0,2,0,0, 2,0,0,0, 0,0,2,0, 1,2,3,1]}",
                          node(spinning, "'children':[2],'scale':[1.5,-1.5,1.5]," + quarterAboutY),
                          "{'children':[3],'translation':[4,0,0]}",
                          node(spinning, "'translation':[0,5,0],'scale':[1,2,-3],'rotation':[0.6,0,0,0.8]")})});
    const io::GltfTransform start = loaded.scene.localTransform(loaded.world, 3);
    CHECK(distance(start.translation, {0, 5, 0}) < 1e-5f);
    CHECK(std::abs(0.6f * start.rotation.x + 0.8f * start.rotation.w) == Approx(1));
    const Vec3 corner{0.5f, 0.5f, 0.5f};
    const Vec3 inBody = loaded.body(3).toLocal(placed(loaded.scene.worldMatrix(loaded.world, 3), corner));
    loaded.run(40);
    Vec3 point = corner;
    for (std::uint32_t at = 3; at != noIndex; at = loaded.scene.nodes[at].parent) {
        const auto [move, turn, scale] = loaded.scene.localTransform(loaded.world, at);
        point = rotate(turn, {point.x * scale.x, point.y * scale.y, point.z * scale.z}) + (move - Pos3{});
    }
    CHECK(distance(point, loaded.body(3).toWorld(inBody)) < 1e-4f);
    CHECK(loaded.scene.nodes[2].carrier == loaded.body(1).id());
    CHECK_FALSE(loaded.scene.nodes[2].hasMotion);
}

TEST_CASE("What is ignored is a warning, with names escaped") {
    const Loaded loaded({.nodes = listOf({"{'children':[1]}", node("'collider':{'geometry':{'node':1}}",
                                                                   "'mesh':0,'skin':0,'name':'a\\u001b[2J'")}),
                         .more = ",'animations':[{'channels':[{'target':{'node':0,'path':'scale'}}]}]"});
    CHECK(loaded.warns("nodes[1] \"a\\x1B[2J\": its animation is ignored"));
    CHECK(loaded.warns("skin"));
    CHECK(loaded.scene.nodes[1].name == "a\x1b[2J");
}

TEST_CASE("A scene runs alike whatever the host's rounding mode, and after a save") {
    SceneFile file{
        .nodes = listOf({floorNode,
                         node("'motion':{'inertiaDiagonal':[90,0,70],'linearVelocity':[1.1,0,0]},'collider':{'geometry'"
                              ":{'mesh':0},'physicsMaterial':0}",
                              "'scale':[0.3,0.7,0.3],'translation':[0.1,0.3,0],'children':[2]," + quarterAboutY),
                         node("'trigger':{'geometry':{'shape':2}},'joint':{'connectedNode':3,'joint':0}",
                              "'rotation':[0.1,0.2,0.3,0.4]"),
                         node(freeCube, "'translation':[0,2.1,0.7]")}),
        .shared = "'physicsMaterials':[{'staticFriction':0.9,'frictionCombine':'maximum'}],"
                  "'physicsJoints':[{'limits':[{'linearAxes':[0,1,2],'max':1.3,'stiffness':3e4}],"
                  "'drives':[{'type':'angular','axis':0,'velocityTarget':1.7,'damping':900,'maxForce':300}]}]"};
    setCubes(file, {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}});
    Loaded plain(file);
    std::fesetround(FE_UPWARD);
    Loaded rounded(file);
    std::fesetround(FE_TONEAREST);
    rounded.run(25);
    World resumed = World::load(rounded.world.save().value()).value();
    run(resumed, 35);
    plain.run(60);
    CHECK(resumed.hash() == plain.world.hash());
}

TEST_CASE("A scene can be unloaded") {
    Loaded loaded({.nodes = listOf({floorNode, node(freeCube + ",'trigger':{'geometry':{'shape':2}}")})});
    loaded.world.removeBodies(loaded.scene.bodies).value();
    for (const ShapeId shape : loaded.scene.shapes)
        loaded.world.removeShape(shape).value();
    CHECK(loaded.world.bodyCount() + loaded.world.jointCount() == 0);
}

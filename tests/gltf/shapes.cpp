// Colliders' geometry, and levels.
#include "gltf/scene_file.hpp"

#include <numbers>

using namespace keel;
using namespace keel::test;

namespace {

constexpr double halfTurn = std::numbers::pi;

Loaded withShape(const std::string& shape, const std::string& own = "", const std::string& physics = freeCube) {
    return Loaded({.nodes = node(physics, own), .shapes = shape});
}

/// The height of the first surface under a point.
std::optional<double> groundAt(const World& world, double x, double z, double from = 50) {
    const std::optional<Hit> hit = world.castRay({{x, from, z}, {0, -100, 0}});
    return hit ? std::optional(hit->point.y) : std::nullopt;
}

}  // namespace

TEST_CASE("Implicit shapes have their volumes, and a warning if they are approximated") {
    const auto [shape, own, type, volume, rough] = GENERATE(table<std::string, std::string, ShapeType, double, bool>({
        {"{'type':'sphere'}", "", ShapeType::Sphere, halfTurn / 6, false},
        {"{'type':'sphere','sphere':{'radius':1}}", "'scale':[2,-2,2]", ShapeType::Sphere, halfTurn * 32 / 3, false},
        {"{'type':'box','box':{'size':[1,2,3]}}", "'scale':[1,-2,3]", ShapeType::Box, 36, false},
        {"{'type':'capsule'}", "", ShapeType::Capsule, halfTurn / 32 + halfTurn / 48, false},
        {"{'type':'cylinder'}", "'scale':[2,3,2]", ShapeType::Cylinder, halfTurn * 3 / 8, false},
        {"{'type':'sphere'}", "'scale':[1,2,3]", ShapeType::Hull, halfTurn, true},
        {"{'type':'cylinder'}", "'scale':[2,1,1]", ShapeType::Hull, halfTurn / 16, true},
        {"{'type':'cylinder','cylinder':{'height':3,'radiusTop':0,'radiusBottom':1}}", "", ShapeType::Hull, halfTurn,
         true},
        // The smaller ball lies within the larger.
        {"{'type':'capsule','capsule':{'radiusTop':1}}", "", ShapeType::Hull, halfTurn * 4 / 3, true},
        // A cone of half-angle 30° on a ball.
        {"{'type':'capsule','capsule':{'height':2,'radiusTop':0,'radiusBottom':1}}", "", ShapeType::Hull,
         halfTurn * 1.5, true},
    }));
    INFO(shape << own);
    Loaded loaded = withShape(shape, own);
    CHECK(loaded.shape(0).type() == type);
    CHECK(loaded.body(0).mass() == Approx(1000 * volume).epsilon(rough ? 0.04 : 1e-5));
    CHECK(loaded.scene.warnings.size() == (rough ? 1 : 0));
}

TEST_CASE("A negative scale does not turn a cone over") {
    const std::string own = GENERATE("", "'scale':[1,-1,1]", "'scale':[-1,-1,1]");
    Loaded cone = withShape("{'type':'cylinder','cylinder':{'height':4,'radiusTop':0,'radiusBottom':1}}", own);
    CHECK(distance(cone.body(0).centerOfMass(), {0, -1, 0}) < 1e-4f);
}

TEST_CASE("Shear is baked into a box") {
    Loaded loaded({.nodes = listOf({"{'scale':[3,1,1],'children':[1]}",
                                    node(cubeCollider, "'rotation':[0,0,0.38268343,0.92387953]")})});
    CHECK(loaded.shape(1).volume() == Approx(3));
    const double reach = std::sqrt(0.5);
    for (const double x : {-2.0, 0.3, 1.5})
        CHECK(groundAt(loaded.world, x, 0).value() == Approx(reach - std::abs(x) / 3).margin(1e-4));
    CHECK(loaded.scene.warnings.empty());
}

TEST_CASE("A scale of zero disables a shape, and an unknown shape is left out") {
    CHECK(withShape("{'type':'box'}", "'scale':[0,0,0]", cubeCollider).world.bodyCount() == 0);
    CHECK(withShape("{'type':'box'}", "'scale':[1,0,1]", cubeCollider).warns("raised"));
    const Loaded unknown = withShape("{'type':'torus'}", "", cubeCollider);
    CHECK(unknown.world.bodyCount() == 0);
    CHECK(unknown.warns("shapes[0]: a shape of an unknown type"));
}

TEST_CASE("A plane has its size and its sides") {
    const Loaded finite = withShape("{'type':'plane','plane':{'sizeX':2,'sizeZ':6}}", "'scale':[2,-1,1]", cubeCollider);
    CHECK(groundAt(finite.world, 1.9, 2.9) == 0);
    CHECK_FALSE(groundAt(finite.world, 2.1, 0));
    CHECK_FALSE(finite.world.castRay({{0, -1, 0}, {0, 2, 0}}));
    CHECK(finite.scene.warnings.empty());

    Loaded endless(
        {.nodes = listOf({node("'collider':{'geometry':{'shape':1}}"), node(freeCube, "'translation':[900,2,-900]")}),
         .shapes = "{'type':'box'},{'type':'plane','plane':{'doubleSided':true}}"});
    CHECK(endless.world.castRay({{0, -1, 0}, {0, 2, 0}}));
    CHECK(endless.warns("endless plane"));
    endless.run(90);
    CHECK(endless.body(1).position().y == Approx(0.5).margin(0.001));
}

TEST_CASE("Shapes may stand in the root, as in the draft of glTF 2.1") {
    SceneFile file{.nodes = node(freeCube), .more = ",'shapes':[{'type':'capsule'}]"};
    World world;
    const io::GltfScene scene =
        io::loadGltf(world, bytesOf(replaced(file.glb(), "KHR_implicit", "KHR_whatever"))).value();
    CHECK(world.geometryOf(scene.shapes.at(0))->type() == ShapeType::Capsule);
}

TEST_CASE("A geometry node brings its children, and not its own transform") {
    SceneFile file{.nodes =
                       listOf({node("'collider':{'geometry':{'node':1}}", "'translation':[0,1,0]"),
                               "{'mesh':0,'translation':[7,7,7],'children':[2]}", "{'mesh':0,'translation':[3,2,0]}"}),
                   .more = ",'scenes':[{'nodes':[0]}]"};
    setCubes(file, {{0, 0, 0}});
    const Loaded loaded(file);
    CHECK(groundAt(loaded.world, 0.5, 0.5).value() == Approx(2));
    CHECK(groundAt(loaded.world, 3.5, 0.5).value() == Approx(4));
    CHECK_FALSE(groundAt(loaded.world, 2, 0.5));
    CHECK_FALSE(loaded.scene.nodes[1].inScene);
}

TEST_CASE("A dynamic mesh keeps its hollows") {
    SceneFile file{.nodes = node("'motion':{},'collider':{'geometry':{'mesh':0}}")};
    std::vector<Vec3> cubes;
    SECTION("an L") { cubes = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}, {0, 0, 2}}; }
    SECTION("a ring") {
        cubes = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}, {2, 0, 1}, {0, 0, 2}, {1, 0, 2}, {2, 0, 2}};
    }
    SECTION("a U") { cubes = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}, {2, 0, 1}, {0, 0, 2}, {2, 0, 2}}; }
    setCubes(file, cubes);
    Loaded loaded(file);
    CHECK(loaded.shape(0).volume() == Approx(cubes.size()).epsilon(1e-4));
    CHECK_FALSE(groundAt(loaded.world, 1.2, 1.2));
    for (const Vec3& cube : cubes)
        CHECK(groundAt(loaded.world, cube.x + 0.4, cube.z + 0.7).value() == Approx(1));
    CHECK(loaded.warns("cut into convex parts"));

    file.nodes = node("'motion':{},'collider':{'geometry':{'mesh':0,'convexHull':true}}");
    Loaded hull(file);
    CHECK(groundAt(hull.world, 1.2, 1.2).value() == Approx(1));
    CHECK(hull.scene.warnings.empty());
}

TEST_CASE("A dynamic mesh of convex pieces is exact, mirrored or not") {
    SceneFile file{.nodes = node("'motion':{},'collider':{'geometry':{'mesh':0}}", GENERATE("", "'scale':[-1,1,1]"))};
    setCubes(file, {{0, 0, 0}, {0, 1, 0}, {0, 0, 3}});
    Loaded loaded(file);
    CHECK(loaded.body(0).mass() == Approx(3000));
    CHECK(loaded.scene.warnings.empty());
}

TEST_CASE("A flat dynamic mesh is a plate, and one with no area is left out") {
    SceneFile file{.nodes = node("'motion':{},'collider':{'geometry':{'mesh':0}}")};
    CHECK(Loaded(file).body(0).mass() == Approx(1).epsilon(0.01));
    file.vertices = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    file.nodes = node("'collider':{'geometry':{'mesh':0}}");
    CHECK(Loaded(file).warns("no area"));
}

TEST_CASE("A file with no physics is a level, whose instances share their shape") {
    SceneFile file{.nodes =
                       listOf({"{'mesh':0,'name':'crate'}", "{'mesh':0,'translation':[5,1,0],'rotation':[0,0.6,0,0.8]}",
                               "{'mesh':0,'translation':[-5,0,0],'scale':[-2,3,1]}", "{}"})};
    setCubes(file, {{0, 0, 0}});
    Loaded level(file, {}, {.twoSided = false});
    REQUIRE(level.scene.bodies.size() == 3);
    CHECK(level.scene.shapes.size() == 2);
    CHECK(level.body(0).shape() == level.body(1).shape());
    CHECK(level.body("crate").type() == BodyType::Static);
    CHECK(groundAt(level.world, 5.5, 0).value() == Approx(2));
    CHECK(groundAt(level.world, -6.9, 0.5).value() == Approx(3));
    CHECK_FALSE(groundAt(level.world, -6.9, 0.5, 1));
    CHECK(groundAt(Loaded(file).world, -6.9, 0.5, 1).value() == Approx(0).margin(1e-5));
    CHECK(level.scene.nodeOf(level.body(2).id()) == 2);
    CHECK(level.scene.nodeOf({}) == noIndex);
    CHECK(level.scene.find("barrel") == nullptr);

    file.nodes = "";
    CHECK(groundAt(Loaded(file).world, 0.5, 0.5).value() == Approx(1));
}

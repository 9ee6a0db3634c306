#include "engines/keel_engine.hpp"
#include "measure/overlap.hpp"
#include "scenes/mesh_guess.hpp"
#include "scenes/scaling.hpp"
#include "support/catch.hpp"

namespace keel::bench {
namespace {

std::ptrdiff_t awakeIn(const Scene& scene) { return std::ranges::count_if(scene.setup.bodies, &BodySpec::startsAwake); }

MeshSpec flatSquare(float width) { return meshOf({.samples = 2, .cellSize = width, .heights = std::vector<float>(4)}); }

}  // namespace

TEST_CASE("Scenes have their stated bodies, and none starts inside another") {
    const std::pair<Scene, std::ptrdiff_t> scenes[] = {
        {pyramids(), 3520},           {bigPyramid(), 1830}, {boxPile(), 2940},  {hullPile(), 2016}, {terrain(), 1600},
        {smallPile(), 150},           {ragdolls(), 1100},   {jointNet(), 3480}, {cars(), 500},      {floaters(), 2000},
        {level(flatSquare(10)), 1000}};
    for (const auto& [scene, bodies] : scenes) {
        CHECK(awakeIn(scene) == bodies);
        std::vector<Pose> poses;
        for (const BodySpec& body : scene.setup.bodies)
            poses.push_back({body.position, body.rotation});
        CHECK(deepestOverlap(scene.setup, poses) < 1e-9);
    }

    const Scene town = asleep();
    CHECK(awakeIn(town) == 50);
    CHECK(town.setup.bodies.size() - town.twin.value().setup.bodies.size() == 100'000);
}

TEST_CASE("The tenfold scenes have ten times the bodies, and growth counts both worlds' memory") {
    CHECK(awakeIn(pyramidsTenfold()) == 35'200);
    CHECK(awakeIn(boxPileTenfold()) == 29'700);
    CHECK(awakeIn(levelMeshTenfold()) == 16'000);
    CHECK(growth(keelEngine(), smallPile().setup, smallPile().setup, 2).peakMemory == 1);
    CHECK(growth(keelEngine(), smallPile().setup, bigPyramid().setup, 2).peakMemory > 2);
}

TEST_CASE("The rain is aimed at the mesh") {
    const Scene scene = level({.vertices = {{100, 7, 0}, {100, 9, 30}, {130, 7, 0}}, .indices = {0, 1, 2}});
    for (const BodySpec& body : std::span(scene.setup.bodies).subspan(1))
        REQUIRE(scene.ground.surface->isCrossed(body.position, {body.position.x, 0, body.position.z}));
    CHECK_THROWS(level(flatSquare(1)));
}

TEST_CASE("A mesh's units and up axis are guessed") {
    CHECK(guessScale(flatSquare(40)) == 1);
    CHECK(guessScale(flatSquare(4000)) == 0.01);
    CHECK(guessScale(meshOf({.samples = 100, .cellSize = 10, .heights = std::vector<float>(10'000)})) == 1);

    const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    CHECK(guessUpAxis({corners, {0, 2, 3}}) == 'x');
    CHECK(guessUpAxis({corners, {0, 3, 1}}) == 'y');
    CHECK(guessUpAxis({corners, {0, 1, 2}}) == 'z');
    CHECK(guessUpAxis({corners, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}}) == 'y');
}

}  // namespace keel::bench

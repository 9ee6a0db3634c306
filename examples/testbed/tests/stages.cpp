#include "scenes/catalogue.hpp"
#include "support/temporary_folder.hpp"
#include "tests/using.hpp"

#include <keel/io.hpp>
#include <keel/replay.hpp>

using namespace keel;
using namespace keel::testbed;

TEST_CASE("Every example and bench scene is listed") {
    for (const auto& file : std::filesystem::directory_iterator(EXAMPLES_FOLDER)) {
        const std::string name = file.path().stem().string();
#ifndef HAS_TBB
        if (name == "tbb_scheduler")
            continue;
#endif
        if (file.path().extension() == ".cpp")
            CHECK(entryName(name) == name);
    }
    for (const bench::SpeedScene& scene : bench::speedScenes())
        CHECK(entryName(scene.name) == scene.name);
    for (const bench::AccuracyScene& scene : bench::accuracyScenes())
        CHECK(entryName(scene.name) == scene.name);
}

TEST_CASE("Every example and accuracy scene starts with something in view, and steps") {
    for (const Entry& entry : catalogue()) {
        if (entry.group == "Bench: speed" || entry.name == "settle")
            continue;  // They are large.
        CAPTURE(entry.name);
        Viewer viewer{std::string(entry.name)};
        const World& world = viewer.world();
        int seen = 0;
        const auto look = [&](Pos3 position) {
            const ScreenPoint point = viewer.camera.project(position);
            seen += std::abs(point.x) < 1 && std::abs(point.y) < 1 ? 1 : 0;
        };
        world.forEachBody([&](BodyId id) {
            if (world.body(id).type() != BodyType::Static)
                look(world.body(id).position());
        });
        world.forEachSoftBody([&](SoftBodyId id) { look(world.softBody(id).centerOfMass()); });
        CHECK(seen > 0);
        viewer.run(1);
        CHECK(world.stepCount() == 1);
    }
}

TEST_CASE("An accuracy scene has a variant for each world that it builds") {
    CHECK(firstDynamicBody(Viewer("tower_far:1").world()).position().x == Approx(0).margin(0.1));
    CHECK(firstDynamicBody(Viewer("tower_far").world()).position().x == Approx(100'000).margin(0.1));
    for (const char* scene : {"tower_far:3", "tower_far:0", "tower_far:", "hello:x"})
        CHECK_THROWS_WITH(openStage(scene), Catch::Contains("worlds go from :1"));
}

TEST_CASE("A save goes on, and a replay seeks, as the world that they came from") {
    const test::TemporaryFolder folder;
    World world;
    const Recorder recorder = Recorder::start(world).value();
    std::vector<std::uint64_t> hashes{world.hash()};
    const Pos3 start{500, 0, 0};
    world.addBody({.shape = world.addShape(Box{}).value(), .position = start, .angularVelocity = {1, 2, 3}}).value();
    for (int step = 0; step < 30; ++step) {
        if (step == 7)
            io::saveWorld(folder.path() / "save", world).value();
        hashes.push_back(world.step().hash);
    }
    io::writeFile(folder.path() / "replay", recorder.save().value()).value();

    Viewer save((folder.path() / "save").string());
    save.run(23);
    CHECK(save.world().hash() == hashes[30]);
    save.seek(0);
    CHECK(save.world().hash() == hashes[7]);

    Viewer replay((folder.path() / "replay").string());
    CHECK(replay.timeline().now() == 0);
    CHECK(length(replay.camera.target - start) < 1);
    hold(replay, {.primary = true, .commands = {Command::Shoot}}, 40);
    CHECK(replay.paused);
    CHECK(replay.world().hash() == hashes[30]);
    for (const std::uint64_t step : {12, 13, 0, 29}) {
        replay.seek(step);
        CHECK(replay.world().hash() == hashes[step]);
    }
}

TEST_CASE("Files bring their warnings, and bad ones an error") {
    const test::TemporaryFolder folder;
    const std::string wall = folder.write("floor.OBJ", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n").string();
    CHECK(openStage(wall)->warnings == std::vector<std::string>{"guessed --mesh-up z"});
    CHECK(openStage(wall, {.meshUp = 'y'})->warnings.empty());

    const std::string ball = folder
                                 .write("ball.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "sphere", "sphere": {}}]}},
        "nodes": [{"scale": [1, 2, 3],
                   "extensions": {"KHR_physics_rigid_bodies": {"motion": {}, "collider": {"geometry": {"shape": 0}}}}}]})")
                                 .string();
    const std::unique_ptr<Stage> stage = openStage(ball);
    CHECK(stage->view().awakeBodyCount() == 1);
    CHECK(!stage->warnings.empty());

    CHECK_THROWS_WITH(openStage(folder.write("bad.gltf", "{").string()), Catch::Contains("bad.gltf"));
    CHECK_THROWS_WITH(openStage(folder.write("notes", std::string(99, 'x')).string()),
                      Catch::Contains("neither a save"));
    CHECK_THROWS_WITH(openStage("no_such_scene"), Catch::Contains("neither a scene nor a file"));
    CHECK_THROWS_WITH(openStage("level"), Catch::Contains("--mesh"));
}

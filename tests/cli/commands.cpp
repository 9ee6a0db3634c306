#include "cli/command.hpp"
#include "world/saves/container.hpp"

#include <keel/replay.hpp>
#include <keel/saves.hpp>

#include <algorithm>

using namespace keel;
using namespace keel::test;

TEST_CASE("The command explains itself") {
    const Desk desk("help");
    for (const char* word : {"run", "replay", "diff", "info", "Exit codes"})
        CHECK(desk.succeeds("--help").out.find(word) != std::string::npos);
    CHECK(desk.succeeds("run --help").out.find("--bake") != std::string::npos);
    CHECK(desk.succeeds("--version").out.starts_with("keel " KEEL_RELEASE " "));
}

TEST_CASE("A run gives the library's hashes, with any threads, and goes on from its own save") {
    const Desk desk("run");
    desk.write("crate.gltf", crateScene);
    World world;
    io::loadGltf(world, desk / "crate.gltf").value();
    std::string hashes;
    for (int step = 1; step <= 50; ++step)
        hashes += fmt::format("{} {:016x}\n", step, world.step().hash);

    const Outcome whole = desk.succeeds("run crate.gltf --steps 050 --hashes all.txt");
    CHECK((whole.printed("bodies: 2") && whole.printed("steps: 50") && whole.printed(hashLine(world))));
    CHECK(contentOf(desk / "all.txt") == hashes);

    desk.succeeds("run crate.gltf --steps 20 --threads 3 --hashes first.txt --save crate.keel");
    CHECK(desk.succeeds("run crate.keel --steps 30 --hashes rest.txt --save crate.keel")
              .out.ends_with(hashLine(world) + "\n"));
    CHECK(contentOf(desk / "first.txt") + contentOf(desk / "rest.txt") == hashes);
    CHECK(!diff(world, io::loadWorld(desk / "crate.keel").value()).value());
    CHECK(desk.names() == std::set<std::string>{"all.txt", "crate.gltf", "crate.keel", "first.txt", "rest.txt"});
    CHECK(desk.succeeds("run crate.gltf").printed("steps: 600"));
}

TEST_CASE("Progress goes to standard error, unless it is quiet") {
    const Desk desk("progress");
    desk.write("crate.gltf", crateScene);
    const Outcome loud = desk.succeeds("run crate.gltf --steps 4 --progress 0");
    CHECK((loud.told("step 1 of 4 (25%)") && loud.told("step 4 of 4 (100%)")));
    const Outcome quiet = desk.succeeds("run crate.gltf --steps 4 --progress 0 --quiet");
    CHECK((quiet.err.empty() && quiet.out == loud.out));
}

TEST_CASE("A recorded run plays back, and can be stopped and saved anywhere") {
    const Desk desk("replay");
    World world = mixedWorld();
    io::saveWorld(desk / "start.keel", world).value();
    desk.succeeds("run start.keel --steps 30 --record run.replay");
    run(world, 12);
    CHECK(desk.succeeds("replay run.replay --steps 12 --save middle.keel").printed(hashLine(world)));
    CHECK(!diff(world, io::loadWorld(desk / "middle.keel").value()).value());
    run(world, 18);
    const Outcome played = desk.succeeds("replay run.replay --threads 2");
    CHECK((played.printed("steps: 30") && played.printed(hashLine(world))));
    const Outcome info = desk.succeeds("info run.replay");
    CHECK((info.printed("kind: replay") && info.printed("recorded steps: 30") &&
           info.printed("last " + hashLine(world))));
    desk.refuses("replay run.replay --steps 31", 2, "the replay has 30");
    desk.refuses("run run.replay", 3, "keel replay");
    desk.refuses("replay start.keel", 3, "keel run");
}

TEST_CASE("A replay that parts from its recording names the step") {
    const Desk desk("desync");
    World world;
    const Body ball = add(world, Sphere{}, {});
    const Recorder recorder = Recorder::start(world).value();
    run(world, 6);
    constexpr float speed = 1234.567f;
    ball.setLinearVelocity({speed, 0, 0}).value();
    run(world, 4);
    // The recorded call is given another speed, under a checksum that is right.
    std::vector<std::byte> bytes = recorder.save().value();
    const auto pattern = std::as_bytes(std::span(&speed, 1));
    const auto found = std::search(bytes.begin(), bytes.end(), pattern.begin(), pattern.end());
    REQUIRE(found != bytes.end());
    *found ^= std::byte{1};
    detail::saving::seal(bytes);
    io::writeFile(desk / "bent.replay", bytes).value();

    const Outcome outcome = desk.keel("replay bent.replay --save there.keel");
    CHECK((outcome.code == 1 && outcome.printed("steps: 7") && outcome.out.find("differs: ") != std::string::npos));
    CHECK(io::loadWorld(desk / "there.keel").value().stepCount() == 7);
}

TEST_CASE("A diff names the body and the field") {
    const Desk desk("diff");
    World world = mixedWorld();
    run(world, 3);
    io::saveWorld(desk / "a.keel", world).value();
    world.body({4, 1}).setUserData(77).value();
    io::saveWorld(desk / "b.keel", world).value();
    CHECK(desk.succeeds("diff a.keel a.keel").out.starts_with("agrees: "));
    const Outcome outcome = desk.keel("diff a.keel b.keel");
    CHECK(outcome.code == 1);
    for (const char* word : {"body 4", "userData", "77"})
        CHECK(outcome.out.find(word) != std::string::npos);

    desk.write("low.gltf", crateScene);
    desk.write("high.gltf", physicsScene(R"({"translation":[0,3,0],SOLID})", "0,1"));
    CHECK(desk.keel("diff low.gltf high.gltf").printed("node: 1 \"crate\""));
}

TEST_CASE("Info counts what a file holds, and escapes its names") {
    const Desk desk("info");
    const World world = mixedWorld();
    io::saveWorld(desk / "mixed.keel", world).value();
    const Outcome save = desk.succeeds("info mixed.keel");
    for (const char* line : {"kind: save", "format version: 1", "gravity: 0 -9.81 0", "joints: 1 (1 ball)",
                             "soft bodies: 1", "bodies: 11 (7 dynamic, 1 kinematic, 1 sensor, 1 static, 1 water)"})
        CHECK(save.printed(line));
    CHECK(save.printed(hashLine(world)));

    desk.write("odd.gltf", physicsScene(R"({"name":"a\u001b[2J\nhash: \"\u202e\u0000",SOLID})", "0,1"));
    CHECK(desk.succeeds("info odd.gltf")
              .out.find(R"(node 1 "a\x1B[2J\x0Ahash: \"\xE2\x80\xAE\x00")"
                        "\n") != std::string::npos);
    desk.refuses("info 'no\x1B\nfile'", 3, "no\\x1B\\x0Afile");
}

TEST_CASE("Bad arguments are refused") {
    const Desk desk("usage");
    desk.write("crate.gltf", crateScene);
    desk.refuses("", 2, "give a command");
    desk.refuses("walk", 2, "walk");
    desk.refuses("run", 2, "FILE");
    desk.refuses("diff crate.gltf", 2, "B");
    desk.refuses("run crate.gltf --fast", 2, "--fast");
    desk.refuses("run crate.gltf --save", 2, "--save");
    for (const char* count : {"-1", "1.5", "ten", "0x10", "99999999999999999999"})
        desk.refuses(std::string("run crate.gltf --steps=") + count, 2, "give a whole number");
    desk.refuses("run crate.gltf --threads 0", 2, "from 1 to 64");
    desk.refuses("run crate.gltf --threads 65", 2, "from 1 to 64");
    desk.refuses("run crate.gltf --steps 5000000 --bake out.glb", 2, "with --bake");
}

TEST_CASE("Outputs are checked before a run that would not end") {
    const Desk desk("outputs");
    desk.write("crate.gltf", crateScene);
    desk.write("folder/kept.txt", "kept");
    const std::string endless = "run crate.gltf --steps 1000000000000 ";
    for (const char* option : {"--hashes", "--save", "--bake", "--record"}) {
        desk.refuses(endless + option + " missing/out", 4, "cannot be written");
        desk.refuses(endless + option + " folder", 4, "not a regular file");
        desk.refuses(endless + option + " folder/../crate.gltf", 2, "replace the input");
    }
    desk.refuses(endless + "--save folder/kept.txt/out", 4, "cannot be written");
    desk.refuses(endless + "--save folder/kept.txt --hashes ./folder/kept.txt", 2, "the same file");
    CHECK((contentOf(desk / "folder/kept.txt") == "kept" && contentOf(desk / "crate.gltf") == crateScene));
    desk.refuses("info crate.gltf >&-", 4, "standard output");
}

TEST_CASE("Bad files are refused, each for its own reason") {
    const Desk desk("files");
    World world = mixedWorld();
    const Recorder recorder = Recorder::start(world).value();
    run(world, 2);
    io::saveWorld(desk / "good.keel", world).value();
    io::writeFile(desk / "good.replay", recorder.save().value()).value();
    for (const std::string kind : {"keel", "replay"}) {
        std::string content = contentOf(desk / ("good." + kind));
        desk.write("short." + kind, content.substr(0, content.size() / 2));
        content[content.size() / 2] ^= 1;
        desk.write("damaged." + kind, content);
    }
    desk.write("empty", "");
    desk.write("notes.txt", "Not a scene.");
    desk.write("short.gltf", crateScene.substr(0, 100));
    desk.write("cycle.gltf", physicsScene(R"({"children":[2]},{"children":[1]})", "0"));
    for (const std::string command : {"run --save out ", "info ", "diff good.keel "}) {
        desk.refuses(command + "missing.glb", 3, "missing.glb");
        desk.refuses(command + "empty", 3, "empty: the file is empty");
        desk.refuses(command + "notes.txt", 3, "no kind that Keel knows");
        desk.refuses(command + "short.gltf", 3, "short.gltf");
        desk.refuses(command + "cycle.gltf", 3, "form a cycle");
        desk.refuses(command + "short.keel", 3, "short.keel: ");
        desk.refuses(command + "damaged.keel", 3, "checksum");
    }
    desk.refuses("replay short.replay", 3, "short.replay: ");
    desk.refuses("replay damaged.replay", 3, "checksum");
}

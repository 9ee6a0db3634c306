// The file that the first release wrote. It never changes.
#include "replay/record_kinds.hpp"

#include <fstream>
#include <iterator>
#include <vector>

using namespace keel;
using namespace keel::test;

TEST_CASE("A replay of format 1 plays, and under its own simulation version gives its hashes") {
    std::ifstream stream(KEEL_REPLAY_FIXTURES "/format1.keelplay", std::ios::binary);
    const std::vector<char> text{std::istreambuf_iterator<char>(stream), {}};
    const std::span<const std::byte> file = std::as_bytes(std::span(text));
    requireEveryKindOfRecord(file, 55);

    Replay replay = Replay::load(file, {.checkHashes = simulationVersion == 1}).value();
    CHECK(replay.info().formatVersion == 1);
    CHECK(replay.length() == 34);
    const Status played = replay.playToEnd();
    INFO((played ? "" : played.error().message));
    CHECK(played);
    const World& world = replay.world();
    CHECK(world.bodyCount() == 29);
    CHECK(world.softBodyCount() == 1);
    CHECK(world.gravity() == Vec3{0, -5, 0});
    const BodyView first = world.body({1, 1});
    CHECK(first.userData() == 77);
    CHECK(first.type() == BodyType::Kinematic);
    CHECK(first.position().y == Approx(0.6));
    CHECK_FALSE(first.enabled());
}

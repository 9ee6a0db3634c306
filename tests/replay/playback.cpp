// Seeking, desyncs and bad files.
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/observation.hpp"
#include "world/saves/container.hpp"

#include <string>
#include <vector>

using namespace keel;
using namespace keel::test;

namespace {

using File = std::vector<std::byte>;

bool mentions(const Status& status, const char* words) {
    return !status && std::string(status.error().message).find(words) != std::string::npos;
}

/// A ball that is pushed after step 5 of 10. Each step takes nine bytes, and the push twenty-one.
File pushedBall() {
    World world;
    const Body ball = add(world, Sphere{}, {});
    const Recorder recorder = Recorder::start(world).value();
    run(world, 5);
    ball.applyImpulse({100, 0, 0}).value();
    run(world, 5);
    return recorder.save().value();
}

constexpr std::size_t pushFromEnd = 5 * 9 + 21;

/// With its checksums made good.
File withByte(File file, std::size_t offset, int value) {
    file[offset] = static_cast<std::byte>(value);
    detail::saving::seal(file);
    return file;
}

/// Each of 200 frames goes back four steps, and takes five.
File rollbackGame() {
    World world;
    const Body ball = add(world, Sphere{}, {});
    const Recorder recorder = Recorder::start(world).value();
    Snapshot ring[8];
    for (std::uint64_t frame = 0; frame < 200; ++frame) {
        if (frame >= 4)
            world.restore(ring[(frame - 4) % 8]).value();
        while (world.stepCount() <= frame) {
            world.snapshot(ring[world.stepCount() % 8]).value();
            ball.applyImpulse({static_cast<float>(frame), 0, 0}).value();
            run(world, 1);
        }
    }
    return recorder.save().value();
}

}  // namespace

TEST_CASE("A replay that parts from its recording names the step, and can be played on") {
    const File file = pushedBall();
    const File harder = withByte(file, file.size() - pushFromEnd + 11, 0xFF);
    Replay replay = Replay::load(harder).value();
    const Status parted = replay.playToEnd();
    CHECK(parted.error().code == ErrorCode::Desync);
    CHECK(mentions(parted, "step 6 "));
    CHECK(replay.position() == 6);
    CHECK(mentions(replay.step(), "step 7 "));
    CHECK(replay.seek(5));
    CHECK(mentions(replay.step(), "step 6 "));  // Also from a snapshot.
    CHECK(replay.seek(10).error().code == ErrorCode::Desync);
    CHECK(replay.position() == 10);
    CHECK(replay.step().error().code == ErrorCode::InvalidOperation);
    CHECK(replay.seek(11).error().code == ErrorCode::InvalidArgument);
    CHECK(Replay::load(harder, {.checkHashes = false})->playToEnd());

    const File staleId = withByte(file, file.size() - pushFromEnd + 5, 9);
    CHECK(
        mentions(Replay::load(staleId)->playToEnd(), "step 6 (position 6) follows a call that was refused: the body"));
    CHECK(Replay::load(staleId, {.checkHashes = false})->playToEnd());
}

TEST_CASE("A replay of another simulation version opens, and a desync blames that") {
    const File file = withByte(pushedBall(), 12, simulationVersion + 1);
    Replay replay = Replay::load(withByte(file, file.size() - pushFromEnd + 11, 0xFF)).value();
    CHECK_FALSE(replay.info().sameSimulation);
    CHECK(replay.info().simulationVersion == simulationVersion + 1);
    const Status parted = replay.playToEnd();
    CHECK(mentions(parted, "simulation version"));
    CHECK(mentions(parted, "step 6 "));
}

TEST_CASE("A bad replay gets an error that says what is wrong with it") {
    const File file = pushedBall();
    const auto codeOf = [](const File& bytes) { return Replay::load(bytes).error().code; };
    for (std::size_t size = 0; size < file.size(); size += 7)
        REQUIRE(Replay::load(std::span(file).first(size)).error().code == ErrorCode::FileTruncated);
    for (std::size_t offset = 8; offset < file.size(); offset += 5) {
        File flipped = file;
        flipped[offset] ^= std::byte{4};
        REQUIRE(codeOf(flipped) == ErrorCode::FileDamaged);
    }
    CHECK(codeOf(World().save().value()) == ErrorCode::FileForeign);
    CHECK(World::load(file).error().code == ErrorCode::FileForeign);
    CHECK(codeOf(withByte(file, 8, 2)) == ErrorCode::FileTooNew);

    const std::size_t lastStep = file.size() - 9;
    CHECK(codeOf(withByte(file, 44, 2)) == ErrorCode::FileMalformed);         // It starts with a step.
    CHECK(codeOf(withByte(file, 100, 0x55)) == ErrorCode::FileMalformed);     // Within its save.
    CHECK(codeOf(withByte(file, lastStep, 15)) == ErrorCode::FileMalformed);  // No such record.
    CHECK(codeOf(withByte(file, lastStep, 127)) == ErrorCode::FileMalformed);
    CHECK(codeOf(withByte(file, lastStep, 0x82)) == ErrorCode::FileMalformed);  // Answers that are not there.
    CHECK(mentions(Replay::load(withByte(file, lastStep, 1)).error(), "a restore goes to"));
    CHECK(mentions(Replay::load(file, {.maxSnapshots = 1}).error(), "maxSnapshots"));
}

TEST_CASE("Playing a game that rolls back takes each step once, and seeking takes few") {
    int steps = 0;
    const auto countSteps = [](void* context, const char* name) {
        *static_cast<int*>(context) += std::string(name) == "keel: step" ? 1 : 0;
        return std::uint64_t{0};
    };
    Replay replay =
        Replay::load(rollbackGame(), {.profiler = {countSteps, [](void*, std::uint64_t) {}, &steps}}).value();
    replay.playToEnd().value();
    CHECK(static_cast<std::uint64_t>(steps) == replay.length());
    Random random(1);
    for (int seek = 0; seek < 30; ++seek) {
        steps = 0;
        replay.seek(1 + random.below(980)).value();
        CHECK(replay.world().hash() == replay.hashes()[replay.position() - 1].hash);
        CHECK(steps <= 200 / 16 + 6);
    }
}

TEST_CASE("A replay keeps no more snapshots than it may") {
    const auto bytesHeld = [file = rollbackGame()](std::uint32_t snapshots) {
        CountingAllocator memory;
        Replay replay = Replay::load(file, {.maxSnapshots = snapshots, .allocator = memory.hook()}).value();
        replay.seek(0).value();
        const std::size_t atStart = memory.liveBytes;
        replay.playToEnd().value();
        return memory.liveBytes - atStart;
    };
    CHECK(2 * bytesHeld(4) < bytesHeld(64));
}

TEST_CASE("Whichever allocation a player is refused, it can go on, and nothing leaks") {
    const File file = pushedBall();
    CountingAllocator memory;
    int refusals = 0;
    const auto insist = [&](auto call) {
        for (std::size_t allowed = 0;; ++allowed, ++refusals) {
            memory.allowed = memory.allocations + allowed;
            auto outcome = call();
            if (outcome)
                return outcome;
            REQUIRE(outcome.error().code == ErrorCode::OutOfMemory);
        }
    };
    {
        Replay replay = insist([&] { return Replay::load(file, {.allocator = memory.hook()}); }).value();
        for (std::uint64_t position = 1; position <= 10; ++position) {
            insist([&] { return replay.step(); });
            REQUIRE(replay.position() == position);
        }
        insist([&] { return replay.seek(3); });
        CHECK(replay.world().hash() == replay.hashes()[2].hash);
    }
    CHECK(refusals > 50);
    CHECK(memory.liveBytes == 0);
}

// What a recorder logs, and what becomes of a recording when things go wrong.
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/observation.hpp"
#include "support/sheets.hpp"

#include <optional>
#include <string>
#include <vector>

using namespace keel;
using namespace keel::test;

namespace {

/// Plays a recording to its end, where its world must be the recorded one down to the caches.
Replay requirePlaysAs(const Recorder& recorder, const World& world) {
    Replay replay = Replay::load(recorder.save().value()).value();
    replay.playToEnd().value();
    CHECK(replay.length() == recorder.length());
    const std::optional<Difference> difference = diff(replay.world(), world).value();
    CHECK(std::string(difference ? difference->message : "").empty());
    return replay;
}

void addSmallHeap(World& world, std::uint32_t count = 9) {
    Random random(5);
    addFloor(world);
    addHeap(world, random, addEveryShape(world, random), count, count < 100 ? 3 : 7, {.linearVelocity = {0, -8, 0}});
}

}  // namespace

TEST_CASE("A recording has the accepted calls, once each, and outlives its world") {
    std::optional<World> world(std::in_place);
    const Body crate = add(*world, Box{}, {});
    run(*world, 7);
    const Recorder recorder = Recorder::start(*world).value();
    CHECK(Recorder::start(*world).error().code == ErrorCode::InvalidOperation);
    world->shatter(crate.id()).value();
    CHECK_FALSE(crate.wake());
    CHECK_FALSE(world->addShape(Sphere{-1}));
    CHECK_FALSE(world->restore(Snapshot()));
    World moved = std::move(*world);
    moved.advance(3.0 / 60, [&] { moved.setGravity({0, -1, 0}).value(); }).status.value();
    moved.addShape(Sphere{}).value();

    const ReplayInfo info = requirePlaysAs(recorder, moved).info();
    CHECK(info.calls == 5);
    CHECK(info.firstStep == 7);
    CHECK(info.sameSimulation);
    CHECK_FALSE(info.cutShort);
    const std::vector<std::byte> file = recorder.save().value();
    CHECK(recorder.byteCount() == file.size());
    moved = World();
    CHECK_FALSE(recorder.recording());
    CHECK((recorder.save().value() == file));
}

TEST_CASE("A call is recorded as it was made, though it overwrites its own arguments") {
    World world;
    const SoftBody cloth = add(world, level(4, 1, {.pinned = {0}}));
    const Recorder recorder = Recorder::start(world).value();
    run(world, 10);
    const std::span<const Vec3> positions = cloth.positions();
    SoftBodyDef def = world.softBodyOf(cloth.id()).value();
    def.vertices = positions;
    world.setSoftBody(cloth.id(), def).value();
    run(world, 5);
    requirePlaysAs(recorder, world);
}

TEST_CASE("Geometry is recorded once, and what was shared is shared in playback") {
    Random random(1);
    World world;
    const Geometry old = cook(toMesh(bumpyBowl(random))).value();
    const Geometry fresh = cook(toMesh(bumpyBowl(random))).value();
    const ShapeId before = world.addShape(old).value();
    const Recorder recorder = Recorder::start(world).value();
    world.removeShape(world.addShape(fresh).value()).value();
    const std::uint64_t size = recorder.byteCount();
    const ShapeId ids[] = {world.addShape(old).value(), world.addShape(fresh).value(), world.addShape(fresh).value()};
    CHECK(recorder.byteCount() < size + 40);
    const Replay replay = requirePlaysAs(recorder, world);
    const auto played = [&](ShapeId id) { return replay.world().geometryOf(id).value(); };
    CHECK(played(ids[0]) == played(before));
    CHECK(played(ids[1]) == played(ids[2]));
}

TEST_CASE("A restore takes a few bytes, or one save if the snapshot is from elsewhere") {
    World world;
    addSmallHeap(world);
    Snapshot early;
    {
        const Recorder earlier = Recorder::start(world).value();
        run(world, 2);
        world.snapshot(early).value();
    }
    run(world, 3);
    const Recorder recorder = Recorder::start(world).value();
    run(world, 4);
    Snapshot late;
    world.snapshot(late).value();
    const auto bytesToRestore = [&](const Snapshot& snapshot) {
        run(world, 2);
        const std::uint64_t before = recorder.byteCount();
        world.restore(snapshot).value();
        return recorder.byteCount() - before;
    };
    CHECK(bytesToRestore(early) > 1000);
    CHECK(bytesToRestore(late) == 5);
    CHECK(bytesToRestore(early) == 5);
    const Replay replay = requirePlaysAs(recorder, world);
    CHECK(replay.info().restores == 3);
    std::vector<std::uint64_t> steps;
    for (const StepHash& recorded : replay.hashes())
        steps.push_back(recorded.step);
    CHECK(steps == std::vector<std::uint64_t>{6, 7, 8, 9, 10, 11, 3, 4, 10, 11});
}

TEST_CASE("Hooks that read the game's state play back without it, from a file that no thread count alters",
          "[threads]") {
    const bool crowded = GENERATE(false, true);  // The filter then refuses more pairs than there is room for.
    const auto record = [&](std::uint32_t threads) {
        World world = makeWorld({.threads = threads});
        addSmallHeap(world, 196);
        const ShapeId ball = world.addShape(Sphere{}).value();
        for (int i = 0; crowded && i < 120; ++i)
            world.addBody({.shape = ball, .position = {20 + 0.001 * i, 0.5, 0}}).value();
        std::uint32_t mood = 0;
        const auto filter = [](void* context, const NearPair& pair) {
            const std::uint32_t sum = pair.a.index + pair.b.index + *static_cast<std::uint32_t*>(context);
            return pair.a.index == 0 || (pair.a.index <= 196 && sum % 3 != 0);
        };
        const auto edit = [](void* context, const Contact& contact, ContactEdit& edited) {
            edited.enabled = contact.b.index % 9 != *static_cast<std::uint32_t*>(context);
        };
        world.setContactHooks({filter, edit, &mood}).value();
        const Recorder recorder = Recorder::start(world).value();
        for (; mood < 3; ++mood) {
            world.setContactHooks({filter, edit, &mood}).value();
            run(world, 8);
        }
        requirePlaysAs(recorder, world).world().validate().value();
        CHECK((recorder.byteCount() > 3 * world.save()->size() / 4) == crowded);
        return recorder.save().value();
    };
    CHECK((record(1) == record(4)));
}

TEST_CASE("A recording goes on past a refused step") {
    World world;
    addSmallHeap(world);
    float friction = 0.3f;
    const auto edit = [](void* context, const Contact&, ContactEdit& edited) {
        edited.friction = *static_cast<float*>(context);
    };
    world.setContactHooks({.edit = edit, .context = &friction}).value();
    const Recorder recorder = Recorder::start(world).value();
    run(world, 12);
    friction = -1;
    REQUIRE_FALSE(world.step().status);
    Snapshot afterRefusal;
    world.snapshot(afterRefusal).value();
    friction = 0.4f;
    run(world, 5);
    world.restore(afterRefusal).value();
    run(world, 5);
    CHECK(requirePlaysAs(recorder, world).length() == 22);
}

TEST_CASE("A recording that reaches its limit ends, says so once, and keeps what it had") {
    std::vector<ErrorCode> heard;
    const auto report = [](void* context, const Error& error) {
        static_cast<std::vector<ErrorCode>*>(context)->push_back(error.code);
    };
    World world = makeWorld({.onError = {report, &heard}});
    addSmallHeap(world);
    const std::uint64_t start = Recorder::start(world)->byteCount();
    const Recorder recorder = Recorder::start(world, {.maxBytes = start + 100}).value();
    run(world, 20);
    CHECK(heard == std::vector{ErrorCode::LimitExceeded});
    CHECK(recorder.status().error().code == ErrorCode::LimitExceeded);
    CHECK_FALSE(recorder.recording());
    Replay replay = Replay::load(recorder.save().value()).value();
    CHECK(replay.playToEnd());
    CHECK(replay.length() == 11);
    CHECK(replay.info().cutShort);
    CHECK(Recorder::start(world, {.maxBytes = start / 2}).error().code == ErrorCode::LimitExceeded);
    CHECK(Recorder::start(world, {.maxBytes = UINT64_MAX}).error().code == ErrorCode::LimitExceeded);
    CHECK(Recorder::start(world));
}

TEST_CASE("Whichever allocation is refused, what has been recorded plays, and nothing leaks") {
    int cutShort = 0;
    int whole = 0;
    for (std::size_t allowed = 0; whole == 0; allowed += 1 + allowed / 40) {
        CountingAllocator memory;
        {
            World world = makeWorld({.allocator = memory.hook()});
            addSmallHeap(world, 3);
            world.setContactHooks({.filter = [](void*, const NearPair& pair) { return pair.b.index != 2; }}).value();
            run(world, 10);
            memory.allowed = memory.allocations + allowed;
            const Result<Recorder> recorder = Recorder::start(world);
            if (!recorder) {
                REQUIRE(recorder.error().code == ErrorCode::OutOfMemory);
                continue;
            }
            Random random(3);
            for (int step = 0; step < 10; ++step) {
                if (const Result<ShapeId> rock = world.addShape(makeRock(random, 0.3f)))
                    world.addBody({.shape = *rock, .position = {step * 1.0, 0.3, 3}});
                world.step();
            }
            Replay replay = Replay::load(recorder->save().value()).value();
            REQUIRE(replay.playToEnd());
            REQUIRE(replay.info().cutShort == !recorder->status());
            cutShort += replay.info().cutShort ? 1 : 0;
            whole += memory.allocations < memory.allowed ? 1 : 0;
        }
        REQUIRE(memory.liveBytes == 0);
    }
    CHECK(cutShort > 0);
}

TEST_CASE("A hook may stop or drop the recorder, and cannot start one") {
    struct Game {
        World world;
        std::optional<Recorder> recorder;
        bool drops = false;
        int edits = 0;
    } game{.drops = GENERATE(false, true)};
    const auto edit = [](void* context, const Contact&, ContactEdit&) {
        Game& own = *static_cast<Game*>(context);
        ++own.edits;
        if (own.drops)
            own.recorder.reset();
        else
            own.recorder->stop();
        CHECK_FALSE(Recorder::start(own.world));
    };
    addSmallHeap(game.world);
    game.recorder = Recorder::start(game.world).value();
    game.world.setContactHooks({.edit = edit, .context = &game}).value();
    const int steps = stepsUntil(game.world, 60, [&] { return game.edits > 0; });
    const int edits = game.edits;
    run(game.world, 1);
    CHECK(game.edits > edits);
    if (!game.drops)
        CHECK(Replay::load(game.recorder->save().value())->length() == static_cast<std::uint64_t>(steps - 1));
    CHECK(Recorder::start(game.world));
}

// Saves, logs of hashes, and replays.
#include "c/twins.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("a save loads with its hooks, and a difference is named") {
    Twins twins;
    twins.addFloor();
    const KeelBodyId cube = twins.addCube({0, 0.5, 0});
    twins.step(3);
    KeelBytes save{};
    HeldStorage storage;
    keelWorldSave(twins.c, &save, storage.out(), ok());
    KeelSaveInfo info;
    keelInspectSave(save, &info, sizeof info, ok());
    CHECK((info.formatVersion == keelSaveFormatVersion() && info.simulationVersion == keelSimulationVersion()));
    CHECK((info.resumesExactly && info.stepCount == 3 && info.hash == twins.cpp.hash() && info.bodyCount == 2));

    std::vector<KeelError> heard;
    int edits = 0;
    KeelLoadOptions options = defaults(keelInitLoadOptions);
    options.onError = {.report = noteError, .context = &heard};
    options.contactHooks.edit = [](void* count, const KeelContact*, KeelContactEdit*) { ++*static_cast<int*>(count); };
    options.contactHooks.context = &edits;
    HeldWorld loaded;
    CHECK(keelWorldLoad({save.data, save.count - 1}, &options, loaded.out(), nullptr) == KEEL_ERROR_FILE_TRUNCATED);
    CHECK(heard.size() == 1);
    keelWorldLoad(save, &options, loaded.out(), ok());
    options = {};

    KeelDifference difference;
    KeelBool found = true;
    keelDiffWorlds(twins.c, loaded, &difference, sizeof difference, &found, ok());
    CHECK_FALSE(found);
    keelWorldStep(loaded, nullptr, 0, ok());
    CHECK(edits == 1);

    const std::vector<std::byte> before = twins.cpp.save().value();
    twins.body(cube).setUserData(5).value();
    const std::vector<std::byte> after = twins.cpp.save().value();
    const KeelBytes changed{reinterpret_cast<const std::uint8_t*>(after.data()), after.size()};
    keelDiffSaves(save, changed, nullptr, &difference, sizeof difference, &found, ok());
    CHECK((found && difference.kind == KEEL_DIFFERENCE_BODY && difference.index == cube.index));
    CHECK(std::string(difference.message) == diff(before, after).value()->message);
}

TEST_CASE("a log of hashes names the first step that differs") {
    Held<KeelHashLog, keelHashLogDestroy> log;
    keelHashLogCreate(3, nullptr, log.out(), ok());
    for (std::uint64_t step = 1; step <= 4; ++step)
        keelHashLogAdd(log, step, 10 * step, ok());
    CHECK(keelHashLogCapacity(log) == 3);
    CHECK(sameItems(keelHashLogEntries(log), std::vector<StepHash>{{2, 20}, {3, 30}, {4, 40}}));
    CHECK((!keelHashLogHashOf(log, 1).set && keelHashLogHashOf(log, 2).value == 20));

    const KeelStepHash theirs[] = {{2, 20}, {3, 31}};
    KeelHashComparison comparison;
    CHECK(keelHashLogCompare(log, {theirs, 2}, KEEL_EVERY_STEP, &comparison, sizeof comparison, nullptr) ==
          KEEL_ERROR_DESYNC);
    CHECK((comparison.mismatch.set && same(comparison.mismatch.value, HashMismatch{3, 30, 31})));
    CHECK((comparison.lastAgreed.set && comparison.lastAgreed.value == 2));
    const std::uint64_t stored[] = {10, 20, 30, 41};
    keelHashLogCompareSequence(log, 1, {stored, 4}, 3, &comparison, sizeof comparison, ok());
    CHECK((comparison.compared == 2 && !comparison.mismatch.set));

    keelHashLogClear(log, ok());
    CHECK(keelHashLogEntries(log).count == 0);
}

TEST_CASE("a recording is the C++ one, and plays back in a world that cannot be changed") {
    Twins twins;
    twins.addFloor();
    const KeelRecorderOptions how = defaults(keelInitRecorderOptions);
    Held<KeelRecorder, keelRecorderDestroy> recorder;
    keelRecorderStart(twins.c, &how, recorder.out(), ok());
    const Recorder expected = Recorder::start(twins.cpp).value();
    const KeelBodyId cube = twins.addCube({0, 1, 0});
    twins.step(10);
    CHECK(keelRecorderRecording(recorder));
    CHECK((keelRecorderLength(recorder) == 10 && keelRecorderByteCount(recorder) == expected.byteCount()));
    keelRecorderStop(recorder, ok());
    CHECK_FALSE(keelRecorderRecording(recorder));
    keelRecorderStatus(recorder, ok());
    KeelBytes file{};
    HeldStorage storage;
    keelRecorderSave(recorder, &file, storage.out(), ok());
    CHECK(sameItems(file, expected.save().value()));

    std::vector<KeelError> heard;
    KeelReplayOptions options = defaults(keelInitReplayOptions);
    options.onError = {.report = noteError, .context = &heard};
    Held<KeelReplay, keelReplayDestroy> replay;
    REQUIRE(keelReplayLoad(file, &options, replay.out(), ok()) == KEEL_OK);
    KeelReplayInfo info;
    keelReplayInfo(replay, &info, sizeof info, ok());
    CHECK((info.sameSimulation && info.calls == 2 && keelReplayLength(replay) == 10));
    const KeelWorld* world = keelReplayWorld(replay);
    keelReplayPlayToEnd(replay, ok());
    CHECK(keelWorldHash(world) == twins.cpp.hash());
    keelReplaySeek(replay, 4, ok());
    keelReplayStep(replay, ok());
    CHECK((keelReplayPosition(replay) == 5 && keelWorldHash(world) == keelReplayHashes(replay).data[4].hash));
    CHECK(keelReplaySeek(replay, 11, nullptr) != KEEL_OK);
    CHECK(heard.size() == 1);

    auto* asBindingsSeeIt = const_cast<KeelWorld*>(world);
    CHECK(keelBodyWake(asBindingsSeeIt, cube, nullptr) == KEEL_ERROR_INVALID_OPERATION);
    keelWorldDestroy(asBindingsSeeIt);
    CHECK(keelBodyValid(world, cube));
}

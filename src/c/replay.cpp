#include "c/call.hpp"

#include <span>

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(RecorderOptions)
KEEL_DEFINE_INIT(ReplayOptions)

struct KeelRecorder : Boxed<Recorder> {
    static constexpr const char* name = "KeelRecorder";
};

struct KeelReplay : Boxed<Replay> {
    static constexpr const char* name = "KeelReplay";
    KeelWorld world;  ///< Refers to the replay's.
};

KeelStatus keelRecorderStart(KeelWorld* world, const KeelRecorderOptions* options, KeelRecorder** recorder,
                             KeelError* error) {
    const auto start = [&](World* native, const RecorderOptions& how) {
        return createHandle<KeelRecorder>(
            world->allocator, [&](KeelRecorder& made) { return moveInto(made.native, Recorder::start(*native, how)); },
            native->definition().onError);
    };
    return callFor(newHandle(recorder), error, start, world, orDefault(options));
}

void keelRecorderDestroy(KeelRecorder* recorder) { destroyHandle(recorder); }

KeelStatus keelRecorderStop(KeelRecorder* recorder, KeelError* error) {
    return call(
        error, [](Recorder* native) { return native->stop(), Status{}; }, recorder);
}

KeelBool keelRecorderRecording(const KeelRecorder* recorder) { return get<KeelBool>(recorder, &Recorder::recording); }
uint64_t keelRecorderLength(const KeelRecorder* recorder) { return get<uint64_t>(recorder, &Recorder::length); }
uint64_t keelRecorderByteCount(const KeelRecorder* recorder) { return get<uint64_t>(recorder, &Recorder::byteCount); }

KeelStatus keelRecorderStatus(const KeelRecorder* recorder, KeelError* error) {
    return call(error, &Recorder::status, recorder);
}

KeelStatus keelRecorderSave(const KeelRecorder* recorder, KeelBytes* bytes, KeelStorage** storage, KeelError* error) {
    return callFor(stored(into(bytes), storage), error, &Recorder::save, recorder);
}

KeelStatus keelReplayLoad(KeelBytes bytes, const KeelReplayOptions* options, KeelReplay** replay, KeelError* error) {
    const auto load = [](std::span<const std::byte> file, ReplayOptions how) {
        const auto fill = [&](KeelReplay& made) -> Status {
            made.world.keep(how.onError);
            KEEL_TRY(moveInto(made.native, Replay::load(file, how)));
            made.world.native = const_cast<World*>(&made.native->world());
            return {};
        };
        return createHandle<KeelReplay>(how.allocator, fill, how.onError);
    };
    return callFor(newHandle(replay), error, load, bytes, orDefault(options));
}

void keelReplayDestroy(KeelReplay* replay) { destroyHandle(replay); }

const KeelWorld* keelReplayWorld(const KeelReplay* replay) { return replay != nullptr ? &replay->world : nullptr; }
uint64_t keelReplayLength(const KeelReplay* replay) { return get<uint64_t>(replay, &Replay::length); }
uint64_t keelReplayPosition(const KeelReplay* replay) { return get<uint64_t>(replay, &Replay::position); }
KeelStepHashArray keelReplayHashes(const KeelReplay* replay) { return get<KeelStepHashArray>(replay, &Replay::hashes); }

KeelStatus keelReplayInfo(const KeelReplay* replay, KeelReplayInfo* info, size_t infoSize, KeelError* error) {
    return callFor(into(info, infoSize), error, &Replay::info, replay);
}

KeelStatus keelReplayStep(KeelReplay* replay, KeelError* error) { return call(error, &Replay::step, replay); }
KeelStatus keelReplayPlayToEnd(KeelReplay* replay, KeelError* error) { return call(error, &Replay::playToEnd, replay); }

KeelStatus keelReplaySeek(KeelReplay* replay, uint64_t position, KeelError* error) {
    return call(error, &Replay::seek, replay, position);
}

#include "world/replay/playback.hpp"

#include "world/replay/call_codec.hpp"
#include "world/saves/sections.hpp"
#include "world/world_core.hpp"

#include <keel/saves.hpp>

namespace keel::detail {

Status Playback::load(saving::Bytes file) {
    KEEL_TRY(script_.load(file));
    if (!cache_.plan(script_, options_.maxSnapshots) || !path_.reserve(script_.records.size()))
        return outOfMemory("a replay");
    Result<World> world = World::create({.threads = options_.threads,
                                         .allocator = options_.allocator,
                                         .scheduler = options_.scheduler,
                                         .simd = options_.simd,
                                         .profiler = options_.profiler});
    KEEL_TRY(world);
    world_ = std::move(*world);
    return seek(0);
}

Status Playback::checkMayPlay() const { return SaveAccess::coreOf(*world_).checkMayChange(); }

Status Playback::playThrough(uint32_t last) {
    desync_ = {};
    for (uint32_t record = cursor_ + 1; record < last; ++record) {
        // Of several restores in a row, only the last matters, and the next record's parent is what that left.
        if (script_.records[record].kind != RecordKind::Return)
            KEEL_TRY(goTo(record, cursor_ + 1));
    }
    KEEL_TRY(goTo(last, cursor_ + 1));
    // A step that a snapshot spared has not been checked yet.
    const bool moved = std::exchange(cursor_, last) != last;
    return desync_ && moved ? checkHash(script_.records[last]) : desync_;
}

Status Playback::seek(uint32_t record) {
    desync_ = {};
    KEEL_TRY(goTo(record, 0));
    cursor_ = record;
    return desync_ ? checkHash(script_.records[record]) : desync_;
}

Status Playback::goTo(uint32_t goal, uint32_t firstChecked) {
    path_.clear();
    uint32_t base = script_.stateOf(goal);
    for (; base != none && base != state_ && cache_.find(base) == nullptr; base = script_.records[base].parent)
        path_.push(base);
    if (base != none && base != state_) {
        KEEL_TRY(world_->restore(*cache_.find(base)));
        state_ = base;
    }
    while (!path_.empty()) {
        const uint32_t number = path_.pop();
        const Record& record = script_.records[number];
        state_ = none;
        const Status played = play(record);
        if (!played && (record.kind == RecordKind::State || played.error().code == ErrorCode::OutOfMemory))
            return played;
        if (desync_ && number >= firstChecked && options_.checkHashes)
            desync_ = played ? checkHash(record) : refusalOf(record, played.error());
        state_ = number;
        cache_.offer(script_, *world_, number, goal);
    }
    return {};
}

Status Playback::play(const Record& record) {
    if (Answers& answers = hooks_.rewind(); record.answers != none) {
        saving::Reader in = script_.readerAt(record.answers);
        saving::read(in, answers);
        KEEL_TRY(in.status());
    }
    WorldCore& core = SaveAccess::coreOf(*world_);
    RigidState& rigid = core.state.rigid;
    rigid.hookCalls.set(hooks_.during(script_.masks[record.masks]));
    const Status status = makeCall(record);
    rigid.hookCalls.set(StandInHooks::betweenCalls(rigid));
    core.contactHooks = {};
    return status;
}

Status Playback::makeCall(const Record& record) {
    const auto addShape = [&](const Result<Geometry>& geometry) -> Status {
        KEEL_TRY(geometry);
        KEEL_TRY(world_->addShape(*geometry));
        return {};
    };
    if (record.kind == RecordKind::Shape)
        return addShape(GeometryAccess::share(script_.shapes[record.payload]));
    saving::Reader in = script_.readerAt(record.payload);
    switch (record.kind) {
    case RecordKind::State:
        return loadState(record);
    case RecordKind::Step:
        return world_->step().status;
    case RecordKind::Hooks:
        return world_->setContactHooks(hooks_.during(script_.masks[record.masks + 1]));
    case RecordKind::SharedShape:
        return addShape(world_->geometryOf(saving::read<ShapeId>(in)));
    default:
        return playCall(in, record.kind, *world_);
    }
}

/// By way of a snapshot, so that the world stays the one that the user has handles to.
Status Playback::loadState(const Record& record) {
    Snapshot snapshot;
    {
        const Result<World> loaded = World::load(script_.saveOf(record), {.allocator = options_.allocator});
        KEEL_TRY(loaded);
        KEEL_TRY(loaded->snapshot(snapshot));
    }
    return world_->restore(snapshot);
}

Status Playback::checkHash(const Record& record) const {
    if (!record.isStep || !options_.checkHashes)
        return {};
    const StepHash& recorded = script_.hashes[record.position - 1];
    if (world_->hash() == recorded.hash)
        return {};
    return withVersions(makeError(ErrorCode::Desync,
                                  "step {} (position {}) gives the hash {:016x}, and {:016x} was recorded",
                                  recorded.step, record.position, world_->hash(), recorded.hash));
}

Error Playback::refusalOf(const Record& record, const Error& error) const {
    return withVersions(makeError(ErrorCode::Desync, "step {} (position {}){} was refused: {}", world_->stepCount() + 1,
                                  record.position + (record.isStep ? 0 : 1),
                                  record.isStep ? "" : " follows a call that",
                                  static_cast<const char*>(error.message)));
}

Error Playback::withVersions(Error error) const {
    if (script_.info.sameSimulation)
        return error;
    return makeError(error.code,
                     "the replay has simulation version {} and this release {}, so use the release that recorded it, "
                     "or turn checkHashes off: {}",
                     script_.info.simulationVersion, simulationVersion, static_cast<const char*>(error.message));
}

}  // namespace keel::detail

#include "world/replay/recording.hpp"

#include "world/replay/call_codec.hpp"
#include "world/saves/sections.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// More than the filter is likely to be asked about in a step, and no fewer than any other call can ask.
size_t roomForRefusals(const RigidState& rigid) {
    return 1024 + 2 * size_t{rigid.bodies.info.liveCount()} + rigid.contacts.pairs.liveCount();
}

/// The id under which a world has the geometry already, or null.
ShapeId holderOf(const Geometry* geometry, const ShapeTable& shapes) {
    const Shape* shape = geometry != nullptr ? GeometryAccess::shapeOf(*geometry) : nullptr;
    // Most have just been cooked, and need no search.
    return shape == nullptr || shape->references.load(std::memory_order_relaxed) == 1 ? ShapeId{} : shapes.idOf(*shape);
}

}  // namespace

Recording::Recording(WorldCore& world, uint64_t maxBytes)
    : world_(&world), maxBytes_(maxBytes), file_(world.state.allocator), saves_(world.state.allocator),
      shapes_(world.state.allocator), record_(world.state.allocator), listener_(world.state.allocator) {
    record_.shapes = &*shapes_;
}

Status Recording::start() {
    saving::beginFile(record_, replayFile);
    saving::beginSection(record_, recordsTag);
    if (!record_.status() || !file_.assign(record_.bytes()) || last_.recording.own(file_.allocator(), 1) == nullptr)
        return outOfMemory("a recording");
    KEEL_TRY(logState(StateCause::Start));
    world_->log = this;
    return {};
}

void Recording::stop() {
    stopping_ = true;
    if (depth_ != 0 || world_ == nullptr)
        return;
    std::exchange(world_, nullptr)->log = nullptr;
    shapes_.reset();
}

void Recording::destroy() {
    destroying_ = true;
    stop();
    if (depth_ == 0)
        destroyObject(file_.allocator(), this);
}

void Recording::begin(const LoggedCall& call) {
    if (depth_++ != 0)
        return;
    call_ = &call;
    prepared_ = prepareRecord(call);
    RigidState& rigid = world_->state.rigid;
    listener_.begin(roomForRefusals(rigid));
    rigid.hookCalls.set(listener_.wrap(rigid.hookCalls.hooks()));
}

void Recording::end(bool accepted) {
    if (--depth_ != 0)
        return;
    WorldCore& world = *world_;
    world.state.rigid.hookCalls.set(listener_.gameHooks());
    if (stopping_)
        return destroying_ ? destroy() : stop();
    if (!accepted) {
        stale_ = stale_ || call_->kind == RecordKind::Step;
        return;
    }
    const Status logged = prepared_ ? finishRecord(*call_) : prepared_;
    if (logged) {
        steps_ += call_->kind == RecordKind::Step ? 1 : 0;
        return;
    }
    const Error error = makeError(logged.error().code, "the recording has ended after {} steps: {}", steps_,
                                  static_cast<const char*>(logged.error().message));
    status_ = error;
    stop();
    reportedTo(world.onError, Status(error));  // Last, since the callback may drop the recorder.
}

RecordingMark Recording::mark() const { return stale_ ? RecordingMark{} : last_; }

std::vector<std::byte> Recording::file() const {
    std::vector<std::byte> bytes;
    bytes.reserve(size() + 1);
    bytes.assign(file_.begin(), file_.end());
    if (!status_)
        bytes.push_back(static_cast<std::byte>(RecordKind::CutShort));
    constexpr size_t first = saving::headerSize + saving::sectionHeaderSize;
    const uint64_t sectionSize = bytes.size() - first;
    std::memcpy(&bytes[first - sizeof sectionSize], &sectionSize, sizeof sectionSize);
    saving::seal(bytes);
    return bytes;
}

/// What must be done before the call, which may overwrite its arguments: they can lie in the world's own arrays.
Status Recording::prepareRecord(const LoggedCall& call) {
    if (stale_ && call.kind != RecordKind::Return)
        KEEL_TRY(logState(StateCause::Change));
    startRecord(call.kind);
    if (isListedCall(call.kind))
        writeArguments(record_, call);
    if (call.kind == RecordKind::Shape)
        sharedShape_ = holderOf(static_cast<const Geometry*>(call.arguments[0]), world_->state.shapes);
    return {};
}

Status Recording::finishRecord(const LoggedCall& call) {
    KEEL_TRY(listener_.finish());
    if (listener_.overflowed())
        return logState(call.kind == RecordKind::Step ? StateCause::Step : StateCause::Change);
    if (call.kind == RecordKind::Return)
        return logRestore(*static_cast<const WorldState*>(call.arguments[0]));

    if (call.kind == RecordKind::Step) {
        saving::write(record_, world_->state.hash());
    } else if (call.kind == RecordKind::Hooks) {
        saving::write(record_, masksOf(listener_.gameHooks()));
    } else if (call.kind == RecordKind::Shape && sharedShape_) {
        // Bodies behave differently with the very same geometry than with an equal one.
        startRecord(RecordKind::SharedShape);
        saving::write(record_, sharedShape_);
    } else if (call.kind == RecordKind::Shape) {
        saving::write(record_, *static_cast<const Geometry*>(call.arguments[0]));
    }
    if (!listener_.answers().empty()) {
        record_.overwrite(0, static_cast<uint8_t>(static_cast<uint8_t>(call.kind) | withAnswers));
        saving::write(record_, listener_.answers());
    }
    return commitRecord();
}

Status Recording::logRestore(const WorldState& source) {
    const bool isOurs = source.mark.recording.begin() == last_.recording.begin();
    return isOurs ? logReturn(source.mark.record) : logState(StateCause::Restore);
}

Status Recording::logReturn(uint32_t record) {
    startRecord(RecordKind::Return);
    saving::write(record_, record);
    return commitRecord();
}

Status Recording::logState(StateCause cause) {
    saving::Writer out(file_.allocator());
    KEEL_TRY(saving::writeSave(out, world_->state));
    const saving::Bytes save = out.bytes();
    for (const Saved& earlier : saves_) {
        const std::byte* bytes = &file_[earlier.offset];
        if (cause == StateCause::Restore && std::equal(save.begin(), save.end(), bytes, bytes + earlier.size))
            return logReturn(earlier.record);
    }
    startRecord(RecordKind::State);
    saving::write(record_, cause, masksOf(world_->state.rigid.hookCalls.hooks()), static_cast<uint32_t>(save.size()));
    record_.append(save.data(), save.size());
    if (!saves_.reserveMore(1))
        return outOfMemory("a recording");
    KEEL_TRY(commitRecord());
    saves_.push({size() - save.size(), save.size(), last_.record});
    return {};
}

void Recording::startRecord(RecordKind kind) {
    record_.clear();
    saving::write(record_, static_cast<uint8_t>(kind));
}

/// All of the record, or none of it.
Status Recording::commitRecord() {
    const size_t offset = size();
    if (uint64_t{offset} + record_.size() > maxBytes_)
        return makeError(ErrorCode::LimitExceeded,
                         "{} more bytes would take it past RecorderOptions.maxBytes, {}; raise that, or start another",
                         record_.size(), maxBytes_);
    if (!record_.status() || !file_.resize(offset + record_.size()))
        return outOfMemory("a recording");
    std::memcpy(&file_[offset], record_.bytes().data(), record_.size());
    last_.record = records_++;
    stale_ = false;
    return {};
}

}  // namespace keel::detail

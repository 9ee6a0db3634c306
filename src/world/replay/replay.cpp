#include "core/float_mode.hpp"
#include "math/checks.hpp"
#include "world/replay/playback.hpp"

namespace keel {

using namespace detail;

namespace {

constexpr uint32_t mostReplaySnapshots = 4096;

/// Runs the body of a call in Keel's floating-point mode, and reports its error.
template <class Body>
auto runReporting(const ErrorCallback& onError, Body&& body) {
    return reportedTo(onError, [&] {
        const FloatMode mode;
        return body();
    }());
}

/// Likewise for a call that moves the world.
template <class Body>
Status runMove(const Playback& playback, Body&& body) {
    return runReporting(playback.options().onError, [&]() -> Status {
        KEEL_TRY(playback.checkMayPlay());
        return body();
    });
}

}  // namespace

Result<Replay> Replay::load(std::span<const std::byte> bytes, const ReplayOptions& options) {
    return runReporting(options.onError, [&]() -> Result<Replay> {
        KEEL_TRY(checkRange("ReplayOptions.maxSnapshots", options.maxSnapshots, 2, mostReplaySnapshots));
        Replay replay(createObject<Playback>(options.allocator, options));
        if (replay.playback_ == nullptr)
            return outOfMemory("a replay");
        KEEL_TRY(replay.playback_->load(bytes));
        return replay;
    });
}

Replay::Replay(Replay&& other) noexcept : playback_(std::exchange(other.playback_, nullptr)) {}

Replay& Replay::operator=(Replay&& other) noexcept {
    Replay taken(std::move(other));
    std::swap(playback_, taken.playback_);
    return *this;
}

Replay::~Replay() {
    if (playback_ != nullptr)
        destroyObject(playback_->options().allocator, playback_);
}

const World& Replay::world() const { return playback_->world(); }
ReplayInfo Replay::info() const { return playback_->script().info; }
uint64_t Replay::length() const { return hashes().size(); }
uint64_t Replay::position() const { return playback_->position(); }
std::span<const StepHash> Replay::hashes() const { return playback_->script().hashes; }

Status Replay::step() {
    return runMove(*playback_, [&]() -> Status {
        if (position() == length())
            return makeError(ErrorCode::InvalidOperation, "the replay has played all its {} steps; seek back first",
                             length());
        return playback_->playThrough(playback_->script().positions[playback_->position() + 1]);
    });
}

Status Replay::playToEnd() {
    return runMove(*playback_, [&]() -> Status {
        const Script& script = playback_->script();
        while (position() < length())
            KEEL_TRY(playback_->playThrough(script.positions[playback_->position() + 1]));
        return playback_->playThrough(script.records.size() - 1);
    });
}

Status Replay::seek(uint64_t position) {
    return runMove(*playback_, [&]() -> Status {
        if (position > length())
            return makeError(ErrorCode::InvalidArgument, "the position is {}; give one from 0 to {}", position,
                             length());
        return playback_->seek(playback_->script().positions[static_cast<size_t>(position)]);
    });
}

}  // namespace keel

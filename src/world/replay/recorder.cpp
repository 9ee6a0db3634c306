#include "world/replay/recording.hpp"
#include "world/saves/sections.hpp"

namespace keel {

using namespace detail;

Result<Recorder> Recorder::start(World& world, const RecorderOptions& options) {
    WorldCore& core = SaveAccess::coreOf(world);
    return core.read([&]() -> Result<Recorder> {
        KEEL_TRY(core.checkMayChange());
        if (core.log != nullptr)
            return makeError(ErrorCode::InvalidOperation, "the world is being recorded already; stop that first");
        if (options.maxBytes > RecorderOptions{}.maxBytes)
            return makeError(ErrorCode::LimitExceeded, "RecorderOptions.maxBytes is {}; give at most {}",
                             options.maxBytes, RecorderOptions{}.maxBytes);
        Recorder recorder(createObject<Recording>(core.state.allocator, core, options.maxBytes));
        if (recorder.recording_ == nullptr)
            return outOfMemory("a recording");
        KEEL_TRY(recorder.recording_->start());
        return recorder;
    });
}

Recorder::Recorder(Recorder&& other) noexcept : recording_(std::exchange(other.recording_, nullptr)) {}

Recorder& Recorder::operator=(Recorder&& other) noexcept {
    Recorder taken(std::move(other));
    std::swap(recording_, taken.recording_);
    return *this;
}

Recorder::~Recorder() {
    if (recording_ != nullptr)
        recording_->destroy();
}

void Recorder::stop() { recording_->stop(); }
bool Recorder::recording() const { return recording_->isOn(); }
Status Recorder::status() const { return recording_->status(); }
uint64_t Recorder::length() const { return recording_->steps(); }
uint64_t Recorder::byteCount() const { return recording_->size(); }
Result<std::vector<std::byte>> Recorder::save() const { return recording_->file(); }

}  // namespace keel

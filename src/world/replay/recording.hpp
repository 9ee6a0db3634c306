// What a `Recorder` points to: the file so far, and the call that is under way.
#pragma once

#include "world/replay/hook_listener.hpp"
#include "world/saves/shape_codec.hpp"
#include "world/world_core.hpp"

#include <keel/replay.hpp>

namespace keel::detail {

class Recording final : public CallLog {
public:
    Recording(WorldCore& world, uint64_t maxBytes);

    /// Logs the starting save, and has the world tell it of changes.
    Status start();
    /// These two wait for the end of a call that is under way, whose hooks are this recording's.
    /// @{
    void stop();
    void destroy();
    /// @}

    void begin(const LoggedCall& call) override;
    void end(bool accepted) override;
    ContactHooks listenTo(const ContactHooks& hooks) override { return listener_.wrap(hooks); }
    RecordingMark mark() const override;
    void loseWorld() override { stop(); }

    bool isOn() const { return world_ != nullptr && !stopping_; }
    const Status& status() const { return status_; }
    uint64_t steps() const { return steps_; }
    size_t size() const { return file_.size(); }
    std::vector<std::byte> file() const;

private:
    /// A save in the file.
    struct Saved {
        size_t offset;
        size_t size;
        uint32_t record;
    };

    Status prepareRecord(const LoggedCall& call);
    Status finishRecord(const LoggedCall& call);
    Status logRestore(const WorldState& source);
    Status logReturn(uint32_t record);
    Status logState(StateCause cause);
    void startRecord(RecordKind kind);
    Status commitRecord();

    WorldCore* world_;  ///< Null once it has stopped.
    uint64_t maxBytes_;
    Buffer<std::byte> file_;  ///< With blanks for the sizes and checksums.
    Buffer<Saved> saves_;
    RecordingMark last_;  ///< Of the last record.
    uint32_t records_ = 0;
    uint64_t steps_ = 0;
    Status status_;
    bool stale_ = false;  ///< A refused step has changed the world in a way that no call repeats.

    std::optional<saving::ShapesWritten> shapes_;
    saving::Writer record_;
    HookListener listener_;
    const LoggedCall* call_ = nullptr;
    uint32_t depth_ = 0;  ///< Calls under way. Only the outermost is logged.
    Status prepared_;
    ShapeId sharedShape_;  ///< Under which the world had the geometry that it is being given.
    bool stopping_ = false;
    bool destroying_ = false;
};

}  // namespace keel::detail

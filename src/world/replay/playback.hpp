// What a `Replay` points to: a script, and a world that can be brought to the state of any of its records.
#pragma once

#include "world/replay/snapshot_cache.hpp"
#include "world/replay/stand_in_hooks.hpp"

namespace keel::detail {

class Playback {
public:
    explicit Playback(const ReplayOptions& options)
        : options_(options), script_(options.allocator), cache_(options.allocator), hooks_(options.allocator),
          path_(options.allocator) {}

    Status load(saving::Bytes file);

    /// Plays every record up to `last`, which is not behind.
    Status playThrough(uint32_t last);
    /// Plays only those that lead to the record.
    Status seek(uint32_t record);

    const ReplayOptions& options() const { return options_; }
    const Script& script() const { return script_; }
    const World& world() const { return *world_; }
    uint32_t position() const { return script_.records[cursor_].position; }
    /// Whether the call comes from inside one of the world's hooks or callbacks.
    Status checkMayPlay() const;

private:
    /// An error here leaves the world between two states. One that it can go on from is put in `desync_`.
    Status goTo(uint32_t goal, uint32_t firstChecked);
    Status play(const Record& record);
    Status makeCall(const Record& record);
    Status loadState(const Record& record);
    Status checkHash(const Record& record) const;
    Error refusalOf(const Record& record, const Error& error) const;
    Error withVersions(Error error) const;

    ReplayOptions options_;
    Script script_;
    std::optional<World> world_;
    SnapshotCache cache_;
    StandInHooks hooks_;
    Buffer<uint32_t> path_;
    uint32_t cursor_ = 0;    ///< The record that the user has got to.
    uint32_t state_ = none;  ///< The record whose state the world has.
    Status desync_;          ///< The first since the user's call began.
};

}  // namespace keel::detail

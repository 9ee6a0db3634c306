/// @file
/// Recording a run, and playing it back without the game. docs/replay.md has the rules and the file's format.
#pragma once

#include <keel/hash_log.hpp>
#include <keel/hooks.hpp>
#include <keel/result.hpp>
#include <keel/world.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace keel {

namespace detail {
class Recording;
class Playback;
}  // namespace detail

/// How a `Recorder` works.
struct RecorderOptions {
    /// Bytes, up to the default. The recording ends, with `LimitExceeded`, before the call that would take it past
    /// this.
    std::uint64_t maxBytes = 1ULL << 30;
};

/// Logs a save of a world, then every change made to it, what its hooks answer, and each step's hash. It never alters
/// what a call does or returns. Its memory is from the world's allocator: if that refuses, the recording ends there and
/// keeps all that came before. It may outlive the world. Use it as you would a call that changes the world: from one
/// thread at a time. One that was moved from may only be assigned to or destroyed.
class KEEL_API Recorder {
public:
    /// Starts from the world as it is now. Refused inside a hook or a query's callback, and if the world is being
    /// recorded already.
    static Result<Recorder> start(World& world, const RecorderOptions& options = {});
    /// Takes over the other's recording.
    Recorder(Recorder&& other) noexcept;
    /// Drops this recording, and takes over the other's.
    Recorder& operator=(Recorder&& other) noexcept;
    /// Drops the recording.
    ~Recorder();

    /// Ends the recording and keeps it. Inside a hook, the call that is under way is left out.
    void stop();
    /// False once it has been stopped or cut short, or its world is gone.
    bool recording() const;
    /// Success, or why the recording was cut short. The world's error callback heard of that when it happened.
    Status status() const;
    /// Steps recorded, counting those that were taken again after a restore.
    std::uint64_t length() const;
    /// Bytes logged so far: about the size of the file.
    std::uint64_t byteCount() const;
    /// A file of all that has been recorded so far, for `Replay::load`. The recording goes on.
    Result<std::vector<std::byte>> save() const;

private:
    explicit Recorder(detail::Recording* recording) : recording_(recording) {}

    detail::Recording* recording_ = nullptr;
};

/// How a `Replay` is played. Only `checkHashes` changes what it gives.
struct ReplayOptions {
    /// False plays on whatever the hashes are, and passes over calls that the world refuses: for watching a recording
    /// of another simulation version.
    bool checkHashes = true;
    /// The most copies of the world that it keeps, from 2 to 4,096: half for seeking, and half for the restores that
    /// the game made. With fewer it takes more steps again.
    std::uint32_t maxSnapshots = 32;
    std::uint32_t threads = 1;  ///< As in `WorldDef`.
    Allocator allocator{};      ///< For the world, its snapshots and a copy of the file.
    Scheduler scheduler{};      ///< As in `WorldDef`.
    ErrorCallback onError{};    ///< Hears of the errors that the replay's calls return.
    Simd simd = Simd::Best;     ///< As in `WorldDef`.
    Profiler profiler{};        ///< As in `WorldDef`.
};

/// What a replay's file holds.
struct ReplayInfo {
    std::uint32_t formatVersion = 0;      ///< Of the file's layout.
    std::uint32_t simulationVersion = 0;  ///< Of the release that recorded it.
    /// Whether that is this release's. If not, the hashes are unlikely to agree, and a `Desync` error says why.
    bool sameSimulation = false;
    std::uint64_t firstStep = 0;  ///< The world's `stepCount` when the recording began.
    std::uint64_t calls = 0;      ///< Changes made through the API, other than steps and restores.
    std::uint64_t restores = 0;   ///< Calls of `World::restore`.
    bool cutShort = false;        ///< The recorder was refused memory or reached `maxBytes`, and the game went on.
};

/// A recording that is being played, in a world of its own. A *position* is a count of recorded steps, from 0 to
/// `length()`. It always rises by one with a step, whereas the world's `stepCount` goes back where the game restored a
/// snapshot. One that was moved from may only be assigned to or destroyed.
class KEEL_API Replay {
public:
    /// Checks a file, copies it, and stands at position 0.
    static Result<Replay> load(std::span<const std::byte> bytes, const ReplayOptions& options = {});
    /// Takes over the other's world and position.
    Replay(Replay&& other) noexcept;
    /// Takes over the other's world and position.
    Replay& operator=(Replay&& other) noexcept;
    /// Destroys its world.
    ~Replay();

    /// The world as it was just after the step at this position, with that step's events. It is the same object for as
    /// long as the replay lives, also after a move. To go on differently, restore a snapshot of it into a world of your
    /// own.
    const World& world() const;
    /// What the file holds.
    ReplayInfo info() const;
    /// Steps recorded.
    std::uint64_t length() const;
    /// Steps played.
    std::uint64_t position() const;
    /// What was recorded: item `i` is of the step that leads to position `i + 1`.
    std::span<const StepHash> hashes() const;

    /// Makes the calls that came before the next step, takes it, and checks its hash. After a `Desync`, whose message
    /// names the step, the step has still been taken, so that the world can be examined. After any other error the
    /// position is as it was, though the world may not be, and the call can be tried again. At the end it is refused.
    Status step();
    /// Plays all the steps that are left, and then the calls that followed the last. It stops at the first error.
    Status playToEnd();
    /// Goes to a position, forward or back. It gets there even if it returns a `Desync`, which names the first that
    /// differed of the steps that it took. It skips those that a snapshot spares it, or that a restore undid.
    Status seek(std::uint64_t position);

private:
    explicit Replay(detail::Playback* playback) : playback_(playback) {}

    detail::Playback* playback_ = nullptr;
};

}  // namespace keel

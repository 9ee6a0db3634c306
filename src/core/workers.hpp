// Sharing loops among workers.
#pragma once

#include "core/float_mode.hpp"
#include "core/spin.hpp"
#include "core/zone.hpp"

#include <keel/hooks.hpp>
#include <keel/limits.hpp>

#include <atomic>

namespace keel::detail {

/// How far a team has got. The counts run on from one loop to the next, so nothing is reset between loops.
struct TeamProgress {
    struct alignas(cacheLine) Counter {
        std::atomic<uint32_t> value{0};
    };

    Counter finished;
    Counter claimed[limits::maxThreads];  ///< Blocks taken from each worker's share.
};

/// One member of a team whose members all make the same calls to `share`. A member waits only for blocks that another
/// is already running, never for another to arrive, so any one of them can do all the work alone.
class Worker {
public:
    /// Works alone.
    explicit Worker(uint32_t index = 0) : index_(index) {}
    Worker(uint32_t index, uint32_t teamSize, TeamProgress& progress, const Profiler& profiler)
        : index_(index), teamSize_(teamSize), progress_(&progress), profiler_(&profiler) {}

    uint32_t index() const { return index_; }
    uint32_t teamSize() const { return teamSize_; }

    /// Covers 0 to `count` with calls of `work(begin, end)`, in blocks of about `grain`. Returns when the team has
    /// finished them all. Each member starts on its own stretch, then helps with the others'.
    template <class Work>
    void share(uint32_t count, uint32_t grain, Work&& work) {
        if (count == 0)
            return;
        if (teamSize_ == 1)
            return work(0U, count);
        const uint32_t sharers = count <= grain ? 1 : teamSize_;
        const uint32_t blocksEach = divideRoundingUp(count, grain * sharers);
        const uint32_t blocks = blocksEach * sharers;
        target_ += blocks;
        for (uint32_t turn = 0; turn < sharers && !isFinished(); ++turn) {
            const uint32_t owner = (index_ + turn) % sharers;
            uint32_t done = 0;
            for (uint32_t block = 0; claim(owner, blocksEach, block); ++done) {
                const uint64_t place = uint64_t{owner} * blocksEach + block;
                const auto begin = static_cast<uint32_t>(place * count / blocks);
                const auto end = static_cast<uint32_t>((place + 1) * count / blocks);
                const Zone zone(sharers == 1 ? *profiler_ : noProfiler, "keel: one worker");
                if (begin != end)
                    work(begin, end);
            }
            if (done != 0)
                progress_->finished.value.fetch_add(done, std::memory_order_release);
        }
        firstsBlocks_ += blocksEach;
        othersBlocks_ += sharers == 1 ? 0 : blocksEach;
        spinUntil([&] { return isFinished(); });
    }

    /// Covers 0 to `count` with calls of `work(stripe, begin, end)`: as many stripes as members, and each time the
    /// same.
    template <class Work>
    void shareStripes(size_t count, Work&& work) {
        const auto startOf = [&](uint64_t stripe) { return static_cast<uint32_t>(stripe * count / teamSize_); };
        share(teamSize_, 1, [&](uint32_t first, uint32_t last) {
            for (uint32_t stripe = first; stripe < last; ++stripe)
                work(stripe, startOf(stripe), startOf(stripe + 1));
        });
    }

    /// One member calls `work()`, and all wait for it.
    template <class Work>
    void once(Work&& work) {
        share(1, 1, [&](uint32_t, uint32_t) { work(); });
    }

private:
    static constexpr Profiler noProfiler{};

    bool isFinished() const { return progress_->finished.value.load(std::memory_order_acquire) >= target_; }

    bool claim(uint32_t owner, uint32_t blocksEach, uint32_t& block) {
        const uint32_t first = owner == 0 ? firstsBlocks_ : othersBlocks_;
        std::atomic<uint32_t>& claimed = progress_->claimed[owner].value;
        for (uint32_t next = claimed.load(std::memory_order_relaxed); next < first + blocksEach;) {
            if (claimed.compare_exchange_weak(next, next + 1, std::memory_order_relaxed)) {
                block = next - first;
                return true;
            }
        }
        return false;
    }

    uint32_t index_;
    uint32_t teamSize_ = 1;
    TeamProgress* progress_ = nullptr;
    const Profiler* profiler_ = nullptr;
    uint32_t target_ = 0;        ///< Blocks in all loops so far.
    uint32_t firstsBlocks_ = 0;  ///< Blocks in earlier loops' shares of worker 0, which alone owns short loops.
    uint32_t othersBlocks_ = 0;  ///< The same for each other worker.
};

/// The grain of a loop that spends only tens of nanoseconds on an item.
inline constexpr uint32_t lightGrain = 256;

/// The workers that a world may use.
struct Workers {
    uint32_t count = 1;
    Scheduler scheduler{};
    Profiler profiler{};
    const char* taskZone = "";  ///< What the profiler is to call each member's share of a team's work.

    /// Has each member of a team call `program(worker)`.
    template <class Program>
    void runTeam(Program&& program) const {
        if (count == 1) {
            Worker alone;
            return program(alone);
        }
        TeamProgress progress;
        auto member = [&](uint32_t index) {
            const Zone zone(profiler, taskZone);
            const FloatMode mode;
            Worker worker(index, count, progress, profiler);
            program(worker);
        };
        const auto task = [](void* data, uint32_t index) { (*static_cast<decltype(member)*>(data))(index); };
        scheduler.run(scheduler.context, count, task, &member);
    }

    /// Covers 0 to `total` with calls of `work(begin, end, workerIndex)`. A loop of a few blocks stays on this thread.
    template <class Work>
    void forEachBlock(uint32_t total, uint32_t grain, Work&& work) const {
        if (staysHere(total, grain))
            return work(0U, total, 0U);
        runTeam([&](Worker& worker) {
            worker.share(total, grain, [&](uint32_t begin, uint32_t end) { work(begin, end, worker.index()); });
        });
    }

    /// Covers 0 to `total` with calls of `work(begin, end)`, and merges what they return. Neither the blocks nor their
    /// order are fixed, so `merge` must be exact, associative and commutative, and ignore a default result.
    template <class Work, class Merge>
    auto reduce(uint32_t total, uint32_t grain, Work&& work, Merge&& merge) const {
        if (staysHere(total, grain))
            return work(0U, total);
        decltype(work(0U, 0U)) parts[limits::maxThreads] = {};
        forEachBlock(total, grain, [&](uint32_t begin, uint32_t end, uint32_t worker) {
            const auto part = work(begin, end);
            parts[worker] = merge(parts[worker], part);
        });
        for (uint32_t worker = 1; worker < count; ++worker)
            parts[0] = merge(parts[0], parts[worker]);
        return parts[0];
    }

    bool staysHere(uint32_t total, uint32_t grain) const { return count == 1 || total <= 2 * grain; }
};

}  // namespace keel::detail

#pragma once

#include "core/error.hpp"
#include "core/thread_pool.hpp"
#include "dynamics/contact_editor.hpp"
#include "dynamics/motion_update.hpp"
#include "dynamics/narrowphase.hpp"
#include "dynamics/pair_search.hpp"
#include "dynamics/sharing.hpp"
#include "dynamics/touch_events.hpp"
#include "fluid/buoyancy.hpp"
#include "soft/sensing.hpp"
#include "soft/soft_search.hpp"
#include "soft/soft_solver.hpp"
#include "soft/tearing.hpp"
#include "world/replay/call_log.hpp"
#include "world/world_state.hpp"

#include <keel/world.hpp>

#include <atomic>

namespace keel::detail {

/// The velocity that a blast gives a body, held until all that it reaches have been checked.
struct Kick {
    uint32_t body = none;
    Float3 linear{};
    Float3 angular{};
};

/// What a `World` points to: its state, and around that its hooks and the stages with their scratch memory.
struct WorldCore {
    /// `memory`, which keeps a ledger, stands in for the definition's allocator. `scratch` is the same, for the stages.
    WorldCore(const WorldDef& def, const Kernels& kernels, const Allocator& memory, const Allocator& scratch);

    /// While one lives, every change to the world is refused. A query holds one while it calls the game back. Many
    /// threads may hold one at once.
    class Reading {
    public:
        explicit Reading(const WorldCore& world) : readers_(world.readers) {
            readers_.fetch_add(1, std::memory_order_relaxed);
        }
        ~Reading() { readers_.fetch_sub(1, std::memory_order_relaxed); }
        Reading(const Reading&) = delete;
        Reading& operator=(const Reading&) = delete;

    private:
        std::atomic<uint32_t>& readers_;
    };

    /// Runs the body of a const API call in Keel's floating-point mode, and reports its error.
    template <class Call>
    auto read(Call&& body) const {
        return reportedTo(onError, [&] {
            const FloatMode mode;
            return body();
        }());
    }

    /// Likewise for a call that changes the state, which is refused inside a hook or a query's callback, and is
    /// recorded. Every change goes through here, or replays would lack it.
    template <class Call>
    auto change(const LoggedCall& call, Call&& body) {
        return read([&]() -> decltype(body()) {
            if (isCallingBack())
                return changeRefused();
            if (log == nullptr)
                return body();
            log->begin(call);
            auto outcome = body();
            log->end(outcome.has_value());
            return outcome;
        });
    }

    bool isCallingBack() const {
        return state.rigid.hookCalls.isMidChange() || readers.load(std::memory_order_relaxed) != 0;
    }
    static Error changeRefused();
    Status checkMayChange() const { return isCallingBack() ? changeRefused() : Status{}; }
    /// Refuses, inside a hook, a const call that needs the whole state to be at rest between changes.
    Status checkBetweenChanges(const char* name) const;

    WorldState state;

    ErrorCallback onError;
    ContactHooks contactHooks{};  ///< The game's own, also while a recorder or a replay stands in for them.
    CallLog* log = nullptr;       ///< While it is being recorded.
    ThreadPool threads;
    Workers workers;
    Workers crew;  ///< Those of them that the present step uses.

    PairSearch pairSearch;
    Narrowphase narrowphase;
    ContactEditor contactEditor;
    Assemblies assemblies;
    Islands islands;
    Sharing sharing;
    Buoyancy buoyancy;
    Solver solver;
    Tearing tearing;
    SoftSensing softSensing;
    SoftSearch softSearch;
    SoftSolver softSolver;
    ContactLog contactLog;
    MotionUpdate motionUpdate;
    Buffer<Kick> kicks;
    StepProfile profile{};
    StepCounters counters{};

    uint32_t maxStepsPerAdvance;
    double unsteppedSeconds = 0;
    bool advancing = false;
    bool preparedStep = false;  ///< `beforeStep` has run for a step that was then refused.

    mutable std::atomic<uint32_t> readers{0};  ///< The `Reading`s that live.
};

Status checkWorld(const WorldDef& def);

/// `field` names where the id was given.
template <class Tag>
Error invalidId(const char* field, Id<Tag> id) {
    if (id.generation == 0)
        return makeError(ErrorCode::InvalidId, "{} is a null id; give one that this world returned", field);
    return makeError(ErrorCode::InvalidId,
                     "{} (index {}, generation {}) is stale: it was removed, or is not of this world; give a live id",
                     field, id.index, id.generation);
}

}  // namespace keel::detail

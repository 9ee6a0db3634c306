#pragma once

#include "core/error.hpp"
#include "core/thread_pool.hpp"
#include "dynamics/motion_update.hpp"
#include "dynamics/narrowphase.hpp"
#include "dynamics/pair_search.hpp"
#include "fluid/buoyancy.hpp"
#include "world/world_state.hpp"

#include <keel/world.hpp>

namespace keel::detail {

/// What a `World` points to: its state, and around that its hooks and the stages with their scratch memory.
struct WorldCore {
    WorldCore(const WorldDef& def, const Kernels& kernels);

    /// Passes an outcome on, after telling the error callback if it is an error.
    template <class Outcome>
    Outcome reported(Outcome outcome) const {
        if (!outcome && onError.report != nullptr)
            onError.report(onError.context, outcome.error());
        return outcome;
    }

    /// Runs the body of an API call in Keel's floating-point mode, and reports its error.
    template <class Call>
    auto call(Call&& body) const {
        return reported([&] {
            const FloatMode mode;
            return body();
        }());
    }

    WorldState state;

    ErrorCallback onError;
    ThreadPool threads;
    Workers workers;

    PairSearch pairSearch;
    Narrowphase narrowphase;
    Assemblies assemblies;
    Islands islands;
    Buoyancy buoyancy;
    Solver solver;
    MotionUpdate motionUpdate;
    StepProfile profile{};

    uint32_t maxStepsPerAdvance;
    double unsteppedSeconds = 0;
    bool advancing = false;
    bool preparedStep = false;  ///< `beforeStep` has run for a step that was then refused.
};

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

#include "world/world_core.hpp"

namespace keel {

using namespace detail;

Snapshot::Snapshot(Snapshot&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}

Snapshot& Snapshot::operator=(Snapshot&& other) noexcept {
    Snapshot taken(std::move(other));
    std::swap(state_, taken.state_);
    return *this;
}

Snapshot::~Snapshot() {
    if (state_ != nullptr)
        destroyObject(state_->allocator, state_);
}

Status World::snapshot(Snapshot& snapshot) const {
    return core_->read([&]() -> Status {
        const Zone zone(core_->workers.profiler, "keel: snapshot");
        KEEL_TRY(core_->checkBetweenChanges("snapshot"));
        const WorldState& state = core_->state;
        Snapshot fresh;
        Snapshot& target = snapshot.empty() ? fresh : snapshot;
        if (const Allocator memory = state.memoryFor(MemoryUse::Snapshots); target.empty())
            target.state_ = createObject<WorldState>(memory, memory);
        if (target.empty() || !target.state_->takeSnapshotOf(state))
            return outOfMemory("a snapshot");
        target.state_->mark = core_->log != nullptr ? core_->log->mark() : RecordingMark{};
        if (snapshot.empty())
            snapshot = std::move(fresh);
        return {};
    });
}

Status World::restore(const Snapshot& snapshot) {
    return core_->change(loggedRestore(snapshot.state_), [&]() -> Status {
        const Zone zone(core_->workers.profiler, "keel: restore");
        if (snapshot.empty())
            return makeError(ErrorCode::InvalidArgument, "the snapshot is empty; fill it with World::snapshot first");
        if (!core_->state.restoreFrom(*snapshot.state_))
            return outOfMemory("the snapshot's state");
        core_->preparedStep = false;
        core_->state.poseFeed.noteAll();
        return {};
    });
}

}  // namespace keel

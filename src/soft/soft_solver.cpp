#include "soft/soft_solver.hpp"

#include "core/union_find.hpp"
#include "soft/soft_search.hpp"
#include "soft/substep_count.hpp"
#include "soft/tuning.hpp"
#include "soft/vertex_stops.hpp"
#include "soft/whole_body.hpp"

namespace keel::detail {
namespace {

/// A node and its hinges cost about a quarter of a patch.
constexpr uint32_t nodesInPatch = 4;
/// Below this, a colour has too few hinges to share.
constexpr uint32_t leastSharedNodes = 4000;

void putToSleep(Sheet& sheet, const SoftStep& step, const RigidState& rigid) {
    for (Node& velocity : sheet.velocities)
        velocity = {};
    sheet.awake = false;
    sheet.refresh(*step.kernels, step.settings.seconds);
    sheet.surroundings = surroundingsOf(sheet, rigid, step.settings.gravity);
}

}  // namespace

bool SoftSolver::findBonds(const Sheets& sheets, std::span<const SheetPair> pairs, const Workers& workers) {
    sheets_ = &sheets;
    const uint32_t most = sheets.count();
    bool granted = awake_.reserve(most) && parents_.reserve(most) && partners_.reserve(most) &&
                   islands_.reserve(most) && members_.reserve(most) && softLoads_.assign(most, 0) &&
                   places_.assign(sheets.slotCount(), none);
    awake_.clear();
    parents_.clear();
    partners_.clear();
    bonds_.clear();
    sheets.forEach([&](uint32_t slot, Sheet& sheet) {
        if (!granted || !sheet.awake)
            return;
        places_[slot] = parents_.push(awake_.push(&sheet));
        uint32_t& first = partners_[partners_.push(none)];
        forEachPartner(sheet, [&](uint32_t body) {
            first = first == none ? body : first;
            granted = granted && (body == first || bonds_.tryPush({first, body}));
        });
    });
    return granted && joinPairs(pairs) && ballast_.reserve(awake_) && encounters_.find(sheets, pairs, workers) &&
           sortedEncounters_.resize(encounters_.all().size());
}

/// Paired sheets share an island, and so their dynamic bodies must.
bool SoftSolver::joinPairs(std::span<const SheetPair> pairs) {
    for (const SheetPair& pair : pairs) {
        if (places_[pair.first] != none)
            unite(parents_.data(), places_[pair.first], places_[pair.second]);
    }
    for (uint32_t i = 0; i < awake_.size(); ++i) {
        uint32_t& shared = partners_[rootOf(parents_.data(), i)];
        shared = shared == none ? partners_[i] : shared;
        if (partners_[i] != none && partners_[i] != shared && !bonds_.tryPush({shared, partners_[i]}))
            return false;
    }
    return true;
}

void SoftSolver::sortEncounters() {
    const std::span<SheetEncounter* const> all = encounters_.all();
    const auto homeOf = [&](const SheetEncounter* encounter) -> SoftIsland& {
        return islands_[parents_[places_[encounter->slots[0]]]];
    };
    for (const SheetEncounter* encounter : all)
        ++homeOf(encounter).encounterCount;
    uint32_t end = 0;
    for (SoftIsland& island : islands_)
        island.firstEncounter = end += island.encounterCount;
    for (size_t i = all.size(); i-- > 0;)
        sortedEncounters_[--homeOf(all[i]).firstEncounter] = all[i];
}

/// Leaves each sheet's island in `parents_`.
void SoftSolver::group(const Bodies& bodies, Islands& rigidIslands) {
    for (uint32_t i = 0; i < awake_.size(); ++i) {
        if (partners_[i] == none)
            continue;
        uint32_t& first = rigidIslands.all[rigidIslands.islandOf(bodies, partners_[i])].companion;
        first = min(first, i);
        unite(parents_.data(), first, i);
    }
    islands_.clear();
    for (uint32_t i = 0; i < awake_.size(); ++i) {
        parents_[i] = parents_[i] == i ? islands_.push({}) : parents_[parents_[i]];
        SoftIsland& island = islands_[parents_[i]];
        ++island.memberCount;
        island.nodeCount += awake_[i]->fabric->nodeCount();
        island.substeps = max(awake_[i]->substeps, island.substeps);
        island.partner = min(partners_[i], island.partner);
    }
}

void SoftSolver::plan(const Bodies& bodies, Islands& rigidIslands, const StepSettings& settings) {
    step_.settings = settings;
    for (const SheetEncounter* encounter : encounters_.all()) {
        for (uint32_t side = 0; side < 2; ++side) {
            float& load = softLoads_[places_[encounter->slots[side]]];
            load = max(softLoadOf(*encounter, side), load);
        }
    }
    for (uint32_t i = 0; i < awake_.size(); ++i) {
        foreseeLoad(*awake_[i], softLoads_[i], bodies, settings);
        if (awake_[i]->isInflated())
            foreseeImpact(*awake_[i], step_);
    }
    group(bodies, rigidIslands);
    sortEncounters();
    uint32_t end = 0;
    for (uint32_t i = 0; i < islands_.size(); ++i) {
        SoftIsland& island = islands_[i];
        island.firstMember = end += island.memberCount;
        if (island.partner == none)
            continue;
        island.rigidIsland = rigidIslands.islandOf(bodies, island.partner);
        Island& rigid = rigidIslands.all[island.rigidIsland];
        rigid.companion = i;
        rigid.companionWork = island.nodeCount / nodesInPatch;
        rigid.companionSubsteps = island.substeps;
        rigid.supported = true;
    }
    members_.copyFrom(awake_);
    for (uint32_t i = awake_.size(); i-- > 0;)
        members_[--islands_[parents_[i]].firstMember] = awake_[i];
}

Companion SoftSolver::beginSolve(Bodies& bodies) {
    ballast_.add(awake_, bodies);
    const auto advance = [](void* context, Worker& worker, const Group& group, uint32_t index, uint32_t substep,
                            uint32_t substeps) {
        auto& self = *static_cast<SoftSolver*>(context);
        SoftIsland& island = self.islands_[index];
        takeSubstep(worker, self.crowdOf(island), self.step_, &group, substep, substeps);
        if (substep == 0)
            worker.once([&] { island.substeps = substeps; });
    };
    return {advance, this};
}

void SoftSolver::solveIsland(Worker& worker, const SoftIsland& island) const {
    for (uint32_t substep = 0; substep < island.substeps; ++substep)
        takeSubstep(worker, crowdOf(island), step_, nullptr, substep, island.substeps);
}

void SoftSolver::solve(const RigidState& rigid, const Workers& workers) {
    uint32_t nodeCount = 0;
    for (const SoftIsland& island : islands_)
        nodeCount += island.nodeCount;
    const uint32_t shareFrom = workers.count == 1 ? none : max(leastSharedNodes, nodeCount / workers.count);
    const auto isShared = [&](const SoftIsland& island) { return island.nodeCount / island.memberCount >= shareFrom; };
    for (const SoftIsland& island : islands_) {
        if (island.partner == none && isShared(island))
            workers.runTeam([&](Worker& worker) { solveIsland(worker, island); });
    }
    const auto finish = [&](uint32_t begin, uint32_t end) {
        for (const SoftIsland& island : std::span(islands_.data() + begin, end - begin)) {
            if (Worker alone; island.partner == none && !isShared(island))
                solveIsland(alone, island);
            for (Sheet* sheet : membersOf(island)) {
                stopAtStaticBodies(*sheet, rigid, step_.settings.seconds);
                concludeStep(*sheet, step_, island.substeps);
            }
        }
    };
    if (islands_.size() < 2)
        return finish(0, islands_.size());
    workers.runTeam([&](Worker& worker) { worker.share(islands_.size(), 1, finish); });
}

bool SoftSolver::isCalm(const SoftIsland& island) const {
    bool calm = true;
    for (const Sheet* sheet : membersOf(island))
        calm = calm && sheet->calmTime >= soft_tuning::sleepDelay;
    return calm;
}

void SoftSolver::judgeRest(Islands& rigidIslands) const {
    for (const SoftIsland& island : islands_) {
        if (island.partner != none && !isCalm(island))
            rigidIslands.all[island.rigidIsland].driven = true;
    }
}

void SoftSolver::sleep(const RigidState& rigid) const {
    for (const SoftIsland& island : islands_) {
        const bool sleeps = isCalm(island) && (island.partner == none || !rigid.bodies.isAwake(island.partner));
        for (Sheet* sheet : membersOf(island)) {
            sheet->inRange = isWithin(sheet->origin, limits::maxCoordinate) && sheet->fastest <= limits::maxSpeed;
            if (sleeps || !sheet->inRange)
                putToSleep(*sheet, step_, rigid);
        }
    }
    // Only now have the bounds of all that sleep stopped changing.
    for (uint32_t slot = 0; slot < places_.size(); ++slot) {
        if (places_[slot] != none && !sheets_->at(slot)->awake)
            sheets_->at(slot)->surroundings += companyOf(*sheets_, slot);
    }
}

}  // namespace keel::detail

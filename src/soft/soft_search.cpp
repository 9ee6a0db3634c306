#include "soft/soft_search.hpp"

#include "core/hash.hpp"
#include "soft/holds.hpp"
#include "soft/swept_sheet.hpp"

namespace keel::detail {
namespace {

bool reserveScratch(Sheet& sheet) {
    SheetScratch& scratch = sheet.scratch;
    const uint32_t nodes = sheet.positions.size();
    return scratch.pushes.reserve(sheet.fabric->workingNodes()) &&
           scratch.gradients.reserve(sheet.isInflated() ? nodes : 0) && scratch.ties.reserve(sheet.holds.size());
}

bool hasOverflowed(const SheetScratch& scratch) {
    bool overflowed = scratch.touches.overflowed() || scratch.spans.overflowed();
    for (const Findings<NodeContact>& layer : scratch.layers)
        overflowed = overflowed || layer.overflowed();
    return overflowed;
}

/// A layer has at most a contact a node, and gets no more room than that.
bool growFindings(Sheet& sheet) {
    for (Findings<NodeContact>& layer : sheet.scratch.layers) {
        if (!layer.overflowed())
            continue;
        layer.items = Buffer<NodeContact>(sheet.allocator);
        if (!layer.items.reserve(min(layer.wanted + layer.wanted / 4, sheet.fabric->nodeCount())))
            return false;
    }
    return sheet.scratch.touches.items.reserveAmply(sheet.scratch.touches.wanted) &&
           sheet.scratch.spans.items.reserveAmply(sheet.scratch.spans.wanted);
}

/// Returns whether it woke any.
bool wakePartners(const Sheet& sheet, RigidState& rigid) {
    const uint32_t before = rigid.bodies.awake.size();
    forEachPartner(sheet, [&](uint32_t body) {
        if (!rigid.bodies.isAwake(body))
            rigid.wake(body);
    });
    return rigid.bodies.awake.size() != before;
}

}  // namespace

uint64_t surroundingsOf(const Sheet& sheet, const RigidState& rigid, const Float3& gravity) {
    const Bodies& bodies = rigid.bodies;
    uint64_t sum = 0;
    for (uint32_t axis = 0; axis < 3; ++axis)
        sum = stir(sum, std::bit_cast<uint32_t>(gravity[axis]));
    const auto add = [&](uint32_t body) {
        const uint64_t version = uint64_t{bodies.info[body].generation} << 32 | bodies.nodes[body].revision;
        sum += stir(stir(body, version), bodies.hashes[body]);
    };
    rigid.broadphase.resting.forEachOverlap(reachOf(sheet, sheet.bounds()), add);
    for (const Hold& hold : sheet.holds) {
        if (const uint32_t body = bodies.find(hold.body); body != none)
            add(body);
    }
    return sum;
}

bool SoftSearch::run(const Sheets& sheets, RigidState& rigid, const StepSettings& settings, const Workers& workers) {
    if (!pairs_.find(sheets))
        return false;
    if (sheets.count() == 0)
        return true;
    bool granted = pending_.reserve(sheets.count()) && company_.assign(sheets.slotCount(), {});
    sheets.forEach([&](uint32_t, Sheet& sheet) {
        granted = granted && reserveScratch(sheet);
        sheet.scratch.searched = sheet.scratch.stirred = sheet.scratch.driven = false;
    });
    if (!granted)
        return false;
    for (const SheetPair& pair : pairs_.all()) {
        company_[pair.first] = {company_[pair.first].hash + presenceOf(sheets, pair.second), true};
        company_[pair.second] = {company_[pair.second].hash + presenceOf(sheets, pair.first), true};
    }
    // What this wakes is still, and so adds nothing to the scene's travel; but it may stir another sheet.
    const RigidScene scene(rigid, kernels_, settings.seconds);
    for (bool woke = true; woke;) {
        pending_.clear();
        sheets.forEach([&](uint32_t slot, Sheet& sheet) {
            if (!sheet.awake &&
                sheet.surroundings != surroundingsOf(sheet, rigid, settings.gravity) + company_[slot].hash)
                sheet.wake();
            if (sheet.inRange && !sheet.scratch.searched && (sheet.awake || isNearAwakeBody(sheet, scene)))
                pending_.push(&sheet);
        });
        if (!searchPending(scene, workers))
            return false;
        woke = false;
        sheets.forEach([&](uint32_t, Sheet& sheet) {
            if (!sheet.awake && sheet.scratch.stirred)
                sheet.wake();
            woke = (sheet.awake && wakePartners(sheet, rigid)) || woke;
        });
        woke = spreadWaking(sheets) || woke;
    }
    foreseeTravels(sheets, settings, workers);
    return true;
}

bool SoftSearch::spreadWaking(const Sheets& sheets) const {
    bool woke = false;
    for (const SheetPair& pair : pairs_.all()) {
        Sheet* first = sheets.at(pair.first);
        Sheet* second = sheets.at(pair.second);
        if (first->awake == second->awake)
            continue;
        (first->awake ? second : first)->wake();
        woke = true;
    }
    return woke;
}

void SoftSearch::foreseeTravels(const Sheets& sheets, const StepSettings& settings, const Workers& workers) {
    pending_.clear();
    sheets.forEach([&](uint32_t slot, Sheet& sheet) {
        if (sheet.awake && (sheet.settings.selfCollision || company_[slot].paired))
            pending_.push(&sheet);
    });
    workers.forEachBlock(pending_.size(), 1, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (Sheet* sheet : std::span(pending_.data() + begin, end - begin))
            foreseeTravel(*sheet, settings.gravity, settings.seconds);
    });
}

bool SoftSearch::searchPending(const RigidScene& scene, const Workers& workers) {
    for (Sheet* sheet : pending_) {
        sheet->scratch.searched = true;
        aimPins(*sheet, scene.state.bodies, scene.seconds);
        listTies(*sheet, scene.state.bodies);
    }
    while (!pending_.empty()) {
        workers.forEachBlock(pending_.size(), 1, [&](uint32_t begin, uint32_t end, uint32_t) {
            for (uint32_t i = begin; i < end; ++i)
                findContacts(*pending_[i], scene);
        });
        uint32_t kept = 0;
        for (Sheet* sheet : pending_) {
            if (!hasOverflowed(sheet->scratch))
                continue;
            if (!growFindings(*sheet))
                return false;
            pending_[kept++] = sheet;
        }
        pending_.truncate(kept);
    }
    return true;
}

}  // namespace keel::detail

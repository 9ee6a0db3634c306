#include "soft/substep.hpp"

#include "soft/forces.hpp"
#include "soft/hinge_pass.hpp"
#include "soft/meeting_tuning.hpp"
#include "soft/substep_count.hpp"
#include "soft/touches.hpp"
#include "soft/tuning.hpp"
#include "soft/whole_body.hpp"

namespace keel::detail {
namespace {

/// Blocks of nodes that are worth a worker's while.
constexpr uint32_t nodeGrain = 128;

/// What the sheet's own constraints did to its momentum came from its pins, which also carry their own nodes.
void measurePinForce(Sheet& sheet, const SoftPass& pass, const SoftStep& step, Float3 byBending) {
    float pinnedArea = 0;
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node)
        pinnedArea += pass.positions[node].w == 0 ? sheet.fabric->areas[node] : 0;
    const Float3 moved = step.kernels->sumMoments(pass, {}, true).linear;
    sheet.pinForce = byBending + (moved / squared(pass.seconds) -
                                  step.settings.gravity * (sheet.settings.gravityScale * pinnedArea)) *
                                     sheet.areaDensity();
}

void inflate(Sheet& sheet, const SoftPass& pass, const SoftStep& step) {
    solveGas(sheet, pass, *step.kernels);
    if (sheet.scratch.pinned)
        return;

    const Float3 fall = step.settings.gravity * (sheet.settings.gravityScale * squared(pass.seconds));
    const NodeContact* ground = groundOf(sheet, fall, pass.elapsed);
    const float weight = ground != nullptr ? -dot(ground->normal, fall) * sheet.mass() : 0;
    // A load that rides on it rolls it against both itself and the ground.
    correctSpin(sheet, pass, *step.kernels, ground != nullptr ? weight + 2 * sheet.scratch.carried : 0);
}

/// A sheet that lies exactly in a coordinate plane has no rounding to make it buckle, and would be crushed through
/// itself in that plane when it landed edge first.
void breakFlatness(Sheet& sheet) {
    const Float3 half = sheet.bounds().halfExtents();
    for (uint32_t axis = 0; axis < 3; ++axis) {
        if (half[axis] != 0)
            continue;
        for (const NodeContact& contact : sheet.scratch.layers[0].items)
            sheet.velocities[contact.node].xyz[axis] += contact.normal[axis] == 0 ? meeting_tuning::nudgeSpeed : 0;
    }
}

void solveInside(Worker& worker, Sheet& sheet, const SoftStep& step, bool loaded, bool meets, uint32_t index,
                 uint32_t count) {
    const SoftKernels& kernels = *step.kernels;
    const SoftPass pass = sheet.pass(step.settings.seconds, index, count);
    const auto advance = [&](bool settle, bool move) {
        worker.share(pass.blockCount, nodeGrain,
                     [&](uint32_t begin, uint32_t end) { kernels.advance(pass, settle, move, begin, end); });
    };
    if (index == 0 && sheet.settings.selfCollision)
        worker.once([&] { breakFlatness(sheet); });
    const bool renews = renewsForces(sheet, step);
    if (renews && index > 0)
        advance(true, false);
    if (renews || index == 0)
        worker.once([&] { findForces(sheet, pass, step, renews ? pass.seconds : step.settings.seconds); });
    // Bending that is held for a step takes the nodes to be free, and shakes a crease that other layers pinch.
    const bool holdsBending = !meets && !renews && bendingPasses(sheet, step.settings.seconds) <= 1;
    if (holdsBending && index == 0)
        holdBending(worker, sheet, kernels, step.settings.seconds);
    advance(!renews && index > 0, true);
    if (loaded && !sheet.scratch.pinned)
        worker.once([&] { sheet.scratch.wholeVelocity = meanMotionOf(sheet, pass, kernels).linear; });

    if (sheet.scratch.pinned)
        worker.share(pass.blockCount, nodeGrain,
                     [&](uint32_t begin, uint32_t end) { kernels.solveTethers(pass, begin, end); });
    solveHinges(worker, sheet, pass, kernels, !holdsBending);
    if (sheet.isInflated())
        worker.once([&] { inflate(sheet, pass, step); });
    if (sheet.scratch.pinned && index + 1 == count)
        worker.once([&] { measurePinForce(sheet, pass, step, holdsBending ? sheet.pinForce : Float3{}); });
}

/// What cannot yield comes last, and so has the last word.
void solveOutside(Sheet& sheet, const SoftStep& step, const Group* rigid, uint32_t index, uint32_t count) {
    const SoftPass pass = sheet.pass(step.settings.seconds, index, count);
    // A load's bobbing then dies away at the sheet's rate of damping.
    LoadDamper damper{2 * sheet.settings.damping / soft_tuning::standardGravity, sheet.scratch.wholeVelocity,
                      sheet.scratch.pinned ? 0 : 1 / sheet.mass()};
    solveTies(pass, sheet.scratch.ties, rigid, damper);
    pushTouches(pass, sheet.scratch.touches.items, rigid, damper);
    for (const Findings<NodeContact>& layer : sheet.scratch.layers)
        step.kernels->solveContacts(pass, layer.items.data(), layer.items.size());
    pushTouches(pass, sheet.scratch.spans.items, rigid, damper);
    gripTouches(pass, sheet.scratch.spans.items, rigid);
    gripTouches(pass, sheet.scratch.touches.items, rigid);
    sheet.scratch.carried = index + 1 < count ? damper.carried : 0;
    if (!sheet.scratch.pinned && damper.reaction != Float3{})
        step.kernels->addField(pass, {1, {}, damper.reaction / sheet.mass(), {}}, pass.positions);
}

/// Dynamic bodies, or other sheets, may have pushed it into what does not yield.
void solveFixed(Sheet& sheet, const SoftStep& step, uint32_t index, uint32_t count) {
    const SoftPass pass = sheet.pass(step.settings.seconds, index, count);
    for (const Findings<NodeContact>& layer : sheet.scratch.layers)
        step.kernels->solveContacts(pass, layer.items.data(), layer.items.size());
    LoadDamper idle{};
    for (Touch& span : sheet.scratch.spans.items) {
        if (span.body == none)
            pushTouches(pass, {&span, 1}, nullptr, idle);
    }
}

/// Features that ended a substep crossed would stay so, and one pass cannot carry a blow through several layers.
void solveBetween(const SoftCrowd& crowd, const SoftStep& step, bool loaded, uint32_t index, uint32_t count) {
    const float seconds = step.settings.seconds / static_cast<float>(count);
    MeetingPass pass = MeetingPass::First;
    for (uint32_t turn = 0; turn < meeting_tuning::mostPasses; ++turn) {
        float deepest = 0;
        for (SheetEncounter* encounter : crowd.encounters)
            deepest = max(solveMeetings(*encounter, seconds, pass), deepest);
        for (size_t i = 0; deepest > 0 && i < crowd.sheets.size(); ++i)
            solveFixed(*crowd.sheets[i], step, index, count);
        const bool shallow = deepest < (loaded ? meeting_tuning::loadedTolerance : meeting_tuning::depthTolerance);
        if (shallow && pass != MeetingPass::Close)
            return;
        pass = shallow || turn % 4 == 3 ? MeetingPass::Whole : MeetingPass::Close;
    }
}

void finishLastSubstep(Sheet& sheet, const SoftStep& step, const Group* rigid, uint32_t count) {
    const SoftPass pass = sheet.pass(step.settings.seconds, count - 1, count);
    step.kernels->advance(pass, true, false, 0, pass.blockCount);
    stillSpans(pass, sheet.scratch.spans.items);
    if (!sheet.isInflated())
        bounce(pass, sheet.scratch, rigid);
}

/// Rounding must not let a pin stray from its place.
void settlePins(Sheet& sheet) {
    for (const Hold& hold : sheet.holds) {
        if (!hold.body && hold.node != none)
            sheet.positions[hold.node].xyz = convert<float>(hold.place - sheet.origin);
    }
}

/// One node of each cluster stands for the rest in how far the sheet has strayed.
void updateCalm(Sheet& sheet, float seconds) {
    const Fabric& fabric = *sheet.fabric;
    const auto placeOf = [&](uint32_t cluster) {
        return sheet.positions[fabric.clusterNodes[fabric.clusters[cluster].firstNode]].xyz;
    };
    const float room = min(soft_tuning::sleepDistance, 0.01f * fabric.size);
    bool still = sheet.calmTime > 0 && sheet.fastest < soft_tuning::sleepSpeed && !sheet.scratch.driven;
    for (uint32_t i = 0; still && i < fabric.clusters.size(); ++i)
        still = isWithin(placeOf(i) - sheet.calmPlaces[i], room);
    sheet.calmTime = still ? sheet.calmTime + seconds : min(seconds, soft_tuning::sleepDelay / 2);
    for (uint32_t i = 0; !still && i < fabric.clusters.size(); ++i)
        sheet.calmPlaces[i] = placeOf(i);
}

}  // namespace

void takeSubstep(Worker& worker, const SoftCrowd& crowd, const SoftStep& step, const Group* rigid, uint32_t index,
                 uint32_t count) {
    if (index == 0 && !crowd.encounters.empty()) {
        worker.once([&] {
            for (SheetEncounter* encounter : crowd.encounters)
                noteApproach(*encounter, *step.kernels);
        });
    }
    for (Sheet* sheet : crowd.sheets)
        solveInside(worker, *sheet, step, rigid != nullptr, !crowd.encounters.empty(), index, count);
    worker.once([&] {
        for (Sheet* sheet : crowd.sheets) {
            solveOutside(*sheet, step, rigid, index, count);
            if (rigid != nullptr)
                solveFixed(*sheet, step, index, count);
        }
        solveBetween(crowd, step, rigid != nullptr, index, count);
        if (index + 1 < count)
            return;
        for (Sheet* sheet : crowd.sheets)
            finishLastSubstep(*sheet, step, rigid, count);
        for (SheetEncounter* encounter : crowd.encounters) {
            bounceMeetings(*encounter);
            limitRebound(*encounter, *step.kernels, step.settings.seconds / static_cast<float>(count));
        }
    });
}

void concludeStep(Sheet& sheet, const SoftStep& step, uint32_t count) {
    const SoftKernels& kernels = *step.kernels;
    const float seconds = step.settings.seconds;
    settlePins(sheet);
    const Strains strains = measureStrains(sheet.pass(seconds, 0, count), kernels);
    sheet.greatestStrain = strains.greatest;
    if (sheet.impact.approach == 0)  // To stiffen it while it is squashed would add energy.
        chooseSubsteps(sheet, strains, step.settings, count);
    dampShape(sheet, kernels, seconds);
    finishImpact(sheet, kernels, seconds);
    if (sheet.isInflated() && !sheet.scratch.pinned)
        settleOnGround(sheet, kernels, step.settings);
    if (!sheet.scratch.pinned)
        sheet.pinForce = {};
    sheet.refresh(kernels, seconds);
    if (sheet.settings.allowSleep && step.settings.allowSleep)
        updateCalm(sheet, seconds);
}

}  // namespace keel::detail

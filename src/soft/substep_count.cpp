#include "soft/substep_count.hpp"

#include "soft/hinge_pass.hpp"
#include "soft/meeting_tuning.hpp"
#include "soft/tuning.hpp"
#include "soft/whole_body.hpp"

#include <keel/limits.hpp>

namespace keel::detail {
namespace {

uint32_t wholeSubsteps(float count) {
    return static_cast<uint32_t>(clamp(count + 0.999f, 1.0f, static_cast<float>(limits::maxSubsteps)));
}

}  // namespace

void chooseSubsteps(Sheet& sheet, const Strains& strains, const StepSettings& settings, uint32_t taken) {
    const float numerical = sqrt(strains.numerical / max(strains.count, 1.0f));
    const float elastic = sqrt(strains.elastic / max(strains.count, 1.0f));
    const float tolerance =
        sheet.isInflated() || sheet.heaviestLoad > 0 ? soft_tuning::loadedStrain : soft_tuning::freeStrain;
    const float needed =
        static_cast<float>(taken) * sqrt(numerical / (tolerance + soft_tuning::elasticShare * elastic));
    const uint32_t fewer = sheet.substeps - max(sheet.substeps / 8, 1U);
    sheet.easyTime = 1.15f * needed < static_cast<float>(fewer) ? sheet.easyTime + settings.seconds : 0;
    if (sheet.easyTime > soft_tuning::easingDelay) {
        sheet.substeps = fewer;
        sheet.easyTime -= soft_tuning::easingInterval;
    }
    sheet.substeps = max(clamp(wholeSubsteps(needed), sheet.substeps, 2 * taken), leastSubsteps(sheet, settings));
}

void foreseeLoad(Sheet& sheet, float softLoad, const Bodies& bodies, const StepSettings& settings) {
    float heaviest = softLoad;
    for (const Findings<Touch>* list : {&sheet.scratch.touches, &sheet.scratch.spans}) {
        for (const Touch& touch : list->items)
            heaviest = touch.body != none ? max(bodies.dynamics[touch.body].mass, heaviest) : heaviest;
    }
    if (heaviest <= 1.5f * std::exchange(sheet.heaviestLoad, heaviest) || !(sheet.scratch.pinned || sheet.isInflated()))
        return;
    // Beyond this count the edges have their full stiffness, and more would change nothing.
    const float nodeMass = sheet.mass() / static_cast<float>(sheet.fabric->nodeCount());
    const float full = settings.seconds * sqrt(sheet.stiffness.stretch / nodeMass);
    const float likely = soft_tuning::loadRate * settings.seconds * sqrt(heaviest / sheet.mass());
    sheet.substeps = max(wholeSubsteps(min(full, likely)), sheet.substeps);
    sheet.easyTime = 0;
}

void foreseeImpact(Sheet& sheet, const SoftStep& step) {
    noteImpact(sheet, *step.kernels, step.settings.seconds);
    const float travel = sheet.impact.approach * step.settings.seconds;
    sheet.substeps = max(wholeSubsteps(travel / (soft_tuning::impactTravel * sheet.fabric->size)), sheet.substeps);
}

float softLoadOf(const SheetEncounter& encounter, uint32_t side) {
    const Sheet& other = *encounter.sheets[1 - side];
    const bool meets =
        !encounter.nodes[0].items.empty() || !encounter.nodes[1].items.empty() || !encounter.edges.items.empty();
    if (encounter.isWithItself() || !meets || !other.isInflated() || other.scratch.pinned)
        return 0;
    return other.mass() * (encounter.sheets[side]->isInflated() ? meeting_tuning::inflatedLoad : 1);
}

uint32_t leastSubsteps(const Sheet& sheet, const StepSettings& settings) {
    return max(wholeSubsteps(bendingPasses(sheet, settings.seconds)), settings.substeps);
}

}  // namespace keel::detail

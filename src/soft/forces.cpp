#include "soft/forces.hpp"

#include "soft/floating.hpp"

namespace keel::detail {
namespace {

/// For forces that are held for `seconds`.
Air airOf(const Sheet& sheet, float seconds) {
    const SheetSettings& settings = sheet.settings;
    // Both the front and the back of a closed body are pushed, and each counts half.
    const float density = settings.airDensity * (sheet.fabric->isClosed() ? 0.25f : 0.5f);
    const float strongest = density * max(settings.drag, settings.lift);
    return {fromApi(settings.wind), density * settings.drag, density * settings.lift,
            0.8f * sheet.areaDensity() / max(strongest * seconds, 1e-20f)};
}

}  // namespace

bool renewsForces(const Sheet& sheet, const SoftStep& step) {
    return !sheet.scratch.baths.empty() ||
           sheet.fastest + length(fromApi(sheet.settings.wind)) > airOf(sheet, step.settings.seconds).mostSpeed;
}

void findForces(Sheet& sheet, const SoftPass& pass, const SoftStep& step, float seconds) {
    sheet.lastSubstep = pass.seconds;
    const Air air = airOf(sheet, seconds);
    if (max(air.drag, air.lift) > 0)
        step.kernels->blow(pass, air);
    else
        std::memset(pass.pushes, 0, sizeof(Node) * blockSize * pass.blockCount);
    const Float3 fall = step.settings.gravity * (sheet.settings.gravityScale / sheet.scratch.ballast);
    step.kernels->applyForces(pass, fall, 0, pass.blockCount);
    if (!sheet.scratch.baths.empty())
        addWaterPushes(sheet, pass, step, fall);
}

}  // namespace keel::detail

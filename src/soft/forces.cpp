#include "soft/forces.hpp"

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
    return sheet.fastest + length(fromApi(sheet.settings.wind)) > airOf(sheet, step.settings.seconds).mostSpeed;
}

void findForces(const Sheet& sheet, const SoftPass& pass, const SoftStep& step, float seconds) {
    const Air air = airOf(sheet, seconds);
    if (max(air.drag, air.lift) > 0)
        step.kernels->blow(pass, air);
    else
        std::memset(pass.pushes, 0, sizeof(Node) * blockSize * pass.blockCount);
    step.kernels->applyForces(pass, step.settings.gravity * sheet.settings.gravityScale, 0, pass.blockCount);
}

}  // namespace keel::detail

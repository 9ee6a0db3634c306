// The signed distance between convex shapes is a convex function of a straight move, so Newton's method comes at each
// level of it from the safe side (van den Bergen, 2004).
#include "collision/probe_cast.hpp"

namespace keel::detail {
namespace {

constexpr uint32_t maxNewtonSteps = 32;
/// The skin, before the start's depth and an element's own rounding: m, plus a share of the cast's length and size.
constexpr float leastSkin = 2e-5f;
constexpr float skinShare = 1e-6f;
/// A path is followed this many skins past its end, so that one which ends just inside a surface is still stopped.
constexpr double skinsPastEnd = 100;

}  // namespace

ProbeCast::ProbeCast(const Probe& probe, const Float3& delta, float startDepth)
    : probe_(probe), delta_(convert<double>(delta)), length_(length(delta_)), startDepth_(startDepth) {}

/// Moves `now` on until the separation is down to `level`, but not past the fraction `limit`.
ProbeCast::Approach ProbeCast::approach(const Encounter& encounter, float level, float tolerance, double limit,
                                        Progress& now) const {
    for (uint32_t step = 0; step < maxNewtonSteps; ++step) {
        const float above = now.gap.separation - level;
        if (above <= tolerance)
            return Approach::Reached;
        const double rate = -dot(convert<double>(now.gap.normal), delta_);
        if (rate * (limit - now.fraction) < static_cast<double>(above - tolerance) || rate <= 0)
            return Approach::Never;
        now.fraction = min(now.fraction + static_cast<double>(above) / rate, limit);
        now.gap = encounter.gapAfter(delta_ * now.fraction, huge);
    }
    return Approach::Stalled;
}

bool ProbeCast::meet(const Element& element, Stop& first) const {
    const Encounter encounter(element, probe_);
    const float rounding = skinShare * (static_cast<float>(length_) + probe_.convex.size) + encounter.rounding();
    const float slack = min(leastSkin + rounding, probe_.innerRadius / 4);
    const float skin = startDepth_ + slack;
    const double limit = min(1 + skinsPastEnd * static_cast<double>(skin) / length_, first.sinks);
    if (!encounter.isSeen() || encounter.staysAbove(delta_ * limit, -skin))
        return false;

    Progress touch{0, encounter.gapAfter({}, static_cast<float>(length_))};
    if (approach(encounter, 0, slack / 64, min(limit, 1.0), touch) == Approach::Never)
        return false;
    Progress sunk = touch;
    const Approach outcome = approach(encounter, -skin, slack / 64, limit, sunk);
    // On a round side, normals are too rough to follow a graze to its end. The depth there decides.
    if (outcome == Approach::Never ||
        (outcome == Approach::Stalled && encounter.gapAfter(delta_ * limit, 0).separation > -skin))
        return false;
    if (sunk.fraction >= first.sinks)
        return false;
    first = {sunk.fraction, static_cast<float>(touch.fraction), {0, sunk.gap.normal, touch.gap.point}};
    return true;
}

}  // namespace keel::detail

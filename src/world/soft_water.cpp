#include "world/soft_water.hpp"

#include "fluid/basin.hpp"
#include "soft/contact_search.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

template <class Visit>
void forEachBasinNear(const WorldState& state, const Sheet& sheet, Visit&& visit) {
    const RigidState& rigid = state.rigid;
    if (rigid.waters.liveCount() == 0)
        return;
    const auto visitWater = [&](uint32_t body) {
        const BodyInfo& info = rigid.bodies.info[body];
        if (info.water != none && passes(sheet.settings.filter, info.filter))
            visit(Basin::coming(rigid, body, state.settings.gravity, state.time()));
    };
    const Aabb reach = reachOf(sheet, sheet.bounds());
    rigid.broadphase.resting.forEachOverlap(reach, visitWater);
    rigid.broadphase.awake.forEachOverlap(reach, visitWater);
}

Double3 nodeInWorld(const Sheet& sheet, uint32_t node) {
    return sheet.origin + convert<double>(sheet.positions[node].xyz);
}

/// Whether any node is in its current, or between its waves' crests and a wavelength under them.
bool stirs(const Basin& basin, const Sheet& sheet) {
    if (!basin.flowing && basin.trainCount == 0)
        return false;
    double deepest = basin.flowing ? 2 * basin.half.y : 0;
    for (const Basin::Train& train : std::span(basin.trains, basin.trainCount))
        deepest = max(min(2 * pi / train.number, 2 * basin.half.y), deepest);
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        const Double3 place = transposeTimes(basin.axes, nodeInWorld(sheet, node) - basin.center);
        const double depth = basin.half.y - place.y;
        if (abs(place.x) <= basin.half.x && abs(place.z) <= basin.half.z && depth <= deepest &&
            depth >= -basin.crest - sheet.settings.thickness / 2)
            return true;
    }
    return false;
}

Bath bathOf(const Basin& basin, const Sheet& sheet) {
    const Double3 middle = transposeTimes(basin.axes, basin.center - sheet.origin);
    return {.body = basin.body,
            .density = basin.density,
            .damping = basin.damping,
            .drag = basin.drag,
            .axes = {convert<float>(basin.axes.x), convert<float>(basin.axes.y), convert<float>(basin.axes.z)},
            .low = convert<float>(middle - basin.half),
            .high = convert<float>(middle + basin.half),
            .velocity = basin.linear,
            .flow = basin.driftAt(sheet.origin, 0),
            .spin = basin.angular};
}

/// The surface over a point that is at `start` as the step begins, and then moves by `travel`.
Ripple rippleOver(const Basin& basin, const Double3& start, const Swell& swell, const Float3& travel, float seconds) {
    const double later = basin.swellAt(start + convert<double>(travel), seconds, nullptr).rise;
    return {basin.orbitAt(start, seconds / 2, nullptr), static_cast<float>(swell.rise),
            static_cast<float>(later - swell.rise) / seconds};
}

/// The mean over the skin, in which waves that are short beside the body cancel out.
void fitSwell(const Basin& basin, const Sheet& sheet, float seconds, Bath& bath) {
    Float3 center{};
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        const Double3 place = nodeInWorld(sheet, node);
        const Swell swell = basin.swellAt(place, 0, nullptr);
        const Ripple ripple = rippleOver(basin, place, swell, {}, seconds);
        const float share = sheet.fabric->areas[node] / sheet.fabric->area;
        bath.swell.orbit += ripple.orbit * share;
        bath.swell.rise += ripple.rise * share;
        bath.swell.riseRate += ripple.riseRate * share;
        bath.slope += convert<float>(swell.slope) * share;
        center += sheet.positions[node].xyz * share;
    }
    bath.swell.rise -= dot(bath.slope, center);
}

bool listRipples(const Basin& basin, Sheet& sheet, float seconds, Bath& bath) {
    Buffer<Ripple>& ripples = sheet.scratch.ripples;
    bath.firstRipple = ripples.size();
    if (!ripples.reserveMore(sheet.fabric->nodeCount()))
        return false;
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        const Double3 place = nodeInWorld(sheet, node);
        ripples.push(
            rippleOver(basin, place, basin.swellAt(place, 0, nullptr), sheet.velocities[node].xyz * seconds, seconds));
    }
    return true;
}

bool addBath(const Basin& basin, Sheet& sheet, float seconds) {
    Bath bath = bathOf(basin, sheet);
    sheet.scratch.driven = sheet.scratch.driven || stirs(basin, sheet);
    if (basin.trainCount != 0 && sheet.isInflated())
        fitSwell(basin, sheet, seconds, bath);
    else if (basin.trainCount != 0 && !listRipples(basin, sheet, seconds, bath))
        return false;
    return sheet.scratch.baths.tryPush(bath);
}

}  // namespace

void wakeSheetsInMovingWater(const WorldState& state) {
    state.sheets.forEach([&](uint32_t, Sheet& sheet) {
        if (sheet.awake || !sheet.inRange)
            return;
        forEachBasinNear(state, sheet, [&](const Basin& basin) {
            if (stirs(basin, sheet))
                sheet.wake();
        });
    });
}

bool findBaths(const WorldState& state) {
    bool granted = true;
    state.sheets.forEach([&](uint32_t, Sheet& sheet) {
        Buffer<Bath>& baths = sheet.scratch.baths;
        baths.clear();
        sheet.scratch.ripples.clear();
        if (!sheet.awake)
            return;
        forEachBasinNear(state, sheet, [&](const Basin& basin) {
            granted = granted && addBath(basin, sheet, state.settings.seconds);
        });
        std::sort(baths.begin(), baths.end(), [](const Bath& one, const Bath& other) {
            return std::pair(other.density, one.body) < std::pair(one.density, other.body);  // As `Basin::outranks`.
        });
    });
    return granted;
}

}  // namespace keel::detail

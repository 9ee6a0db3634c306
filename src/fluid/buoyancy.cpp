// How water wets bodies while they are solved.
#include "fluid/buoyancy.hpp"

#include "fluid/soak.hpp"

#include <bit>

namespace keel::detail {
namespace {

/// A body that is less wet than this is dry, which keeps subnormal numbers out of the solver.
constexpr float leastWetFraction = 1e-15f;

/// The start of what `cutHull` reads. Hulls are cut last, which gives it time to come.
KEEL_INLINE void prefetchSurface(const HullShape& hull) {
    prefetch(&hull.faces);
    prefetch(hull.corners.data());
    prefetch(hull.corners.data() + hull.corners.size() - 1);
    for (uint32_t i = 0; i < min(hull.wideVertices.size(), 4U); ++i)
        prefetch(&hull.wideVertices[i].z);
}

}  // namespace

Medium Buoyancy::beginSolve(RigidState& state, const StepSettings& settings, double time) {
    if (bathers_.empty())
        return {};
    for (uint32_t slot = 0; slot < basins_.size(); ++slot) {
        const uint32_t body = state.waters[slot].body;
        if (body != none && state.bodies.nodes[body].pairCount != 0)
            basins_[slot] = Basin::of(state, body, settings.gravity, time);
    }
    down_ = normalizedOr(settings.gravity, {});
    bodies_ = &state.bodies;
    stepSeconds_ = settings.seconds;
    return {.enter = [](void* self, const Group& group, uint32_t first,
                        uint32_t count) { static_cast<Buoyancy*>(self)->enter(group, first, count); },
            .soak =
                [](void* self, const Group& group, uint32_t first, uint32_t count, Wetting* wettings) {
                    static_cast<Buoyancy*>(self)->soak(group, first, {wettings, count});
                },
            .context = this,
            .down = down_};
}

void Buoyancy::endSolve(Bodies& bodies) {
    for (uint32_t number = 0; number < bathers_.size(); ++number) {
        if (bathers_[number].ballasted)
            bodies.dynamics[bathers_[number].body] = unballasted_[number];
    }
}

/// Adds what does not depend on how the water was found.
KEEL_INLINE void Buoyancy::completeWetting(Bather& bather, Wetting& wetting) {
    bather.displaced = wetting.displaced;
    wetting.bobDamping = wetting.fraction < 0.9999f ? bather.bobDamping : 0;
    wetting.area = bather.frontage.area;
    wetting.sweep = bather.frontage.sweep;
}

/// For any body, in any water.
void Buoyancy::soakInAll(Bather& bather, const Group& group, uint32_t index, float elapsed, Wetting& wetting) const {
    const BodyExtent& extent = group.extents[bather.body];
    const Placement placement{group.motions[bather.body].center + convert<double>(group.bodies[index].travel.xyz),
                              group.rotations[index]};
    const Soak soak = soakOf(extent, placement, DipList{*this, bather.firstDip}, elapsed);
    if (soak.volume <= leastWetFraction * extent.shape->unitMass.mass)
        return;
    const auto perVolume = static_cast<float>(1 / soak.volume);
    wetting.fraction = static_cast<float>(soak.volume / extent.shape->unitMass.mass);
    wetting.moment = unrotate(placement.rotation, convert<float>(soak.displacedMoment));
    wetting.displaced = static_cast<float>(soak.displaced);
    wetting.flow = soak.linear * perVolume;
    wetting.damping = soak.damping * perVolume * wetting.fraction;
    wetting.swirl = soak.angular * perVolume;
    wetting.drag = soak.drag * perVolume;
    bather.stirred = bather.stirred || soak.stirred;
    completeWetting(bather, wetting);
}

/// For a body within its leeway, of which `wet` is under the level.
KEEL_INLINE void Buoyancy::soakInOne(Bather& bather, const BodyExtent& extent, const Portion& wet,
                                     Wetting& wetting) const {
    if (wet.volume <= leastWetFraction * extent.shape->unitMass.mass)
        return;
    const Basin& basin = basins_[bather.basin];
    const auto volume = static_cast<float>(wet.volume);
    wetting.fraction = static_cast<float>(wet.volume / extent.shape->unitMass.mass);
    wetting.moment = (convert<float>(wet.moment) - extent.localCenter * volume) * basin.density;
    wetting.displaced = volume * basin.density;
    wetting.flow = basin.flow + basin.linear;
    wetting.damping = basin.damping * wetting.fraction;
    wetting.drag = basin.drag * basin.density;
    bather.stirred = bather.stirred || basin.flowing;
    completeWetting(bather, wetting);
}

/// Most bodies are convex, and meet only the level of one basin. Those are put by, and cut one kind of shape after
/// another, so that the CPU foresees the branches and overlaps the cuts.
void Buoyancy::soak(const Group& group, uint32_t first, std::span<Wetting> wettings) {
    static_assert(Medium::mostSoaked <= 64);
    const uint32_t* numbers = &batherAt_[group.firstPlace + first];
    CutPlane levels[Medium::mostSoaked];
    uint64_t toCut[static_cast<size_t>(ShapeType::Hull) + 1] = {};  // By type, a bit for each body.
    for (uint32_t i = 0; i < wettings.size(); ++i) {
        if (numbers[i] == none)
            continue;
        Bather& bather = bathers_[numbers[i]];
        bather.displaced = 0;
        const float elapsed = group.substep.seconds * static_cast<float>(bather.substepsDone++);
        const Float3& travel = group.bodies[first + i].travel.xyz;
        if (maxComponent(abs(travel)) > bather.leeway) {
            soakInAll(bather, group, first + i, elapsed, wettings[i]);
            continue;
        }
        const BodyExtent& extent = group.extents[bather.body];
        const Basin& basin = basins_[bather.basin];
        const Float3 up = convert<float>(basin.axes.y);
        const float depth = bather.depth - dot(up, travel - basin.linear * elapsed);
        const Float3 normal = unrotate(group.rotations[first + i], up);
        const float middleDepth = depth - dot(normal, extent.boxCenter);
        levels[i] = {convert<double>(normal), depth + dot(normal, extent.localCenter)};
        if (abs(middleDepth) < extent.outerRadius)
            toCut[static_cast<size_t>(extent.shape->type)] |= uint64_t{1} << i;
        else if (middleDepth > 0)
            soakInOne(bather, extent, Portion::whole(*extent.shape), wettings[i]);
    }
    for (uint64_t rest = toCut[static_cast<size_t>(ShapeType::Hull)]; rest != 0; rest &= rest - 1) {
        const uint32_t body = group.slots[first + static_cast<uint32_t>(std::countr_zero(rest))];
        prefetchSurface(group.extents[body].shape->as<HullShape>());
    }
    for (uint64_t rest : toCut) {
        for (; rest != 0; rest &= rest - 1) {
            const auto i = static_cast<size_t>(std::countr_zero(rest));
            Bather& bather = bathers_[numbers[i]];
            const BodyExtent& extent = group.extents[bather.body];
            soakInOne(bather, extent, portionBehind(*extent.shape, levels[i]), wettings[i]);
        }
    }
}

}  // namespace keel::detail

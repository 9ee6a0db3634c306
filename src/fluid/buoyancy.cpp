// How water wets bodies while they are solved.
#include "fluid/buoyancy.hpp"

#include "fluid/soak.hpp"

namespace keel::detail {
namespace {

/// A body that is less wet than this is dry, which keeps subnormal numbers out of the solver.
constexpr float leastWetFraction = 1e-15f;

constexpr size_t convexTypeCount = static_cast<size_t>(ShapeType::Hull) + 1;

/// The bodies of one type among those that are soaked together.
struct CutList {
    Cut cuts[Medium::mostSoaked];
    uint32_t places[Medium::mostSoaked];
    uint32_t count = 0;

    KEEL_INLINE void add(uint32_t place, const Cut& cut) {
        places[count] = place;
        cuts[count++] = cut;
    }
};

/// The start of what `HullKernel` reads. Hulls are cut last, which gives it time to come.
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
    const auto volume = static_cast<float>(wet.volume);
    if (volume * bather.perVolume <= leastWetFraction)
        return;
    const Basin& basin = basins_[bather.basin];
    wetting.fraction = volume * bather.perVolume;
    wetting.moment = (convert<float>(wet.moment) - extent.localCenter * volume) * basin.density;
    wetting.displaced = volume * basin.density;
    wetting.flow = basin.flow + basin.linear;
    wetting.damping = basin.damping * wetting.fraction;
    wetting.drag = basin.drag * basin.density;
    bather.stirred = bather.stirred || basin.flowing;
    completeWetting(bather, wetting);
}

/// Most bodies are convex, and meet only the level of one basin. Those are put by, and cut one type of shape after
/// another, in lanes.
void Buoyancy::soak(const Group& group, uint32_t first, std::span<Wetting> wettings) {
    const uint32_t* numbers = &batherAt_[group.firstPlace + first];
    CutList lists[convexTypeCount];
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
        if (abs(middleDepth) < extent.outerRadius)
            lists[static_cast<size_t>(extent.shape->type)].add(
                i, {extent.shape, {convert<double>(normal), depth + dot(normal, extent.localCenter)}});
        else if (middleDepth > 0)
            soakInOne(bather, extent, Portion::whole(*extent.shape), wettings[i]);
    }
    const CutList& hulls = lists[static_cast<size_t>(ShapeType::Hull)];
    for (const Cut& cut : std::span(hulls.cuts, hulls.count))
        prefetchSurface(cut.shape->as<HullShape>());
    Portion wet[Medium::mostSoaked];
    for (size_t type = 0; type < convexTypeCount; ++type) {
        const CutList& list = lists[type];
        kernels_.cut(static_cast<ShapeType>(type), list.cuts, list.count, wet);
        for (uint32_t i = 0; i < list.count; ++i) {
            Bather& bather = bathers_[numbers[list.places[i]]];
            soakInOne(bather, group.extents[bather.body], wet[i], wettings[list.places[i]]);
        }
    }
}

}  // namespace keel::detail

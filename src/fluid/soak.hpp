// All the water that one body is in.
//
// `Nearby` lists the basins round the body: `first()` and `after(place)` give places in the list, or `none`, and
// `at(place)` gives a basin.
#pragma once

#include "fluid/basin.hpp"

namespace keel::detail {

/// Sums over the wet parts of a body, in the world's frame. Moments are about the body's centre.
struct Soak {
    double volume = 0;  ///< m³
    Double3 moment{};
    double displaced = 0;  ///< kg
    Double3 displacedMoment{};

    /// Of the water, each times the volume.
    /// @{
    float damping = 0;
    float drag = 0;  ///< The coefficient times the density.
    Float3 linear{};
    Float3 angular{};
    /// @}

    bool stirred = false;  ///< Some of that water moves.

    /// All but the waves' motion. `center` is the body's.
    static KEEL_INLINE Soak of(const Basin& basin, const Portion& wet, const Double3& center, double elapsed) {
        const auto share = static_cast<float>(wet.volume);
        return {.volume = wet.volume,
                .moment = wet.moment,
                .displaced = wet.volume * basin.density,
                .displacedMoment = wet.moment * double{basin.density},
                .damping = basin.damping * share,
                .drag = basin.drag * basin.density * share,
                .linear = basin.flowing ? basin.driftAt(center, elapsed) * share : Float3{},
                .angular = basin.angular * share,
                .stirred = basin.flowing};
    }

    friend KEEL_INLINE void operator+=(Soak& a, const Soak& b) {
        a = {a.volume + b.volume,       a.moment + b.moment,
             a.displaced + b.displaced, a.displacedMoment + b.displacedMoment,
             a.damping + b.damping,     a.drag + b.drag,
             a.linear + b.linear,       a.angular + b.angular,
             a.stirred || b.stirred};
    }
};

/// The portion of a convex floater within `region` that no basin from `place` on takes from `own`. What lies outside
/// a rival is split into regions that do not overlap: past its first face, else past its second, and so on.
template <class Nearby>
Portion unclaimedPortion(const Floater& floater, Region region, const Basin& own, const Nearby& nearby,
                         uint32_t place) {
    for (; place != none; place = nearby.after(place)) {
        const Basin& rival = nearby.at(place);
        CuttingFaces cuts;
        if (!rival.outranks(own) || !overlaps(rival.bounds, own.bounds) || !rival.findCuts(floater, cuts))
            continue;
        Portion sum;
        for (const CutPlane& face : cuts.all()) {
            if (Region outside = region; outside.narrow(face.opposite()))
                sum += unclaimedPortion(floater, outside, own, nearby, nearby.after(place));
            if (!region.narrow(face))
                break;
        }
        return sum;
    }
    return portionWithin(*floater.shape, region.sides());
}

/// The portion of a convex floater that is in one basin's water, in its own frame.
template <class Nearby>
KEEL_INLINE Portion portionIn(const Basin& basin, const Floater& floater, const Nearby& nearby) {
    CuttingFaces cuts;
    if (!basin.findCuts(floater, cuts))
        return {};
    if (nearby.after(nearby.first()) == none)
        return portionWithin(*floater.shape, cuts.all());
    Region region;
    for (const CutPlane& face : cuts.all())
        region.add(face);
    return unclaimedPortion(floater, region, basin, nearby, nearby.first());
}

template <class Nearby>
KEEL_INLINE void addToSoak(Soak& soak, const Floater& floater, const Double3& center, const Nearby& nearby) {
    for (uint32_t place = nearby.first(); place != none; place = nearby.after(place)) {
        const Basin& basin = nearby.at(place);
        const Portion portion = portionIn(basin, floater, nearby);
        if (portion.volume <= 0)
            continue;
        const Double3 moment = floater.rotation * portion.moment + (floater.origin - center) * portion.volume;
        soak += Soak::of(basin, {portion.volume, moment}, center, floater.elapsed);
        if (basin.trainCount != 0) {
            const Float3 orbit = basin.orbitAt(center + moment / portion.volume, floater.elapsed, &floater);
            soak.linear += orbit * static_cast<float>(portion.volume);
            soak.stirred = soak.stirred || orbit != Float3{};
        }
    }
}

/// For a body that is at `placement`, `elapsed` seconds into the step. Meshes and heightfields displace nothing.
template <class Nearby>
Soak soakOf(const BodyExtent& extent, const Placement& placement, const Nearby& nearby, double elapsed = 0,
            double margin = 0) {
    const Matrix3<double> rotation = preciseMatrix(placement.rotation);
    const Double3 origin = placement.center - rotation * convert<double>(extent.localCenter);
    Soak soak;
    if (extent.shape->isConvex())
        addToSoak(soak, {extent.shape, origin, rotation, elapsed, margin}, placement.center, nearby);
    if (extent.shape->type != ShapeType::Compound)
        return soak;
    for (const CompoundPart& part : extent.shape->as<CompoundShape>().parts) {
        if (!part.shape->isConvex())
            continue;
        const Float3x3& turn = part.transform.rotation;
        const Matrix3<double> axes{convert<double>(turn.x), convert<double>(turn.y), convert<double>(turn.z)};
        const Double3 partOrigin = origin + rotation * convert<double>(part.transform.position);
        addToSoak(soak, {part.shape, partOrigin, rotation * axes, elapsed, margin}, placement.center, nearby);
    }
    return soak;
}

}  // namespace keel::detail

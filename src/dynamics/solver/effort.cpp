#include "dynamics/solver/effort.hpp"

#include "dynamics/solver/solver.hpp"
#include "dynamics/strain.hpp"
#include "dynamics/tuning.hpp"

#include <keel/limits.hpp>

namespace keel::detail {
namespace {

/// An `Effort`'s two counts, unrounded and uncapped.
struct Need {
    float bearing = 0;
    float substeps = 0;
};

Need needOf(const RigidState& state, const Islands& islands, const Island& island, const StepSettings& settings,
            const Workers& workers) {
    const auto substepsFor = [&](float stiffness) {
        return sqrt(stiffness) * settings.seconds / (2 * static_cast<float>(pi) * tuning::contactFrequency);
    };
    Need need;
    if (island.uneven) {
        const BurdenStiffness burden =
            stiffnessForBurdens(state, islands, island, settings.gravity, settings.seconds, settings.substepSeconds());
        need.bearing = substepsFor(burden.toBear);
        need.substeps = max(tuning::dampingSurplus * need.bearing, substepsFor(burden.toStop));
    }
    if (island.supported && island.bodyCount >= tuning::fewestTowerBodies) {
        const float tower =
            substepsFor(stiffnessForTower(state.bodies, islands.bodiesOf(island), settings.gravity, workers));
        need = {max(need.bearing, tower), max(need.substeps, tower)};
    }
    return need;
}

HeldCount higherOf(HeldCount one, HeldCount other) {
    return one.count > other.count || (one.count == other.count && one.stepsLeft > other.stepsLeft) ? one : other;
}

Effort highestEffort(const Bodies& bodies, std::span<const uint32_t> members) {
    Effort highest;
    for (const uint32_t body : members) {
        const Effort& effort = bodies.efforts[body];
        highest = {higherOf(highest.bearing, effort.bearing), higherOf(highest.substeps, effort.substeps)};
    }
    return highest;
}

/// A count rises at once, but falls only when it has long been well above the need, and then by degrees: a wedged body
/// is squeezed as hard as its contacts are stiff, and would be shot out if they softened at a stroke.
HeldCount nextCount(HeldCount held, float need, const StepSettings& settings) {
    const auto hold = static_cast<uint16_t>(clamp(tuning::effortHold / settings.seconds, 1.0f, 60000.0f));
    const auto wanted = static_cast<uint16_t>(::ceilf(clamp(need, 0.0f, static_cast<float>(limits::maxSubsteps))));
    if (held.stepsLeft > 0 && wanted <= held.count) {
        const bool stillNeeded = need > tuning::effortKeepShare * static_cast<float>(held.count);
        return {held.count, stillNeeded ? hold : static_cast<uint16_t>(held.stepsLeft - 1)};
    }
    if (const auto eased = static_cast<uint16_t>(held.count * 3 / 4); eased > max<uint32_t>(wanted, settings.substeps))
        return {eased, 0};
    return wanted > settings.substeps ? HeldCount{wanted, hold} : HeldCount{};
}

}  // namespace

void judgeEfforts(RigidState& state, const Islands& islands, const StepSettings& settings, const Workers& workers) {
    for (const Island& island : islands.all) {
        if (!island.strained && island.bodyCount < tuning::fewestTowerBodies)
            continue;
        const Need need = needOf(state, islands, island, settings, workers);
        if (!island.strained && need.substeps <= static_cast<float>(settings.substeps))
            continue;
        const std::span<const uint32_t> members = islands.bodiesOf(island);
        const Effort held = highestEffort(state.bodies, members);
        const HeldCount bearing = nextCount(held.bearing, need.bearing, settings);
        const Effort next{bearing, higherOf(bearing, nextCount(held.substeps, need.substeps, settings))};
        for (const uint32_t body : members)
            state.bodies.efforts[body] = next;
    }
}

Pace paceOf(const Bodies& bodies, const Islands& islands, const Island& island, const StepSettings& settings) {
    uint32_t substeps = settings.substeps;
    uint32_t bearing = substeps;
    if (island.strained) {
        const Effort& effort = bodies.efforts[islands.bodies[island.firstBody]];
        substeps = clamp<uint32_t>(effort.substeps.count, substeps, substeps + tuning::mostExtraWork / island.work());
        bearing = clamp<uint32_t>(effort.bearing.count, bearing, substeps);
    }
    // A soft body's substeps must not stiffen the contacts, or every overlap in the island would spring apart.
    substeps = max(substeps, island.companionSubsteps);
    return {substeps, 1 - squared(static_cast<float>(bearing) / static_cast<float>(substeps))};
}

void changePace(RigidState& state, const Islands& islands, const Assemblies& assemblies, const Island& island,
                Pace from, Pace to) {
    const float factor = static_cast<float>(from.substeps) / static_cast<float>(to.substeps);
    for (const uint32_t link : islands.linksOf(island)) {
        Patch& patch = state.contacts.patches[state.contacts.links[link].patch];
        patch.scaleImpulses(factor);
        patch.give = to.give;
    }
    for (const uint32_t assembly : std::span(islands.assemblies.data() + island.firstAssembly, island.assemblyCount)) {
        for (const uint32_t slot : assemblies.jointsOf(assemblies.all[assembly])) {
            JointLoad& load = state.joints.joints[slot].load;
            for (Quad<float>* part : {&load.linearA, &load.angularA, &load.linearB, &load.angularB})
                *part = {part->xyz * factor, part->w * squared(factor)};
            state.joints.rehash(slot);
        }
    }
}

}  // namespace keel::detail

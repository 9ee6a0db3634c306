#include "dynamics/islands.hpp"

#include "core/union_find.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {

bool Islands::find(const Bodies& state, std::span<const Link> awakeLinks, const Assemblies& jointed,
                   std::span<const Bond> bonds, const Workers& workers) {
    const uint32_t awakeCount = state.awake.size();
    all.clear();
    if (!all.reserve(awakeCount) || !bodies.resize(awakeCount) || !bodyAt.resize(awakeCount) ||
        !labels_.resize(awakeCount) || !members_.resize(awakeCount) || !machineMass.resize(awakeCount) ||
        !placeOf.resize(state.motions.size()) || !links.resize(awakeLinks.size()) ||
        !linkLabels_.resize(awakeLinks.size()))
        return false;
    awakeAssemblies_.clear();
    for (uint32_t i = 0; i < jointed.all.size(); ++i) {
        if (state.isAwake(jointed.bodiesOf(jointed.all[i])[0]) && !awakeAssemblies_.tryPush(i))
            return false;
    }
    if (!assemblies.resize(awakeAssemblies_.size()))
        return false;
    gatherMembers(state, workers);
    label(state, awakeLinks, jointed, bonds);
    survey(state, awakeLinks);
    sortMembers();
    sortAssemblies(state, jointed);
    for (Island& island : all) {
        if (island.bodyCount > 1 && island.linkCount > 0)
            weigh(state, jointed, island);
    }
    return true;
}

uint32_t Islands::work() const {
    uint32_t sum = 0;
    for (const Island& island : all)
        sum += island.work();
    return sum;
}

bool Islands::isOutweighed(const Bodies& state, const Island& island, uint32_t body) const {
    const bool isInHeaviest = tuning::heavyMachineRatio * machineMass[state.awakeIndex[body]] >= island.heaviest;
    return (isInHeaviest ? tuning::crushingRatio : tuning::heavyRatio) * state.dynamics[body].mass < island.heaviest;
}

void Islands::gatherMembers(const Bodies& state, const Workers& workers) {
    workers.forEachBlock(members_.size(), lightGrain, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (uint32_t i = begin; i < end; ++i) {
            const uint32_t body = state.awake[i].body;
            members_[i] = {body, state.efforts[body].substeps.count != 0};
            machineMass[i] = state.dynamics[body].mass;
        }
    });
}

void Islands::label(const Bodies& state, std::span<const Link> awakeLinks, const Assemblies& jointed,
                    std::span<const Bond> bonds) {
    uint32_t* parents = labels_.data();
    for (uint32_t i = 0; i < labels_.size(); ++i)
        parents[i] = i;
    for (size_t i = 0; i < awakeLinks.size(); ++i) {
        const Link& link = awakeLinks[i];
        linkLabels_[i] = state.awakeIndex[link.b];
        if (link.typeOfA == BodyType::Dynamic)
            unite(parents, state.awakeIndex[link.a], linkLabels_[i]);
    }
    for (const uint32_t assembly : awakeAssemblies_) {
        const std::span<const uint32_t> members = jointed.bodiesOf(jointed.all[assembly]);
        for (const uint32_t body : members)
            unite(parents, state.awakeIndex[members[0]], state.awakeIndex[body]);
    }
    for (const Bond& bond : bonds)
        unite(parents, state.awakeIndex[bond.a], state.awakeIndex[bond.b]);
    // A parent always comes before its child, and so already holds its island.
    for (uint32_t i = 0; i < labels_.size(); ++i) {
        labels_[i] = parents[i] == i ? all.push({}) : labels_[parents[i]];
        ++all[labels_[i]].bodyCount;
    }
}

void Islands::survey(const Bodies& state, std::span<const Link> awakeLinks) {
    for (size_t i = 0; i < awakeLinks.size(); ++i) {
        const Link& link = awakeLinks[i];
        linkLabels_[i] = labels_[linkLabels_[i]];
        Island& island = all[linkLabels_[i]];
        ++island.linkCount;
        island.colours |= uint64_t{1} << link.colour;
        if (link.colour < colours::firstKinematic && !link.bouncy && !link.conveys)
            continue;
        island.overflowCount += link.colour == colours::overflow ? 1U : 0U;
        island.ghostCount += needsGhost(link) ? 1U : 0U;
        island.bouncy |= link.bouncy;
        island.supported |= link.typeOfA != BodyType::Dynamic;
        island.driven |= link.conveys || (link.typeOfA == BodyType::Kinematic && state.isMoving(link.a));
    }
}

/// A counting sort that fills each run from its end, leaving `firstBody` and `firstLink` at its start.
void Islands::sortMembers() {
    uint32_t bodyEnd = 0;
    uint32_t linkEnd = 0;
    for (Island& island : all) {
        island.firstBody = bodyEnd += island.bodyCount;
        island.firstLink = linkEnd += island.linkCount;
    }
    for (uint32_t i = labels_.size(); i-- > 0;) {
        const Member member = members_[i];
        Island& island = all[labels_[i]];
        island.strained |= member.strained;
        const uint32_t place = placeOf[member.body] = --island.firstBody;
        bodies[place] = member.body;
        island.lightest = min(island.lightest, machineMass[i]);
        island.heaviest = max(island.heaviest, machineMass[i]);
    }
    bodyAt.copyFrom(bodies);
    for (uint32_t i = linkLabels_.size(); i-- > 0;)
        links[--all[linkLabels_[i]].firstLink] = i;
}

void Islands::sortAssemblies(const Bodies& state, const Assemblies& jointed) {
    if (awakeAssemblies_.empty())
        return;
    const auto homeOf = [&](uint32_t assembly) -> Island& {
        return all[islandOf(state, jointed.bodiesOf(jointed.all[assembly])[0])];
    };
    for (const uint32_t assembly : awakeAssemblies_) {
        Island& island = homeOf(assembly);
        ++island.assemblyCount;
        island.jointCount += jointed.all[assembly].joints.count;
        island.tracksRotations = true;
    }
    uint32_t end = 0;
    for (Island& island : all)
        island.firstAssembly = end += island.assemblyCount;
    for (uint32_t i = awakeAssemblies_.size(); i-- > 0;)
        assemblies[--homeOf(awakeAssemblies_[i]).firstAssembly] = awakeAssemblies_[i];
}

void Islands::weigh(const Bodies& state, const Assemblies& jointed, Island& island) {
    for (const uint32_t assembly : std::span(assemblies.data() + island.firstAssembly, island.assemblyCount)) {
        const std::span<const uint32_t> parts = jointed.bodiesOf(jointed.all[assembly]);
        float mass = 0;
        for (const uint32_t body : parts)
            mass += state.dynamics[body].mass;
        for (const uint32_t body : parts)
            machineMass[state.awakeIndex[body]] = mass;
        island.heaviest = max(island.heaviest, mass);
    }
    if (tuning::heavyRatio * island.lightest >= island.heaviest)
        return;
    for (const uint32_t body : bodiesOf(island))
        island.uneven = island.uneven || isOutweighed(state, island, body);
    island.strained |= island.uneven;
}

}  // namespace keel::detail

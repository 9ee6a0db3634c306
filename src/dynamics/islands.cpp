#include "dynamics/islands.hpp"

namespace keel::detail {
namespace {

uint32_t rootOf(uint32_t* parents, uint32_t node) {
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

}  // namespace

bool Islands::find(const Bodies& state, std::span<const Link> awakeLinks) {
    const uint32_t awakeCount = state.awake.size();
    all.clear();
    if (!all.reserve(awakeCount) || !bodies.resize(awakeCount) || !labels_.resize(awakeCount) ||
        !placeOf.resize(state.motions.size()) || !links.resize(awakeLinks.size()) ||
        !linkLabels_.resize(awakeLinks.size()))
        return false;
    label(state, awakeLinks);
    survey(state, awakeLinks);
    sortMembers(state);
    return true;
}

void Islands::label(const Bodies& state, std::span<const Link> awakeLinks) {
    uint32_t* parents = labels_.data();
    for (uint32_t i = 0; i < labels_.size(); ++i)
        parents[i] = i;
    for (size_t i = 0; i < awakeLinks.size(); ++i) {
        const Link& link = awakeLinks[i];
        linkLabels_[i] = state.awakeIndex[link.b];
        if (link.typeOfA != BodyType::Dynamic)
            continue;
        const uint32_t one = rootOf(parents, state.awakeIndex[link.a]);
        const uint32_t other = rootOf(parents, linkLabels_[i]);
        parents[max(one, other)] = min(one, other);
    }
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
void Islands::sortMembers(const Bodies& state) {
    uint32_t bodyEnd = 0;
    uint32_t linkEnd = 0;
    for (Island& island : all) {
        island.firstBody = bodyEnd += island.bodyCount;
        island.firstLink = linkEnd += island.linkCount;
    }
    for (uint32_t i = labels_.size(); i-- > 0;) {
        const uint32_t body = state.awake[i].body;
        placeOf[body] = --all[labels_[i]].firstBody;
        bodies[placeOf[body]] = body;
    }
    for (uint32_t i = linkLabels_.size(); i-- > 0;)
        links[--all[linkLabels_[i]].firstLink] = i;
}

}  // namespace keel::detail

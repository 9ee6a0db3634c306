#include "dynamics/contacts.hpp"

namespace keel::detail {
namespace {

/// The manifold cache works best when B, whose turning counts as drift, is the smaller.
bool comesFirst(const Bodies& bodies, uint32_t first, uint32_t second) {
    const BodyExtent& one = bodies.extents[first];
    const BodyExtent& other = bodies.extents[second];
    if (one.shape->hasTriangles != other.shape->hasTriangles)
        return one.shape->hasTriangles;
    if (bodies.isDynamic(first) != bodies.isDynamic(second))
        return bodies.isDynamic(second);
    return one.coreReach >= other.coreReach;
}

/// The lowest colour of the pair's kind that neither dynamic body has yet.
uint8_t takeColour(Bodies& bodies, const Pair& pair) {
    const BodyType typeOfA = bodies.info[pair.a].type;
    const bool bothDynamic = typeOfA == BodyType::Dynamic;
    const uint8_t first = bothDynamic                      ? 0
                          : typeOfA == BodyType::Kinematic ? colours::firstKinematic
                                                           : colours::firstStatic;
    const uint8_t end = bothDynamic                      ? colours::firstKinematic
                        : typeOfA == BodyType::Kinematic ? colours::firstStatic
                                                         : colours::overflow;
    const uint64_t taken = bodies.nodes[pair.a].colours | bodies.nodes[pair.b].colours;
    const int colour = first + std::countr_one(taken >> first);
    if (colour >= end)
        return colours::overflow;
    bodies.changeNode(pair.b).colours |= uint64_t{1} << colour;
    if (bothDynamic)
        bodies.changeNode(pair.a).colours |= uint64_t{1} << colour;
    return static_cast<uint8_t>(colour);
}

/// It writes only what has changed, which leaves the link in the caches of all the cores that read it.
void describe(Link& link, const PatchState& state) {
    const auto pointCount = static_cast<uint8_t>(state.pointCount);
    const bool bouncy = state.restitution > 0;
    const bool conveys = state.surfaceVelocity != Float3{};
    if (link.pointCount == pointCount && link.bouncy == bouncy && link.conveys == conveys)
        return;
    link.pointCount = pointCount;
    link.bouncy = bouncy;
    link.conveys = conveys;
}

}  // namespace

bool shouldPair(const Bodies& bodies, uint32_t first, uint32_t second) {
    const BodyInfo& one = bodies.info[first];
    const BodyInfo& other = bodies.info[second];
    if (!passes(one.filter, other.filter))
        return false;
    if (!one.sensor && !other.sensor)
        return one.type == BodyType::Dynamic || other.type == BodyType::Dynamic;
    return one.sensor != other.sensor && (one.type != BodyType::Static || other.type != BodyType::Static) &&
           !(bodies.extents[first].shape->hasTriangles && bodies.extents[second].shape->hasTriangles);
}

bool Contacts::reserve(size_t pairCount, size_t triangleCacheCount, size_t patchCount) {
    return pairs.reserve(pairCount) && pairNodes.reserveAmply(pairCount) && activePairs.reserveAmply(pairCount) &&
           triangleCaches.reserve(triangleCacheCount) && patches.reserve(patchCount) && links.reserveAmply(patchCount);
}

void Contacts::addPair(Bodies& bodies, uint32_t first, uint32_t second) {
    const bool inOrder = comesFirst(bodies, first, second);
    addOrderedPair(bodies, inOrder ? first : second, inOrder ? second : first);
}

uint32_t Contacts::addOrderedPair(Bodies& bodies, uint32_t a, uint32_t b) {
    const uint32_t ends[2] = {a, b};
    const bool sensor = bodies.info[a].sensor || bodies.info[b].sensor;
    const uint32_t pair = pairs.add({.a = ends[0], .b = ends[1], .sensor = sensor});
    if (pair == pairNodes.size())
        pairNodes.push({});
    PairNode& node = changeNode(pair) = {};
    if (!sensor && bodies.extents[ends[0]].shape->type == ShapeType::Mesh)
        node.triangleCache = triangleCaches.add({});
    for (uint32_t side = 0; side < 2; ++side) {
        BodyNode& owner = bodies.changeNode(ends[side]);
        node.nextEdge[side] = std::exchange(owner.firstEdge, 2 * pair + side);
        if (const uint32_t next = node.nextEdge[side]; next != none)
            changeNode(next / 2).previousEdge[next % 2] = owner.firstEdge;
        ++owner.pairCount;
    }
    activate(pair);
    return pair;
}

void Contacts::removePair(Bodies& bodies, uint32_t pair) {
    noteChange(pair);
    setPatches(bodies, pair, {});
    deactivate(pair);
    const PairNode& node = pairNodes[pair];
    for (uint32_t side = 0; side < 2; ++side) {
        BodyNode& owner = bodies.changeNode(side == 0 ? pairs[pair].a : pairs[pair].b);
        const uint32_t next = node.nextEdge[side];
        const uint32_t previous = node.previousEdge[side];
        (previous == none ? owner.firstEdge : changeNode(previous / 2).nextEdge[previous % 2]) = next;
        if (next != none)
            changeNode(next / 2).previousEdge[next % 2] = previous;
        --owner.pairCount;
    }
    if (node.triangleCache != none)
        triangleCaches.remove(node.triangleCache);
    pairs[pair] = {};
    pairs.remove(pair);
}

uint32_t Contacts::pairBetween(const Bodies& bodies, uint32_t first, uint32_t second) const {
    if (bodies.nodes[second].pairCount < bodies.nodes[first].pairCount)
        std::swap(first, second);
    uint32_t found = none;
    forEachPairOf(bodies, first, [&](uint32_t pair, uint32_t other) { found = other == second ? pair : found; });
    return found;
}

void Contacts::noteChange(uint32_t pair) {
    pairChanges.note(pair);
    if (const uint32_t cache = pairNodes[pair].triangleCache; cache != none)
        cacheChanges.note(cache);
    for (uint32_t patch = pairs[pair].firstPatch; patch != none; patch = patches[patch].next)
        patchChanges.note(patch);
}

void Contacts::activate(uint32_t pair) {
    noteChange(pair);
    if (pairNodes[pair].activeIndex == none)
        changeNode(pair).activeIndex = activePairs.push(pair);
}

void Contacts::deactivate(uint32_t pair) {
    const uint32_t index = pairNodes[pair].activeIndex;
    if (index == none)
        return;
    changeNode(activePairs.swapRemove(index)).activeIndex = index;
    changeNode(pair).activeIndex = none;
}

void Contacts::setPatches(Bodies& bodies, uint32_t pair, std::span<const PatchState> states) {
    uint32_t* next = &pairs[pair].firstPatch;
    for (const PatchState& state : states) {
        if (*next == none)
            *next = addPatch(bodies, pair, state);
        else
            overwritePatch(*next, state);
        next = &patches[*next].next;
    }
    while (*next != none)
        removePatch(bodies, std::exchange(*next, patches[*next].next));
    if (bodies.isAwake(pairs[pair].b))
        link(bodies, pair);
}

void Contacts::overwritePatch(uint32_t patch, const PatchState& state) {
    static_cast<PatchState&>(patches[patch]) = state;
    if (patches[patch].link != none)
        describe(links[patches[patch].link], state);
}

void Contacts::link(const Bodies& bodies, uint32_t pair) {
    const Pair& ends = pairs[pair];
    for (uint32_t patch = ends.firstPatch; patch != none; patch = patches[patch].next) {
        uint32_t& index = patches[patch].link;
        if (index == none)
            index = links.push({patch, ends.a, ends.b, patches[patch].colour, 0, bodies.info[ends.a].type, false, false,
                                ends.touching, false, false, false});
        describe(links[index], patches[patch]);
        links[index].recount = true;
    }
}

void Contacts::unlink(uint32_t pair) {
    for (uint32_t patch = pairs[pair].firstPatch; patch != none; patch = patches[patch].next)
        unlinkPatch(patch);
}

PairNode& Contacts::changeNode(uint32_t pair) {
    nodeChanges.note(pair);
    return pairNodes[pair];
}

uint32_t Contacts::addPatch(Bodies& bodies, uint32_t pair, const PatchState& state) {
    patchChanges.note(patches.nextSlot());
    return patches.add({state, pair, none, none, takeColour(bodies, pairs[pair])});
}

void Contacts::removePatch(Bodies& bodies, uint32_t patch) {
    unlinkPatch(patch);
    const Pair& pair = pairs[patches[patch].pair];
    const uint64_t others = ~(uint64_t{1} << patches[patch].colour);
    bodies.changeNode(pair.a).colours &= others;
    bodies.changeNode(pair.b).colours &= others;
    patches.remove(patch);
}

void Contacts::unlinkPatch(uint32_t patch) {
    const uint32_t index = patches[patch].link;
    if (index == none)
        return;
    const uint32_t last = links.swapRemove(index).patch;
    patches[last].link = index;
    patches[patch].link = none;
    patchChanges.note(last);
    patchChanges.note(patch);
}

}  // namespace keel::detail

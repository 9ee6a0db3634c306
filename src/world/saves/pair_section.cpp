// The pairs with their patches, and the order of every list that they are in. The slots of patches and of triangle
// caches decide nothing, and are given afresh.
#include "world/saves/sections.hpp"

namespace keel::detail::saving {

/// What a `Link` has that does not follow from its patch.
struct SavedLink {
    uint32_t index = 0;
    bool touching = false;
    bool recount = false;
};
KEEL_TUPLE(SavedLink, index, touching, recount);

struct SavedTriangleCache {
    Aabb region{};
    uint32_t count = 0;
    List<uint32_t> triangles;  ///< Empty if there are too many.
};
KEEL_TUPLE(SavedTriangleCache, region, count, triangles);

namespace {

uint32_t keptCount(uint32_t count) { return count <= TriangleCache::capacity ? count : 0; }

void writePatch(Writer& out, const Contacts& contacts, const Patch& patch) {
    write(out, static_cast<const PatchState&>(patch));
    writeAs(out, "colour", patch.colour);
    if (patch.link != none) {
        const Link& link = contacts.links[patch.link];
        writeAs(out, "link", SavedLink{patch.link, link.touching, link.recount});
    }
}

void writePair(Writer& out, const Contacts& contacts, uint32_t slot) {
    Pair pair = contacts.pairs[slot];
    const uint32_t firstPatch = std::exchange(pair.firstPatch, none);
    write(out, pair);
    writeAs(out, "activeIndex", contacts.pairNodes[slot].activeIndex);
    if (const uint32_t index = contacts.pairNodes[slot].triangleCache; index != none) {
        const TriangleCache& cache = contacts.triangleCaches[index];
        write(out, SavedTriangleCache{cache.region, cache.count, std::span(cache.triangles, keptCount(cache.count))});
    }
    uint32_t count = 0;
    for (uint32_t patch = firstPatch; patch != none; patch = contacts.patches[patch].next)
        ++count;
    writeAs(out, "patchCount", count);
    for (uint32_t patch = firstPatch, i = 0; patch != none; patch = contacts.patches[patch].next, ++i) {
        const size_t start = out.size();
        writePatch(out, contacts, contacts.patches[patch]);
        noteLabel(out, start, Label::item(i));
        noteLabel(out, start, "patches");
    }
}

bool isSoundPatch(const PatchState& patch) {
    constexpr float furthest = 1e12f;  // m
    const float count = patch.pointCount;
    bool sound = (count == 1 || count == 2 || count == 3 || count == 4) &&
                 abs(lengthSquared(patch.normal) - 1) < 0.01f &&
                 min(min(patch.radius, patch.friction), patch.rollingArm) >= 0 && patch.restitution >= 0 &&
                 patch.restitution <= 1 && patch.give >= 0 && patch.give <= 1;
    for (const PatchPoint& point : patch.points)
        sound = sound && isWithin(point.anchor, furthest) && abs(point.level) <= furthest;
    return sound;
}

/// The solver takes a colour's range to say whether A can move.
bool fitsColour(BodyType typeOfA, uint8_t colour) {
    const BodyType type = colour < colours::firstKinematic ? BodyType::Dynamic
                          : colour < colours::firstStatic  ? BodyType::Kinematic
                                                           : BodyType::Static;
    return colour == colours::overflow || (colour < colours::overflow && type == typeOfA);
}

class PairReader {
public:
    PairReader(Reader& in, RigidState& rigid)
        : in_(in), rigid_(rigid), bodies_(rigid.bodies), contacts_(rigid.contacts), activePlaces_(in.allocator()),
          linkPlaces_(in.allocator()) {}

    void run() {
        readSlots(
            in_, none / 4, [&](uint32_t, SlotState state) { state.live ? readPair() : addFreePair(); },
            [&](uint32_t slot) { contacts_.pairs.remove(slot); });
        if (!reorder(in_, contacts_.activePairs, activePlaces_) || !reorder(in_, contacts_.links, linkPlaces_))
            return;
        for (uint32_t index = 0; index < contacts_.activePairs.size(); ++index)
            contacts_.pairNodes[contacts_.activePairs[index]].activeIndex = index;
        for (uint32_t index = 0; index < contacts_.links.size(); ++index)
            contacts_.patches[contacts_.links[index].patch].link = index;

        Buffer<uint32_t> lastSeenBy(in_.allocator());
        in_.requireMemory(lastSeenBy.assign(bodies_.nodes.size(), none));
        for (uint32_t body = 0; in_.ok() && body < bodies_.nodes.size(); ++body)
            readEdges(body, lastSeenBy);
    }

private:
    void addFreePair() {
        if (!in_.requireMemory(rigid_.reserveMore({.pairs = 1})))
            return;
        contacts_.pairs.add({});
        contacts_.pairNodes.push({});
    }

    void readPair() {
        const auto saved = read<Pair>(in_);
        const auto activeIndex = read<uint32_t>(in_);
        in_.require(mayBePair(rigid_, saved.a, saved.b), "two bodies cannot be a pair");
        in_.require(saved.firstPatch == none && saved.cache.count <= 3 && saved.reach >= 0 &&
                        (saved.slack == Pair::stale || isUnit(saved.rotation)),
                    "a pair has a value that is out of range");
        if (!in_.requireMemory(rigid_.reserveMore({.pairs = 1, .triangleCaches = 1}) && activePlaces_.reserveMore(1)))
            return;
        const uint32_t slot = contacts_.addOrderedPair(bodies_, saved.a, saved.b);
        in_.require(saved.sensor == contacts_.pairs[slot].sensor, "a pair and its bodies differ on being a sensor");
        contacts_.pairs[slot] = saved;
        if (activeIndex == none)
            contacts_.deactivate(slot);
        else
            activePlaces_.push(activeIndex);
        if (const uint32_t cache = contacts_.pairNodes[slot].triangleCache; cache != none)
            readTriangles(*bodies_.extents[saved.a].shape->as<MeshShape>().source, contacts_.triangleCaches[cache]);
        readPatches(slot);
    }

    void readTriangles(const MeshShape& mesh, TriangleCache& cache) {
        const auto saved = read<SavedTriangleCache>(in_);
        if (!in_.require(saved.triangles.items.size() == keptCount(saved.count), "a cache miscounts its triangles"))
            return;
        cache = {saved.region, saved.count};
        uint32_t* next = cache.triangles;
        for (const uint32_t triangle : saved.triangles.items) {
            in_.require(triangle < mesh.triangles.size(), "a cached triangle is not in its mesh");
            *next++ = triangle;
        }
    }

    void readPatches(uint32_t slot) {
        const uint32_t count = in_.takeCount(leastSizeOf<PatchState>());
        in_.require(count == 0 || !contacts_.pairs[slot].sensor, "a sensor has a patch");
        if (!in_.requireMemory(rigid_.reserveMore({.patches = count}) && linkPlaces_.reserveMore(count)))
            return;
        const Pair& pair = contacts_.pairs[slot];
        uint32_t* next = &contacts_.pairs[slot].firstPatch;
        for (uint32_t i = 0; i < count; ++i) {
            const auto state = read<PatchState>(in_);
            const auto colour = read<uint8_t>(in_);
            in_.require(isSoundPatch(state), "a patch has a value that is out of range");
            if (!in_.require(fitsColour(bodies_.info[pair.a].type, colour), "a patch's colour does not fit its bodies"))
                return;
            const uint32_t patch = *next = contacts_.patches.add({state, slot, none, none, colour});
            next = &contacts_.patches[patch].next;
            for (const uint32_t body : {pair.a, pair.b})
                bodies_.nodes[body].colours |=
                    colour != colours::overflow && bodies_.isDynamic(body) ? uint64_t{1} << colour : 0;
            if (bodies_.isAwake(pair.b))
                readLink(pair, patch);
        }
    }

    void readLink(const Pair& pair, uint32_t index) {
        const auto saved = read<SavedLink>(in_);
        Patch& patch = contacts_.patches[index];
        Link link{};
        link.patch = index;
        link.a = pair.a;
        link.b = pair.b;
        link.colour = patch.colour;
        link.typeOfA = bodies_.info[pair.a].type;
        link.touching = saved.touching;
        link.recount = saved.recount;
        patch.link = contacts_.links.push(link);
        linkPlaces_.push(saved.index);
        contacts_.overwritePatch(index, PatchState(patch));  // Which fills in the rest.
    }

    /// As many edges as the body has, each to another body, are all its edges.
    void readEdges(uint32_t body, Buffer<uint32_t>& lastSeenBy) {
        uint32_t previous = none;
        for (uint32_t i = 0; i < bodies_.nodes[body].pairCount; ++i) {
            const auto edge = read<uint32_t>(in_);
            const Pair pair = edge / 2 < contacts_.pairs.slots.size() ? contacts_.pairs[edge / 2] : Pair{};
            const uint32_t ends[2] = {pair.a, pair.b};
            if (!in_.require(ends[edge % 2] == body && std::exchange(lastSeenBy[ends[1 - edge % 2]], body) != body,
                             "a body lists a pair that is not its own, or a neighbour twice"))
                return;
            PairNode& node = contacts_.pairNodes[edge / 2];
            node.previousEdge[edge % 2] = previous;
            node.nextEdge[edge % 2] = none;
            (previous == none ? bodies_.nodes[body].firstEdge
                              : contacts_.pairNodes[previous / 2].nextEdge[previous % 2]) = edge;
            previous = edge;
        }
    }

    Reader& in_;
    RigidState& rigid_;
    Bodies& bodies_;
    Contacts& contacts_;
    Buffer<uint32_t> activePlaces_;  ///< Where each of the active pairs so far belongs.
    Buffer<uint32_t> linkPlaces_;
};

}  // namespace

bool mayBePair(const RigidState& rigid, uint32_t a, uint32_t b) {
    const Bodies& bodies = rigid.bodies;
    const auto isPresent = [&](uint32_t body) {
        return body < bodies.info.slots.size() && bodies.info[body].live && bodies.info[body].enabled;
    };
    return a != b && isPresent(a) && isPresent(b) && !bodies.extents[b].shape->hasTriangles &&
           (bodies.isDynamic(b) || !bodies.isDynamic(a)) && rigid.mayMeet(a, b);
}

void writePairs(Writer& out, const WorldState& state) {
    const Contacts& contacts = state.rigid.contacts;
    writeSlots(
        out, {DifferenceKind::Cache, "pairs"}, contacts.pairs.slots.size(), contacts.pairs.freeSlots,
        [&](uint32_t slot) { return SlotState{contacts.pairs[slot].a != none}; },
        [&](uint32_t slot) { writePair(out, contacts, slot); });
    for (const BodyNode& node : state.rigid.bodies.nodes) {
        for (uint32_t edge = node.firstEdge; edge != none; edge = contacts.pairNodes[edge / 2].nextEdge[edge % 2])
            writeAs(out, "pairEdge", edge);
    }
}

void readPairs(Reader& in, WorldCore& world) { PairReader(in, world.state.rigid).run(); }

}  // namespace keel::detail::saving

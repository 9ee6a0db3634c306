// Starting a loaded world without its caches, so that it neither wakes nor tells of a contact twice.
//
// It is left as if its bodies had just been added, but for the pairs that the game knows to touch. The next step finds
// the other pairs and collides them all, since there may be far more of them than the file has bytes.
#include "soft/sheet_pairs.hpp"
#include "world/saves/sections.hpp"

namespace keel::detail::saving {

struct TouchingPair {
    BodyId a;
    BodyId b;
};
KEEL_RECORD(TouchingPair, a, b);

struct SavedTouches {
    List<TouchingPair> touching;         ///< Sensors' pairs too.
    List<uint32_t> justPlaced;           ///< Resting bodies that the game has added or moved since the last step.
    List<uint32_t> disturbedSoftBodies;  ///< Sleepers that the next step would wake.
};
KEEL_RECORD(SavedTouches, touching, justPlaced, disturbedSoftBodies);

namespace {

uint64_t presentSurroundings(const WorldState& state, uint32_t slot) {
    return surroundingsOf(*state.sheets.at(slot), state.rigid, state.settings.gravity) + companyOf(state.sheets, slot);
}

bool isResting(const Bodies& bodies, uint32_t body) {
    return body < bodies.info.slots.size() && bodies.info[body].live && bodies.info[body].enabled &&
           !bodies.isAwake(body);
}

/// Static bodies count as having searched: the others find them, and a sensor that has not moved can be crossed.
bool addProxies(RigidState& rigid, float seconds, const Allocator& allocator) {
    const Bodies& bodies = rigid.bodies;
    Broadphase& broadphase = rigid.broadphase;
    ProxyBatch batch(allocator);
    if (!broadphase.beginBatch(bodies.info.liveCount(), batch))
        return false;
    for (uint32_t body = 0; body < bodies.info.slots.size(); ++body) {
        if (isResting(bodies, body))
            broadphase.add(body, rigid.boxAtRest(body));
    }
    broadphase.endBatch();
    broadphase.finishSearch();
    for (uint32_t body = 0; body < bodies.info.slots.size(); ++body) {
        if (bodies.isAwake(body)) {
            broadphase.add(body, boxInMotion(rigid, body, seconds));
            broadphase.setAwake(body, true);
        } else if (isResting(bodies, body) && bodies.info[body].type != BodyType::Static) {
            broadphase.searchAgain(body);
            broadphase.proxies[body].bornAsleep = bodies.isDynamic(body);
        }
    }
    return true;
}

/// What was just put beside a sleeper wakes it if they touch, unless that was just added asleep itself.
void notePlaced(Reader& in, RigidState& rigid, std::span<const uint32_t> placed) {
    Broadphase& broadphase = rigid.broadphase;
    for (size_t i = 0; i < placed.size(); ++i) {
        if (!in.require(isResting(rigid.bodies, placed[i]) && (i == 0 || placed[i - 1] < placed[i]),
                        "a placed body is not at rest, or is out of order"))
            return;
    }
    for (const uint32_t body : placed) {
        broadphase.searchAgain(body);
        if (!rigid.bodies.isDynamic(body))
            broadphase.resting.forEachOverlap(broadphase.proxies[body].box,
                                              [&](uint32_t other) { broadphase.proxies[other].bornAsleep = false; });
    }
    for (const uint32_t body : placed)
        broadphase.proxies[body].bornAsleep = rigid.bodies.isDynamic(body);
}

void addTouchingPairs(Reader& in, RigidState& rigid, std::span<const TouchingPair> touching) {
    in.requireMemory(rigid.reserveMore({.pairs = touching.size(), .triangleCaches = touching.size()}));
    for (const TouchingPair& ends : touching) {
        const uint32_t a = rigid.bodies.find(ends.a);
        const uint32_t b = rigid.bodies.find(ends.b);
        if (!in.require(mayBePair(rigid, a, b) && !rigid.contacts.hasPair(rigid.bodies, a, b),
                        "two bodies cannot touch, or do so twice"))
            return;
        rigid.contacts.pairs[rigid.contacts.addOrderedPair(rigid.bodies, a, b)].touching = true;
    }
}

void settleSheets(Reader& in, WorldState& state, std::span<const uint32_t> disturbed) {
    state.sheets.forEach([&](uint32_t slot, Sheet& sheet) {
        if (!sheet.awake && sheet.inRange)
            sheet.surroundings = presentSurroundings(state, slot);
    });
    for (const uint32_t slot : disturbed) {
        if (!in.require(slot < state.sheets.slotCount() && state.sheets.at(slot) != nullptr,
                        "there is no such soft body"))
            return;
        state.sheets.at(slot)->surroundings = 0;
    }
}

}  // namespace

void writeTouches(Writer& out, const WorldState& state) {
    const RigidState& rigid = state.rigid;
    const Bodies& bodies = rigid.bodies;
    Buffer<TouchingPair> touching(out.allocator());
    Buffer<uint32_t> placed(out.allocator());
    Buffer<uint32_t> disturbed(out.allocator());
    bool granted = true;
    for (const Pair& pair : rigid.contacts.pairs.slots)
        granted = granted && (!pair.touching || touching.tryPush({bodies.idOf(pair.a), bodies.idOf(pair.b)}));
    for (uint32_t body = 0; body < rigid.broadphase.proxies.size(); ++body) {
        const Proxy& proxy = rigid.broadphase.proxies[body];
        if (isResting(bodies, body) && (bodies.isDynamic(body) ? proxy.bornAsleep : proxy.moved))
            granted = granted && placed.tryPush(body);
    }
    state.sheets.forEach([&](uint32_t slot, const Sheet& sheet) {
        if (!sheet.awake && sheet.inRange && sheet.surroundings != presentSurroundings(state, slot))
            granted = granted && disturbed.tryPush(slot);
    });
    if (!granted)
        return out.refuse();
    write(out, SavedTouches{touching, placed, disturbed});
}

void rebuildFromTouches(Reader& in, WorldCore& world) {
    WorldState& state = world.state;
    const auto saved = read<SavedTouches>(in);
    if (!in.requireMemory(addProxies(state.rigid, state.settings.seconds, in.allocator())))
        return;
    notePlaced(in, state.rigid, saved.justPlaced.items);
    addTouchingPairs(in, state.rigid, saved.touching.items);
    settleSheets(in, state, saved.disturbedSoftBodies.items);
}

}  // namespace keel::detail::saving

#include "dynamics/pair_search.hpp"

#include "core/pipeline.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

uint32_t lowerOf(uint64_t key) { return static_cast<uint32_t>(key >> 32); }
uint32_t higherOf(uint64_t key) { return static_cast<uint32_t>(key); }

/// Calls `visit(other)` for each body with which one that has moved needs a new pair.
template <class Visit>
void forEachNewNeighbour(const RigidState& state, uint32_t body, Visit visit) {
    const Broadphase& broadphase = state.broadphase;
    const Proxy& own = broadphase.proxies[body];
    const auto consider = [&](uint32_t other) {
        const Proxy& theirs = broadphase.proxies[other];
        // Of two that both moved, the lower finds the pair.
        if ((theirs.moved && other <= body) || overlaps(own.searched, theirs.searched))
            return;
        if (state.mayMeet(body, other) && !state.contacts.hasPair(state.bodies, body, other))
            visit(other);
    };
    broadphase.awake.forEachOverlap(own.box, consider);
    broadphase.resting.forEachOverlap(own.box, consider);
}

}  // namespace

bool PairSearch::run(RigidState& state, const Workers& workers) {
    const Buffer<uint32_t>& moved = state.broadphase.moved;
    const auto searchAll = [&] {
        workers.forEachBlock(moved.size(), 16, [&](uint32_t begin, uint32_t end, uint32_t) {
            search(state, {moved.data() + begin, end - begin});
        });
    };
    return state.broadphase.tidy(treeScratch_) && found_.fill(4 * size_t{moved.size()}, searchAll) && addPairs(state);
}

/// Hands in its finds many at a time, since workers contend for the outbox.
void PairSearch::search(const RigidState& state, std::span<const uint32_t> bodies) {
    uint64_t keys[64];
    size_t count = 0;
    for (const uint32_t body : bodies) {
        forEachNewNeighbour(state, body, [&](uint32_t other) {
            if (count == std::size(keys))
                found_.add({keys, std::exchange(count, 0)});
            keys[count++] = uint64_t{min(body, other)} << 32 | max(body, other);
        });
    }
    if (count != 0)
        found_.add({keys, count});
}

bool PairSearch::addPairs(RigidState& state) {
    const std::span<uint64_t> keys = found_.items();
    const auto isMesh = [&](uint32_t body) { return state.bodies.extents[body].shape->type == ShapeType::Mesh; };
    size_t withMesh = 0;
    for (const uint64_t key : keys)
        withMesh += isMesh(lowerOf(key)) || isMesh(higherOf(key)) ? 1U : 0U;
    if (!state.reserveMore({.pairs = keys.size(), .triangleCaches = withMesh}))
        return false;
    std::sort(keys.begin(), keys.end());
    Bodies& bodies = state.bodies;
    Contacts& contacts = state.contacts;
    const auto fetchBodies = [&](uint64_t key) {
        for (const uint32_t body : {lowerOf(key), higherOf(key)}) {
            prefetch(&bodies.nodes[body]);
            prefetch(&bodies.info[body]);
        }
    };
    const auto fetchLists = [&](uint64_t key) {
        for (const uint32_t body : {lowerOf(key), higherOf(key)})
            contacts.prefetchEdge(bodies.nodes[body].firstEdge);
    };
    pipeline(keys, fetchBodies, fetchLists,
             [&](uint64_t key) { contacts.addPair(bodies, lowerOf(key), higherOf(key)); });
    return true;
}

}  // namespace keel::detail

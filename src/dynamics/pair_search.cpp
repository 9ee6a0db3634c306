#include "dynamics/pair_search.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

uint32_t lowerOf(uint64_t key) { return static_cast<uint32_t>(key >> 32); }
uint32_t higherOf(uint64_t key) { return static_cast<uint32_t>(key); }

}  // namespace

bool PairSearch::run(RigidState& state, const Workers& workers) {
    const Buffer<uint32_t>& moved = state.broadphase.moved;
    if (!state.broadphase.tidy(treeScratch_))
        return false;
    size_t room = 4 * size_t{moved.size()};
    do {
        if (!found_.reset(room))
            return false;
        workers.forEachBlock(moved.size(), 48, [&](uint32_t begin, uint32_t end, uint32_t) {
            for (uint32_t i = begin; i < end; ++i)
                searchAround(state, moved[i]);
        });
        room = found_.wanted();
    } while (found_.overflowed());
    return addPairs(state);
}

void PairSearch::searchAround(const RigidState& state, uint32_t body) {
    const Broadphase& broadphase = state.broadphase;
    const Proxy& own = broadphase.proxies[body];
    const auto consider = [&](uint32_t other) {
        const Proxy& theirs = broadphase.proxies[other];
        // Of two that both moved, the lower finds the pair.
        if ((theirs.moved && other <= body) || overlaps(own.searched, theirs.searched))
            return;
        if (state.mayMeet(body, other) && !state.contacts.hasPair(state.bodies, body, other))
            found_.add(uint64_t{min(body, other)} << 32 | max(body, other));
    };
    broadphase.awake.forEachOverlap(own.box, consider);
    broadphase.resting.forEachOverlap(own.box, consider);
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
    for (const uint64_t key : keys)
        state.contacts.addPair(state.bodies, lowerOf(key), higherOf(key));
    return true;
}

}  // namespace keel::detail

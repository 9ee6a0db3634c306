#include "dynamics/bodies.hpp"

#include "core/hash.hpp"
#include "core/workers.hpp"

#include <functional>

namespace keel::detail {

bool Bodies::reserve(size_t count) {
    bool granted = true;
    const auto reserveOne = [&](auto& member) {
        if constexpr (requires { member.reserve(count); })
            granted = granted && member.reserve(count);
    };
    forEachBuffer(reserveOne, *this);
    return granted;
}

uint32_t Bodies::add() {
    const uint32_t body = info.nextSlot();
    const bool reused = body < info.slots.size();
    info.add({.generation = nextGeneration(reused ? info[body].generation : 0), .live = true});
    noteEdit(body);
    if (!reused) {
        motions.push({});
        previous.push({});
        targets.push({});
        dynamics.push({});
        extents.push({});
        recipes.push({});
        nodes.push({});
        efforts.push({});
        hashes.push(0);
        awakeIndex.push(none);
    }
    return body;
}

void Bodies::remove(uint32_t body) {
    noteEdit(body);
    hash -= std::exchange(hashes[body], 0);
    setSensor(body, false);
    info[body].live = false;
    dynamics[body] = {};
    extents[body] = {};
    efforts[body] = {};
    info.remove(body);
}

void Bodies::stopArrivals() {
    for (const AwakeBody& one : awake) {
        if (one.steering == Steering::Arrived)
            stopSteering(one.body);
    }
}

void Bodies::stopSteering(uint32_t body) {
    if (!isAwake(body) || std::exchange(awake[awakeIndex[body]].steering, Steering::None) == Steering::None)
        return;
    motions[body].linear = motions[body].angular = {};
    rehash(body);
}

uint64_t hashOfBody(uint32_t body, const BodyMotion& motion, bool awake) {
    uint64_t words[8];
    static_assert(sizeof words == sizeof motion && std::endian::native == std::endian::little);
    std::memcpy(words, &motion, sizeof words);
    // Two chains, since each waits on its own multiplications.
    uint64_t even = stir(1, uint64_t{body} << 1 | (awake ? 1 : 0));
    uint64_t odd = 1;
    for (uint32_t i = 0; i < 8; i += 2) {
        even = stir(even, words[i]);
        odd = stir(odd, words[i + 1]);
    }
    return stir(stir(even, 0), odd);
}

void Bodies::rehash(uint32_t body) {
    changes.note(body);
    const uint64_t fresh = hashOfBody(body, motions[body], isAwake(body));
    hash += fresh - std::exchange(hashes[body], fresh);
}

void Bodies::rehashAwake(const Workers& workers) {
    const auto rehashRange = [&](uint32_t begin, uint32_t end) {
        uint64_t change = 0;
        for (uint32_t i = begin; i < end; ++i) {
            const uint32_t body = awake[i].body;
            const uint64_t fresh = hashOfBody(body, motions[body], true);
            change += fresh - std::exchange(hashes[body], fresh);
        }
        return change;
    };
    hash += workers.reduce(awake.size(), lightGrain, rehashRange, std::plus{});
}

}  // namespace keel::detail

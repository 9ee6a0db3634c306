// The runs of a scene that are compared with its stored hashes.
#pragma once

#include "hash_sequence/all_features.hpp"
#include "hash_sequence/hulls_and_car.hpp"

#include "core/spin.hpp"

#include <cinttypes>
#include <cstdio>

namespace keel::test {

/// Each hash is of all that was seen in a sixth of a scene's steps.
using Sequence = std::array<std::uint64_t, 6>;

template <class Scene>
constexpr std::uint64_t stepsForEachHash = Scene::steps / std::tuple_size_v<Sequence>;

/// None where there are threads. Elsewhere the work is still split as if there were, and done last task first.
inline Scheduler standInForThreads() {
    if (KEEL_HAS_THREADS)
        return {};
    return {[](void*, std::uint32_t count, Scheduler::Task task, void* data) {
        while (count > 0)
            task(data, --count);
    }};
}

inline World worldOn(Simd simd, std::uint32_t threads) {
    return makeWorld({.threads = threads, .scheduler = standInForThreads(), .simd = simd});
}

template <class Scene>
std::uint64_t runToNextHash(const Scene& scene, World& world) {
    Digest digest;
    for (std::uint64_t i = 0; i < stepsForEachHash<Scene>; ++i)
        scene.step(world, digest);
    return digest.value();
}

/// Prints each hash on the way.
template <class Scene>
bool matchesUntil(const Scene& scene, World& world, const Sequence& stored, std::uint64_t lastStep) {
    while (world.stepCount() < lastStep) {
        const std::uint64_t expected = stored[static_cast<std::size_t>(world.stepCount() / stepsForEachHash<Scene>)];
        const std::uint64_t hash = runToNextHash(scene, world);
        std::printf(" %016" PRIx64, hash);
        if (hash != expected) {
            std::printf(" by step %" PRIu64 ", not %016" PRIx64, world.stepCount(), expected);
            return false;
        }
    }
    return true;
}

template <class Scene>
bool matchesToTheEnd(const Scene& scene, World& world, const Sequence& stored) {
    if (!matchesUntil(scene, world, stored, Scene::steps))
        return false;
    const char* missing = scene.whatIsMissing(world);
    if (missing != nullptr)
        std::printf(", but the scene lacks %s", missing);
    return missing == nullptr;
}

/// As stored_hashes.inc has it.
template <class Scene>
void printSequence() {
    World world;
    const Scene scene(world);
    std::printf("{  // %s\n", Scene::name);
    while (world.stepCount() < Scene::steps)
        std::printf("    0x%016" PRIx64 ",\n", runToNextHash(scene, world));
    std::printf("},\n");
}

}  // namespace keel::test

// Checks that the mixed scene gives the stored hashes on every lane width and thread count, and after a restore.
// With --print, prints the hashes instead, for storing after an intended change of results.
#include "hash_sequence/mixed_scene.hpp"

#include "core/hash.hpp"

#include <cinttypes>
#include <cstdio>
#include <string_view>
#include <utility>

using namespace keel;
using namespace keel::test;

namespace {

constexpr int stepsBetweenChecks = 40;

/// Each is every step's hash and events since the one before, stirred together.
constexpr std::uint64_t stored[MixedScene::steps / stepsBetweenChecks] = {
#include "hash_sequence/stored_hashes.inc"
};

std::uint64_t runToNextCheck(const MixedScene& scene, World& world) {
    std::uint64_t digest = 0;
    for (int i = 0; i < stepsBetweenChecks; ++i) {
        const StepInfo info = scene.step(world);
        info.status.value();
        digest = detail::stir(digest, info.hash);
        for (const auto list : {world.events().contactBegins, world.events().contactEnds}) {
            for (const ContactEvent& event : list)
                digest = detail::stir(digest, std::uint64_t{event.a.index} << 32 | event.b.index);
        }
        for (const auto list : {world.events().sensorEnters, world.events().sensorExits}) {
            for (const SensorEvent& event : list)
                digest = detail::stir(digest, event.visitor.index);
        }
    }
    return digest;
}

bool matchesUntil(const MixedScene& scene, World& world, std::uint64_t lastStep) {
    while (world.stepCount() < lastStep) {
        const std::uint64_t expected = stored[world.stepCount() / stepsBetweenChecks];
        if (const std::uint64_t digest = runToNextCheck(scene, world); digest != expected) {
            std::printf("by step %" PRIu64 ": %016" PRIx64 ", not %016" PRIx64 "\n", world.stepCount(), digest,
                        expected);
            return false;
        }
    }
    return true;
}

bool matchesThroughout(Simd simd, std::uint32_t threads) {
    World world = makeWorld({.threads = threads, .simd = simd});
    return matchesUntil(MixedScene(world), world, MixedScene::steps);
}

/// Goes back over additions, removals, a shattering and a tear, in the same world and then in another.
bool matchesAfterRestore() {
    World world;
    World other = makeWorld({.threads = 2});
    const MixedScene scene(world);
    Snapshot snapshot;
    return matchesUntil(scene, world, 80) && world.snapshot(snapshot) && !scene.isFlagTorn(world) &&
           matchesUntil(scene, world, 120) && scene.isFlagTorn(world) && world.restore(snapshot) &&
           !scene.isFlagTorn(world) && matchesUntil(scene, world, 160) && other.restore(snapshot) &&
           matchesUntil(scene, other, MixedScene::steps);
}

void printHashes() {
    World world;
    const MixedScene scene(world);
    while (world.stepCount() < MixedScene::steps)
        std::printf("0x%016" PRIx64 ",\n", runToNextCheck(scene, world));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc == 2 && std::string_view(argv[1]) == "--print") {
        printHashes();
        return 0;
    }
    int passed = 0;
    int failed = 0;
    const auto record = [&](const char* name, std::uint32_t threads, bool matches) {
        std::printf("%s, threads %" PRIu32 ": %s\n", name, threads, matches ? "same" : "DIFFERENT");
        ++(matches ? passed : failed);
    };
    // Each run varies both, since a run under an emulator takes most of a minute.
    for (const auto& [simd, threads] : {std::pair{Simd::Scalar, 2U}, {Simd::Sse2, 4U}, {Simd::Neon, 4U}}) {
        if (isSupported(simd))
            record(nameOf(simd), threads, matchesThroughout(simd, threads));
    }
    record("best, with restores", 1, matchesAfterRestore());
    std::printf("%d passed, %d failed\n", passed, failed);
    return failed == 0 ? 0 : 1;
}

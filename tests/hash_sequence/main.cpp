// Prints the hash sequences of two scenes, and checks them against the stored ones. Plain C++, for every platform.
#include "hash_sequence/flush_to_zero.hpp"
#include "hash_sequence/runs.hpp"

#include <string_view>
#include <vector>

using namespace keel;
using namespace keel::test;

namespace {

constexpr const char* usage = R"(Usage: hash_sequence [OPTION...]
Runs the all-features scene on each instruction set, and through restores and a save under flush-to-zero.
  --long       Also run 200 hulls and a car for 3,600 steps.
  --thorough   Use 1 to 8 threads and, for the long scene, each instruction set.
  --save FILE  Write the save that is made half way.
  --load FILE  Go on from this save in place of that one. May be repeated.
  --print      Only print the text of stored_hashes.inc, for after an intended change of results.
)";

constexpr struct {
    Sequence allFeatures;
    Sequence hullsAndCar;
} stored{
#include "hash_sequence/stored_hashes.inc"
};

struct Options {
    bool isLong = false;
    bool thorough = false;
    bool print = false;
    const char* save = nullptr;
    std::vector<const char*> loads;
};

std::optional<Options> parse(std::span<char* const> arguments) {
    Options options;
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        const std::string_view word = arguments[i];
        const bool hasValue = i + 1 < arguments.size();
        if (word == "--long")
            options.isLong = true;
        else if (word == "--thorough")
            options.thorough = true;
        else if (word == "--print")
            options.print = true;
        else if (word == "--save" && hasValue)
            options.save = arguments[++i];
        else if (word == "--load" && hasValue)
            options.loads.push_back(arguments[++i]);
        else
            return std::nullopt;
    }
    return options;
}

int failures = 0;

/// Ends the line that a run has begun.
void record(bool passed) {
    std::puts(passed ? " ok" : " FAILED");
    std::fflush(stdout);
    failures += passed ? 0 : 1;
}

template <class Scene>
void checkRun(const Sequence& sequence, Simd simd, std::uint32_t threads) {
    World world = worldOn(simd, threads);
    std::printf("%s, %s, threads %" PRIu32 ":", Scene::name, nameOf(world.simd()), threads);
    record(matchesToTheEnd(Scene(world), world, sequence));
}

/// The instruction sets that this machine has, but for the best.
std::vector<Simd> lesserSets() {
    std::vector<Simd> sets;
    for (const Simd simd : {Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Neon, Simd::Wasm}) {
        if (isSupported(simd) && simd != World().simd())
            sets.push_back(simd);
    }
    return sets;
}

bool write(const char* path, std::span<const std::byte> bytes) {
    std::FILE* file = std::fopen(path, "wb");
    if (file == nullptr)
        return false;
    const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    return std::fclose(file) == 0 && whole;
}

/// A missing file reads as empty, which no loader accepts.
std::vector<std::byte> read(const char* path) {
    std::vector<std::byte> bytes;
    if (std::FILE* file = std::fopen(path, "rb")) {
        for (int byte = 0; (byte = std::fgetc(file)) != EOF;)
            bytes.push_back(static_cast<std::byte>(byte));
        std::fclose(file);
    }
    return bytes;
}

bool goesOnFrom(std::span<const std::byte> save, const AllFeatures& scene) {
    Result<World> world =
        World::load(save, {.threads = 4, .scheduler = standInForThreads(), .contactHooks = AllFeatures::hooks()});
    if (!world)
        std::printf(" %s", world.error().message);
    return world && matchesToTheEnd(scene, *world, stored.allFeatures);
}

void checkSaves(const AllFeatures& scene, const World& world, const Options& options) {
    const std::vector<std::byte> own = world.save().value();
    if (options.save != nullptr) {
        std::printf("  saved to %s:", options.save);
        record(write(options.save, own));
    }
    if (options.loads.empty()) {
        std::printf("  loaded from its own save, threads 4:");
        record(goesOnFrom(own, scene));
    }
    for (const char* path : options.loads) {
        const std::vector<std::byte> other = read(path);
        std::printf("  loaded from %s, threads 4:", path);
        record(goesOnFrom(other, scene));
        std::printf("  that file has the bytes of its own save:");
        record(other == own);
    }
}

/// Goes back over additions, removals, edits, shatterings and a tear: in the same world, in another, and by a save.
void checkRollback(const Options& options) {
    const bool flushes = setFlushToZero(true);
    World world;
    World other = worldOn(Simd::Best, 2);
    other.setContactHooks(AllFeatures::hooks()).value();
    const AllFeatures scene(world);
    const auto runs = [&](World& which, std::uint64_t until) {
        return matchesUntil(scene, which, stored.allFeatures, until);
    };
    Snapshot snapshot;
    std::printf("%s, %s, threads 1%s:", AllFeatures::name, nameOf(world.simd()), flushes ? ", flush-to-zero" : "");
    record(runs(world, 80) && world.snapshot(snapshot) && runs(world, 120));
    if (failures != 0)
        return;
    std::printf("  restored:");
    record(world.restore(snapshot) && runs(world, 120));
    std::printf("  restored into another world, threads 2:");
    record(other.restore(snapshot) && runs(other, 120));
    checkSaves(scene, other, options);
    std::printf("  the floating-point mode is as it was:");
    record(flushesToZero() == flushes);
}

void checkThreadsAreRefused() {
    const Result<World> world = World::create({.threads = 2});
    std::printf("threads are refused:");
    record(!world && std::string_view(world.error().message).find("has no threads") != std::string_view::npos);
}

void check(const Options& options) {
    checkRollback(options);
    setFlushToZero(false);  // A program that is linked with -ffast-math starts with it on.
    if (!KEEL_HAS_THREADS)
        checkThreadsAreRefused();
    std::uint32_t lesserThreads = 1;
    for (const Simd simd : lesserSets())
        checkRun<AllFeatures>(stored.allFeatures, simd, ++lesserThreads);
    for (std::uint32_t threads = 1; options.thorough && threads <= 8; ++threads)
        checkRun<AllFeatures>(stored.allFeatures, Simd::Best, threads);

    if (options.isLong)
        checkRun<HullsAndCar>(stored.hullsAndCar, Simd::Best, options.thorough ? 8 : 1);
    if (options.isLong && options.thorough) {
        for (const Simd simd : lesserSets())
            checkRun<HullsAndCar>(stored.hullsAndCar, simd, simd == Simd::Scalar ? 1 : 2);
    }
}

}  // namespace

int main(int argc, char** argv) {
    const std::optional<Options> options = parse({argv, static_cast<std::size_t>(argc)});
    if (!options) {
        std::fputs(usage, stderr);
        return 2;
    }
    if (options->print) {
        printSequence<AllFeatures>();
        printSequence<HullsAndCar>();
        return 0;
    }
    check(*options);
    std::printf("%d failed\n", failures);
    return failures == 0 ? 0 : 1;
}

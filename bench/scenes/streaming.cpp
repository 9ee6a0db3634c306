#include "scenes/streaming.hpp"

#include "scenes/timing.hpp"
#include "support/random.hpp"

#include <keel/world.hpp>

#include <cmath>
#include <map>

namespace keel::bench {
namespace {

enum class Calls { Single, Batch };
enum class Order { Grid, Random };

/// Keeps every block for the next request of its size. The C++ heap does so for small worlds or for all, according to
/// what the process did before, and fresh pages from the system take as long as the work that is being timed.
class Recycler {
public:
    Recycler() = default;
    Recycler(const Recycler&) = delete;
    Recycler& operator=(const Recycler&) = delete;
    ~Recycler() {
        for (const auto& [request, block] : kept_)
            ::operator delete (block, std::align_val_t{request.second});
    }

    Allocator hook() { return {.allocate = take, .deallocate = keep, .context = this}; }

private:
    static void* take(void* self, std::size_t size, std::size_t alignment) {
        auto& kept = static_cast<Recycler*>(self)->kept_;
        const auto found = kept.lower_bound({size, alignment});
        if (found == kept.end() || found->first != std::pair(size, alignment))
            return ::operator new (size, std::align_val_t{alignment});
        return kept.extract(found).mapped();
    }

    static void keep(void* self, void* block, std::size_t size, std::size_t alignment) {
        static_cast<Recycler*>(self)->kept_.emplace(std::pair(size, alignment), block);
    }

    std::multimap<std::pair<std::size_t, std::size_t>, void*> kept_;  ///< By size and alignment.
};

/// Static 1 m cubes, flush in rows of `across`.
std::vector<BodyDef> paving(ShapeId cube, std::uint32_t across, std::uint32_t first, std::uint32_t count) {
    std::vector<BodyDef> defs;
    defs.reserve(count);
    for (std::uint32_t i = first; i < first + count; ++i) {
        const std::uint32_t row = i / across;
        defs.push_back({.type = BodyType::Static, .shape = cube, .position = {1.0 * (i % across), 0, 1.0 * row}});
    }
    return defs;
}

double secondsToFill(World& world, std::uint32_t count, Calls calls, Order order, std::uint64_t seed) {
    const auto across = static_cast<std::uint32_t>(std::sqrt(count));
    std::vector<BodyDef> defs = paving(world.addShape(Box{}).value(), across, 0, count);
    test::Random random(seed);
    for (std::uint32_t i = count; order == Order::Random && i > 1; --i)
        std::swap(defs[i - 1], defs[random.below(i)]);
    return secondsTakenBy([&] {
        if (calls == Calls::Batch) {
            world.addBodies(defs).value();
        } else {
            for (const BodyDef& def : defs)
                world.addBody(def).value();
        }
        world.step().status.value();
    });
}

/// Ten small worlds take about as long as the large one, so a busy machine slows both alike. The first seed pays for
/// the memory, and the median leaves it out.
Filling filling(Calls calls, Order order) {
    Recycler memory;
    std::vector<double> seconds;
    const double growth = medianOverSeeds(7, [&](std::uint64_t seed) {
        std::vector<World> worlds;
        while (worlds.size() < 11)
            worlds.push_back(World::create({.allocator = memory.hook()}).value());
        double small = 0;
        for (std::size_t i = 0; i < 10; ++i)
            small += secondsToFill(worlds[i], 10'000, calls, order, 10 * seed + i) / 10;
        seconds.push_back(secondsToFill(worlds[10], 100'000, calls, order, seed));
        return seconds.back() / small;
    });
    return {medianOverSeeds(seconds.size(), [&](std::size_t seed) { return seconds[seed]; }), growth};
}

/// A road of 100 stretches, of which the last is taken up as a new one is laid in front.
void timeSwaps(StreamingTimes& times) {
    constexpr std::uint32_t stretches = 100;
    constexpr std::uint32_t each = 1000;
    constexpr std::uint32_t across = 100;
    World world;
    const ShapeId cube = world.addShape(Box{}).value();
    std::vector<BodyId> ids(std::size_t{stretches} * each);
    world.addBodies(paving(cube, across, 0, stretches * each), ids).value();
    world.step().status.value();
    times.swap = medianOverSeeds(stretches, [&](std::size_t stretch) {
        const std::span<BodyId> slots = std::span(ids).subspan(stretch * each, each);
        const auto first = static_cast<std::uint32_t>((stretches + stretch) * each);
        const std::vector<BodyDef> defs = paving(cube, across, first, each);
        const double seconds = secondsTakenBy([&] {
            world.removeBodies(slots).value();
            world.addBodies(defs, slots).value();
            world.step().status.value();
        });
        times.worstSwap = std::max(times.worstSwap, seconds);
        return seconds;
    });
}

double secondsToEdit(std::uint32_t samples) {
    World world;
    const std::vector<float> level(std::size_t{samples} * samples);
    const ShapeId ground = world.addShape(Heightfield{.columns = samples, .rows = samples, .heights = level}).value();
    world.addBody({.type = BodyType::Static, .shape = ground}).value();
    return medianOverSeeds(1001, [&](std::uint64_t seed) {
        test::Random random(seed);
        const HeightfieldPatch pit{.firstColumn = random.below(samples - 7),
                                   .firstRow = random.below(samples - 7),
                                   .columns = 8,
                                   .rows = 8,
                                   .heights = std::vector<float>(64, random.between(-1, 0))};
        return secondsTakenBy([&] { world.editHeightfield(ground, pit).value(); });
    });
}

}  // namespace

StreamingTimes streaming() {
    StreamingTimes times{.singlyInOrder = filling(Calls::Single, Order::Grid),
                         .singlyShuffled = filling(Calls::Single, Order::Random),
                         .batchInOrder = filling(Calls::Batch, Order::Grid),
                         .batchShuffled = filling(Calls::Batch, Order::Random),
                         .smallEdit = secondsToEdit(129),
                         .largeEdit = secondsToEdit(4097)};
    timeSwaps(times);
    return times;
}

}  // namespace keel::bench

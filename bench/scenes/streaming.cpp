#include "scenes/streaming.hpp"

#include "scenes/timing.hpp"
#include "support/random.hpp"

#include <keel/world.hpp>

#include <cmath>

namespace keel::bench {
namespace {

enum class Calls { Single, Batch };
enum class Order { Grid, Random };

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

/// Ten small worlds take about as long as the large one, so a busy machine slows both alike. They are all kept, as
/// otherwise each would be handed the last one's memory, which the large one has to get from the system.
Filling filling(Calls calls, Order order) {
    std::vector<double> seconds;
    const double growth = medianOverSeeds(5, [&](std::uint64_t seed) {
        std::vector<World> worlds(11);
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

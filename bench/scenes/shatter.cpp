#include "scenes/shatter.hpp"

#include "scenes/timing.hpp"
#include "support/random.hpp"

#include <keel/world.hpp>

namespace keel::bench {
namespace {

template <class Shape>
double secondsToCut(const Shape& shape, const FractureOptions& options) {
    return secondsTakenBy([&] { fracture(shape, options).value(); });
}

/// Ten small fractures take about as long as the large one, so a busy machine slows both alike.
template <class Shape>
double growthOf(const Shape& shape, std::optional<Vec3> impact = {}) {
    return medianOverSeeds(21, [&](std::uint64_t seed) {
        double small = 0;
        for (std::uint64_t i = 0; i < 10; ++i)
            small += secondsToCut(shape, {.count = 100, .seed = 10 * seed + i, .impact = impact}) / 10;
        return secondsToCut(shape, {.count = 1000, .seed = seed, .impact = impact}) / small;
    });
}

double secondsToShatter(const Hull& hull, const FractureOptions& options) {
    World world;
    const BodyId body = world.addBody({.shape = world.addShape(hull).value()}).value();
    return secondsTakenBy([&] { world.shatter(body, options).value(); });
}

}  // namespace

ShatterTimes shatter() {
    test::Random random(1);
    std::vector<Vec3> points(32);
    for (Vec3& point : points)
        point = random.onSphere(0.5f);
    const Hull stone{.points = points};
    return {.rock = medianOverSeeds(201,
                                    [&](std::uint64_t seed) {
                                        return secondsToCut(stone, {20, seed});
                                    }),
            .rockInWorld = medianOverSeeds(201,
                                           [&](std::uint64_t seed) {
                                               return secondsToShatter(stone, {20, seed});
                                           }),
            .rockGrowth = growthOf(stone),
            .gatheredGrowth = growthOf(stone, points[0]),
            .plateGrowth = growthOf(Box{{1, 0.002f, 1}}, Vec3{0.3f, 0, 0})};
}

}  // namespace keel::bench

#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

#include "collision/triangles.hpp"

#include <algorithm>
#include <cmath>
#include <string>

using namespace keel;
using namespace keel::test;

namespace {

Heightfield plain(std::uint32_t samples) {
    return {.columns = samples, .rows = samples, .heights = std::vector<float>(std::size_t{samples} * samples)};
}

HeightfieldPatch terrace(std::uint32_t first, std::uint32_t samples, float height) {
    return {first, first, samples, samples, std::vector<float>(std::size_t{samples} * samples, height)};
}

double groundLevel(const World& world, double x, double z) {
    const std::optional<Hit> hit = world.castRay({.origin = {x, 64, z}, .delta = {0, -128, 0}});
    return hit ? hit->point.y : -64;
}

/// A heightfield kept in plain arrays.
struct FlatField {
    std::uint32_t columns;
    std::uint32_t rows;
    std::vector<float> heights = std::vector<float>(std::size_t{columns} * rows);
    std::vector<bool> open = std::vector<bool>(std::size_t{columns - 1} * (rows - 1));
    std::vector<float> frictions = std::vector<float>(2 * open.size(), -1);  ///< Negative for the body's.

    void apply(const HeightfieldPatch& patch) {
        const auto cellOf = [&](std::size_t cell) {
            return (patch.firstRow + cell / (patch.columns - 1)) * (columns - 1) + patch.firstColumn +
                   cell % (patch.columns - 1);
        };
        for (std::size_t i = 0; i < patch.heights.size(); ++i)
            heights[(patch.firstRow + i / patch.columns) * columns + patch.firstColumn + i % patch.columns] =
                patch.heights[i];
        for (const std::uint32_t cell : patch.filled)
            open[cellOf(cell)] = false;
        for (const std::uint32_t cell : patch.holes)
            open[cellOf(cell)] = true;
        for (std::size_t i = 0; i < patch.triangleMaterials.size(); ++i) {
            const std::uint16_t choice = patch.triangleMaterials[i];
            frictions[2 * cellOf(i / 2) + i % 2] = choice == patch.bodyMaterial ? -1 : patch.materials[choice].friction;
        }
    }

    /// In a grid, the neighbour across an edge completes a parallelogram.
    bool hasTrueWings(const detail::Triangle& triangle, const detail::Wings& wings) const {
        for (std::uint32_t edge = 0; edge < 3; ++edge) {
            const detail::Float3 ends = triangle.corners[edge] + triangle.corners[(edge + 1) % 3];
            const detail::Float3 tip = ends - triangle.corners[(edge + 2) % 3];
            const detail::Float3 middle = (ends + tip) / 3.0f;
            const bool inGrid =
                tip.x >= 0 && tip.z >= 0 && tip.x < static_cast<float>(columns) && tip.z < static_cast<float>(rows);
            const bool isOpen = !inGrid || open[indexOf(middle, columns - 1)];
            if (wings.open[edge] != isOpen ||
                (!isOpen && wings.tips[edge] != detail::Float3{tip.x, heights[indexOf(tip, columns)], tip.z}))
                return false;
        }
        return true;
    }

    static std::size_t indexOf(const detail::Float3& point, std::size_t across) {
        return static_cast<std::size_t>(point.z) * across + static_cast<std::size_t>(point.x);
    }

    /// Whether the cooked shape has just these triangles, with these materials, in bounds that fit them.
    bool matches(const Geometry& geometry) const {
        using namespace detail;
        const Shape& shape = *GeometryAccess::shapeOf(geometry);
        bool same = true;
        std::size_t count = 0;
        forEachTriangle(shape, inflated(shape.bounds, 1), [&](const Triangle& triangle) {
            const Material* material = triangleMaterial(shape, triangle.index);
            same =
                same && !open[triangle.index / 2] && frictions[triangle.index] == (material ? material->friction : -1);
            for (const Float3& corner : triangle.corners)
                same = same && corner.y == heights[indexOf(corner, columns)];
            same = same && hasTrueWings(triangle, wingsOf(shape, triangle.index));
            ++count;
        });
        return same && count == 2 * static_cast<std::size_t>(std::count(open.begin(), open.end(), false)) &&
               geometry.report().faces == count &&
               shape.bounds.low.y == *std::min_element(heights.begin(), heights.end()) &&
               shape.bounds.high.y == *std::max_element(heights.begin(), heights.end());
    }
};

HeightfieldPatch anyPatch(Random& random, const FlatField& field) {
    // Edges on, just before and just after the borders of tiles are the likeliest to go wrong.
    const auto anyRun = [&](std::uint32_t samples, std::uint32_t& first, std::uint32_t& count) {
        first = std::min(std::max(random.below(samples / 16 + 2) * 16 + random.below(3), 1U) - 1, samples - 1);
        count = std::min(1 + random.below(5) * 16 / 2 + random.below(3), samples - first);
    };
    HeightfieldPatch patch;
    anyRun(field.columns, patch.firstColumn, patch.columns);
    anyRun(field.rows, patch.firstRow, patch.rows);
    const std::uint32_t cells = (patch.columns - 1) * (patch.rows - 1);
    const auto draw = [&](std::uint32_t count, auto one) {
        std::vector<decltype(one())> items(random.below(4) == 0 ? 0 : count);
        std::generate(items.begin(), items.end(), one);
        return items;
    };
    const float size = random.between(0, 9);
    patch.heights = draw(patch.columns * patch.rows, [&] { return random.between(-size, size); });
    patch.holes = draw(cells / 4, [&] { return random.below(cells); });
    patch.filled = draw(cells, [&] { return random.below(cells); });
    patch.materials = {{.friction = static_cast<float>(random.below(4))}, {.friction = random.between(0, 1)}};
    patch.triangleMaterials = draw(2 * cells, [&] { return static_cast<std::uint16_t>(random.below(3) - 1); });
    return patch;
}

/// Level ground 64 m square.
struct Meadow {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    ShapeId shape = world.addShape(plain(65)).value();
    BodyId ground = world.addBody({.type = BodyType::Static, .shape = shape}).value();
};

}  // namespace

TEST_CASE("Edits give the heightfield that plain arrays give, and leave earlier copies as they were") {
    const auto [columns, rows] =
        GENERATE(std::pair{2U, 2U}, std::pair{65U, 34U}, std::pair{32U, 67U}, std::pair{4200U, 2U});
    Random random(columns);
    FlatField flat{columns, rows};
    World world;
    const ShapeId id = world.addShape(Heightfield{.columns = columns, .rows = rows, .heights = flat.heights}).value();
    for (int round = 0; round < 4; ++round) {
        const Geometry kept = world.geometryOf(id).value();
        const FlatField before = flat;
        for (int edit = 0; edit < 10; ++edit) {
            const HeightfieldPatch patch = anyPatch(random, flat);
            world.editHeightfield(id, patch).value();
            flat.apply(patch);
        }
        REQUIRE(flat.matches(world.geometryOf(id).value()));
        REQUIRE(before.matches(kept));
    }
}

TEST_CASE("An edit copies little of a large heightfield") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    const ShapeId id = world.addShape(plain(513)).value();
    const Geometry kept = world.geometryOf(id).value();
    const std::size_t before = memory.liveBytes;
    world.editHeightfield(id, terrace(100, 8, 1)).value();
    CHECK(memory.liveBytes - before < 513 * 513 * sizeof(float) / 80);
}

TEST_CASE("An edit wakes what lies on the patch and nothing else, and a restore undoes it") {
    Meadow meadow;
    World& world = meadow.world;
    const Body onPatch = add(world, Box{}, {.position = {32, 0.5, 32}});
    const Body aside = add(world, Box{}, {.position = {40, 0.5, 32}});
    const Body above = add(world, Box{}, {.position = {32, 9, 32}, .awake = false});
    if (GENERATE(true, false))
        REQUIRE(stepsUntilAsleep(world, 100) < 100);
    const bool asideWasAwake = aside.awake();
    Snapshot before;
    world.snapshot(before).value();

    const float level = GENERATE(-1.5f, 0.2f);
    std::uint64_t hashes[2];
    for (std::uint64_t& hash : hashes) {
        world.restore(before).value();
        CHECK(groundLevel(world, 30, 30) == 0);
        world.editHeightfield(meadow.shape, terrace(29, 7, level)).value();
        world.validate().value();
        CHECK(groundLevel(world, 30, 30) == Approx(level).margin(1e-4));
        CHECK(onPatch.awake());
        CHECK(aside.awake() == asideWasAwake);
        run(world, 90);
        CHECK(onPatch.position().y == Approx(0.5 + level).margin(0.005));
        CHECK(!above.awake());
        hash = world.hash();
    }
    CHECK(hashes[0] == hashes[1]);
}

TEST_CASE("A sleeper falls through a hole that opens under it, and slides on ice that is laid there") {
    Meadow meadow;
    World& world = meadow.world;
    world.setGravity({1, -g, 0}).value();
    const Body faller = add(world, Box{{0.2f, 0.2f, 0.2f}}, {.position = {5.5, 0.2, 5.5}});
    const Body crate = add(world, Box{{0.2f, 0.2f, 0.2f}}, {.position = {20.5, 0.2, 5.5}});
    REQUIRE(stepsUntilAsleep(world, 100) < 100);
    world.editHeightfield(meadow.shape, {.firstColumn = 5, .firstRow = 5, .columns = 2, .rows = 2, .holes = {0}})
        .value();
    world
        .editHeightfield(meadow.shape, {.firstColumn = 20,
                                        .firstRow = 5,
                                        .columns = 3,
                                        .rows = 2,
                                        .materials = {slippery},
                                        .triangleMaterials = {0, 0, 0, 0}})
        .value();
    run(world, 30);
    CHECK(faller.linearVelocity().y == Approx(-g / 2).epsilon(0.01));
    CHECK(crate.linearVelocity().x == Approx(0.5).epsilon(0.01));
}

TEST_CASE("An edit reaches every body that has the shape, wherever it is, and no compound or other id") {
    Meadow meadow;
    World& world = meadow.world;
    const auto placeAt = [&](ShapeId shape, double x) {
        return world.addBody({.type = BodyType::Static, .shape = shape, .position = {x, 0, 0}}).value();
    };
    const ShapeId twin = world.addShape(world.geometryOf(meadow.shape).value()).value();
    placeAt(world.addShape(Compound{{Part{meadow.shape}}}).value(), 100);
    const BodyId leaver = placeAt(meadow.shape, 200);
    const BodyId removed = placeAt(meadow.shape, 300);
    const BodyId joiner = placeAt(twin, 400);
    world.setBody(leaver, {.type = BodyType::Static, .shape = twin, .position = {200, 0, 0}}).value();
    world.setBody(joiner, {.type = BodyType::Kinematic, .shape = meadow.shape, .position = {400, 0, 0}}).value();
    world.removeBody(removed).value();
    // Half a turn about Y, far out.
    world.addBody({.type = BodyType::Static, .shape = meadow.shape, .position = {1e6, 0, 0}, .rotation = {0, 1, 0, 0}})
        .value();
    const Body perched = add(world, Box{}, {.position = {1e6 - 12, 30.5, -12}, .awake = false});

    world.editHeightfield(meadow.shape, terrace(10, 5, 30)).value();
    world.validate().value();
    CHECK(groundLevel(world, 11, 11) == Approx(30));
    CHECK(groundLevel(world, 111, 11) == 0);
    CHECK(groundLevel(world, 211, 11) == 0);
    CHECK(groundLevel(world, 411, 11) == Approx(30));
    CHECK(perched.awake());
    run(world, 20);
    CHECK(perched.position().y == Approx(30.5).margin(0.005));
}

TEST_CASE("A bad patch is refused with an error that names the field") {
    Meadow meadow;
    World& world = meadow.world;
    const Geometry before = world.geometryOf(meadow.shape).value();
    const auto refusal = [&](const HeightfieldPatch& patch) -> std::string {
        return world.editHeightfield(meadow.shape, patch).error().message;
    };
    CHECK(refusal({}).starts_with("HeightfieldPatch.columns and rows are 0 and 0"));
    CHECK(refusal(terrace(60, 6, 0)).starts_with("HeightfieldPatch has 6 columns from 60"));
    CHECK(
        refusal({0, UINT32_MAX, 2, 2}).starts_with("HeightfieldPatch has 2 columns from 0 and 2 rows from 4294967295"));
    CHECK(refusal({0, 0, 2, 2, {1, 2, 3}}).starts_with("HeightfieldPatch.heights has 3 items"));
    CHECK(refusal({0, 0, 2, 1, {1, NAN}}).starts_with("HeightfieldPatch.heights[1] is nan"));
    CHECK(refusal({0, 0, 2, 2, {}, {1}}).starts_with("HeightfieldPatch.holes[0] is 1"));
    CHECK(refusal({0, 0, 1, 2, {}, {}, {0}}).starts_with("HeightfieldPatch.filled[0] is 0"));
    CHECK(refusal({0, 0, 2, 2, {}, {}, {}, {slippery}, {0, 1}})
              .starts_with("HeightfieldPatch.triangleMaterials[1] is 1"));
    CHECK(refusal({0, 0, 2, 2, {}, {}, {}, {{.friction = -1}}, {0, 0}})
              .starts_with("HeightfieldPatch.materials[0].friction"));
    CHECK(world.editHeightfield({}, terrace(0, 2, 0)).error().code == ErrorCode::InvalidId);
    CHECK(world.editHeightfield(world.addShape(Box{}).value(), terrace(0, 2, 0)).error().code ==
          ErrorCode::InvalidArgument);
    CHECK(world.geometryOf(meadow.shape).value() == before);
}

TEST_CASE("An edit that is refused memory changes nothing and leaks nothing") {
    Meadow meadow;
    World& world = meadow.world;
    const Body crate = add(world, Box{}, {.position = {32, 0.5, 32}, .awake = false});
    HeightfieldPatch patch = terrace(31, 3, -1);
    patch.holes = {0};
    patch.materials = {slippery};
    patch.triangleMaterials = std::vector<std::uint16_t>(8);
    const std::size_t bytes = meadow.memory.liveBytes;
    std::size_t allowed = 0;
    for (;; ++allowed) {
        meadow.memory.allowed = meadow.memory.allocations + allowed;
        const Status status = world.editHeightfield(meadow.shape, patch);
        if (status)
            break;
        REQUIRE(status.error().code == ErrorCode::OutOfMemory);
        REQUIRE(meadow.memory.liveBytes == bytes);
        REQUIRE(groundLevel(world, 33, 33) == 0);
        REQUIRE(!crate.awake());
    }
    CHECK(allowed > 10);
    CHECK(groundLevel(world, 33, 33) == -1);
}

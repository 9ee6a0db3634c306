#include "geometry/cook.hpp"
#include "geometry/refusal.hpp"
#include "support/counting_allocator.hpp"
#include "support/solids.hpp"

#include <cfenv>

using namespace keel;
using namespace keel::detail;
using namespace keel::test;

namespace {

constexpr ErrorCode invalid = ErrorCode::InvalidArgument;
constexpr ErrorCode beyondLimit = ErrorCode::LimitExceeded;

/// Refuses each of a cook's allocations in turn.
template <class Definition>
void checkEveryRefusal(const Definition& definition) {
    for (size_t allowed = 0;; ++allowed) {
        CAPTURE(allowed);
        CountingAllocator memory{.allowed = allowed};
        bool isCooked = false;
        if (const Result<Geometry> result = cook(definition, memory.hook()))
            isCooked = true;
        else
            REQUIRE(result.error().code == ErrorCode::OutOfMemory);
        REQUIRE(memory.liveBytes == 0);
        if (isCooked) {
            CHECK(allowed > 0);
            return;
        }
    }
}

}  // namespace

TEST_CASE("Refused memory gives an error and leaks nothing") {
    Random random(1);
    const Ground ground(5, 1, 0.2f, random);
    const std::vector<Material> materials(1);
    const std::vector<uint16_t> painted(32);
    const Geometry mesh = cook(ground.mesh()).value();
    const Geometry hull = cook(Hull{ground.vertices}).value();
    checkEveryRefusal(Sphere{});
    checkEveryRefusal(Hull{.points = ground.vertices, .maxVertices = 6});
    checkEveryRefusal(Hull{.points = ground.vertices, .thickness = 1});
    checkEveryRefusal(Mesh{ground.vertices, ground.indices, false, materials, painted});
    checkEveryRefusal(Heightfield{5, 5, 1, ground.heights, {3}, materials, painted});
    checkEveryRefusal(Scaled{mesh, {2, 2, 2}});
    checkEveryRefusal(Scaled{hull, {2, 2, 2}});
    checkEveryRefusal(Compound{{{mesh}, {hull}, {cook(Compound{{{hull}, {hull}}}).value()}}});
    CHECK(cooked(mesh).references == 1);
    CHECK(cooked(hull).references == 1);
}

TEST_CASE("Geometry lives as long as a copy or a compound refers to it") {
    CountingAllocator memory;
    Geometry ball = cook(Sphere{}, memory.hook()).value();
    Geometry copy = ball;
    CHECK(copy == ball);
    Geometry compound = cook(Compound{{{ball}}}).value();
    ball = {};
    copy = ball;
    CHECK(memory.liveBytes > 0);
    compound = {};
    CHECK(memory.liveBytes == 0);
    CHECK(!copy.valid());
    CHECK(copy.volume() == 0);
    CHECK(copy.massProperties().mass == 0);
}

TEST_CASE("Bounds and the inner and outer balls fit each solid, alone and as a part") {
    Random random(2);
    for (size_t trial = 0; trial < 100; ++trial) {
        CAPTURE(trial);
        const Solid solid = randomSolid(convexTypes[trial % 5], random);
        const bool isPart = trial % 2 == 0;
        const Part part = isPart ? Part{solid.geometry, random.inCube(2), random.rotation()} : Part{};
        const Geometry geometry = isPart ? cook(Compound{{part}}).value() : solid.geometry;
        const Shape& shape = cooked(geometry);
        const auto reach = [&](const Double3& way) {
            return solid.reach(unrotate(precise(part.rotation), way)) + dot(way, precise(part.position));
        };
        for (uint32_t axis = 0; axis < 3; ++axis) {
            const Double3 way = Matrix3<double>::identity()[axis];
            CHECK(shape.bounds.high[axis] == Approx(reach(way)).margin(1e-6));
            CHECK(shape.bounds.low[axis] == Approx(-reach(-way)).margin(1e-6));
        }
        for (int sample = 0; sample < 50; ++sample) {
            const Double3 way = precise(random.onSphere());
            REQUIRE(reach(way) - dot(way, precise(shape.bounds.center())) <= shape.outerRadius + 1e-6);
        }
        const Double3 center = unrotate(precise(part.rotation), precise(shape.innerCenter) - precise(part.position));
        CHECK(shape.innerRadius == Approx(-solid.distanceTo(center)).margin(1e-6));
        CHECK(shape.thinnest == shape.innerRadius);
    }
}

TEST_CASE("Nested compounds are flattened, and the innermost density and material hold") {
    Random random(3);
    const Geometry small = cook(Sphere{0.1f}).value();
    const Geometry inner =
        cook(Compound{{{small, {1, 0, 0}, {}, Material{.friction = 0.1f}, 10.0f}, {*cook(Box{}), {2, 0, 0}}}}).value();
    const Geometry floor = cook(Ground(2, 1, 0, random).mesh()).value();
    const Geometry outer =
        cook(Compound{{{floor}, {inner, {0, 0, 5}, {0, 0, 1, 1}, Material{.friction = 0.2f}, 20.0f}}}).value();
    const auto& compound = cooked(outer).as<CompoundShape>();
    REQUIRE(compound.parts.size() == 3);
    CHECK(compound.parts[1].shape == &cooked(small));
    CHECK(compound.parts[1].material.friction == 0.1f);
    CHECK(compound.parts[1].density == 10);
    CHECK(compound.parts[2].material.friction == 0.2f);
    CHECK(compound.parts[2].density == 20);
    CHECK(compound.parts[2].source == 1);
    CHECK(length(compound.innerCenter - Float3{0, 2, 5}) < 1e-6f);
    CHECK(compound.innerRadius == 0.5f);
    CHECK(compound.thinnest == 0.1f);
    CHECK(compound.hasTriangles);
}

TEST_CASE("A shape id is looked up in its world, and refused without one") {
    const Geometry box = cook(Box{}).value();
    const ShapeLookup lookup{
        [](const void* world, ShapeId id) { return id.index == 7 ? static_cast<const Shape*>(world) : nullptr; },
        &cooked(box)};
    CHECK(cookScaled({ShapeId{7, 1}, {-2, 3, 1}}, {}, lookup)->bounds().max == Vec3{1, 1.5f, 0.5f});
    CHECK(cookCompound({{{ShapeId{7, 1}}}}, {}, lookup)->volume() == 1);
    CHECK(cookCompound({{{ShapeId{8, 1}}}}, {}, lookup).error().code == ErrorCode::InvalidId);
    checkRefused(Compound{{{box}, {ShapeId{7, 1}}}}, ErrorCode::InvalidId, "Compound.parts[1].shape is a ShapeId");
    checkRefused(Scaled{}, ErrorCode::InvalidId, "Scaled.shape is null");
}

TEST_CASE("A heightfield counts each hole once") {
    const Geometry field = cook(Heightfield{3, 2, 2, {1, 2, 3, 4, -5, 6}, {1, 1}}).value();
    CHECK(field.report().faces == 2);
    CHECK(field.bounds().min == Vec3{0, -5, 0});
    CHECK(field.bounds().max == Vec3{4, 6, 2});
}

TEST_CASE("Cooking ignores the host's rounding mode") {
    Random random(4);
    const Ground ground(6, 0.3f, 0.7f, random);
    const MassProperties usual = cook(Hull{ground.vertices})->massProperties();
    std::fesetround(FE_UPWARD);
    const MassProperties upward = cook(Hull{ground.vertices})->massProperties();
    std::fesetround(FE_TONEAREST);
    CHECK(upward.inertia == usual.inertia);
    CHECK(upward.inertiaRotation == usual.inertiaRotation);
}

TEST_CASE("Bad sizes are refused") {
    checkRefused(Sphere{0}, invalid, "Sphere.radius is 0");
    checkRefused(Sphere{1e-5f}, beyondLimit, "give a value from 0.0001 to 1e+06");
    checkRefused(Box{{1, NAN, 1}}, invalid, "Box.halfExtents.y is nan");
    checkRefused(Capsule{1, -1}, invalid, "Capsule.halfHeight is -1");
    checkRefused(Cylinder{INFINITY, 1}, invalid, "Cylinder.radius is inf");
    checkRefused(Scaled{*cook(Box{}), {1, 0, 1}}, invalid, "Scaled.scale is (1, 0, 1)");
    checkRefused(Scaled{*cook(Box{}), {1, NAN, 1}}, invalid, "Scaled.scale is (1, nan, 1)");
    checkRefused(Scaled{*cook(Box{}), {1, 1e-5f, 1}}, beyondLimit, "at which Box.halfExtents.y is 5e-06");
    checkRefused(Scaled{*cook(Sphere{})}, invalid, "Scaled.shape is a sphere");
}

TEST_CASE("A bad heightfield is refused") {
    const std::vector<float> flat(4);
    checkRefused(Heightfield{1, 4, 1, flat}, invalid, "columns and rows are 1 and 4");
    checkRefused(Heightfield{65536, 65536}, beyondLimit, "columns and rows are 65536 and 65536");
    checkRefused(Heightfield{2, 3, 1, flat}, invalid, "Heightfield.heights has 4 items");
    checkRefused(Heightfield{2, 2, 0, flat}, invalid, "Heightfield.cellSize is 0");
    checkRefused(Heightfield{2, 2, 1, {0, 0, NAN, 0}}, invalid, "Heightfield.heights[2] is nan");
    checkRefused(Heightfield{2, 2, 1, flat, {1}}, invalid, "Heightfield.holes[0] is 1");
    checkRefused(Heightfield{2, 2, 1, flat, {}, {}, {0, 0}}, invalid, "Heightfield.triangleMaterials[0] is 0");
}

TEST_CASE("A bad compound is refused") {
    const Geometry box = cook(Box{}).value();
    checkRefused(Compound{}, invalid, "Compound.parts is empty");
    checkRefused(Compound{{{box}, {box, {NAN, 0, 0}}}}, invalid, "Compound.parts[1].position is (nan, 0, 0)");
    checkRefused(Compound{{{box, {}, {0, 0, 0, 0}}}}, invalid, "Compound.parts[0].rotation");
    checkRefused(Compound{{{.shape = box, .density = 0.0f}}}, invalid, "Compound.parts[0].density is 0");
    checkRefused(Compound{{{.shape = box, .material = Material{.restitution = -1}}}}, invalid,
                 "parts[0].material.restitution");
    checkRefused(Compound{{{*cook(Compound{{{box, {9e5f, 0, 0}}}}), {9e5f, 0, 0}}}}, beyondLimit, "nested part");
    const Geometry many = cook(Compound{std::vector<Part>(1025, {box})}).value();
    checkRefused(Compound{std::vector<Part>(1024, {many})}, beyondLimit, "give at most 1048576");
}

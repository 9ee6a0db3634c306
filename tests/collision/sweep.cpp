#include "collision/sweep.hpp"
#include "support/catch.hpp"
#include "support/solids.hpp"

#include <optional>

using namespace keel;
using namespace keel::detail;
using namespace keel::test;

namespace {

constexpr float stepTime = 1.0f / 60;

std::optional<SweepHit> cast(const Geometry& obstacle, const Geometry& mover, const Sweep& motion, float depth) {
    SweepHit hit;
    return sweep(cooked(obstacle), cooked(mover), motion, depth, hit) ? std::optional(hit) : std::nullopt;
}

float deepestAllowed(const Geometry& mover) { return cooked(mover).thinnest / 2; }

struct Placement {
    Quaternion<double> rotation;
    Double3 position;

    Placement(const Sweep& motion, double fraction) {
        const Double3 axis = normalizedOr(precise(motion.turn), {});
        const double half = length(precise(motion.turn)) * fraction / 2;
        rotation = Quaternion<double>{axis * std::sin(half), std::cos(half)} * precise(toApi(motion.rotation));
        position = precise(motion.start) + precise(motion.translation) * fraction -
                   rotate(rotation, precise(motion.localPivot));
    }

    double lowest(const Solid& solid) const { return position.y - solid.reach(unrotate(rotation, Double3{0, -1, 0})); }
    Double3 toLocal(const Double3& point) const { return unrotate(rotation, point - position); }
};

/// Compares a sweep with the true gap at each fraction, and returns whether it hit. A hit comes no shallower than about
/// `depth`, and nothing before it is deeper than a box's corner, which lies √3 times as far in as its sides.
template <class GapAt>
bool agreesWithGap(const std::optional<SweepHit>& hit, double depth, GapAt gapAt) {
    const double end = hit ? hit->fraction : 1;
    double least = 1e9;
    for (int sample = 0; sample <= 100; ++sample)
        least = std::min(least, gapAt(end * sample / 100));
    REQUIRE(least > -1.74 * depth - 1e-5);
    if (hit)
        REQUIRE(gapAt(end) < -0.85 * depth + 1e-5);
    return hit.has_value();
}

/// A floor 24 m square at y = 0, from the origin, as every kind of obstacle.
std::vector<Geometry> floors() {
    Random random(1);
    const Ground flat(33, 0.75f, 0, random);
    const Geometry mesh = cook(flat.mesh()).value();
    const Geometry slab = cook(Box{{0.01f, 12, 12}}).value();
    const float lean = std::sqrt(0.5f);
    return {mesh, cook(flat.heightfield()).value(),
            cook(Compound{{{cook(Scaled{mesh, {-2, 3, 1}}).value(), {36, 0, 0}}}}).value(),
            cook(Compound{{{slab, {12, -0.01f, 12}, {0, 0, lean, lean}}}}).value()};
}

Sweep randomSweep(Random& random, const Float3& start, const Float3& end, float mostTurn) {
    const Rotation rotation = fromApi(random.rotation());
    return {fromApi(random.inCube(0.05f)), start, end - start, rotation,
            fromApi(random.onSphere(random.between(0, mostTurn)))};
}

Geometry loneTriangle(bool twoSided) {
    return cook(Mesh{.vertices = {{-4, 0, -3}, {0, 0, 5}, {4, 0, -3}}, .indices = {0, 1, 2}, .twoSided = twoSided})
        .value();
}

}  // namespace

TEST_CASE("A tumbling solid stops at the given depth in a floor of any kind") {
    Random random(2);
    for (const Geometry& floor : floors()) {
        int hits = 0;
        for (size_t trial = 0; trial < 300; ++trial) {
            CAPTURE(floor.type(), trial);
            const Solid solid = randomSolid(convexTypes[trial % 5], random);
            const float depth = deepestAllowed(solid.geometry) * random.between(0.05f, 1);
            const Float3 end = Float3{12, 0.5f, 12} + multiply(fromApi(random.inCube(1)), {5, 1, 5});
            Sweep motion = randomSweep(random, {12, 0, 12}, end, trial % 7 == 0 ? 8 : 1);
            const float lift = random.between(0, 0.3f) - static_cast<float>(Placement(motion, 0).lowest(solid));
            motion.start.y += lift;
            motion.translation.y -= lift;
            const std::optional<SweepHit> hit = cast(floor, solid.geometry, motion, depth);
            if (agreesWithGap(hit, depth, [&](double at) { return Placement(motion, at).lowest(solid); })) {
                ++hits;
                REQUIRE(hit->normal.y > 0);
            }
        }
        CHECK(hits > 60);
        CHECK(hits < 280);
    }
}

TEST_CASE("Sweeps between a ball and any solid agree with the solid's distance function") {
    Random random(3);
    const Geometry ball = cook(Sphere{0.2f}).value();
    int hits = 0;
    for (size_t trial = 0; trial < 1000; ++trial) {
        CAPTURE(trial);
        const Solid solid = randomSolid(convexTypes[trial % 5], random);
        const Float3 start = fromApi(random.onSphere(2.5f));
        const Float3 end = fromApi(random.inCube(1.5f));
        const Sweep motion = randomSweep(random, start, end, 2);
        const float depth = std::min(0.02f, deepestAllowed(solid.geometry));
        const auto ballMoves = [&](double at) { return solid.distanceTo(Placement(motion, at).position) - 0.2; };
        const auto solidMoves = [&](double at) { return solid.distanceTo(Placement(motion, at).toLocal({})) - 0.2; };
        hits += agreesWithGap(cast(ball, solid.geometry, motion, depth), depth, solidMoves) ? 1 : 0;
        if (const auto hit = cast(solid.geometry, ball, motion, depth); agreesWithGap(hit, depth, ballMoves)) {
            const Double3 center = Placement(motion, hit->fraction).position;
            REQUIRE(solid.distanceTo(center + precise(hit->normal)) ==
                    Approx(solid.distanceTo(center) + 1).margin(1e-3));
        }
    }
    CHECK(hits > 200);
    CHECK(hits < 800);
}

TEST_CASE("A ball stops at the first triangle of rough ground") {
    Random random(4);
    const Ground ground(8, 1, 0.5f, random);
    const std::vector<Corners> triangles = ground.triangles();
    const Geometry ball = cook(Sphere{0.3f}).value();
    int hits = 0;
    for (const Geometry& obstacle : {cook(ground.mesh()).value(), cook(ground.heightfield()).value()}) {
        for (int trial = 0; trial < 100; ++trial) {
            const Float3 start{random.between(1, 6), 0.9f, random.between(1, 6)};
            const Float3 end{random.between(1, 6), random.between(-0.5f, 0.7f), random.between(1, 6)};
            const Sweep motion = randomSweep(random, start, end, 1);
            hits += agreesWithGap(cast(obstacle, ball, motion, 0.02f), 0.02, [&](double at) {
                const Double3 center = Placement(motion, at).position;
                double nearest = 1e9;
                for (const Corners& triangle : triangles)
                    nearest = std::min(nearest, distanceToTriangle(triangle, center));
                return nearest - 0.3;
            });
        }
    }
    CHECK(hits > 100);
}

TEST_CASE("Thin plates and rods at 300 m/s and 30 rad/s pass neither a 2 cm wall nor a lone triangle") {
    Random random(5);
    const Geometry wall = cook(Compound{{{cook(Box{{5, 0.01f, 5}}).value(), {0, -0.01f, 0}}}}).value();
    for (const Geometry& obstacle : {wall, loneTriangle(false)}) {
        for (size_t trial = 0; trial < 1000; ++trial) {
            CAPTURE(obstacle.type(), trial);
            const Vec3 half = trial % 2 == 0 ? Vec3{0.005f, 0.5f, 0.005f} : Vec3{0.5f, 0.002f, 0.5f};
            const Solid solid = makeSolid(convexTypes[trial % 5], half, random);
            const Float3 path = normalized(Float3{0, -1, 0} + fromApi(random.inCube(0.2f))) * (300 * stepTime);
            const Float3 start = path * -random.between(0.2f, 0.95f);
            const Sweep motion{{}, start, path, fromApi(random.rotation()), fromApi(random.onSphere(30 * stepTime))};
            const float depth = deepestAllowed(solid.geometry);
            REQUIRE(agreesWithGap(cast(obstacle, solid.geometry, motion, depth), depth,
                                  [&](double at) { return Placement(motion, at).lowest(solid); }));
        }
    }
}

TEST_CASE("Sliding and rolling are no hit, however deep they start") {
    Random random(6);
    const float sunk = GENERATE(0.0f, 0.01f, 0.019f, 0.02f, 0.05f, 0.28f);
    for (const Geometry& floor : floors()) {
        for (const ShapeType type : convexTypes) {
            CAPTURE(floor.type(), type, sunk);
            const Solid solid = makeSolid(type, {0.3f, 0.4f, 0.3f}, random);
            const bool rolls = type != ShapeType::Box && type != ShapeType::Hull;
            const Rotation onItsSide = fromRotationVector({static_cast<float>(pi / 2), 0, 0});
            Sweep motion{{}, {8, 0, 12.1f}, {1.5f, 0, 0}, onItsSide, rolls ? Float3{0, 0, -5} : Float3{0, 2, 0}};
            motion.start.y = -static_cast<float>(Placement(motion, 0).lowest(solid)) - sunk;
            CHECK(!cast(floor, solid.geometry, motion, 0.02f));
        }
    }
}

TEST_CASE("A solid that starts deep may leave, but its centre never crosses the surface") {
    Random random(7);
    for (const Geometry& floor : floors()) {
        for (size_t trial = 0; trial < 300; ++trial) {
            CAPTURE(floor.type(), trial);
            const Geometry mover = randomSolid(convexTypes[trial % 5], random).geometry;
            const Float3 start{12, cooked(mover).innerRadius * random.between(0.001f, 0.4f), 12};
            const Float3 end = Float3{12, -1.01f, 12} + fromApi(random.inCube(1));
            Sweep motion = randomSweep(random, start, end, 1);
            motion.localPivot = cooked(mover).innerCenter;
            const std::optional<SweepHit> hit = cast(floor, mover, motion, deepestAllowed(mover));
            REQUIRE(hit);
            REQUIRE(start.y + motion.translation.y * hit->fraction > 0);
            motion.translation = -motion.translation;
            REQUIRE(!cast(floor, mover, motion, deepestAllowed(mover)));
        }
    }
}

TEST_CASE("A box that is sunk in a mesh's floor still stops at its wall") {
    const Geometry room =
        cook(Mesh{.vertices = {{-9, 0, 0}, {2, 0, 9}, {2, 0, -9}, {2, 9, 0}}, .indices = {0, 1, 2, 2, 1, 3}}).value();
    const auto hit = cast(room, cook(Box{}).value(), {{}, {0, 0.4f, 0}, {5, 0, 0}, Rotation::identity(), {}}, 0.02f);
    REQUIRE(hit);
    CHECK(0.5 + 5 * hit->fraction == Approx(2.02).margin(0.003));
    CHECK(hit->normal.x == Approx(-1));
}

TEST_CASE("A triangle stops a sweep at its edge, and from behind only if it is two-sided") {
    const Geometry box = cook(Box{}).value();
    const Sweep up{{}, {0, -2, 0}, {0, 5, 0}, Rotation::identity(), {}};
    CHECK(!cast(loneTriangle(false), box, up, 0.02f));
    const SweepHit fromBehind = cast(loneTriangle(true), box, up, 0.02f).value();
    CHECK(5 * fromBehind.fraction == Approx(1.52).margin(0.003));
    CHECK(fromBehind.normal.y == Approx(-1));

    const Sweep edgeOn{{}, {0, 0.1f, -5}, {0, 0, 5}, Rotation::identity(), {}};
    CHECK(5 * cast(loneTriangle(false), box, edgeOn, 0.02f).value().fraction == Approx(1.52).margin(0.003));
    SweepHit earlier{.fraction = 0.25f};
    CHECK(!sweep(cooked(loneTriangle(false)), cooked(box), edgeOn, 0.02f, earlier));
    CHECK(earlier.fraction == 0.25f);
}

TEST_CASE("A compound stops at the first of its parts to sink in") {
    Random random(8);
    int hits = 0;
    for (const Geometry& floor : floors()) {
        for (int trial = 0; trial < 50; ++trial) {
            std::vector<Solid> solids;
            std::vector<Part> parts;
            for (const ShapeType type : convexTypes) {
                solids.push_back(randomSolid(type, random));
                parts.push_back({solids.back().geometry, random.inCube(1), random.rotation()});
            }
            const Geometry mover = cook(Compound{parts}).value();
            const Sweep motion = randomSweep(random, {12, 4, 12}, Float3{12, 1.5f, 12} + fromApi(random.inCube(1)), 2);
            const float depth = deepestAllowed(mover);
            hits += agreesWithGap(cast(floor, mover, motion, depth), depth, [&](double at) {
                const Placement body(motion, at);
                double lowest = 1e9;
                for (size_t i = 0; i < parts.size(); ++i) {
                    Placement part = body;
                    part.position += rotate(body.rotation, precise(parts[i].position));
                    part.rotation = body.rotation * precise(parts[i].rotation);
                    lowest = std::min(lowest, part.lowest(solids[i]));
                }
                return lowest;
            });
        }
    }
    CHECK(hits > 50);
}

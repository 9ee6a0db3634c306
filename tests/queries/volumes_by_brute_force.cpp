// Every query that takes a volume, against a list of all the world's convex pieces that is searched one by one.
#include "collision/distance.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"
#include "support/solids.hpp"

#include <deque>
#include <unordered_map>

using namespace keel;
using namespace keel::test;

namespace {

using Turn = detail::Quaternion<double>;

/// A solid or a triangle, in a frame whose origin is the middle of the scene.
struct Bit {
    const Solid* solid = nullptr;
    Double3 position{};
    Turn rotation = Turn::identity();
    Corners corners{};
    BodyId body{};
    uint32_t part = noIndex;
    uint32_t triangle = noIndex;
    float friction = 0;

    double distanceTo(const Double3& point) const {
        return solid != nullptr ? solid->distanceTo(unrotate(rotation, point - position))
                                : distanceToTriangle(corners, point);
    }

    Double3 center() const { return position + rotate(rotation, precise(cooked(solid->geometry).innerCenter)); }
    bool faces(const Bit& probe) const {
        return solid != nullptr || dot(normalOf(corners), probe.center() - corners[0]) >= 0;
    }
};

/// In closed form for a ball. Other probes use the distance between two convex shapes, which has its own oracle.
double gapBetween(const Bit& bit, const Bit& probe, const Double3& shift = {}) {
    const Double3 place = probe.position + shift;
    if (probe.solid->geometry.type() == ShapeType::Sphere)
        return bit.distanceTo(place) - probe.solid->radius;
    const Float3 corners[3] = {rounded(bit.corners[0]), rounded(bit.corners[1]), rounded(bit.corners[2])};
    const detail::Matrix3<double> axes = toMatrix(conjugate(bit.rotation) * probe.rotation);
    const detail::Transform placement{{rounded(axes.x), rounded(axes.y), rounded(axes.z)},
                                      rounded(unrotate(bit.rotation, place - bit.position))};
    return distance(bit.solid != nullptr ? convexOf(cooked(bit.solid->geometry)) : convexOf(corners),
                    convexOf(cooked(probe.solid->geometry)), placement)
        .separation;
}

/// The fraction at which the gap first closes to `level`, or 2. No gap closes faster than the probe moves.
double firstAt(const Bit& bit, const Bit& probe, const Double3& delta, double level) {
    double fraction = 0;
    for (double before = INFINITY; fraction <= 1;) {
        const double above = gapBetween(bit, probe, delta * fraction) - level;
        if (above < 1e-5)
            return fraction;
        if (above > before + 1e-6)  // The gap is convex, so once it grows it goes on growing.
            break;
        before = above;
        fraction += above / length(delta);
    }
    return 2;
}

struct Clutter {
    Random random{11};
    Pos3 middle;
    World world = makeWorld({.gravity = {}});
    std::deque<Solid> solids;
    std::vector<Bit> bits;

    explicit Clutter(double farOut) : middle{farOut, 0, -farOut} {
        std::vector<std::vector<Bit>> shapes;
        for (uint32_t i = 0; i < 24; ++i) {
            std::vector<Bit>& pieces = shapes.emplace_back();
            const Body body = add(world, makeShape(i, pieces),
                                  {.type = i % 2 == 0 ? BodyType::Static : BodyType::Kinematic,
                                   .position = middle + random.inCube(5),
                                   .rotation = random.rotation(),
                                   .linearVelocity = random.inCube(4),
                                   .material = {.friction = 1 + static_cast<float>(i)}});
            for (Bit& piece : pieces)
                piece.body = body.id();
        }
        run(world, 5);
        for (const std::vector<Bit>& pieces : shapes) {
            const Body body = world.body(pieces[0].body);
            for (Bit bit : placed(pieces, body.position(), body.rotation())) {
                bit.friction = bit.friction != 0 ? bit.friction : body.material().friction;
                bits.push_back(bit);
            }
        }
        addGround(true);
        addGround(false);
    }

    Double3 relative(const Pos3& place) const { return detail::fromApi(place) - detail::fromApi(middle); }

    /// Each convex type in turn, and then a compound.
    Geometry makeShape(uint32_t number, std::vector<Bit>& pieces) {
        if (number % 6 < 5) {
            pieces.push_back({&solids.emplace_back(randomSolid(convexTypes[number % 6], random))});
            return solids.back().geometry;
        }
        std::vector<Part> parts;
        for (uint32_t i = 0; i < 3; ++i) {
            const Solid& solid = solids.emplace_back(randomSolid(convexTypes[random.below(5)], random));
            parts.push_back({solid.geometry, random.inCube(0.8f), random.rotation()});
            if (i == 1)
                parts[i].material = Material{.friction = 0.125f};
            pieces.push_back({&solid,
                              precise(parts[i].position),
                              precise(parts[i].rotation),
                              {},
                              {},
                              i,
                              noIndex,
                              i == 1 ? 0.125f : 0});
        }
        return cook(Compound{parts}).value();
    }

    std::vector<Bit> placed(std::vector<Bit> pieces, const Pos3& position, const Quat& rotation) const {
        for (Bit& piece : pieces) {
            piece.position = relative(position) + rotate(precise(rotation), piece.position);
            piece.rotation = precise(rotation) * piece.rotation;
        }
        return pieces;
    }

    /// A heightfield, or a mirrored and stretched mesh.
    void addGround(bool isField) {
        const Ground ground(6, 1.5f, 0.5f, random);
        const Double3 scale = isField ? Double3{1, 1, 1} : Double3{-1.25, 1, 0.75};
        const BodyDef def{
            .type = BodyType::Static, .position = middle + random.inCube(2), .rotation = random.rotation()};
        const Body body = isField ? add(world, ground.heightfield(), def)
                                  : add(world, Scaled{cook(ground.mesh()).value(), toApi(rounded(scale))}, def);
        uint32_t number = 0;
        for (Corners corners : ground.triangles()) {
            for (Double3& corner : corners)
                corner = relative(def.position) + rotate(precise(def.rotation), multiply(corner, scale));
            if (!isField)
                std::swap(corners[1], corners[2]);
            bits.push_back({.corners = corners, .body = body.id(), .triangle = number++, .friction = 0.5f});
        }
    }

    /// The piece that a result names. Its point must be on that, and its material that one's.
    template <class Answer>
    const Bit& named(const Answer& answer) const {
        const auto found = std::find_if(bits.begin(), bits.end(), [&](const Bit& bit) {
            return bit.body == answer.body && bit.part == answer.part && bit.triangle == answer.triangle;
        });
        REQUIRE(found != bits.end());
        REQUIRE(answer.material.friction == found->friction);
        REQUIRE(length(answer.normal) == Approx(1));
        return *found;
    }
};

/// A random query shape, and its pieces.
struct Trial {
    ShapeQuery query;
    std::vector<Bit> probes;

    Trial(Clutter& scene, uint32_t number) {
        const Geometry geometry = scene.makeShape(number, probes);
        query = {geometry, scene.middle + scene.random.inCube(7), scene.random.rotation()};
        const Vec3 half = toApi(rounded(probes[0].solid->half));
        const auto radius = static_cast<float>(probes[0].solid->radius);
        const QueryShape forms[] = {Sphere{radius}, Capsule{radius, half.y}, Box{half}, Cylinder{half.x, half.y}};
        if (number % 12 < 4)
            query.shape = forms[number % 12];
        else if (number % 5 == 0)
            query.shape = scene.world.addShape(geometry).value();
        probes = scene.placed(probes, query.position, query.rotation);
    }

    double gapTo(const Bit& bit, const Double3& shift = {}, bool seesBacks = true) const {
        double least = INFINITY;
        for (const Bit& probe : probes)
            least = seesBacks || bit.faces(probe) ? std::min(least, gapBetween(bit, probe, shift)) : least;
        return least;
    }

    double distanceTo(const Double3& point) const {
        double least = INFINITY;
        for (const Bit& probe : probes)
            least = std::min(least, probe.distanceTo(point));
        return least;
    }
};

using ByBody = std::unordered_map<BodyId, double>;

template <class Measure>
ByBody leastByBody(const Clutter& scene, Measure measure) {
    ByBody least;
    for (const Bit& bit : scene.bits) {
        double& value = least.try_emplace(bit.body, INFINITY).first->second;
        value = std::min(value, measure(bit));
    }
    return least;
}

double leastOf(const ByBody& values) {
    double least = INFINITY;
    for (const auto& [body, value] : values)
        least = std::min(least, value);
    return least;
}

constexpr double tolerance = 5e-5;

/// `search(visit)` must name once each body whose gap is below zero. Returns how many it named.
template <class Search>
uint32_t checkOverlaps(const Clutter& scene, ByBody gaps, Search search) {
    uint32_t calls = 0;
    const uint32_t count = search([&](const Overlap& overlap) {
        ++calls;
        const double gap = std::exchange(gaps.at(overlap.body), INFINITY);
        REQUIRE(gap <= tolerance);
        // The way out of a surface may be longer than the way out of any one of its triangles.
        if (scene.named(overlap).solid == nullptr)
            REQUIRE(overlap.depth >= -gap - tolerance);
        else
            REQUIRE(overlap.depth == Approx(-gap).margin(2e-3));
    });
    REQUIRE(count == calls);
    REQUIRE(leastOf(gaps) > -tolerance);
    return count;
}

}  // namespace

TEST_CASE("Queries by point and by box agree with brute force, far from the origin too") {
    Clutter scene(GENERATE(0.0, 1e7));
    const World& world = scene.world;
    uint32_t inPoints = 0;
    uint32_t inBoxes = 0;
    for (int i = 0; i < 300; ++i) {
        const Pos3 place = scene.middle + scene.random.inCube(i % 10 == 0 ? 60 : 5);
        const ByBody gaps = leastByBody(scene, [&](const Bit& bit) { return bit.distanceTo(scene.relative(place)); });
        inPoints += checkOverlaps(scene, gaps, [&](auto visit) { return world.overlapPoint({place}, visit); });
        const Closest closest = world.closestToPoint({place}, INFINITY).value();
        REQUIRE(closest.distance == Approx(leastOf(gaps)).margin(tolerance));
        REQUIRE(scene.named(closest).distanceTo(scene.relative(closest.point)) == Approx(0).margin(tolerance));
        REQUIRE(length(closest.point + closest.normal * closest.distance - place) < 2e-3f);
        REQUIRE(world.closestToPoint({place}, 0.7f).has_value() == (leastOf(gaps) <= 0.7));
        if (i % 3 != 0)
            continue;

        const Solid box = randomSolid(ShapeType::Box, scene.random);
        const Vec3 half = toApi(rounded(box.half));
        const Bit probe{&box, scene.relative(place)};
        const ByBody boxGaps = leastByBody(scene, [&](const Bit& bit) { return gapBetween(bit, probe); });
        const BoxQuery query{place - half, place + half};
        inBoxes += checkOverlaps(scene, boxGaps, [&](auto visit) { return world.overlapBox(query, visit); });
        ByBody unlisted = boxGaps;
        world.overlapBox({query.min, query.max, {}, true}, [&](const Overlap& near) { unlisted.erase(near.body); });
        REQUIRE(leastOf(unlisted) > 0);
    }
    CHECK(inPoints > 3);
    CHECK(inBoxes > 20);
}

TEST_CASE("Overlaps, closest points and surfaces of shapes agree with brute force, far from the origin too") {
    Clutter scene(GENERATE(0.0, 1e7));
    const World& world = scene.world;
    uint32_t overlaps = 0;
    uint32_t surfaces = 0;
    for (uint32_t i = 0; i < 400; ++i) {
        const Trial trial(scene, i);
        const ByBody gaps = leastByBody(scene, [&](const Bit& bit) { return trial.gapTo(bit); });
        overlaps += checkOverlaps(scene, gaps, [&](auto visit) { return world.overlapShape(trial.query, visit); });
        if (leastOf(gaps) <= 0)
            continue;
        const Closest closest = world.closestToShape(trial.query, 100).value();
        REQUIRE(closest.distance == Approx(leastOf(gaps)).margin(tolerance));
        REQUIRE(trial.distanceTo(scene.relative(closest.point + closest.normal * closest.distance)) ==
                Approx(0).margin(tolerance));

        // A body's nearest point is listed unless it is buried in another body.
        ByBody unlisted = gaps;
        surfaces += world.surfacesNear(trial.query, 1.5f, [&](const Closest& surface) {
            const Bit& bit = scene.named(surface);
            REQUIRE(bit.distanceTo(scene.relative(surface.point)) == Approx(0).margin(tolerance));
            REQUIRE(surface.distance <= 1.5f);
            if (trial.probes.size() == 1)
                REQUIRE(surface.distance == Approx(trial.gapTo(bit)).margin(tolerance));
            if (surface.distance <= gaps.at(surface.body) + tolerance)
                unlisted.erase(surface.body);
        });
        for (const auto& [body, gap] : unlisted) {
            if (gap > 1.5)
                continue;
            ShapeQuery alone = trial.query;
            alone.filter.mask = 2;
            scene.world.body(body).setFilter({.category = 3}).value();
            const Double3 point = scene.relative(world.closestToShape(alone, 2).value().point);
            scene.world.body(body).setFilter({}).value();
            ByBody depths = leastByBody(scene, [&](const Bit& bit) { return bit.distanceTo(point); });
            depths.erase(body);
            REQUIRE(leastOf(depths) < 2e-4);
        }
    }
    CHECK(overlaps > 30);
    CHECK(surfaces > 100);
}

TEST_CASE("Shape casts agree with brute force, far from the origin too") {
    Clutter scene(GENERATE(0.0, 1e7));
    uint32_t hits = 0;
    uint32_t overlaps = 0;
    for (uint32_t i = 0; i < 300; ++i) {
        const Trial trial(scene, i);
        const Vec3 toward = scene.middle + scene.random.inCube(4) - trial.query.position;
        const ShapeCast cast{.shape = trial.query.shape,
                             .position = trial.query.position,
                             .rotation = trial.query.rotation,
                             .delta = toward * scene.random.between(0.2f, 1.5f),
                             .touchDepth = 0};
        const Double3 delta = precise(cast.delta);
        const auto firstsAt = [&](double level) {
            return leastByBody(scene, [&](const Bit& bit) {
                double first = 2;
                for (const Bit& probe : trial.probes)
                    first = bit.faces(probe) ? std::min(first, firstAt(bit, probe, delta, level)) : first;
                return first;
            });
        };
        // A hit comes between being all but in touch and being just inside.
        const ByBody earliest = firstsAt(tolerance);
        ByBody latest = firstsAt(-2 * tolerance);
        const std::optional<CastHit> first = scene.world.castShape(cast);
        REQUIRE((first ? first->fraction : 2) >= leastOf(earliest));
        REQUIRE((first ? first->fraction : 2) <= leastOf(latest));
        scene.world.castShapeAll(cast, [&](const CastHit& hit) {
            REQUIRE(hit.fraction >= earliest.at(hit.body));
            REQUIRE(hit.fraction <= std::exchange(latest.at(hit.body), 2));
            const Bit& bit = scene.named(hit);
            REQUIRE(hit.overlapping == (trial.gapTo(bit, {}, false) < 0));
            ++(hit.overlapping ? overlaps : hits);
            if (hit.overlapping)
                return;
            const Double3 point = scene.relative(hit.point);
            REQUIRE(bit.distanceTo(point) == Approx(0).margin(tolerance));
            REQUIRE(trial.distanceTo(point - delta * double{hit.fraction}) < tolerance);
            REQUIRE(dot(hit.normal, cast.delta) < 0);
        });
        REQUIRE(leastOf(latest) == 2);
    }
    CHECK(hits > 100);
    CHECK(overlaps > 20);
}

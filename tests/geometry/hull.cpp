#include "geometry/refusal.hpp"
#include "support/solids.hpp"

#include <keel/limits.hpp>

#include <map>
#include <set>

using namespace keel;
using namespace keel::detail;
using namespace keel::test;

namespace {

using Points = std::vector<Vec3>;

const HullShape& hullOf(const Geometry& geometry) { return cooked(geometry).as<HullShape>(); }

uint32_t cornerOf(const HullShape& hull, uint32_t face, uint32_t i) {
    return hull.corners[hull.faces[face].firstCorner + i % hull.faces[face].cornerCount];
}

void checkTopology(const HullShape& hull) {
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> faceOnLeft;
    for (uint32_t face = 0; face < hull.faces.size(); ++face) {
        REQUIRE(hull.faces[face].cornerCount >= 3);
        for (uint32_t i = 0; i < hull.faces[face].cornerCount; ++i)
            faceOnLeft[{cornerOf(hull, face, i), cornerOf(hull, face, i + 1)}] = face;
    }
    REQUIRE(faceOnLeft.size() == hull.corners.size());
    REQUIRE(faceOnLeft.size() == 2 * hull.edges.size());
    REQUIRE(hull.vertices.size() + hull.faces.size() == hull.edges.size() + 2);
    REQUIRE(std::all_of(hull.edges.begin(), hull.edges.end(), [&](const HullEdge& edge) {
        return faceOnLeft.at({edge.vertex[0], edge.vertex[1]}) == edge.face[0] &&
               faceOnLeft.at({edge.vertex[1], edge.vertex[0]}) == edge.face[1];
    }));
    REQUIRE(hull.firstVertexEdge[hull.vertices.size()] == 2 * hull.edges.size());
    for (uint32_t vertex = 0; vertex < hull.vertices.size(); ++vertex) {
        std::set<uint32_t> edges;
        for (uint32_t i = hull.firstVertexEdge[vertex]; i < hull.firstVertexEdge[vertex + 1]; ++i) {
            const HullEdge& edge = hull.edges[hull.vertexEdges[i]];
            if (edge.vertex[0] == vertex || edge.vertex[1] == vertex)
                edges.insert(hull.vertexEdges[i]);
        }
        REQUIRE(edges.size() >= 3);
        REQUIRE(edges.size() + hull.firstVertexEdge[vertex] == hull.firstVertexEdge[vertex + 1]);
    }
}

double reachOf(const HullShape& hull) { return maxComponent(max(abs(hull.bounds.low), abs(hull.bounds.high))); }

/// What docs/shapes.md gives as the builder's tolerance.
double toleranceOf(const HullShape& hull) {
    return std::max(4e-7 * reachOf(hull), 1e-5 * maxComponent(hull.bounds.halfExtents()));
}

double heightAbove(const Plane& plane, const Float3& point) {
    return dot(precise(plane.normal), precise(point)) - plane.offset;
}

/// Closed and convex, with flat, convex faces and a ball inside.
void checkHull(const Geometry& geometry) {
    const HullShape& hull = hullOf(geometry);
    checkTopology(hull);
    double outside = 0;
    double sunk = 0;
    double sharpestRightTurn = 0;
    double ballRoom = 1e30;
    for (uint32_t face = 0; face < hull.faces.size(); ++face) {
        const Plane& plane = hull.planes[face];
        for (const Float3& vertex : hull.vertices)
            outside = std::max(outside, heightAbove(plane, vertex));
        for (uint32_t i = 0; i < hull.faces[face].cornerCount; ++i) {
            const auto corner = [&](uint32_t ahead) { return precise(hull.vertices[cornerOf(hull, face, i + ahead)]); };
            sunk = std::max(sunk, -heightAbove(plane, rounded(corner(0))));
            sharpestRightTurn = std::min(
                sharpestRightTurn, dot(cross(corner(1) - corner(0), corner(2) - corner(1)), precise(plane.normal)));
        }
        ballRoom = std::min(ballRoom, -heightAbove(plane, hull.innerCenter));
    }
    REQUIRE(outside <= 1.1e-7 * reachOf(hull));
    REQUIRE(sunk <= toleranceOf(hull) + 3e-7 * reachOf(hull));
    REQUIRE(sharpestRightTurn == 0);
    REQUIRE(hull.innerRadius > 0);
    REQUIRE(hull.innerRadius == Approx(ballRoom));
}

/// How far the furthest of `points` is from the hull.
double furthestOutside(const Geometry& geometry, const Points& points) {
    const HullShape& hull = hullOf(geometry);
    double furthest = 0;
    for (const Vec3& point : points) {
        const auto isBelow = [&](const Plane& plane) { return heightAbove(plane, fromApi(point)) < 0; };
        if (std::all_of(hull.planes.begin(), hull.planes.end(), isBelow))
            continue;
        double distance = 1e30;
        for (uint32_t face = 0; face < hull.faces.size() && distance > furthest; ++face) {
            const auto corner = [&](uint32_t i) { return precise(hull.vertices[cornerOf(hull, face, i)]); };
            for (uint32_t i = 2; i < hull.faces[face].cornerCount; ++i)
                distance =
                    std::min(distance, distanceToTriangle({corner(0), corner(i - 1), corner(i)}, precise(point)));
        }
        furthest = std::max(furthest, distance);
    }
    return furthest;
}

/// A grid of `side` by `side` points on each face of a box.
Points boxSurface(const Float3& half, uint32_t side) {
    Points points;
    const auto place = [&](uint32_t i) { return 2 * static_cast<float>(i) / static_cast<float>(side - 1) - 1; };
    for (uint32_t face = 0; face < 6; ++face) {
        for (uint32_t i = 0; i < side * side; ++i) {
            Float3 point{};
            point[face % 3] = face < 3 ? -1 : 1;
            point[(face + 1) % 3] = place(i % side);
            point[(face + 2) % 3] = place(i / side);
            points.push_back(toApi(multiply(point, half)));
        }
    }
    return points;
}

Points twoRings(int count) {
    Points points;
    for (int i = 0; i < 2 * count; ++i) {
        const double angle = 2 * pi * i / count;
        points.push_back(toApi(rounded({0.5 * std::cos(angle), i < count ? -0.5 : 0.5, 0.5 * std::sin(angle)})));
    }
    return points;
}

Points placed(Points points, const Double3& scale, const Quat& rotation, const Double3& position) {
    for (Vec3& point : points)
        point = toApi(rounded(rotate(precise(rotation), multiply(precise(point), scale)) + position));
    return points;
}

Points tiltedSquare() {
    Points points = boxSurface({0.5f, 0, 0.5f}, 10);
    return placed({points.begin() + 100, points.begin() + 200}, {1, 1, 1}, {0.3f, 0.1f, 0.2f, 0.9f}, {});
}

}  // namespace

TEST_CASE("A hull has the faces and the volume that brute force finds") {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        Points points(4 + random.below(20));
        for (Vec3& point : points)
            point = random.inCube(1);
        const Geometry hull = cook(Hull{.points = points}).value();
        checkHull(hull);
        const std::vector<Corners> faces = bruteForceHull(points);
        double volume = 0;
        for (const Corners& face : faces)
            volume += dot(face[0], cross(face[1], face[2])) / 6;
        CHECK(hull.volume() == Approx(volume).epsilon(1e-5));
        CHECK(hull.report().vertices == faces.size() / 2 + 2);
        CHECK(!hull.report().simplified);
    }
}

TEST_CASE("Coplanar triangles become one face, from 1 cm to 100 m and far from the origin") {
    Random random(2);
    for (int trial = 0; trial < 150; ++trial) {
        const double size = std::pow(10.0, trial % 5 - 2);
        const Double3 position = precise(random.onSphere()) * (size * std::pow(10.0, trial % 3));
        const Quat rotation = random.rotation();
        CAPTURE(trial);
        const Geometry box =
            cook(Hull{placed(boxSurface({0.5f, 0.2f, 0.3f}, 5), splat(size), rotation, position), 8}).value();
        checkHull(box);
        CHECK(box.report().faces == 6);
        CHECK(!box.report().simplified);
        const Geometry prism = cook(Hull{placed(twoRings(24), splat(size), rotation, position)}).value();
        checkHull(prism);
        CHECK(prism.report().vertices == 48);
        CHECK(prism.report().faces == 26);
    }
}

TEST_CASE("Thin, tied and noisy points give a sound hull that holds them all") {
    Random random(3);
    for (int trial = 0; trial < 600; ++trial) {
        CAPTURE(trial);
        Points points(8 + random.below(80));
        const float noise = trial % 2 == 0 ? 0 : std::pow(10.0f, random.between(-7, -3));
        for (Vec3& point : points) {
            const Float3 free = fromApi(random.onSphere(1.4f));
            const Float3 onLattice{std::round(free.x), std::round(free.y), std::round(free.z)};
            point = toApi((trial % 3 == 0 ? free : onLattice) + fromApi(random.inCube(noise)));
        }
        points.insert(points.end(), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, -1, -1}});
        const double size = std::pow(10.0, random.between(-2, 2));
        const Double3 scale{size, size * std::pow(10.0, random.between(-4, 0)),
                            size * std::pow(10.0, random.between(-3, 0))};
        const Quat rotation = trial % 5 == 0 ? Quat{} : random.rotation();
        points = placed(points, scale, rotation, precise(random.inCube(5)) * size);
        const Geometry hull = cook(Hull{.points = points, .maxVertices = 255}).value();
        checkHull(hull);
        CHECK(furthestOutside(hull, points) <= 4 * toleranceOf(hullOf(hull)));
    }
}

TEST_CASE("A slab of doubled, jittered grids gives a closed hull of the right volume") {
    Random random(4);
    for (const float jitter : {1e-7f, 1e-6f, 1e-5f, 1e-4f, 1e-3f}) {
        CAPTURE(jitter);
        Points points;
        for (const Vec3& point : boxSurface({1, 0.025f, 0.5f}, 21)) {
            for (int copy = 0; copy < 2; ++copy)
                points.push_back(toApi(fromApi(point) + fromApi(random.inCube(jitter))));
        }
        const Geometry slab = cook(Hull{.points = points}).value();
        checkHull(slab);
        CHECK(slab.volume() == Approx(0.1).epsilon(0.05));
        // Points may be left out by the tolerance, or, where the budget bites, by as much as the jitter moved them.
        CHECK(furthestOutside(slab, points) <= (slab.report().simplified ? 2 * std::sqrt(3) * jitter : 4e-5));
        if (jitter <= 1e-6f)
            CHECK(slab.report().faces == 6);
    }
}

TEST_CASE("Flat input gets an error that says how it is flat") {
    constexpr ErrorCode degenerate = ErrorCode::DegenerateGeometry;
    Points line;
    for (int i = 0; i < 10; ++i)
        line.push_back(toApi(Float3{0.1f, 0.2f, 0.3f} * static_cast<float>(i)));
    checkRefused(Hull{.points = tiltedSquare()}, degenerate, "coplanar");
    checkRefused(Hull{.points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}, degenerate, "Hull.thickness");
    checkRefused(Hull{.points = line}, degenerate, "collinear");
    checkRefused(Hull{.points = line, .thickness = 0.01f}, degenerate, "collinear");
    checkRefused(Hull{.points = {{1, 2, 3}}}, degenerate, "single point, at (1, 2, 3)");
    checkRefused(Hull{.points = Points(9)}, degenerate, "single point");
    checkRefused(Hull{}, degenerate, "Hull.points is empty");
    checkRefused(Hull{.points = {{0, 0, 0}, {1, NAN, 0}}}, ErrorCode::InvalidArgument, "Hull.points[1] is (1, nan, 0)");
    checkRefused(Hull{.points = {{2e6f, 0, 0}}}, ErrorCode::LimitExceeded, "Hull.points[0]");
    checkRefused(Hull{.points = Points(limits::maxHullPoints + 1)}, ErrorCode::LimitExceeded, "4194305 items");
    checkRefused(Hull{.points = line, .maxVertices = 256}, ErrorCode::LimitExceeded, "Hull.maxVertices is 256");
    checkRefused(Hull{.points = line, .maxVertices = 3}, ErrorCode::LimitExceeded, "Hull.maxVertices is 3");
    checkRefused(Hull{.points = line, .thickness = -1}, ErrorCode::InvalidArgument, "Hull.thickness is -1");
}

TEST_CASE("Thickness makes a plate of points that are flatter than it, and leaves others alone") {
    const Geometry plate = cook(Hull{.points = tiltedSquare(), .thickness = 0.01f}).value();
    checkHull(plate);
    CHECK(plate.volume() == Approx(0.01).epsilon(1e-4));
    CHECK(plate.report().faces == 6);
    const Points board = placed(boxSurface({0.5f, 0.004f, 0.5f}, 2), {1, 1, 1}, Random(5).rotation(), {});
    CHECK(cook(Hull{.points = board, .thickness = 0.01f})->volume() == Approx(0.01).epsilon(1e-4));
    CHECK(cook(Hull{.points = board, .thickness = 0.007f})->volume() == Approx(0.008).epsilon(1e-4));
}

TEST_CASE("A hull over its budget is simplified, and keeps its volume") {
    Random random(6);
    Points points = twoRings(256);
    for (int i = 0; i < 5000; ++i)
        points.push_back(random.inCube(0.35f));
    for (const uint32_t budget : {4U, 5U, 8U, 32U, 64U, 255U}) {
        CAPTURE(budget);
        const Geometry hull = cook(Hull{.points = points, .maxVertices = budget}).value();
        checkHull(hull);
        CHECK(hull.report().vertices == budget);
        CHECK(hull.report().simplified);
        if (budget >= 32)
            CHECK(hull.volume() == Approx(pi / 4).epsilon(0.05));
    }
}

TEST_CASE("A face may have all but one of the vertices") {
    Points cone = twoRings(254);
    cone.resize(254);
    cone.push_back({0, 1, 0});
    const Geometry hull = cook(Hull{.points = cone, .maxVertices = 255}).value();
    checkHull(hull);
    CHECK(hull.report().faces == 255);
    CHECK(!hull.report().simplified);
}

TEST_CASE("A scaled hull is baked, mirrored or not") {
    Random random(7);
    const Geometry original = randomSolid(ShapeType::Hull, random).geometry;
    const Geometry scaled = cook(Scaled{original, {-2, 0.5f, 3}}).value();
    checkHull(scaled);
    CHECK(scaled.volume() == Approx(3 * original.volume()));
    CHECK(scaled.bounds().max.x == -2 * original.bounds().min.x);
    checkRefused(Scaled{original, {1, 1e-6f, 1}}, ErrorCode::DegenerateGeometry, "Scaled.scale is (1, 1e-06, 1)");
}

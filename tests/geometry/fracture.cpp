#include "core/hash.hpp"
#include "math/vector.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <keel/keel.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <string>

namespace keel::test {
namespace {

using detail::Double3;
using detail::fromApi;
using Pieces = std::vector<Piece>;

std::vector<Vec3> pointsOnSphere(Random& random, std::size_t count) {
    std::vector<Vec3> points(count);
    for (Vec3& point : points)
        point = random.onSphere();
    return points;
}

/// Its faces are quadrilaterals that floats leave a little bent.
std::vector<Vec3> cornersOfTurnedBox(Random& random, Vec3 half) {
    const Quat turn = random.rotation();
    std::vector<Vec3> points;
    for (const float x : {-half.x, half.x}) {
        for (const float y : {-half.y, half.y}) {
            for (const float z : {-half.z, half.z})
                points.push_back(rotate(turn, {x, y, z}));
        }
    }
    return points;
}

/// By turns a block, a plate, a rod, a rock, a turned plate, and a piece of an earlier fracture.
Geometry shapeToBreak(Random& random, std::uint32_t index) {
    switch (index % 6) {
    case 0:
        return cook(Box{{random.between(0.1f, 2), random.between(0.1f, 2), random.between(0.1f, 2)}}).value();
    case 1:
        return cook(Box{{random.between(0.5f, 2), random.between(0.0005f, 0.005f), random.between(0.5f, 2)}}).value();
    case 2:
        return cook(Box{{0.005f, 0.01f, random.between(0.5f, 3)}}).value();
    case 3:
        return cook(Hull{pointsOnSphere(random, 4 + random.below(60))}).value();
    case 4:
        return cook(Hull{cornersOfTurnedBox(random, {1, random.between(0.001f, 0.1f), 0.7f})}).value();
    default:
        return cook(fracture(Box{}, {.count = 5, .seed = random.next()}).value()[0]).value();
    }
}

FractureOptions anyFractureOptions(Random& random, std::uint32_t mostPieces) {
    FractureOptions options{.count = 2 + random.below(mostPieces - 1), .seed = random.next()};
    if (random.below(2) == 0)
        options.impact = random.inCube(0.4f);
    return options;
}

/// Twice the face's area, along its normal.
Double3 doubleAreaOf(const Piece& piece, std::size_t face) {
    const std::vector<std::uint32_t>& ring = piece.faces[face];
    const auto edge = [&](std::size_t i) {
        return fromApi(piece.vertices[ring[i]]) - fromApi(piece.vertices[ring[0]]);
    };
    Double3 sum{};
    for (std::size_t i = 2; i < ring.size(); ++i)
        sum += cross(edge(i - 1), edge(i));
    return sum;
}

/// By the divergence theorem.
double volumeFromFaces(const Pieces& pieces) {
    double sum = 0;
    for (const Piece& piece : pieces) {
        for (std::size_t face = 0; face < piece.faces.size(); ++face)
            sum += dot(doubleAreaOf(piece, face), fromApi(piece.vertices[piece.faces[face][0]])) / 6;
    }
    return sum;
}

double statedVolume(const Pieces& pieces) {
    double sum = 0;
    for (const Piece& piece : pieces)
        sum += piece.volume;
    return sum;
}

bool pieceHolds(const Piece& piece, const Double3& point) {
    for (std::size_t face = 0; face < piece.faces.size(); ++face) {
        const Double3 corner = fromApi(piece.position) + fromApi(piece.vertices[piece.faces[face][0]]);
        if (dot(doubleAreaOf(piece, face), point - corner) > 0)
            return false;
    }
    return true;
}

/// Each edge is run once each way, and Euler's formula holds.
bool isClosedPiece(const Piece& piece) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> runs;
    for (const std::vector<std::uint32_t>& ring : piece.faces) {
        for (std::size_t i = 0; i < ring.size(); ++i)
            ++runs[{ring[i], ring[(i + 1) % ring.size()]}];
    }
    const auto isPaired = [&](const auto& run) {
        return run.second == 1 && runs.contains({run.first.second, run.first.first});
    };
    return std::all_of(runs.begin(), runs.end(), isPaired) &&
           piece.vertices.size() + piece.faces.size() == runs.size() / 2 + 2;
}

std::uint64_t hashOfPieces(const Pieces& pieces) {
    std::uint64_t hash = 0;
    const auto stirIn = [&](const Pos3& point) {
        for (const double value : {point.x, point.y, point.z})
            hash = detail::stir(hash, std::bit_cast<std::uint64_t>(value));
    };
    for (const Piece& piece : pieces) {
        stirIn(piece.position);
        std::for_each(piece.vertices.begin(), piece.vertices.end(), stirIn);
        for (const std::vector<std::uint32_t>& ring : piece.faces) {
            for (const std::uint32_t corner : ring)
                hash = detail::stir(hash, corner);
        }
    }
    return hash;
}

template <class Value>
void checkFractureError(const Result<Value>& result, ErrorCode code, const std::string& words) {
    REQUIRE(!result);
    const std::string message = static_cast<const char*>(result.error().message);
    CAPTURE(message, words);
    CHECK(result.error().code == code);
    CHECK(message.find(words) != std::string::npos);
}

}  // namespace

TEST_CASE("A box's pieces add up to its volume and centre") {
    const Vec3 halves[] = {{0.5f, 0.5f, 0.5f}, {2, 0.001f, 1.5f}, {0.01f, 3, 0.01f}, {900, 200, 40}};
    for (const Vec3& half : halves) {
        for (const std::uint32_t count : {1U, 2U, 12U, 300U}) {
            const Pieces pieces = fracture(Box{half}, {.count = count, .seed = count}).value();
            const double volume = 8.0 * half.x * half.y * half.z;
            REQUIRE(pieces.size() == count);
            CHECK(std::abs(statedVolume(pieces) / volume - 1) < 1e-12);
            CHECK(std::abs(volumeFromFaces(pieces) / volume - 1) < 1e-12);
            Double3 center{};
            for (const Piece& piece : pieces)
                center += fromApi(piece.position) * (piece.volume / volume);
            CHECK(length(center) < 1e-12 * length(half));
        }
    }
}

TEST_CASE("The pieces of a slanting needle or foil add up to its exact volume") {
    // Parallelepipeds with whole coordinates, which floats hold exactly, up to 20,000 times as long as they are thick.
    Random random(6);
    const auto anyEdge = [&](float size) {
        const Vec3 edge = random.onSphere(size);
        return Vec3{std::round(edge.x), std::round(edge.y), std::round(edge.z)};
    };
    for (std::uint32_t i = 0; i < 40; ++i) {
        const Vec3 a = anyEdge(i % 2 == 0 ? 20'000 : 200'000);
        const Vec3 b = anyEdge(i % 4 < 2 ? 20 : 10'000);
        const Vec3 across = cross(a, b) * (10 / length(cross(a, b)));
        const Vec3 c{std::round(across.x), std::round(across.y), std::round(across.z)};
        std::vector<Vec3> corners;
        for (const Vec3& base : {Vec3{}, a, b, a + b}) {
            corners.push_back(base / 1024);
            corners.push_back((base + c) / 1024);
        }
        const auto exact = [](const Vec3& v) { return fromApi(Pos3(v)) / 1024.0; };
        const double volume = dot(cross(exact(a), exact(b)), exact(c));
        CAPTURE(i);
        const Pieces pieces = fracture(Hull{corners}, anyFractureOptions(random, 40)).value();
        CHECK(std::abs(statedVolume(pieces) / volume - 1) < 1e-12);
        CHECK(std::abs(volumeFromFaces(pieces) / volume - 1) < 1e-7);
    }
}

TEST_CASE("The pieces of 1,000 fractures fill their shapes, and cook to hulls of their own size") {
    Random random(1);
    double worstSum = 0;
    double worstHull = 0;
    for (std::uint32_t i = 0; i < 1000; ++i) {
        CAPTURE(i);
        const Geometry shape = shapeToBreak(random, i);
        const double whole = volumeFromFaces(fracture(shape, {.count = 1}).value());
        REQUIRE(whole == Approx(shape.volume()).epsilon(1e-4));
        const Pieces pieces = fracture(shape, anyFractureOptions(random, 20)).value();
        worstSum = std::max(worstSum, std::abs(statedVolume(pieces) / whole - 1));
        for (const Piece& piece : pieces) {
            const Result<Geometry> hull = cook(piece);
            REQUIRE((hull && !hull->report().simplified));
            worstHull = std::max(worstHull, std::abs(hull->volume() / piece.volume - 1));
            REQUIRE(length(hull->massProperties().center) < 1e-3f);
        }
    }
    CHECK(worstSum < 1e-12);
    CHECK(worstHull < 2e-3);  // The thinnest plates are 1 mm thick, and a hull's tolerance there is up to 16 µm.
}

TEST_CASE("Each of 16,000 points in a shape is in exactly one piece, and one outside is in none") {
    Random random(2);
    for (std::uint32_t i = 0; i < 16; ++i) {
        const Geometry shape = shapeToBreak(random, i);
        const Piece whole = fracture(shape, {.count = 1}).value()[0];
        const Pieces pieces = fracture(shape, anyFractureOptions(random, 60)).value();
        const auto anyVertex = [&] {
            return fromApi(whole.vertices[random.below(static_cast<std::uint32_t>(whole.vertices.size()))]);
        };
        int wrong = 0;
        for (int inside = 0; inside < 1000;) {
            Double3 point = fromApi(whole.position);
            for (int term = 0; term < 3; ++term) {
                const double weight = random.between(0, 0.7f);
                point += anyVertex() * weight;
            }
            const int expected = pieceHolds(whole, point) ? 1 : 0;
            const auto holders = std::count_if(pieces.begin(), pieces.end(),
                                               [&](const Piece& piece) { return pieceHolds(piece, point); });
            inside += expected;
            wrong += holders == expected ? 0 : 1;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("Pieces are closed, and meet face to face") {
    Random random(3);
    for (std::uint32_t i = 0; i < 18; ++i) {
        const Geometry shape = shapeToBreak(random, i);
        const Pieces pieces = fracture(shape, anyFractureOptions(random, 100)).value();
        for (std::uint32_t number = 0; number < pieces.size(); ++number) {
            const Piece& piece = pieces[number];
            REQUIRE(isClosedPiece(piece));
            REQUIRE(piece.neighbors.size() == piece.faces.size());
            for (std::size_t face = 0; face < piece.faces.size(); ++face) {
                if (piece.neighbors[face] == noIndex)
                    continue;
                const Piece& other = pieces.at(piece.neighbors[face]);
                const auto back = std::find(other.neighbors.begin(), other.neighbors.end(), number);
                REQUIRE(back != other.neighbors.end());
                const auto backFace = static_cast<std::size_t>(back - other.neighbors.begin());
                REQUIRE(length(doubleAreaOf(piece, face) + doubleAreaOf(other, backFace)) < 1e-12);
            }
        }
    }
}

TEST_CASE("A count of 1 returns the shape") {
    const Piece box = fracture(Box{{1, 2, 3}}, {.count = 1}).value().at(0);
    CHECK(box.position == Pos3{});
    CHECK(box.volume == 48);
    CHECK(box.vertices.size() == 8);
    CHECK(box.neighbors == std::vector<std::uint32_t>(6, noIndex));

    const Piece wedge = fracture(Hull{{{4, 0, 0}, {8, 0, 0}, {4, 4, 0}, {4, 0, 3}}}, {.count = 1}).value().at(0);
    CHECK(wedge.position == Pos3{5, 1, 0.75});
    CHECK(wedge.volume == 8);
}

TEST_CASE("No piece is a sliver, also among 10,000 round an impact") {
    const Pieces pieces = fracture(Box{}, {.count = 10'000, .impact = Vec3{0.1f, 0, 0}}).value();
    CHECK(std::abs(statedVolume(pieces) - 1) < 1e-12);
    // A cell holds a ball whose radius is an eighth of the spacing, or at a corner an eighth of that ball.
    const double least = 4 * detail::pi / 3 / 512 / 8 / 10'000;
    CHECK(std::all_of(pieces.begin(), pieces.end(), [&](const Piece& piece) { return piece.volume > least; }));
}

TEST_CASE("Pieces gather round an impact") {
    const Vec3 impact{1, 0.5f, 0.05f};
    const auto countNear = [&](const FractureOptions& options) {
        const Pieces pieces = fracture(Box{{2, 1.5f, 0.05f}}, options).value();
        return std::count_if(pieces.begin(), pieces.end(),
                             [&](const Piece& piece) { return length(piece.position - Pos3(impact)) < 0.5f; });
    };
    const auto even = countNear({.count = 400});  // The disc is 6.5% of the wall.
    const auto gathered = countNear({.count = 400, .impact = impact});
    CHECK((even > 13 && even < 39));
    CHECK(gathered > 3 * even);
    CHECK(countNear({.count = 400, .impact = impact, .impactRadius = 3}) < gathered / 2);
    CHECK(countNear({.count = 400, .impact = Vec3{1000, 0, 0}}) < 39);
}

TEST_CASE("A piece keeps more vertices than a hull's default budget") {
    Random random(4);
    const Hull ball{.points = pointsOnSphere(random, 200), .maxVertices = 200};
    for (const Piece& half : fracture(ball, {.count = 2}).value()) {
        const Geometry hull = cook(half).value();
        CHECK(hull.report().vertices > 64);
        CHECK(hull.volume() == Approx(half.volume).epsilon(1e-5));
    }
}

TEST_CASE("A seed gives the same pieces on every machine") {
    Random random(5);
    const Hull rock{pointsOnSphere(random, 32)};
    const Hull plate{cornersOfTurnedBox(random, {1, 0.01f, 2})};
    const std::uint64_t box = hashOfPieces(fracture(Box{}, {.count = 12, .seed = 7}).value());
    CHECK(box == 0x5C492593253FE65E);
    CHECK(box != hashOfPieces(fracture(Box{}, {.count = 12, .seed = 8}).value()));
    CHECK(hashOfPieces(fracture(rock, {.count = 50, .seed = 1, .impact = Vec3{0, 1, 0}}).value()) ==
          0xA3D314AA8C3B6D77);
    CHECK(hashOfPieces(fracture(plate, {.count = 30, .seed = 2}).value()) == 0x47B69FDDF17F630D);
}

TEST_CASE("Fracture refuses bad input by name") {
    using enum ErrorCode;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    checkFractureError(fracture(Box{}, {.count = 0}), InvalidArgument, "FractureOptions.count");
    checkFractureError(fracture(Box{}, {.count = limits::maxPieces + 1}), LimitExceeded, "FractureOptions.count");
    checkFractureError(fracture(Box{{0.001f, 0.001f, 0.001f}}, {.count = 100}), LimitExceeded, "give fewer");
    checkFractureError(fracture(Box{}, {.impact = Vec3{0, nan, 0}}), InvalidArgument, "FractureOptions.impact");
    checkFractureError(fracture(Box{}, {.impactRadius = -1}), InvalidArgument, "FractureOptions.impactRadius");
    checkFractureError(fracture(Box{{1, -1, 1}}), InvalidArgument, "Box.halfExtents.y");
    checkFractureError(fracture(Box{{100, 0.0001f, 100}}), DegenerateGeometry, "too thin");
    checkFractureError(fracture(Hull{}), DegenerateGeometry, "Hull.points");
    checkFractureError(fracture(Geometry{}), InvalidArgument, "null");
    checkFractureError(fracture(cook(Sphere{}).value()), InvalidArgument, "sphere");
    checkFractureError(cook(Piece{}), DegenerateGeometry, "Piece.vertices");
    checkFractureError(cook(Piece{.vertices = {{0, 0, 0}, {nan, 0, 0}}}), InvalidArgument, "Piece.vertices[1]");
}

}  // namespace keel::test

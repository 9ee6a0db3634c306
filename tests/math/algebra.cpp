#include "math/aabb.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <Eigen/Geometry>

using namespace keel;
using namespace keel::detail;
using test::Random;

namespace {

constexpr int trials = 1000;

Eigen::Vector3d toEigen(const Float3& v) { return {v.x, v.y, v.z}; }
Eigen::Quaterniond toEigen(const Rotation& q) { return Eigen::Quaterniond(q.w, q.v.x, q.v.y, q.v.z).normalized(); }
double error(const Float3& found, const Eigen::Vector3d& expected) { return (toEigen(found) - expected).norm(); }

Transform randomTransform(Random& random) { return {toMatrix(fromApi(random.rotation())), fromApi(random.inCube(1))}; }

}  // namespace

TEST_CASE("Quaternions and their matrices turn vectors as Eigen's do") {
    Random random(1);
    for (int trial = 0; trial < trials; ++trial) {
        const Rotation a = fromApi(random.rotation());
        const Rotation b = fromApi(random.rotation());
        const Float3 v = fromApi(random.onSphere());
        REQUIRE(error(rotate(a, v), toEigen(a) * toEigen(v)) < 1e-6);
        REQUIRE(error(unrotate(a, v), toEigen(a).inverse() * toEigen(v)) < 1e-6);
        REQUIRE(error(toMatrix(a) * toMatrix(b) * v, toEigen(a) * toEigen(b) * toEigen(v)) < 2e-6);
        REQUIRE(transposeTimes(toMatrix(a), v) == transposed(toMatrix(a)) * v);
        REQUIRE(toEigen(a * conjugate(b)).angularDistance(toEigen(a) * toEigen(b).inverse()) < 1e-6);
        REQUIRE(toEigen(fromMatrix(toMatrix(a))).angularDistance(toEigen(a)) < 1e-6);
        REQUIRE(toEigen(blend(a, b, 0.5f)).angularDistance(toEigen(a).slerp(0.5, toEigen(b))) < 1e-6);
    }
}

TEST_CASE("Rotation vectors go there and back, from tiny turns to nearly half a turn") {
    Random random(2);
    for (int trial = 0; trial < trials; ++trial) {
        const Float3 turn = fromApi(random.onSphere(3.14f * std::pow(10.0f, -static_cast<float>(trial % 20) / 2)));
        const Rotation q = fromRotationVector(turn);
        const Eigen::AngleAxisd expected(toEigen(turn).norm(), toEigen(turn).normalized());
        REQUIRE(toEigen(q).angularDistance(Eigen::Quaterniond(expected)) < 3e-7 * expected.angle());
        REQUIRE(length(toRotationVector(q) - turn) < 3e-7f * length(turn));
        REQUIRE(toRotationVector({-q.v, -q.w}) == toRotationVector(q));
    }
    CHECK(toApi(fromRotationVector({})) == Quat{});
    CHECK(toRotationVector(Rotation::identity()) == Float3{});
}

TEST_CASE("A unit rotation keeps its bits, and any other is normalised") {
    const Quat unit = Random(3).rotation();
    CHECK(toApi(unitRotation(unit)) == unit);
    CHECK(toApi(unitRotation({0, 4, 0, 0})) == Quat{0, 1, 0, 0});
}

TEST_CASE("A tensor stretches its principal axes, and its inverse undoes it") {
    Random random(4);
    for (int trial = 0; trial < trials; ++trial) {
        const Float3x3 axes = toMatrix(fromApi(random.rotation()));
        const Float3 values = splat(2.0f) + fromApi(random.inCube(1));
        const Symmetric3<float> tensor = fromPrincipal(axes, values);
        const Float3 v = fromApi(random.onSphere());
        for (uint32_t i = 0; i < 3; ++i)
            REQUIRE(length(tensor * axes[i] - axes[i] * values[i]) < 5e-6f);
        REQUIRE(length(inverse(tensor) * (tensor * v) - v) < 2e-6f);
    }
}

TEST_CASE("A perpendicular is square to its vector and has unit length, at the poles too") {
    Random random(5);
    for (uint32_t trial = 0; trial < trials; ++trial) {
        const Float3 n =
            trial < 6 ? Float3x3::identity()[trial % 3] * (trial < 3 ? 1.0f : -1.0f) : fromApi(random.onSphere());
        REQUIRE(std::abs(dot(perpendicular(n), n)) < 1e-6f);
        REQUIRE(length(perpendicular(n)) == Approx(1).epsilon(1e-6));
    }
}

TEST_CASE("Transforms compose and invert, and carry a box to the box round its corners") {
    Random random(6);
    for (int trial = 0; trial < trials; ++trial) {
        const Transform a = randomTransform(random);
        const Transform b = randomTransform(random);
        const Float3 point = fromApi(random.inCube(1));
        REQUIRE(length((a * b) * point - a * (b * point)) < 2e-6f);
        REQUIRE(length(toLocal(a, a * point) - point) < 3e-6f);
        REQUIRE(length(inverse(a) * point - toLocal(a, point)) < 2e-6f);

        const Aabb box = Aabb::around(point, abs(fromApi(random.inCube(1))));
        Aabb corners = Aabb::empty();
        for (const float x : {box.low.x, box.high.x})
            for (const float y : {box.low.y, box.high.y})
                for (const float z : {box.low.z, box.high.z})
                    corners = merged(corners, a * Float3{x, y, z});
        REQUIRE(contains(inflated(corners, 2e-6f), transformed(a, box)));
        REQUIRE(contains(inflated(transformed(a, box), 2e-6f), corners));
    }
}

TEST_CASE("Boxes that touch overlap, and an empty one overlaps nothing") {
    const Aabb box{{0, 0, 0}, {1, 1, 1}};
    CHECK(overlaps(box, {{1, 1, 1}, {2, 2, 2}}));
    CHECK(!overlaps(box, {{0, 1.001f, 0}, {2, 2, 2}}));
    CHECK(!overlaps(box, Aabb::empty()));
    CHECK(!contains(box, inflated(box, 0.001f)));
}

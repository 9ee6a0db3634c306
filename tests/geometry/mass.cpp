#include "support/catch.hpp"
#include "support/solids.hpp"

#include <Eigen/Geometry>

using namespace keel;
using namespace keel::detail;
using namespace keel::test;

namespace {

Eigen::Vector3d toEigen(const Double3& v) { return {v.x, v.y, v.z}; }

Eigen::Matrix3d toEigen(const Quat& q) {
    return Eigen::Quaterniond(q.w, q.x, q.y, q.z).normalized().toRotationMatrix();
}

Eigen::Matrix3d tensorOf(const MassProperties& mass) {
    const Eigen::Matrix3d axes = toEigen(mass.inertiaRotation);
    return axes * toEigen(precise(mass.inertia)).asDiagonal() * axes.transpose();
}

/// Sums small masses.
struct Integral {
    double mass = 0;
    Eigen::Vector3d first = Eigen::Vector3d::Zero();
    Eigen::Matrix3d second = Eigen::Matrix3d::Zero();

    /// Samples the solid's box at points that spread evenly (Roberts's R3 sequence).
    void add(const Solid& solid, double density, const Vec3& position = {}, const Quat& rotation = {}) {
        constexpr int samples = 40000;
        const Double3 low{-solid.reach({-1, 0, 0}), -solid.reach({0, -1, 0}), -solid.reach({0, 0, -1})};
        const Double3 size = Double3{solid.reach({1, 0, 0}), solid.reach({0, 1, 0}), solid.reach({0, 0, 1})} - low;
        const double weight = density * size.x * size.y * size.z / samples;
        for (int i = 0; i < samples; ++i) {
            const Double3 share{std::fmod(i * 0.8191725134, 1), std::fmod(i * 0.6710436067, 1),
                                std::fmod(i * 0.5497004779, 1)};
            const Double3 local = low + multiply(size, share);
            if (solid.distanceTo(local) > 0)
                continue;
            const Eigen::Vector3d point = toEigen(rotate(precise(rotation), local) + precise(position));
            mass += weight;
            first += weight * point;
            second += weight * point * point.transpose();
        }
    }

    void compareWith(const MassProperties& exact) const {
        const Eigen::Matrix3d spread = second - first * first.transpose() / mass;
        const Eigen::Matrix3d inertia = spread.trace() * Eigen::Matrix3d::Identity() - spread;
        CHECK(exact.mass == Approx(mass).epsilon(0.005));
        CHECK((toEigen(precise(exact.center)) - first / mass).norm() < 0.003);
        CHECK((tensorOf(exact) - inertia).norm() < 0.01 * inertia.norm());
    }
};

void checkSameMass(const MassProperties& a, const MassProperties& b) {
    CHECK(a.mass == Approx(b.mass).epsilon(1e-6));
    CHECK(length(precise(a.center) - precise(b.center)) < 1e-6);
    CHECK((tensorOf(a) - tensorOf(b)).norm() < 2e-6 * tensorOf(b).norm());
}

}  // namespace

TEST_CASE("Each solid's mass matches a numerical integral, alone and in a compound") {
    Random random(1);
    std::vector<Part> parts;
    Integral whole;
    for (const ShapeType type : convexTypes) {
        CAPTURE(type);
        const Solid solid = randomSolid(type, random);
        Integral alone;
        alone.add(solid, 700);
        alone.compareWith(solid.geometry.massProperties(700));

        Part& part = parts.emplace_back(Part{solid.geometry, random.inCube(1), random.rotation()});
        if (parts.size() % 2 == 0)
            part.density = random.between(100, 3000);
        whole.add(solid, part.density.value_or(700), part.position, part.rotation);
    }
    whole.compareWith(cook(Compound{parts})->massProperties(700));
}

TEST_CASE("A box, its hull and its two halves have the mass of the closed form") {
    const Vec3 center{1, -2, 3};
    const Quat turn = Random(2).rotation();
    const auto place = [&](const Double3& local) {
        return toApi(rounded(rotate(precise(turn), local) + precise(center)));
    };
    const MassProperties expected{48, center, {20, 68, 80}, turn};
    std::vector<Vec3> corners;
    for (int i = 0; i < 8; ++i)
        corners.push_back(place({(i & 1) != 0 ? 2.0 : -2.0, (i & 2) != 0 ? 1.0 : -1.0, (i & 4) != 0 ? 0.5 : -0.5}));
    const Geometry half = cook(Box{{1, 1, 0.5f}}).value();
    const Geometry halves = cook(Compound{{{half, {-1, 0, 0}}, {half, {1, 0, 0}}}}).value();
    checkSameMass(cook(Hull{.points = corners})->massProperties(6), expected);
    checkSameMass(cook(Compound{{{*cook(Box{{2, 1, 0.5f}}), center, turn}}})->massProperties(6), expected);
    checkSameMass(cook(Compound{{{halves, center, turn, {}, 6.0f}}})->massProperties(1), expected);
}

TEST_CASE("A tilted thin rod keeps its small moment, at any scale") {
    Random random(3);
    for (int trial = 0; trial < 200; ++trial) {
        const float radius = std::pow(10.0f, random.between(-4, 1));
        const Geometry rod = cook(Cylinder{radius, radius * 1e4f}).value();
        const MassProperties upright = rod.massProperties();
        const Quat turn = random.rotation();
        const MassProperties tilted = cook(Compound{{{rod, random.inCube(100), turn}}})->massProperties();
        REQUIRE(upright.inertia.x == Approx(upright.mass * radius * radius / 2));
        REQUIRE(tilted.inertia.x == Approx(upright.inertia.x).epsilon(1e-4));
        REQUIRE(tilted.inertia.z == Approx(upright.inertia.z));
        REQUIRE(toEigen(tilted.inertiaRotation).col(0).cross(toEigen(turn).col(1)).norm() < 1e-6);
    }
}

TEST_CASE("Principal moments rise, and rebuild their tensor") {
    Random random(4);
    for (int trial = 0; trial < 500; ++trial) {
        const double scale = std::pow(10.0, random.between(-30, 30));
        const double shared = random.between(1, 2);
        const Double3 moments =
            Double3{random.between(1, 2), shared, trial % 2 == 0 ? shared : random.between(1, 2)} * scale;
        const Quat turn = random.rotation();
        const PrincipalInertia found = principalInertia(fromPrincipal(toMatrix(precise(turn)), moments));
        const Eigen::Matrix3d expected = toEigen(turn) * toEigen(moments).asDiagonal() * toEigen(turn).transpose();
        REQUIRE((tensorOf({1, {}, toApi(found.moments), toApi(found.rotation)}) - expected).norm() <
                1e-6 * expected.norm());
        REQUIRE(found.moments.x <= found.moments.y);
        REQUIRE(found.moments.y <= found.moments.z);
    }
}

TEST_CASE("A diagonal tensor keeps its moments exactly") {
    CHECK(toApi(principalInertia({2, 2, 3, 0, 0, 0}).rotation) == Quat{});
    CHECK(toApi(principalInertia({}).rotation) == Quat{});
    const PrincipalInertia turned = principalInertia({3, 1, 2, 0, 0, 0});
    CHECK(turned.moments == Float3{1, 2, 3});
    CHECK(std::abs(rotate(turned.rotation, {1, 0, 0}).y) == Approx(1));
}

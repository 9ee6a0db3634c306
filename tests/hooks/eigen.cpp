#include "support/catch.hpp"
#include "support/sheets.hpp"

#include <keel/eigen.hpp>

using namespace keel;
using namespace keel::test;

TEST_CASE("Eigen's types mean what Keel's do") {
    Random random(1);
    World world;
    const Body body =
        add(world, makeRock(random, 1),
            {.position = {1e7 + 0.125, 2, 3}, .rotation = random.rotation(), .angularVelocity = {1, 2, 3}});
    const Vec3 point{1, -2, 3};
    const Pose pose = body.pose();
    CHECK((toVec3(toEigen(point)) == point && toPos3(toEigen(pose.position)) == pose.position));
    CHECK((toQuat(toEigen(pose.rotation)) == pose.rotation));
    CHECK(length(toPos3(toEigen(pose) * toEigen(point).cast<double>()) - body.toWorld(point)) < 1e-5f);
    CHECK((toPose(toEigen(pose)).position == pose.position));
    CHECK(length(rotate(toPose(toEigen(pose)).rotation, point) - rotate(pose.rotation, point)) < 1e-5f);
    const Quat turn = toQuat(Eigen::AngleAxisd(0.5, Eigen::Vector3d::UnitY()));
    CHECK(length(rotate(turn, point) - rotate(axisAngle({0, 1, 0}, 0.5f), point)) < 1e-5f);
    CHECK(toEigen(Bounds{{0, 0, 0}, {1, 2, 3}}).volume() == 6);

    const Eigen::Quaternionf q = toEigen(pose.rotation);
    const Eigen::Vector3f spin = q.conjugate() * toEigen(body.angularVelocity());
    CHECK((q * (inertiaTensor(body.massProperties()) * spin)).isApprox(toEigen(body.angularMomentum()), 1e-4f));
}

TEST_CASE("Eigen's views share Keel's memory") {
    Vec3 v{1, 2, 3};
    Pos3 p{1, 2, 3};
    Quat q{1, 2, 3, 4};
    asEigen(v) *= 2;
    asEigen(p).z() = 7;
    asEigen(q) = asEigen(q).conjugate();
    CHECK((v == Vec3{2, 4, 6} && p == Pos3{1, 2, 7} && q == Quat{-1, -2, -3, 4}));

    World world;
    const SoftBody sheet = add(world, level(3, 2));
    CHECK(
        (asEigen(sheet.positions()).cols() == 9 && toVec3(asEigen(sheet.positions()).col(5)) == sheet.positions()[5]));

    Eigen::Matrix3Xf corners(3, 4);
    corners << 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3;
    CHECK(cook(Hull{asPoints(corners)}).value().volume() == Approx(1));
}

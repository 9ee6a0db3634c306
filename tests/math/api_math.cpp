#include "support/catch.hpp"

#include <keel/math.hpp>

#include <numbers>

using namespace keel;

TEST_CASE("The API's vectors do plain arithmetic") {
    Vec3 v = Vec3{1, 2, 3} * 2 - Vec3{4, 2, 0} / 2;
    CHECK(v == Vec3{0, 3, 6});
    v += {0, 1, 0};
    v -= {0, 1, 2};
    CHECK(length(v) == 5);
    CHECK(dot(v, -v) == -25);
    CHECK(cross({1, 0, 0}, {0, 1, 0}) == Vec3{0, 0, 1});
    CHECK(length(normalized(v) - Vec3{0, 0.6f, 0.8f}) < 1e-7f);
    CHECK(normalized({}) == Vec3{});
    CHECK((v *= 4) == Vec3{0, 12, 16});
    CHECK((v /= 2) == Vec3{0, 6, 8});
}

TEST_CASE("The offset between positions keeps a millimetre at 10,000 km") {
    const Pos3 base{1e7, 0, 0};
    CHECK(((base + Vec3{0.001f, 0, 0}) - base).x == Approx(0.001).epsilon(1e-5));
    Pos3 moved = base;
    moved += {0.75f, 0, 0};
    moved -= {0.5f, 0, 1};
    CHECK(moved == Pos3{1e7 + 0.25, 0, -1});
}

TEST_CASE("The API's rotations are right-handed, and apply from the right") {
    const float quarter = std::numbers::pi_v<float> / 2;
    const Quat aboutZ = axisAngle({0, 0, 7}, quarter);
    const Quat aboutX = axisAngle({1, 0, 0}, quarter);
    CHECK(length(rotate(aboutZ, {1, 0, 0}) - Vec3{0, 1, 0}) < 1e-6f);
    CHECK(length(rotate(aboutX * aboutZ, {1, 0, 0}) - Vec3{0, 0, 1}) < 1e-6f);
    CHECK(length(rotate(inverse(aboutZ), {0, 1, 0}) - Vec3{1, 0, 0}) < 1e-6f);
    CHECK(axisAngle({}, 1) == Quat{});
}

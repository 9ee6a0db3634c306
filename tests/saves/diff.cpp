// Naming the first difference between two worlds.
#include "saves/checks.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("diff names the object, the field and both values", "[diff]") {
    static const File file = saved::makeSettled().save().value();
    const World a = loaded(file);
    World b = loaded(file);
    CHECK_FALSE(diff(a, b).value());

    SECTION("a setting") {
        b.setGravity({0, -1.25f, 0}).value();
        CHECK(differenceOf(a, b) == "the world: gravity.y is -9.5 in the first and -1.25 in the second");
    }
    SECTION("the last bit of a position, in worlds and in saves") {
        b.body({5, 1}).setPose({9e6 + 0.125, std::nextafter(3.0, 4.0), 0}).value();
        const Difference found = diff(a, b)->value();
        CHECK(found.kind == DifferenceKind::Body);
        CHECK(BodyId{found.index, found.generation} == BodyId{5, 1});
        CHECK(std::string(found.field) == "position.y");
        CHECK(std::stod(found.a) == 3);
        CHECK(std::stod(found.b) == std::nextafter(3.0, 4.0));
        CHECK(std::string(diff(file, b.save().value())->value().message) == found.message);
    }
    SECTION("the lower of two bodies") {
        b.body({5, 1}).setUserData(1).value();
        b.body({4, 1}).setMaterial({.friction = 0.125f}).value();
        CHECK(differenceOf(a, b) == "body 4: material.friction is 0.25 in the first and 0.125 in the second");
    }
    SECTION("a body that only one has") {
        b.removeBody({5, 1}).value();
        CHECK(differenceOf(a, b) == "body 5: slot is live in the first and free in the second");
    }
    SECTION("a joint's optional field") {
        auto hinge = b.jointOf<HingeJoint>({1, 1}).value();
        hinge.limits = Range{-100, 100};
        b.setJoint({1, 1}, hinge).value();
        CHECK(differenceOf(a, b) == "joint 1: limits is unset in the first and set in the second");
    }
    SECTION("a soft body's vertex") {
        b.softBody({3, 1}).setVertex(4, {78, 7, 0}).value();
        const Difference found = diff(a, b)->value();
        CHECK(found.kind == DifferenceKind::SoftBody);
        CHECK(found.index == 3);
        CHECK(std::string(found.field).starts_with("positions[4]."));
    }
    SECTION("a cache") {
        b.body({4, 1}).refilter().value();
        b.body({0, 1}).refilter().value();
        CHECK(differenceOf(a, b).starts_with("body 0: cache.searched.low.x is "));
    }
}

TEST_CASE("diff finds a changed height and a slot beyond the other's last", "[diff]") {
    World a;
    World b;
    const Heightfield flat{2, 2, 1, {0, 0, 0, 0}};
    a.addShape(flat).value();
    b.editHeightfield(b.addShape(flat).value(), {.firstRow = 1, .columns = 1, .rows = 1, .heights = {0.5f}}).value();
    CHECK(differenceOf(a, b) == "shape 0: geometry.heights[2] is 0 in the first and 0.5 in the second");
    add(b, Sphere{}, {});
    CHECK(differenceOf(a, b) == "body 0: slot is unused in the first and live in the second");
    CHECK(diff(a, b)->value().generation == 1);
    CHECK(diff(a.save().value(), File(100)).error().code == ErrorCode::FileForeign);
}

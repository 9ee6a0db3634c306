// Compounds, against their parts taken one by one.
#include "collision/contact_support.hpp"

#include <algorithm>

namespace keel::detail::contact_test {
namespace {

struct Assembly {
    std::vector<Part> parts;
    Geometry whole;

    explicit Assembly(Random& random) {
        for (const ShapeType type : convexTypes) {
            parts.push_back({randomConvex(type, random), random.inCube(1), random.rotation()});
            if (type == ShapeType::Box)
                parts.back().material = Material{.friction = 0.75f};
        }
        whole = cooked(Compound{parts});
    }

    const CompoundPart& cookedPart(uint32_t index) const { return shapeOf(whole).as<CompoundShape>().parts[index]; }
    const Geometry& geometry(uint32_t index) const { return parts[cookedPart(index).source].shape.geometry; }
};

void checkSide(const ManifoldSide& side, const Geometry& part) {
    REQUIRE(side.radius == shapeOf(part).radius);
    REQUIRE((side.material != nullptr) == (part.type() == ShapeType::Box));
}

}  // namespace

TEST_CASE("Two compounds have the contacts of their parts") {
    Random random(13);
    size_t manifoldsSeen = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Assembly a(random);
        const Assembly b(random);
        const Transform pose{randomTurn(random), fromApi(random.inCube(2))};
        const Contacts whole = contactsOf(a.whole, b.whole, pose);
        size_t expected = 0;
        float gap = huge;
        for (uint32_t pair = 0; pair < 25; ++pair) {
            const uint32_t i = pair / 5;
            const uint32_t j = pair % 5;
            const Transform& frame = a.cookedPart(i).transform;
            const Transform relative = inverse(frame) * pose * b.cookedPart(j).transform;
            const Contacts parts = contactsOf(a.geometry(i), b.geometry(j), relative);
            gap = min(
                gap, distance(convexOf(shapeOf(a.geometry(i))), convexOf(shapeOf(b.geometry(j))), relative).separation);
            if (parts.manifolds.empty())
                continue;
            ++expected;
            const auto found = std::find_if(whole.manifolds.begin(), whole.manifolds.end(),
                                            [&](const Manifold& m) { return m.a.part == i && m.b.part == j; });
            REQUIRE(found != whole.manifolds.end());
            REQUIRE(length(found->normal - frame.rotation * parts.manifolds[0].normal) < 0.01f);
            REQUIRE(length(found->points[0].onB - frame * parts.manifolds[0].points[0].onB) < 0.01f);
            checkSide(found->a, a.geometry(i));
            checkSide(found->b, b.geometry(j));
        }
        REQUIRE(whole.manifolds.size() == expected);
        REQUIRE(overlap(shapeOf(a.whole), shapeOf(b.whole), pose) == (gap < 0));
        REQUIRE((expected != 0 || (whole.clearance >= margin && whole.clearance <= gap + 1e-5f)));
        manifoldsSeen += expected;
    }
    CHECK(manifoldsSeen > 100);
}

TEST_CASE("A compound rests on a mesh that is part of a compound, and says when it needs more room") {
    const std::vector<Vec3> vertices{{-5, -5, 0}, {5, -5, 0}, {0, 5, 0}};
    const std::vector<uint32_t> indices{0, 1, 2};
    const Quat facingUp = toApi(fromRotationVector({-1.5707963f, 0, 0}));
    const std::vector<Part> floorParts{
        {cooked(Mesh{vertices, indices}), {0, 1, 0}, facingUp, Material{.friction = 0.2f}}};
    const Geometry floor = cooked(Compound{floorParts});
    const std::vector<Part> balls{{cooked(Sphere{}), {-1, 0, 0}}, {cooked(Sphere{}), {1, 0, 0}}};
    const Geometry dumbbell = cooked(Compound{balls});

    const Contacts contacts = contactsOf(floor, dumbbell, at({0, 1.49f, 0}));
    REQUIRE(contacts.manifolds.size() == 2);
    contacts.forEachPoint([](const Manifold& manifold, const ManifoldPoint& point) {
        CHECK(length(manifold.normal - Float3{0, 1, 0}) < 1e-6f);
        CHECK(length(point.onB - Float3{manifold.b.part == 0 ? -1.0f : 1.0f, 0.99f, 0}) < 1e-5f);
        CHECK(manifold.a.material->friction == 0.2f);
        CHECK(manifold.b.rollingRadius == 0.5f);
    });

    ConvexCache cache;
    const CollideInput input{&shapeOf(floor), &shapeOf(dumbbell), at({0, 1.49f, 0}), margin, &cache, nullptr};
    Manifold room[2];
    CHECK(collide(input, {}).count == 2);
    CHECK(collide(input, {room, 1}).count == 2);
    CHECK(room[0].pointCount == 1);
    CHECK(room[1].pointCount == 0);
}

}  // namespace keel::detail::contact_test

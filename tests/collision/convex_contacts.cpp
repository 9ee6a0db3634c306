// Pairs of convex shapes in random poses, against brute force.
#include "collision/contact_oracle.hpp"

namespace keel::detail::contact_test {
namespace {

float gapBetween(const Geometry& a, const Geometry& b, const Transform& bInA) {
    return distance(convexOf(shapeOf(a)), convexOf(shapeOf(b)), bInA).separation;
}

/// One pose in four has its axes all but in line with A's, where contacts are least well conditioned.
Transform poseAtGap(const Geometry& a, const Geometry& b, float gap, Random& random) {
    const Float3x3 aligned = random.below(2) == 0 ? Float3x3::identity() : lyingAlongX;
    const float wobble = std::array{0.0f, 1e-6f, 1e-3f, 0.03f}[random.below(4)];
    const Float3x3 turn = random.below(4) == 0 ? turnBy(fromApi(random.inCube(wobble))) * aligned : randomTurn(random);
    return slideToGap({turn, {}}, fromApi(random.onSphere(3)), gap,
                      [&](const Transform& pose) { return gapBetween(a, b, pose); });
}

/// Calls `check(a, b, random)` on `count` pairs of each two types.
template <class Check>
void forEachPair(int count, Check check) {
    Random random(7);
    for (const ShapeType typeA : convexTypes) {
        for (const ShapeType typeB : convexTypes) {
            for (int trial = 0; trial < count; ++trial) {
                CAPTURE(typeA, typeB, trial);
                const Geometry a = randomConvex(typeA, random);
                const Geometry b = randomConvex(typeB, random);
                check(a, b, random);
            }
        }
    }
}

void checkAgainstBruteForce(const Geometry& a, const Geometry& b, const Transform& pose) {
    const Solid solidA(a, Transform::identity());
    const Solid solidB(b, pose);
    const Contacts contacts = contactsOf(a, b, pose);
    REQUIRE(contacts.manifolds.size() == 1);
    const Manifold& manifold = contacts.manifolds[0];
    const double best = bestSeparation(solidA, solidB);
    const double along = separationAlong(solidA, solidB, convert<double>(manifold.normal));
    CAPTURE(best, along, manifold.pointCount);
    REQUIRE(abs(length(manifold.normal) - 1) < 1e-5f);

    // Two boxes prefer faces by a thousandth of their size, twice over, and when apart take the best of 15 axes.
    const bool boxes = a.type() == ShapeType::Box && b.type() == ShapeType::Box;
    const double tolerance = boxes ? 1e-3 : 2e-4;
    if (!boxes || best < 0) {
        REQUIRE(along >= best - tolerance);
        REQUIRE(abs(contacts.deepest() - along) <= tolerance);
    }
    REQUIRE(contacts.deepest() >= along - tolerance);
    contacts.forEachPoint([&](const Manifold&, const ManifoldPoint& point) {
        // A point beside the nearest one measures along that one's normal, so it is off by a share of its separation.
        // A round side that crosses an edge or another at a small angle meets it up to 0.1 rad off that normal.
        const float thinner = min(manifold.a.rollingRadius, manifold.b.rollingRadius);
        const float aside = 0.1f * (manifold.a.rollingRadius + manifold.b.rollingRadius);
        const double curved = manifold.pointCount == 1 ? 0 : thinner > 0 ? squared(aside) / (2 * thinner) : aside;
        const double slack = tolerance + curved + 0.35 * (abs(point.separation) + abs(along));
        REQUIRE(point.separation <= margin);
        REQUIRE(abs(solidB.heightOf(point.onB)) <= slack);
        REQUIRE(abs(solidA.heightOf(point.onB - manifold.normal * point.separation)) <= slack);
    });
}

}  // namespace

TEST_CASE("Every convex pair's depth, normal and points match brute force") {
    forEachPair(150, [](const Geometry& a, const Geometry& b, Random& random) {
        const float gap =
            std::array{0.0f, -0.002f, random.between(-0.1f, 0), random.between(0, 0.018f)}[random.below(4)];
        checkAgainstBruteForce(a, b, poseAtGap(a, b, gap, random));
    });
}

TEST_CASE("Hulls of 255 vertices match brute force") {
    Random random(2);
    const Geometry boulder = rock(random, 255);
    for (int trial = 0; trial < 20; ++trial) {
        const Geometry other = randomConvex(convexTypes[trial % 5], random);
        const float gap = random.between(-0.05f, 0.015f);
        checkAgainstBruteForce(boulder, other, poseAtGap(boulder, other, gap, random));
    }
}

TEST_CASE("A pair's clearance is at least the margin, and close to its distance but never more") {
    float meanShare = 0;
    forEachPair(40, [&](const Geometry& a, const Geometry& b, Random& random) {
        const float gap = random.between(0.04f, 0.6f);
        const Contacts contacts = contactsOf(a, b, poseAtGap(a, b, gap, random));
        REQUIRE(contacts.manifolds.empty());
        REQUIRE(contacts.clearance >= margin);
        REQUIRE(contacts.clearance <= gap + 1e-4f);
        meanShare += contacts.clearance / gap / (40 * 25);
    });
    CHECK(meanShare > 0.85f);
}

TEST_CASE("A warm cache gives the depth that a cold one does") {
    forEachPair(3, [](const Geometry& a, const Geometry& b, Random& random) {
        Caches caches;
        caches.convex = {3, {255, 7, 100}, {3, 254, 0}};  // As if left by other shapes.
        Transform pose = poseAtGap(a, b, 0, random);
        for (int step = 0; step < 100; ++step) {
            const Float3x3 turn = turnBy(fromApi(random.inCube(0.05f)));
            const float gap = random.between(-0.02f, 0.015f);
            pose = slideToGap({turn * pose.rotation, {}}, normalized(pose.position) * 3.0f, gap,
                              [&](const Transform& other) { return gapBetween(a, b, other); });
            const float warm = contactsOf(a, b, pose, caches).deepest();
            REQUIRE(abs(warm - contactsOf(a, b, pose).deepest()) < 1e-4f);
        }
    });
}

TEST_CASE("Shapes with their centres together, or nearly, get a finite contact that would part them") {
    forEachPair(12, [](const Geometry& a, const Geometry& b, Random& random) {
        const Float3x3 turn = random.below(2) == 0 ? Float3x3::identity() : randomTurn(random);
        const Transform pose{turn, fromApi(random.inCube(std::array{0.0f, 1e-20f, 1e-6f, 0.05f}[random.below(4)]))};
        for (const Geometry& other : {a, b}) {
            const Contacts contacts = contactsOf(a, other, pose);
            REQUIRE(contacts.manifolds.size() == 1);
            const Double3 normal = convert<double>(contacts.manifolds[0].normal);
            const Solid solidA(a, Transform::identity());
            const Solid solidB(other, pose);
            REQUIRE(abs(length(normal) - 1) < 1e-5);
            REQUIRE(separationAlong(solidA, solidB, normal) >= bestSeparation(solidA, solidB) - 2e-3);
            REQUIRE(contacts.deepest() < -0.05f);
            contacts.forEachPoint([](const Manifold&, const ManifoldPoint& point) { REQUIRE(isFinite(point.onB)); });
        }
    });
}

TEST_CASE("Convex shapes overlap exactly when brute force says so") {
    forEachPair(20, [](const Geometry& a, const Geometry& b, Random& random) {
        const float gap = std::array{-0.1f, -0.002f, 0.002f, 0.1f}[random.below(4)];
        const Transform pose = poseAtGap(a, b, gap, random);
        const double truth = bestSeparation(Solid(a, Transform::identity()), Solid(b, pose));
        REQUIRE(overlap(shapeOf(a), shapeOf(b), pose) == (truth < 0));
    });
}

}  // namespace keel::detail::contact_test

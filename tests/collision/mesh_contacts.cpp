// Convex shapes against meshes and heightfields.
#include "collision/contact_oracle.hpp"

#include <algorithm>

namespace keel::detail::contact_test {
namespace {

/// A square grid, as both a heightfield and a mesh.
struct Ground {
    uint32_t samples;
    float cellSize;
    std::vector<float> heights;
    std::vector<Vec3> vertices;
    std::vector<uint32_t> indices;

    template <class HeightAt>
    Ground(uint32_t count, float size, HeightAt heightAt) : samples(count), cellSize(size) {
        for (uint32_t i = 0; i < count * count; ++i) {
            const uint32_t row = i / count;
            const float x = static_cast<float>(i % count) * size;
            const float z = static_cast<float>(row) * size;
            heights.push_back(heightAt(x, z));
            vertices.push_back({x, heights.back(), z});
            if (i % count + 1 < count && row + 1 < count)
                indices.insert(indices.end(), {i, i + count, i + count + 1, i, i + count + 1, i + 1});
        }
    }

    Geometry mesh() const { return cooked(Mesh{.vertices = vertices, .indices = indices}); }
    Geometry field() const {
        return cooked(Heightfield{.columns = samples, .rows = samples, .cellSize = cellSize, .heights = heights});
    }

    /// Calls `visit(corners)` for the triangles within a metre or so of `place`, seen from above.
    template <class Visit>
    void forEachNear(const Float3& place, Visit visit) const {
        for (size_t i = 0; i < indices.size(); i += 3) {
            const std::array corners{fromApi(vertices[indices[i]]), fromApi(vertices[indices[i + 1]]),
                                     fromApi(vertices[indices[i + 2]])};
            const Float3 offset = abs((corners[0] + corners[1] + corners[2]) / 3.0f - place);
            if (max(offset.x, offset.z) < 0.9f + cellSize * 0.7f)
                visit(corners);
        }
    }

    /// From the nearest triangle, each taken alone.
    float gapTo(const Geometry& body, const Transform& pose) const {
        float least = huge;
        forEachNear(pose.position, [&](const std::array<Float3, 3>& corners) {
            const Float3 triangle[3] = {corners[0], corners[1], corners[2]};
            least = min(least, distance(convexOf(triangle), convexOf(shapeOf(body)), pose, 0.03f).separation);
        });
        return least;
    }

    /// Lowers the body from above until it is `gap` from the ground.
    Transform place(const Geometry& body, Transform pose, float gap) const {
        pose.position.y = 2;
        for (int step = 0; step < 12; ++step)
            pose.position.y -= gapTo(body, pose) - gap;
        return pose;
    }
};

Ground flatGround(float cellSize = 0.5f) {
    return {static_cast<uint32_t>(8 / cellSize) + 1, cellSize, [](float, float) { return 0.0f; }};
}

Ground bumpyGround(Random& random, float bump = 0.08f) {
    return {17, 0.5f, [&](float x, float) { return 0.05f * x + random.between(-bump, bump); }};
}

/// Runs along Z at x = 4, where it is at height 0.
Ground ridgeGround(float slope) {
    return {17, 0.5f, [=](float x, float) { return -slope * abs(x - 4); }};
}

Transform randomPose(Random& random) { return {randomTurn(random), {random.between(2, 6), 0, random.between(2, 6)}}; }

Transform restOnPlane(const Geometry& body, Transform pose, const Float3& normal, float gap) {
    pose.position += normal * (gap + static_cast<float>(Solid(body, pose).extent(convert<double>(-normal))));
    return pose;
}

void requireSame(const Contacts& a, const Contacts& b) {
    REQUIRE(a.manifolds.size() == b.manifolds.size());
    for (size_t i = 0; i < a.manifolds.size(); ++i) {
        REQUIRE(a.manifolds[i].normal == b.manifolds[i].normal);
        REQUIRE(a.manifolds[i].pointCount == b.manifolds[i].pointCount);
        for (uint32_t j = 0; j < a.manifolds[i].pointCount; ++j)
            REQUIRE(a.manifolds[i].points[j].onB == b.manifolds[i].points[j].onB);
    }
}

}  // namespace

TEST_CASE("A body anywhere on a flat grid sees only the face normal, at its true depth") {
    const float slope = GENERATE(0.0f, 0.3f);
    const float cellSize = GENERATE(0.125f, 0.5f);
    const Ground ground(static_cast<uint32_t>(8 / cellSize) + 1, cellSize, [&](float x, float) { return slope * x; });
    const Float3 normal = normalized(Float3{-slope, 1, 0});
    const Float3x3 tilt{cross(normal, {0, 0, 1}), normal, {0, 0, 1}};
    const Geometry surfaces[] = {ground.mesh(), ground.field()};
    Random random(4);
    for (uint32_t trial = 0; trial < 1500; ++trial) {
        const Geometry body = randomConvex(convexTypes[trial % 5], random);
        Transform pose = randomPose(random);
        const Float3x3 heading = tilt * turnBy(up * (random.below(2) == 0 ? 0 : random.between(0, 6)));
        pose.rotation = std::array{pose.rotation, heading, heading * lyingAlongX,
                                   turnBy(fromApi(random.inCube(0.03f))) * heading}[random.below(4)];
        pose.position = random.below(4) == 0 ? Float3{4, 0, 4} : pose.position;  // Right over a vertex.
        const float gap = std::array{0.0f, random.between(-0.005f, 0), random.between(-0.06f, 0.019f)}[random.below(3)];
        pose.position.y = slope * pose.position.x;
        const Contacts contacts = contactsOf(surfaces[trial % 2], body, restOnPlane(body, pose, normal, gap));
        CAPTURE(slope, cellSize, trial, body.type(), gap);
        REQUIRE(contacts.manifolds.size() <=
                (gap > -margin ? 1 : 2));  // Deeper, several of its faces are in the ground.
        for (const Manifold& manifold : contacts.manifolds)
            REQUIRE(length(manifold.normal - normal) <= (slope == 0 ? 1e-7f : 1e-5f));
        REQUIRE(abs(contacts.deepest() - gap) < 1e-4f);
    }
}

TEST_CASE("A box that lies on many triangles is held at its four corners") {
    const Geometry floor = flatGround(GENERATE(0.125f, 0.5f)).mesh();
    const Transform pose{turnBy({0, 0.4f, 0}), {4.1f, GENERATE(0.499f, 0.46f), 3.9f}};
    const Contacts contacts = contactsOf(floor, cooked(Box{}), pose);
    REQUIRE(contacts.manifolds.size() == 1);
    REQUIRE(contacts.manifolds[0].pointCount == 4);
    contacts.forEachPoint([&](const Manifold&, const ManifoldPoint& point) {
        CHECK(length(abs(toLocal(pose, point.onB)) - splat(0.5f)) < 1e-4f);
    });
}

TEST_CASE("On bumpy ground, the deepest contact matches brute force over the triangles") {
    Random random(5);
    const Ground ground = bumpyGround(random, GENERATE(0.02f, 0.15f));
    const Geometry mesh = ground.mesh();
    const Geometry field = ground.field();
    for (uint32_t trial = 0; trial < 200; ++trial) {
        const Geometry body = randomConvex(convexTypes[trial % 5], random);
        const Transform start = randomPose(random);
        const Transform pose = ground.place(body, start, random.between(-0.003f, 0));
        const Solid solid(body, pose);
        double truth = 1e30;
        ground.forEachNear(pose.position, [&](const std::array<Float3, 3>& corners) {
            const Solid triangle(corners);
            const Double3 normal = normalized(convert<double>(cross(corners[1] - corners[0], corners[2] - corners[0])));
            if (separationAlong(triangle, solid, normal) < 0)
                truth = min(truth, bestSeparation(triangle, solid));
        });
        CAPTURE(trial, body.type(), truth);
        for (const Geometry& surface : {mesh, field}) {
            const Contacts contacts = contactsOf(surface, body, pose);
            REQUIRE(abs(contacts.deepest() - truth) < 5e-4);
            REQUIRE(overlap(shapeOf(surface), shapeOf(body), pose));
            REQUIRE(!overlap(shapeOf(surface), shapeOf(body), {pose.rotation, pose.position + up * 0.01f}));
        }
    }
}

TEST_CASE("A body sunk in bumpy ground is pushed up, by about its depth") {
    Random random(6);
    const Ground ground = bumpyGround(random, GENERATE(0.02f, 0.1f));
    const Geometry mesh = ground.mesh();
    const Geometry slender[] = {cooked(Box{{0.01f, 0.5f, 0.01f}}), cooked(Capsule{0.01f, 0.5f}),
                                cooked(Cylinder{0.01f, 0.5f}), cooked(Box{{0.5f, 0.03f, 0.15f}})};
    for (uint32_t trial = 0; trial < 900; ++trial) {
        const Geometry body = trial % 9 < 5 ? randomConvex(convexTypes[trial % 9], random) : slender[trial % 9 - 5];
        Transform pose = ground.place(body, randomPose(random), 0);
        const float depth = random.between(0.005f, 0.07f);
        pose.position.y -= depth;
        if (ground.gapTo(cooked(Sphere{1e-3f}), pose) < depth + 0.01f)
            continue;  // Its centre may have gone under, and one-sided ground lets that through.
        const Contacts contacts = contactsOf(mesh, body, pose);
        CAPTURE(trial, body.type(), depth);
        REQUIRE(contacts.manifolds.size() <= 8);
        // A slender body is held where it goes in, which may be far from its deepest point. A face pushes along its own
        // normal, which is a longer way out than straight up for a point under the next face.
        REQUIRE(contacts.deepest() < (trial % 9 < 5 ? -0.3f * depth : 0));
        REQUIRE(contacts.deepest() > -depth / 0.7f);
        for (const Manifold& manifold : contacts.manifolds)
            REQUIRE(manifold.normal.y > 0.7f);
    }
}

TEST_CASE("A body along a ridge gets no normal that leans along the ridge") {
    const Ground ground = ridgeGround(GENERATE(0.1f, 1.0f));
    const Geometry surfaces[] = {ground.mesh(), ground.field()};
    Random random(8);
    for (uint32_t trial = 0; trial < 500; ++trial) {
        const Geometry body = randomConvex(convexTypes[trial % 5], random);
        Transform pose = randomPose(random);
        pose.position.x = random.between(3.8f, 4.2f);
        const Contacts contacts =
            contactsOf(surfaces[trial % 2], body, ground.place(body, pose, random.between(-0.005f, 0)));
        CAPTURE(trial, body.type());
        REQUIRE(contacts.deepest() < 1e-4f);
        for (const Manifold& manifold : contacts.manifolds)
            REQUIRE(abs(manifold.normal.z) < 1e-3f);
    }
}

TEST_CASE("A capsule across a ridge has one point, with a normal square to both") {
    const Geometry mesh = ridgeGround(0.3f).mesh();
    const float z = GENERATE(4.0f, 4.001f, 4.2f);
    const float tilt = GENERATE(0.0f, 0.02f, -0.1f);
    const Float3x3 turn = turnBy({0, 0, tilt});
    const Contacts contacts =
        contactsOf(mesh, cooked(Capsule{0.1f, 0.5f}), {turn * lyingAlongX, Float3{4, 0, z} + turn.y * 0.099f});
    REQUIRE(contacts.manifolds.size() == 1);
    const Manifold& manifold = contacts.manifolds[0];
    CHECK(manifold.pointCount == 1);
    CHECK(length(manifold.normal - turn.y) < 1e-4f);
    CHECK(contacts.deepest() == Approx(-0.001).margin(1e-5));
    CHECK(length(manifold.points[0].onB - Float3{4, 0, z}) < 0.0011f);
    CHECK(manifold.b.radius == 0.1f);
}

TEST_CASE("A spike holds a flat face at its tip") {
    const Ground ground(17, 0.5f, [](float x, float z) { return x == 4 && z == 4 ? 0.0f : -2.0f; });
    const Geometry body = GENERATE(cooked(Box{}), hullBox({0.5f, 0.5f, 0.5f}), cooked(Cylinder{}));
    const float depth = GENERATE(-0.01f, 0.002f, 0.05f);
    const Float3x3 turn = turnBy({0.1f, 0.3f, 0});
    const Contacts contacts =
        contactsOf(ground.mesh(), body, {turn, Float3{4, 0, 4} + turn * Float3{0.1f, 0.5f - depth, 0}});
    REQUIRE(contacts.manifolds.size() == 1);
    CHECK(length(contacts.manifolds[0].normal - turn.y) < 1e-4f);
    CHECK(contacts.deepest() == Approx(-depth).margin(1e-5));
}

TEST_CASE("A body that presses on a stair's riser is not thrown up on to the tread") {
    // A grid that is folded at x = 4: beyond it the tread, and before it the riser, hanging down.
    Ground stair = flatGround();
    for (Vec3& vertex : stair.vertices)
        vertex = vertex.x < 4 ? Vec3{4, vertex.x - 4, vertex.z} : vertex;
    const Geometry mesh = stair.mesh();
    Random random(9);
    for (uint32_t trial = 0; trial < 1500; ++trial) {
        const Geometry body = randomConvex(convexTypes[trial % 5], random);
        const Float3x3 upright = turnBy(fromApi(random.inCube(0.02f))) * turnBy(up * random.between(0, 6));
        const Transform start{trial % 2 == 0 ? upright : randomTurn(random),
                              {4, random.between(0, 0.1f), random.between(3, 5)}};
        const float depth = random.between(0, 0.005f);
        const Contacts contacts = contactsOf(mesh, body, restOnPlane(body, start, {-1, 0, 0}, -depth));
        CAPTURE(trial, body.type(), depth);
        REQUIRE(contacts.deepest() > -3 * depth - 1e-4f);
    }
}

TEST_CASE("Open edges and the rims of holes give edge normals") {
    const Ground ground = flatGround(2);
    const std::vector<uint32_t> holes{5};  // From (2, 2) to (4, 4).
    const Geometry field =
        cooked(Heightfield{.columns = 5, .rows = 5, .cellSize = 2, .heights = ground.heights, .holes = holes});
    const Geometry ball = cooked(Sphere{});
    CHECK(contactsOf(field, ball, at({3, 0.2f, 3})).manifolds.empty());
    const Float3 lean{-0.6f, 0.8f, 0};
    for (const auto& [surface, rim] :
         {std::pair{field, Float3{4, 0, 3}}, std::pair{ground.mesh(), Float3{0, 0, 2.01f}}}) {
        const Contacts contacts = contactsOf(surface, ball, at(rim + lean * 0.49f));
        REQUIRE(contacts.manifolds.size() == 1);
        CHECK(length(contacts.manifolds[0].normal - lean) < 1e-5f);
        CHECK(contacts.deepest() == Approx(-0.01).margin(1e-5));
    }
}

TEST_CASE("Only a two-sided mesh is solid from behind, though a sensor sees both sides") {
    const Ground ground = flatGround();
    const Geometry twoSided = cooked(Mesh{.vertices = ground.vertices, .indices = ground.indices, .twoSided = true});
    Random random(10);
    for (uint32_t trial = 0; trial < 100; ++trial) {
        const Geometry body = randomConvex(convexTypes[trial % 5], random);
        const Transform pose = restOnPlane(body, randomPose(random), -up, -0.004f);
        REQUIRE(contactsOf(ground.field(), body, pose).manifolds.empty());
        REQUIRE(overlap(shapeOf(ground.field()), shapeOf(body), pose));
        const Contacts contacts = contactsOf(twoSided, body, pose);
        REQUIRE(contacts.manifolds.size() == 1);
        REQUIRE(length(contacts.manifolds[0].normal + up) < 1e-7f);
        REQUIRE(contacts.deepest() == Approx(-0.004).margin(1e-4));
    }
}

TEST_CASE("A scaled, mirrored or turned-over mesh collides like one that was built so") {
    Random random(11);
    const Ground ground = bumpyGround(random);
    const Vec3 scale = GENERATE(Vec3{2, 0.5f, 4}, Vec3{-1, 2, 0.5f}, Vec3{-1, 1, -1}, Vec3{1, 1, -2});
    Ground source = ground;
    for (Vec3& vertex : source.vertices)
        vertex = {vertex.x / scale.x, vertex.y / scale.y, vertex.z / scale.z};
    for (size_t i = 0; i < source.indices.size() && scale.x * scale.z < 0; i += 3)
        std::swap(source.indices[i], source.indices[i + 1]);
    const Geometry scaled = cooked(Scaled{source.mesh(), scale});
    std::reverse(source.indices.begin(), source.indices.end());
    const Geometry backward =
        cooked(Scaled{cooked(Mesh{.vertices = source.vertices, .indices = source.indices, .twoSided = true}), scale});
    const Geometry mesh = ground.mesh();
    for (uint32_t trial = 0; trial < 100; ++trial) {
        const Geometry body = randomConvex(convexTypes[trial % 5], random);
        const Transform pose = ground.place(body, randomPose(random), -0.002f);
        const float expected = contactsOf(mesh, body, pose).deepest();
        CAPTURE(trial, body.type());
        REQUIRE(expected < 0);
        REQUIRE(abs(contactsOf(scaled, body, pose).deepest() - expected) < 1e-4f);
        REQUIRE(abs(contactsOf(backward, body, pose).deepest() - expected) < 1e-4f);
    }
}

TEST_CASE("The triangle cache changes nothing, whether or not the triangles fit in it") {
    Random random(12);
    const Ground ground = bumpyGround(random);
    const Geometry mesh = ground.mesh();
    const Geometry body = GENERATE(cooked(Box{{0.3f, 0.3f, 0.3f}}), cooked(Box{{1.5f, 0.3f, 1.5f}}));
    Caches caches;
    for (Transform pose = at({2, 0.3f, 3}); pose.position.x < 6; pose.position += {0.02f, 0.001f, 0.01f}) {
        const Contacts warm = contactsOf(mesh, body, pose, caches);
        REQUIRE(!warm.manifolds.empty());
        requireSame(warm, contactsOf(mesh, body, pose));
    }
}

TEST_CASE("Triangles of different materials get manifolds of their own") {
    const Ground ground = flatGround();
    const std::vector<Material> materials{{.friction = 0.1f}, {.friction = 0.9f}};
    std::vector<uint16_t> choices(ground.indices.size() / 3);
    std::fill(choices.begin() + 256, choices.end(), 1);  // From z = 4 on.
    const Geometry mesh = cooked(Mesh{ground.vertices, ground.indices, false, materials, choices});
    const Geometry field = cooked(Heightfield{17, 17, 0.5f, ground.heights, {}, materials, choices});
    for (const Geometry& surface : {mesh, field}) {
        const Contacts contacts = contactsOf(surface, cooked(Box{}), at({4.1f, 0.5f, 4.1f}));
        REQUIRE(contacts.manifolds.size() == 2);
        contacts.forEachPoint([](const Manifold& manifold, const ManifoldPoint& point) {
            CHECK((manifold.a.material->friction == 0.1f ? 4 - point.onB.z : point.onB.z - 4) > -1e-4f);
        });
    }
}

}  // namespace keel::detail::contact_test

#include "hooks/surfaces.hpp"
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/sheets.hpp"

#include <algorithm>
#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

/// All that a world drew.
struct Picture {
    Picture(const World& world, const DrawOptions& options, bool solid = false, bool instanced = false) {
        const DebugDraw renderer{keep<&Picture::lines>, keep<&Picture::points>,
                                 solid ? keep<&Picture::triangles, DrawTriangle> : nullptr,
                                 instanced ? keep<&Picture::shapes, DrawShape> : nullptr, this};
        world.draw(renderer, options).value();
    }

    template <auto List, class Item>
    static void keep(void* picture, const Item& item) {
        (static_cast<Picture*>(picture)->*List).push_back(item);
    }

    std::vector<Face> faces(DrawLayer layer) const {
        std::vector<Face> found;
        for (const DrawTriangle& triangle : triangles) {
            if (triangle.layer == layer)
                found.push_back({triangle.corners[0], triangle.corners[1], triangle.corners[2]});
        }
        return found;
    }

    /// Both ends of each of a layer's lines.
    std::vector<Vec3> ends(DrawLayer layer) const {
        std::vector<Vec3> found;
        for (const DrawLine& line : lines) {
            if (line.layer == layer)
                found.insert(found.end(), {line.from, line.to});
        }
        return found;
    }

    bool reaches(DrawLayer layer, Vec3 point) const {
        const std::vector<Vec3> all = ends(layer);
        return std::any_of(all.begin(), all.end(), [&](Vec3 end) { return length(end - point) < 1e-4f; });
    }

    std::vector<DrawLine> lines;
    std::vector<DrawPoint> points;
    std::vector<DrawTriangle> triangles;
    std::vector<DrawShape> shapes;
};

constexpr DrawOptions everyLayer{.contacts = true, .bounds = true, .centersOfMass = true, .velocities = true};

/// Something for every layer, round `center`.
void addGallery(World& world, Pos3 center) {
    Random random(4);
    add(world, toMesh(bumpyBowl(random)), {.type = BodyType::Static, .position = center + Vec3{-6, -1, -6}});
    add(world, bumpyBowl(random),
        {.type = BodyType::Static, .position = center + Vec3{0, -9, 0}, .rotation = random.rotation()});
    float x = -3;
    BodyId last;
    for (const ShapeId shape : addEveryShape(world, random)) {
        const BodyDef def{.shape = shape,
                          .position = center + Vec3{x++, 0.25f, 0},
                          .rotation = random.rotation(),
                          .linearVelocity = {0, -1, 0}};
        last = world.addBody(def).value();
    }
    world.addJoint(BallJoint{.b = last, .anchor = center + Vec3{3, 1, 0}, .cone = 1.0f}).value();
    add(world, Sphere{}, {.type = BodyType::Static, .position = center + Vec3{0, 3, 0}, .sensor = true});
    add(world, Box{{1, 1, 1}}, {.type = BodyType::Static, .position = center + Vec3{0, 8, 0}, .fluid = Fluid{}});
    add(world, level(4, 1, {.position = center + Vec3{0, 5, 0}, .pinned = {0}}));
}

}  // namespace

TEST_CASE("A drawn body is its shape at its interpolated pose") {
    Random random(2);
    World shapes;
    for (const ShapeId id : addEveryShape(shapes, random)) {
        World world;
        const Geometry shape = shapes.geometryOf(id).value();
        const Body body = add(world, shape, {.linearVelocity = {30, 0, 0}, .angularVelocity = {9, 8, 7}});
        run(world, 2);
        const DrawOptions options{.origin = {1, 2, 3}, .fraction = 0.25f, .bounds = true};
        const Pose pose = body.interpolatedPose(0.25f);
        const Picture solid(world, options, true);
        const std::vector<Face> drawn = solid.faces(DrawLayer::Shapes);
        const std::vector<Face> own = facesOf(triangulate(shape, {.segments = options.segments}).value());
        REQUIRE(drawn.size() == own.size());
        const auto isOnShape = [&](Vec3 point) {
            const Vec3 local = rotate(inverse(pose.rotation), options.origin + point - pose.position);
            return std::any_of(own.begin(), own.end(), [&](const Face& face) {
                return std::min({length(face[0] - local), length(face[1] - local), length(face[2] - local)}) < 1e-5f;
            });
        };
        const std::vector<Vec3> wire = Picture(world, options).ends(DrawLayer::Shapes);
        CHECK((wire.size() >= 24 && std::all_of(wire.begin(), wire.end(), isOnShape)));
        CHECK(std::all_of(drawn.begin(), drawn.end(), [&](const Face& face) { return isOnShape(face[1]); }));

        const std::vector<Vec3> box = solid.ends(DrawLayer::Bounds);
        REQUIRE(box.size() == 24);
        for (const Vec3 point : wire) {
            const Vec3 low = point - box.front();
            const Vec3 high = box.back() - point;
            REQUIRE(std::min({low.x, low.y, low.z, high.x, high.y, high.z}) > -1e-5f);
        }

        const Picture whole(world, options, true, true);
        REQUIRE((whole.shapes.size() == 1 && whole.triangles.empty()));
        CHECK((whole.shapes[0].geometry == shape && whole.shapes[0].position == pose.position - options.origin));
    }
}

TEST_CASE("A wireframe has each edge of a mesh or heightfield once") {
    World world;
    addTerrain(world, makeTerrain(5, 1, [](float x, float z) { return x * z; }), GENERATE(false, true));
    CHECK(Picture(world, {}).lines.size() == 2 * 4 * 5 + 4 * 4);
}

TEST_CASE("A picture is the same 50,000 km from the origin") {
    const Pos3 far{5e7, -3e7, 4e7};
    World here;
    World there;
    addGallery(here, {});
    addGallery(there, far);
    DrawOptions moved = everyLayer;
    moved.origin = far;
    const Picture near(here, everyLayer);
    const Picture distant(there, moved);
    REQUIRE(near.lines.size() == distant.lines.size());
    // The order of the bodies follows the broadphase's tree, so each layer is compared by its distances from a point.
    for (std::uint8_t layer = 0; layer <= static_cast<std::uint8_t>(DrawLayer::Velocities); ++layer) {
        const auto distances = [&](const Picture& picture) {
            std::vector<float> found;
            for (const Vec3 end : picture.ends(DrawLayer{layer}))
                found.push_back(length(end - Vec3{1, 2, 3}));
            std::sort(found.begin(), found.end());
            return found;
        };
        const std::vector<float> a = distances(near);
        const std::vector<float> b = distances(distant);
        CHECK(std::equal(a.begin(), a.end(), b.begin(), b.end(),
                         [](float x, float y) { return std::abs(x - y) < 1e-5f; }));
    }
}

TEST_CASE("A region keeps the triangles that reach into it, and none that are far from it") {
    World world;
    addGallery(world, {});
    run(world, 10);
    const std::vector<Face> all = Picture(world, {.fraction = 0}, true).faces(DrawLayer::Shapes);
    Random random(8);
    std::size_t seen = 0;
    for (int turn = 0; turn < 20; ++turn) {
        const Vec3 low = random.inCube(4) - Vec3{2, 4, 2};
        const Vec3 high = low + Vec3{4, 5, 4};
        const auto overlaps = [&](const Face& face) {
            const auto along = [&](float Vec3::*axis) {
                const auto [least, most] = std::minmax({face[0].*axis, face[1].*axis, face[2].*axis});
                return least <= high.*axis && most >= low.*axis;
            };
            return along(&Vec3::x) && along(&Vec3::y) && along(&Vec3::z);
        };
        const std::vector<Face> culled =
            Picture(world, {.region = WorldBounds{low, high}, .fraction = 0}, true).faces(DrawLayer::Shapes);
        const auto reachesIn = [&](const Face& face) {
            return std::any_of(face.begin(), face.end(), [&](Vec3 corner) {
                return overlaps({corner, corner, corner});
            });
        };
        REQUIRE(std::all_of(culled.begin(), culled.end(), overlaps));
        REQUIRE(std::count_if(culled.begin(), culled.end(), reachesIn) ==
                std::count_if(all.begin(), all.end(), reachesIn));
        seen += culled.size();
    }
    CHECK((seen > 1000 && seen < 5 * all.size()));
}

TEST_CASE("Each switch draws its own layer, without allocating or changing the world") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    addGallery(world, {});
    run(world, 30);
    memory.refuse();
    bool DrawOptions::*const switches[] = {&DrawOptions::shapes,     &DrawOptions::sensors, &DrawOptions::water,
                                           &DrawOptions::softBodies, &DrawOptions::joints,  &DrawOptions::jointLimits,
                                           &DrawOptions::contacts,   &DrawOptions::bounds,  &DrawOptions::centersOfMass,
                                           &DrawOptions::velocities};
    for (std::size_t layer = 0; layer < std::size(switches); ++layer) {
        DrawOptions options;
        for (const auto each : switches)
            options.*each = each == switches[layer];
        const Picture picture(world, options);
        CAPTURE(layer);
        CHECK(
            (!picture.lines.empty() && picture.ends(static_cast<DrawLayer>(layer)).size() == 2 * picture.lines.size()));
        options.mask = 2;
        CHECK(Picture(world, options).lines.empty());
    }
    CHECK(world.draw({}, everyLayer));
    CHECK(world.memoryStats().refusals == 0);

    const auto meddle = [](void* context, const DrawLine&) { REQUIRE(!static_cast<World*>(context)->setGravity({})); };
    CHECK(world.draw({.line = meddle, .context = &world}, {.shapes = false}));
    for (const DrawOptions& bad : {DrawOptions{.origin = {NAN, 0, 0}}, DrawOptions{.fraction = 2},
                                   DrawOptions{.region = WorldBounds{{0, 1, 0}, {}}}, DrawOptions{.markerSize = -1},
                                   DrawOptions{.segments = 5000}, DrawOptions{.waterCells = 0}})
        CHECK(!world.draw({}, bad));
}

TEST_CASE("Each contact point is drawn once, awake or asleep") {
    World world;
    add(world, Box{{5, 0.5f, 5}}, {.type = BodyType::Static, .position = {0, -0.5, 0}, .filter = {.category = 2}});
    add(world, Box{}, {.position = {0, 0.5, 0}});
    run(world, GENERATE(3, 100));
    const Picture picture(world, {.mask = GENERATE(1U, 2U, 3U), .contacts = true});
    REQUIRE(picture.points.size() == 4);
    for (const DrawPoint& point : picture.points)
        CHECK(length(Vec3{std::abs(point.position.x), point.position.y, std::abs(point.position.z)} -
                     Vec3{0.5f, 0, 0.5f}) < 0.005f);
}

TEST_CASE("Water is drawn with the surface that bodies float on") {
    World world;
    const Fluid sea{.waves = {Wave{0.3f, 4}, Wave{0.1f, 2, {0, 0, 1}}}};
    const Body water = add(world, Box{{4, 1, 2}}, {.type = BodyType::Static, .position = {7, 0, 0}, .fluid = sea});
    run(world, 20);
    const Picture picture(world, {.fraction = 0.5f}, true);
    CHECK(volumeOf(picture.faces(DrawLayer::Water)) == Approx(64).epsilon(1e-4));  // Whole waves add nothing.
    float highest = 0;
    for (const DrawTriangle& triangle : picture.triangles) {
        if (triangle.normals[0].y <= 0)
            continue;
        const WaterSurface truth = world.waterSurface(water.id(), triangle.corners[0], 0.5f).value();
        REQUIRE((std::abs(truth.depth) < 1e-5f && length(truth.normal - triangle.normals[0]) < 1e-5f));
        highest = std::max(highest, triangle.corners[0].y);
    }
    CHECK(highest > 1.38f);

    // The cells go where the region is.
    const DrawOptions corner{.region = WorldBounds{{6, 0, 0}, {7, 2, 1}}, .waterCells = 3};
    CHECK(Picture(world, corner, true).triangles.size() == 2 * 3 * 3);
}

TEST_CASE("A soft body is drawn with its own triangles and its pins") {
    World world;
    const SoftBody flag = add(world, upright(4, 1, {.position = {0, 5, 0}, .pinned = {3}}));
    run(world, 5);
    const Picture picture(world, {}, true);
    REQUIRE(3 * picture.triangles.size() == flag.indices().size());
    for (std::size_t i = 0; i < flag.indices().size(); ++i)
        CHECK(length(Pos3(picture.triangles[i / 3].corners[i % 3]) - placeOf(flag, flag.indices()[i])) < 1e-6f);
    REQUIRE(picture.points.size() == 1);
    CHECK(length(Pos3(picture.points[0].position) - placeOf(flag, 3)) < 1e-6f);
}

TEST_CASE("A joint's limits are drawn where it stops") {
    World world = makeWorld({.gravity = {}});
    const Pos3 anchor{1, 2, 3};
    const Body body = add(world, Sphere{}, {.position = anchor, .allowSleep = false});
    const DrawOptions options{.origin = anchor, .markerSize = 1};
    // Pushes the body into a limit, and gives the place of a point on it.
    const auto stopOf = [&](Vec3 point, Vec3 force, Vec3 torque) {
        for (int step = 0; step < 120; ++step) {
            body.applyForce(force * 500).value();
            body.applyTorque(torque * 150).value();
            run(world, 1);
        }
        return body.toWorld(point) - anchor;
    };
    // The limits are taken before the body moves, so that its own needle is not among them.
    const auto checkStop = [&](Vec3 point, Vec3 force, Vec3 torque) {
        const std::vector<Vec3> marks = Picture(world, options).ends(DrawLayer::JointLimits);
        const Vec3 stop = stopOf(point, force, torque);
        CHECK(length(stop - point) > 0.2f);
        CHECK(std::any_of(marks.begin(), marks.end(), [&](Vec3 mark) { return length(mark - stop) < 0.01f; }));
    };
    const float way = GENERATE(1.0f, -1.0f);
    SECTION("hinge") {
        world.addJoint(HingeJoint{.b = body.id(), .anchor = anchor, .limits = Range{-0.4f, 1.3f}}).value();
        checkStop({0, 0, 1}, {}, {0, way, 0});
    }
    SECTION("slider") {
        world.addJoint(SliderJoint{.b = body.id(), .anchor = anchor, .limits = Range{-0.4f, 1.3f}}).value();
        checkStop({}, {way, 0, 0}, {});
    }
    SECTION("elliptical cone") {
        world.addJoint(BallJoint{.b = body.id(), .anchor = anchor, .cone = 0.4f, .crossCone = 1.1f}).value();
        checkStop({0, 1, 0}, {}, way > 0 ? Vec3{1, 0, 0} : Vec3{0, 0, 1});
    }
    SECTION("swing") {
        SixDofJoint joint{.b = body.id(), .anchor = anchor};
        (way > 0 ? joint.aboutY : joint.aboutZ).limits = Range{-0.3f, 0.9f};
        world.addJoint(joint).value();
        checkStop({1, 0, 0}, {}, way > 0 ? Vec3{0, 1, 0} : Vec3{0, 0, 1});
    }
    SECTION("rope") {
        world.addJoint(DistanceJoint{.b = body.id(), .anchor = anchor + Vec3{way, 0, 0}, .limits = Range{0, 2}})
            .value();
        checkStop({}, {-way, 0, 0}, {});
    }
    SECTION("a pulley's rope") {
        world.addJoint(PulleyJoint{.b = body.id(), .pulleyA = {0, 9, 0}, .pulleyB = {1, 9, 3}}).value();
        CHECK(Picture(world, options).reaches(DrawLayer::Joints, {0, 7, 0}));
    }
}

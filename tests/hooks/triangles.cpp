#include "hooks/surfaces.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

/// The least cosine between a corner's normal and its triangle's.
float worstAgreement(const TriangleMesh& mesh) {
    const std::vector<Face> faces = facesOf(mesh);
    float worst = 1;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const Vec3 normal = mesh.normals.at(mesh.indices[corner]);
        REQUIRE(std::abs(length(normal) - 1) < 1e-5f);
        worst = std::min(worst, dot(normal, normalized(areaNormalOf(faces[corner / 3]))));
    }
    return worst;
}

Geometry asMesh(const Geometry& solid) {
    const TriangleMesh mesh = triangulate(solid).value();
    return cook(Mesh{.vertices = mesh.vertices, .indices = mesh.indices}).value();
}

}  // namespace

TEST_CASE("A solid's triangles are closed, face out and hold its volume") {
    Random random(GENERATE(1U, 2U));
    World world;
    std::vector<ShapeId> shapes = addEveryShape(world, random);
    shapes.push_back(world.addShape(Compound{{Part{shapes[6], {1, 2, 3}, random.rotation()}, {shapes[3]}}}).value());
    for (const ShapeId id : shapes) {
        const Geometry shape = world.geometryOf(id).value();
        CAPTURE(shape.type());
        const TriangleMesh mesh = triangulate(shape, {.segments = 46}).value();
        const std::vector<Face> faces = facesOf(mesh);
        const bool flat = shape.type() == ShapeType::Box || shape.type() == ShapeType::Hull;
        CHECK(isClosed(faces));
        // A ball of n sides lacks 5 pi² / (3 n²) of its volume, to the first order: 0.71% for 48.
        CHECK(volumeOf(faces) / shape.volume() > (flat ? 0.99999 : 0.9928));
        CHECK(volumeOf(faces) / shape.volume() < 1.00001);
        CHECK(worstAgreement(mesh) > (flat ? 0.9999f : 0.99f));
        CHECK(isClosed(facesOf(triangulate(shape, {.segments = 4}).value())));
    }
}

TEST_CASE("A round shape's normals are its true ones, and its vertices are shared") {
    const TriangleMesh mesh = triangulate(cook(Capsule{2, 3}).value(), {.segments = 8}).value();
    CHECK(mesh.vertices.size() == 2 + 4 * 8);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vec3 onCore{0, mesh.vertices[i].y > 0 ? 3.0f : -3.0f, 0};
        CHECK(length(mesh.vertices[i] - onCore - mesh.normals[i] * 2) < 1e-6f);
    }
}

TEST_CASE("A mesh is shaded smoothly but for its creases, also when scaled and mirrored") {
    const Geometry cube = asMesh(cook(Box{}).value());
    const TriangleMesh sharp = triangulate(cook(Scaled{cube, {-2, 3, 4}}).value()).value();
    CHECK((sharp.vertices.size() == 24 && isClosed(facesOf(sharp))));
    CHECK(volumeOf(facesOf(sharp)) == Approx(24));
    CHECK(worstAgreement(sharp) == Approx(1));

    const TriangleMesh soft = triangulate(cube, {.creaseAngle = 2}).value();
    REQUIRE(soft.vertices.size() == 8);
    for (std::size_t i = 0; i < 8; ++i)
        CHECK(length(soft.normals[i] - normalized(soft.vertices[i])) < 1e-6f);

    const TriangleMesh ball = triangulate(asMesh(cook(Sphere{1}).value())).value();
    CHECK(ball.vertices.size() == 2 + 15 * 32);
    for (std::size_t i = 0; i < ball.vertices.size(); ++i)
        REQUIRE(dot(ball.normals[i], ball.vertices[i]) > 0.999f);
}

TEST_CASE("A heightfield's triangles are those that rays hit, without its holes") {
    Random random(3);
    Heightfield field = makeTerrain(40, 0.5f, [&](float, float) { return random.between(0, 0.3f); });
    field.holes = {0, 77, 78, 39 * 39 - 1};
    World world;
    const Body ground = add(world, field, {.type = BodyType::Static});
    const std::vector<Face> faces = facesOf(triangulate(world.geometryOf(ground.shape()).value()).value());
    CHECK(faces.size() == 2 * (39 * 39 - 4));
    for (const Face& face : faces) {
        const Vec3 middle = (face[0] + face[1] + face[2]) / 3;
        const std::optional<Hit> hit = world.castRay({middle + Vec3{0, 1, 0}, {0, -2, 0}});
        REQUIRE((hit && length(hit->point - Pos3(middle)) < 1e-5f));
        REQUIRE(dot(hit->normal, normalized(areaNormalOf(face))) > 0.9999f);
    }
}

TEST_CASE("Triangulating refuses bad input") {
    const Geometry ball = cook(Sphere{}).value();
    CHECK(triangulate({}).error().code == ErrorCode::InvalidArgument);
    CHECK(!triangulate(ball, {.segments = 3}));
    CHECK(!triangulate(ball, {.segments = 1025}));
    CHECK(!triangulate(ball, {.creaseAngle = NAN}));
    const Geometry crowd = cook(Compound{std::vector<Part>(200, Part{ball})}).value();
    CHECK(triangulate(crowd, {.segments = 1024}).error().code == ErrorCode::LimitExceeded);
}

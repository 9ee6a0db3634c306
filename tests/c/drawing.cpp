// What a renderer reads.
#include "c/twins.hpp"

using namespace keel;
using namespace keel::test;

namespace {

/// The places and colours of all that was drawn, in order.
struct Picture {
    std::vector<Vec3> places;
    std::vector<Color> colors;
    std::size_t kinds[4]{};

    bool operator==(const Picture&) const = default;
};

/// For both languages' lines, points, triangles and shapes.
template <class Item>
void paint(void* context, const Item& item) {
    auto& picture = *static_cast<Picture*>(context);
    picture.colors.push_back(as<Color>(item.color));
    if constexpr (requires { item.to; }) {
        picture.places.push_back(as<Vec3>(item.to));
        ++picture.kinds[0];
    } else if constexpr (requires { item.corners; }) {
        picture.places.insert(picture.places.end(), {as<Vec3>(item.corners[2]), as<Vec3>(item.normals[2])});
        ++picture.kinds[1];
    } else {
        picture.places.push_back(as<Vec3>(item.position));
        ++picture.kinds[requires { item.geometry; } ? 2 : 3];
    }
}

template <class Item>
void paintInC(void* context, const Item* item) {
    paint(context, *item);
}

}  // namespace

TEST_CASE("debug drawing is the C++ one") {
    Twins twins;
    twins.addFloor();
    twins.addCube({0, 0.5, 0});
    twins.step();
    const bool wholeShapes = GENERATE(false, true);

    Picture picture;
    KeelDebugDraw renderer = defaults(keelInitDebugDraw);
    renderer.line = paintInC;
    renderer.point = paintInC;
    renderer.triangle = paintInC;
    renderer.shape = wholeShapes ? paintInC<KeelDrawShape> : nullptr;
    renderer.context = &picture;
    KeelDrawOptions options = defaults(keelInitDrawOptions);
    options.origin = {1, 2, 3};
    options.contacts = true;
    keelWorldDraw(twins.c, &renderer, &options, ok());

    Picture expected;
    twins.cpp
        .draw({paint, paint, paint, wholeShapes ? paint<DrawShape> : nullptr, &expected},
              {.origin = {1, 2, 3}, .contacts = true})
        .value();
    CHECK((picture == expected));
    CHECK((picture.kinds[0] > 0 && picture.kinds[wholeShapes ? 2 : 1] > 0 && picture.kinds[3] > 0));
}

TEST_CASE("a shape's triangles") {
    const KeelCapsule capsule = defaults(keelInitCapsule);
    HeldGeometry geometry;
    keelCookCapsule(&capsule, nullptr, geometry.out(), ok());
    KeelTriangulateOptions options = defaults(keelInitTriangulateOptions);
    options.segments = 8;
    KeelTriangleMesh mesh{};
    HeldStorage storage;
    keelTriangulate(geometry, &options, &mesh, sizeof mesh, storage.out(), ok());
    const TriangleMesh expected = triangulate(cook(Capsule{}).value(), {.segments = 8}).value();
    CHECK((sameItems(mesh.vertices, expected.vertices) && sameItems(mesh.normals, expected.normals) &&
           sameItems(mesh.indices, expected.indices)));
}

TEST_CASE("moved poses are not taken unless there is room for all") {
    Twins twins;
    twins.addFloor();
    twins.addCube({0, 5, 0});
    twins.step();
    KeelMovedPose poses[2];
    std::size_t count = 0;
    CHECK(keelWorldTakeMovedPoses(twins.c, 0.5f, poses, sizeof poses[0], 1, &count, nullptr) ==
          KEEL_ERROR_INVALID_ARGUMENT);
    keelWorldTakeMovedPoses(twins.c, 0.5f, poses, sizeof poses[0], 2, &count, ok());
    const std::span<const MovedPose> expected = twins.cpp.takeMovedPoses(0.5f).value();
    REQUIRE((count == 2 && expected.size() == 2));
    CHECK((same(poses[0], expected[0]) && same(poses[1], expected[1])));
}

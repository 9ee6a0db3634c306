// Cooking, a world's shapes, and fracture.
#include "c/twins.hpp"

using namespace keel;
using namespace keel::test;

namespace {

const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0.6f, 0.6f, 0.6f}};

KeelHull hullOfCorners() {
    KeelHull hull = defaults(keelInitHull);
    hull.points = {reinterpret_cast<const KeelVec3*>(corners.data()), corners.size()};
    return hull;
}

void checkSameGeometry(const KeelGeometry* geometry, const Geometry& expected) {
    CHECK(keelGeometryType(geometry) == static_cast<KeelShapeType>(expected.type()));
    CHECK(same(keelGeometryBounds(geometry), expected.bounds()));
    CHECK(keelGeometryVolume(geometry) == expected.volume());
    CHECK(keelGeometryRadius(geometry) == expected.radius());
    CHECK(keelGeometryHalfHeight(geometry) == expected.halfHeight());
    CHECK(same(keelGeometryHalfExtents(geometry), expected.halfExtents()));
    CHECK((keelGeometryTwoSided(geometry) != 0) == expected.twoSided());
    CHECK(keelGeometryPartCount(geometry) == expected.partCount());
    KeelMassProperties mass;
    keelGeometryMassProperties(geometry, 300, &mass, sizeof mass, ok());
    CHECK(same(mass, expected.massProperties(300)));
    KeelCookReport report;
    keelGeometryReport(geometry, &report, sizeof report, ok());
    CHECK((report.vertices == expected.report().vertices && report.faces == expected.report().faces));
}

/// Cooks a definition, and adds it to a world, in both languages.
template <class C, class Def>
KeelShapeId checkShape(Twins& twins, const C& def, const Def& expected,
                       KeelStatus (*cookInC)(const C*, const KeelAllocator*, KeelGeometry**, KeelError*),
                       KeelStatus (*addInC)(KeelWorld*, const C*, KeelShapeId*, KeelError*)) {
    HeldGeometry geometry;
    cookInC(&def, nullptr, geometry.out(), ok());
    checkSameGeometry(geometry, cook(expected).value());
    KeelShapeId id{};
    addInC(twins.c, &def, &id, ok());
    CHECK(same(id, twins.cpp.addShape(expected).value()));
    CHECK(twins.alike());
    return id;
}

}  // namespace

TEST_CASE("convex shapes") {
    Twins twins;
    KeelSphere sphere = defaults(keelInitSphere);
    sphere.radius = 2;
    checkShape(twins, sphere, Sphere{2}, keelCookSphere, keelWorldAddSphere);
    KeelBox box = defaults(keelInitBox);
    box.halfExtents.y = 3;
    checkShape(twins, box, Box{{0.5f, 3, 0.5f}}, keelCookBox, keelWorldAddBox);
    KeelCapsule capsule = defaults(keelInitCapsule);
    capsule.halfHeight = 2;
    checkShape(twins, capsule, Capsule{.halfHeight = 2}, keelCookCapsule, keelWorldAddCapsule);
    KeelCylinder cylinder = defaults(keelInitCylinder);
    cylinder.radius = 2;
    checkShape(twins, cylinder, Cylinder{.radius = 2}, keelCookCylinder, keelWorldAddCylinder);
    checkShape(twins, hullOfCorners(), Hull{corners}, keelCookHull, keelWorldAddHull);
}

TEST_CASE("meshes and heightfields, with their materials") {
    Twins twins;
    KeelMaterial materials[] = {keelDefaultMaterial(), keelDefaultMaterial()};
    materials[1].friction = 0.1f;
    const std::vector<Material> expectedMaterials{{}, {.friction = 0.1f}};
    const std::uint32_t indices[] = {0, 2, 1, 0, 1, 3};
    const std::uint16_t chosen[] = {1, 0};
    KeelMesh mesh = defaults(keelInitMesh);
    mesh.vertices = hullOfCorners().points;
    mesh.indices = {indices, 6};
    mesh.twoSided = true;
    mesh.materials = {materials, 2};
    mesh.triangleMaterials = {chosen, 2};
    checkShape(twins, mesh, Mesh{corners, indices, true, expectedMaterials, chosen}, keelCookMesh, keelWorldAddMesh);

    const float heights[] = {0, 1, 2, 3, 4, 5};
    const std::uint32_t holes[] = {1};
    KeelHeightfield field = defaults(keelInitHeightfield);
    field.columns = 3;
    field.rows = 2;
    field.heights = {heights, 6};
    field.holes = {holes, 1};
    const KeelShapeId ground =
        checkShape(twins, field, Heightfield{3, 2, 1, heights, holes}, keelCookHeightfield, keelWorldAddHeightfield);

    KeelHeightfieldPatch patch = defaults(keelInitHeightfieldPatch);
    patch.firstColumn = 1;
    patch.columns = patch.rows = 2;
    patch.heights = {heights, 4};
    patch.filled = {indices, 1};
    keelWorldEditHeightfield(twins.c, ground, &patch, ok());
    const HeightfieldPatch expected{.firstColumn = 1, .columns = 2, .rows = 2, .heights = {0, 1, 2, 3}, .filled = {0}};
    twins.cpp.editHeightfield(as<ShapeId>(ground), expected).value();
    CHECK(twins.alike());
}

TEST_CASE("shapes that are made of others") {
    Twins twins;
    const KeelHull hull = hullOfCorners();
    HeldGeometry rock;
    keelCookHull(&hull, nullptr, rock.out(), ok());
    const Geometry expectedRock = cook(Hull{corners}).value();

    KeelScaled scaled = defaults(keelInitScaled);
    scaled.shape.geometry = rock;
    scaled.scale.x = -2;
    checkShape(twins, scaled, Scaled{expectedRock, {-2, 1, 1}}, keelCookScaled, keelWorldAddScaled);

    KeelPart parts[] = {keelDefaultPart(), keelDefaultPart()};
    parts[0].shape.geometry = parts[1].shape.geometry = rock;
    parts[1].position = {3, 0, 0};
    parts[1].density = {true, 50};
    parts[1].material.set = true;
    KeelCompound compound = defaults(keelInitCompound);
    compound.parts = {parts, 2};
    const Compound expected{{Part{expectedRock}, Part{expectedRock, {3, 0, 0}, {}, Material{}, 50.f}}};
    const KeelShapeId id = checkShape(twins, compound, expected, keelCookCompound, keelWorldAddCompound);

    HeldGeometry whole;
    keelWorldGeometryOf(twins.c, id, whole.out(), ok());
    const CookedPart expectedPart = cook(expected)->part(1);
    KeelCookedPart part;
    keelGeometryPart(whole, 1, &part, sizeof part, ok());
    CHECK((part.geometry == rock && part.source == expectedPart.source && same(part.position, expectedPart.position)));
    keelGeometryPart(whole, 2, &part, sizeof part, ok());
    CHECK(part.geometry == nullptr);
}

TEST_CASE("geometry lives for as long as a reference to it does") {
    CountingAllocator counting;
    const KeelAllocator allocator = inC(counting);
    const KeelHull hull = hullOfCorners();
    KeelGeometry* cooked = nullptr;
    keelCookHull(&hull, &allocator, &cooked, ok());
    Twins twins;
    KeelShapeId id{};
    keelWorldAddGeometry(twins.c, cooked, &id, ok());
    KeelGeometry* fromWorld = nullptr;
    keelWorldGeometryOf(twins.c, id, &fromWorld, ok());
    KeelGeometry* retained = keelGeometryRetain(cooked);
    CHECK((fromWorld == cooked && retained == cooked));

    KeelShapeId listed{};
    keelWorldListShapes(twins.c, &listed, 1, nullptr, ok());
    CHECK((same(listed, id) && keelWorldShapeCount(twins.c) == 1));
    keelGeometryRelease(cooked);
    keelGeometryRelease(fromWorld);
    keelWorldRemoveShape(twins.c, id, ok());
    CHECK(counting.liveBytes > 0);
    keelGeometryRelease(retained);
    CHECK(counting.liveBytes == 0);
}

TEST_CASE("fracture gives the same pieces, which can be cooked") {
    KeelFractureOptions options = defaults(keelInitFractureOptions);
    options.count = 5;
    options.seed = 7;
    options.impact = {true, {0.2f, 0.1f, 0.1f}};
    const FractureOptions how{.count = 5, .seed = 7, .impact = Vec3{0.2f, 0.1f, 0.1f}};
    const auto checkPieces = [&](auto fractureInC, const auto* shape, const std::vector<Piece>& expected) {
        KeelPiece pieces[5];
        std::size_t count = 0;
        HeldStorage storage;
        CHECK(fractureInC(shape, &options, pieces, sizeof pieces[0], 4, &count, storage.out(), nullptr) ==
              KEEL_ERROR_INVALID_ARGUMENT);
        fractureInC(shape, &options, pieces, sizeof pieces[0], 5, &count, storage.out(), ok());
        REQUIRE(count == 5);
        for (std::size_t i = 0; i < count; ++i) {
            CHECK((pieces[i].volume == expected[i].volume && same(pieces[i].position, expected[i].position)));
            CHECK((sameItems(pieces[i].vertices, expected[i].vertices) &&
                   sameItems(pieces[i].neighbors, expected[i].neighbors)));
            REQUIRE(pieces[i].faces.count == expected[i].faces.size());
            CHECK(sameItems(pieces[i].faces.data[pieces[i].faces.count - 1], expected[i].faces.back()));
        }
        Twins twins;
        checkShape(twins, pieces[4], expected[4], keelCookPiece, keelWorldAddPiece);
    };
    const KeelBox box = defaults(keelInitBox);
    const KeelHull hull = hullOfCorners();
    HeldGeometry rock;
    keelCookHull(&hull, nullptr, rock.out(), ok());
    checkPieces(keelFractureBox, &box, fracture(Box{}, how).value());
    checkPieces(keelFractureHull, &hull, fracture(Hull{corners}, how).value());
    checkPieces(keelFractureGeometry, rock.handle, fracture(cook(Hull{corners}).value(), how).value());
    CHECK(defaults(keelInitPiece).vertices.count == 0);
}

TEST_CASE("a body shatters only if there is room for its pieces' ids") {
    Twins twins;
    const KeelBodyId cube = twins.addCube({});
    KeelBodyId pieces[8];
    std::size_t count = 0;
    CHECK(keelWorldShatter(twins.c, cube, nullptr, pieces, 7, &count, nullptr) == KEEL_ERROR_INVALID_ARGUMENT);
    CHECK(twins.alike());
    keelWorldShatter(twins.c, cube, nullptr, pieces, 8, &count, ok());
    CHECK(sameItems(KeelBodyIdArray{pieces, count}, twins.cpp.shatter(as<BodyId>(cube)).value()));
    keelWorldShatter(twins.c, pieces[0], nullptr, nullptr, 0, nullptr, ok());
    twins.cpp.shatter(as<BodyId>(pieces[0])).value();
    CHECK(twins.alike());
}

#include "soak/rig/room.hpp"

#include "support/scenes.hpp"

namespace keel::soak {
namespace {

constexpr std::uint32_t groundSamples = 9;

template <class Shape>
BodyId addFixture(Scene& scene, const char* name, const Shape& shape, BodyDef def) {
    def.shape = scene.call(name, [&] { return scene.world.addShape(shape); }).value();
    return scene.call("addBody", [&] { return scene.world.addBody(def); }).value();
}

/// A cube whose triangles face inward.
Mesh roomMesh(float half, bool twoSided) {
    std::vector<Vec3> corners;
    for (int i = 0; i < 8; ++i)
        corners.push_back({(i & 1) != 0 ? half : -half, (i & 2) != 0 ? half : -half, (i & 4) != 0 ? half : -half});
    return {
        std::move(corners),
        {0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5},
        twoSided};
}

void addWalls(Scene& scene) {
    const Plan& plan = scene.plan;
    BodyDef def{.type = BodyType::Static, .position = plan.middle, .material = {scene.dice.between(0, 1)}};
    if (plan.walls == Walls::Mesh) {
        addFixture(scene, "addShape(Mesh)", roomMesh(plan.halfRoom, scene.dice.oneIn(2)), def);
        return;
    }
    std::vector<Part> parts;
    const float outer = plan.halfRoom + plan.largest;
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        const Box slab{(Vec3{1, 1, 1} - axis) * outer + axis * (plan.largest / 2)};
        for (const float side : {-1.0f, 1.0f})
            parts.push_back({cook(slab).value(), axis * (side * (outer - plan.largest / 2))});
    }
    if (plan.walls == Walls::Compound) {
        addFixture(scene, "addShape(Compound)", Compound{parts}, def);
        return;
    }
    for (const Part& part : parts) {
        def.position = plan.middle + part.position;
        addFixture(scene, "addShape(Geometry)", part.shape.geometry, def);
    }
}

float groundHeight(Scene& scene) { return scene.dice.between(0, 0.3f) * scene.plan.largest; }

void addScenery(Scene& scene) {
    const Plan& plan = scene.plan;
    Dice& dice = scene.dice;
    const float half = plan.halfRoom;
    const Heightfield field = test::makeTerrain(groundSamples, 2 * half / (groundSamples - 1),
                                                [&](float, float) { return groundHeight(scene); });
    scene.ground = addFixture(scene, "addShape(Heightfield)", field,
                              {.type = BodyType::Static, .position = plan.middle - Vec3{half, half, half}});

    Mesh ramp = test::toMesh(test::makeTerrain(3, 0.5f, [&](float x, float) { return x * dice.between(0.3f, 0.6f); }));
    ramp.twoSided = dice.oneIn(2);
    const BodyId slope =
        addFixture(scene, "addShape(Scaled)", Scaled{cook(ramp).value(), {-0.8f * half, 0.5f * half, 0.8f * half}},
                   {.type = BodyType::Static, .position = plan.middle + Vec3{0, -0.3f * half, 0}});
    scene.oneSidedRamp = ramp.twoSided ? BodyId{} : slope;

    // It stays further from the walls than a body is long, since what it squeezed against one would have to go through.
    scene.paddle = addFixture(scene, "addShape(Box)", Box{Vec3{0.6f, 0.2f, 0.1f} * plan.largest},
                              {.type = BodyType::Kinematic, .position = plan.middle + Vec3{0, 0.1f * half, 0}});
}

/// The box is wider and deeper than the room.
BodyDef waterDef(Scene& scene) {
    const Plan& plan = scene.plan;
    Dice& dice = scene.dice;
    Fluid fluid{.density = plan.density() * dice.spread(0.3f, 5),
                .damping = dice.among({0.0f, 1.0f, 3.0f, 3.0f}),
                .drag = dice.among({0.0f, 0.5f})};
    if (scene.driving) {
        fluid.flow = dice.upTo(0.3f * plan.speed());
        fluid.waves = {
            Wave{dice.between(0, 0.1f) * plan.halfRoom, dice.between(1, 4) * plan.halfRoom, dice.onSphere()}};
    }
    const float level = dice.between(-0.7f, 0.3f) * plan.halfRoom;
    return {.type = BodyType::Static, .position = plan.middle + Vec3{0, level - 2 * plan.halfRoom, 0}, .fluid = fluid};
}

}  // namespace

void addRoom(Scene& scene) {
    addWalls(scene);
    if (scene.plan.scenery)
        addScenery(scene);
    if (scene.plan.water)
        scene.water = addFixture(scene, "addShape(Box)", Box{Vec3{2, 2, 2} * scene.plan.halfRoom}, waterDef(scene));
}

void editGround(Scene& scene) {
    if (!scene.ground)
        return;
    HeightfieldPatch patch{scene.dice.below(groundSamples - 1), scene.dice.below(groundSamples - 1), 2, 2};
    patch.heights = {groundHeight(scene), groundHeight(scene), groundHeight(scene), groundHeight(scene)};
    if (scene.dice.oneIn(3))
        (scene.dice.oneIn(2) ? patch.holes : patch.filled) = {0U};
    scene.call("editHeightfield",
               [&] { return scene.world.editHeightfield(scene.world.body(scene.ground).shape(), patch); });
}

void changeWater(Scene& scene) {
    if (!scene.water)
        return;
    BodyDef def = waterDef(scene);
    def.shape = scene.world.body(scene.water).shape();
    scene.call("setBody(water)", [&] { return scene.world.setBody(scene.water, def); });
}

}  // namespace keel::soak

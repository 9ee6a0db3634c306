#include "soak/rig/soft_bodies.hpp"

#include "soak/rig/rigid_bodies.hpp"
#include "support/sheets.hpp"

#include <algorithm>

namespace keel::soak {
namespace {

constexpr std::uint32_t clothSide = 6;

SoftBodyDef anyCloth(Scene& scene, float size, SoftBodyDef def) {
    Dice& dice = scene.dice;
    if (dice.oneIn(2))
        def.pinned = dice.oneIn(2) ? test::corners(clothSide) : std::vector<std::uint32_t>{0, clothSide - 1};
    else
        def.linearVelocity = dice.upTo(scene.plan.speed() / 2);
    if (const BodyId holder = scene.nearestTo(def.position); holder && dice.oneIn(3))
        def.attachments = {{clothSide * clothSide - 2, holder}};
    return test::level(clothSide, size, std::move(def));
}

void movePin(Scene& scene, const SoftBody& body) {
    const Vec3 step = scene.dice.upTo(0.3f * scene.plan.speed() / scene.plan.stepRate);
    const Vec3 fromMiddle = test::placeOf(body, 0) + step - scene.plan.middle;
    if (scene.world.softBodyOf(body.id())->pinned.empty() || length(fromMiddle) > scene.plan.halfRoom)
        return;
    scene.call("movePin", [&] { return body.movePin(0, scene.plan.middle + fromMiddle); });
    scene.prompt(2);
}

void redefine(Scene& scene, SoftBodyId id) {
    SoftBodyDef def = scene.world.softBodyOf(id).value();
    def.damping = scene.dice.between(0, 5);
    def.selfCollision = scene.dice.oneIn(3);
    if (scene.dice.oneIn(3))
        def.pinned = {};
    scene.call("setSoftBody", [&] { return scene.world.setSoftBody(id, def); });
}

}  // namespace

void addAnySoftBody(Scene& scene) {
    const Plan& plan = scene.plan;
    Dice& dice = scene.dice;
    const float size = std::clamp(plan.largest * dice.between(0.6f, 1.6f), leastSize, mostSize);
    const std::optional<Pos3> place = scene.freePlace(0.72f * size);
    if (!place)
        return;
    const bool inflated = dice.oneIn(3);
    const float mass = dice.spread(plan.lightest, plan.heaviest);
    const float area = size * size * (inflated ? 3.0f : 1.0f);
    SoftBodyDef def{.position = *place,
                    .rotation = dice.oneIn(2) ? Quat{} : dice.rotation(),
                    .thickness = size * dice.spread(0.002f, 0.02f),
                    .selfCollision = dice.oneIn(3),
                    .softCollision = dice.oneIn(2),
                    .tearStrain = dice.maybe(dice.between(0.05f, 0.5f)),
                    .airDensity = dice.oneIn(4) ? 0 : 1.2f,
                    .material = {dice.between(0, 1), dice.oneIn(3) ? 0.5f : 0},
                    .filter = anyFilter(dice)};
    def.density = std::min(mass / (area * def.thickness), 1e6f);
    if (inflated) {
        def.pressure = std::min(dice.spread(3, 300) * mass * 9.81f / area, 1e9f);
        def = test::ball(size / 2, std::move(def), 2);
    } else {
        def = anyCloth(scene, size, std::move(def));
    }
    const char* name = inflated ? "addSoftBody(inflated)" : "addSoftBody(cloth)";
    if (const Result<SoftBodyId> id = scene.call(name, [&] { return scene.world.addSoftBody(def); }))
        scene.softBodies.push_back(*id);
}

void touchSoftBody(Scene& scene) {
    Dice& dice = scene.dice;
    if (scene.softBodies.size() < scene.plan.softBodies)
        return addAnySoftBody(scene);
    if (scene.softBodies.empty())
        return;
    const SoftBody body = scene.world.softBody(scene.softBodies[dice.below(scene.plan.softBodies)]);
    const Vec3 velocity = dice.upTo(scene.plan.speed());
    switch (dice.below(8)) {
    case 0:
        scene.call("removeSoftBody", [&] { return scene.world.removeSoftBody(body.id()); });
        return void(std::erase(scene.softBodies, body.id()));
    case 1:
        return redefine(scene, body.id());
    case 2:
        return void(scene.call("setVertex", [&] { return body.setVertex(8, test::placeOf(body, 8), velocity); }));
    case 3:
        return void(scene.call("translate", [&] { return body.translate({0, 0.01f * scene.plan.largest, 0}); }));
    case 4:
        return void(scene.call("setWind", [&] { return body.setWind(scene.driving ? velocity : Vec3{}); }));
    case 5:
        return void(scene.call("applyImpulse(soft)", [&] { return body.applyImpulse(velocity * body.mass()); }));
    default:
        return movePin(scene, body);
    }
}

}  // namespace keel::soak

#include "soak/rig/rigid_bodies.hpp"

#include "support/random_definitions.hpp"

#include <algorithm>

namespace keel::soak {
namespace {

/// Half of a side that is from an eighth of `size` to all of it.
float halfSide(Dice& dice, float size) { return std::max(size * dice.spread(0.125f, 1), leastSize) / 2; }

Box anyBox(Dice& dice, float size) { return {{size / 2, halfSide(dice, size), halfSide(dice, size)}}; }

Capsule anyCapsule(Dice& dice, float size) {
    const float radius = halfSide(dice, size);
    return {radius, std::max(size / 2 - radius, size / 20)};
}

Cylinder anyCylinder(Dice& dice, float size) {
    return dice.oneIn(2) ? Cylinder{size / 2, halfSide(dice, size)} : Cylinder{halfSide(dice, size), size / 2};
}

/// Two or three parts, which may overlap or lie apart.
Compound anyCompound(Dice& dice, float size) {
    const float partSize = std::max(0.6f * size, leastSize);
    const Geometry choices[] = {cook(anyBox(dice, partSize)).value(), cook(anyCapsule(dice, partSize)).value(),
                                cook(Sphere{halfSide(dice, partSize)}).value(),
                                cook(anyCylinder(dice, partSize)).value(),
                                cook(test::makeRock(dice, partSize / 2)).value()};
    std::vector<Part> parts(2 + dice.below(2));
    for (Part& part : parts)
        part = {choices[dice.below(5)], dice.onSphere(0.2f * size), dice.rotation()};
    return {std::move(parts)};
}

ShapeId addAnyShape(Scene& scene, float size) {
    Dice& dice = scene.dice;
    const auto add = [&](const char* name, const auto& shape) {
        return scene.call(name, [&] { return scene.world.addShape(shape); }).value();
    };
    switch (dice.below(9)) {
    case 0:
        return add("addShape(Sphere)", Sphere{size / 2});
    case 1:
        return add("addShape(Capsule)", anyCapsule(dice, size));
    case 2:
        return add("addShape(Cylinder)", anyCylinder(dice, size));
    case 3:
        return add("addShape(Hull)", test::makeRock(dice, size / 2));
    case 4:
        return add("addShape(Scaled)",
                   Scaled{cook(test::makeRock(dice, 1)).value(), {-size / 2, halfSide(dice, size), size / 2}});
    case 5:
        return add("addShape(Compound)", anyCompound(dice, size));
    case 6:
        return add("addShape(Piece)", fracture(Box{Vec3{0.5f, 0.5f, 0.5f} * size}, {3, dice.next()}).value()[0]);
    default:
        return add("addShape(Box)", anyBox(dice, size));
    }
}

void chooseOddities(BodyDef& def, Dice& dice) {
    if (dice.oneIn(4)) {
        def.linearDamping = dice.between(0, 0.5f);
        def.angularDamping = dice.between(0, 1);
    }
    if (dice.oneIn(12))
        def.gravityScale = dice.between(-0.5f, 2);
    if (dice.oneIn(12))
        def.locks = {.linearZ = dice.oneIn(2), .angularX = dice.oneIn(2), .angularY = dice.oneIn(2)};
    def.filter = anyFilter(dice);
    def.allowSleep = !dice.oneIn(30);
}

}  // namespace

Material anyMaterial(Scene& scene) {
    if (scene.dice.oneIn(2))
        return {};
    Material material = test::RandomDefinitions(scene.dice).material();
    material.surfaceVelocity = scene.driving ? material.surfaceVelocity * scene.plan.speed() : Vec3{};
    return material;
}

Filter anyFilter(Dice& dice) {
    if (!dice.oneIn(6))
        return {};
    return {.category = 1U + dice.below(3), .mask = dice.oneIn(2) ? 1U : 3U, .group = dice.among({-1, 0, 1})};
}

float reachOf(const World& world, ShapeId shape) {
    const auto [low, high] = world.geometryOf(shape)->bounds();
    return length({std::max(-low.x, high.x), std::max(-low.y, high.y), std::max(-low.z, high.z)});
}

BodyDef anyBodyDef(Scene& scene, bool apart) {
    const Plan& plan = scene.plan;
    Dice& dice = scene.dice;
    const float rank = std::clamp(dice.between(-0.1f, 1.1f), 0.0f, 1.0f);
    const float massRank = plan.massFollowsSize ? rank : std::clamp(dice.between(-0.1f, 1.1f), 0.0f, 1.0f);
    const float size = plan.smallest * Dice::power(plan.largest / plan.smallest, rank);

    BodyDef def{.shape = addAnyShape(scene, size),
                .rotation = dice.oneIn(4) ? Quat{} : dice.rotation(),
                .material = anyMaterial(scene),
                .mass = plan.lightest * Dice::power(plan.heaviest / plan.lightest, massRank)};
    const float reach = reachOf(scene.world, def.shape);
    const std::optional<Pos3> free = apart ? scene.freePlace(reach) : std::nullopt;
    def.position = free ? *free : scene.anywhere(reach);
    if (dice.oneIn(2)) {
        def.linearVelocity = dice.upTo(plan.speed());
        def.angularVelocity = dice.upTo(plan.speed() / plan.largest);
    } else if (free) {
        def.awake = !dice.oneIn(6);
    }
    chooseOddities(def, dice);
    return def;
}

}  // namespace keel::soak

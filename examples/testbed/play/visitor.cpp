#include "play/visitor.hpp"

#include <algorithm>
#include <cmath>

namespace keel::testbed {
namespace {

constexpr float handRate = 12;       // 1/s: the held point's speed, for each metre that it lags.
constexpr float handStrength = 200;  // m/s². The limit keeps a body from being forced through a wall.
constexpr float fastestPin = 8;      // m/s
constexpr double deepestFall = 200;  // m, after which the character starts again.

bool isSameHold(const Grab& a, const Grab& b) {
    return a.body == b.body && a.anchor == b.anchor && a.softBody == b.softBody && a.vertex == b.vertex;
}

Grab grabOfCorner(const SoftBodyView& body, const Hit& hit) {
    const auto placeOf = [&](std::uint32_t vertex) { return body.origin() + body.positions()[vertex]; };
    const std::uint32_t nearest = std::ranges::min(body.indices().subspan(std::size_t{3} * hit.triangle, 3), {},
                                                   [&](std::uint32_t v) { return length(placeOf(v) - hit.point); });
    return {.softBody = body.id(), .vertex = nearest, .target = placeOf(nearest)};
}

/// Motors along the world's axes move the held point, and a little friction stops the body from swinging for ever.
SixDofJoint handOn(const World& world, const Grab& grab) {
    const BodyView body = world.body(grab.body);
    const Pos3 point = body.toWorld(grab.anchor);
    const Vec3 velocity = (grab.target - point) * std::min(handRate, world.stepRate() / 2);
    const Bounds bounds = world.geometryOf(body.shape())->bounds();
    const auto along = [&](float speed) {
        return JointAxis{.limits = std::nullopt, .motor = {speed, handStrength * body.mass()}};
    };
    const JointAxis about{.limits = std::nullopt, .friction = 0.5f * body.mass() * length(bounds.max - bounds.min)};
    return {.b = grab.body,
            .anchor = point,
            .x = along(velocity.x),
            .y = along(velocity.y),
            .z = along(velocity.z),
            .aboutX = about,
            .aboutY = about,
            .aboutZ = about,
            .frameB = JointFrame{grab.anchor, inverse(body.rotation())}};
}

/// Returns whether that changed anything.
bool setPinned(World& world, const Grab& grab, bool pinned) {
    SoftBodyDef def = orThrow(world.softBodyOf(grab.softBody));
    std::vector<std::uint32_t> pins(def.pinned.begin(), def.pinned.end());
    if ((std::erase(pins, grab.vertex) > 0) == pinned)
        return false;
    if (pinned)
        pins.push_back(grab.vertex);
    def.pinned = pins;
    orThrow(world.setSoftBody(grab.softBody, def));
    return true;
}

void fire(World& world, const Shot& shot) {
    orThrow(world.addBody({.shape = orThrow(world.addShape(Sphere{shot.radius})),
                           .position = shot.origin,
                           .linearVelocity = shot.velocity,
                           .density = 7800}));
}

}  // namespace

std::optional<Grab> Grab::along(const World& world, const Ray& ray) {
    std::optional<Grab> grab;
    world.castRayAll(ray, [&](const Hit& hit) {
        if (grab)
            return;
        if (hit.softBody)
            grab = grabOfCorner(world.softBody(hit.softBody), hit);
        else if (const BodyView body = world.body(hit.body); body.type() == BodyType::Dynamic)
            grab = Grab{.body = hit.body, .anchor = body.toLocal(hit.point), .target = hit.point};
    });
    return grab;
}

std::optional<Pos3> Grab::pointIn(const World& world) const {
    if (const BodyView rigid = world.body(body); rigid.valid())
        return rigid.toWorld(anchor);
    if (const SoftBodyView soft = world.softBody(softBody); vertex < soft.positions().size())
        return soft.origin() + soft.positions()[vertex];
    return std::nullopt;
}

void Visitor::act(World& world, const Input& input) {
    const bool holds = input.grab && input.grab->pointIn(world);
    if (held_ && !(holds && isSameHold(*held_, *input.grab)))
        release(world);
    if (holds) {
        if (!held_)
            take(world, *input.grab);
        pull(world, *input.grab);
    }
    if (input.shot)
        fire(world, *input.shot);
    walk(world, input);
}

void Visitor::take(World& world, const Grab& grab) {
    if (grab.body)
        hand_ = orThrow(world.addJoint(handOn(world, grab)));
    else
        addedPin_ = setPinned(world, grab, true);
    held_ = grab;
}

void Visitor::pull(World& world, const Grab& grab) const {
    if (grab.body)
        return orThrow(world.setJoint(hand_, handOn(world, grab)));
    const Pos3 point = *grab.pointIn(world);
    const Vec3 way = grab.target - point;
    const float move = std::min(length(way) / 4, fastestPin / world.stepRate());
    orThrow(world.softBody(grab.softBody).movePin(grab.vertex, point + normalized(way) * move));
}

void Visitor::release(World& world) {
    const Grab grab = *std::exchange(held_, std::nullopt);
    if (!grab.pointIn(world))
        return;
    if (grab.body)
        orThrow(world.removeJoint(hand_));
    else if (addedPin_)
        setPinned(world, grab, false);
}

void Visitor::walk(World& world, const Input& input) {
    walkerStart_ = input.walkerStart.value_or(walkerStart_);
    if (input.walkerStart && !walker_)
        walker_ = orThrow(addCharacter(world, {.position = walkerStart_}));
    if (!walker_)
        return;
    if (input.walkerStart || walker_->position.y < walkerStart_.y - deepestFall)
        orThrow(placeCharacter(world, *walker_, walkerStart_));
    orThrow(moveCharacter(world, *walker_, input.controls.value_or(Controls{}).forCharacter()));
}

}  // namespace keel::testbed

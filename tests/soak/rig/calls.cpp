#include "soak/rig/calls.hpp"

#include "soak/rig/joints.hpp"
#include "soak/rig/rigid_bodies.hpp"
#include "soak/rig/room.hpp"
#include "soak/rig/soft_bodies.hpp"

#include <algorithm>

namespace keel::soak {
namespace {

constexpr std::uint64_t busySteps = 100;
constexpr std::uint64_t cycleSteps = 250;
constexpr float mostShotSpeed = 200;  // m/s

void addBatch(Scene& scene) {
    const BodyDef defs[] = {anyBodyDef(scene, true), anyBodyDef(scene, false)};
    BodyId ids[2];
    if (scene.call("addBodies", [&] { return scene.world.addBodies(defs, ids); }))
        scene.bodies.insert(scene.bodies.end(), ids, ids + 2);
}

void addOne(Scene& scene, bool apart) {
    const BodyDef def = anyBodyDef(scene, apart);
    if (const Result<BodyId> id = scene.call("addBody", [&] { return scene.world.addBody(def); }))
        scene.bodies.push_back(*id);
}

/// Keeps the count near the plan's.
void addOrRemove(Scene& scene) {
    World& world = scene.world;
    if (scene.bodies.size() < scene.plan.bodies)
        return scene.dice.oneIn(3) ? addBatch(scene) : addOne(scene, !scene.dice.oneIn(4));
    const BodyId ids[] = {scene.anyBody().id()};
    if (scene.dice.oneIn(2))
        scene.call("removeBody", [&] { return world.removeBody(ids[0]); });
    else
        scene.call("removeBodies", [&] { return world.removeBodies(ids); });
    std::erase(scene.bodies, ids[0]);
}

void shatterOne(Scene& scene) {
    const Body body = scene.anyBody();
    const ShapeType type = scene.world.geometryOf(body.shape())->type();
    FractureOptions cut{.count = 2 + scene.dice.below(4), .seed = scene.dice.next()};
    if (scene.dice.oneIn(2))
        cut.impact = scene.dice.upTo(reachOf(scene.world, body.shape()));
    if ((type != ShapeType::Box && type != ShapeType::Hull) || scene.bodies.size() > scene.plan.bodies + 6)
        return;
    const Geometry whole = scene.world.geometryOf(body.shape()).value();
    const Result<std::vector<Piece>> foreseen = fracture(whole, cut);
    const auto isInScale = [&](const Piece& piece) {
        return piece.volume >= leastSize * leastSize * leastSize &&
               body.mass() * piece.volume / whole.volume() >= scene.plan.heaviest / mostMassRatio;
    };
    if (!foreseen || !std::all_of(foreseen->begin(), foreseen->end(), isInScale))
        return;
    if (const auto pieces = scene.call("shatter", [&] { return scene.world.shatter(body.id(), cut); })) {
        std::erase(scene.bodies, body.id());
        scene.bodies.insert(scene.bodies.end(), pieces->begin(), pieces->end());
    }
}

void push(Scene& scene) {
    Dice& dice = scene.dice;
    const Body body = scene.anyBody();
    if (body.type() != BodyType::Dynamic)
        return;
    const Vec3 velocity = dice.upTo(scene.plan.speed());
    const Vec3 spin = dice.upTo(scene.plan.speed() / scene.plan.largest);
    const MassProperties mass = body.massProperties();
    const float leastInertia = std::min({mass.inertia.x, mass.inertia.y, mass.inertia.z});
    const Pos3 point = body.centerOfMass() + dice.upTo(std::sqrt(leastInertia / mass.mass));
    switch (dice.below(6)) {
    case 0:
        return void(scene.call("setLinearVelocity", [&] { return body.setLinearVelocity(velocity); }));
    case 1:
        return void(scene.call("setAngularVelocity", [&] { return body.setAngularVelocity(spin); }));
    case 2:
        return void(scene.call("applyImpulse", [&] { return body.applyImpulse(velocity * mass.mass, point); }));
    case 3:
        return void(scene.call("applyAngularImpulse", [&] { return body.applyAngularImpulse(spin * leastInertia); }));
    case 4:
        scene.call("applyForce", [&] { return body.applyForce(velocity * (mass.mass * 30), point); });
        return scene.prompt(1);
    default:
        scene.call("applyTorque", [&] { return body.applyTorque(spin * (leastInertia * 30)); });
        return scene.prompt(1);
    }
}

void shoot(Scene& scene) {
    const Body body = scene.anyBody();
    const Vec3 velocity = scene.dice.upTo(std::min(10 * scene.plan.speed(), mostShotSpeed));
    if (body.type() == BodyType::Dynamic && !scene.isHeld(body.id()))
        scene.call("setLinearVelocity(shot)", [&] { return body.setLinearVelocity(velocity); });
}

/// A body that is held is only nudged, since joints that cannot be met would pull for ever; and not into a wall.
void teleport(Scene& scene) {
    const Body body = scene.anyBody();
    if (body.type() != BodyType::Dynamic)
        return;
    const float reach = reachOf(scene.world, body.shape());
    Pose pose = body.pose();
    if (scene.isHeld(body.id())) {
        pose.position = pose.position + scene.dice.upTo(std::min(0.3f * reach, 1.0f));
        if (const Vec3 offset = pose.position + (body.centerOfMass() - body.position()) - scene.plan.middle;
            std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)}) > scene.plan.halfRoom)
            return;
        scene.prompt(15);
    } else {
        const std::optional<Pos3> free = scene.dice.oneIn(4) ? std::nullopt : scene.freePlace(reach);
        pose = {free ? *free : scene.anywhere(reach), scene.dice.rotation()};
    }
    scene.call("setPose", [&] { return body.setPose(pose.position, pose.rotation); });
}

void redefineBody(Scene& scene) {
    const Body body = scene.anyBody();
    if (scene.isHeld(body.id()))
        return;
    const ShapeId old = body.shape();
    const BodyDef def = anyBodyDef(scene, true);
    scene.call("setBody", [&] { return scene.world.setBody(body.id(), def); });
    if (scene.world.geometryOf(old))
        scene.call("removeShape", [&] { return scene.world.removeShape(old); });
}

void changeField(Scene& scene) {
    Dice& dice = scene.dice;
    const Body body = scene.anyBody();
    const Material material = anyMaterial(scene);
    const Filter filter = anyFilter(dice);
    const bool usual = !dice.oneIn(3);
    switch (dice.below(5)) {
    case 0:
        return void(scene.call("setMaterial", [&] { return body.setMaterial(material); }));
    case 1:
        return void(scene.call("setFilter", [&] { return body.setFilter(filter); }));
    case 2:
        return void(scene.call("setType", [&] { return body.setType(usual ? BodyType::Dynamic : BodyType::Static); }));
    case 3:
        // A held body that was left behind would come back far from its joints.
        if (!scene.isHeld(body.id()) && (body.enabled() || dice.oneIn(2)))
            scene.call("setEnabled", [&] { return body.setEnabled(usual); });
        return;
    default:
        scene.call("wake", [&] { return body.wake(); });
    }
}

void changeJoints(Scene& scene) {
    if (scene.joints.size() < scene.plan.joints)
        return addAnyJoint(scene);
    if (scene.joints.empty())
        return;
    const JointId id = scene.joints[scene.dice.below(static_cast<std::uint32_t>(scene.joints.size()))];
    if (scene.dice.oneIn(2))
        return changeMotor(scene, id);
    scene.call("removeJoint", [&] { return scene.world.removeJoint(id); });
}

void changeSurroundings(Scene& scene) {
    const Plan& plan = scene.plan;
    Dice& dice = scene.dice;
    switch (dice.below(4)) {
    case 0:
        return editGround(scene);
    case 1:
        return changeWater(scene);
    case 2: {
        const Vec3 gravity{dice.between(-2, 2), dice.between(-12, -6), 0};
        // Water that is level with the room would have no rest under a slanting gravity.
        const Vec3 allowed = plan.water ? Vec3{0, gravity.y, 0} : gravity;
        return void(scene.call("setGravity", [&] { return scene.world.setGravity(allowed); }));
    }
    default:
        const float most = plan.speed() * plan.lightest / (plan.largest * plan.largest);
        const RadialImpulse blast{scene.anywhere(0), plan.halfRoom, dice.between(-most, 3 * most)};
        scene.call("applyRadialImpulse", [&] { return scene.world.applyRadialImpulse(blast); });
    }
}

void playOnce(Scene& scene) {
    if (scene.bodies.size() < 2)
        return addOne(scene, true);
    using Turn = void (*)(Scene&);
    scene.dice.among<Turn>({addOrRemove, addOrRemove, shatterOne, push, push, push, shoot, teleport, redefineBody,
                            changeField, changeField, changeJoints, changeJoints, touchSoftBody, touchSoftBody,
                            changeSurroundings})(scene);
}

/// Starts or stops all that does work.
void setDriving(Scene& scene, bool driving) {
    World& world = scene.world;
    scene.driving = driving;
    changeWater(scene);
    for (const JointId id : scene.joints)
        changeMotor(scene, id);
    if (scene.paddle) {
        const Vec3 spin = scene.dice.upTo(driving ? scene.plan.speed() / scene.plan.largest : 0);
        scene.call("setAngularVelocity(paddle)", [&] { return world.body(scene.paddle).setAngularVelocity(spin); });
    }
    for (const SoftBodyId id : scene.softBodies) {
        const Vec3 wind = scene.dice.upTo(driving ? scene.plan.speed() : 0);
        scene.call("setWind", [&] { return world.softBody(id).setWind(wind); });
    }
    for (const BodyId id : scene.bodies) {
        Material material = world.body(id).material();
        if (std::exchange(material.surfaceVelocity, Vec3{}) != Vec3{})
            scene.call("setMaterial", [&] { return world.body(id).setMaterial(material); });
    }
}

void forgetLostJoints(Scene& scene) {
    std::erase_if(scene.joints, [&](JointId id) { return !scene.world.jointInfo(id); });
}

}  // namespace

void populate(Scene& scene) {
    addRoom(scene);
    for (std::uint32_t i = 0; i < scene.plan.bodies; ++i) {
        addOne(scene, true);
        if (i < scene.plan.softBodies)
            addAnySoftBody(scene);
    }
    while (scene.joints.size() < scene.plan.joints)
        addAnyJoint(scene);
}

void playBeforeStep(Scene& scene) {
    const std::uint64_t phase = scene.world.stepCount() % cycleSteps;
    const bool busy = phase < busySteps;
    if (scene.plan.driven && busy != scene.driving) {
        forgetLostJoints(scene);
        setDriving(scene, busy);
    }
    while (busy && scene.dice.oneIn(4)) {
        forgetLostJoints(scene);
        playOnce(scene);
    }
}

}  // namespace keel::soak

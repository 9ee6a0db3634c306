#include "kit/carrier.hpp"

#include "kit/surroundings.hpp"

namespace keel::detail {

float massAlong(const BodyView& body, const Pos3& point, const Float3& way) {
    const MassProperties mass = body.massProperties();
    const Float3 arm = convert<float>(fromApi(point) - fromApi(body.centerOfMass()));
    const Float3 lever = unrotate(fromApi(body.rotation()) * fromApi(mass.inertiaRotation), cross(arm, way));
    return 1 / (1 / mass.mass + squared(lever.x) / mass.inertia.x + squared(lever.y) / mass.inertia.y +
                squared(lever.z) / mass.inertia.z);
}

Float3 travelOf(const BodyView& body, const Pos3& point, float seconds) {
    if (!body.awake())
        return {};
    const Float3 arm = convert<float>(fromApi(point) - fromApi(body.centerOfMass()));
    const Rotation turn = fromRotationVector(fromApi(body.angularVelocity()) * seconds);
    const Float3 swing = cross(turn.v, arm) * 2.0f;  // `rotate` less the arm, which would round the rest away.
    return fromApi(body.linearVelocity()) * seconds + swing * turn.w + cross(turn.v, swing);
}

Carry carryOf(const BodyView& body, const CastHit& ground, const Pos3& anchor, const Character& character) {
    const float seconds = character.kept.stepSeconds;
    const float mass = character.tuning.mass;
    if (body.type() != BodyType::Dynamic || mass == 0) {
        const Float3 travel = travelOf(body, anchor, seconds);
        return {travel, travel / seconds};
    }
    const Float3 surface = travelOf(body, ground.point, seconds) / seconds;
    const Float3 before = fromApi(character.groundVelocity);
    const Float3 slip = surface - before;
    const float bodyMass = massAlong(body, ground.point, normalizedOr(flattened(slip), {1, 0, 0}));
    const float grip = bodyMass / (bodyMass + mass);
    const Float3 velocity = before + slip * grip;
    // However light the body is, the character stays on top of it: something else may be holding it up.
    const Float3 normal = fromApi(ground.normal);
    const float rise = surface.y + dot(flattened(surface - velocity), normal) / max(normal.y, 0.7f);
    return {Float3{velocity.x, rise, velocity.z} * seconds, velocity, flattened(slip) * (-grip * mass), grip};
}

}  // namespace keel::detail

// What a character does to dynamic bodies. Its own body is kinematic and would stop at nothing, so it keeps clear of
// them and acts through these bounded loads.
#include "core/error.hpp"
#include "kit/carrier.hpp"
#include "kit/character_move.hpp"

namespace keel::detail {
namespace {

/// A body bears at most this many times its own weight. More would press it into what it lies on.
constexpr float mostBurden = 10;

/// Brings the body up to the speed that the character wished for, if `mostImpulse` N s is enough.
Status push(const Body& body, const CastHit& wall, const CharacterMove& move, float mostImpulse) {
    const Character& character = move.after;
    const Float3 way = -normalizedOr(flattened(fromApi(wall.normal)), {});
    // A flat side touches the capsule anywhere along its length. Level with the centre of mass, a push tips nothing.
    const double top = character.position.y + static_cast<double>(character.kept.heights[character.crouching]);
    const Pos3 point{wall.point.x, clamp(body.centerOfMass().y, character.position.y, top), wall.point.z};
    const float lag = dot(move.wishedVelocity - fromApi(body.velocityAt(point)), way);
    const float impulse = min(lag * massAlong(body, point, way), mostImpulse);
    return impulse > 0 ? body.applyImpulse(toApi(way * impulse), point) : Status{};
}

}  // namespace

Status applyLoads(World& world, const CharacterMove& move) {
    const Character& character = move.after;
    const CharacterTuning& tuning = character.tuning;
    float loose = 0;
    for (const CastHit& wall : move.walls.all())
        loose += isLoose(world.body(wall.body)) ? 1.0f : 0.0f;
    for (const CastHit& wall : move.walls.all()) {
        if (const Body body = world.body(wall.body); isLoose(body))
            KEEL_TRY(push(body, wall, move, tuning.maxPushForce * character.kept.stepSeconds / loose));
    }
    if (tuning.mass == 0)
        return {};
    if (const Body body = world.body(move.struck.body); isLoose(body)) {
        const float reduced = 1 / (1 / tuning.mass + 1 / massAlong(body, move.struck.point, upward));
        KEEL_TRY(body.applyImpulse({0, -reduced * move.strikeSpeed, 0}, move.struck.point));
    }
    const Body ground = world.body(character.ground.body);
    if (!isLoose(ground))
        return {};
    const float weight = min(tuning.mass, mostBurden * ground.mass()) * tuning.gravityScale * world.gravity().y;
    KEEL_TRY(ground.applyImpulse(toApi(move.footImpulse), move.footPoint));
    return ground.applyForce({0, weight, 0}, move.footPoint);
}

}  // namespace keel::detail

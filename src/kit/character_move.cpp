// Bodies are where they stand before the step, and the character must end where it belongs after it. So it first makes
// its move relative to a carrier, the body that it stands on or is just above, and then goes with that through the
// step.
#include "kit/character_move.hpp"

#include "kit/carrier.hpp"

#include <utility>

namespace keel::detail {
namespace {

/// m. A moving body that is nearer than this, besides the character's own travel, is reckoned with.
constexpr float lookAhead = 0.25f;
/// m. A carrier that ended a step nearer than this to where its velocity led is there, but for rounding.
constexpr float leastCorrection = 2e-5f;

template <class To, class From>
To sameContact(const From& from) {
    return {.body = from.body,
            .point = from.point,
            .normal = from.normal,
            .part = from.part,
            .triangle = from.triangle,
            .material = from.material};
}

class MovePlanner {
public:
    MovePlanner(const World& world, const Character& character, const CharacterInput& input)
        : move_{character}, self_(move_.after), input_(input), seconds_(character.kept.stepSeconds),
          surroundings_(world, character.body, character.kept.radius, character.kept.heights[character.crouching]),
          footwork_(surroundings_, self_.tuning), stance_{fromApi(character.position)},
          walkVelocity_(flattened(fromApi(input.velocity))) {
        if (character.grounded && world.body(character.ground.body).valid())
            stance_.ground = sameContact<CastHit>(character.ground);
    }

    CharacterMove run() {
        catchUpWithGround();
        chooseHeight();
        if (!stance_.ground && fromApi(self_.velocity) == Float3{})
            findFirstGround();
        const Double3 start = stance_.feet;
        if (stance_.ground && input_.jumpSpeed == 0)
            walk();
        else
            fly();
        ride(start);
        if (wouldCutCorner())
            move_.jumpsTo = toApi(stance_.feet - convert<double>(carry_.travel));
        return move_;
    }

private:
    BodyView bodyOf(BodyId id) const { return surroundings_.world().body(id); }

    /// The point that a carrier carries. The round end about it looks the same however the carrier turns.
    Pos3 anchorAt(const Double3& feet) const { return toApi(feet + convert<double>(upward * self_.kept.radius)); }

    Carry carryBy(const CastHit& ground) const {
        return carryOf(bodyOf(ground.body), ground, anchorAt(stance_.feet), self_);
    }

    void board(const CastHit& ground) {
        carrier_ = ground.body;
        carry_ = carryBy(ground);
    }

    Float3 beltVelocity(const CastHit& ground) const {
        return flattened(rotate(fromApi(bodyOf(ground.body).rotation()), fromApi(ground.material.surfaceVelocity)));
    }

    void moveFeetTo(const Double3& feet) {
        if (stance_.ground)
            stance_.ground->point = toApi(fromApi(stance_.ground->point) + (feet - stance_.feet));
        stance_.feet = feet;
    }

    /// Makes up for whatever the ground did that its velocity had not foretold, and gets out of overlaps.
    void catchUpWithGround() {
        if (stance_.ground && bodyOf(stance_.ground->body).type() != BodyType::Static) {
            const BodyId ground = stance_.ground->body;
            const Float3 missed =
                convert<float>(fromApi(bodyOf(ground).toWorld(self_.kept.anchor)) - fromApi(anchorAt(stance_.feet)));
            if (length(missed) > leastCorrection)
                moveFeetTo(footwork_.glide(stance_.feet, missed * self_.kept.grip, {.body = ground}));
        }
        surroundings_.setHeight(self_.kept.heights[self_.crouching || input_.crouch]);
        const Surroundings::Room room = surroundings_.findRoom(stance_.feet);
        moveFeetTo(room.feet);
        self_.squeezed = room.squeezed;
        if (room.intruder)
            self_.kept.pusher = room.intruder;
    }

    void chooseHeight() {
        const float* heights = self_.kept.heights;
        self_.crouching =
            input_.crouch || (self_.crouching && surroundings_.sweep(stance_.feet, upward * (heights[0] - heights[1])));
        surroundings_.setHeight(heights[self_.crouching]);
    }

    /// For one that was just added or placed.
    void findFirstGround() {
        if (const Stance found = footwork_.descend(stance_.feet, 2e-3f, stance_, {}); found.ground)
            stance_ = found;
    }

    void walk() {
        const CastHit ground = *stance_.ground;
        const Float3 velocity = walkVelocity_ + beltVelocity(ground);
        const Double3 start = stance_.feet;
        stance_ = footwork_.walk(stance_, velocity * seconds_);
        board(stance_.ground.value_or(ground));
        Float3 own = convert<float>(stance_.feet - start) / seconds_;
        if (!stance_.ground) {  // It leaves along the slope that it was on, and not along a step.
            const Float3 floor = footwork_.floorNormal(ground);
            own.y = -dot(flattened(own), floor) / floor.y;
            self_.groundVelocity = toApi(carry_.velocity + beltVelocity(ground));
        }
        move_.wishedVelocity = velocity + carry_.velocity;
        self_.velocity = toApi(own + carry_.velocity);
    }

    /// The velocity that it starts a step in the air with.
    Float3 launchOrSteer() {
        if (stance_.ground) {
            const Float3 carried = carryBy(*stance_.ground).velocity + beltVelocity(*stance_.ground);
            strike(*stance_.ground, input_.jumpSpeed);
            self_.groundVelocity = toApi(carried);
            return carried + walkVelocity_ + upward * input_.jumpSpeed;
        }
        const Float3 velocity = fromApi(self_.velocity);
        const Float3 change = flattened(fromApi(self_.groundVelocity) + walkVelocity_ - velocity);
        const float most = self_.tuning.airAcceleration * seconds_;
        return velocity + (length(change) > most ? normalizedOr(change, {}) * most : change);
    }

    void strike(const CastHit& ground, float speed) {
        move_.struck = sameContact<CharacterContact>(ground);
        move_.strikeSpeed = speed;
    }

    /// Passes over what is too light to carry it.
    BodyId movingFloorWithin(float reach) const {
        Closest nearest{.distance = huge};
        surroundings_.forEachSurfaceOf(hasVelocity, stance_.feet, reach, [&](const Closest& surface) {
            const BodyView body = bodyOf(surface.body);
            const bool isFirm = body.type() != BodyType::Dynamic || body.mass() > 4 * self_.tuning.mass;
            if (isFirm && footwork_.isWalkable(surface.normal) && surface.distance < nearest.distance)
                nearest = surface;
        });
        return nearest.body;
    }

    /// Goes across, then up or down, so that running at a steep slope never lifts it.
    void fly() {
        Float3 velocity = launchOrSteer();
        const float gravity = surroundings_.world().gravity().y * self_.tuning.gravityScale;
        const float before = velocity.y;
        velocity.y =
            clamp(before + gravity * seconds_, -self_.tuning.maxFallSpeed, max(before, self_.tuning.maxFallSpeed));
        const Float3 travel = Float3{velocity.x, (before + velocity.y) / 2, velocity.z} * seconds_;
        carrier_ = movingFloorWithin(length(travel) + lookAhead);
        const Float3 carry = carry_.travel = travelOf(bodyOf(carrier_), anchorAt(stance_.feet), seconds_);
        const Float3 own = travel - carry;
        move_.wishedVelocity = flattened(fromApi(self_.groundVelocity)) + walkVelocity_;

        const Double3 start = stance_.feet;
        stance_ = footwork_.slide(start, flattened(own));
        if (stance_.walls.count != 0)
            velocity = flattened(convert<float>(stance_.feet - start) + carry) / seconds_ + upward * velocity.y;
        if (own.y > 0)
            velocity.y -= (1 - rise(own.y)) * max(velocity.y - carry.y / seconds_, 0.0f);
        else
            fall(-own.y, velocity.y);
        self_.velocity = toApi(velocity);
    }

    /// Returns the share of its upward speed that it can keep: none under a flat ceiling, and some under a sloping one.
    float rise(float height) {
        const auto shareUpTo = [&](const Double3& end) {
            return clamp(static_cast<float>(end.y - stance_.feet.y + 1e-6) / height, 0.0f, 1.0f);
        };
        const Double3 end = footwork_.glide(stance_.feet, upward * height, {});
        const bool isFree = shareUpTo(end) == 1;
        stance_.feet = end;
        return isFree ? 1 : shareUpTo(footwork_.glide(end, upward * height, {}));
    }

    void fall(float drop, float& verticalSpeed) {
        const Stance fallen = footwork_.descend(stance_.feet, drop, stance_, walkVelocity_);
        stance_.feet = fallen.feet;
        stance_.ground = fallen.ground;
        if (!fallen.ground)
            return;
        board(*fallen.ground);
        const float groundSpeed = carry_.travel.y / seconds_;
        strike(*fallen.ground, max(groundSpeed - verticalSpeed, 0.0f));
        verticalSpeed = carry_.velocity.y;
    }

    /// `carry`, changed so as not to end in another moving body. Until a body has shown that it pushes, that takes back
    /// no more than the character's `own` move: another character's velocity may be of the last step.
    Float3 yieldToMovers(Float3 carry, const Float3& own) {
        const BodyId pusher = std::exchange(self_.kept.pusher, {});
        surroundings_.forEachSurfaceOf(
            hasVelocity, stance_.feet, length(carry) + lookAhead, [&](const Closest& surface) {
                const Float3 normal = fromApi(surface.normal);
                const float closing = dot(normal, fromApi(bodyOf(surface.body).velocityAt(surface.point))) * seconds_;
                const float most = surface.body == pusher ? huge : max(-dot(normal, own), 0.0f);
                const float lacking = min(closing - surface.distance, most) - dot(normal, carry);
                if (surface.body == carrier_ || lacking <= 0)
                    return;
                carry += normal * lacking;
                if (surface.body == pusher)
                    self_.kept.pusher = pusher;
            });
        return carry;
    }

    /// Goes with the carrier through the step, and writes down where that ends.
    void ride(const Double3& start) {
        const Float3 carry = carry_.travel;
        move_.footPoint = stance_.ground.value_or(CastHit{}).point;
        move_.footImpulse = carry_.reaction;
        const Float3 shift = yieldToMovers(carry, convert<float>(stance_.feet - start));
        moveFeetTo(footwork_.glide(stance_.feet, shift, {.moving = true}));

        move_.walls = stance_.walls;
        self_.position = toApi(stance_.feet);
        self_.grounded = stance_.ground.has_value();
        self_.ground = sameContact<CharacterContact>(stance_.ground.value_or(CastHit{}));
        self_.wall = sameContact<CharacterContact>(move_.walls.count != 0 ? move_.walls.all().back() : CastHit{});
        self_.groundTurn = self_.grounded ? bodyOf(carrier_).angularVelocity().y * seconds_ * carry_.grip : 0;
        if (!self_.grounded)
            return;
        self_.groundVelocity = toApi(carry_.velocity);
        self_.kept.grip = carry_.grip;
        self_.kept.anchor = bodyOf(carrier_).toLocal(anchorAt(stance_.feet - convert<double>(carry)));
    }

    /// Whether its body, which takes the straight way, would strike a dynamic one that the character went over or
    /// round.
    bool wouldCutCorner() const {
        const Double3 from = fromApi(bodyOf(self_.body).position());
        const Float3 chord = convert<float>(stance_.feet - from);
        bool cuts = false;
        surroundings_.forEachSurfaceOf(isLoose, from, length(chord), [&](const Closest& surface) {
            const Float3 own = chord - travelOf(bodyOf(surface.body), surface.point, seconds_);
            const float room = max(surface.distance + characterSkinShare * self_.kept.radius, leastCorrection);
            const Float3 normal = fromApi(surface.normal);
            cuts = cuts || min(-dot(normal, own), -dot(normal, chord)) > room;
        });
        return cuts;
    }

    CharacterMove move_;
    Character& self_;
    const CharacterInput& input_;
    float seconds_;
    Surroundings surroundings_;
    Footwork footwork_;
    Stance stance_;
    Float3 walkVelocity_;
    BodyId carrier_{};
    Carry carry_{};
};

}  // namespace

CharacterMove planMove(const World& world, const Character& character, const CharacterInput& input) {
    return MovePlanner(world, character, input).run();
}

}  // namespace keel::detail

// The world as one character's capsule meets it.
#pragma once

#include "math/quaternion.hpp"

#include <keel/character.hpp>

namespace keel::detail {

/// A character's body is this share of its radius thinner all round than the capsule that walks, so that the solver
/// does not feel what the character only stands on or leans against.
inline constexpr float characterSkinShare = 1.0f / 30;

inline constexpr Float3 upward{0, 1, 0};

KEEL_INLINE Float3 flattened(const Float3& v) { return {v.x, 0, v.z}; }

Capsule capsuleOf(float radius, float height);
bool hasVelocity(const BodyView& body);
/// Whether it is live and dynamic.
bool isLoose(const BodyView& body);

/// Positions are those of the feet.
class Surroundings {
public:
    /// What a sweep passes through, besides what the character's filter does not meet.
    struct Skip {
        BodyId body{};
        bool moving = false;  ///< Every body that has a velocity.
    };

    Surroundings(const World& world, BodyId self, float radius, float height);

    const World& world() const { return world_; }
    float radius() const { return radius_; }
    void setHeight(float height) { height_ = height; }

    /// The first thing in the way. What the capsule overlaps stops it only from going deeper.
    std::optional<CastHit> sweep(const Double3& feet, const Float3& delta) const { return sweep(feet, delta, {}); }
    std::optional<CastHit> sweep(const Double3& feet, const Float3& delta, const Skip& skip) const;
    /// Lets a ball fall. Nothing, too, if it starts in an overlap.
    std::optional<CastHit> dropBall(const Double3& center, float radius, float drop) const;

    void forEachSurface(const Double3& feet, float reach, Callback<const Closest&> visit) const;
    /// Only those of one kind of body. Cheap when none of that is near.
    using Kind = bool (*)(const BodyView&);
    void forEachSurfaceOf(Kind isOfKind, const Double3& feet, float reach, Callback<const Closest&> visit) const;

    /// Where the feet are once the capsule is out of what it overlaps, as far as there is room.
    struct Room {
        Double3 feet;
        bool squeezed;
        BodyId intruder;  ///< A moving kinematic body that it overlapped, if any.
    };
    Room findRoom(Double3 feet) const;

private:
    bool meets(BodyId body) const;
    Pos3 centerAt(const Double3& feet) const;
    std::optional<CastHit> firstInWay(const ShapeCast& cast, const Skip& skip, float& deepest) const;

    const World& world_;
    Filter filter_;
    QueryFilter queryFilter_;
    float radius_;
    float height_;
};

}  // namespace keel::detail

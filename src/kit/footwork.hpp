// The moves that a character's step is made of. Each takes the feet's position and gives a new one, against the world
// as it stands, and changes nothing.
#pragma once

#include "kit/surroundings.hpp"

#include <span>

namespace keel::detail {

/// The first few things that stopped a move, in order.
struct Obstacles {
    static constexpr uint32_t capacity = 4;

    CastHit hits[capacity];
    uint32_t count = 0;

    void add(const CastHit& hit) {
        if (count < capacity)
            hits[count++] = hit;
    }
    std::span<const CastHit> all() const { return {hits, count}; }
};

struct Stance {
    Double3 feet;
    std::optional<CastHit> ground{};
    Obstacles walls{};
};

class Footwork {
public:
    Footwork(const Surroundings& surroundings, const CharacterTuning& tuning);

    bool isWalkable(const Vec3& normal) const { return normal.y >= leastUpward_; }
    /// The plane to walk along: the ground's, or a level one on an edge, in a groove or in the air.
    Float3 floorNormal(const std::optional<CastHit>& ground) const;

    /// Goes by the level offset `wish` from a stance that has ground: along slopes and walls, up steps and down.
    Stance walk(Stance from, const Float3& wish) const;
    /// Goes by the level offset `wish`, along walls and up slopes, without looking for ground.
    Stance slide(const Double3& feet, const Float3& wish, Float3 floor = upward, bool climbsSlopes = true) const;
    /// Goes down by up to `drop` metres, along what is too steep, until it finds ground. `from` is where this part of
    /// the step began, and `wish` the way that the player is going.
    Stance descend(Double3 feet, float drop, const Stance& from, const Float3& wish) const;
    /// Goes by `shift`, along whatever is in the way.
    Double3 glide(Double3 feet, const Float3& shift, const Surroundings::Skip& skip) const;

private:
    Stance stride(const Stance& from, const Float3& wish) const;
    Stance settle(const Double3& feet, float drop, const Stance& from, const Float3& wish) const;
    std::optional<Stance> stepUp(const Stance& from, const Float3& wish, const Double3& blockedAt) const;
    double highestStep(const Stance& from) const;
    bool canPerch(const CastHit& hit, const Double3& feet, const Stance& from, const Float3& wish) const;
    bool hasTread(const CastHit& hit, const Float3& inward, double highest) const;

    const Surroundings& surroundings_;
    const CharacterTuning& tuning_;
    float leastUpward_;  ///< The cosine of the steepest slope.
    float mostRise_;     ///< Its sine.
};

}  // namespace keel::detail

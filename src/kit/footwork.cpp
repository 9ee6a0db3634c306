#include "kit/footwork.hpp"

namespace keel::detail {
namespace {

constexpr uint32_t maxSweeps = 8;
/// m. A ledge may be this much over the limit, and ground this near is underfoot.
constexpr float heightTolerance = 1e-3f;

/// The planes through one point that a move may not enter.
class Cone {
public:
    void add(const Float3& normal) {
        if (count_ < maxSweeps)
            normals_[count_++] = normal;
    }

    struct Way {
        Float3 offset;
        uint32_t planes;  ///< How many it runs along; 3 if there is no way.
    };

    /// The allowed move that is nearest to `wish`.
    Way nearestTo(const Float3& wish) const {
        if (allows(wish))
            return {wish, 0};
        for (uint32_t i = count_; i-- > 0;) {
            const float into = dot(wish, normals_[i]);
            if (const Float3 along = wish - normals_[i] * into; into < 0 && allows(along))
                return {along, 1};
        }
        Way best{{}, 3};
        for (uint32_t i = 0; i < count_; ++i) {
            for (uint32_t j = 0; j < i; ++j) {
                const Float3 crease = normalizedOr(cross(normals_[i], normals_[j]), {});
                const Float3 along = crease * dot(wish, crease);
                if (lengthSquared(along) > lengthSquared(best.offset) && allows(along))
                    best = {along, 2};
            }
        }
        return best;
    }

private:
    bool allows(const Float3& offset) const {
        const float slack = 2e-5f * length(offset);
        for (uint32_t i = 0; i < count_; ++i) {
            if (dot(offset, normals_[i]) < -slack)
                return false;
        }
        return true;
    }

    Float3 normals_[maxSweeps];
    uint32_t count_ = 0;
};

/// The offset within a floor that looks like `level` from above.
Float3 alongFloor(const Float3& level, const Float3& floor) { return {level.x, -dot(level, floor) / floor.y, level.z}; }

/// The line where a wall meets a floor, seen from above: its unit normal, or zero for a ceiling parallel to the floor.
Float3 traceOnFloor(const Float3& wall, const Float3& floor) {
    return normalizedOr(flattened(wall - floor * (wall.y / floor.y)), {});
}

/// Takes the feet along `delta` as far as a hit allows.
void advance(Double3& feet, const Float3& delta, const std::optional<CastHit>& hit) {
    feet += convert<double>(delta) * (hit ? static_cast<double>(hit->fraction) : 1.0);
}

}  // namespace

Footwork::Footwork(const Surroundings& surroundings, const CharacterTuning& tuning)
    : surroundings_(surroundings), tuning_(tuning) {
    constexpr double slopeTolerance = 1e-3;  // rad, so that a slope of just the limit is walked.
    const SinCos steepest = sinCos(static_cast<double>(tuning.maxSlope) + slopeTolerance);
    leastUpward_ = static_cast<float>(steepest.cos);
    mostRise_ = static_cast<float>(steepest.sin);
}

Float3 Footwork::floorNormal(const std::optional<CastHit>& ground) const {
    return ground && isWalkable(ground->normal) ? fromApi(ground->normal) : upward;
}

Double3 Footwork::glide(Double3 feet, const Float3& shift, const Surroundings::Skip& skip) const {
    Cone cone;
    Float3 rest = shift;
    for (uint32_t sweeps = 0; sweeps < maxSweeps; ++sweeps) {
        const Float3 delta = cone.nearestTo(rest).offset;
        const std::optional<CastHit> hit = surroundings_.sweep(feet, delta, skip);
        advance(feet, delta, hit);
        if (!hit)
            break;
        rest = rest * (1 - hit->fraction);
        cone.add(fromApi(hit->normal));
    }
    return feet;
}

Stance Footwork::slide(const Double3& feet, const Float3& wish, Float3 floor, bool climbsSlopes) const {
    Stance stance{feet};
    Float3 rest = wish;
    for (uint32_t sweeps = 0; sweeps < maxSweeps; ++sweeps) {
        Cone cone;
        for (const CastHit& wall : stance.walls.all())
            cone.add(traceOnFloor(fromApi(wall.normal), floor));
        const Float3 delta = alongFloor(cone.nearestTo(rest).offset, floor);
        const std::optional<CastHit> hit = surroundings_.sweep(stance.feet, delta);
        advance(stance.feet, delta, hit);
        if (!hit)
            break;
        rest = rest * (1 - hit->fraction);
        if (climbsSlopes && isWalkable(hit->normal))
            floor = fromApi(hit->normal);
        else
            stance.walls.add(*hit);
    }
    return stance;
}

Stance Footwork::descend(Double3 feet, float drop, const Stance& from, const Float3& wish) const {
    Cone cone;
    Float3 delta = upward * -drop;
    for (uint32_t sweeps = 0; sweeps < maxSweeps; ++sweeps) {
        const std::optional<CastHit> hit = surroundings_.sweep(feet, delta);
        advance(feet, delta, hit);
        if (!hit)
            break;
        if (isWalkable(hit->normal) || canPerch(*hit, feet, from, wish))
            return {feet, hit};
        drop *= 1 - hit->fraction;
        cone.add(fromApi(hit->normal));
        // Steep faces hold it up between them if the groove that they make is not steep itself.
        const Cone::Way way = cone.nearestTo(-upward);
        if (way.planes >= 2 && length(way.offset) <= mostRise_)
            return {feet, hit};
        delta = way.offset * drop;
    }
    return {feet};
}

/// The height of the highest ledge that can be reached from a stance.
double Footwork::highestStep(const Stance& from) const {
    return (from.ground ? from.ground->point.y : from.feet.y) +
           static_cast<double>(tuning_.stepHeight + heightTolerance);
}

/// The capsule's round end meets the edge of a step at a steep angle, and must stand there on its way up or down.
bool Footwork::canPerch(const CastHit& hit, const Double3& feet, const Stance& from, const Float3& wish) const {
    const double highest = highestStep(from);
    if (hit.normal.y <= 0 || hit.point.y > highest)
        return false;
    const Float3 inward = -normalized(flattened(fromApi(hit.normal)));
    const float toward = dot(wish, inward);
    if (from.ground ? toward < -1e-3f * length(wish) : toward <= 0) {
        // On the way down it keeps to a step or a short drop, but slips off anything higher.
        const float radius = surroundings_.radius();
        const Double3 center = feet + convert<double>(upward * radius);
        const float drop = static_cast<float>(center.y - hit.point.y) + max(tuning_.stepHeight, tuning_.snapDistance) +
                           heightTolerance;
        const std::optional<CastHit> below = surroundings_.dropBall(center, radius / 4, drop - radius / 4);
        if (!below || !isWalkable(below->normal))
            return false;
    }
    return hasTread(hit, inward, highest);
}

/// Whether there is ground just past a hit, no lower than it. A ball finds the top of a thin rail or a round log too;
/// the second try reaches over a bevel.
bool Footwork::hasTread(const CastHit& hit, const Float3& inward, double highest) const {
    const float ball = surroundings_.radius() / 4;
    for (const float inset : {0.7f * mostRise_ * ball, 3 * ball}) {
        Double3 center = fromApi(hit.point) + convert<double>(inward * inset);
        center.y = highest + static_cast<double>(ball);
        const std::optional<CastHit> top =
            surroundings_.dropBall(center, ball, static_cast<float>(highest - hit.point.y) + ball);
        if (top && isWalkable(top->normal) && top->point.y <= highest)
            return true;
    }
    return false;
}

/// Finds ground under the feet. Ground that they would reach only by outrunning `wish` is left for a fall to find.
Stance Footwork::settle(const Double3& feet, float drop, const Stance& from, const Float3& wish) const {
    const Stance below = descend(feet, drop + tuning_.snapDistance + heightTolerance, from, wish);
    const float covered = length(flattened(convert<float>(below.feet - from.feet)));
    return below.ground && covered <= 1.1f * length(wish) + heightTolerance ? below : Stance{feet};
}

/// Up, across and down again, if that ends on ground within reach and further on than `blockedAt`.
std::optional<Stance> Footwork::stepUp(const Stance& from, const Float3& wish, const Double3& blockedAt) const {
    const auto gains = [&](const Double3& feet) {
        return dot(convert<float>(feet - blockedAt), wish) > 1e-4f * lengthSquared(wish);
    };
    const double highest = highestStep(from);
    const Float3 lift = upward * static_cast<float>(highest - from.feet.y);
    if (lift.y <= 0)
        return std::nullopt;
    Double3 raised = from.feet;
    advance(raised, lift, surroundings_.sweep(raised, lift));
    const Stance across = slide(raised, wish, upward, false);
    if (!gains(across.feet))
        return std::nullopt;
    Stance landed = settle(across.feet, static_cast<float>(raised.y - from.feet.y), from, wish);
    if (!landed.ground || landed.ground->point.y > highest || !gains(landed.feet))
        return std::nullopt;
    landed.walls = across.walls;
    return landed;
}

/// A walk that is short enough to meet one step at most.
Stance Footwork::stride(const Stance& from, const Float3& wish) const {
    const Stance moved = slide(from.feet, wish, floorNormal(from.ground));
    if (!from.ground)
        return moved;
    if (moved.walls.count != 0) {
        if (const std::optional<Stance> stepped = stepUp(from, wish, moved.feet))
            return *stepped;
    }
    Stance settled = settle(moved.feet, 0, from, wish);
    settled.walls = moved.walls;
    return settled;
}

Stance Footwork::walk(Stance from, const Float3& wish) const {
    constexpr float maxStrides = 64;
    const auto strides = 1 + static_cast<uint32_t>(min(2 * length(wish) / surroundings_.radius(), maxStrides - 1));
    for (uint32_t i = 0; i < strides; ++i) {
        const Obstacles earlier = from.walls;
        from = stride(from, wish / static_cast<float>(strides));
        if (from.walls.count == 0)
            from.walls = earlier;
    }
    return from;
}

}  // namespace keel::detail

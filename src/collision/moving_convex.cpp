#include "collision/moving_convex.hpp"

#include "collision/distance.hpp"

namespace keel::detail {
namespace {

constexpr uint32_t maxAdvances = 32;
constexpr uint32_t maxRefinements = 6;

/// How far a core reaches from `point`.
float reachFrom(const Convex& convex, const Float3& point) {
    switch (convex.core) {
    case Core::Hull:
        return length(convex.hull->bounds.center() - point) + convex.hull->outerRadius;
    case Core::Cylinder:
        return length(point) + length(Float3{convex.halfExtents.x, convex.halfExtents.y, 0});
    default:
        return length(abs(point) + convex.halfExtents);
    }
}

/// The first root of `gap + slope * s + bend * s² / 2`, for a positive gap; `huge` if there is none.
float firstRoot(float gap, float slope, float bend) {
    const float discriminant = squared(slope) - 2 * bend * gap;
    return slope >= 0 || discriminant < 0 ? huge : 2 * gap / (sqrt(discriminant) - slope);
}

}  // namespace

Motion Motion::of(const Sweep& sweep) {
    const Rotation end = fromRotationVector(sweep.turn) * sweep.rotation;
    return {sweep.localPivot, sweep.start, sweep.translation, sweep.turn, toMatrix(sweep.rotation), toMatrix(end)};
}

Motion Motion::ofPart(const Transform& place) const {
    return {toLocal(place, localPivot),  start, translation, turn, startRotation * place.rotation,
            endRotation * place.rotation};
}

Motion Motion::seenFrom(const Transform& place) const {
    const Float3x3 back = transposed(place.rotation);
    return {localPivot,  toLocal(place, start), back * translation,
            back * turn, back * startRotation,  back * endRotation};
}

Float3x3 Motion::rotationAt(float fraction) const {
    if (fraction == 0)
        return startRotation;
    return fraction >= 1 ? endRotation : toMatrix(fromRotationVector(turn * fraction)) * startRotation;
}

Transform Motion::poseAt(float fraction) const {
    const Float3x3 rotation = rotationAt(fraction);
    return {rotation, start + translation * fraction - rotation * localPivot};
}

BoxPath Motion::pathOf(const Shape& shape, float inset) const {
    const Float3 arm = shape.bounds.center() - localPivot;
    const Float3 core = shape.bounds.halfExtents() - splat(shape.radius);
    const float skin = shape.radius - inset;
    const float lever = length(arm) + shape.outerRadius - shape.radius;
    const float stray = lever * lengthSquared(turn) / 8;
    if (stray > lever / 2)
        return {start, translation, splat(lever + skin)};
    const Float3 half =
        min(max(abs(startRotation) * core, abs(endRotation) * core), splat(shape.outerRadius - shape.radius));
    const Float3 startArm = startRotation * arm;
    return {start + startArm, translation + (endRotation * arm - startArm), half + splat(skin + stray)};
}

MovingConvex::MovingConvex(const Convex& convex, const Motion& motion, float tolerance)
    : convex_(convex), motion_(motion), tolerance_(tolerance), lever_(reachFrom(convex, motion.localPivot)) {}

/// Of its lowest point, along `normal`, above where the pivot starts.
float MovingConvex::heightAt(const Float3& normal, float fraction) const {
    const Float3 localNormal = transposeTimes(motion_.rotationAt(fraction), normal);
    const Float3 lowest = convex_.support(-localNormal).point - motion_.localPivot;
    return dot(normal, motion_.translation) * fraction + dot(localNormal, lowest) - convex_.radius;
}

float MovingConvex::startDistance(const Convex& obstacle) const {
    return distance(obstacle, convex_, motion_.poseAt(0), tolerance_ + softness()).separation;
}

float MovingConvex::gapAt(const Float3& normal, const Float3& point, float fraction) const {
    return dot(normal, motion_.start - point) + heightAt(normal, fraction);
}

float MovingConvex::clearUntil(const Float3& normal, float gap, float from) const {
    const float room = gap - tolerance_ / 2;
    const float height = heightAt(normal, from);
    // However fast it spins, it stays within a ball about the pivot.
    const float rise = dot(normal, motion_.translation);
    const float ballRoom = room - height + rise * from - lever_ - convex_.radius;
    float step = ballRoom > 0 ? firstRoot(ballRoom, rise, 0) : 0;

    // The most that a point accelerates along the normal. Over a shorter span the bound is tighter.
    const float bend = lever_ * length(motion_.turn) * length(cross(motion_.turn, normal));
    const float rest = 1 - from;
    float span = rest;
    for (uint32_t refinement = 0; refinement < maxRefinements && step < span; ++refinement, span /= 4) {
        const float slope = (heightAt(normal, refinement == 0 ? 1 : from + span) - height) / span - bend * span / 2;
        step = max(step, min(firstRoot(room, slope, bend), span));
        if (bend * span < tolerance_)  // It turns too little for a shorter span to tell more.
            break;
    }
    return step >= rest ? huge : from + step;
}

MovingConvex::Outcome MovingConvex::advance(const Convex& obstacle, float from, SweepHit& first) const {
    const float travel = length(motion_.translation) + lever_ * length(motion_.turn);
    ConvexCache cache;
    for (uint32_t advances = 0; from < first.fraction; ++advances) {
        const Distance gap = distance(obstacle, convex_, motion_.poseAt(from), cache, travel * (1 - from) + tolerance_);
        if (touches(gap.separation) && from == 0)
            return Outcome::Undecided;
        if (touches(gap.separation) || advances == maxAdvances) {
            const bool isSkimming = !touches(gap.separation) &&
                                    dot(gap.normal, motion_.translation) > -gap.separation &&
                                    gap.separation + heightAt(gap.normal, 1) > heightAt(gap.normal, from);
            if (isSkimming)
                return Outcome::Undecided;
            first = {from, gap.normal};
            return Outcome::Hit;
        }
        from = clearUntil(gap.normal, gap.separation, from);
    }
    return Outcome::Miss;
}

}  // namespace keel::detail

#include "soft/obstacle.hpp"

#include "soft/probes.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {
namespace {

/// A sheet that is stretched further somewhere lifts its nodes no more, and has contacts between them again.
constexpr float mostLiftedStrain = 0.6f;

/// What a triangle whose corners lie on a circle of `gapRadius` cuts off a ball, m.
float sagOn(float radius, float gapRadius) { return sqrt(squared(radius) + squared(gapRadius)) - radius; }

RigidMotion outlineMotionOf(const Obstacle& piece) {
    const ShapeType type = piece.shape->type;
    if (type != ShapeType::Sphere && type != ShapeType::Capsule && type != ShapeType::Cylinder)
        return piece.motion;
    const Float3& axis = piece.frame.rotation.y;
    const Float3 tumble = piece.motion.angular - axis * dot(axis, piece.motion.angular);
    return {piece.frame.position, piece.motion.at(piece.frame.position), type == ShapeType::Sphere ? Float3{} : tumble};
}

}  // namespace

Passage::Passage(const Obstacle& piece, const Cluster& cluster, const Aabb& box, float seconds)
    : outline(outlineMotionOf(piece)) {
    const Float3 spin = splat(length(outline.angular) * length(box.halfExtents()));
    const Float3 travel = outline.at(box.center()) * (seconds / 2);
    swept = Aabb::around(box.center() - travel, box.halfExtents() + abs(travel) + spin * seconds);
    if (!piece.shape->isConvex())
        return;
    const Standoff plane = probeConvex(*piece.shape, toLocal(piece.frame, swept.center()));
    clear = plane.distance > dot(abs(piece.frame.rotation * plane.normal), swept.halfExtents()) + cluster.gapRadius / 2;
}

Lift liftOn(const Obstacle& convex, const Sheet& sheet, const Cluster& cluster) {
    const float roundness = roundnessOf(*convex.shape);
    if (sagOn(roundness, cluster.gapRadius) >
        (convex.dynamic ? soft_tuning::mostLoadLift : soft_tuning::mostLift) * roundness)
        return {0, false};
    // A weave that is pulled on the bias has longer diagonals, which no strain that is measured shows.
    const float bias = sheet.fabric->woven ? 1.35f : 1.0f;
    const float gapRadius = cluster.gapRadius * max(bias, 1 + min(sheet.greatestStrain, mostLiftedStrain));
    return {max(sagOn(roundness, gapRadius) - soft_tuning::spanSlack * (sheet.settings.thickness / 2), 0.0f),
            convex.shape->radius > 0 && sheet.greatestStrain < mostLiftedStrain};
}

}  // namespace keel::detail

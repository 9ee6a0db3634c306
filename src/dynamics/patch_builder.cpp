#include "dynamics/patch_builder.hpp"

#include "dynamics/material_pair.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {
namespace {

struct Heir {
    PatchState* patch = nullptr;
    uint32_t point = 0;
};

/// The new point that is most like an old one: of the same part of B, near it, and pushing the same way. It may be on
/// another part of A, so that a load crosses a seam.
Heir findHeir(const PatchState& old, const Float3& anchor, std::span<PatchState> patches) {
    // A turn of the normal counts as the distance that it would move the anchor.
    const float turnWeight = lengthSquared(anchor) + squared(old.radius);
    Heir heir;
    float least = huge;
    for (PatchState& patch : patches) {
        if (patch.partB != old.partB || dot(patch.normal, old.normal) < 0.9f)
            continue;
        const float turned =
            (lengthSquared(patch.normal - old.normal) + (patch.partA != old.partA ? 1e-4f : 0)) * turnWeight;
        for (uint32_t i = 0; i < static_cast<uint32_t>(patch.pointCount); ++i) {
            const float unlikeness = lengthSquared(patch.points[i].anchor - anchor) + turned;
            if (unlikeness < least) {
                least = unlikeness;
                heir = {&patch, i};
            }
        }
    }
    return heir;
}

/// m/s, at the point that slips least: a body that pivots on a corner does not slip.
float slipOf(const PatchState& patch, const BodyMotion& a, const BodyMotion& b) {
    const Float3 normal = rotate(a.rotation, patch.normal);
    const Float3 between = convert<float>(b.center - a.center);
    const Float3 common = b.linear - a.linear + rotate(a.rotation, patch.surfaceVelocity);
    float least = huge;
    for (const PatchPoint& point : patch.points) {
        const Float3 arm = rotate(b.rotation, point.anchor) - normal * patch.radius;
        const Float3 velocity = common + cross(b.angular, arm) - cross(a.angular, between + arm);
        least = min(least, length(cross(velocity, normal)));
    }
    return least;
}

}  // namespace

PatchState makePatch(const Manifold& manifold, const PatchSource& source) {
    const Material& a = manifold.a.material != nullptr ? *manifold.a.material : *source.materialA;
    const Material& b = manifold.b.material != nullptr ? *manifold.b.material : *source.materialB;
    // Of two round shapes the smaller sets the rolling arm; a flat one has no radius, and does not count.
    const float smaller = min(manifold.a.rollingRadius, manifold.b.rollingRadius);
    const float rollingRadius = smaller > 0 ? smaller : max(manifold.a.rollingRadius, manifold.b.rollingRadius);

    PatchState patch{};
    patch.normal = manifold.normal;
    patch.radius = manifold.b.rollingRadius;
    patch.friction = frictionOf(a, b);
    if (a.staticFriction || b.staticFriction) [[unlikely]]
        patch.grip = staticFrictionOf(a, b) - patch.friction;
    patch.restitution = restitutionOf(a, b);
    patch.rollingArm = max(a.rollingResistance, b.rollingResistance) * rollingRadius;
    patch.pointCount = static_cast<float>(manifold.pointCount);
    patch.surfaceVelocity = source.bInA.rotation * fromApi(b.surfaceVelocity) - fromApi(a.surfaceVelocity);
    patch.partA = manifold.a.part;
    patch.partB = manifold.b.part;
    for (uint32_t i = 0; i < manifold.pointCount; ++i) {
        // Anchored on the core, the point stays under a round shape however that turns.
        const Float3 onCore = manifold.points[i].onB + manifold.normal * patch.radius;
        patch.points[i] = {toLocal(source.bInA, onCore) - source.centerB,
                           dot(manifold.normal, onCore - source.centerA) - manifold.points[i].separation};
    }
    for (uint32_t i = manifold.pointCount; i < maxManifoldPoints; ++i)
        patch.points[i] = patch.points[0];
    return patch;
}

void chooseFriction(PatchState& patch, const BodyMotion& a, const BodyMotion& b) {
    const float grip = std::exchange(patch.grip, 0.0f);
    if (slipOf(patch, a, b) < tuning::slipSpeed)
        patch.friction = max(patch.friction + grip, 0.0f);
}

void rewindPatch(PatchState& patch, const BodyPath& a, const BodyPath& b, float fraction) {
    const Placement laterA = a.at(fraction);
    const Placement laterB = b.at(fraction);
    const Float3 normal = rotate(laterA.rotation, patch.normal);
    const Float3 betweenNow = convert<float>(b.start.center - a.start.center);
    const Float3 betweenLater = convert<float>(laterB.center - laterA.center);
    for (PatchPoint& point : patch.points) {
        const Float3 arm = rotate(laterB.rotation, point.anchor);
        const float closed = dot(normal, a.moveOf(betweenLater + arm) - b.moveOf(arm)) * fraction;
        const float gap = max(dot(normal, betweenLater + arm) - point.level + closed, 0.0f);
        point = {unrotate(b.start.rotation, arm), dot(normal, betweenNow + arm) - gap};
    }
    patch.normal = unrotate(a.start.rotation, normal);
    patch.surfaceVelocity = unrotate(a.start.rotation, rotate(laterA.rotation, patch.surfaceVelocity));
}

void inheritImpulses(const PatchState& old, std::span<PatchState> patches) {
    const float(&impulses)[maxManifoldPoints] = old.normalImpulses;
    const float load = (impulses[0] + impulses[1]) + (impulses[2] + impulses[3]);
    for (uint32_t i = 0; i < maxManifoldPoints; ++i) {
        const Heir heir = impulses[i] > 0 ? findHeir(old, old.points[i].anchor, patches) : Heir{};
        if (heir.patch == nullptr)
            continue;
        const float share = impulses[i] / load;
        heir.patch->normalImpulses[heir.point] += impulses[i];
        heir.patch->frictionImpulse += old.frictionImpulse * share;
        heir.patch->twistImpulse += old.twistImpulse * share;
        if (heir.patch->rollingArm > 0)
            heir.patch->rollingImpulse += old.rollingImpulse * share;
    }
}

}  // namespace keel::detail

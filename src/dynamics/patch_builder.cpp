#include "dynamics/patch_builder.hpp"

namespace keel::detail {
namespace {

struct Heir {
    PatchState* patch = nullptr;
    uint32_t point = 0;
};

/// The new point that is most like an old one: of the same parts, near it, and pushing the same way.
Heir findHeir(const PatchState& old, const Float3& anchor, std::span<PatchState> patches) {
    // A turn of the normal counts as the distance that it would move the anchor.
    const float turnWeight = lengthSquared(anchor) + squared(old.radius);
    Heir heir;
    float least = huge;
    for (PatchState& patch : patches) {
        if (patch.partA != old.partA || patch.partB != old.partB || dot(patch.normal, old.normal) < 0.9f)
            continue;
        const float turned = lengthSquared(patch.normal - old.normal) * turnWeight;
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
    patch.friction = sqrt(a.friction * b.friction);
    patch.restitution = max(a.restitution, b.restitution);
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

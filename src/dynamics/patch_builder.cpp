#include "dynamics/patch_builder.hpp"

namespace keel::detail {
namespace {

PatchState* mostLike(const PatchState& old, std::span<PatchState> patches) {
    PatchState* best = nullptr;
    float bestAlignment = 0.9f;
    for (PatchState& patch : patches) {
        const float alignment = dot(patch.normal, old.normal);
        if (patch.partA == old.partA && patch.partB == old.partB && alignment > bestAlignment) {
            bestAlignment = alignment;
            best = &patch;
        }
    }
    return best;
}

uint32_t nearestPoint(const PatchState& patch, const Float3& anchor) {
    uint32_t best = 0;
    float least = huge;
    for (uint32_t i = 0; i < maxManifoldPoints; ++i) {
        const float distance = lengthSquared(patch.points[i].anchor - anchor);
        best = distance < least ? i : best;  // Strictly, so that a spare point never beats the first.
        least = min(distance, least);
    }
    return best;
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
    patch.radius = manifold.b.radius;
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
    PatchState* heir = mostLike(old, patches);
    if (heir == nullptr)
        return;
    for (uint32_t i = 0; i < maxManifoldPoints; ++i) {
        if (old.normalImpulses[i] > 0)
            heir->normalImpulses[nearestPoint(*heir, old.points[i].anchor)] += old.normalImpulses[i];
    }
    heir->frictionImpulse += old.frictionImpulse;
    heir->twistImpulse += old.twistImpulse;
    heir->rollingImpulse += old.rollingImpulse;
}

}  // namespace keel::detail

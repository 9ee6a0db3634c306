// Lift, damping and drag, in lanes.
#pragma once

#include "dynamics/solver/body_kernels.hpp"
#include "dynamics/solver/medium_drag.hpp"

namespace keel::detail {

template <class F>
struct MediumKernel {
    static constexpr uint32_t width = Lanes<F>::width;

    static void apply(const Group& group, uint32_t begin, uint32_t end) {
        const uint32_t last = min(end * width, group.ownBodyCount);
        for (uint32_t first = begin * width; first < last; first += Medium::mostSoaked) {
            const uint32_t count = min(last - first, Medium::mostSoaked);
            Wetting wettings[Medium::mostSoaked];
            std::memset(wettings, 0, sizeof(Wetting) * width * divideRoundingUp(count, width));
            group.medium.soak(group.medium.context, group, first, count, wettings);
            for (uint32_t i = 0; i < count; i += width)
                push(group, Consecutive{first + i}, wettings + i);
        }
    }

private:
    /// Rounding lets a rocking body's energy wander. Even undamped water takes a little more than that away.
    static constexpr float mostSpinKept = 1 - 2e-6f;

    static KEEL_INLINE Quad<F> gather(const Wetting* wettings, Float3 Wetting::*field) {
        return gatherField<F>(wettings, field, Consecutive{0});
    }

    template <class Mask>
    static KEEL_INLINE Spatial<F> choose(Mask mask, const Spatial<F>& a, const Spatial<F>& b) {
        return {select(mask, a.linear, b.linear), select(mask, a.angular, b.angular)};
    }

    /// The change counts as a force's, so that the next warm start does not repeat it.
    static KEEL_INLINE void push(const Group& group, Consecutive index, const Wetting* wettings) {
        const auto [localMoment, displaced] = gather(wettings, &Wetting::moment);
        const auto [flow, damping] = gather(wettings, &Wetting::flow);
        const auto wet = either(displaced > F(0), damping > F(0));
        if (laneBits(wet) == 0)
            return;
        const auto [swirl, bobDamping] = gather(wettings, &Wetting::swirl);
        const auto [area, drag] = gather(wettings, &Wetting::area);

        const uint32_t* slots = group.slots + index.first;
        const Quaternion<F> rotation =
            gatherRotations<F>([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &group.rotations[index[lane]]; });
        const Quad<F> principal = gatherField<F>(group.dynamics, &BodyDynamics::principalAxes, slots);
        const Vector3<F> free = gatherField<F>(group.dynamics, &BodyDynamics::freeToTurn, slots).xyz;
        const Mobility<F> mobility{
            gatherField<F>(group.dynamics, &BodyDynamics::inverseMass, slots).xyz,
            worldInverseInertia(rotation * Quaternion<F>{principal.xyz, principal.w},
                                gatherField<F>(group.dynamics, &BodyDynamics::inverseInertia, slots).xyz, free)};

        // The body's own damping has already cut gravity's gain, and must cut lift's alike.
        BodyBundle<F>& bundle = static_cast<BodyBundle<F>*>(group.bodyBundles)[index.first / width];
        const F seconds(group.substep.seconds);
        const Vector3<F> rise = convert<F>(group.substep.gravity) * -seconds;
        const Vector3<F> moment = rotate(rotation, localMoment);
        const Spatial<F> lift{multiply(mobility.linear, rise) * displaced * bundle.linearKeep,
                              mobility.angular * cross(moment, rise) * bundle.angularKeep};

        // `before` and `after` are through the medium.
        const Spatial<F> velocity = gatherVelocity<F>(group.bodies, index);
        const Spatial<F> before = velocity - Spatial<F>{flow, swirl};
        const Spatial<F> lifted = before + lift;
        const F kept = F(1) / (F(1) + damping * seconds);
        const Vector3<F> down = convert<F>(group.medium.down);
        Spatial<F> after{lifted.linear * kept, lifted.angular * min(kept, F(mostSpinKept))};
        if (laneBits(drag > F(0)) != 0) {
            const auto [sweep, fraction] = gather(wettings, &Wetting::sweep);
            const Vector3<F> arm = moment / max(displaced, F(1e-30f));
            const F strength = drag * seconds * kept * F(0.5f);
            const QuadraticDrag<F> resistance{toMatrix(rotation), down, arm, area, sweep, fraction, strength, mobility};
            after = choose(drag > F(0), resistance.after(after), after);
        }
        if (laneBits(bobDamping > F(0)) != 0)
            after = choose(bobDamping > F(0), afterBobDamping(after, down, bobDamping), after);

        const Spatial<F> change = choose(wet, withinLocks(after - before, mobility.linear, free), {});
        bundle.unconstrained = bundle.unconstrained + change;
        scatterVelocity(group.bodies, index, velocity + change);
    }

    /// Slows heaving, pitching and rolling, and leaves gliding and yawing.
    static KEEL_INLINE Spatial<F> afterBobDamping(const Spatial<F>& velocity, const Vector3<F>& down, F damping) {
        const F lost = damping / (F(1) + damping);
        const Vector3<F> heave = down * dot(down, velocity.linear);
        const Vector3<F> rock = velocity.angular - down * dot(down, velocity.angular);
        return velocity - Spatial<F>{heave * lost, rock * lost};
    }

    static KEEL_INLINE Spatial<F> withinLocks(const Spatial<F>& change, const Vector3<F>& inverseMass,
                                              const Vector3<F>& freeToTurn) {
        return {whereFree(change.linear, inverseMass), multiply(change.angular, freeToTurn)};
    }
};

}  // namespace keel::detail

// Contact patches in lanes.
//
// A patch's points share a normal, so between them they can only push along it and tilt about the two tangents. With
// friction, twist and rolling that makes one six-part impulse at the patch's centre. The kernels take the bodies'
// relative velocity there into the patch's frame, solve every row against those six numbers, and apply the sum once.
// In that frame x is the normal, and y and z are the tangents.
#pragma once

#include "dynamics/solver/body_lanes.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {

template <class F>
struct Vector2 {
    F y, z;

    friend KEEL_INLINE Vector2 operator+(const Vector2& a, const Vector2& b) { return {a.y + b.y, a.z + b.z}; }
    friend KEEL_INLINE Vector2 operator-(const Vector2& a, const Vector2& b) { return {a.y - b.y, a.z - b.z}; }
    friend KEEL_INLINE Vector2 operator*(const Vector2& v, F s) { return {v.y * s, v.z * s}; }
    friend KEEL_INLINE F dot(const Vector2& a, const Vector2& b) { return a.y * b.y + a.z * b.z; }
};

template <class F>
KEEL_INLINE Vector2<F> tangential(const Vector3<F>& v) {
    return {v.y, v.z};
}

/// Two rows that resist a motion in the tangent plane, with an impulse that is limited to a disc.
template <class F>
struct DiscRows {
    F massYY, massYZ, massZZ;  ///< The inverse of their response.
    F leastMass;               ///< Its smaller eigenvalue.
    Vector2<F> impulse;
};

/// A spare point has no mass, and so never any impulse.
template <class F>
struct PointRow {
    Vector2<F> lever;  ///< The torque about each tangent for a unit push here, m.
    F mass;
    F impulse;
    F separation;  ///< m, at the present substep.
    F startSeparation;
    F distance;  ///< From the patch's centre, m.
};

template <class F>
struct ContactSide {
    uint32_t index[Lanes<F>::width];  ///< Among the solver's bodies.
    Vector3<F> arm;                   ///< From the body's centre to the patch's, m.
    Mobility<F> mobility;
};

/// The fields are in the order of use, so that a pass reads no cache line that it does not need.
template <class F>
struct ContactBundle {
    uint32_t pointCount;  ///< The most in any lane.
    bool anchored;        ///< A is static in every lane, and `a` is not filled in.
    bool rolls;           ///< Some lane has rolling resistance.
    bool bounces;         ///< Some lane has restitution.
    bool yields;          ///< Its patches have `give`.
    bool slams;           ///< Some lane is `slamming`.

    ContactSide<F> a;
    ContactSide<F> b;
    Matrix3<F> frame;

    // The response: how an impulse in the patch's frame changes the relative velocity there.
    F pushResponse;              ///< Along the normal, to a push along it.
    Matrix3<F> turnResponse;     ///< Column i: the angular response to a linear impulse along axis i, and the reverse.
    Symmetric3<F> spinResponse;  ///< The angular response to a torque.
    Vector2<F> pushToSlide;      ///< Along the tangents, to a push along the normal.
    F stepImpulse;               ///< The points' impulses, summed over the substeps so far.
    PointRow<F> points[maxManifoldPoints];

    F friction;
    Vector2<F> surfaceVelocity;
    DiscRows<F> slide;
    F twistMass;
    F twistImpulse;
    F peakPush;  ///< The largest sum of the points' impulses in any substep.
    F rollingArm;
    DiscRows<F> roll;
    F approachSpeed;
    F freshOverlap;  ///< m as the step began, if it had no impulses to start from; otherwise 0.

    // Filled in only if it `yields`.
    F give;
    F yieldShare;                     ///< For `yield`, in each substep.
    F overlooked[maxManifoldPoints];  ///< m by which each point's separations have been raised.
};

/// The lanes in which several points meet fast, or have just done so.
template <class F>
KEEL_INLINE auto slamming(const ContactBundle<F>& c) {
    const F secondMass = c.pointCount > 1 ? c.points[1].mass : F(0);
    const F thirdMass = c.pointCount > 2 ? c.points[2].mass : F(0);
    const auto jolted = either(c.approachSpeed > F(tuning::faceSlamSpeed), c.freshOverlap > F(tuning::faceSlamDepth));
    return either(both(c.approachSpeed > F(tuning::slamSpeed), secondMass > F(0)), both(jolted, thirdMass > F(0)));
}

template <class F>
KEEL_INLINE ContactBundle<F>* contactBundles(const Group& group) {
    return static_cast<ContactBundle<F>*>(group.contactBundles);
}

template <class F>
KEEL_INLINE auto isHit(F stepImpulse, F approachSpeed) {
    return both(stepImpulse > F(0), approachSpeed > F(tuning::minHitSpeed));
}

/// A bundle's links and patches, lane by lane.
template <class F>
struct ContactSources {
    static constexpr uint32_t width = Lanes<F>::width;

    Link* links[width];
    uint32_t patches[width];
    uint32_t slotsA[width];
    uint32_t slotsB[width];

    KEEL_INLINE ContactSources(const Group& group, uint32_t bundle) {
        for (uint32_t lane = 0; lane < width; ++lane) {
            links[lane] = &group.links[group.contactLanes[bundle * width + lane].link];
            patches[lane] = links[lane]->patch;
            slotsA[lane] = links[lane]->a;
            slotsB[lane] = links[lane]->b;
        }
    }

    KEEL_INLINE bool anyDisabled() const {
        bool any = false;
        for (const Link* link : links)
            any |= link->disabled;
        return any;
    }

    template <class Field>
    KEEL_INLINE Quad<F> gather(const Group& group, Field PatchState::*field) const {
        return Lanes<F>::gather([&](uint32_t lane)
                                    KEEL_INLINE_LAMBDA { return &(group.patches[patches[lane]].*field); });
    }

    template <class Field>
    KEEL_INLINE void scatter(const Group& group, Field PatchState::*field, const Vector3<F>& xyz, F w) const {
        Lanes<F>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &(group.patches[patches[lane]].*field); },
                          Quad<F>{unsignZeros(xyz), w + F(0)});
    }

    /// Tells the patches how hard they pushed in this step, and the links whether that was a hit.
    KEEL_INLINE void report(const Group& group, F stepImpulse, F approachSpeed) const {
        float impulses[width];
        float speeds[width];
        Lanes<F>::store(impulses, stepImpulse + F(0));
        Lanes<F>::store(speeds, approachSpeed + F(0));
        const uint32_t struck = laneBits(isHit(stepImpulse, approachSpeed));
        for (uint32_t lane = 0; lane < width; ++lane) {
            group.patches[patches[lane]].stepImpulse = impulses[lane];
            group.patches[patches[lane]].approachSpeed = speeds[lane];
            // A needless write would take the link out of the other cores' caches.
            if (const bool hit = (struck >> lane & 1) != 0; hit != links[lane]->struck)
                links[lane]->struck = hit;
        }
    }
};

/// The velocities, or the displacements, of a bundle's bodies.
template <class F, bool Anchored>
struct BodyPair {
    Spatial<F> a;
    Spatial<F> b;

    static KEEL_INLINE BodyPair velocities(const ContactBundle<F>& c, const SolverBody* bodies) {
        return {Anchored ? Spatial<F>{} : gatherVelocity<F>(bodies, c.a.index), gatherVelocity<F>(bodies, c.b.index)};
    }

    static KEEL_INLINE BodyPair displacements(const ContactBundle<F>& c, const SolverBody* bodies) {
        return {Anchored ? Spatial<F>{} : gatherDisplacement<F>(bodies, c.a.index),
                gatherDisplacement<F>(bodies, c.b.index)};
    }

    /// B's motion less A's, at the patch's centre, in the patch's frame.
    KEEL_INLINE Spatial<F> relative(const ContactBundle<F>& c) const {
        Spatial<F> motion{b.linear + cross(b.angular, c.b.arm), b.angular};
        if constexpr (!Anchored)
            motion = motion - Spatial<F>{a.linear + cross(a.angular, c.a.arm), a.angular};
        return {transposeTimes(c.frame, motion.linear), transposeTimes(c.frame, motion.angular)};
    }

    /// Gives B an impulse and a torque, in the world's frame, at the patch's centre, and A their opposites.
    KEEL_INLINE void apply(const ContactBundle<F>& c, const Spatial<F>& impulse, SolverBody* bodies) const {
        if constexpr (!Anchored)
            scatterVelocity(bodies, c.a.index, a - effect(c.a, impulse));
        scatterVelocity(bodies, c.b.index, b + effect(c.b, impulse));
    }

private:
    static KEEL_INLINE Spatial<F> effect(const ContactSide<F>& side, const Spatial<F>& impulse) {
        return {multiply(side.mobility.linear, impulse.linear),
                side.mobility.angular * (cross(side.arm, impulse.linear) + impulse.angular)};
    }
};

/// What the points can change or give: a part along the normal, and one about each tangent.
template <class F>
struct NormalPart {
    F push;
    Vector2<F> tilt;

    static KEEL_INLINE NormalPart of(const Spatial<F>& motion) { return {motion.linear.x, tangential(motion.angular)}; }
    static KEEL_INLINE NormalPart zero() { return {F(0), {F(0), F(0)}}; }

    KEEL_INLINE F at(const PointRow<F>& point) const { return push + dot(tilt, point.lever); }
    KEEL_INLINE void add(const NormalPart& part, F scale) {
        *this = {push + part.push * scale, tilt + part.tilt * scale};
    }
    KEEL_INLINE void addPush(const PointRow<F>& point, F impulse) {
        *this = {push + impulse, tilt + point.lever * impulse};
    }
    KEEL_INLINE Spatial<F> inWorld(const Matrix3<F>& frame) const {
        return {frame.x * push, frame.y * tilt.y + frame.z * tilt.z};
    }
};

/// Takes each point `share` of the way to overlooking the patch's `give` of its true overlap.
template <class F>
KEEL_INLINE void yield(ContactBundle<F>& c, F share) {
    for (uint32_t i = 0; i < c.pointCount; ++i) {
        PointRow<F>& point = c.points[i];
        const F overlap = max(c.overlooked[i] - point.separation, F(0));
        const F change = (overlap * c.give - c.overlooked[i]) * share;
        c.overlooked[i] = c.overlooked[i] + change;
        point.startSeparation = point.startSeparation + change;
        point.separation = point.separation + change;
    }
}

/// How a unit push at a point changes the motion that the points feel.
template <class F>
KEEL_INLINE NormalPart<F> responseAt(const ContactBundle<F>& c, const PointRow<F>& point) {
    const Vector2<F> pushToTilt = tangential(c.turnResponse.x);
    const Symmetric3<F>& spin = c.spinResponse;
    return {c.pushResponse + dot(pushToTilt, point.lever),
            pushToTilt + Vector2<F>{dot({spin.yy, spin.yz}, point.lever), dot({spin.yz, spin.zz}, point.lever)}};
}

}  // namespace keel::detail

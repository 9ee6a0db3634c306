// Moving the solver's bodies in and out of lanes. `index` gives each lane's body.
#pragma once

#include "dynamics/solver/kernels.hpp"

namespace keel::detail {

/// A linear and an angular part: a velocity, a displacement, or an impulse with its torque.
template <class F>
struct Spatial {
    Vector3<F> linear;
    Vector3<F> angular;

    friend KEEL_INLINE Spatial operator+(const Spatial& a, const Spatial& b) {
        return {a.linear + b.linear, a.angular + b.angular};
    }
    friend KEEL_INLINE Spatial operator-(const Spatial& a, const Spatial& b) {
        return {a.linear - b.linear, a.angular - b.angular};
    }
};

/// The inverses of a body's mass, along each world axis, and of its inertia.
template <class F>
struct Mobility {
    Vector3<F> linear;
    Symmetric3<F> angular;
};

/// The bodies of one bundle, which lie side by side.
struct Consecutive {
    uint32_t first;

    KEEL_INLINE uint32_t operator[](uint32_t lane) const { return first + lane; }
};

template <class F, class Record, class Field, class Index>
KEEL_INLINE Quad<F> gatherField(const Record* records, Field Record::*field, const Index& index) {
    return Lanes<F>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &(records[index[lane]].*field); });
}

template <class F, class Record, class Field, class Index>
KEEL_INLINE void scatterField(Record* records, Field Record::*field, const Index& index, const Vector3<F>& xyz, F w) {
    Lanes<F>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &(records[index[lane]].*field); },
                      Quad<F>{xyz, w});
}

/// The fourth float is left meaningless, which saves a shuffle.
template <class F, class Record, class Index>
KEEL_INLINE void scatterField(Record* records, Quad<float> Record::*field, const Index& index, const Vector3<F>& xyz) {
    scatterField(records, field, index, xyz, xyz.z);
}

template <class F, class Index>
KEEL_INLINE Spatial<F> gatherVelocity(const SolverBody* bodies, const Index& index) {
    return {gatherField<F>(bodies, &SolverBody::linear, index).xyz,
            gatherField<F>(bodies, &SolverBody::angular, index).xyz};
}

template <class F, class Index>
KEEL_INLINE void scatterVelocity(SolverBody* bodies, const Index& index, const Spatial<F>& velocity) {
    scatterField(bodies, &SolverBody::linear, index, velocity.linear);
    scatterField(bodies, &SolverBody::angular, index, velocity.angular);
}

template <class F, class Index>
KEEL_INLINE Spatial<F> gatherDisplacement(const SolverBody* bodies, const Index& index) {
    return {gatherField<F>(bodies, &SolverBody::travel, index).xyz,
            gatherField<F>(bodies, &SolverBody::turn, index).xyz};
}

template <class F, class Index>
KEEL_INLINE void scatterDisplacement(SolverBody* bodies, const Index& index, const Spatial<F>& displacement) {
    scatterField(bodies, &SolverBody::travel, index, displacement.linear);
    scatterField(bodies, &SolverBody::turn, index, displacement.angular);
}

template <class F, class Index>
KEEL_INLINE Mobility<F> gatherMobility(const SolverMass* masses, const Index& index) {
    const Vector3<F> diagonal = gatherField<F>(masses, &SolverMass::inertiaDiagonal, index).xyz;
    const Vector3<F> off = gatherField<F>(masses, &SolverMass::inertiaOff, index).xyz;
    return {gatherField<F>(masses, &SolverMass::inverseMass, index).xyz,
            {diagonal.x, diagonal.y, diagonal.z, off.x, off.y, off.z}};
}

/// As the step began. Here `slots` are the world's.
template <class F, class Index>
KEEL_INLINE Quaternion<F> gatherStartRotation(const BodyMotion* motions, const Index& slots) {
    return gatherRotations<F>([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &motions[slots[lane]].rotation; });
}

template <class F, class Index>
KEEL_INLINE Spatial<F> gatherStartVelocity(const BodyMotion* motions, const Index& slots) {
    // The two vectors are packed, so the second four floats begin with the end of the first.
    const Quad<F> head =
        Lanes<F>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &motions[slots[lane]].linear.x; });
    const Quad<F> tail =
        Lanes<F>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &motions[slots[lane]].linear.z; });
    return {head.xyz, {tail.xyz.y, tail.xyz.z, tail.w}};
}

/// Turns -0 into 0. A lane that idles beside busier ones adds zeros, which changes nothing but the sign of a zero, so
/// whatever outlives the step passes through here.
template <class F>
KEEL_INLINE Vector3<F> unsignZeros(const Vector3<F>& v) {
    return v + splat(F(0));
}

}  // namespace keel::detail

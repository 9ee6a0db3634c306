// Joint units of one pattern, in lanes.
#pragma once

#include "dynamics/joints/bent_spring.hpp"
#include "dynamics/joints/joint_rows.hpp"

namespace keel::detail {

template <class F>
struct UnitWhole {
    F softness;    ///< Each row's compliance, as a share of its response.
    F worstError;  ///< m or rad, at the last pose. Known only where it `mayBeRedundant`.
};

template <class F>
struct UnitBody {
    BodyType type;
    Mobility<F> mobility;  ///< With geometric stiffness; zero unless dynamic.
    Spatial<F> applied;    ///< How much this unit's impulses have changed its velocity in this substep.
    Spatial<F> velocity;
    Spatial<F> impulse;  ///< A sum being made.
    Quaternion<F> rotation;
    Quaternion<F> startRotation;
    Vector3<F> travel;
    Vector3<F> spin;   ///< As this unit last left it,
    F spinStiffening;  ///< and its `stiffening` then.
    F stiffening;      ///< kg m² that geometric stiffness adds to each of its moments.
};

template <class F>
struct UnitJoint {
    Vector3<F> anchor[2];  ///< From each centre, in the body's frame.
    Vector3<F> between;    ///< From A's centre to B's as the step began.
    Vector3<F> armB;
    Spatial<F> impulse[2];  ///< On each body in this substep.
    F peakLinear;           ///< Squares of the step's largest.
    F peakAngular;
    JointShape<F> shape;
    JointWinding<F> winding;
    Vector3<F>
        extra[2];  ///< A pulley's: to each centre as the step began. A gear's: each body's turn at the last pose.
};

template <class F>
struct UnitRow {
    Jacobian<F> jacobian;
    F rest;
    F bias;               ///< A locked row's wanted velocity. Another's coordinate, until its drive has taken that in.
    F inversePivot;       ///< With the row's own softness.
    F value;              ///< The right-hand side as a solve begins, and the impulse as it ends.
    RowDrive<F>* drive;   ///< Null if locked.
    BentSpring<F>* bent;  ///< Null unless it has a drive, and its layout is `bent`.
    bool angular;
};

/// A bundle's arrays, which lie one after another in the workspace.
template <class F>
struct JointArrays {
    static constexpr uint32_t width = Lanes<F>::width;

    const Pattern& pattern;
    const PatternJoint* members;
    const uint32_t* words;
    const uint32_t* jointLanes;
    const uint32_t* bodyLanes;

    UnitBody<F>* bodies;
    UnitWhole<F>* whole;
    UnitJoint<F>* joints;
    UnitRow<F>* rows;
    RowDrive<F>* drives;
    F* matrix;
    F* factor;
    BentSpring<F>* bentSprings;  ///< By drive, if the pattern is `bent`.

    KEEL_INLINE JointArrays(const Group& group, uint32_t index)
        : pattern(*group.jointBundles[index].pattern), members(group.patternJoints + pattern.joints.first),
          words(group.patternWords), jointLanes(group.jointLanes + group.jointBundles[index].firstLane),
          bodyLanes(jointLanes + pattern.joints.count * width) {
        std::byte* next = static_cast<std::byte*>(group.jointMemory) + group.jointBundles[index].offset;
        const auto take = [&]<class T>(T*& array, uint32_t count) KEEL_INLINE_LAMBDA {
            array = reinterpret_cast<T*>(next);
            next += sizeFor<T>(count);
        };
        take(bodies, pattern.bodyCount);
        take(whole, 1);
        take(joints, pattern.joints.count);
        take(rows, pattern.rowCount);
        take(drives, pattern.driveCount);
        take(matrix, pattern.entryCount);
        take(factor, pattern.entryCount);
        bentSprings = reinterpret_cast<BentSpring<F>*>(next);
    }

    static size_t bytes(const Pattern& pattern) {
        return sizeFor<UnitWhole<F>>(1) + sizeFor<UnitBody<F>>(pattern.bodyCount) +
               sizeFor<UnitJoint<F>>(pattern.joints.count) + sizeFor<UnitRow<F>>(pattern.rowCount) +
               sizeFor<RowDrive<F>>(pattern.driveCount) + 2 * sizeFor<F>(pattern.entryCount) +
               sizeFor<BentSpring<F>>(pattern.bent ? pattern.driveCount : 0);
    }

    /// The lanes whose rows may say the same thing twice, or contradict each other: those with loops or axis locks.
    KEEL_INLINE auto mayBeRedundant() const { return whole->softness == F(tuning::loopSoftness); }
    KEEL_INLINE const uint32_t* slotsOf(uint32_t joint) const { return jointLanes + joint * width; }
    /// Among the solver's bodies.
    KEEL_INLINE const uint32_t* indicesOf(uint32_t body) const { return bodyLanes + body * width; }
    /// The world's slots of a dynamic body's lanes.
    KEEL_INLINE auto worldSlotsOf(const Group& group, uint32_t body) const {
        struct Slots {
            const uint32_t* all;
            const uint32_t* indices;

            KEEL_INLINE uint32_t operator[](uint32_t lane) const { return all[indices[lane]]; }
        };
        return Slots{group.slots, indicesOf(body)};
    }
    KEEL_INLINE uint32_t endRowOf(uint32_t joint) const {
        return joint + 1 < pattern.joints.count ? members[joint + 1].firstRow : pattern.rowCount;
    }

private:
    template <class T>
    static KEEL_INLINE size_t sizeFor(uint32_t count) {
        return (sizeof(T) * count + cacheLine - 1) / cacheLine * cacheLine;
    }
};

template <class F>
KEEL_INLINE F dot(const Spatial<F>& a, const Spatial<F>& b) {
    return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

template <class F>
KEEL_INLINE Spatial<F> operator*(const Mobility<F>& mobility, const Spatial<F>& impulse) {
    return {multiply(mobility.linear, impulse.linear), mobility.angular * impulse.angular};
}

template <class F>
KEEL_INLINE Spatial<F> zeroSpatial() {
    return {splat(F(0)), splat(F(0))};
}

}  // namespace keel::detail

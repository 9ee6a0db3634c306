// From the joints' stored state to a bundle and back.
#pragma once

#include "dynamics/joints/joint_bundle.hpp"

namespace keel::detail {

/// A joint's two bodies as the step begins.
template <class F>
struct JointEnds {
    Vector3<F> anchor[2];  ///< From each centre, in the body's frame.
    Quaternion<F> rotation[2];
    Vector3<F> fromPulley[2];  ///< To each centre; zero unless it is a pulley.
    Vector3<F> between;        ///< From A's centre to B's.
};

template <class F>
class JointTransfer {
public:
    static void load(const JointArrays<F>& unit, const Group& group) {
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i)
            unit.bodies[i].spinStiffening = F(0);
        for (uint32_t i = 0; i < unit.pattern.joints.count; ++i) {
            const JointEnds<F> ends = loadEnds(unit, group, i);
            UnitJoint<F>& joint = unit.joints[i];
            joint.between = ends.between;
            for (uint32_t side = 0; side < 2; ++side) {
                joint.anchor[side] = ends.anchor[side];
                joint.extra[side] = ends.fromPulley[side];
                unit.bodies[unit.members[i].body[side]].type = unit.members[i].type[side];
                unit.bodies[unit.members[i].body[side]].rotation = ends.rotation[side];
            }
            loadState(unit, group, i);
            loadRows(unit, group, i);
        }
        F leastMobility(huge);
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i) {
            UnitBody<F>& body = unit.bodies[i];
            body.mobility = loadMobility(unit, group, i, body.type);
            body.applied = body.velocity = zeroSpatial<F>();
            body.travel = splat(F(0));
            body.startRotation = body.rotation;
            if (body.type == BodyType::Dynamic) {
                body.spin = gatherStartVelocity<F>(group.motions, unit.worldSlotsOf(group, i)).angular;
                const Symmetric3<F>& w = body.mobility.angular;
                leastMobility = min(minComponent(min(body.mobility.linear, {w.xx, w.yy, w.zz})), leastMobility);
            }
        }
        // An axis lock is one more joint to the ground.
        const F closed = select(leastMobility > F(0), F(tuning::treeSoftness), F(tuning::loopSoftness));
        unit.whole->worstError = F(0);
        unit.whole->softness = unit.pattern.coupling == Coupling::Tree    ? closed
                               : unit.pattern.coupling == Coupling::Loops ? F(tuning::loopSoftness)
                                                                          : F(tuning::netSoftness);
    }

    static KEEL_INLINE JointEnds<F> loadEnds(const JointArrays<F>& unit, const Group& group, uint32_t index) {
        static constexpr Quad<float> noOffset{};
        const uint32_t* slots = unit.slotsOf(index);
        JointEnds<F> ends;
        const Placement* placements[2][width];
        for (uint32_t side = 0; side < 2; ++side) {
            const void* centers[width];
            for (uint32_t lane = 0; lane < width; ++lane) {
                const Joint& stored = group.joints[slots[lane]];
                const uint32_t slot = side == 0 ? stored.a : stored.b;
                placements[side][lane] = slot == none ? &stored.ground : &group.motions[slot];
                centers[lane] = slot == none ? &noOffset.xyz : &group.extents[slot].localCenter;
            }
            ends.anchor[side] = gatherField<F>(group.joints, side == 0 ? &Joint::anchorA : &Joint::anchorB, slots).xyz -
                                Lanes<F>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA { return centers[lane]; }).xyz;
            ends.rotation[side] =
                gatherRotations<F>([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &placements[side][lane]->rotation; });
            ends.fromPulley[side] = splat(F(0));
            if (unit.members[index].layout.extraLinear == ExtraLinear::Pulley) {
                ends.fromPulley[side] = Lanes<F>::differences(
                    [&](uint32_t lane) KEEL_INLINE_LAMBDA { return &placements[side][lane]->center; },
                    [&](uint32_t lane) KEEL_INLINE_LAMBDA {
                        return side == 0 ? &group.joints[slots[lane]].pulleyA : &group.joints[slots[lane]].pulleyB;
                    });
            }
        }
        ends.between =
            Lanes<F>::differences([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &placements[1][lane]->center; },
                                  [&](uint32_t lane) KEEL_INLINE_LAMBDA { return &placements[0][lane]->center; });
        return ends;
    }

    static KEEL_INLINE Mobility<F> loadMobility(const JointArrays<F>& unit, const Group& group, uint32_t body,
                                                BodyType type) {
        const F zero(0);
        return type == BodyType::Dynamic ? gatherMobility<F>(group.masses, unit.indicesOf(body))
                                         : Mobility<F>{splat(zero), {zero, zero, zero, zero, zero, zero}};
    }

    static KEEL_INLINE void storeLoad(const Group& group, const uint32_t* slots, const Spatial<F> (&impulses)[2],
                                      F peakLinear, F peakAngular, F stiffeningA = F(0), F stiffeningB = F(0)) {
        put(
            group, slots, [](Joint& j) KEEL_INLINE_LAMBDA { return &j.load.linearA; }, impulses[0].linear, stiffeningA);
        put(
            group, slots, [](Joint& j) KEEL_INLINE_LAMBDA { return &j.load.angularA; }, impulses[0].angular,
            stiffeningB);
        put(
            group, slots, [](Joint& j) KEEL_INLINE_LAMBDA { return &j.load.linearB; }, impulses[1].linear, peakLinear);
        put(
            group, slots, [](Joint& j) KEEL_INLINE_LAMBDA { return &j.load.angularB; }, impulses[1].angular,
            peakAngular);
    }

    static void store(const JointArrays<F>& unit, const Group& group) {
        for (uint32_t i = 0; i < unit.pattern.joints.count; ++i) {
            const UnitJoint<F>& joint = unit.joints[i];
            const uint32_t* slots = unit.slotsOf(i);
            storeLoad(group, slots, joint.impulse, joint.peakLinear, joint.peakAngular,
                      unit.bodies[unit.members[i].body[0]].spinStiffening,
                      unit.bodies[unit.members[i].body[1]].spinStiffening);
            const JointWinding<F>& winding = joint.winding;
            put(
                group, slots, [](Joint& j) KEEL_INLINE_LAMBDA { return &j.winding; },
                {winding.twist, winding.turns, winding.slip}, winding.ratio);
            forEachRow(unit, i, [&](UnitRow<F>& row, uint32_t number) KEEL_INLINE_LAMBDA {
                if (row.drive == nullptr)
                    return;
                float modes[width];
                Lanes<F>::store(modes, row.drive->mode);
                for (uint32_t lane = 0; lane < width; ++lane)
                    group.joints[slots[lane]].modes[number] = modes[lane];
            });
        }
    }

private:
    static constexpr uint32_t width = Lanes<F>::width;

    template <class Address>
    static KEEL_INLINE void put(const Group& group, const uint32_t* slots, Address address, const Vector3<F>& xyz,
                                F w) {
        Lanes<F>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return address(group.joints[slots[lane]]); },
                          Quad<F>{unsignZeros(xyz), w + F(0)});
    }

    template <class Visit>
    static KEEL_INLINE void forEachRow(const JointArrays<F>& unit, uint32_t joint, Visit visit) {
        UnitRow<F>* row = unit.rows + unit.members[joint].firstRow;
        for (uint32_t number = 0; number < maxJointRows; ++number) {
            if (unit.members[joint].layout.has(number))
                visit(*row++, number);
        }
    }

    /// Fills a struct of lanes from each joint's same struct of floats, which `address` finds.
    template <class Wide, class Address>
    static KEEL_INLINE void gatherAll(Wide& wide, const Group& group, const uint32_t* slots, Address address) {
        static_assert(sizeof(Wide) % sizeof(Quad<F>) == 0);
        for (size_t i = 0; i * sizeof(Quad<F>) < sizeof(Wide); ++i) {
            const Quad<F> quad = Lanes<F>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA {
                return reinterpret_cast<const std::byte*>(address(group.joints[slots[lane]])) + i * sizeof(Quad<float>);
            });
            std::memcpy(reinterpret_cast<std::byte*>(&wide) + i * sizeof quad, &quad, sizeof quad);
        }
    }

    static KEEL_INLINE void loadState(const JointArrays<F>& unit, const Group& group, uint32_t index) {
        UnitJoint<F>& joint = unit.joints[index];
        const uint32_t* slots = unit.slotsOf(index);
        gatherAll(joint.shape, group, slots, [](const Joint& j) KEEL_INLINE_LAMBDA { return &j.shape; });
        gatherAll(joint.winding, group, slots, [](const Joint& j) KEEL_INLINE_LAMBDA { return &j.winding; });
        Quad<F> load[4];
        gatherAll(load, group, slots, [](const Joint& j) KEEL_INLINE_LAMBDA { return &j.load; });
        joint.impulse[0] = {load[0].xyz, load[1].xyz};
        joint.impulse[1] = {load[2].xyz, load[3].xyz};
        joint.peakLinear = joint.peakAngular = F(0);
        for (uint32_t side = 0; side < 2; ++side) {
            F& stiffening = unit.bodies[unit.members[index].body[side]].spinStiffening;
            stiffening = max(load[side].w, stiffening);
        }
    }

    static KEEL_INLINE void loadRows(const JointArrays<F>& unit, const Group& group, uint32_t index) {
        const PatternJoint& member = unit.members[index];
        const uint32_t* slots = unit.slotsOf(index);
        F rests[maxJointRows];
        F modes[maxJointRows] = {};
        gatherAll(rests, group, slots, [](const Joint& j) KEEL_INLINE_LAMBDA { return j.rest; });
        if (member.layout.rows != member.layout.locked)
            gatherAll(modes, group, slots, [](const Joint& j) KEEL_INLINE_LAMBDA { return j.modes; });
        RowDrive<F>* drive = unit.drives + member.firstDrive;
        forEachRow(unit, index, [&](UnitRow<F>& row, uint32_t number) KEEL_INLINE_LAMBDA {
            row.rest = rests[number];
            row.angular = number >= firstAngularRow && number != extraLinearRow;
            row.drive = member.layout.isLocked(number) ? nullptr : drive++;
            row.bent = nullptr;
            if (row.drive == nullptr)
                return;
            gatherAll(row.drive->law, group, slots, [&](const Joint& j) KEEL_INLINE_LAMBDA { return &j.laws[number]; });
            row.drive->mode = modes[number];
            if (!member.layout.bent)
                return;
            row.bent = unit.bentSprings + (row.drive - unit.drives);
            gatherAll(row.bent->bend, group, slots,
                      [&](const Joint& j) KEEL_INLINE_LAMBDA { return &j.bends[number]; });
            row.bent->capped = F(0);
        });
    }
};

}  // namespace keel::detail

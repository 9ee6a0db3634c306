#include "world/joint_build.hpp"

#include "dynamics/joints/joint_rows.hpp"

namespace keel::detail {
namespace {

constexpr float narrowestCone = 1e-3f;
/// rad, for a twist limit that is given no cone. At half a turn of swing a twist has no meaning, and its limit jolts.
constexpr float impliedCone = 3;
/// m of rope that are left between a pulley and a body that has been drawn up to it.
constexpr float pulleyClearance = 0.02f;

/// The coordinate axis most square to `axis`; ties go to Z, then X.
Vec3 mostSquareTo(const Vec3& axis) {
    const Float3 along = abs(fromApi(axis));
    if (along.z <= along.x && along.z <= along.y)
        return {0, 0, 1};
    return along.x <= along.y ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
}

Rotation frameAlong(const Vec3& axis, const Vec3& normal) {
    const Float3 x = normalized(fromApi(axis));
    const Float3 z = normalized(cross(x, fromApi(normal)));
    return fromMatrix({x, cross(z, x), z});
}

bool isOn(const Spring& spring) { return spring.frequency > 0 || spring.stiffness > 0 || spring.damping > 0; }
bool isDriven(const JointAxis& axis) { return isOn(axis.spring) || axis.motor.maxForce > 0 || axis.friction > 0; }
bool isLocked(const JointAxis& axis) { return axis.limits && axis.limits->min == axis.limits->max && !axis.softLimit; }
bool isBent(const JointAxis& axis) {
    return (axis.limits && axis.softLimit) || (isOn(axis.spring) && (axis.targetSpeed != 0 || axis.maxSpringForce));
}

/// A distance cannot go below zero, so a limit there would only push in no particular direction.
JointAxis asRadius(JointAxis axis) {
    if (axis.limits && axis.limits->min <= 0)
        axis.limits->min = -unlimited;
    return axis;
}

class JointBuilder {
public:
    JointBuilder(const Bodies& bodies, BodyId a, BodyId b, const JointOptions& options) : bodies_(bodies) {
        joint.a = a ? a.index : none;
        joint.b = b.index;
        joint.collide = options.collide;
        joint.breakForce = options.breakForce.value_or(huge);
        joint.breakTorque = options.breakTorque.value_or(huge);
        const Rotation same = Rotation::identity();
        joint.shape = {same, same, same, same, 1, 1, 0, 0, 0, 0, {}};
    }

    void operator()(BallJoint& def) {
        place(def, def.anchor);
        setRows(0, 3, JointAxis{});
        ruleRotation(def);
        joint.layout.onlyHoldsPoint = !joint.layout.hasAngularAxes();
    }

    void operator()(RotationJoint& def) {
        place(def, joint.a == none ? toApi(bodies_.originOf(joint.b)) : Pos3{});
        ruleRotation(def);
        if (joint.layout.rows == 0)
            setRows(firstAngularRow, 3, JointAxis{});
    }

    void operator()(HingeJoint& def) {
        place(def, def.anchor);
        setRows(0, 3, JointAxis{});
        hinge({def.limits, def.spring, def.motor, def.target, def.friction});
    }

    void operator()(SliderJoint& def) {
        place(def, def.anchor);
        setRow(0, {def.limits, def.spring, def.motor, def.target, def.friction});
        setRows(1, 5, JointAxis{});
    }

    void operator()(FixedJoint& def) {
        setFrames(def.anchor, Rotation::identity(), def.frameB);
        setRows(0, 3, isOn(def.linearSpring) ? JointAxis{std::nullopt, def.linearSpring} : JointAxis{});
        setRows(firstAngularRow, 3, isOn(def.angularSpring) ? JointAxis{std::nullopt, def.angularSpring} : JointAxis{});
    }

    void operator()(DistanceJoint& def) {
        setAnchors(def.anchor, def.anchorB);
        def.length = def.length.value_or(static_cast<float>(length(anchorOfB() - anchorOfA())));
        JointAxis axis = asRadius({def.limits, def.spring, def.motor, *def.length, def.friction});
        if (!def.limits && !isDriven(axis))
            axis.limits = Range{*def.length, *def.length};
        joint.layout.radiusAxes = 0b111;
        setRow(extraLinearRow, axis);
    }

    void operator()(WheelJoint& def) {
        def.axle = def.axle.value_or(mostSquareTo(def.axis));
        setFrames(def.anchor, frameAlong(*def.axle, def.axis), def.frameB);
        joint.shape.slideAxes = frameAlong(def.axis, *def.axle);
        setRow(0, {def.limits, def.spring, {}, def.target});
        setRows(1, 2, JointAxis{});
        hinge({std::nullopt, {}, def.motor, 0, def.friction});
        addRow(firstAngularRow);  // Even with the motor off, so that a throttle never changes the topology.
    }

    void operator()(GearJoint& def) {
        if (!def.axisB) {
            const Float3 inWorld = rotate(rotationOfA(), normalized(fromApi(def.axis)));
            def.axisB = toApi(unrotate(bodies_.motions[joint.b].rotation, inWorld));
        }
        joint.shape.frameA = frameAlong(def.axis, mostSquareTo(def.axis));
        joint.shape.frameB = frameAlong(*def.axisB, mostSquareTo(*def.axisB));
        joint.winding.ratio = def.ratio;
        joint.layout.extraAngular = ExtraAngular::Gear;
        setRow(extraAngularRow, JointAxis{});
    }

    void operator()(PulleyJoint& def) {
        setAnchors(def.anchor, def.anchorB);
        joint.pulleyA = fromApi(def.pulleyA);
        joint.pulleyB = fromApi(def.pulleyB);
        joint.winding.ratio = def.ratio;
        def.length = def.length.value_or(
            static_cast<float>(length(anchorOfA() - joint.pulleyA) + def.ratio * length(anchorOfB() - joint.pulleyB)));
        joint.layout.extraLinear = ExtraLinear::Pulley;
        setRow(pulleyStopRow, {Range{-unlimited, *def.length - min(pulleyClearance, 0.01f * *def.length)}});
        setRow(extraLinearRow, {Range{-unlimited, *def.length}});
    }

    void operator()(SixDofJoint& def) {
        setFrames(def.anchor, frameAlong(def.axis, def.normal), def.frameB);
        setRow(0, def.x);
        setRow(1, def.y);
        setRow(2, def.z);
        const JointAxis* about[3] = {&def.aboutX, &def.aboutY, &def.aboutZ};
        const uint32_t twist = twistAxisOf(about, def.angularRadius);
        for (uint32_t i = 0; i < twist; ++i) {
            constexpr Rotation nextAxis{{0.5f, 0.5f, 0.5f}, 0.5f};  // X to Y, Y to Z, Z to X
            joint.shape.frameA = joint.shape.frameA * nextAxis;
            joint.shape.frameB = joint.shape.frameB * nextAxis;
        }
        joint.layout.angular = AngularRows::SwingTwist;
        joint.layout.countsTurns = true;
        for (uint32_t i = 0; i < 3; ++i)
            setRow(firstAngularRow + i, *about[(twist + i) % 3]);
        if (const auto& limit = def.linearRadius) {
            joint.layout.radiusAxes = axesOf(*limit) & 0b111U;
            setRow(extraLinearRow, asRadius({.limits = limit->range, .softLimit = limit->softLimit}));
        }
        if (const auto& limit = def.angularRadius) {
            joint.layout.extraAngular = axesOf(*limit) == 0b111 ? ExtraAngular::WholeAngle : ExtraAngular::Swing;
            setRow(extraAngularRow, asRadius({.limits = limit->range, .softLimit = limit->softLimit}));
        }
    }

    Joint joint;

private:
    static uint8_t axesOf(const RadialLimit& limit) {
        return static_cast<uint8_t>((limit.x ? 1 : 0) | (limit.y ? 2 : 0) | (limit.z ? 4 : 0));
    }

    /// Only a twist can pass half a turn, so it goes to a cone's own axis, or else to the axis that turns furthest.
    static uint32_t twistAxisOf(const JointAxis* const (&about)[3], const std::optional<RadialLimit>& radius) {
        if (radius && axesOf(*radius) != 0b111)
            return static_cast<uint32_t>(std::countr_one(axesOf(*radius)));
        const auto mayPassHalfTurn = [&](uint32_t i) {
            return !about[i]->limits || max(-about[i]->limits->min, about[i]->limits->max) > 3;
        };
        for (uint32_t i = 0; i < 3; ++i) {
            if (mayPassHalfTurn(i))
                return i;
        }
        return 0;
    }

    Rotation rotationOfA() const { return joint.a == none ? Rotation::identity() : bodies_.motions[joint.a].rotation; }
    Double3 anchorOfA() const {
        return (joint.a == none ? joint.ground.center : bodies_.originOf(joint.a)) +
               convert<double>(rotate(rotationOfA(), joint.anchorA.xyz));
    }
    Double3 anchorOfB() const {
        return bodies_.originOf(joint.b) +
               convert<double>(rotate(bodies_.motions[joint.b].rotation, joint.anchorB.xyz));
    }

    void setAnchors(const Pos3& onA, const Vec3& onB) {
        if (joint.a == none)
            joint.ground.center = fromApi(onA);
        else
            joint.anchorA.xyz = convert<float>(fromApi(onA));
        joint.anchorB.xyz = fromApi(onB);
    }

    void setFrames(const Pos3& anchor, const Rotation& frameA, std::optional<JointFrame>& frameB) {
        setAnchors(anchor, {});
        if (!frameB) {
            const Rotation toB = conjugate(bodies_.motions[joint.b].rotation);
            frameB = {toApi(rotate(toB, convert<float>(anchorOfA() - anchorOfB()))),
                      toApi(normalized(toB * rotationOfA() * frameA))};
        }
        joint.anchorB.xyz = fromApi(frameB->anchor);
        joint.shape.slideAxes = joint.shape.frameA = frameA;
        joint.shape.frameB = unitRotation(frameB->rotation);
    }

    template <class Def>
    void place(Def& def, const Pos3& anchor) {
        def.normal = def.normal.value_or(mostSquareTo(def.axis));
        setFrames(anchor, frameAlong(def.axis, *def.normal), def.frameB);
    }

    void hinge(const JointAxis& twist) {
        joint.layout.angular = AngularRows::SwingTwist;
        joint.layout.countsTurns = true;
        setRow(firstAngularRow, twist);
        setRows(firstAngularRow + 1, 2, JointAxis{});
    }

    template <class Def>
    void ruleRotation(const Def& def) {
        JointShape<float>& shape = joint.shape;
        shape.target = conjugate(shape.frameA) * unitRotation(def.target) * shape.frameA;
        const JointAxis drive{std::nullopt, def.spring, {abs(def.motor.speed), def.motor.maxForce}, 0, def.friction};
        JointAxis axes[3] = {drive, drive, drive};
        if (def.cone || def.twist) {
            const SwingTwist<float> target(shape.target);
            shape.targetY = target.swing * target.aboutY;
            shape.targetZ = target.swing * target.aboutZ;
            axes[0].limits = def.twist;
            shape.targetTwist = target.twist;
            shape.twistPeriod = def.twist ? 0 : 2 * static_cast<float>(pi);
            joint.layout.angular = AngularRows::SwingTwist;
            const float cone = def.cone.value_or(impliedCone);
            if (max(cone, def.crossCone.value_or(0)) < narrowestCone) {
                axes[1] = axes[2] = JointAxis{};
            } else {
                joint.layout.angular = AngularRows::Cone;
                shape.coneZ = max(cone, narrowestCone);
                shape.coneY = max(def.crossCone.value_or(cone), narrowestCone);
                axes[1].limits = Range{-unlimited, 0};
            }
        }
        for (uint32_t i = 0; i < 3; ++i)
            setRow(firstAngularRow + i, axes[i], true);
    }

    void addRow(uint32_t row) { joint.layout.rows |= static_cast<uint8_t>(1U << row); }

    void setRows(uint32_t first, uint32_t count, const JointAxis& axis) {
        for (uint32_t row = first; row < first + count; ++row)
            setRow(row, axis);
    }

    void setRow(uint32_t row, const JointAxis& axis, bool servo = false) {
        if (axis.limits || isDriven(axis))
            addRow(row);
        if (isLocked(axis)) {
            joint.layout.locked |= static_cast<uint8_t>(1U << row);
            joint.rest[row] = axis.limits->min;
            return;
        }
        const Range range = axis.limits.value_or(Range{-unlimited, unlimited});
        const float rate = 2 * static_cast<float>(pi) * axis.spring.frequency;
        const bool motor = axis.motor.maxForce > 0;
        joint.laws[row] = {.lower = max(range.min, -unlimited),
                           .upper = min(range.max, unlimited),
                           .stiffness = rate > 0 ? rate * rate : axis.spring.stiffness,
                           .damping = rate > 0 ? 2 * axis.spring.dampingRatio * rate : axis.spring.damping,
                           .target = axis.target,
                           .speed = motor ? axis.motor.speed : 0,
                           .maxForce = motor ? min(axis.motor.maxForce, 1e18f) : axis.friction,
                           .flags = (rate > 0 || axis.springPerMass ? RowLaw<float>::perMass : 0) +
                                    (motor && servo ? RowLaw<float>::servo : 0)};
        joint.running = joint.running || (motor && !servo && axis.motor.speed != 0);
        setBend(row, axis);
    }

    void setBend(uint32_t row, const JointAxis& axis) {
        const SoftLimit limit = axis.softLimit.value_or(SoftLimit{unlimited, 0});
        joint.bends[row] = {axis.targetSpeed, min(axis.maxSpringForce.value_or(unlimited), unlimited), limit.stiffness,
                            limit.damping};
        joint.layout.bent = joint.layout.bent || isBent(axis);
        joint.running = joint.running || (axis.targetSpeed != 0 && joint.laws[row].damping > 0);
    }

    const Bodies& bodies_;
};

}  // namespace

Joint buildJoint(JointDef& def, const Bodies& bodies) {
    const auto build = [&](auto& named) {
        JointBuilder builder(bodies, named.a, named.b, named.options);
        builder(named);
        return builder.joint;
    };
    return std::visit(build, def);
}

}  // namespace keel::detail

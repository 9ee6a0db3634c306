#include "world/joint_checks.hpp"

#include "math/checks.hpp"
#include "world/world_core.hpp"

namespace keel::detail {
namespace {

constexpr double mostForce = 1e18;
constexpr double mostCoordinate = 1e9;
constexpr double widestAngle = 3.1416;

Status checkDirection(const char* field, const Vec3& direction) {
    KEEL_TRY(checkVector(field, direction, 1e9));
    if (lengthSquared(fromApi(direction)) < 1e-18f)
        return makeError(ErrorCode::InvalidArgument, "{} is zero; give a direction", field);
    return {};
}

Status checkAcross(const char* field, const std::optional<Vec3>& direction, const Vec3& axis) {
    if (!direction)
        return {};
    KEEL_TRY(checkDirection(field, *direction));
    if (length(cross(normalized(fromApi(*direction)), normalized(fromApi(axis)))) < 0.01f)
        return makeError(ErrorCode::InvalidArgument,
                         "{} ({:g}, {:g}, {:g}) lies along the axis; give a direction across it", field, direction->x,
                         direction->y, direction->z);
    return {};
}

/// The range must hold some value from `low` to `high`.
Status checkLimits(const char* field, const std::optional<Range>& range, double low = -mostCoordinate,
                   double high = mostCoordinate) {
    if (!range || (range->min <= range->max && range->min <= high && range->max >= low))
        return {};
    return makeError(ErrorCode::InvalidArgument,
                     "{} is ({:g}, {:g}); give a min that is no more than the max, and a range that meets {:g} to {:g}",
                     field, range->min, range->max, low, high);
}

Status checkSpring(const Spring& spring) {
    KEEL_TRY(checkRange("frequency", spring.frequency, 0, 1e5));
    KEEL_TRY(checkRange("dampingRatio", spring.dampingRatio, 0, 1e5));
    KEEL_TRY(checkRange("stiffness", spring.stiffness, 0, mostForce));
    KEEL_TRY(checkRange("damping", spring.damping, 0, mostForce));
    if (spring.frequency > 0 && (spring.stiffness > 0 || spring.damping > 0))
        return makeError(ErrorCode::InvalidArgument,
                         "frequency is {:g} beside a stiffness or damping; give one pair of fields", spring.frequency);
    if (spring.dampingRatio > 0 && spring.frequency == 0 && spring.stiffness > 0)
        return makeError(ErrorCode::InvalidArgument, "dampingRatio is {:g} beside a stiffness; give a damping instead",
                         spring.dampingRatio);
    return {};
}

/// The fields that several kinds share go by the same names, and are checked wherever they appear.
template <class Def>
Status checkDrive(const Def& def) {
    if constexpr (requires { def.limits; })
        KEEL_TRY(checkLimits("limits", def.limits, std::is_same_v<Def, DistanceJoint> ? 0 : -mostCoordinate));
    if constexpr (requires { def.motor; }) {
        KEEL_TRY(inField("spring", checkSpring(def.spring)));
        KEEL_TRY(checkRange("motor.speed", def.motor.speed, -limits::maxSpeed, limits::maxSpeed));
        if (!(def.motor.maxForce >= 0))
            return makeError(ErrorCode::InvalidArgument, "motor.maxForce is {:g}; give zero or more",
                             def.motor.maxForce);
        KEEL_TRY(checkRange("friction", def.friction, 0, mostForce));
    }
    if constexpr (requires { def.target.w; })
        return checkRotation("target", def.target);
    else if constexpr (requires { def.target; })
        return checkRange("target", def.target, -mostCoordinate, mostCoordinate);
    else
        return {};
}

template <class Def>
Status checkFrames(const Def& def) {
    if constexpr (requires { def.anchor; }) {
        KEEL_TRY(checkPosition("anchor", def.anchor));
        if (def.a)
            KEEL_TRY(checkVector("anchor", toApi(convert<float>(fromApi(def.anchor))), limits::maxShapeSize));
    }
    if constexpr (requires { def.anchorB; })
        KEEL_TRY(checkVector("anchorB", def.anchorB, limits::maxShapeSize));
    if constexpr (requires { def.axis; })
        KEEL_TRY(checkDirection("axis", def.axis));
    if constexpr (requires { def.normal; })
        KEEL_TRY(checkAcross("normal", def.normal, def.axis));
    if constexpr (requires { def.axle; })
        KEEL_TRY(checkAcross("axle", def.axle, def.axis));
    if constexpr (requires { def.frameB; }) {
        KEEL_TRY(checkVector("frameB.anchor", def.frameB.value_or(JointFrame{}).anchor, limits::maxShapeSize));
        KEEL_TRY(checkRotation("frameB.rotation", def.frameB.value_or(JointFrame{}).rotation));
    }
    if constexpr (requires { def.length; })
        KEEL_TRY(checkRange("length", def.length.value_or(0), 0, mostCoordinate));
    return {};
}

Status checkSoftLimit(const std::optional<SoftLimit>& limit) {
    KEEL_TRY(checkRange("softLimit.stiffness", limit.value_or(SoftLimit{}).stiffness, 0, mostForce));
    return checkRange("softLimit.damping", limit.value_or(SoftLimit{}).damping, 0, mostForce);
}

Status checkAxis(const JointAxis& axis) {
    KEEL_TRY(checkDrive(axis));
    KEEL_TRY(checkRange("targetSpeed", axis.targetSpeed, -limits::maxSpeed, limits::maxSpeed));
    if (!(axis.maxSpringForce.value_or(0) >= 0))
        return makeError(ErrorCode::InvalidArgument, "maxSpringForce is {:g}; give zero or more", *axis.maxSpringForce);
    return checkSoftLimit(axis.softLimit);
}

Status checkRadial(const char* field, const std::optional<RadialLimit>& limit) {
    if (!limit)
        return {};
    if ((limit->x ? 1 : 0) + (limit->y ? 1 : 0) + (limit->z ? 1 : 0) < 2)
        return makeError(ErrorCode::InvalidArgument,
                         "{} has fewer than two axes; limit a single axis by its own limits", field);
    KEEL_TRY(inField(field, checkSoftLimit(limit->softLimit)));
    return inField(field, checkLimits("range", limit->range, 0));
}

template <class Def>
Status checkOwnFields(const Def& def) {
    if constexpr (requires { def.cone; }) {
        KEEL_TRY(checkRange("cone", def.cone.value_or(0), 0, widestAngle));
        KEEL_TRY(checkRange("crossCone", def.crossCone.value_or(0), 0, widestAngle));
        if (def.crossCone && !def.cone)
            return makeError(ErrorCode::InvalidArgument, "crossCone is given without a cone; give both");
        KEEL_TRY(checkLimits("twist", def.twist, -widestAngle, widestAngle));
        // The twist wraps at half a turn, so past an end beyond that it would be found outside the other.
        KEEL_TRY(checkRange("twist.min", def.twist.value_or(Range{}).min, -widestAngle, widestAngle));
        KEEL_TRY(checkRange("twist.max", def.twist.value_or(Range{}).max, -widestAngle, widestAngle));
    } else if constexpr (std::is_same_v<Def, FixedJoint>) {
        KEEL_TRY(inField("linearSpring", checkSpring(def.linearSpring)));
        KEEL_TRY(inField("angularSpring", checkSpring(def.angularSpring)));
    } else if constexpr (std::is_same_v<Def, GearJoint>) {
        if (def.axisB)
            KEEL_TRY(checkDirection("axisB", *def.axisB));
        KEEL_TRY(checkRange("ratio", def.ratio, -1e6, 1e6));
    } else if constexpr (std::is_same_v<Def, PulleyJoint>) {
        KEEL_TRY(checkPosition("pulleyA", def.pulleyA));
        KEEL_TRY(checkPosition("pulleyB", def.pulleyB));
        KEEL_TRY(checkRange("ratio", def.ratio, 1e-6, 1e6));
    } else if constexpr (std::is_same_v<Def, SixDofJoint>) {
        for (const auto& [name, axis] : {std::pair("x", &def.x),
                                         {"y", &def.y},
                                         {"z", &def.z},
                                         {"aboutX", &def.aboutX},
                                         {"aboutY", &def.aboutY},
                                         {"aboutZ", &def.aboutZ}})
            KEEL_TRY(inField(name, checkAxis(*axis)));
        KEEL_TRY(checkRadial("linearRadius", def.linearRadius));
        KEEL_TRY(checkRadial("angularRadius", def.angularRadius));
    }
    return {};
}

Status checkEnds(BodyId a, BodyId b, const JointOptions& options, const Bodies& bodies) {
    if (a && bodies.find(a) == none)
        return invalidId("a", a);
    if (bodies.find(b) == none)
        return invalidId("b", b);
    if (a == b)
        return makeError(ErrorCode::InvalidArgument,
                         "b is the same body as a (index {}); give two bodies, or a null a for the world", b.index);
    KEEL_TRY(checkRange("options.breakForce", options.breakForce.value_or(0), 0, mostForce));
    return checkRange("options.breakTorque", options.breakTorque.value_or(0), 0, mostForce);
}

}  // namespace

Status checkJoint(const JointDef& def, const Bodies& bodies) {
    const auto checkAll = [&](const auto& named) -> Status {
        KEEL_TRY(checkEnds(named.a, named.b, named.options, bodies));
        KEEL_TRY(checkFrames(named));
        KEEL_TRY(checkDrive(named));
        return checkOwnFields(named);
    };
    return inField(nameOfJoint(def), std::visit(checkAll, def));
}

const char* nameOfJoint(const JointDef& def) {
    constexpr const char* names[] = {"BallJoint",     "HingeJoint", "SliderJoint", "FixedJoint",  "DistanceJoint",
                                     "RotationJoint", "WheelJoint", "GearJoint",   "PulleyJoint", "SixDofJoint"};
    return names[def.index()];
}

}  // namespace keel::detail

#include "io/gltf/physics/joint_rules.hpp"

#include "io/gltf/physics/plan.hpp"

#include <bit>

namespace keel::detail::reading::gltf {
namespace {

constexpr size_t mostLayers = 4;
constexpr double mostGain = 1e18;
constexpr double unbounded = 1e30;

/// The three linear coordinates, then the three angular ones.
constexpr JointAxis SixDofJoint::*jointAxes[6] = {&SixDofJoint::x,      &SixDofJoint::y,      &SixDofJoint::z,
                                                  &SixDofJoint::aboutX, &SixDofJoint::aboutY, &SixDofJoint::aboutZ};

/// What turns the file's numbers for linear or angular coordinates into metres.
struct JointUnits {
    double coordinate;
    double gain;  ///< Of a stiffness or a damping that is not per mass.

    static JointUnits of(bool angular, double unit) {
        return angular ? JointUnits{1, unit * unit} : JointUnits{unit, 1};
    }
};

Result<float> readScaled(const JsonValue& field, double fallback, double low, double factor) {
    KEEL_LET(value, field.number(fallback, low, 1e300));
    return static_cast<float>(field.present() ? clamp(value * factor, -unbounded, unbounded) : value);
}

/// Some exporters write the largest float for a limit that is hard.
Result<float> readGain(const JsonValue& field, double factor) {
    KEEL_LET(gain, readScaled(field, 0, 0, factor));
    return min(gain, static_cast<float>(mostGain / 2));
}

/// A bit for each.
Result<uint32_t> readAxes(const JsonValue& list) {
    KEEL_LET(count, list.length());
    uint32_t axes = 0;
    for (uint32_t i = 0; i < count; ++i) {
        KEEL_LET(axis, list.at(i).count());
        if (axis > 2)
            return list.at(i).expected("0, 1 or 2");
        axes |= 1U << axis;
    }
    return axes;
}

/// Returns whether it is the second of two words.
Result<bool> readChoice(const JsonValue& field, std::string_view first, std::string_view second) {
    KEEL_LET(word, field.string());
    if (word != first && word != second)
        return field.expected(text("{} or {}", first, second));
    return word == second;
}

bool hasSpring(const JointAxis& axis) { return axis.spring.stiffness > 0 || axis.spring.damping > 0; }

class JointRules {
public:
    JointRules(double unit, Warnings& warnings) : unit_(unit), warnings_(warnings) {}

    Status addLimit(const JsonValue& json) {
        KEEL_LET(linear, readAxes(json["linearAxes"]));
        KEEL_LET(angular, readAxes(json["angularAxes"]));
        if (linear == 0 && angular == 0)
            return json.refuse("it has no axes; give linearAxes or angularAxes");
        KEEL_TRY(addLimit(json, linear, false));
        return addLimit(json, angular, true);
    }

    Status addDrive(const JsonValue& json) {
        KEEL_LET(angular, readChoice(json["type"], "linear", "angular"));
        KEEL_LET(perMass, json["mode"].present() ? readChoice(json["mode"], "force", "acceleration") : false);
        KEEL_LET(axis, json["axis"].count());
        if (axis > 2)
            return json["axis"].expected("0, 1 or 2");
        const JointUnits units = JointUnits::of(angular, unit_);
        KEEL_LET(stiffness, readGain(json["stiffness"], perMass ? 1 : units.gain));
        KEEL_LET(damping, readGain(json["damping"], perMass ? 1 : units.gain));
        KEEL_LET(target, readScaled(json["positionTarget"], 0, -1e300, units.coordinate));
        KEEL_LET(speed, readScaled(json["velocityTarget"], 0, -1e300, units.coordinate));
        KEEL_LET(most, readScaled(json["maxForce"], unbounded, 0, units.gain * units.coordinate));

        const auto member = jointAxes[axis + (angular ? 3 : 0)];
        JointAxis& ruled =
            layerWhere([&](const SixDofJoint& layer) { return !hasSpring(layer.*member); }, json).*member;
        ruled.spring = {.stiffness = stiffness, .damping = damping};
        ruled.target = target;
        ruled.targetSpeed = speed;
        ruled.maxSpringForce = most < static_cast<float>(mostGain) ? std::optional(most) : std::nullopt;
        ruled.springPerMass = perMass;
        return {};
    }

    std::vector<SixDofJoint> finish() {
        for (SixDofJoint& layer : layers_)
            makeLoneAngleTwist(layer);
        return std::move(layers_);
    }

private:
    Status addLimit(const JsonValue& json, uint32_t axes, bool angular) {
        const JointUnits units = JointUnits::of(angular, unit_);
        KEEL_LET(low, readScaled(json["min"], -unbounded, -1e300, units.coordinate));
        KEEL_LET(high, readScaled(json["max"], unbounded, -1e300, units.coordinate));
        KEEL_LET(stiffness, readGain(json["stiffness"], units.gain));
        KEEL_LET(damping, readGain(json["damping"], units.gain));
        if (low > high)
            return json.refuse("its min is above its max");
        if (axes == 0 || (!json["min"].present() && !json["max"].present()))
            return {};
        const auto soft = json["stiffness"].present() ? std::optional(SoftLimit{stiffness, damping}) : std::nullopt;
        // A radius of zero has no direction, and is the same as locking each of its axes.
        if (std::popcount(axes) > 1 && high != 0) {
            const auto member = angular ? &SixDofJoint::angularRadius : &SixDofJoint::linearRadius;
            layerWhere([&](const SixDofJoint& layer) { return !(layer.*member); }, json).*member =
                RadialLimit{(axes & 1) != 0, (axes & 2) != 0, (axes & 4) != 0, {low, high}, soft};
            return {};
        }
        for (uint32_t axis = 0; axis < 3; ++axis) {
            if ((axes >> axis & 1) != 0)
                limitAxis(jointAxes[axis + (angular ? 3 : 0)], {std::popcount(axes) > 1 ? 0 : low, high}, soft, json);
        }
        return {};
    }

    /// Two hard limits that overlap make one.
    void limitAxis(JointAxis SixDofJoint::*member, Range range, const std::optional<SoftLimit>& soft,
                   const JsonValue& json) {
        const auto hasRoom = [&](const SixDofJoint& layer) {
            const JointAxis& axis = layer.*member;
            return !axis.limits ||
                   (!soft && !axis.softLimit && range.min <= axis.limits->max && range.max >= axis.limits->min);
        };
        JointAxis& axis = layerWhere(hasRoom, json).*member;
        const Range old = axis.limits.value_or(range);
        axis.limits = Range{max(range.min, old.min), min(range.max, old.max)};
        axis.softLimit = soft;
    }

    template <class HasRoom>
    SixDofJoint& layerWhere(HasRoom hasRoom, const JsonValue& json) {
        for (SixDofJoint& layer : layers_) {
            if (hasRoom(layer))
                return layer;
        }
        if (layers_.size() < mostLayers)
            return layers_.emplace_back(Plan::freeJoint());
        warnings_.add(json.place(), "a fifth limit or drive on one coordinate is left out");
        return discarded_;
    }

    /// A joint measures its twist about a cone's axis, so a cone without bounds gives that to the one ruled angle.
    static void makeLoneAngleTwist(SixDofJoint& layer) {
        const auto isFree = [](const JointAxis& axis) { return !axis.limits && !hasSpring(axis); };
        const RadialLimit others{
            isFree(layer.aboutX), isFree(layer.aboutY), isFree(layer.aboutZ), {0, static_cast<float>(unbounded)}};
        if (!layer.angularRadius && others.x + others.y + others.z == 2)
            layer.angularRadius = others;
    }

    double unit_;
    Warnings& warnings_;
    std::vector<SixDofJoint> layers_{Plan::freeJoint()};
    SixDofJoint discarded_{};
};

}  // namespace

Result<std::vector<SixDofJoint>> readJointRules(const JsonValue& json, double unit, Warnings& warnings) {
    JointRules rules(unit, warnings);
    KEEL_LET(limitCount, json["limits"].length());
    for (uint32_t i = 0; i < limitCount; ++i)
        KEEL_TRY(rules.addLimit(json["limits"].at(i)));
    KEEL_LET(driveCount, json["drives"].length());
    for (uint32_t i = 0; i < driveCount; ++i)
        KEEL_TRY(rules.addDrive(json["drives"].at(i)));
    return rules.finish();
}

}  // namespace keel::detail::reading::gltf

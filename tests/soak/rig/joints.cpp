#include "soak/rig/joints.hpp"

#include <algorithm>

namespace keel::soak {
namespace {

/// The sizes that suit a coordinate: in m, m/s and N, or in rad, rad/s and N m.
struct Measure {
    float travel;
    float speed;
    float force;
};

struct Measures {
    Measures(const Scene& scene, BodyId body) {
        const Plan& plan = scene.plan;
        const float size = std::sqrt(plan.smallest * plan.largest);
        const float weight = 9.81f * std::max(scene.world.body(body).mass(), plan.lightest);
        linear = {size, 0.3f * plan.speed(), weight};
        angular = {1, plan.speed() / plan.largest, weight * size};
    }

    Measure linear{};
    Measure angular{};
};

Motor anyMotor(Scene& scene, const Measure& measure) {
    Dice& dice = scene.dice;
    if (!dice.oneIn(scene.driving ? 2 : 6))
        return {};
    return {scene.driving ? dice.between(0, measure.speed) : 0, dice.spread(0.1f, 10) * measure.force};
}

/// Draws the parts of one joint.
class JointMaker {
public:
    JointMaker(Scene& scene, BodyId a, BodyId b)
        : scene_(scene), dice_(scene.dice), a_(a), b_(b), measures_(scene, b), placeB_(scene.world.body(b).position()),
          placeA_(a ? scene.world.body(a).position() : placeB_ + dice_.onSphere(measures_.linear.travel)) {}

    void addAny() {
        const Measure& along = measures_.linear;
        const Measure& about = measures_.angular;
        const Pos3 anchor = onA(placeA_ + (placeB_ - placeA_) * dice_.between(0, 1));
        const Vec3 axis = dice_.onSphere();
        switch (dice_.below(12)) {
        case 0:
            return add("addJoint(Hinge)", HingeJoint{a_, b_, anchor, axis, limits(about), spring(about),
                                                     anyMotor(scene_, about), 0, friction(about)});
        case 1:
            return add("addJoint(Slider)", SliderJoint{a_, b_, anchor, axis, limits(along), spring(along),
                                                       anyMotor(scene_, along), 0, friction(along)});
        case 2:
            return add("addJoint(Fixed)", FixedJoint{a_, b_, anchor, spring(along), spring(about)});
        case 3:
            return add("addJoint(Distance)", distance());
        case 4:
            return add("addJoint(Rotation)", RotationJoint{a_, b_, axis, cone(), limits(about), spring(about),
                                                           anyMotor(scene_, about), Quat{}, friction(about)});
        case 5:
            return add("addJoint(Wheel)", WheelJoint{a_, b_, onA(placeB_), axis, std::nullopt, limits(along),
                                                     spring(along), anyMotor(scene_, about), 0, friction(about)});
        case 6:
            return addGears(axis);
        case 7:
            return add("addJoint(Pulley)",
                       PulleyJoint{a_, b_, onA(placeA_), Vec3{}, over(placeA_), over(placeB_), dice_.spread(0.5f, 2)});
        case 8:
            return add("addJoint(SixDof)", sixDof(anchor));
        default:
            return add("addJoint(Ball)", BallJoint{a_, b_, anchor, axis, cone(), limits(about), spring(about),
                                                   anyMotor(scene_, about), Quat{}, friction(about)});
        }
    }

private:
    template <class Def>
    void add(const char* name, Def def) {
        def.options.collide = dice_.oneIn(3);
        if (dice_.oneIn(5))
            def.options.breakForce = dice_.spread(3, 300) * measures_.linear.force;
        if (const Result<JointId> id = scene_.call(name, [&] { return scene_.world.addJoint(def); }))
            scene_.joints.push_back(*id);
    }

    /// Each on a hinge of its own.
    void addGears(Vec3 axis) {
        const Vec3 axisB = dice_.onSphere();
        for (const auto& [id, own] : {std::pair(a_, axis), std::pair(b_, axisB)}) {
            if (const BodyView body = scene_.world.body(id); body.valid())
                add("addJoint(Hinge)",
                    HingeJoint{.b = id, .anchor = body.centerOfMass(), .axis = rotate(body.rotation(), own)});
        }
        add("addJoint(Gear)", GearJoint{a_, b_, axis, axisB, -dice_.spread(0.3f, 3)});
    }

    DistanceJoint distance() {
        const Measure& along = measures_.linear;
        const Range rope{0, length(placeB_ - placeA_) * dice_.between(1, 1.5f)};
        return {a_,
                b_,
                onA(placeA_),
                Vec3{},
                std::nullopt,
                dice_.maybe(rope),
                spring(along),
                anyMotor(scene_, along),
                friction(along)};
    }

    SixDofJoint sixDof(Pos3 anchor) {
        SixDofJoint def{.a = a_, .b = b_, .anchor = anchor};
        for (JointAxis* axis : {&def.x, &def.y, &def.z})
            *axis = jointAxis(measures_.linear);
        for (JointAxis* axis : {&def.aboutX, &def.aboutY, &def.aboutZ})
            *axis = jointAxis(measures_.angular);
        def.linearRadius = dice_.maybe(RadialLimit{.z = dice_.oneIn(2), .range = {0, measures_.linear.travel}});
        return def;
    }

    JointAxis jointAxis(const Measure& measure) {
        if (dice_.oneIn(2))
            return {};
        JointAxis axis{.limits = limits(measure), .spring = spring(measure), .friction = friction(measure)};
        axis.maxSpringForce = dice_.maybe(3 * measure.force);
        if (axis.limits)
            axis.softLimit = dice_.maybe(SoftLimit{30 * measure.force / measure.travel, measure.force / measure.speed});
        return axis;
    }

    Pos3 onA(Pos3 point) const { return a_ ? Pos3(scene_.world.body(a_).toLocal(point)) : point; }
    Pos3 over(Pos3 point) const { return {point.x, scene_.plan.middle.y + scene_.plan.halfRoom, point.z}; }
    std::optional<float> cone() { return dice_.maybe(dice_.between(0.2f, 2)); }
    float friction(const Measure& measure) { return dice_.oneIn(4) ? dice_.spread(0.01f, 1) * measure.force : 0; }

    std::optional<Range> limits(const Measure& measure) {
        return dice_.maybe(Range{dice_.between(-measure.travel, 0), dice_.between(0, measure.travel)});
    }

    Spring spring(const Measure& measure) {
        if (!dice_.oneIn(3))
            return {};
        if (dice_.oneIn(2))
            return {.frequency = dice_.spread(0.3f, 10), .dampingRatio = dice_.between(0, 1)};
        return {.stiffness = dice_.spread(1, 100) * measure.force / measure.travel,
                .damping = dice_.between(0, 1) * measure.force / measure.speed};
    }

    Scene& scene_;
    Dice& dice_;
    BodyId a_;
    BodyId b_;
    Measures measures_;
    Pos3 placeB_;
    Pos3 placeA_;
};

}  // namespace

void addAnyJoint(Scene& scene) {
    if (const Body b = scene.anyBody(); b.valid())
        JointMaker(scene, scene.dice.oneIn(8) ? BodyId{} : scene.nearestTo(b.position(), b.id()), b.id()).addAny();
}

void changeMotor(Scene& scene, JointId id) {
    withJointDef(scene.world, id, [&]<class Def>(Def def) {
        if constexpr (requires { def.motor; }) {
            const Measures measures(scene, def.b);
            constexpr bool slides = std::is_same_v<Def, SliderJoint> || std::is_same_v<Def, DistanceJoint>;
            // With nothing else to drive it, such a joint locks, and may take some steps to draw its bodies into place.
            if ((std::is_same_v<Def, DistanceJoint> || std::is_same_v<Def, RotationJoint>)&&def.motor.maxForce > 0)
                scene.prompt(8);
            def.motor = anyMotor(scene, slides ? measures.linear : measures.angular);
        }
        scene.call("setJoint", [&] { return scene.world.setJoint(id, def); });
    });
}

}  // namespace keel::soak

// The ten joints.
#include "c/twins.hpp"

using namespace keel;
using namespace keel::test;

namespace {

template <class C>
struct JointCalls {
    KeelStatus (*init)(C*, std::size_t);
    KeelStatus (*add)(KeelWorld*, const C*, KeelJointId*, KeelError*);
    KeelStatus (*read)(const KeelWorld*, KeelJointId, C*, std::size_t, KeelError*);
    KeelStatus (*set)(KeelWorld*, KeelJointId, const C*, KeelError*);
};

#define CALLS_OF(Name)                                                                                                 \
    JointCalls<Keel##Name> { keelInit##Name, keelWorldAdd##Name, keelWorld##Name##Of, keelWorldSet##Name }

/// Adds, steps, reads, changes and removes a joint. `fill` makes the C definition what `expected` is.
template <class C, class Def, class Fill>
void checkJoint(const JointCalls<C>& calls, KeelJointType type, Def expected, Fill fill) {
    CAPTURE(type);
    Twins twins;
    C def = defaults(calls.init);
    def.a = twins.addBox({0.5f, 0.5f, 0.5f}, {.linearVelocity = {0, 1, 2}});
    def.b = twins.addBox({0.3f, 0.4f, 0.5f}, {.position = {2, 0, 0}, .linearVelocity = {1, -2, 0}});
    fill(def);
    expected.a = as<BodyId>(def.a);
    expected.b = as<BodyId>(def.b);
    KeelJointId id{};
    calls.add(twins.c, &def, &id, ok());
    const JointId joint = twins.cpp.addJoint(expected).value();
    twins.step(5);
    CHECK(twins.alike());

    calls.read(twins.c, id, &def, sizeof def, ok());
    expected = twins.cpp.jointOf<Def>(joint).value();
    def.options.userData = expected.options.userData = 42;
    calls.set(twins.c, id, &def, ok());
    twins.cpp.setJoint(joint, expected).value();
    twins.step(5);
    CHECK(twins.alike());

    KeelJointState state;
    keelWorldJointState(twins.c, id, &state, sizeof state, ok());
    CHECK(same(state, twins.cpp.jointState(joint).value()));
    KeelJointInfo info;
    keelWorldJointInfo(twins.c, id, &info, sizeof info, ok());
    CHECK((info.type == type && same(info.b, def.b) && info.options.userData == 42));
    KeelJointId listed{};
    keelWorldListJoints(twins.c, &listed, 1, nullptr, ok());
    CHECK(same(listed, id));
    KeelJointId ofBody{};
    std::size_t count = 0;
    keelWorldListJointsOfBody(twins.c, def.b, &ofBody, 1, &count, ok());
    CHECK((same(ofBody, id) && count == 1));
    CHECK((keelWorldListJointsOfBody(twins.c, {}, &ofBody, 1, &count, nullptr) == KEEL_ERROR_INVALID_ID && count == 0));

    keelWorldRemoveJoint(twins.c, id, ok());
    CHECK(keelWorldJointCount(twins.c) == 0);
    CHECK(calls.read(twins.c, id, &def, sizeof def, nullptr) == KEEL_ERROR_INVALID_ID);
}

}  // namespace

TEST_CASE("each joint acts as it does in C++") {
    checkJoint(CALLS_OF(BallJoint), KEEL_JOINT_BALL, BallJoint{.cone = 0.1f, .twist = Range{-0.1f, 0.2f}},
               [](KeelBallJoint& def) {
                   def.cone = {true, 0.1f};
                   def.twist = {true, {-0.1f, 0.2f}};
               });
    checkJoint(CALLS_OF(HingeJoint), KEEL_JOINT_HINGE, HingeJoint{.motor = {2, 500}}, [](KeelHingeJoint& def) {
        def.motor = {2, 500};
    });
    checkJoint(CALLS_OF(SliderJoint), KEEL_JOINT_SLIDER, SliderJoint{.spring = {2, 1}}, [](KeelSliderJoint& def) {
        def.spring = {2, 1};
    });
    checkJoint(CALLS_OF(FixedJoint), KEEL_JOINT_FIXED, FixedJoint{.frameB = JointFrame{{-2, 0.1f, 0}}},
               [](KeelFixedJoint& def) {
                   def.frameB.set = true;
                   def.frameB.value.anchor = {-2, 0.1f, 0};
               });
    checkJoint(CALLS_OF(DistanceJoint), KEEL_JOINT_DISTANCE, DistanceJoint{.length = 1.9f}, [](KeelDistanceJoint& def) {
        def.length = {true, 1.9f};
    });
    checkJoint(CALLS_OF(RotationJoint), KEEL_JOINT_ROTATION, RotationJoint{.target = {0, 0.6f, 0, 0.8f}},
               [](KeelRotationJoint& def) {
                   def.target = {0, 0.6f, 0, 0.8f};
               });
    checkJoint(CALLS_OF(WheelJoint), KEEL_JOINT_WHEEL, WheelJoint{.axle = Vec3{1, 0, 0}}, [](KeelWheelJoint& def) {
        def.axle = {true, {1, 0, 0}};
    });
    checkJoint(CALLS_OF(GearJoint), KEEL_JOINT_GEAR, GearJoint{.ratio = 3}, [](KeelGearJoint& def) { def.ratio = 3; });
    checkJoint(CALLS_OF(GearJoint), KEEL_JOINT_GEAR, GearJoint{.axisB = Vec3{1, 0, 0}}, [](KeelGearJoint& def) {
        def.axisB = {true, {1, 0, 0}};
    });
    checkJoint(CALLS_OF(WheelJoint), KEEL_JOINT_WHEEL, WheelJoint{.frameB = JointFrame{}}, [](KeelWheelJoint& def) {
        def.frameB = {true, keelDefaultJointFrame()};
    });
    checkJoint(CALLS_OF(PulleyJoint), KEEL_JOINT_PULLEY, PulleyJoint{.pulleyA = {0, 5, 0}, .pulleyB = {2, 4, 0}},
               [](KeelPulleyJoint& def) {
                   def.pulleyA = {0, 5, 0};
                   def.pulleyB = {2, 4, 0};
               });
    const SixDofJoint loose{.x = {.limits = std::nullopt},
                            .y = {.limits = std::nullopt},
                            .aboutZ = {.softLimit = SoftLimit{900, 30}},
                            .linearRadius = RadialLimit{.z = false, .range = {0, 0.05f}}};
    checkJoint(CALLS_OF(SixDofJoint), KEEL_JOINT_SIX_DOF, loose, [](KeelSixDofJoint& def) {
        def.x.limits.set = def.y.limits.set = false;
        def.aboutZ = keelDefaultJointAxis();
        def.aboutZ.softLimit = {true, {900, 30}};
        def.linearRadius = {true, keelDefaultRadialLimit()};
        def.linearRadius.value.z = false;
        def.linearRadius.value.range.max = 0.05f;
    });
}

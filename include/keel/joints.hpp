// Joint definitions.
//
// A joint has a frame on each of two bodies. On `a`, its origin is `anchor`, its X is `axis` and its Y is `normal`, all
// in that body's own frame, or in the world's if `a` is null. On `b` it is `frameB`. A joint's coordinates say how the
// second lies in the first. Lengths are metres and angles radians; a "force" on a turning axis is a torque, in N m.
#pragma once

#include <keel/types.hpp>

#include <concepts>
#include <cstdint>
#include <optional>

namespace keel {

/// From `min` to `max`, which may be equal or infinite.
struct Range {
    float min = 0;
    float max = 0;

    friend bool operator==(const Range&, const Range&) = default;
};

/// Pulls a coordinate to its target. Give either the first two fields or the last two; all zero is off.
struct Spring {
    float frequency = 0;     ///< Hz, for the two bodies' reduced mass or inertia.
    float dampingRatio = 0;  ///< 1 is critical.
    float stiffness = 0;     ///< N/m
    float damping = 0;       ///< N s/m
};

/// Drives a coordinate at a speed. With a speed of zero it is a brake; with no force it is off.
struct Motor {
    float speed = 0;     ///< m/s or rad/s
    float maxForce = 0;  ///< N
};

/// A joint's frame on body `b`, in that body's own frame.
struct JointFrame {
    Vec3 anchor{};
    Quat rotation{};
};

/// What every joint has.
struct JointOptions {
    bool collide = false;                ///< Whether the two bodies still collide.
    std::optional<float> breakForce{};   ///< N. Past this in any substep the joint is removed, with an event.
    std::optional<float> breakTorque{};  ///< N m
    std::uint64_t userData = 0;
};

/// Keeps two points together.
struct BallJoint {
    BodyId a{};
    BodyId b{};
    Pos3 anchor{};
    Vec3 axis{0, 1, 0};
    std::optional<float> cone{};   ///< How far `b`'s axis may swing from `a`'s; less than pi.
    std::optional<Range> twist{};  ///< About the axis; within pi.
    Spring spring{};
    Motor motor{};       ///< Turns toward `target`, no faster than its speed.
    Quat target{};       ///< The turn that `b` should have from where the frames meet, in `a`'s own frame.
    float friction = 0;  ///< N m, while the motor is off.
    /// Makes the cone elliptical: `cone` then holds toward `normal`, and this across it.
    std::optional<float> crossCone{};
    std::optional<Vec3> normal{};  ///< By default the coordinate axis most square to `axis`; ties go to Z, then X.
    std::optional<JointFrame> frameB{};  ///< By default, wherever the frame on `a` lies now.
    JointOptions options{};
};

/// Lets `b` turn about the axis only. Its angle counts whole turns.
struct HingeJoint {
    BodyId a{};
    BodyId b{};
    Pos3 anchor{};
    Vec3 axis{0, 1, 0};
    std::optional<Range> limits{};
    Spring spring{};
    Motor motor{};
    float target = 0;    ///< Of the spring.
    float friction = 0;  ///< N m, while the motor is off.
    std::optional<Vec3> normal{};
    std::optional<JointFrame> frameB{};
    JointOptions options{};
};

/// Lets `b` move along the axis only.
struct SliderJoint {
    BodyId a{};
    BodyId b{};
    Pos3 anchor{};
    Vec3 axis{1, 0, 0};
    std::optional<Range> limits{};
    Spring spring{};
    Motor motor{};
    float target = 0;    ///< Of the spring.
    float friction = 0;  ///< N, while the motor is off.
    std::optional<Vec3> normal{};
    std::optional<JointFrame> frameB{};
    JointOptions options{};
};

/// Welds two bodies. Its frame has `a`'s own axes.
struct FixedJoint {
    BodyId a{};
    BodyId b{};
    Pos3 anchor{};
    Spring linearSpring{};   ///< If on, holds the anchors in place of the weld.
    Spring angularSpring{};  ///< Likewise for the rotation.
    std::optional<JointFrame> frameB{};
    JointOptions options{};
};

/// Rules the distance between two points. With no limits, spring, motor or friction it is a rod.
struct DistanceJoint {
    BodyId a{};
    BodyId b{};
    Pos3 anchor{};
    Vec3 anchorB{};                 ///< In `b`'s own frame.
    std::optional<float> length{};  ///< Of the rod, or of the spring at rest; by default the present distance.
    std::optional<Range> limits{};  ///< From zero, they make a rope.
    Spring spring{};
    Motor motor{};
    float friction = 0;  ///< N, while the motor is off.
    JointOptions options{};
};

/// Rules `b`'s rotation as a ball joint does, and leaves it free to move. With no cone, twist, spring, motor or
/// friction it holds `b` at `target`.
struct RotationJoint {
    BodyId a{};
    BodyId b{};
    Vec3 axis{0, 1, 0};
    std::optional<float> cone{};
    std::optional<Range> twist{};
    Spring spring{};
    Motor motor{};
    Quat target{};
    float friction = 0;
    std::optional<float> crossCone{};
    std::optional<Vec3> normal{};
    std::optional<JointFrame> frameB{};
    JointOptions options{};
};

/// Holds wheel `b` to chassis `a`. It slides along `axis` and spins about `axle`; to steer, turn `axle`.
struct WheelJoint {
    BodyId a{};
    BodyId b{};
    Pos3 anchor{};
    Vec3 axis{0, 1, 0};
    std::optional<Vec3> axle{};     ///< By default the coordinate axis most square to `axis`; ties go to Z, then X.
    std::optional<Range> limits{};  ///< Of the slide.
    Spring spring{};                ///< On the slide.
    Motor motor{};                  ///< On the spin.
    float target = 0;               ///< Of the spring.
    float friction = 0;             ///< N m on the spin, while the motor is off.
    std::optional<JointFrame> frameB{};
    JointOptions options{};
};

/// Makes `b` turn about its axis `ratio` times as fast as `a` does about its own. Both turns are taken against the
/// world, and each body needs a hinge of its own.
struct GearJoint {
    BodyId a{};
    BodyId b{};
    Vec3 axis{0, 1, 0};
    Vec3 axisB{0, 1, 0};  ///< In `b`'s own frame.
    float ratio = -1;
    JointOptions options{};
};

/// A rope from `a` over two fixed pulleys to `b`. It pulls, and goes slack.
struct PulleyJoint {
    BodyId a{};
    BodyId b{};
    Pos3 anchor{};
    Vec3 anchorB{};  ///< In `b`'s own frame.
    Pos3 pulleyA{};  ///< In the world.
    Pos3 pulleyB{};
    float ratio = 1;                ///< How many times `b`'s stretch of rope counts, as in a block and tackle.
    std::optional<float> length{};  ///< Of `a`'s stretch plus `ratio` times `b`'s; by default, what it is now.
    JointOptions options{};
};

/// One coordinate of a `SixDofJoint`. The default is locked.
struct JointAxis {
    std::optional<Range> limits = Range{};  ///< None leaves it free.
    Spring spring{};
    Motor motor{};
    float target = 0;    ///< Of the spring.
    float friction = 0;  ///< N, while the motor is off.
};

/// One limit on two or three coordinates together: a disc or ball of positions, or a cone or a whole angle of turns.
struct RadialLimit {
    bool x = true;
    bool y = true;
    bool z = true;
    Range range{};
};

/// Rules each of the six coordinates by itself.
struct SixDofJoint {
    BodyId a{};
    BodyId b{};
    Pos3 anchor{};
    Vec3 axis{1, 0, 0};
    Vec3 normal{0, 1, 0};
    JointAxis x{};
    JointAxis y{};
    JointAxis z{};
    JointAxis aboutX{};
    JointAxis aboutY{};
    JointAxis aboutZ{};
    std::optional<RadialLimit> linearRadius{};
    std::optional<RadialLimit> angularRadius{};
    std::optional<JointFrame> frameB{};
    JointOptions options{};
};

/// A joint as it is now.
struct JointState {
    Vec3 offset{};    ///< Of `b`'s anchor from `a`'s, along the joint's axes on `a`.
    Quat rotation{};  ///< Of `b`, as a ball joint's `target` would give it.
    /// Along the axis; a distance joint's distance; a pulley's length of rope.
    float translation = 0;
    float translationSpeed = 0;
    /// About the axis, or a wheel's axle; how far a gear has slipped.
    float angle = 0;
    float angularSpeed = 0;
    float swing = 0;  ///< Between the two bodies' axes, or axles.
    Vec3 force{};     ///< N on `b` in the last substep, in the world's frame.
    Vec3 torque{};    ///< N m on `b`, about its anchor.
};

/// The kind of a joint, which names its definition.
enum class JointType : std::uint8_t {
    Ball,      ///< A `BallJoint`.
    Hinge,     ///< A `HingeJoint`.
    Slider,    ///< A `SliderJoint`.
    Fixed,     ///< A `FixedJoint`.
    Distance,  ///< A `DistanceJoint`.
    Rotation,  ///< A `RotationJoint`.
    Wheel,     ///< A `WheelJoint`.
    Gear,      ///< A `GearJoint`.
    Pulley,    ///< A `PulleyJoint`.
    SixDof,    ///< A `SixDofJoint`.
};

/// What can be told of a joint without knowing its kind.
struct JointInfo {
    JointType type{};        ///< Which definition `World::jointOf` will give.
    BodyId a{};              ///< Null for the world.
    BodyId b{};              ///< The other body.
    JointOptions options{};  ///< With its `userData`.
};

template <class T>
concept JointDefinition = std::same_as<T, BallJoint> || std::same_as<T, HingeJoint> || std::same_as<T, SliderJoint> ||
    std::same_as<T, FixedJoint> || std::same_as<T, DistanceJoint> || std::same_as<T, RotationJoint> ||
    std::same_as<T, WheelJoint> || std::same_as<T, GearJoint> || std::same_as<T, PulleyJoint> ||
    std::same_as<T, SixDofJoint>;

}  // namespace keel

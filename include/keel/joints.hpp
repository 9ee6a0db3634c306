/// @file
/// Joint definitions.
///
/// A joint has a frame on each of two bodies. On `a`, its origin is `anchor`, its X is `axis` and its Y is `normal`,
/// all in that body's own frame, or in the world's if `a` is null. On `b` it is `frameB`. A joint's coordinates say how
/// the second lies in the first. Lengths are metres and angles radians. A "force" on a turning axis is a torque.
/// A `WheelJoint` differs: its X is `axle`, and its Y is `axis`.
#pragma once

#include <keel/types.hpp>

#include <concepts>
#include <cstdint>
#include <optional>

namespace keel {

/// From `min` to `max`, which may be equal or infinite.
struct Range {
    float min = 0;  ///< m or rad
    float max = 0;  ///< m or rad; no less than `min`.

    /// Compares every field exactly.
    friend bool operator==(const Range&, const Range&) = default;
};

/// Pulls a coordinate to its target. Give either the first two fields or the last two; all zero is off.
struct Spring {
    float frequency = 0;     ///< Hz, for the two bodies' reduced mass or inertia.
    float dampingRatio = 0;  ///< 1 is critical.
    float stiffness = 0;     ///< N/m or N m/rad
    float damping = 0;       ///< N s/m or N m s/rad
};

/// Drives a coordinate at a speed. With a speed of zero it is a brake; with no force it is off.
struct Motor {
    float speed = 0;     ///< m/s or rad/s
    float maxForce = 0;  ///< N or N m
};

/// A joint's frame on body `b`, in that body's own frame.
struct JointFrame {
    Vec3 anchor{};    ///< Its origin, m.
    Quat rotation{};  ///< Turns its axes into the body's frame.
};

/// What every joint has.
struct JointOptions {
    bool collide = false;                ///< Whether the two bodies still collide.
    std::optional<float> breakForce{};   ///< N. Past this in any substep the joint is removed, with an event.
    std::optional<float> breakTorque{};  ///< N m
    std::uint64_t userData = 0;          ///< The game's own. It comes back in `JointBreakEvent`.
};

/// Keeps two points together.
struct BallJoint {
    BodyId a{};                    ///< The first body. Null stands for the world.
    BodyId b{};                    ///< The second body.
    Pos3 anchor{};                 ///< m, in `a`'s own frame.
    Vec3 axis{0, 1, 0};            ///< In `a`'s own frame; of any length.
    std::optional<float> cone{};   ///< rad that `b`'s axis may swing from `a`'s; less than pi.
    std::optional<Range> twist{};  ///< rad about the axis, from -pi to pi. With no `cone` it implies one of 3 rad.
    Spring spring{};               ///< Pulls toward `target`.
    Motor motor{};                 ///< Turns toward `target`, no faster than its speed.
    Quat target{};                 ///< The turn that `b` should have from where the frames meet, in `a`'s own frame.
    float friction = 0;            ///< N m, while the motor is off.
    /// rad. Makes the cone elliptical: `cone` then holds toward `normal`, and this across it.
    std::optional<float> crossCone{};
    std::optional<Vec3> normal{};  ///< By default the coordinate axis most square to `axis`; ties go to Z, then X.
    std::optional<JointFrame> frameB{};  ///< By default, wherever the frame on `a` lies now.
    JointOptions options{};              ///< Collision, breaking and user data.
};

/// Lets `b` turn about the axis only. Its angle counts whole turns.
struct HingeJoint {
    BodyId a{};                          ///< The first body. Null stands for the world.
    BodyId b{};                          ///< The second body.
    Pos3 anchor{};                       ///< m, in `a`'s own frame.
    Vec3 axis{0, 1, 0};                  ///< In `a`'s own frame; of any length.
    std::optional<Range> limits{};       ///< rad. By default it turns freely.
    Spring spring{};                     ///< Pulls the angle to `target`.
    Motor motor{};                       ///< rad/s and N m.
    float target = 0;                    ///< rad: where the spring rests.
    float friction = 0;                  ///< N m, while the motor is off.
    std::optional<Vec3> normal{};        ///< As a `BallJoint`'s.
    std::optional<JointFrame> frameB{};  ///< By default, wherever the frame on `a` lies now.
    JointOptions options{};              ///< Collision, breaking and user data.
};

/// Lets `b` move along the axis only.
struct SliderJoint {
    BodyId a{};                          ///< The first body. Null stands for the world.
    BodyId b{};                          ///< The second body.
    Pos3 anchor{};                       ///< m, in `a`'s own frame.
    Vec3 axis{1, 0, 0};                  ///< In `a`'s own frame; of any length.
    std::optional<Range> limits{};       ///< m. By default it slides freely.
    Spring spring{};                     ///< Pulls the translation to `target`.
    Motor motor{};                       ///< m/s and N.
    float target = 0;                    ///< m: where the spring rests.
    float friction = 0;                  ///< N, while the motor is off.
    std::optional<Vec3> normal{};        ///< As a `BallJoint`'s.
    std::optional<JointFrame> frameB{};  ///< By default, wherever the frame on `a` lies now.
    JointOptions options{};              ///< Collision, breaking and user data.
};

/// Welds two bodies. Its frame has `a`'s own axes.
struct FixedJoint {
    BodyId a{};                          ///< The first body. Null stands for the world.
    BodyId b{};                          ///< The second body.
    Pos3 anchor{};                       ///< m, in `a`'s own frame.
    Spring linearSpring{};               ///< If on, holds the anchors in place of the weld.
    Spring angularSpring{};              ///< Likewise for the rotation.
    std::optional<JointFrame> frameB{};  ///< By default, wherever the frame on `a` lies now.
    JointOptions options{};              ///< Collision, breaking and user data.
};

/// Rules the distance between two points. With no limits, spring, motor or friction it is a rod.
struct DistanceJoint {
    BodyId a{};                     ///< The first body. Null stands for the world.
    BodyId b{};                     ///< The second body.
    Pos3 anchor{};                  ///< m, in `a`'s own frame.
    Vec3 anchorB{};                 ///< m, in `b`'s own frame. The default is `b`'s origin, not where `anchor` lies.
    std::optional<float> length{};  ///< m, of the rod or of the spring at rest; by default the present distance.
    std::optional<Range> limits{};  ///< m. From zero, they make a rope.
    Spring spring{};                ///< Pulls the distance to `length`.
    Motor motor{};                  ///< m/s and N. A positive speed lengthens it.
    float friction = 0;             ///< N, while the motor is off.
    JointOptions options{};         ///< Collision, breaking and user data.
};

/// Rules `b`'s rotation as a ball joint does, and leaves it free to move. With no cone, twist, spring, motor or
/// friction it holds `b` at `target`.
struct RotationJoint {
    BodyId a{};                    ///< The first body. Null stands for the world.
    BodyId b{};                    ///< The second body.
    Vec3 axis{0, 1, 0};            ///< In `a`'s own frame; of any length.
    std::optional<float> cone{};   ///< rad that `b`'s axis may swing from `a`'s; less than pi.
    std::optional<Range> twist{};  ///< rad about the axis, from -pi to pi. With no `cone` it implies one of 3 rad.
    Spring spring{};               ///< Pulls toward `target`.
    Motor motor{};                 ///< Turns toward `target`, no faster than its speed.
    Quat target{};                 ///< The turn that `b` should have from where the frames meet, in `a`'s own frame.
    float friction = 0;            ///< N m, while the motor is off.
    std::optional<float> crossCone{};    ///< rad, as a `BallJoint`'s.
    std::optional<Vec3> normal{};        ///< As a `BallJoint`'s.
    std::optional<JointFrame> frameB{};  ///< By default, wherever the frame on `a` lies now.
    JointOptions options{};              ///< Collision, breaking and user data.
};

/// Holds wheel `b` to chassis `a`. It slides along `axis` and spins about `axle`; to steer, turn `axle`.
struct WheelJoint {
    BodyId a{};                     ///< The chassis.
    BodyId b{};                     ///< The wheel.
    Pos3 anchor{};                  ///< The wheel's centre, m, in `a`'s own frame.
    Vec3 axis{0, 1, 0};             ///< Of the suspension, in `a`'s own frame.
    std::optional<Vec3> axle{};     ///< By default the coordinate axis most square to `axis`; ties go to Z, then X.
    std::optional<Range> limits{};  ///< m, of the slide.
    Spring spring{};                ///< On the slide.
    Motor motor{};                  ///< On the spin: rad/s and N m.
    float target = 0;               ///< m: where the spring rests.
    float friction = 0;             ///< N m on the spin, while the motor is off.
    /// Its X is the wheel's axle, and at an angle of zero its Y is the suspension's `axis`, made square to the axle.
    /// By default, wherever the frame on `a` lies now.
    std::optional<JointFrame> frameB{};
    JointOptions options{};  ///< Collision, breaking and user data.
};

/// Makes `b` turn about its axis `ratio` times as fast as `a` does about its own. Both turns are taken against the
/// world, and each body needs a hinge of its own.
struct GearJoint {
    BodyId a{};          ///< The first gear.
    BodyId b{};          ///< The second gear.
    Vec3 axis{0, 1, 0};  ///< In `a`'s own frame; of any length.
    /// In `b`'s own frame. By default, the unit vector that lies along `axis` now.
    std::optional<Vec3> axisB{};
    float ratio = -1;        ///< `b`'s turns for one of `a`'s. Meshing gears have a negative one.
    JointOptions options{};  ///< Collision, breaking and user data.
};

/// A rope from `a` over two fixed pulleys to `b`. It pulls, and goes slack.
struct PulleyJoint {
    BodyId a{};                     ///< The first body. Null stands for the world.
    BodyId b{};                     ///< The second body.
    Pos3 anchor{};                  ///< m, in `a`'s own frame.
    Vec3 anchorB{};                 ///< m, in `b`'s own frame. The default is `b`'s origin, not where `anchor` lies.
    Pos3 pulleyA{};                 ///< m, in the world: what `a` hangs from.
    Pos3 pulleyB{};                 ///< Likewise, for `b`.
    float ratio = 1;                ///< How many times `b`'s stretch of rope counts, as in a block and tackle.
    std::optional<float> length{};  ///< m: `a`'s stretch plus `ratio` times `b`'s; by default, what it is now.
    JointOptions options{};         ///< Collision, breaking and user data.
};

/// Makes a limit yield. Past the limit, a damped spring pushes the coordinate back.
struct SoftLimit {
    float stiffness = 0;  ///< N/m or N m/rad
    float damping = 0;    ///< N s/m or N m s/rad
};

/// One coordinate of a `SixDofJoint`. The default is locked.
struct JointAxis {
    std::optional<Range> limits = Range{};  ///< m or rad. None leaves it free.
    Spring spring{};                        ///< Pulls the coordinate to `target`.
    Motor motor{};                          ///< Drives the coordinate at a speed.
    float target = 0;                       ///< m or rad: where the spring rests.
    float friction = 0;                     ///< N or N m, while the motor is off.
    float targetSpeed = 0;                  ///< m/s or rad/s: the speed that the spring's damping pulls toward.
    std::optional<float> maxSpringForce{};  ///< N or N m: the most that the spring gives, with its damping.
    /// The spring's `stiffness` and `damping` are for a unit of mass or inertia, and so are in 1/s² and 1/s.
    bool springPerMass = false;
    std::optional<SoftLimit> softLimit{};  ///< Without it, `limits` are hard.
};

/// One limit on two or three coordinates together: a disc or ball of positions, or a cone or a whole angle of turns.
struct RadialLimit {
    bool x = true;                         ///< Whether the coordinate along, or about, X counts.
    bool y = true;                         ///< Likewise, Y.
    bool z = true;                         ///< Likewise, Z.
    Range range{};                         ///< m or rad: the bounds on their combined size.
    std::optional<SoftLimit> softLimit{};  ///< Without it, `range` is hard.
};

/// Rules each of the six coordinates by itself.
///
/// One of its axes is the *twist axis*, about which alone it can pass half a turn, and of which `JointState::angle`,
/// `angularSpeed` and `swing` tell. If `angularRadius` counts two axes, it is the third. Otherwise it is the first of
/// `aboutX`, `aboutY` and `aboutZ` that has no limits, or a `min` below -3 or a `max` above 3 rad; failing that, X.
struct SixDofJoint {
    BodyId a{};                                  ///< The first body. Null stands for the world.
    BodyId b{};                                  ///< The second body.
    Pos3 anchor{};                               ///< m, in `a`'s own frame.
    Vec3 axis{1, 0, 0};                          ///< The joint's X, in `a`'s own frame.
    Vec3 normal{0, 1, 0};                        ///< The joint's Y, likewise.
    JointAxis x{};                               ///< Motion along the joint's X, m.
    JointAxis y{};                               ///< Along its Y.
    JointAxis z{};                               ///< Along its Z.
    JointAxis aboutX{};                          ///< Turning about the joint's X, rad.
    JointAxis aboutY{};                          ///< About its Y.
    JointAxis aboutZ{};                          ///< About its Z.
    std::optional<RadialLimit> linearRadius{};   ///< A limit on several of `x`, `y` and `z` together.
    std::optional<RadialLimit> angularRadius{};  ///< Likewise, for the turns.
    std::optional<JointFrame> frameB{};          ///< By default, wherever the frame on `a` lies now.
    JointOptions options{};                      ///< Collision, breaking and user data.
};

/// A joint as it is now.
struct JointState {
    Vec3 offset{};    ///< m: of `b`'s anchor from `a`'s, along the joint's axes on `a`.
    Quat rotation{};  ///< Of `b`, as a ball joint's `target` would give it.
    /// m along the axis; a distance joint's distance; a pulley's length of rope.
    float translation = 0;
    float translationSpeed = 0;  ///< m/s at which that changes.
    /// rad about the axis, a wheel's axle or a `SixDofJoint`'s twist axis; how far a gear has slipped.
    float angle = 0;
    float angularSpeed = 0;  ///< rad/s at which that changes.
    float swing = 0;         ///< rad between the two bodies' axes, axles or twist axes.
    Vec3 force{};            ///< N on `b` in the last substep, in the world's frame.
    Vec3 torque{};           ///< N m on `b`, about its anchor.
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

/// In lower case, such as "hinge" or "six-dof".
KEEL_API const char* nameOf(JointType type);

/// What can be told of a joint without knowing its kind.
struct JointInfo {
    JointType type{};        ///< Which definition `World::jointOf` will give.
    BodyId a{};              ///< Null for the world.
    BodyId b{};              ///< The other body.
    JointOptions options{};  ///< With its `userData`.
};

/// Any of the ten kinds of joint.
template <class T>
concept JointDefinition = std::same_as<T, BallJoint> || std::same_as<T, HingeJoint> || std::same_as<T, SliderJoint> ||
    std::same_as<T, FixedJoint> || std::same_as<T, DistanceJoint> || std::same_as<T, RotationJoint> ||
    std::same_as<T, WheelJoint> || std::same_as<T, GearJoint> || std::same_as<T, PulleyJoint> ||
    std::same_as<T, SixDofJoint>;

}  // namespace keel

// Joints as plain data. Points and directions are in the world, with the bodies where they start, and every coordinate
// is zero there.
#pragma once

#include <keel/joints.hpp>

#include <cstddef>
#include <optional>
#include <variant>

namespace keel::bench {

/// Of every spring to a pose: critical.
inline constexpr float poseDampingRatio = 1;

/// A ball joint. Its spring pulls to the starting pose.
struct SocketSpec {
    struct Limits {
        float cone = 0;   ///< rad from the axis.
        float twist = 0;  ///< rad either way about it.
    };

    std::optional<Limits> limits{};
    float frequency = 0;  ///< Hz; 0 is no spring.
};

struct HingeSpec {
    std::optional<Range> limits{};  ///< rad; they include zero.
    float frequency = 0;            ///< Hz; 0 is no spring.
    float target = 0;               ///< rad
};

/// Wheel `b` slides along the joint's axis, and is steered about it.
struct WheelSpec {
    Vec3 axle{0, 0, 1};   ///< Of unit length, and square to the axis.
    float travel = 0;     ///< m either way.
    float stiffness = 0;  ///< N/m
    float damping = 0;    ///< N s/m
    float maxTorque = 0;  ///< N m; 0 rolls freely.
    bool steers = false;
};

struct WheelControl {
    float steering = 0;  ///< rad about the axis; 0 unless the wheel steers.
    float spin = 0;      ///< rad/s about the axle, for its motor.
};

/// The two bodies don't collide.
struct JointSpec {
    std::size_t a = 0;  ///< An index into `Setup::bodies`.
    std::size_t b = 0;
    Pos3 anchor{};
    Vec3 axis{0, 1, 0};  ///< Of unit length.
    std::variant<SocketSpec, HingeSpec, WheelSpec> kind{};
};

}  // namespace keel::bench

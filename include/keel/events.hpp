#pragma once

#include <keel/types.hpp>

#include <cstdint>
#include <span>

namespace keel {

/// Two solid bodies that began or ceased to touch.
struct ContactEvent {
    BodyId a{};
    BodyId b{};

    friend bool operator==(const ContactEvent&, const ContactEvent&) = default;
};

/// A body that entered or left a sensor.
struct SensorEvent {
    BodyId sensor{};
    BodyId visitor{};

    friend bool operator==(const SensorEvent&, const SensorEvent&) = default;
};

/// A joint that bore more than its `breakForce` or `breakTorque`, and has been removed.
struct JointBreakEvent {
    JointId joint{};
    BodyId a{};
    BodyId b{};
    std::uint64_t userData = 0;  ///< The joint's.
};

/// What happened in the last step, and through the calls before it, in an order that is the same everywhere.
/// Each begin has its end, also when a body is removed, so an id here may be stale. Falling asleep ends nothing.
/// A pair that is in both lists ended first. The arrays last until the next step or restore.
struct Events {
    std::span<const ContactEvent> contactBegins{};
    std::span<const ContactEvent> contactEnds{};
    std::span<const SensorEvent> sensorEnters{};
    std::span<const SensorEvent> sensorExits{};
    /// Bodies that went beyond the coordinates or speeds in keel/limits.hpp. Each is stopped and disabled.
    std::span<const BodyId> outOfRange{};
    std::span<const JointBreakEvent> jointBreaks{};
};

struct Contact;
struct ContactHooks;
struct RadialImpulse;

}  // namespace keel

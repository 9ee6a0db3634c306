/// @file
/// What a step tells the game. Vectors are in the world's frame.
#pragma once

#include <keel/types.hpp>

#include <cstdint>
#include <span>

namespace keel {

/// Two solid bodies that began or ceased to touch.
struct ContactEvent {
    BodyId a{};                   ///< Either of the two: test both ways round.
    BodyId b{};                   ///< The other.
    std::uint64_t userDataA = 0;  ///< `a`'s when it happened, so it is good even if that body has gone.
    std::uint64_t userDataB = 0;  ///< Likewise, `b`'s.

    /// Compares every field exactly.
    friend bool operator==(const ContactEvent&, const ContactEvent&) = default;
};

/// A body that entered or left a sensor.
struct SensorEvent {
    BodyId sensor{};                    ///< The sensor's body.
    BodyId visitor{};                   ///< The body that entered or left.
    std::uint64_t sensorUserData = 0;   ///< The sensor's when it happened, so it is good even if that body has gone.
    std::uint64_t visitorUserData = 0;  ///< Likewise, the visitor's.

    /// Compares every field exactly.
    friend bool operator==(const SensorEvent&, const SensorEvent&) = default;
};

/// An enter or an exit.
struct SensorChange {
    BodyId sensor{};                    ///< The sensor's body.
    BodyId visitor{};                   ///< The body that entered or left.
    bool entered = false;               ///< False for an exit.
    std::uint64_t sensorUserData = 0;   ///< The sensor's when it happened, so it is good even if that body has gone.
    std::uint64_t visitorUserData = 0;  ///< Likewise, the visitor's.

    /// Compares every field exactly.
    friend bool operator==(const SensorChange&, const SensorChange&) = default;
};

/// A contact that pushed in the last step, against an approach faster than the world's hit speed: by default, 0.5 m/s.
struct HitEvent {
    BodyId a{};                     ///< If one of the two is static or kinematic, this.
    BodyId b{};                     ///< The other.
    Pos3 point{};                   ///< m: where they met.
    Vec3 normal{};                  ///< Unit length, from `a` to `b`.
    float impulse = 0;              ///< N s along the normal, over the whole step, with the bounce.
    float approachSpeed = 0;        ///< m/s along the normal before the step, at the contact's fastest point.
    std::uint32_t partA = noIndex;  ///< In the definition of `a`'s compound.
    std::uint32_t partB = noIndex;  ///< Likewise, for `b`.

    /// Compares every field exactly.
    friend bool operator==(const HitEvent&, const HitEvent&) = default;
};

/// A joint that bore more than its `breakForce` or `breakTorque`, and has been removed.
struct JointBreakEvent {
    JointId joint{};             ///< Stale by now.
    BodyId a{};                  ///< As in its definition: null if it held `b` to the world.
    BodyId b{};                  ///< As in its definition.
    std::uint64_t userData = 0;  ///< The joint's.

    /// Compares every field exactly.
    friend bool operator==(const JointBreakEvent&, const JointBreakEvent&) = default;
};

/// A soft body that tore. Its `indices()` have changed, and its other arrays may have grown.
struct TearEvent {
    SoftBodyId softBody{};         ///< It keeps its id, even in several pieces.
    Pos3 point{};                  ///< m: where it was most strained.
    std::uint32_t firstSplit = 0;  ///< Its new vertices are these of `Events::vertexSplits`.
    std::uint32_t splitCount = 0;  ///< 0 if it parted only along a seam, whose vertices were doubled already.

    /// Compares every field exactly.
    friend bool operator==(const TearEvent&, const TearEvent&) = default;
};

/// A vertex that a tear appended to a soft body's arrays.
struct VertexSplit {
    SoftBodyId softBody{};     ///< The one that tore.
    std::uint32_t vertex = 0;  ///< The new vertex's place in its arrays.
    std::uint32_t from = 0;    ///< The vertex that it is a copy of, which the body had before this step.

    /// Compares every field exactly.
    friend bool operator==(const VertexSplit&, const VertexSplit&) = default;
};

/// A soft body that entered or left a sensor.
struct SoftSensorEvent {
    BodyId sensor{};       ///< The sensor's body.
    SoftBodyId visitor{};  ///< The soft body that entered or left.

    /// Compares every field exactly.
    friend bool operator==(const SoftSensorEvent&, const SoftSensorEvent&) = default;
};

/// What happened in the last step, and through the calls before it, in an order that is the same everywhere.
/// Each begin has its end, also when a body is removed, so an id here may be stale. Falling asleep ends nothing.
/// The arrays last until the next step or restore.
struct Events {
    /// Solid bodies that began, or ceased, to touch. A pair that is in both of these ended first.
    /// @{
    std::span<const ContactEvent> contactBegins{};
    std::span<const ContactEvent> contactEnds{};
    /// @}
    /// A pair that is in both of these passed through, or left and came back: `sensorChanges` tells which.
    /// @{
    std::span<const SensorEvent> sensorEnters{};
    std::span<const SensorEvent> sensorExits{};
    /// @}
    /// Bodies that went beyond the coordinates or speeds in keel/limits.hpp. Each is stopped and disabled.
    std::span<const BodyId> outOfRange{};
    /// Joints that bore too much, and are gone.
    std::span<const JointBreakEvent> jointBreaks{};
    /// Impacts, for sounds and damage.
    std::span<const HitEvent> hits{};
    /// The bodies that were awake in the step. No other's pose has changed, unless the game set it.
    std::span<const BodyId> moved{};
    /// Those of them that are now asleep, or are kinematic and have stopped.
    std::span<const BodyId> fellAsleep{};
    /// The enters and the exits together, in the order in which they happened.
    std::span<const SensorChange> sensorChanges{};
    /// At most one for each soft body.
    std::span<const TearEvent> tears{};
    /// Body by body, each one's in the order of its vertices.
    std::span<const VertexSplit> vertexSplits{};
    /// Soft bodies that entered, or left, a sensor. No pair is in both of these.
    /// @{
    std::span<const SoftSensorEvent> softSensorEnters{};
    std::span<const SoftSensorEvent> softSensorExits{};
    /// @}
    /// Soft bodies that went beyond the limits. Each is stopped, and meets nothing until `World::setSoftBody`.
    std::span<const SoftBodyId> softOutOfRange{};
};

}  // namespace keel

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
struct ContactEdit;

/// Two bodies that are near each other, and that their `Filter`s and joints would let meet. `a` has the lower index.
struct NearPair {
    BodyId a{};
    BodyId b{};
    std::uint64_t userDataA = 0;
    std::uint64_t userDataB = 0;
};

/// The game's say in which bodies meet, and how. A hook must not throw, and is refused any change to the world.
struct ContactHooks {
    /// Whether two bodies may meet. It is called from any of the world's threads, several at once, any number of times
    /// for a pair, and while bodies are moving: it must not read their motion, nor query the world. It must give a pair
    /// the same answer until `Body::refilter` is called for one of the two.
    bool (*filter)(void* context, const NearPair& pair) = nullptr;
    /// Changes a contact for one step. It is called before the solver, once for each awake contact, on the thread that
    /// called `step` and in an order that is the same everywhere. It may read bodies and query the world.
    void (*edit)(void* context, const Contact& contact, ContactEdit& edit) = nullptr;
    void* context = nullptr;
    /// A hook hears of a pair only if either body's `Filter::category` has a bit in its mask.
    std::uint64_t filterMask = ~std::uint64_t{0};
    std::uint64_t editMask = ~std::uint64_t{0};
};

struct RadialImpulse;

}  // namespace keel

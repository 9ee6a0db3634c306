/// @file
/// The plain value types of the API. Arithmetic on them is in math.hpp.
#pragma once

#include <keel/export.h>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <typeindex>  // The lightest header that declares std::hash.

/// All of Keel. Units are metres, kilograms, seconds and radians; frames are right-handed.
namespace keel {

/// A position in the world, in metres. Doubles, so that a scene behaves alike far from the origin.
struct Pos3 {
    /// m along that axis.
    /// @{
    double x = 0;
    double y = 0;
    double z = 0;
    /// @}

    /// Compares every field exactly.
    friend bool operator==(const Pos3&, const Pos3&) = default;
};

/// A direction, offset, velocity or size.
struct Vec3 {
    /// Along that axis, in the unit of what it stands for.
    /// @{
    float x = 0;
    float y = 0;
    float z = 0;
    /// @}

    /// The point that is this far from the world's origin.
    constexpr operator Pos3() const { return {x, y, z}; }
    /// Compares every field exactly.
    friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// A rotation, as a unit quaternion. Keel normalises those that it is given.
struct Quat {
    /// The axis, times the sine of half the angle.
    /// @{
    float x = 0;
    float y = 0;
    float z = 0;
    /// @}
    float w = 1;  ///< The cosine of half the angle. The default is no turn.

    /// Compares every field exactly.
    friend bool operator==(const Quat&, const Quat&) = default;
};

/// Where a body's origin is, and how the body is turned.
struct Pose {
    Pos3 position{};  ///< m
    Quat rotation{};  ///< Turns the body's frame into the world's.

    /// Compares every field exactly.
    friend bool operator==(const Pose&, const Pose&) = default;
};

/// An axis-aligned box, in metres.
struct Bounds {
    Vec3 min{};  ///< The least corner, m.
    Vec3 max{};  ///< The greatest corner, m.
};

/// A box along the world's axes, anywhere in the world.
struct WorldBounds {
    Pos3 min{};  ///< The least corner, m.
    Pos3 max{};  ///< The greatest corner, m.
};

/// Names an object in a world. The default is null. An id goes stale when its object is removed.
template <class Tag>
struct Id {
    std::uint32_t index = 0;       ///< The object's slot; slots are reused.
    std::uint32_t generation = 0;  ///< Tells the slot's occupants apart; 0 in a null id.

    /// Whether it is not null. A stale id is not null: only its world can tell.
    constexpr explicit operator bool() const { return generation != 0; }
    /// Orders by index, then by generation.
    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 that an ordering is compared with for a pointer.
    friend auto operator<=>(const Id&, const Id&) = default;
};

using BodyId = Id<struct BodyTag>;          ///< Names a rigid body.
using ShapeId = Id<struct ShapeTag>;        ///< Names a shape that a world holds.
using JointId = Id<struct JointTag>;        ///< Names a joint.
using SoftBodyId = Id<struct SoftBodyTag>;  ///< Names a soft body.

/// Stands for "no part" or "no triangle" in a field that holds an index.
inline constexpr std::uint32_t noIndex = 0xFFFFFFFF;

}  // namespace keel

/// Lets ids be the keys of unordered containers.
template <class Tag>
struct std::hash<keel::Id<Tag>> {
    /// Depends on the width of `std::size_t`, so keep it out of what peers compare.
    std::size_t operator()(const keel::Id<Tag>& id) const noexcept {
        return id.index + std::size_t{id.generation} * 0x9E3779B9;
    }
};

/// @file
/// What a save says of itself, and finding where two worlds differ. `World::save` and `World::load` are in world.hpp.
/// See docs/saves.md.
#pragma once

#include <keel/result.hpp>
#include <keel/version.hpp>
#include <keel/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace keel {

/// What a save says of itself.
struct SaveInfo {
    std::uint32_t formatVersion = 0;      ///< The `saveFormatVersion` of the release that wrote it.
    std::uint32_t simulationVersion = 0;  ///< Likewise.
    /// Whether this release goes on from it bit for bit. If not, it loads the same world and rebuilds its caches.
    bool resumesExactly = false;
    std::uint64_t stepCount = 0;      ///< Steps that the world had completed.
    std::uint64_t hash = 0;           ///< `World::hash()` when it was saved.
    std::uint32_t shapeCount = 0;     ///< Shapes that have ids.
    std::uint32_t bodyCount = 0;      ///< Rigid bodies.
    std::uint32_t jointCount = 0;     ///< Joints.
    std::uint32_t softBodyCount = 0;  ///< Soft bodies.
};

/// Checks a save's framing and checksums and reads its summary, without loading it. Allocates nothing.
KEEL_API Result<SaveInfo> inspectSave(std::span<const std::byte> bytes);

/// What a `Difference` is in.
enum class DifferenceKind : std::uint8_t {
    World,     ///< The settings, the count of steps, the events or the order in which ids will be given.
    Shape,     ///< A shape's geometry.
    Body,      ///< A rigid body.
    Joint,     ///< A joint.
    SoftBody,  ///< A soft body.
    Cache,     ///< What the solver keeps between steps. The worlds look alike now, but may part later.
};

/// The first place where two worlds differ. Its texts are null-terminated.
struct Difference {
    DifferenceKind kind = DifferenceKind::World;  ///< What differs.
    std::uint32_t index = noIndex;                ///< Of the id of the shape, body, joint or soft body.
    std::uint32_t generation = 0;  ///< Of that id in the first world, or in the second if only it has one.
    char field[96] = {};           ///< Such as "position.y" or "material.friction".
    char a[48] = {};               ///< The value in the first world, with all its digits.
    char b[48] = {};               ///< The value in the second.
    char message[256] = {};        ///< All of that in one line.
};

/// Compares two worlds bit for bit, and gives no `Difference` if they have the same state and so the same future. It
/// looks at the settings, then at bodies, joints, soft bodies and shapes by index, and at the caches last.
KEEL_API Result<std::optional<Difference>> diff(const World& a, const World& b);
/// The same for two saves, which it loads.
KEEL_API Result<std::optional<Difference>> diff(std::span<const std::byte> a, std::span<const std::byte> b,
                                                const Allocator& allocator = {});

}  // namespace keel

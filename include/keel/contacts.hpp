/// @file
/// Reading contacts, the game's say in them, and blasts. Vectors are in the world's frame.
#pragma once

#include <keel/queries.hpp>
#include <keel/types.hpp>

#include <cstdint>

namespace keel {

/// One corner of a `Contact`.
struct ContactPoint {
    Pos3 position{};       ///< m, on `a`'s surface.
    float separation = 0;  ///< m along the normal to `b`'s surface; negative in overlap.

    /// Compares every field exactly.
    friend bool operator==(const ContactPoint&, const ContactPoint&) = default;
};

/// A patch where two solid bodies meet: up to four points with one normal. Meshes and compounds may give a pair
/// several.
struct Contact {
    BodyId a{};                     ///< The body asked about; for a hook, as in a `HitEvent`.
    BodyId b{};                     ///< The body that `a` meets.
    Pos3 point{};                   ///< m: the middle of its deepest points, on `a`'s surface.
    Vec3 normal{};                  ///< Unit length, from `a` to `b`.
    float separation = 0;           ///< m: the least of its points'.
    float impulse = 0;              ///< N s along the normal in its last step awake. A hook is given 0.
    float approachSpeed = 0;        ///< m/s along the normal before that step, or before the one that a hook edits.
    std::uint32_t partA = noIndex;  ///< In the definition of `a`'s compound.
    std::uint32_t partB = noIndex;  ///< Likewise, for `b`.
    bool touching = false;          ///< The two bodies have had their begin event, and not yet their end.
    std::uint32_t pointCount = 0;   ///< How many of `points` are filled.
    ContactPoint points[4]{};       ///< The patch's corners.

    /// Compares every field exactly.
    friend bool operator==(const Contact&, const Contact&) = default;
};

/// How a contact acts in the coming step. A hook is given what the two materials make of it.
struct ContactEdit {
    bool enabled = true;     ///< A contact that is not neither pushes nor counts as touching.
    float friction = 0;      ///< Coulomb's coefficient, 0 or more.
    float restitution = 0;   ///< The share of the approach speed that a bounce gives back, from 0 to 1.
    Vec3 surfaceVelocity{};  ///< m/s at which friction carries `b` over `a`. Its part along the normal does nothing.

    /// Compares every field exactly.
    friend bool operator==(const ContactEdit&, const ContactEdit&) = default;
};

/// Two bodies that are near each other, and that their `Filter`s and joints would let meet.
struct NearPair {
    BodyId a{};                   ///< The one with the lower index.
    BodyId b{};                   ///< The other.
    std::uint64_t userDataA = 0;  ///< `a`'s.
    std::uint64_t userDataB = 0;  ///< `b`'s.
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
    void* context = nullptr;  ///< Passed to both hooks.
    /// A hook hears of a pair only if either body's `Filter::category` has a bit in its mask.
    /// @{
    std::uint64_t filterMask = ~std::uint64_t{0};
    std::uint64_t editMask = ~std::uint64_t{0};
    /// @}
};

/// A blast. Each convex shape in its reach is pushed straight away from `center`, at its nearest point, in proportion
/// to the area that it shows from that side. So is each vertex of a soft body, for its share of the sheet.
struct RadialImpulse {
    Pos3 center{};             ///< m
    float radius = 1;          ///< m: its reach.
    float impulsePerArea = 0;  ///< N s/m², at full strength. A negative one pulls.
    float falloff = 1;         ///< The outer share of the radius, from 0 to 1, over which it fades evenly to nothing.
    QueryFilter filter{};      ///< The bodies that it pushes. It may have no `accept`.
};

}  // namespace keel

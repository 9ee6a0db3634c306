/// @file
/// Rigid bodies: their definition and their handles. Vectors are in the world's frame unless said otherwise.
#pragma once

#include <keel/fluid.hpp>
#include <keel/geometry.hpp>
#include <keel/material.hpp>
#include <keel/result.hpp>
#include <keel/types.hpp>

#include <cstdint>
#include <optional>

namespace keel {

namespace detail {
struct WorldCore;
}

/// What moves a body.
enum class BodyType : std::uint8_t {
    Dynamic,    ///< Moved by forces and contacts.
    Static,     ///< Stays where it is put.
    Kinematic,  ///< Moves at the velocity that the game gives it, and nothing stops it.
};

/// In lower case, such as "static".
KEEL_API const char* nameOf(BodyType type);

/// Two bodies meet if each one's `category` has a bit in the other's `mask`, unless they share a `group`.
struct Filter {
    std::uint64_t category = 1;              ///< The layers that it is on, one a bit.
    std::uint64_t mask = ~std::uint64_t{0};  ///< The layers that it meets.
    std::int32_t group = 0;  ///< Bodies of one positive group always meet; of one negative group, never.

    /// Compares every field exactly.
    friend bool operator==(const Filter&, const Filter&) = default;
};

/// The world axes along which a dynamic body may not move, and about which it may not turn.
struct AxisLocks {
    /// Forbids motion along that axis.
    /// @{
    bool linearX = false;
    bool linearY = false;
    bool linearZ = false;
    /// @}
    /// Forbids turning about that axis.
    /// @{
    bool angularX = false;
    bool angularY = false;
    bool angularZ = false;
    /// @}

    /// Compares every field exactly.
    friend bool operator==(const AxisLocks&, const AxisLocks&) = default;
};

/// A rigid body, for `World::addBody` and `World::setBody`. Only `shape` must be given.
struct BodyDef {
    BodyType type = BodyType::Dynamic;  ///< A dynamic body's shape may hold no mesh or heightfield.
    ShapeId shape{};                    ///< From `World::addShape`. Many bodies may share one.
    Pos3 position{};                    ///< Of the shape's origin, m.
    Quat rotation{};                    ///< Turns the shape's frame into the world's.
    Vec3 linearVelocity{};              ///< Of the centre of mass, m/s. A static body has none.
    Vec3 angularVelocity{};             ///< rad/s
    float density = 1000;               ///< kg/m³
    Material material{};                ///< Wherever a part or triangle has none of its own.
    float linearDamping = 0;            ///< 1/s
    float angularDamping = 0;           ///< 1/s
    bool sensor = false;                ///< Reports what overlaps it, and touches nothing.
    /// Makes a static or kinematic box water, and so a sensor. Write `Fluid{}`: a bare `{}` is no fluid at all.
    std::optional<Fluid> fluid{};
    std::uint64_t userData = 0;          ///< The game's own. Keel only hands it back.
    float gravityScale = 1;              ///< Multiplies the world's gravity.
    AxisLocks locks{};                   ///< None by default.
    Filter filter{};                     ///< By default it meets everything.
    std::optional<float> mass{};         ///< kg, in place of the density's; the inertia scales with it.
    std::optional<Vec3> centerOfMass{};  ///< m, in the shape's frame; the inertia moves with it unchanged.
    std::optional<Vec3> inertia{};       ///< kg m², about the principal axes through the centre; may be infinite.
    Quat inertiaRotation{};              ///< Turns the axes of a given `inertia` into the shape's frame.
    bool enabled = true;                 ///< A disabled body keeps its state, and neither moves nor is met.
    bool awake = true;                   ///< False adds it asleep, if it is at rest and may sleep.
    bool allowSleep = true;              ///< False keeps it awake, and with it all that it touches or is jointed to.
};

/// A light handle for reading a body. It is good while its world lives, also after the world is moved.
/// One whose id is null or stale reads as zeros.
class KEEL_API BodyView {
public:
    BodyView() = default;  ///< Of no body.

    bool valid() const;                ///< Whether the body is still in its world.
    BodyId id() const { return id_; }  ///< The id that it was made with, even if that is stale.

    Pos3 position() const;  ///< Of the shape's origin, m.
    Quat rotation() const;  ///< Turns the shape's frame into the world's.
    Pose pose() const;      ///< `position` and `rotation` together.
    /// The pose `fraction` of the way from before the last step (0) to after it (1), for drawing.
    Pose interpolatedPose(float fraction) const;
    Pos3 centerOfMass() const;            ///< m
    Vec3 toLocal(Pos3 point) const;       ///< A point of the world in the shape's frame, m.
    Pos3 toWorld(Vec3 localPoint) const;  ///< A point of the shape's frame in the world, m.
    /// The box along the world's axes round its shape's own turned box, as `BoxQuery::boundsOnly` tests it. It is exact
    /// for a sphere, capsule or box, and may be loose for another shape that is turned.
    WorldBounds bounds() const;

    Vec3 linearVelocity() const;        ///< Of the centre of mass, m/s.
    Vec3 angularVelocity() const;       ///< rad/s
    Vec3 velocityAt(Pos3 point) const;  ///< m/s, at a point of the world that moves with it.

    float mass() const;                     ///< kg; 0 unless dynamic.
    MassProperties massProperties() const;  ///< In the shape's frame; zeros unless dynamic.
    Vec3 angularMomentum() const;           ///< About the centre of mass, kg m²/s.
    float kineticEnergy() const;            ///< J
    /// What of it is in water. Current without a step. Sensors and disabled bodies are always dry.
    WetPart wetPart() const;

    /// That field of its `BodyDef`, as it is now.
    /// @{
    BodyType type() const;
    ShapeId shape() const;
    Material material() const;
    Filter filter() const;
    std::uint64_t userData() const;
    /// @}
    bool awake() const;    ///< Whether the next step would move it: never, if it is static or disabled.
    bool enabled() const;  ///< As in `BodyDef`.
    bool sensor() const;   ///< Whether it only reports what overlaps it. Water is a sensor too.
    bool water() const;    ///< Whether it has a `fluid`.

protected:
    friend class World;
    BodyView(detail::WorldCore* world, BodyId id) : world_(world), id_(id) {}

    detail::WorldCore* world_ = nullptr;
    BodyId id_{};
};

/// A light handle for reading and changing a body. A change wakes the body and whatever it held up.
/// One whose id is null or stale refuses writes.
class KEEL_API Body : public BodyView {
public:
    Body() = default;  ///< Of no body.

    /// Puts the body there at once. It keeps its velocity, and its rotation if none is given.
    /// @{
    Status setPose(Pos3 position, Quat rotation) const;
    Status setPose(Pos3 position) const;
    /// @}
    Status setLinearVelocity(Vec3 velocity) const;   ///< m/s
    Status setAngularVelocity(Vec3 velocity) const;  ///< rad/s
    /// Takes a kinematic body to a pose over the next step, pushing what is in its way. It then stops.
    /// Setting its pose or velocity drops the target.
    /// @{
    Status moveTo(Pos3 position, Quat rotation) const;
    Status moveTo(Pos3 position) const;
    /// @}

    /// @name Forces and impulses
    /// Forces and torques act on a dynamic body throughout the next step, and no longer. Impulses act at once.
    /// @{

    Status applyForce(Vec3 force) const;                  ///< N, at the centre of mass.
    Status applyForce(Vec3 force, Pos3 point) const;      ///< N, at a point of the world.
    Status applyTorque(Vec3 torque) const;                ///< N m
    Status applyImpulse(Vec3 impulse) const;              ///< N s, at the centre of mass.
    Status applyImpulse(Vec3 impulse, Pos3 point) const;  ///< N s, at a point of the world.
    Status applyAngularImpulse(Vec3 impulse) const;       ///< N m s
    /// @}

    /// Shorthands for changing one field through `World::setBody`.
    /// @{
    Status setType(BodyType type) const;
    Status setShape(ShapeId shape) const;
    Status setMaterial(const Material& material) const;
    Status setFilter(const Filter& filter) const;
    Status setEnabled(bool enabled) const;
    /// @}

    Status setUserData(std::uint64_t userData) const;  ///< Wakes nothing.
    Status wake() const;                               ///< With all that sleeps in its island.
    /// Has the world's pair filter judge the body's pairs again. Only those whose verdict changes are woken.
    Status refilter() const;

private:
    friend class World;
    using BodyView::BodyView;
};

}  // namespace keel

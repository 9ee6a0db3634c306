// The one general joint that lies under all the named ones.
//
// A joint has up to eight rows, each ruling one coordinate: three linear (0 to 2), three angular (3 to 5), and one more
// of each kind (6 and 7) for a distance or an angle that is made of several. Its layout says what the coordinates are
// and which have rows; each row's law says what is done to it.
#pragma once

#include "dynamics/bodies.hpp"

namespace keel::detail {

inline constexpr uint32_t maxJointRows = 8;
inline constexpr uint32_t pulleyStopRow = 0;  ///< A pulley has no linear axes. This is the longer of its two sides.
inline constexpr uint32_t firstAngularRow = 3;
inline constexpr uint32_t extraLinearRow = 6;
inline constexpr uint32_t extraAngularRow = 7;

/// What rows 3 to 5 measure.
enum class AngularRows : uint8_t {
    Turn,        ///< The rotation vector from the target, which is sound at any rotation.
    SwingTwist,  ///< The twist about X, then the swing's rotation vector along Y and Z.
    Cone,        ///< The twist, then the swing toward the cone's rim and along it.
};

/// What row 6 measures.
enum class ExtraLinear : uint8_t { Radius, Pulley };
/// What row 7 measures.
enum class ExtraAngular : uint8_t { Swing, WholeAngle, Gear };

/// Joints with equal layouts run the same code, and so can share a bundle.
struct JointLayout {
    uint8_t rows = 0;    ///< A bit for each that it has.
    uint8_t locked = 0;  ///< A bit for each that only holds its coordinate at `Joint::rest`.
    AngularRows angular : 2 = AngularRows::Turn;
    ExtraLinear extraLinear : 1 = ExtraLinear::Radius;
    ExtraAngular extraAngular : 2 = ExtraAngular::Swing;
    uint8_t radiusAxes : 3 = 0;  ///< A bit for each linear coordinate that `Radius` is made of.
    bool countsTurns : 1 = false;
    bool onlyHoldsPoint : 1 = false;  ///< It is a ball joint and no more.
    bool bent : 1 = false;            ///< Some row has a `RowBend` that does something.

    KEEL_INLINE bool has(uint32_t row) const { return (rows >> row & 1) != 0; }
    KEEL_INLINE bool isLocked(uint32_t row) const { return (locked >> row & 1) != 0; }
    KEEL_INLINE bool hasLinearAxes() const { return (rows & 0b000111) != 0 && extraLinear != ExtraLinear::Pulley; }
    KEEL_INLINE bool hasAngularAxes() const { return (rows & 0b111000) != 0; }

    uint32_t key() const {
        return uint32_t{rows} | uint32_t{locked} << 8 | static_cast<uint32_t>(angular) << 16 |
               static_cast<uint32_t>(extraLinear) << 18 | static_cast<uint32_t>(extraAngular) << 19 |
               uint32_t{radiusAxes} << 21 | (countsTurns ? 1U : 0U) << 24 | (onlyHoldsPoint ? 1U : 0U) << 25 |
               (bent ? 1U : 0U) << 26;
    }
};

/// Stands for no limit. Times a substep rate it is still finite.
inline constexpr float unlimited = 1e20f;

// The templates below hold one joint's floats or a bundle's lanes. Each is a whole number of fours, for gathering.

template <class F>
struct RowLaw {
    F lower;
    F upper;
    F stiffness;
    F damping;
    F target;  ///< Of the spring, and of a servo.
    F speed;
    F maxForce;
    F flags;  ///< The sum of those below that apply.

    static constexpr float perMass = 1;  ///< Stiffness and damping are for a unit mass.
    static constexpr float servo = 2;    ///< The motor heads for the target, no faster than `speed`.
};

/// The rarer parts of a row's law, which only the joints that have them pay for. See bent_spring.hpp.
template <class F>
struct RowBend {
    F speed;           ///< That the spring's damping pulls toward.
    F maxForce;        ///< Of the spring.
    F limitStiffness;  ///< `unlimited` for hard limits.
    F limitDamping;
};

/// The frames are in their bodies' own, with X the axis of twist.
template <class F>
struct JointShape {
    Quaternion<F> slideAxes;  ///< On A: the directions of the linear coordinates.
    Quaternion<F> frameA;
    Quaternion<F> frameB;
    Quaternion<F> target;  ///< For `Turn`: B's frame's wanted rotation in A's.
    F coneY;               ///< For `Cone`: the widest swings about Y and Z,
    F coneZ;
    F targetY;  ///< and the wanted swing.
    F targetZ;
    F targetTwist;  ///< For a ball's spring, which takes the short way round
    F twistPeriod;  ///< if this is a whole turn, and not zero.
    F spare[2];
};

/// What a joint remembers of its angles, since a rotation does not show how it was reached.
template <class F>
struct JointWinding {
    F twist;  ///< rad, within pi, when last looked at.
    F turns;  ///< Whole turns besides.
    F slip;   ///< rad by which a gear is out of step.
    F ratio;  ///< Of a gear or a pulley.
};

/// The last substep's impulses, in the world's frame, about each body's centre. Between steps they are scaled to the
/// world's own substep, however many the island took.
struct JointLoad {
    Quad<float> linearA;   ///< The fourth: the inertia, kg m², that geometric stiffness last gave A,
    Quad<float> angularA;  ///< and B.
    Quad<float> linearB;   ///< The fourth: the square of the last step's largest impulse,
    Quad<float> angularB;  ///< and of its largest angular impulse about B's anchor.
};

struct alignas(cacheLine) Joint {
    uint32_t a = none;  ///< `none` for the world.
    uint32_t b = none;
    JointLayout layout{};
    float breakForce = huge;
    Quad<float> anchorA{};  ///< In the shape's frame.
    Quad<float> anchorB{};
    JointLoad load{};
    JointShape<float> shape{};
    float rest[maxJointRows] = {};

    JointWinding<float> winding{};
    float modes[maxJointRows] = {};  ///< See row_law.hpp.

    Placement ground{{}, Rotation::identity()};  ///< Stands for A when that is the world; it lies at the anchor.
    Double3 pulleyA{};
    Double3 pulleyB{};
    RowLaw<float> laws[maxJointRows] = {};
    float breakTorque = huge;
    bool collide = false;
    bool running = false;                     ///< It has a motor with a speed.
    RowBend<float> bends[maxJointRows] = {};  ///< Read only if the layout is `bent`.
};

}  // namespace keel::detail

// Which joints must be solved together, and how. It follows from the joints' topology alone, and is kept while that is.
#pragma once

#include "dynamics/joints/joints.hpp"
#include "dynamics/joints/pattern.hpp"

namespace keel::detail {

/// Joints that are solved at once: one lane's work.
struct JointUnit {
    uint32_t colour;  ///< No two units of one colour share a dynamic body.
    uint32_t pattern;
    uint32_t firstJoint;  ///< In `Assemblies::jointSlots`.
    uint32_t firstBody;   ///< In `Assemblies::unitBodies`.
};

/// Dynamic bodies tied by joints. It is one unit, or a unit a joint if it is too dense to factor.
struct Assembly {
    Run bodies;  ///< In `Assemblies::bodies`.
    Run joints;  ///< In `Assemblies::jointSlots`.
    Run units;   ///< By colour, then pattern.
};

class Assemblies {
public:
    explicit Assemblies(const Allocator& allocator)
        : all(allocator), bodies(allocator), jointSlots(allocator), units(allocator), unitBodies(allocator),
          patterns(allocator), localOf_(allocator), reached_(allocator), members_(allocator), colourings_(allocator) {}

    /// False if memory was refused.
    [[nodiscard]] bool update(const Bodies& state, const Joints& joints);

    std::span<const uint32_t> bodiesOf(const Assembly& assembly) const {
        return {&bodies[assembly.bodies.first], assembly.bodies.count};
    }
    std::span<const uint32_t> jointsOf(const Assembly& assembly) const {
        return {&jointSlots[assembly.joints.first], assembly.joints.count};
    }

    Buffer<Assembly> all;
    Buffer<uint32_t> bodies;
    Buffer<uint32_t> jointSlots;
    Buffer<JointUnit> units;
    Buffer<uint32_t> unitBodies;  ///< Slots, in each pattern's order; `none` for the world.
    Patterns patterns;

private:
    struct Colouring {
        uint64_t taken = 0;
        uint32_t nextSpare = 64;  ///< For a body with more joints than `taken` has bits.
    };

    [[nodiscard]] bool rebuild(const Bodies& state, const Joints& joints);
    Assembly collect(const Bodies& state, const Joints& joints, uint32_t root);
    [[nodiscard]] bool addUnits(const Bodies& state, const Joints& joints, const Assembly& assembly);
    Patterns::Outcome addUnit(const Bodies& state, const Joints& joints, Run slots, Coupling coupling);
    uint32_t takeColour(const Bodies& state, const Joint& joint);

    uint64_t topology_ = 0;
    bool current_ = true;
    Buffer<uint32_t> localOf_;  ///< By body: its index in the unit being made, or `none`.
    Buffer<uint8_t> reached_;   ///< By body, then by joint.
    Buffer<PatternJoint> members_;
    Buffer<Colouring> colourings_;  ///< By body.
};

}  // namespace keel::detail

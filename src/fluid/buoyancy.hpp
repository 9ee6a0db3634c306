// Water's part in the step. It keeps nothing from one step to the next.
#pragma once

#include "dynamics/solver/solver.hpp"
#include "fluid/basin.hpp"
#include "fluid/resistance.hpp"

namespace keel::detail {

struct Soak;

/// Wakes the sleepers that a current, a wave or a moving water has reached. `time` is when the step begins, s.
void wakeInMovingWater(RigidState& state, const Float3& gravity, double time);

/// No point of the body moves faster, m/s.
float fastestPointSpeed(const Bodies& bodies, uint32_t body);

/// Its calls come in this order, round the solver.
class Buoyancy {
public:
    explicit Buoyancy(const Allocator& allocator)
        : basins_(allocator), dips_(allocator), bathers_(allocator), batherOf_(allocator), ballasts_(allocator) {}

    /// Finds the awake bodies that are near water, and marks their islands. False if memory was refused.
    [[nodiscard]] bool plan(const RigidState& state, Islands& islands);
    /// Returns what the solver calls each substep. Until `endSolve`, the lightest bodies have ballast.
    Medium beginSolve(RigidState& state, const StepSettings& settings, double time);
    void endSolve(Bodies& bodies);
    /// Once bodies have moved: tells the islands whether water holds them up, and whether it keeps them awake.
    void judgeRest(Bodies& bodies, Islands& islands) const;

private:
    /// One of a body's pairs with water.
    struct Dip {
        uint32_t basin;
        uint32_t next;
    };

    /// An awake body that has one.
    struct Bather {
        uint32_t body;
        uint32_t firstDip = none;
        uint32_t substepsDone = 0;
        float depth = 0;       ///< m, of its centre under its first basin's level as the step begins.
        float leeway = 0;      ///< m that it can move along each axis while `soakUnderLevel` will do; negative if none.
        float bobDamping = 0;  ///< Over a substep; see `steady`.
        float displaced = 0;   ///< kg, in the latest substep.
        bool stirred = false;
        bool ballasted = false;
        Frontage frontage{};
    };

    struct DipList;

    void findLeeway(Bather& bather, const Bodies& bodies) const;
    void steady(uint32_t place, const SubstepSettings& substep);
    void dropBallast(uint32_t place);
    void enter(const Group& group, uint32_t index);
    Soak soakNow(Bather& bather, const Group& group, uint32_t index) const;
    void push(const Group& group, uint32_t index, VelocityChange& change);
    void judgeRest(Bodies& bodies, Island& island, std::span<const uint32_t> members) const;

    Buffer<Basin> basins_;  ///< By slot in `RigidState::waters`.
    Buffer<Dip> dips_;
    Buffer<Bather> bathers_;
    Buffer<uint32_t> batherOf_;      ///< By awake index, or `none`.
    Buffer<BodyDynamics> ballasts_;  ///< By bather: its own dynamics, while it is `ballasted`.
    Bodies* bodies_ = nullptr;       ///< While they are solved.
    float stepSeconds_ = 0;
    Float3 down_{};  ///< Gravity's direction, or zero.
};

}  // namespace keel::detail

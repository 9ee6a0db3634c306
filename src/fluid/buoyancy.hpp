// Water's part in the step. It keeps nothing from one step to the next.
#pragma once

#include "dynamics/solver/solver.hpp"
#include "fluid/basin.hpp"
#include "fluid/frontage.hpp"
#include "fluid/kernels.hpp"

namespace keel::detail {

/// Wakes the sleepers that a current, a wave or a moving water has reached. `time` is when the step begins, s.
void wakeInMovingWater(RigidState& state, const Float3& gravity, double time);

/// No point of the body moves faster, m/s.
float fastestPointSpeed(const Bodies& bodies, uint32_t body);

/// Its calls come in this order, round the solver.
class Buoyancy {
public:
    Buoyancy(const Allocator& allocator, Simd simd)
        : kernels_(fluidKernelsFor(simd)), basins_(allocator), dips_(allocator), bathers_(allocator),
          batherAt_(allocator), unballasted_(allocator) {}

    /// Finds the awake bodies that are near water, and marks their islands. False if memory was refused.
    [[nodiscard]] bool plan(const RigidState& state, Islands& islands);
    /// Returns what the solver calls. From when it loads them until `endSolve`, the lightest bodies have ballast.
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

    /// Those of one body, as soak.hpp lists them.
    struct DipList {
        const Buoyancy& owner;
        uint32_t head;

        KEEL_INLINE uint32_t first() const { return head; }
        KEEL_INLINE uint32_t after(uint32_t dip) const { return owner.dips_[dip].next; }
        KEEL_INLINE const Basin& at(uint32_t dip) const { return owner.basins_[owner.dips_[dip].basin]; }
    };

    /// An awake body that has one.
    struct alignas(cacheLine) Bather {
        uint32_t body;
        uint32_t firstDip = none;
        uint32_t basin = none;  ///< That dip's.
        uint32_t substepsDone = 0;
        float depth = 0;       ///< m, of its centre under that basin's level as the step begins.
        float leeway = 0;      ///< m that it can move along each axis with only that level to cut it; negative if none.
        float bobDamping = 0;  ///< Over a substep; see `steady`.
        float displaced = 0;   ///< kg, in the latest substep.
        float perVolume = 0;   ///< 1/m³, of its shape.
        Frontage frontage{};
        bool stirred = false;
        bool ballasted = false;
    };

    /// Before the substeps, in buoyancy_entry.cpp.
    /// @{
    void enter(const Group& group, uint32_t first, uint32_t count);
    void findLeeway(Bather& bather) const;
    void steady(uint32_t number, const SubstepSettings& substep);
    /// @}

    /// In them, in buoyancy.cpp.
    /// @{
    void soak(const Group& group, uint32_t first, std::span<Wetting> wettings);
    void soakInAll(Bather& bather, const Group& group, uint32_t index, float elapsed, Wetting& wetting) const;
    void soakInOne(Bather& bather, const BodyExtent& extent, const Portion& wet, Wetting& wetting) const;
    static void completeWetting(Bather& bather, Wetting& wetting);
    /// @}

    void judgeRest(Bodies& bodies, const Islands& islands, Island& island) const;

    const FluidKernels& kernels_;
    Buffer<Basin> basins_;  ///< By slot in `RigidState::waters`.
    Buffer<Dip> dips_;
    Buffer<Bather> bathers_;            ///< In the solver's order.
    Buffer<uint32_t> batherAt_;         ///< By place in `Islands::bodies`, or `none`.
    Buffer<BodyDynamics> unballasted_;  ///< By bather, for those that are `ballasted`.
    Bodies* bodies_ = nullptr;          ///< While they are solved.
    float stepSeconds_ = 0;
    Float3 down_{};  ///< Gravity's direction, or zero.
};

}  // namespace keel::detail

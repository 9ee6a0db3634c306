// A joint bundle's linear system: assembling it, factoring it as LDLᵀ, and solving it.
//
// A pinned row's equation is v + cλ = wanted, with a compliance c that is only just above rounding in a tree. A
// slipping row's is λ = f - gv, where g may be zero; it is folded into the pivot so that nothing is divided by g.
#pragma once

#include "dynamics/joints/joint_bundle.hpp"

namespace keel::detail {

template <class F>
class JointSystem {
public:
    static void assemble(const JointArrays<F>& unit) {
        const Pattern& pattern = unit.pattern;
        for (uint32_t entry = 0; entry < pattern.entryCount; ++entry)
            unit.matrix[entry] = F(0);
        const uint32_t* starts = unit.words + pattern.incidenceStarts;
        const uint32_t* incidences = unit.words + pattern.incidences;
        const uint32_t* target = unit.words + pattern.sumTargets;
        for (uint32_t body = 0; body < pattern.bodyCount; ++body) {
            const uint32_t end = starts[body + 1];
            for (uint32_t i = starts[body]; i < end; ++i) {
                const Spatial<F> response =
                    unit.bodies[body].mobility * unit.rows[incidences[i] / 2].jacobian.side[incidences[i] % 2];
                for (uint32_t k = i; k < end; ++k, ++target)
                    unit.matrix[*target] = unit.matrix[*target] +
                                           dot(unit.rows[incidences[k] / 2].jacobian.side[incidences[k] % 2], response);
            }
        }
    }

    /// The columns are left unscaled by their pivots.
    static void factor(const JointArrays<F>& unit) {
        const Pattern& pattern = unit.pattern;
        F* entries = unit.factor;
        for (uint32_t entry = 0; entry < pattern.entryCount; ++entry)
            entries[entry] = unit.matrix[entry];
        const uint32_t* starts = unit.words + pattern.columnStarts;
        const uint32_t* target = unit.words + pattern.updateTargets;
        const F softness(softnessOf(pattern.coupling));
        for (uint32_t column = 0; column < pattern.rowCount; ++column) {
            const uint32_t diagonal = starts[column];
            const uint32_t end = starts[column + 1];
            UnitRow<F>& row = unit.rows[column];
            entries[diagonal] = max(entries[diagonal], F(0));
            row.inversePivot = inversePivotOf(row, entries[diagonal], unit.matrix[diagonal] * softness);
            for (uint32_t i = diagonal + 1; i < end; ++i) {
                const F scaled = entries[i] * row.inversePivot;
                for (uint32_t k = i; k < end; ++k, ++target)
                    entries[*target] = entries[*target] - scaled * entries[k];
            }
        }
    }

    enum class Solve : uint8_t {
        Increment,   ///< Of impulses already applied: slipping rows keep their constant parts.
        Projecting,  ///< The same, and then pins the rows that it takes past a limit.
        Final,
        Pinning,   ///< Then revises the modes, without releasing any.
        Revising,  ///< Then revises the modes.
    };

    /// Turns each row's `value`, the change of velocity that it wants, into its impulse. Returns whether a mode
    /// changed.
    static bool solve(const JointArrays<F>& unit, Solve kind) {
        const Pattern& pattern = unit.pattern;
        const uint32_t* starts = unit.words + pattern.columnStarts;
        const uint32_t* rowOf = unit.words + pattern.entryRows;
        for (uint32_t column = 0; column < pattern.rowCount; ++column) {
            const F impulse = impulseFor(unit, column, unit.rows[column].value, kind);
            for (uint32_t i = starts[column] + 1; i < starts[column + 1]; ++i)
                unit.rows[rowOf[i]].value = unit.rows[rowOf[i]].value - unit.factor[i] * impulse;
        }
        uint32_t changed = 0;
        for (uint32_t column = pattern.rowCount; column-- > 0;) {
            UnitRow<F>& row = unit.rows[column];
            F wanted = row.value;
            for (uint32_t i = starts[column + 1]; --i > starts[column];)
                wanted = wanted - unit.factor[i] * unit.rows[rowOf[i]].value;
            row.value = impulseFor(unit, column, wanted, kind);
            // A slipping row wanted no velocity, so what it falls short by is the velocity that it has.
            const F velocity = unit.factor[starts[column]] * row.value - wanted;
            if (row.drive != nullptr && kind >= Solve::Pinning) {
                if (row.bent != nullptr) [[unlikely]]
                    changed |= row.bent->revise(*row.drive, velocity);
                changed |= row.drive->revise(velocity, row.value, kind == Solve::Revising);
            } else if (row.drive != nullptr && kind == Solve::Projecting) {
                changed |= row.drive->pinIfPastLimit(velocity);
            }
        }
        return changed != 0;
    }

private:
    static KEEL_INLINE float softnessOf(Coupling coupling) {
        return coupling == Coupling::Tree    ? tuning::treeSoftness
               : coupling == Coupling::Loops ? tuning::loopSoftness
                                             : tuning::netSoftness;
    }

    static KEEL_INLINE F inversePivotOf(const UnitRow<F>& row, F pivot, F compliance) {
        const F pinned = select(compliance > F(0), F(1) / (pivot + compliance), F(0));
        if (row.drive == nullptr)
            return pinned;
        const F slope = row.drive->springSlope;
        return select(row.drive->isSlipping(), slope / (F(1) + slope * pivot), pinned);
    }

    static KEEL_INLINE F impulseFor(const JointArrays<F>& unit, uint32_t column, F wanted, Solve kind) {
        const UnitRow<F>& row = unit.rows[column];
        if (row.drive == nullptr || kind <= Solve::Projecting)
            return wanted * row.inversePivot;
        const F pivot = unit.factor[unit.words[unit.pattern.columnStarts + column]];
        const F constant = row.drive->slippingImpulse() / (F(1) + row.drive->springSlope * pivot);
        return wanted * row.inversePivot + select(row.drive->isSlipping(), constant, F(0));
    }
};

}  // namespace keel::detail

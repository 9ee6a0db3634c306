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
        const Spatial<F>* sides[tallestTreeColumn];
        for (uint32_t body = 0; body < pattern.bodyCount; ++body) {
            const uint32_t* own = incidences + starts[body];
            const uint32_t count = starts[body + 1] - starts[body];
            for (uint32_t i = 0; i < count; ++i)
                sides[i] = &unit.rows[own[i] / 2].jacobian.side[own[i] % 2];
            const Mobility<F>& mobility = unit.bodies[body].mobility;
            for (uint32_t i = 0; i < count; target += count - i++) {
                if (unit.rows[own[i] / 2].angular) {
                    const Vector3<F> response = mobility.angular * sides[i]->angular;
                    addCouplings(unit.matrix, target, sides + i, count - i,
                                 [&](const Spatial<F>& side)
                                     KEEL_INLINE_LAMBDA { return dot(side.angular, response); });
                } else {
                    const Spatial<F> response = mobility * *sides[i];
                    addCouplings(unit.matrix, target, sides + i, count - i,
                                 [&](const Spatial<F>& side) KEEL_INLINE_LAMBDA { return dot(side, response); });
                }
            }
        }
    }

    /// The columns are left unscaled by their pivots. Those of one joint have the same rows below it, as a supernode
    /// does, so an entry is read and written once for them all.
    static void factor(const JointArrays<F>& unit) {
        const Pattern& pattern = unit.pattern;
        F* entries = unit.factor;
        for (uint32_t entry = 0, count = pattern.entryCount; entry < count; ++entry)
            entries[entry] = unit.matrix[entry];
        const uint32_t* targets = unit.words + pattern.updateTargets;
        for (uint32_t joint = 0; joint < pattern.joints.count; ++joint)
            eliminate<0>(unit, unit.members[joint].firstRow, unit.endRowOf(joint), targets);
    }

    enum class Solve : uint8_t {
        Increment,   ///< Of impulses already applied: slipping rows keep their constant parts.
        Relaxing,    ///< The same, and then lets slip the motors that it overloads.
        Projecting,  ///< The same, and then pins the rows that it takes past a limit.
        Final,
        Releasing,  ///< Then unpins the rows that should be, where redundancy lets those hold any force.
        Pinning,    ///< Then revises the modes, without releasing any.
        Revising,   ///< Then revises the modes.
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
            } else if (row.drive != nullptr && kind == Solve::Releasing) {
                changed |= row.drive->release(row.value, unit.mayBeRedundant());
            } else if (row.drive != nullptr && kind == Solve::Projecting) {
                changed |= row.drive->pinIfPastLimit(velocity);
            } else if (row.drive != nullptr && kind == Solve::Relaxing) {
                changed |= row.drive->slipIfOverloaded(row.value);
            }
        }
        return changed != 0;
    }

private:
    template <class CouplingTo>
    static KEEL_INLINE void addCouplings(F* matrix, const uint32_t* targets, const Spatial<F>* const* sides,
                                         size_t count, CouplingTo couplingTo) {
        for (size_t k = 0; k < count; ++k)
            matrix[targets[k]] = matrix[targets[k]] + couplingTo(*sides[k]);
    }

    /// The first `N` columns of a joint, which have their pivots, from the row after the last of them down.
    template <uint32_t N>
    struct Panel {
        const F* columns[N];
        const UnitRow<F>* rows;

        KEEL_INLINE Panel(const JointArrays<F>& unit, uint32_t first) : rows(unit.rows + first) {
            for (uint32_t c = 0; c < N; ++c)
                columns[c] = unit.factor + unit.words[unit.pattern.columnStarts + first + c] + (N - c);
        }

        /// Takes their part out of the column of their row `i`, whose entry for their row `k` is at `entryOf(k)`.
        template <class EntryOf>
        KEEL_INLINE void update(size_t i, size_t height, EntryOf entryOf) const {
            F scaled[N];
            for (uint32_t c = 0; c < N; ++c)
                scaled[c] = columns[c][i] * rows[c].inversePivot;
            for (size_t k = i; k < height; ++k) {
                F& entry = *entryOf(k);
                F rest = entry;
                for (uint32_t c = 0; c < N; ++c)
                    rest = rest - scaled[c] * columns[c][k];
                entry = rest;
            }
        }
    };

    /// Goes on with the joint whose rows are `first` to `end`, and whose first `Done` columns are finished.
    template <uint32_t Done>
    static KEEL_INLINE void eliminate(const JointArrays<F>& unit, uint32_t first, uint32_t end,
                                      const uint32_t*& targets) {
        const uint32_t column = first + Done;
        const uint32_t* starts = unit.words + unit.pattern.columnStarts;
        const uint32_t height = starts[column + 1] - starts[column];
        F* const entries = unit.factor;
        F* const own = entries + starts[column];
        if constexpr (Done > 0)
            Panel<Done>(unit, first).update(0, height, [&](size_t k) KEEL_INLINE_LAMBDA { return own + k; });
        own[0] = max(own[0], F(0));
        const F compliance = unit.matrix[starts[column]] * unit.whole->softness;
        unit.rows[column].inversePivot = inversePivotOf(unit.rows[column], own[0], compliance);
        if constexpr (Done + 1 < maxJointRows) {
            if (column + 1 < end)
                return eliminate<Done + 1>(unit, first, end, targets);
        }
        const Panel<Done + 1> panel(unit, first);
        for (uint32_t i = 0; i + 1 < height; ++i)
            panel.update(i, height - 1, [&](size_t) KEEL_INLINE_LAMBDA { return entries + *targets++; });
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

// The soft bodies' islands, and their part in the solver's stage.
#pragma once

#include "soft/encounters.hpp"
#include "soft/substep.hpp"
#include "soft/tie_ballast.hpp"

namespace keel::detail {

/// Sheets that touch dynamic bodies join those bodies' island, and are stepped as its `Companion`, at its count of
/// substeps. The others are stepped here, each island at its own count.
class SoftSolver {
public:
    SoftSolver(const Allocator& allocator, Simd simd)
        : step_{&softKernelsFor(simd), {}}, awake_(allocator), parents_(allocator), partners_(allocator),
          softLoads_(allocator), bonds_(allocator), islands_(allocator), members_(allocator), places_(allocator),
          encounters_(allocator), sortedEncounters_(allocator), ballast_(allocator) {}

    /// Lists the awake sheets, their encounters, and the bonds that they make between bodies. False if memory was
    /// refused.
    [[nodiscard]] bool findBonds(const Sheets& sheets, std::span<const SheetPair> pairs, const Workers& workers);
    std::span<const Bond> bonds() const { return bonds_; }
    /// Sorts the sheets into islands, and tells the rigid islands of their companions.
    void plan(const Bodies& bodies, Islands& rigidIslands, const StepSettings& settings);

    /// Returns what the rigid solver calls. Until `endSolve`, a body that is tied on a long arm has ballast.
    Companion beginSolve(Bodies& bodies);
    void endSolve(Bodies& bodies) { ballast_.drop(bodies); }
    /// After the rigid solver: steps the other sheets, and concludes the step of all.
    void solve(const RigidState& rigid, const Workers& workers);

    /// Before the rigid islands sleep: keeps awake those whose sheets are not calm.
    void judgeRest(Islands& rigidIslands) const;
    /// And after: the sheets follow.
    void sleep(const RigidState& rigid) const;

    const SoftKernels& kernels() const { return *step_.kernels; }

private:
    struct SoftIsland {
        uint32_t firstMember = 0;
        uint32_t memberCount = 0;
        uint32_t firstEncounter = 0;
        uint32_t encounterCount = 0;
        uint32_t nodeCount = 0;
        uint32_t substeps = 0;
        uint32_t partner = none;  ///< One of its dynamic bodies.
        uint32_t rigidIsland = none;
    };

    std::span<Sheet* const> membersOf(const SoftIsland& island) const {
        return {members_.data() + island.firstMember, island.memberCount};
    }
    SoftCrowd crowdOf(const SoftIsland& island) const {
        return {membersOf(island), {sortedEncounters_.data() + island.firstEncounter, island.encounterCount}};
    }
    [[nodiscard]] bool joinPairs(std::span<const SheetPair> pairs);
    void sortEncounters();
    void group(const Bodies& bodies, Islands& rigidIslands);
    void solveIsland(Worker& worker, const SoftIsland& island) const;
    bool isCalm(const SoftIsland& island) const;

    SoftStep step_;
    const Sheets* sheets_ = nullptr;
    Buffer<Sheet*> awake_;
    Buffer<uint32_t> parents_;   ///< By place in `awake_`: first a parent in a union-find forest, then an island.
    Buffer<uint32_t> partners_;  ///< Likewise: one of its dynamic bodies, or `none`.
    Buffer<float> softLoads_;    ///< Likewise: kg.
    Buffer<Bond> bonds_;
    Buffer<SoftIsland> islands_;
    Buffer<Sheet*> members_;   ///< Island by island.
    Buffer<uint32_t> places_;  ///< By slot: the place in `awake_`, or `none`.
    Encounters encounters_;
    Buffer<SheetEncounter*> sortedEncounters_;  ///< Island by island.
    TieBallast ballast_;
};

}  // namespace keel::detail

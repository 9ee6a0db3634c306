// The step's stage for soft bodies between the narrowphase and the islands: who is awake, and what each may touch.
#pragma once

#include "core/workers.hpp"
#include "dynamics/solver/solver.hpp"
#include "soft/contact_search.hpp"
#include "soft/sheet_pairs.hpp"

namespace keel::detail {

/// A hash of the gravity, and of the bodies at rest round a sheet or attached to it. A sleeping sheet has no pairs to
/// be woken through; it wakes when the sum of this and `companyOf` changes.
uint64_t surroundingsOf(const Sheet& sheet, const RigidState& rigid, const Float3& gravity);

/// Calls `visit(slot)` for each dynamic body that an awake sheet touches or is tied to; for some, more than once.
template <class Visit>
void forEachPartner(const Sheet& sheet, Visit&& visit) {
    uint32_t last = none;
    const auto offer = [&](uint32_t body) {
        if (body != none && body != std::exchange(last, body))
            visit(body);
    };
    for (const Tie& tie : sheet.scratch.ties)
        offer(tie.body);
    for (const Touch& touch : sheet.scratch.touches.items)
        offer(touch.body);
    for (const Touch& span : sheet.scratch.spans.items)
        offer(span.body);
}

class SoftSearch {
public:
    SoftSearch(const Allocator& allocator, Simd simd)
        : kernels_(softKernelsFor(simd)), pending_(allocator), pairs_(allocator), company_(allocator) {}

    /// Wakes the sheets and rigid bodies that disturb each other, and gives every awake sheet its contacts and ties.
    /// Those that may meet sheets get their travel foreseen. False if memory was refused.
    [[nodiscard]] bool run(const Sheets& sheets, RigidState& rigid, const StepSettings& settings,
                           const Workers& workers);
    /// Those that the last run found.
    std::span<const SheetPair> pairs() const { return pairs_.all(); }

private:
    struct Company {
        uint64_t hash;  ///< As `companyOf` gives it.
        bool paired;
    };

    [[nodiscard]] bool searchPending(const RigidScene& scene, const Workers& workers);
    /// Wakes the sheets that are paired with awake ones. Returns whether it woke any.
    bool spreadWaking(const Sheets& sheets) const;
    void foreseeTravels(const Sheets& sheets, const StepSettings& settings, const Workers& workers);

    const SoftKernels& kernels_;
    Buffer<Sheet*> pending_;
    SheetPairs pairs_;
    Buffer<Company> company_;  ///< By slot.
};

}  // namespace keel::detail

// The step's stage that tears soft bodies. It comes first, while memory may still be refused.
#pragma once

#include "soft/cracks.hpp"
#include "soft/soft_events.hpp"
#include "soft/substep.hpp"

namespace keel::detail {

/// A torn sheet is a new one, with a fabric of its own. The old one is kept until the step is sure to be taken.
class Tearing {
public:
    explicit Tearing(const Allocator& allocator)
        : edges_(allocator), cracks_(allocator), mesh_(allocator), originals_(allocator) {}

    /// Tears the sheets that the last step overstrained. False if memory was refused. `commit` or `undo` must follow.
    [[nodiscard]] bool run(Sheets& sheets, const SoftStep& step, SoftEvents& events);
    void commit();
    void undo(Sheets& sheets);

private:
    struct Original {
        uint32_t slot;
        Sheet* sheet;  ///< Owned.
    };

    [[nodiscard]] bool findOverstrains(Sheet& sheet, float seconds);
    [[nodiscard]] bool tear(Sheets& sheets, uint32_t slot, const SoftStep& step, SoftEvents& events);

    Buffer<Overstrain> edges_;
    Cracks cracks_;
    TornMesh mesh_;
    Buffer<Original> originals_;
};

}  // namespace keel::detail

// Where a sheet meets itself, or another sheet, in one step.
#pragma once

#include "dynamics/material_pair.hpp"
#include "soft/separation.hpp"
#include "soft/swept_sheet.hpp"

namespace keel::detail {

/// A node and a triangle, or two edges, that may touch.
struct Meeting {
    Separation<float> start;  ///< As the substep begins, if it is `close`; otherwise at some earlier time.
    uint16_t nodes[4];
    float gap;             ///< m that they keep between them.
    float approach = 0;    ///< m/s: the fastest at which they have struck.
    float push = 0;        ///< kg m, in the present substep.
    bool tangled = false;  ///< The sheets have crossed beside it.
    bool close = false;    ///< It may touch in the present substep.
};

/// An edge that runs through a triangle.
struct Piercing {
    uint16_t ends[2];
    uint16_t corners[3];
    float heights[2];  ///< m of the ends above the triangle.
    Float3 normal;     ///< The triangle's.
    Float3 weights;    ///< Of its corners, where it is pierced.
};

/// The lists that come in twos go by *side*: the place in `sheets` of the one that has the node or the piercing edge.
/// A sheet that meets itself is on both sides, and uses only the first list of each two.
struct SheetEncounter {
    explicit SheetEncounter(const Allocator& memory) {
        forEachFindings([&](auto& list) { list.items = decltype(list.items)(memory); });
        for (Buffer<Meeting>& list : releases)
            list = Buffer<Meeting>(memory);
    }

    bool isWithItself() const { return sheets[0] == sheets[1]; }
    float restitution() const { return restitutionOf(sheets[0]->settings.material, sheets[1]->settings.material); }
    float thickness() const { return (sheets[0]->settings.thickness + sheets[1]->settings.thickness) / 2; }
    /// m from one side's origin to the other's.
    Float3 shiftFrom(uint32_t side) const { return convert<float>(sheets[1 - side]->origin - sheets[side]->origin); }

    template <class Visit>
    void forEachFindings(Visit&& visit) {
        visit(edges);
        for (uint32_t side = 0; side < 2; ++side) {
            visit(nodes[side]);
            visit(piercings[side]);
        }
    }

    Sheet* sheets[2] = {};
    uint32_t slots[2] = {};
    const SweptSheet* swept[2] = {};
    Findings<Meeting> nodes[2];  ///< With triangles.
    Findings<Meeting> edges;     ///< The first side's with the second's.
    Findings<Piercing> piercings[2];
    Buffer<Meeting> releases[2];  ///< Nodes that are drawn back through triangles.

    Float3 exchanged{};  ///< kg m: the sum of the step's pushes on the first side.
    Float3 arrival{};    ///< m/s of the first side over the second as the step begins, if both are free and inflated.
};

/// Fills the findings, as far as they have room. Safe to call for different encounters at once.
void findMeetings(SheetEncounter& encounter);

/// What `untangle` knows of a node.
struct TangleMark {
    uint32_t regionSize;  ///< Of the region that it is the root of, in nodes.
    uint16_t piercings;   ///< Of its edges.
    bool tangled;         ///< It belongs to a piercing edge or a pierced triangle.
    bool wrong;           ///< It is being drawn back.
};

/// Room for `untangle` to work in, by node of the first side and then of the second.
struct TangleRoom {
    Buffer<TangleMark> marks;
    Buffer<uint32_t> regions;  ///< Parents in a union-find forest.
};

/// Lets go of the meetings that would hold crossed sheets together, and lists the releases. False if memory was
/// refused.
[[nodiscard]] bool untangle(SheetEncounter& encounter, TangleRoom& room);

enum class MeetingPass : uint8_t {
    First,  ///< Of a substep.
    Whole,  ///< Looks again for meetings that have come close.
    Close,  ///< Keeps to those that are known to be.
};

/// One pass in a substep of `seconds`. Returns the greatest depth that it mended, as a share of that meeting's gap.
float solveMeetings(SheetEncounter& encounter, float seconds, MeetingPass pass);

/// The velocity pass, after the last substep: gives the meetings that were struck their restitution.
void bounceMeetings(SheetEncounter& encounter);

/// Inflated bodies bounce as wholes, by their gas. What they gain in the speed of parting is cut to what their
/// restitution allows. Call the first before the step's substeps, and the second after them, which took `seconds` each.
/// @{
void noteApproach(SheetEncounter& encounter, const SoftKernels& kernels);
void limitRebound(SheetEncounter& encounter, const SoftKernels& kernels, float seconds);
/// @}

}  // namespace keel::detail

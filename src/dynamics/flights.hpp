// The bodies that are fast in one step, and what each of them may meet.
#pragma once

#include "dynamics/body_path.hpp"
#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// A *near* flight stays where its pairs tell of its neighbours. A *far* one searches the trees along its way, and is
/// listed here for others to find.
class Flights {
public:
    explicit Flights(const Allocator& allocator) : ranges_(allocator), bodies_(allocator), far_(allocator) {}

    /// Empties it, with room for all of this many awake bodies.
    [[nodiscard]] bool reset(uint32_t awakeCount);
    /// These take the body at an index of the awake list. Workers may call them at once, for different bodies.
    /// `add` takes it as near if `path` lies in its box.
    /// @{
    void add(const RigidState& state, uint32_t index, const BodyPath& path);
    void addNear(uint32_t index) { ranges_[index] = Range::Near; }
    void addFar(uint32_t index, const Aabb& sweptBox);
    /// @}
    /// After the last has been added.
    void finish(const Bodies& bodies);

    std::span<const uint32_t> bodies() const { return bodies_; }
    bool isFast(const Bodies& bodies, uint32_t body) const { return rangeOf(bodies, body) != Range::Slow; }
    bool isFar(const Bodies& bodies, uint32_t body) const { return rangeOf(bodies, body) == Range::Far; }

    /// Calls `visit(other)`, once and in no fixed order, for each body that a fast one may meet on the path with which
    /// it was added, if `wanted(other)`.
    template <class Wanted, class Visit>
    void forEachNeighbour(const RigidState& state, uint32_t body, const BodyPath& path, Wanted wanted,
                          Visit visit) const {
        if (isFar(state.bodies, body))
            return forEachAlong(state, body, path, wanted, visit);
        state.contacts.forEachPairOf(state.bodies, body, [&](uint32_t, uint32_t other) {
            if (!isFar(state.bodies, other) && wanted(other))
                visit(other);
        });
        forEachFar(path, [&](uint32_t other) {
            if (wanted(other) && state.mayMeet(body, other))
                visit(other);
        });
    }

    /// The same, for any path.
    template <class Wanted, class Visit>
    void forEachAlong(const RigidState& state, uint32_t body, const BodyPath& path, Wanted wanted, Visit visit) const {
        const auto meet = [&](uint32_t other) {
            if (other != body && wanted(other) && state.mayMeet(body, other))
                visit(other);
        };
        const BoxPath along = boxPathOf(path);
        state.broadphase.resting.forEachAlong(along, 1, meet);
        state.broadphase.awake.forEachAlong(along, 1, [&](uint32_t other) {
            if (!isFar(state.bodies, other))
                meet(other);
        });
        forEachFar(path, meet);
    }

private:
    enum class Range : uint8_t { Slow, Near, Far };

    template <class Visit>
    void forEachFar(const BodyPath& path, Visit visit) const {
        if (far_.empty())
            return;
        const Aabb box = path.sweptBox();
        for (const BoxItem& item : farAround(box)) {
            if (overlaps(item.box, box))
                visit(item.id);
        }
    }

    Range rangeOf(const Bodies& bodies, uint32_t body) const {
        return bodies.isAwake(body) ? ranges_[bodies.awakeIndex[body]] : Range::Slow;
    }
    void sortFar();
    static BoxPath boxPathOf(const BodyPath& path);
    /// Those that may overlap `box` along the sorted axis.
    std::span<const BoxItem> farAround(const Aabb& box) const;

    Buffer<Range> ranges_;  ///< By awake index.
    Buffer<uint32_t> bodies_;
    Buffer<BoxItem> far_;  ///< By awake index until `finish`, and then by their low ends along `axis_`.
    uint32_t axis_ = 0;
    float widest_ = 0;  ///< m along it, of any of them.
};

}  // namespace keel::detail

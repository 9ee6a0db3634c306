#pragma once

#include "core/pool.hpp"
#include "core/state_copier.hpp"
#include "geometry/shape.hpp"

namespace keel::detail {

enum class ShapeLife : uint8_t {
    UntilRemoved,
    WhileUsed,  ///< The world made it, and it goes with its last body.
};

struct ShapeSlot {
    const Shape* shape;  ///< The table holds a reference to it. Null in a free slot.
    uint32_t generation;
    uint32_t users;  ///< Bodies.
    ShapeLife life;
    uint32_t firstUser;  ///< Of a heightfield, which lists its bodies so that an edit can find them.
};

/// A body's place in its heightfield's list.
struct UserLink {
    uint32_t previous = none;
    uint32_t next = none;
};

/// The shapes that a world or a snapshot holds.
class ShapeTable {
public:
    explicit ShapeTable(const Allocator& allocator)
        : pool_{Buffer<ShapeSlot>(allocator), Buffer<uint32_t>(allocator)}, links_(allocator) {}
    ShapeTable(const ShapeTable&) = delete;
    ShapeTable& operator=(const ShapeTable&) = delete;
    ~ShapeTable() { releaseAll(); }

    [[nodiscard]] bool reserveMore(size_t count) { return pool_.reserve(pool_.sizeAfterAdding(count)); }
    ShapeId add(const Shape& shape, ShapeLife life = ShapeLife::UntilRemoved);
    void remove(ShapeId id);
    /// Puts another shape of the same type under the id.
    void replace(ShapeId id, const Shape& shape);

    /// Makes room for a body numbered below `bodyCount` to have the shape.
    [[nodiscard]] bool reserveUser(const Shape& shape, size_t bodyCount) {
        return shape.type != ShapeType::Heightfield || links_.reserve(bodyCount);
    }
    void addUser(ShapeId id, uint32_t body);
    /// The body no longer has the shape, which may then go.
    void dropUser(ShapeId id, uint32_t body);
    /// Calls `visit(body)` for each body that has a heightfield.
    template <class Visit>
    void forEachUser(ShapeId id, Visit&& visit) const {
        for (uint32_t body = pool_[id.index].firstUser; body != none; body = links_[body].next)
            visit(body);
    }

    /// Null if the id is null or stale.
    const Shape* find(ShapeId id) const;
    /// The first id that has this very shape, or null. It looks through them all.
    ShapeId idOf(const Shape& shape) const;
    uint32_t usersOf(ShapeId id) const { return pool_[id.index].users; }
    uint32_t slotCount() const { return pool_.slots.size(); }
    /// Null for a free slot.
    ShapeId liveIdAt(uint32_t slot) const {
        return pool_[slot].shape != nullptr ? ShapeId{slot, pool_[slot].generation} : ShapeId{};
    }
    const Pool<ShapeSlot>& slots() const { return pool_; }
    /// For a world that is being loaded.
    void setGeneration(uint32_t slot, uint32_t generation) { pool_[slot].generation = generation; }
    uint32_t count() const { return pool_.liveCount(); }

    [[nodiscard]] bool reserveToCopy(const ShapeTable& source) {
        return pool_.reserve(source.pool_.slots.size()) && links_.reserve(source.links_.size());
    }
    void copyFrom(const ShapeTable& source, const StateCopier& copier);
    [[nodiscard]] bool coverChanges() { return slotChanges_.cover(pool_.slots) && linkChanges_.cover(links_); }

private:
    ShapeSlot& changeSlot(ShapeId id);
    UserLink& changeLink(uint32_t body);
    void releaseAll();

    Pool<ShapeSlot> pool_;
    Buffer<UserLink> links_;  ///< By body, as far as the last that has had a heightfield.
    RowChanges slotChanges_;
    RowChanges linkChanges_;
};

}  // namespace keel::detail

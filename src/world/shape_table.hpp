#pragma once

#include "core/pool.hpp"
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
};

/// The shapes that a world or a snapshot holds.
class ShapeTable {
public:
    explicit ShapeTable(const Allocator& allocator)
        : pool_{Buffer<ShapeSlot>(allocator), Buffer<uint32_t>(allocator)} {}
    ShapeTable(const ShapeTable&) = delete;
    ShapeTable& operator=(const ShapeTable&) = delete;
    ~ShapeTable() { releaseAll(); }

    [[nodiscard]] bool reserveMore(size_t count) { return pool_.reserve(pool_.sizeAfterAdding(count)); }
    ShapeId add(const Shape& shape, ShapeLife life = ShapeLife::UntilRemoved);
    void remove(ShapeId id);
    /// A body no longer has the shape, which may then go.
    void dropUser(ShapeId id);

    /// Null if the id is null or stale.
    const Shape* find(ShapeId id) const;
    uint32_t& usersOf(ShapeId id) { return pool_[id.index].users; }
    uint32_t count() const { return pool_.liveCount(); }

    [[nodiscard]] bool reserveToCopy(const ShapeTable& source) { return pool_.reserve(source.pool_.slots.size()); }
    void copyFrom(const ShapeTable& source);

private:
    void releaseAll();

    Pool<ShapeSlot> pool_;
};

}  // namespace keel::detail

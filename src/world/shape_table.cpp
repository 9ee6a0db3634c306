#include "world/shape_table.hpp"

#include "dynamics/bodies.hpp"

namespace keel::detail {

ShapeId ShapeTable::add(const Shape& shape, ShapeLife life) {
    retain(shape);
    const uint32_t slot = pool_.nextSlot();
    const uint32_t generation = nextGeneration(slot < pool_.slots.size() ? pool_[slot].generation : 0);
    return {pool_.add({&shape, generation, 0, life}), generation};
}

void ShapeTable::remove(ShapeId id) {
    release(*std::exchange(pool_[id.index].shape, nullptr));
    pool_.remove(id.index);
}

void ShapeTable::dropUser(ShapeId id) {
    if (--usersOf(id) == 0 && pool_[id.index].life == ShapeLife::WhileUsed)
        remove(id);
}

const Shape* ShapeTable::find(ShapeId id) const {
    return id.index < pool_.slots.size() && pool_[id.index].generation == id.generation ? pool_[id.index].shape
                                                                                        : nullptr;
}

/// Most slots are the same from one snapshot to the next, and their reference counts are left alone.
void ShapeTable::copyFrom(const ShapeTable& source) {
    const auto shapeAt = [](const Pool<ShapeSlot>& pool, uint32_t slot) {
        return slot < pool.slots.size() ? pool[slot].shape : nullptr;
    };
    for (uint32_t slot = 0; slot < max(pool_.slots.size(), source.pool_.slots.size()); ++slot) {
        const Shape* old = shapeAt(pool_, slot);
        const Shape* fresh = shapeAt(source.pool_, slot);
        if (fresh != old && fresh != nullptr)
            retain(*fresh);
        if (fresh != old && old != nullptr)
            release(*old);
    }
    pool_.slots.copyFrom(source.pool_.slots);
    pool_.freeSlots.copyFrom(source.pool_.freeSlots);
}

void ShapeTable::releaseAll() {
    for (const ShapeSlot& slot : pool_.slots) {
        if (slot.shape != nullptr)
            release(*slot.shape);
    }
}

}  // namespace keel::detail

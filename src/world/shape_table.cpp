#include "world/shape_table.hpp"

#include "dynamics/bodies.hpp"

namespace keel::detail {

ShapeId ShapeTable::idOf(const Shape& shape) const {
    for (uint32_t slot = 0; slot < pool_.slots.size(); ++slot) {
        if (pool_[slot].shape == &shape)
            return {slot, pool_[slot].generation};
    }
    return {};
}

ShapeId ShapeTable::add(const Shape& shape, ShapeLife life) {
    retain(shape);
    const uint32_t slot = pool_.nextSlot();
    const uint32_t generation = nextGeneration(slot < pool_.slots.size() ? pool_[slot].generation : 0);
    slotChanges_.note(slot);
    return {pool_.add({&shape, generation, 0, life, none}), generation};
}

void ShapeTable::remove(ShapeId id) {
    release(*std::exchange(changeSlot(id).shape, nullptr));
    pool_.remove(id.index);
}

void ShapeTable::replace(ShapeId id, const Shape& shape) {
    retain(shape);
    release(*std::exchange(changeSlot(id).shape, &shape));
}

void ShapeTable::addUser(ShapeId id, uint32_t body) {
    ShapeSlot& slot = changeSlot(id);
    ++slot.users;
    if (slot.shape->type != ShapeType::Heightfield)
        return;
    while (links_.size() <= body)
        links_.push({});
    changeLink(body) = {.next = std::exchange(slot.firstUser, body)};
    if (links_[body].next != none)
        changeLink(links_[body].next).previous = body;
}

void ShapeTable::dropUser(ShapeId id, uint32_t body) {
    ShapeSlot& slot = changeSlot(id);
    if (slot.shape->type == ShapeType::Heightfield) {
        const auto [previous, next] = links_[body];
        (previous == none ? slot.firstUser : changeLink(previous).next) = next;
        if (next != none)
            changeLink(next).previous = previous;
    }
    if (--slot.users == 0 && slot.life == ShapeLife::WhileUsed)
        remove(id);
}

const Shape* ShapeTable::find(ShapeId id) const {
    return id.index < pool_.slots.size() && pool_[id.index].generation == id.generation ? pool_[id.index].shape
                                                                                        : nullptr;
}

/// Most slots are the same from one snapshot to the next, and their reference counts are left alone.
void ShapeTable::copyFrom(const ShapeTable& source, const StateCopier& copier) {
    const auto shapeAt = [](const Pool<ShapeSlot>& pool, uint32_t slot) {
        return slot < pool.slots.size() ? pool[slot].shape : nullptr;
    };
    const RowCopier slots = copier.byRow(slotChanges_, source.slotChanges_);
    slots.forEachRun(pool_.slots.size(), source.pool_.slots.size(), [&](uint32_t begin, uint32_t end) {
        for (uint32_t slot = begin; slot < end; ++slot) {
            const Shape* old = shapeAt(pool_, slot);
            const Shape* fresh = shapeAt(source.pool_, slot);
            if (fresh != old && fresh != nullptr)
                retain(*fresh);
            if (fresh != old && old != nullptr)
                release(*old);
        }
    });
    slots(pool_.slots, source.pool_.slots);
    copier(pool_.freeSlots, source.pool_.freeSlots);
    copier.byRow(linkChanges_, source.linkChanges_)(links_, source.links_);
}

ShapeSlot& ShapeTable::changeSlot(ShapeId id) {
    slotChanges_.note(id.index);
    return pool_[id.index];
}

UserLink& ShapeTable::changeLink(uint32_t body) {
    linkChanges_.note(body);
    return links_[body];
}

void ShapeTable::releaseAll() {
    for (const ShapeSlot& slot : pool_.slots) {
        if (slot.shape != nullptr)
            release(*slot.shape);
    }
}

}  // namespace keel::detail

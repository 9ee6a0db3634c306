// The slots of a pool, with their generations and the order in which the free ones will be reused.
#pragma once

#include "world/saves/codec.hpp"

#include <keel/limits.hpp>

namespace keel::detail::saving {

/// The byte before each slot, and after the last.
enum class SlotMark : uint8_t { End, Free, Live };
KEEL_ENUM(SlotMark, Live);

struct SlotState {
    bool live;
    uint32_t generation = 1;
};

/// What a pool holds. `diff` gives a slot of any other kind than an object's as a path that starts with `name`.
struct SlotKind {
    DifferenceKind kind;
    const char* name;
};

/// `stateOf(slot)` gives a `SlotState`, and `writeLive(slot)` writes what a live slot holds.
template <class StateOf, class WriteLive>
void writeSlots(Writer& out, SlotKind of, uint32_t count, std::span<const uint32_t> freeSlots, StateOf stateOf,
                WriteLive writeLive) {
    for (uint32_t slot = 0; slot <= count; ++slot) {
        const size_t start = out.size();
        const SlotState state = slot < count ? stateOf(slot) : SlotState{false, 0};
        const SlotMark mark = slot == count ? SlotMark::End : state.live ? SlotMark::Live : SlotMark::Free;
        constexpr const char* words[] = {"unused", "free", "live"};
        writeWorded(out, static_cast<uint8_t>(mark), words[static_cast<size_t>(mark)]);
        noteLabel(out, start, "slot");
        if (slot < count)
            writeAs(out, "generation", state.generation);
        if (state.live)
            writeLive(slot);
        if (of.kind != DifferenceKind::World && of.kind != DifferenceKind::Cache) {
            noteOwner(out, start, of.kind, slot, state.generation);
        } else {
            noteLabel(out, start, Label::item(slot));
            noteLabel(out, start, of.name);
        }
    }
    const size_t start = out.size();
    writeAs(out, "freeSlots", freeSlots);
    noteLabel(out, start, of.name);
}

/// `append(slot, state)` adds the next slot, live or not, and reads what a live one holds. `release(slot)` is then
/// called once for each that is not, in the order in which they were freed.
template <class Append, class Release>
void readSlots(Reader& in, uint32_t most, Append append, Release release) {
    Buffer<bool> vacant(in.allocator());
    size_t vacantCount = 0;
    for (auto mark = read<SlotMark>(in); mark != SlotMark::End; mark = read<SlotMark>(in)) {
        const SlotState state{mark == SlotMark::Live, read<uint32_t>(in)};
        in.require(state.generation != 0, "a generation is zero");
        in.require(vacant.size() < most, "there are more slots than a world can have");
        if (!in.requireMemory(vacant.tryPush(!state.live)))
            return;
        vacantCount += state.live ? 0 : 1;
        append(vacant.size() - 1, state);
    }
    in.require(read<uint32_t>(in) == vacantCount, "the list of free slots has the wrong length");
    for (; vacantCount != 0; --vacantCount) {
        const auto slot = read<uint32_t>(in);
        if (!in.require(slot < vacant.size() && std::exchange(vacant[slot], false),
                        "a slot that is listed is not free"))
            return;
        release(slot);
    }
}

/// Moves item `i` to `places[i]`, if those are all different and within the array.
template <class T>
bool reorder(Reader& in, Buffer<T>& items, std::span<const uint32_t> places) {
    Buffer<T> before(in.allocator());
    Buffer<bool> taken(in.allocator());
    if (!in.requireMemory(before.assign(items) && taken.assign(items.size(), false)))
        return false;
    for (uint32_t i = 0; i < before.size(); ++i) {
        if (!in.require(places[i] < taken.size() && !std::exchange(taken[places[i]], true),
                        "a place in a list is repeated or beyond its end"))
            return false;
        items[places[i]] = before[i];
    }
    return true;
}

}  // namespace keel::detail::saving

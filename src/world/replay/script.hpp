// A replay's file, checked and indexed.
//
// Restores make a recording a tree. Each record changes the state that its *parent* left, which is the record before it
// unless the game restored a snapshot between them. So any state is reached by playing its ancestors, and no others.
#pragma once

#include "world/replay/format.hpp"
#include "world/saves/shape_codec.hpp"

#include <keel/replay.hpp>

namespace keel::detail {

struct Record {
    RecordKind kind = RecordKind::State;
    bool isStep = false;
    uint32_t parent = none;   ///< Never a `Return`. A `State` has none.
    uint32_t payload = 0;     ///< Where its bytes start; for a `Shape`, its place in `Script::shapes`.
    uint32_t answers = none;  ///< Where those start.
    uint32_t masks = 0;       ///< In `Script::masks`: those before it. The next are a `Hooks` record's own.
    uint32_t position = 0;    ///< Steps recorded, up to and with it.
    uint32_t lastUse = 0;     ///< The last record that goes back to it, or 0.
    uint32_t reach = 0;       ///< The last record that descends from it.
};

class Script {
public:
    explicit Script(const Allocator& allocator)
        : records(allocator), positions(allocator), hashes(allocator), masks(allocator), shapes(allocator),
          bytes_(allocator) {}

    Status load(saving::Bytes file);

    /// The record whose state this one leaves: itself, unless it is a `Return`.
    uint32_t stateOf(uint32_t record) const {
        return records[record].kind == RecordKind::Return ? records[record].parent : record;
    }
    saving::Reader readerAt(uint32_t offset) const;
    /// Of a `State` record.
    saving::Bytes saveOf(const Record& record) const;

    ReplayInfo info{};
    Buffer<Record> records;
    Buffer<uint32_t> positions;  ///< The record that leads to each.
    Buffer<StepHash> hashes;
    Buffer<HookMasks> masks;
    saving::ShapeList shapes;

private:
    class Scan;

    void findDescendants();

    Buffer<std::byte> bytes_;  ///< Of the records.
};

}  // namespace keel::detail

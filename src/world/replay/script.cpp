#include "world/replay/script.hpp"

#include "world/replay/call_codec.hpp"

#include <keel/saves.hpp>

#include <algorithm>

namespace keel::detail {

using saving::Reader;

/// Reads each record once, in order.
class Script::Scan {
public:
    explicit Scan(Script& script)
        : script_(script), in_(script.readerAt(0)), shapes_(in_.allocator()), answers_(in_.allocator()),
          stepCounts_(in_.allocator()) {
        in_.shapes = &shapes_;
    }

    Status run() {
        in_.requireMemory(script_.positions.tryPush(0) && script_.masks.tryPush({}));
        do {
            readRecord();
        } while (in_.remaining() != 0);
        return in_.finish();
    }

private:
    uint32_t offset() const { return static_cast<uint32_t>(in_.offset()); }

    void readRecord() {
        const uint32_t number = script_.records.size();
        const auto code = saving::read<uint8_t>(in_);
        record_ = {.kind = static_cast<RecordKind>(code & ~withAnswers),
                   .parent = number == 0 ? none : script_.stateOf(number - 1),
                   .payload = offset(),
                   .masks = script_.masks.size() - 1};
        if (!in_.require(number != 0 || record_.kind == RecordKind::State, "the first is not a save"))
            return;
        if (code == static_cast<uint8_t>(RecordKind::CutShort)) {
            script_.info.cutShort = true;
            in_.require(in_.remaining() == 0, "a record follows the last");
            return;
        }
        readPayload();
        if ((code & withAnswers) != 0)
            readAnswers();
        if (in_.ok())
            addRecord(number);
    }

    void readPayload() {
        switch (record_.kind) {
        case RecordKind::State:
            return readState();
        case RecordKind::Return:
            return readReturn();
        case RecordKind::Step:
            record_.isStep = true;
            return saving::read(in_, outcome_.hash);
        case RecordKind::Hooks:
            readMasks();
            break;
        case RecordKind::Shape:
            readShape();
            break;
        case RecordKind::SharedShape:
            saving::read<ShapeId>(in_);
            break;
        default:
            if (in_.require(isListedCall(record_.kind), "a record's kind is unknown"))
                skipArguments(in_, record_.kind);
        }
        ++script_.info.calls;
    }

    void readState() {
        const auto cause = saving::read<StateCause>(in_);
        in_.require((cause == StateCause::Start) == script_.records.empty(), "a save's cause does not fit its place");
        readMasks();
        record_.parent = none;
        record_.payload = offset();
        record_.isStep = cause == StateCause::Step;
        script_.info.restores += cause == StateCause::Restore ? 1 : 0;
        const Result<SaveInfo> save = inspectSave(in_.takeBytes(in_.takeCount(1)));
        if (save)
            outcome_ = {save->stepCount, save->hash};
        else
            in_.require(save.error());
    }

    void readReturn() {
        const auto target = saving::read<uint32_t>(in_);
        if (in_.require(target < script_.records.size(), "a restore goes to a record that has not been"))
            record_.parent = script_.stateOf(target);
        ++script_.info.restores;
    }

    void readMasks() { in_.requireMemory(script_.masks.tryPush(saving::read<HookMasks>(in_))); }

    void readShape() {
        const auto geometry = saving::read<Geometry>(in_);
        record_.payload = script_.shapes.size();
        if (in_.require(geometry.valid(), "a shape is null"))
            in_.requireMemory(script_.shapes.add(*GeometryAccess::shapeOf(geometry)));
    }

    void readAnswers() {
        record_.answers = offset();
        saving::read(in_, answers_);
        const auto rises = [](const auto& items, auto key) {
            const auto falls = [&](const auto& a, const auto& b) { return key(a) >= key(b); };
            return std::adjacent_find(items.begin(), items.end(), falls) == items.end();
        };
        in_.require(rises(answers_.refusedPairs, [](uint64_t key) { return key; }) &&
                        rises(answers_.edits, [](const EditAnswer& answer) { return answer.turn; }),
                    "the hooks' answers are out of order");
    }

    void addRecord(uint32_t number) {
        if (record_.parent != none)
            outcome_.step = stepCounts_[record_.parent] + (record_.isStep ? 1 : 0);
        if (number == 0)
            script_.info.firstStep = outcome_.step;
        if (record_.isStep)
            in_.requireMemory(script_.positions.tryPush(number) && script_.hashes.tryPush(outcome_));
        record_.position = script_.hashes.size();
        in_.requireMemory(script_.records.tryPush(record_) && stepCounts_.tryPush(outcome_.step));
    }

    Script& script_;
    Reader in_;
    saving::ShapesRead shapes_;
    Answers answers_;
    Buffer<uint64_t> stepCounts_;  ///< The world's, after each record.
    Record record_;
    StepHash outcome_;
};

Status Script::load(saving::Bytes file) {
    const Result<saving::Container> container = saving::Container::open(file, replayFile);
    KEEL_TRY(container);
    const Result<saving::Bytes> section = container->require(recordsTag);
    KEEL_TRY(section);
    if (!bytes_.assign(*section))
        return outOfMemory("a replay");
    info.formatVersion = container->format;
    info.simulationVersion = container->simulation;
    info.sameSimulation = container->simulation == simulationVersion;
    KEEL_TRY(Scan(*this).run());
    findDescendants();
    return {};
}

Reader Script::readerAt(uint32_t offset) const {
    return {saving::Bytes(bytes_).subspan(offset), "the replay's records", bytes_.allocator()};
}

saving::Bytes Script::saveOf(const Record& record) const {
    Reader in = readerAt(record.payload);
    return in.takeBytes(in.takeCount(1));
}

void Script::findDescendants() {
    for (uint32_t number = records.size(); number-- > 0;) {
        Record& record = records[number];
        record.reach = max(record.reach, number);
        if (record.parent == none)
            continue;
        Record& parent = records[record.parent];
        parent.reach = max(parent.reach, record.reach);
        if (record.parent + 1 != number)
            parent.lastUse = max(parent.lastUse, number);
    }
}

}  // namespace keel::detail

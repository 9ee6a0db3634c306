#include "c/call.hpp"

using namespace keel;
using namespace keel::c;

struct KeelHashLog : Boxed<HashLog> {
    static constexpr const char* name = "KeelHashLog";
};

namespace {

constexpr auto compareHashes = [](const HashLog* log, const Into<KeelHashComparison>& out, const auto&... theirs) {
    const HashComparison comparison = log->compare(theirs...);
    out.put(comparison);
    return comparison.status();
};

}  // namespace

KeelStatus keelHashLogCreate(uint32_t capacity, const KeelAllocator* allocator, KeelHashLog** log, KeelError* error) {
    const auto create = [&](const Allocator& native) {
        return createHandle<KeelHashLog>(
            native, [&](KeelHashLog& made) { return moveInto(made.native, HashLog::create(capacity, native)); });
    };
    return callFor(newHandle(log), error, create, orDefault(allocator));
}

void keelHashLogDestroy(KeelHashLog* log) { destroyHandle(log); }

KeelStatus keelHashLogAdd(KeelHashLog* log, uint64_t step, uint64_t hash, KeelError* error) {
    return call(
        error, [&](HashLog* native) { return native->add(step, hash), Status{}; }, log);
}

KeelStatus keelHashLogClear(KeelHashLog* log, KeelError* error) {
    return call(
        error, [](HashLog* native) { return native->clear(), Status{}; }, log);
}

uint32_t keelHashLogCapacity(const KeelHashLog* log) { return get<uint32_t>(log, &HashLog::capacity); }
KeelStepHashArray keelHashLogEntries(const KeelHashLog* log) { return get<KeelStepHashArray>(log, &HashLog::entries); }

KeelOptionalUint64 keelHashLogHashOf(const KeelHashLog* log, uint64_t step) {
    return get<KeelOptionalUint64>(log, &HashLog::hashOf, step);
}

KeelStatus keelHashLogCompare(const KeelHashLog* log, KeelStepHashArray theirs, uint64_t lastStep,
                              KeelHashComparison* comparison, size_t comparisonSize, KeelError* error) {
    return call(error, compareHashes, log, intoIfWanted(comparison, comparisonSize), theirs, lastStep);
}

KeelStatus keelHashLogCompareSequence(const KeelHashLog* log, uint64_t firstStep, KeelUint64Array theirs,
                                      uint64_t lastStep, KeelHashComparison* comparison, size_t comparisonSize,
                                      KeelError* error) {
    return call(error, compareHashes, log, intoIfWanted(comparison, comparisonSize), firstStep, theirs, lastStep);
}

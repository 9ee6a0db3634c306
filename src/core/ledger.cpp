#include "core/ledger.hpp"

#include <atomic>

namespace keel::detail {
namespace {

constexpr size_t useCount = static_cast<size_t>(MemoryUse::Snapshots) + 1;

struct Ledger;

/// The context of a counting allocator.
struct Account {
    Ledger* ledger = nullptr;
    std::atomic<size_t> bytes{0};
};

/// Its counts are atomic, since geometry may be released, and snapshots taken, on any thread.
struct Ledger {
    explicit Ledger(const Allocator& from) : source(from) {
        for (Account& account : accounts)
            account.ledger = this;
        accounts[0].bytes = sizeof(Ledger);
    }

    Allocator source;
    Account accounts[useCount];
    std::atomic<size_t> bytes{sizeof(Ledger)};
    std::atomic<size_t> peakBytes{sizeof(Ledger)};
    std::atomic<size_t> blocks{1};  ///< Its own is one of them, until it is closed.
    std::atomic<uint64_t> allocations{1};
    std::atomic<uint64_t> refusals{0};
};

Account& accountOf(const Allocator& allocator) { return *static_cast<Account*>(allocator.context); }

void dropBlock(Ledger& ledger) {
    if (ledger.blocks.fetch_sub(1, std::memory_order_acq_rel) == 1)
        destroyObject(ledger.source, &ledger);
}

void* allocateCounted(void* context, size_t size, size_t /*alignment*/) {
    Account& account = *static_cast<Account*>(context);
    Ledger& ledger = *account.ledger;
    void* block = allocateBytes(ledger.source, size);
    if (block == nullptr) {
        ++ledger.refusals;
        return nullptr;
    }
    ++ledger.allocations;
    ++ledger.blocks;
    account.bytes += size;
    const size_t total = ledger.bytes += size;
    size_t peak = ledger.peakBytes;
    while (peak < total && !ledger.peakBytes.compare_exchange_weak(peak, total)) {
    }
    return block;
}

void freeCounted(void* context, void* block, size_t size, size_t /*alignment*/) {
    Account& account = *static_cast<Account*>(context);
    Ledger& ledger = *account.ledger;
    freeBytes(ledger.source, block, size);
    account.bytes -= size;
    ledger.bytes -= size;
    dropBlock(ledger);
}

Allocator allocatorOf(Ledger& ledger, MemoryUse use) {
    return {allocateCounted, freeCounted, &ledger.accounts[static_cast<size_t>(use)]};
}

}  // namespace

std::optional<Allocator> openLedger(const Allocator& source) {
    auto* ledger = createObject<Ledger>(source, source);
    if (ledger == nullptr)
        return std::nullopt;
    return allocatorOf(*ledger, MemoryUse::Other);
}

void closeLedger(const Allocator& ledger) { dropBlock(*accountOf(ledger).ledger); }

Allocator forUse(const Allocator& allocator, MemoryUse use) {
    if (allocator.allocate != allocateCounted)
        return allocator;
    Ledger& ledger = *accountOf(allocator).ledger;
    return allocator.context == allocatorOf(ledger, MemoryUse::Other).context ? allocatorOf(ledger, use) : allocator;
}

Allocator sourceOf(const Allocator& ledger) { return accountOf(ledger).ledger->source; }

MemoryStats statsOf(const Allocator& ledger) {
    const Ledger& counts = *accountOf(ledger).ledger;
    const auto bytesFor = [&](MemoryUse use) { return counts.accounts[static_cast<size_t>(use)].bytes.load(); };
    return {.bytes = counts.bytes,
            .blocks = counts.blocks,
            .peakBytes = counts.peakBytes,
            .allocations = counts.allocations,
            .refusals = counts.refusals,
            .shapeBytes = bytesFor(MemoryUse::Shapes),
            .bodyBytes = bytesFor(MemoryUse::Bodies),
            .contactBytes = bytesFor(MemoryUse::Contacts),
            .jointBytes = bytesFor(MemoryUse::Joints),
            .softBodyBytes = bytesFor(MemoryUse::SoftBodies),
            .scratchBytes = bytesFor(MemoryUse::Scratch),
            .snapshotBytes = bytesFor(MemoryUse::Snapshots),
            .otherBytes = bytesFor(MemoryUse::Other)};
}

}  // namespace keel::detail

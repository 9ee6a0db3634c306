#include "core/buffer.hpp"
#include "core/error.hpp"

#include <keel/hash_log.hpp>

#include <algorithm>

namespace keel {

using namespace detail;

/// The entries are those of `slots` from `first` on, sorted by step. There is room for twice `capacity`, so they are
/// moved back to the front only once in that many additions.
struct detail::HashLogCore {
    Buffer<StepHash> slots;
    uint32_t capacity = 0;
    uint32_t first = 0;
};

namespace {

constexpr uint32_t mostLoggedHashes = 1U << 26;

/// How many of the entries are of earlier steps.
uint32_t countBefore(std::span<const StepHash> entries, uint64_t step) {
    const auto isEarlier = [&](const StepHash& entry) { return entry.step < step; };
    return static_cast<uint32_t>(std::partition_point(entries.begin(), entries.end(), isEarlier) - entries.begin());
}

/// `theirs(i)` gives each of `count` entries, in any order.
template <class Theirs>
HashComparison compareHashes(const HashLog& log, size_t count, uint64_t lastStep, Theirs&& theirs) {
    const auto forEachShared = [&](auto&& visit) {
        for (size_t i = 0; i < count; ++i) {
            const StepHash their = theirs(i);
            if (const std::optional<uint64_t> ours = log.hashOf(their.step); ours && their.step <= lastStep)
                visit(HashMismatch{their.step, *ours, their.hash});
        }
    };
    HashComparison result;
    const auto precedesMismatch = [&](uint64_t step) { return !result.mismatch || step < result.mismatch->step; };
    forEachShared([&](const HashMismatch& both) {
        ++result.compared;
        if (both.ours != both.theirs && precedesMismatch(both.step))
            result.mismatch = both;
    });
    forEachShared([&](const HashMismatch& both) {
        if (precedesMismatch(both.step) && both.step >= result.lastAgreed.value_or(0))
            result.lastAgreed = both.step;
    });
    return result;
}

}  // namespace

Status HashComparison::status() const {
    if (!mismatch)
        return {};
    if (!lastAgreed)
        return makeError(ErrorCode::Desync,
                         "the hashes differ at step {}, the first that both have: {:016x} here and {:016x} there; the "
                         "runs may have parted earlier, so compare from further back",
                         mismatch->step, mismatch->ours, mismatch->theirs);
    return makeError(ErrorCode::Desync,
                     "the hashes agree at step {} and differ at step {}: {:016x} here and {:016x} there; save both "
                     "worlds at that step and diff them",
                     *lastAgreed, mismatch->step, mismatch->ours, mismatch->theirs);
}

HashLog::HashLog() : HashLog(create().value()) {}

Result<HashLog> HashLog::create(uint32_t capacity, const Allocator& allocator) {
    if (capacity == 0 || capacity > mostLoggedHashes)
        return makeError(capacity == 0 ? ErrorCode::InvalidArgument : ErrorCode::LimitExceeded,
                         "a HashLog's capacity is {}; give one from 1 to {}", capacity, mostLoggedHashes);
    HashLog log(createObject<HashLogCore>(allocator, HashLogCore{Buffer<StepHash>(allocator), capacity}));
    if (log.core_ == nullptr || !log.core_->slots.reserve(2 * size_t{capacity}))
        return outOfMemory("a log of hashes");
    return log;
}

HashLog::HashLog(HashLog&& other) noexcept : core_(std::exchange(other.core_, nullptr)) {}

HashLog& HashLog::operator=(HashLog&& other) noexcept {
    HashLog taken(std::move(other));
    std::swap(core_, taken.core_);
    return *this;
}

HashLog::~HashLog() {
    if (core_ != nullptr)
        destroyObject(core_->slots.allocator(), core_);
}

void HashLog::add(uint64_t step, uint64_t hash) {
    auto& [slots, capacity, first] = *core_;
    slots.truncate(first + countBefore(entries(), step));
    if (slots.size() - first == capacity)
        ++first;
    if (slots.size() == slots.capacity()) {
        std::copy(slots.begin() + first, slots.end(), slots.begin());
        slots.truncate(slots.size() - std::exchange(first, 0));
    }
    slots.push({step, hash});
}

void HashLog::add(const StepInfo& info) {
    if (info.status)
        add(info.index, info.hash);
}

void HashLog::clear() {
    core_->slots.clear();
    core_->first = 0;
}

uint32_t HashLog::capacity() const { return core_->capacity; }
std::span<const StepHash> HashLog::entries() const {
    return std::span<const StepHash>(core_->slots).subspan(core_->first);
}

std::optional<uint64_t> HashLog::hashOf(uint64_t step) const {
    const std::span<const StepHash> later = entries().subspan(countBefore(entries(), step));
    if (later.empty() || later[0].step != step)
        return std::nullopt;
    return later[0].hash;
}

HashComparison HashLog::compare(const HashLog& theirs, uint64_t lastStep) const {
    return compare(theirs.entries(), lastStep);
}

HashComparison HashLog::compare(std::span<const StepHash> theirs, uint64_t lastStep) const {
    return compareHashes(*this, theirs.size(), lastStep, [&](size_t i) { return theirs[i]; });
}

HashComparison HashLog::compare(uint64_t firstStep, std::span<const uint64_t> theirs, uint64_t lastStep) const {
    return compareHashes(*this, theirs.size(), lastStep, [&](size_t i) { return StepHash{firstStep + i, theirs[i]}; });
}

}  // namespace keel

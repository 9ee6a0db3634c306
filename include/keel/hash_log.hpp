/// @file
/// Finding the step at which two runs part. docs/determinism.md tells how to trace it to a body.
#pragma once

#include <keel/hooks.hpp>
#include <keel/result.hpp>
#include <keel/world.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace keel {

namespace detail {
struct HashLogCore;
}

/// A world's hash after a step.
struct StepHash {
    std::uint64_t step = 0;  ///< As `StepInfo::index`.
    std::uint64_t hash = 0;  ///< As `StepInfo::hash`.

    /// Whether both fields are the same.
    friend bool operator==(const StepHash&, const StepHash&) = default;
};

/// A step that has two hashes.
struct HashMismatch {
    std::uint64_t step = 0;    ///< As `StepInfo::index`.
    std::uint64_t ours = 0;    ///< The hash in the log that was asked.
    std::uint64_t theirs = 0;  ///< The hash that it was given.
};

/// What two sequences of hashes say of each other.
struct KEEL_API HashComparison {
    std::uint64_t compared = 0;              ///< Steps that both have. With 0, nothing is known.
    std::optional<HashMismatch> mismatch{};  ///< The first of them that differs.
    /// The last step before that one on which they agree. Without one, the runs may have parted earlier still.
    std::optional<std::uint64_t> lastAgreed{};

    /// Success, or a `Desync` error that tells of the mismatch.
    Status status() const;
};

/// The hashes of a world's latest steps. It allocates only when it is made. One that was moved from may only be
/// assigned to or destroyed.
class KEEL_API HashLog {
public:
    /// As a `lastStep`, compares all that there is.
    static constexpr std::uint64_t everyStep = ~std::uint64_t{0};

    /// Keeps 1,024 steps. Aborts if memory is refused; `create` returns an error.
    HashLog();
    /// A log that keeps the latest `capacity` hashes: from 1 to 2²⁶.
    static Result<HashLog> create(std::uint32_t capacity = 1024, const Allocator& allocator = {});
    /// Takes the other's hashes.
    HashLog(HashLog&& other) noexcept;
    /// Takes the other's hashes.
    HashLog& operator=(HashLog&& other) noexcept;
    /// Frees its memory.
    ~HashLog();

    /// Notes a step's hash, and forgets those of that step and all later ones: a rollback has undone them. Steps may be
    /// left out.
    void add(std::uint64_t step, std::uint64_t hash);
    /// The same for what `World::step` returned. A refused step is left out.
    void add(const StepInfo& info);
    /// Forgets all.
    void clear();

    /// The most hashes that it keeps.
    std::uint32_t capacity() const;
    /// What it holds, oldest first: send a peer some of these. They last until the log is changed.
    std::span<const StepHash> entries() const;
    /// None if the step was never added, or has been forgotten.
    std::optional<std::uint64_t> hashOf(std::uint64_t step) const;

    /// Compares the steps that both have, up to `lastStep`. In a game that predicts, give the last step for which both
    /// sides had every player's true input.
    /// @{
    HashComparison compare(const HashLog& theirs, std::uint64_t lastStep = everyStep) const;
    /// They may be in any order.
    HashComparison compare(std::span<const StepHash> theirs, std::uint64_t lastStep = everyStep) const;
    /// A stored sequence, whose first hash is that of `firstStep`.
    HashComparison compare(std::uint64_t firstStep, std::span<const std::uint64_t> theirs,
                           std::uint64_t lastStep = everyStep) const;
    /// @}

private:
    explicit HashLog(detail::HashLogCore* core) : core_(core) {}

    detail::HashLogCore* core_ = nullptr;
};

}  // namespace keel

// Fuzzes World::load behind repaired checksums, and steps what it accepts. docs/saves.md says how to run it.
#include "fuzz/require.hpp"
#include "saves/trial.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

/// Most of libFuzzer's own mutations shift the sections, or change a number too little to matter.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    keel::test::Random random(seed);
    if (size < keel::detail::saving::headerSize || random.below(3) == 0)
        return LLVMFuzzerMutate(data, size, maxSize);
    keel::test::plantOddValue(std::as_writable_bytes(std::span(data, size)), random);
    return size;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
    const keel::test::Trial trial = keel::test::tryLoading({bytes.begin(), bytes.end()});
    keel::test::require(trial.fault.empty(), trial.fault.c_str());
    return 0;
}
// NOLINTEND(readability-identifier-naming)

// Fuzzes World::load behind repaired checksums, and steps what it accepts. docs/saves.md says how to run it.
#include "saves/trial.hpp"

#include <cstdio>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
    const keel::test::Trial trial = keel::test::tryLoading({bytes.begin(), bytes.end()});
    if (!trial.fault.empty()) {
        std::fprintf(stderr, "fault: %s\n", trial.fault.c_str());
        std::abort();
    }
    return 0;
}

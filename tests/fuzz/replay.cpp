// Fuzzes Replay::load behind repaired checksums, and plays what it accepts. docs/replay.md says how to run it.
#include "fuzz/require.hpp"
#include "saves/trial.hpp"

#include <algorithm>
#include <cstring>

using namespace keel;
using namespace keel::test;

namespace {

/// Those of each save within it, which follows its size, and then its own.
void repairChecksums(std::span<std::byte> file) {
    using detail::saving::headerSize;
    if (file.size() < headerSize)
        return;
    for (std::size_t offset = file.size() - headerSize; offset >= headerSize; --offset) {
        std::uint32_t size = 0;
        std::memcpy(&size, &file[offset - sizeof size], sizeof size);
        if (std::memcmp(&file[offset], "KEELSAVE", 8) == 0 && size >= headerSize && size <= file.size() - offset)
            detail::saving::seal(file.subspan(offset, size));
    }
    detail::saving::seal(file);
}

bool hasArrived(const Status& status) { return status || status.error().code == ErrorCode::Desync; }

void play(Replay& replay) {
    constexpr std::uint64_t mostSteps = 8;
    std::vector<std::uint64_t> hashes{replay.world().hash()};
    while (replay.position() < std::min(replay.length(), mostSteps) && hasArrived(replay.step()))
        hashes.push_back(replay.world().hash());
    if (replay.position() == replay.length())
        replay.playToEnd();
    replay.world().castRayAll({.origin = {0, 5, 0}, .delta = {20, -5, 0}}, {});
    const std::size_t middle = hashes.size() / 2;
    if (hasArrived(replay.seek(middle)))
        require(replay.world().hash() == hashes[middle], "seeking gives another world than stepping did");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
    std::vector<std::byte> file(bytes.begin(), bytes.end());
    repairChecksums(file);
    // A world, the one that it is loaded from, and two snapshots.
    CappedAllocator memory{.limit = 4 * memoryToLoad(size)};
    if (Result<Replay> replay = Replay::load(file, {.maxSnapshots = 4, .allocator = memory.hook()})) {
        memory.limit += std::size_t{8} << 20;
        play(*replay);
    } else {
        require(replay.error().code != ErrorCode::OutOfMemory, "loading asks for memory out of proportion to the file");
    }
    require(memory.liveBytes == 0, "memory is leaked");
    return 0;
}

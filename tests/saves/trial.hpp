// What must hold for any bytes at all that are given to `World::load`. The fuzzer and the mutation test share it.
#pragma once

#include "support/random.hpp"
#include "world/saves/container.hpp"

#include <keel/keel.hpp>

#include <bit>
#include <cmath>
#include <cstring>
#include <new>
#include <string>
#include <vector>

namespace keel::test {

/// Refuses to have more than `limit` bytes out at once.
struct CappedAllocator {
    std::size_t limit = 0;
    std::size_t liveBytes = 0;

    Allocator hook() { return {.allocate = allocate, .deallocate = deallocate, .context = this}; }

private:
    static void* allocate(void* context, std::size_t size, std::size_t alignment) {
        auto& self = *static_cast<CappedAllocator*>(context);
        if (size > self.limit - self.liveBytes)
            return nullptr;
        self.liveBytes += size;
        return ::operator new (size, std::align_val_t{alignment});
    }

    static void deallocate(void* context, void* block, std::size_t size, std::size_t alignment) {
        static_cast<CappedAllocator*>(context)->liveBytes -= size;
        ::operator delete (block, std::align_val_t{alignment});
    }
};

/// The most that loading may take, as docs/saves.md promises.
inline std::size_t memoryToLoad(std::size_t fileSize) { return (std::size_t{1} << 16) + 512 * fileSize; }

/// Overwrites a word of a file that has a header, with a value from the edge of some range. Fields are not aligned, so
/// it looks for a word that reads as a small index or an everyday float.
inline void plantOddValue(std::span<std::byte> file, Random& random) {
    constexpr std::uint32_t indices[] = {0, 1, 2, 3, 4, 7, 64, 255, 0x80000000, 0xFFFFFFFF};
    constexpr float floats[] = {0,    1e-44f, 1e-20f, 1e-9f, 1e-4f, 1,        1e3f, 9e4f,
                                9e5f, 9e8f,   1e15f,  1e30f, 3e38f, INFINITY, NAN};
    for (int attempt = 0; attempt < 50; ++attempt) {
        std::byte* place = &file[random.below(static_cast<std::uint32_t>(file.size()) - 3)];
        std::uint32_t word = 0;
        std::memcpy(&word, place, sizeof word);
        const float size = std::abs(std::bit_cast<float>(word));
        if (size > 1e-4f && size < 1e5f)
            word = std::bit_cast<std::uint32_t>(floats[random.below(std::size(floats))]) | (random.below(4) / 3) << 31;
        else if (word < 64 && (word != 0 || random.below(20) == 0))
            word = indices[random.below(std::size(indices))];
        else
            continue;
        std::memcpy(place, &word, sizeof word);
        return;
    }
}

struct Trial {
    bool accepted = false;
    std::string fault;  ///< Empty if all is well.
};

/// Steps, queries and changes a world.
inline void exercise(World& world, std::uint32_t choice) {
    for (std::uint32_t step = 0; step < 3; ++step) {
        world.step();
        const BodyId id{(choice + step) % 12, 1};
        const Pos3 place = world.body(id).position();
        world.castRayAll({.origin = place + Vec3{0.1f, 5, 0}, .delta = {0, -10, 0}}, {});
        world.forEachContact(id, {});
        if (step == 0)
            world.body(id).wake();
        else
            world.removeBody(id);
    }
}

inline std::string faultInAccepted(World& world, const LoadOptions& options, std::uint32_t choice) {
    const std::vector<std::byte> first = world.save().value();
    const Result<World> again = World::load(first, {.allocator = options.allocator});
    if (!again)
        return std::string("its own save is refused: ") + again.error().message;
    if (const Result<std::vector<std::byte>> second = again->save(); second && *second != first)
        return std::string("its own save loads as another world: ") +
               diff(world, *again).value().value_or(Difference{}).message;
    exercise(world, choice);
    const Result<std::vector<std::byte>> later = world.save();
    if (!later)
        return {};
    const Result<World> rebuilt = World::load(*later, {.rebuildCaches = true});
    return rebuilt ? "" : std::string("its save after some steps is refused: ") + rebuilt.error().message;
}

/// Repairs the checksums, loads the bytes, and uses the world if there is one.
inline Trial tryLoading(std::vector<std::byte> bytes) {
    if (bytes.size() >= detail::saving::headerSize)
        detail::saving::seal(bytes);
    CappedAllocator memory{.limit = memoryToLoad(bytes.size())};
    Trial trial;
    {
        const LoadOptions options{.allocator = memory.hook(),
                                  .simd = isSupported(Simd::Sse2) ? Simd::Sse2 : Simd::Best};
        Result<World> world = World::load(bytes, options);
        trial.accepted = world.has_value();
        if (world) {
            memory.limit = 3 * memory.limit + (std::size_t{32} << 20);
            trial.fault = faultInAccepted(*world, options, detail::saving::crc32(bytes));
        } else if (world.error().code == ErrorCode::OutOfMemory) {
            trial.fault = "loading asks for memory out of proportion to the file";
        }
    }
    if (memory.liveBytes != 0)
        trial.fault = "memory is leaked";
    return trial;
}

}  // namespace keel::test

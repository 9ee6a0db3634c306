// A shattering for which the global heap throws leaves no trace. It replaces `operator new`, so it is a program apart.
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

#include <keel/replay.hpp>

#include <cstdio>
#include <cstdlib>
#include <new>

namespace {

bool heapRefuses = false;

bool holds(bool condition, const char* claim) {
    if (!condition)
        std::printf("it is false that %s\n", claim);
    return condition;
}

bool shatterThrows(keel::World& world, keel::BodyId body) {
    bool threw = false;
    heapRefuses = true;
    try {
        world.shatter(body);
    } catch (const std::bad_alloc&) {
        threw = true;
    }
    heapRefuses = false;
    return threw;
}

}  // namespace

void* operator new(std::size_t size) {
    void* block = heapRefuses ? nullptr : std::malloc(size == 0 ? 1 : size);
    if (block == nullptr)
        throw std::bad_alloc();
    return block;
}

// Inlined, GCC would take these for a mismatch of `new` and `free`.
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }

int main() {
    using namespace keel;
    test::CountingAllocator memory;
    World world = test::makeWorld({.allocator = memory.hook()});
    const BodyId crate = test::add(world, Box{}, {}).id();
    const Recorder recorder = Recorder::start(world).value();
    const std::size_t bytes = memory.liveBytes;
    if (!holds(shatterThrows(world, crate), "shatter throws") || !holds(memory.liveBytes == bytes, "nothing leaks"))
        return 1;
    world.shatter(crate).value();
    test::run(world, 3);
    return holds(recorder.length() == 3, "the recording goes on") ? 0 : 1;
}

// Keel on the game's own task system, here oneTBB, in place of its own threads. The results are the same, bit for bit.
#include <keel/keel.hpp>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <cinttypes>
#include <cstdint>
#include <cstdio>

using namespace keel;

namespace {

/// The whole adapter. Keel asks for one task a worker, and no task waits for another to start, so they may run in any
/// order on however many threads are free.
Scheduler schedulerOn(tbb::task_arena& arena) {
    const auto run = [](void* context, std::uint32_t count, Scheduler::Task task, void* data) {
        static_cast<tbb::task_arena*>(context)->execute([&] {
            // While it waits, this thread is not to pick up one of the game's long tasks and hold up the step.
            tbb::this_task_arena::isolate([&] {
                tbb::parallel_for(
                    0U, count, [&](std::uint32_t index) { task(data, index); }, tbb::simple_partitioner());
            });
        });
    };
    return {.run = run, .context = &arena};
}

/// Layers of crates, each a little askew, that fall into a heap.
struct Scene {
    explicit Scene(World& world) {
        const ShapeId slab = world.addShape(Box{{30, 0.5f, 30}}).value();
        const ShapeId crate = world.addShape(Box{{0.4f, 0.4f, 0.4f}}).value();
        world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.5, 0}}).value();
        for (int i = 0; i < 384; ++i) {
            const int layer = i / 64;
            const int row = i / 8 % 8;
            const Pos3 position{1.3 * (i % 8) + 0.3 * layer - 5, 0.8 + 1.3 * layer, 1.3 * row - 0.2 * layer - 4};
            const Quat rotation = axisAngle({1, 2, 3}, 0.07f * static_cast<float>(i % 5));
            world.addBody({.shape = crate, .position = position, .rotation = rotation}).value();
        }
    }

    void step(World& world) { world.step().status.value(); }
};

}  // namespace

int main() {
    constexpr std::uint32_t workers = 4;
    tbb::task_arena arena;
    World onTbb = World::create({.threads = workers, .scheduler = schedulerOn(arena)}).value();
    World onOwnThreads = World::create({.threads = workers}).value();
    Scene first(onTbb);
    Scene second(onOwnThreads);

    while (onTbb.stepCount() < 90) {
        first.step(onTbb);
        second.step(onOwnThreads);
        if (onTbb.hash() != onOwnThreads.hash()) {
            std::printf("The hashes differ at step %" PRIu64 "\n", onTbb.stepCount());
            return 1;
        }
    }
    std::printf("oneTBB and Keel's own threads agree on all %" PRIu64 " steps of %" PRIu32 " bodies: %016" PRIx64 "\n",
                onTbb.stepCount(), onTbb.bodyCount(), onTbb.hash());
}

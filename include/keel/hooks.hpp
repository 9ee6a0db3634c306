/// @file
/// The services that a game may supply. Each is optional.
#pragma once

#include <keel/result.hpp>

#include <cstddef>
#include <cstdint>

namespace keel {

/// Where memory comes from. With both functions null, it comes from the C++ heap.
/// A world calls it only on the thread that called the world. It must outlive all that was made with it: worlds,
/// their snapshots and their geometry.
struct Allocator {
    /// Returns `size` bytes aligned to `alignment`, or null to refuse.
    void* (*allocate)(void* context, std::size_t size, std::size_t alignment) = nullptr;
    /// Takes back a block, with the size and alignment that it was asked for with. An arena may leave it null.
    void (*deallocate)(void* context, void* block, std::size_t size, std::size_t alignment) = nullptr;
    void* context = nullptr;  ///< Passed to both functions.
};

/// The game's own task system, used in place of Keel's threads.
struct Scheduler {
    /// One share of the work. Pass it the `data` that `run` was given.
    using Task = void (*)(void* data, std::uint32_t index);

    /// Calls `task(data, i)` once for each `i` below `count`, and returns when all those calls have returned.
    /// They may run on any threads, in any order, or one after another: none waits for another to start.
    void (*run)(void* context, std::uint32_t count, Task task, void* data) = nullptr;
    void* context = nullptr;  ///< Passed to `run`.
};

/// Hears of every error that a world returns, on the thread that made the call.
struct ErrorCallback {
    /// Null for none. The error lasts only for the call.
    void (*report)(void* context, const Error& error) = nullptr;
    void* context = nullptr;  ///< Passed to `report`.
};

/// Tells the game's profiler where a world's time goes. Zones nest, and each ends on the thread that began it; workers
/// call both functions too, several at once. Neither may call the world or throw. Give both or neither.
struct Profiler {
    /// Opens a zone. `name` is a string literal, such as "keel: solver". What it returns is handed to `endZone`.
    std::uint64_t (*beginZone)(void* context, const char* name) = nullptr;
    /// Closes the zone that this thread opened last.
    void (*endZone)(void* context, std::uint64_t zone) = nullptr;
    void* context = nullptr;  ///< Handed to both.
};

}  // namespace keel

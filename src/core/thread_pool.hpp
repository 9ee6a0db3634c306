#pragma once

#include "core/memory.hpp"

#include <keel/limits.hpp>

namespace keel::detail {

/// Keel's own scheduler. Task 0 runs on the caller and task i on thread i, so that data stays in one core's cache from
/// step to step. The caller takes back any task that its thread has not yet started.
class ThreadPool {
public:
    explicit ThreadPool(const Allocator& allocator) : allocator_(allocator) {}
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// Starts the threads that, with the caller, make `count`. False if memory was refused.
    [[nodiscard]] bool start(uint32_t count);
    Scheduler scheduler();

private:
    class Thread;

    void run(uint32_t count, Scheduler::Task task, void* data);

    Allocator allocator_;
    Thread* threads_[limits::maxThreads] = {};  ///< The first stays null: it is the caller.
};

}  // namespace keel::detail

#include "core/thread_pool.hpp"

#include "core/spin.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace keel::detail {

#if KEEL_HAS_THREADS

class alignas(cacheLine) ThreadPool::Thread {
public:
    explicit Thread(uint32_t index) : index_(index), thread_([this] { serve(); }) {}

    ~Thread() {
        signal(State::Stopping);
        thread_.join();
    }

    void offer(Scheduler::Task task, void* data) {
        task_ = task;
        data_ = data;
        signal(State::Offered);
    }

    /// Returns when the offered task has been run, here or by the thread.
    void finish() {
        tryToRun();
        spinUntil([&] { return state_.load() == State::Idle; });
    }

private:
    enum class State : uint32_t { Idle, Offered, Running, Stopping };

    /// About half a millisecond: longer than the serial stretches of a step, and far shorter than a frame.
    static constexpr uint32_t spinsBeforeSleep = 16384;

    void signal(State state) {
        state_.store(state);
        if (asleep_.load()) {
            const std::lock_guard lock(mutex_);
            wakeUp_.notify_one();
        }
    }

    void tryToRun() {
        State expected = State::Offered;
        if (!state_.compare_exchange_strong(expected, State::Running))
            return;
        task_(data_, index_);
        state_.store(State::Idle);
    }

    bool isWanted() const {
        const State state = state_.load();
        return state == State::Offered || state == State::Stopping;
    }

    void waitUntilWanted() {
        for (uint32_t turn = 0; turn < spinsBeforeSleep; ++turn) {
            if (isWanted())
                return;
            spin(turn);
        }
        std::unique_lock lock(mutex_);
        asleep_.store(true);
        if (!isWanted())
            wakeUp_.wait(lock);  // Once only: even if this task is gone, the step has more to come.
        asleep_.store(false);
    }

    void serve() {
        while (state_.load() != State::Stopping) {
            waitUntilWanted();
            tryToRun();
        }
    }

    std::atomic<State> state_{State::Idle};
    std::atomic<bool> asleep_{false};
    Scheduler::Task task_ = nullptr;
    void* data_ = nullptr;
    uint32_t index_;
    std::mutex mutex_;
    std::condition_variable wakeUp_;
    std::thread thread_;
};

#else

/// Never made: without threads, a world refuses to start any.
class ThreadPool::Thread {
public:
    explicit Thread(uint32_t) {}
    void offer(Scheduler::Task, void*) {}
    void finish() {}
};

#endif

ThreadPool::~ThreadPool() {
    for (Thread* thread : threads_) {
        if (thread != nullptr)
            destroyObject(allocator_, thread);
    }
}

bool ThreadPool::start(uint32_t count) {
    for (uint32_t index = 1; index < count; ++index) {
        threads_[index] = createObject<Thread>(allocator_, index);
        if (threads_[index] == nullptr)
            return false;
    }
    return true;
}

Scheduler ThreadPool::scheduler() {
    const auto run = [](void* pool, uint32_t count, Scheduler::Task task, void* data) {
        static_cast<ThreadPool*>(pool)->run(count, task, data);
    };
    return {run, this};
}

void ThreadPool::run(uint32_t count, Scheduler::Task task, void* data) {
    for (uint32_t index = 1; index < count; ++index)
        threads_[index]->offer(task, data);
    task(data, 0);
    for (uint32_t index = 1; index < count; ++index)
        threads_[index]->finish();
}

}  // namespace keel::detail

// Stands between a world and the game's contact hooks for the length of a call, and notes what they answer.
#pragma once

#include "world/replay/format.hpp"

#include <atomic>

namespace keel::detail {

class HookListener {
public:
    explicit HookListener(const Allocator& allocator) : answers_(allocator) {}

    /// Forgets the last call's answers, and makes room for the filter to refuse `pairs` different pairs: workers cannot
    /// allocate.
    void begin(size_t pairs);
    /// The hooks to set in place of the game's.
    ContactHooks wrap(const ContactHooks& hooks);
    const ContactHooks& gameHooks() const { return game_; }

    /// Puts the answers in order. They are the same, and so is `overflowed`, whatever the threads did.
    Status finish();
    /// Whether the filter refused more pairs than there was room for. Later calls have more.
    bool overflowed() const { return overflowed_; }
    const Answers& answers() const { return answers_; }

private:
    static bool filter(void* context, const NearPair& pair);
    static void edit(void* context, const Contact& contact, ContactEdit& edit);
    void noteRefusal(uint64_t key);
    void dropRepeats();

    ContactHooks game_{};
    Answers answers_;
    size_t room_ = 0;  ///< For different pairs. The buffer has twice that, for repeats.
    uint32_t turn_ = 0;
    bool overflowed_ = false;
    bool refusedMemory_ = false;
    std::atomic<bool> noting_{false};  ///< The lock on the refused pairs.
};

}  // namespace keel::detail

#include "world/replay/hook_listener.hpp"

#include "core/spin.hpp"

#include <algorithm>

namespace keel::detail {

void HookListener::begin(size_t pairs) {
    answers_.clear();
    turn_ = 0;
    room_ = max(pairs, overflowed_ ? 4 * room_ : room_);
    overflowed_ = refusedMemory_ = false;
}

ContactHooks HookListener::wrap(const ContactHooks& hooks) {
    game_ = hooks;
    if (hooks.filter != nullptr && !answers_.refusedPairs.reserve(2 * room_))
        refusedMemory_ = true;
    return {hooks.filter != nullptr ? filter : nullptr, hooks.edit != nullptr ? edit : nullptr, this, hooks.filterMask,
            hooks.editMask};
}

Status HookListener::finish() {
    dropRepeats();
    if (!refusedMemory_)
        return {};
    return outOfMemory("the hooks' answers");
}

bool HookListener::filter(void* context, const NearPair& pair) {
    auto& self = *static_cast<HookListener*>(context);
    const bool accepted = self.game_.filter(self.game_.context, pair);
    if (!accepted)
        self.noteRefusal(Answers::keyOf(pair));
    return accepted;
}

void HookListener::edit(void* context, const Contact& contact, ContactEdit& edit) {
    auto& self = *static_cast<HookListener*>(context);
    const ContactEdit given = edit;
    self.game_.edit(self.game_.context, contact, edit);
    if (edit != given && !self.answers_.edits.tryPush({self.turn_, edit}))
        self.refusedMemory_ = true;
    ++self.turn_;
}

void HookListener::noteRefusal(uint64_t key) {
    spinUntil([&] { return !noting_.exchange(true, std::memory_order_acquire); });
    const auto hasRoom = [&] { return !overflowed_ && !refusedMemory_; };
    if (hasRoom() && answers_.refusedPairs.size() == 2 * room_)
        dropRepeats();
    if (hasRoom())
        answers_.refusedPairs.push(key);
    noting_.store(false, std::memory_order_release);
}

void HookListener::dropRepeats() {
    Buffer<uint64_t>& keys = answers_.refusedPairs;
    std::sort(keys.begin(), keys.end());
    keys.truncate(static_cast<uint32_t>(std::unique(keys.begin(), keys.end()) - keys.begin()));
    overflowed_ = overflowed_ || keys.size() > room_;
}

}  // namespace keel::detail

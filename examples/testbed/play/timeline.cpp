#include "play/timeline.hpp"

#include <algorithm>

namespace keel::testbed {

Timeline::Timeline(std::unique_ptr<Stage> stage, std::uint64_t memoryBudget)
    : stage_(std::move(stage)), live_(dynamic_cast<LiveStage*>(stage_.get())),
      recorded_(dynamic_cast<RecordedStage*>(stage_.get())), memoryBudget_(memoryBudget), now_(world().stepCount()) {
    if (!isReplay())
        keepKeyframe();
}

std::uint64_t Timeline::first() const { return isReplay() ? 0 : keyframes_.front().step; }
std::uint64_t Timeline::now() const { return isReplay() ? recorded_->position() : now_; }
std::uint64_t Timeline::last() const { return isReplay() ? recorded_->length() : first() + inputs_.size(); }

void Timeline::step(const Input& input) {
    if (isReplay())
        return seek(now() + 1);
    while (keyframes_.back().step > now_)
        keyframes_.pop_back();
    inputs_.resize(now_ - first());

    run(input);
    inputs_.push_back(input);
    if (now_ == keyframes_.back().step + stepsPerKeyframe)
        keepKeyframe();
}

void Timeline::seek(std::uint64_t step) {
    step = std::clamp(step, first(), last());
    if (isReplay())
        return recorded_->seek(step);

    const Keyframe& keyframe = *std::prev(std::ranges::upper_bound(keyframes_, step, {}, &Keyframe::step));
    if (step < now_ || keyframe.step > now_) {
        orThrow(live_->world().restore(keyframe.world));
        live_->setState(keyframe.scene);
        visitor_ = keyframe.visitor;
        now_ = keyframe.step;
    }
    while (now_ < step)
        run(inputs_[now_ - first()]);
}

void Timeline::keepKeyframe() {
    constexpr std::size_t fewest = 2;
    constexpr std::size_t most = 3600;
    Keyframe keyframe;
    if (keyframes_.size() >= (world().memoryStats().snapshotBytes < memoryBudget_ ? most : fewest)) {
        keyframe = std::move(keyframes_.front());  // For its storage.
        keyframes_.pop_front();
        inputs_.erase(inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(first() - keyframe.step));
    }
    orThrow(world().snapshot(keyframe.world));
    keyframes_.push_back({now_, std::move(keyframe.world), live_->state(), visitor_});
}

void Timeline::run(const Input& input) {
    visitor_.act(live_->world(), input);
    live_->step(visitor_.walker() ? std::nullopt : input.controls);
    ++now_;
}

}  // namespace keel::testbed

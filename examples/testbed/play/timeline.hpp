#pragma once

#include "play/visitor.hpp"

#include <deque>
#include <memory>

namespace keel::testbed {

/// Runs a stage, and can go back to any recent step. It keeps every input, and a snapshot every few steps: a seek
/// restores one, and plays the inputs from there. A replay seeks for itself.
class Timeline {
public:
    static constexpr std::uint64_t stepsPerKeyframe = 10;

    /// The oldest snapshots are dropped, to keep to about `memoryBudget` bytes.
    explicit Timeline(std::unique_ptr<Stage> stage, std::uint64_t memoryBudget = 256 << 20);

    const Stage& stage() const { return *stage_; }
    const World& world() const { return stage_->view(); }
    bool isReplay() const { return recorded_ != nullptr; }
    bool takesControls() const { return visitor_.walker() || stage_->takesControls(); }
    /// The body that the camera follows, if any.
    BodyId subject() const { return visitor_.walker() ? visitor_.walker() : stage_->subject(); }

    /// Steps: `seek` reaches from `first` to `last`.
    /// @{
    std::uint64_t first() const;
    std::uint64_t now() const;
    std::uint64_t last() const;
    /// @}

    /// Forgets whatever came after now. A replay ignores the input, and stops at its end.
    void step(const Input& input = {});
    /// Goes to the nearest step that it can.
    void seek(std::uint64_t step);

private:
    struct Keyframe {
        std::uint64_t step = 0;
        Snapshot world;
        std::any scene;
        Visitor visitor;
    };

    void keepKeyframe();
    void run(const Input& input);

    std::unique_ptr<Stage> stage_;  // First, since snapshots use its world's allocator.
    LiveStage* live_;               // One of these two is that stage.
    RecordedStage* recorded_;
    std::uint64_t memoryBudget_;
    Visitor visitor_;
    std::uint64_t now_ = 0;
    std::deque<Keyframe> keyframes_;
    std::deque<Input> inputs_;  // From the first keyframe on.
};

}  // namespace keel::testbed

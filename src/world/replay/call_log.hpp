#pragma once

#include "world/replay/calls.hpp"
#include "world/replay/recording_mark.hpp"

namespace keel::detail {

/// What a world knows of its recorder. It is an interface so that a game which never records links none of that.
class CallLog {
public:
    /// These bracket every change, also one that another makes.
    /// @{
    virtual void begin(const LoggedCall& call) = 0;
    virtual void end(bool accepted) = 0;
    /// @}
    /// Within a change: the hooks to set in place of the game's, which pass on their answers and note them.
    virtual ContactHooks listenTo(const ContactHooks& hooks) = 0;
    /// For a snapshot that is taken now. Many threads may ask at once.
    virtual RecordingMark mark() const = 0;
    /// The world is about to be destroyed.
    virtual void loseWorld() = 0;

protected:
    ~CallLog() = default;
};

}  // namespace keel::detail

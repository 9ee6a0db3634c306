#pragma once

#include "core/base.hpp"

#include <keel/hooks.hpp>

namespace keel::detail {

/// A zone of the game's profiler, open for as long as this lives. `name` must be a string literal.
class Zone {
public:
    KEEL_INLINE Zone(const Profiler& profiler, const char* name)
        : profiler_(profiler), token_(profiler.beginZone != nullptr ? profiler.beginZone(profiler.context, name) : 0) {}
    KEEL_INLINE ~Zone() {
        if (profiler_.endZone != nullptr)
            profiler_.endZone(profiler_.context, token_);
    }
    Zone(const Zone&) = delete;
    Zone& operator=(const Zone&) = delete;

private:
    const Profiler& profiler_;
    uint64_t token_;
};

}  // namespace keel::detail

#pragma once

#include <keel/export.h>

#include <cstddef>

namespace keel {

namespace detail {
struct WorldState;
}

/// A copy of all that decides a world's future. Fill it with `World::snapshot`; it shares the world's geometry, and
/// may outlive the world.
class KEEL_API Snapshot {
public:
    Snapshot() = default;
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;
    ~Snapshot();

    bool empty() const { return state_ == nullptr; }

private:
    friend class World;
    detail::WorldState* state_ = nullptr;
};

}  // namespace keel

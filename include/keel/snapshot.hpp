/// @file
/// A world's state, kept in memory for rollback.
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
    Snapshot() = default;                            ///< Empty. It allocates nothing until it is filled.
    Snapshot(Snapshot&& other) noexcept;             ///< Takes `other`'s state and storage.
    Snapshot& operator=(Snapshot&& other) noexcept;  ///< Likewise.
    ~Snapshot();                                     ///< Gives its storage back to the allocator that it came from.

    bool empty() const { return state_ == nullptr; }  ///< Whether it holds no state, and so cannot be restored.

private:
    friend class World;
    detail::WorldState* state_ = nullptr;
};

}  // namespace keel

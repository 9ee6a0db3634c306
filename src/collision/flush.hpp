// Contacts that exist only because a surface is made of several shapes.
//
// A body that lies on one shape and nears a second, flush with it, gets a contact with the second's edge or hidden
// side. The surface as a whole has no such normal. A point is dropped if the body is held above a neighbour's surface,
// and the shape that it touches does not rise above that surface there.
#pragma once

#include "collision/collide.hpp"

namespace keel::detail {

/// The contacts of shape `b` with shape `a`, in A's frame.
class FlushContacts {
public:
    /// `margin` is that with which the manifolds were found. Borrows all its arguments.
    FlushContacts(const Shape& a, const Shape& b, const Transform& bInA, float margin, std::span<Manifold> manifolds);

    /// Drops the points at seams between the parts of either shape.
    void dropBetweenParts();
    /// Drops those at seams with another shape that B collides with.
    void dropBeside(const Shape& neighbour, const Transform& neighbourInA);

    /// Holds the points on A, and the places where a neighbour could hide them.
    Aabb bounds() const;
    /// Moves the manifolds that still have points to the front, and returns how many they are.
    uint32_t compact();

private:
    const Shape& a_;
    const Shape& b_;
    const Transform& bInA_;
    float margin_;
    std::span<Manifold> manifolds_;
};

}  // namespace keel::detail

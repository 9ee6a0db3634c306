// Colliders or triggers that make one shape.
#pragma once

#include "io/gltf/physics/plan.hpp"

namespace keel::detail::reading::gltf {

struct Member {
    uint32_t node;
    CookedShape* shape;
    Filter filter;
    Material material{};
};

/// The shape of a body in `frame`: a compound, unless it has one member, in that very frame.
Result<CookedShape*> shapeOfMembers(const Planner& planner, std::span<const Member> members, uint32_t node,
                                    const Frame& frame);

}  // namespace keel::detail::reading::gltf

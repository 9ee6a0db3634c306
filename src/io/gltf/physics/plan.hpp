// All that a file will add to a world, worked out before the world is touched.
#pragma once

#include "io/gltf/physics/shape_library.hpp"
#include "io/gltf/physics/surfaces.hpp"

namespace keel::detail::reading::gltf {

struct PlannedBody {
    BodyDef def;  ///< But for its shape.
    CookedShape* shape;
    uint32_t node;
    Frame frame;
    /// The bodies that have its colliders of other filters.
    std::vector<uint32_t> companions{};
};

struct PlannedJoint {
    SixDofJoint def;  ///< But for its bodies.
    uint32_t a;       ///< Among the plan's bodies; `none` for the world.
    uint32_t b;
    uint32_t node;
};

/// Indices among the plan's bodies and joints.
struct PlannedNode {
    uint32_t body = none;
    uint32_t trigger = none;
    uint32_t joint = none;
};

struct Plan {
    uint32_t addBody(BodyDef def, CookedShape* shape, uint32_t node, const Frame& frame) {
        def.position = toApi(frame.origin);
        def.rotation = frame.rotation();
        bodies.push_back({def, shape, node, frame});
        return static_cast<uint32_t>(bodies.size() - 1);
    }

    /// A joint that rules nothing.
    static SixDofJoint freeJoint() {
        const JointAxis free{.limits = std::nullopt};
        return {.x = free, .y = free, .z = free, .aboutX = free, .aboutY = free, .aboutZ = free};
    }

    /// Stops two bodies from meeting, by a joint that does nothing else.
    void keepApart(uint32_t a, uint32_t b, uint32_t node) {
        const BodyDef& one = bodies[a].def;
        const BodyDef& other = bodies[b].def;
        if ((one.filter.category & other.filter.mask) != 0 && (other.filter.category & one.filter.mask) != 0 &&
            !(one.sensor && other.sensor)) {
            joints.push_back({freeJoint(), a, b, node});
            joints.back().def.frameB = JointFrame{};
        }
    }

    std::vector<PlannedBody> bodies;
    std::vector<PlannedJoint> joints;
    std::vector<PlannedNode> nodes;
};

/// The filter of a body that meets nothing, and that no query finds.
inline constexpr Filter meetsNothing{.category = 0, .mask = 0};

/// What the stages of planning share.
struct Planner {
    const Layout& layout;
    const io::GltfOptions& options;
    const Filters& filters;
    ShapeLibrary& shapes;
    Plan& plan;
};

/// A static body for each of the scene's meshes.
Status planLevel(const Planner& planner);
/// The motions and colliders.
Status planBodies(const Planner& planner);
/// After the bodies.
Status planTriggers(const Planner& planner);
/// After the bodies.
Status planJoints(const Planner& planner);

}  // namespace keel::detail::reading::gltf

// A rigid body as a cluster of a sheet sees it.
#pragma once

#include "geometry/shape.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// A rigid body, or a part of one, in the frame of a sheet's origin.
struct Obstacle {
    const Shape* shape;
    Transform frame;
    const Material* material;
    uint32_t body;
    bool dynamic;
    Rotation rotation;  ///< The body's.
    RigidMotion motion;
};

/// How an obstacle moves past a cluster in a step.
struct Passage {
    /// `box` holds the cluster in the step, with room for its thickness and contacts.
    Passage(const Obstacle& piece, const Cluster& cluster, const Aabb& box, float seconds);

    /// A round shape's spin about its own axis moves its surface, but not its outline.
    RigidMotion outline;
    Aabb swept;          ///< Holds the cluster as the outline sees it, from where it is as the step begins.
    bool clear = false;  ///< They cannot touch.
};

/// How far a cluster's nodes stand off a round shape, to keep the triangles between them outside it.
struct Lift {
    float height;  ///< m
    bool enough;   ///< No edge or triangle then needs a contact of its own.
};
Lift liftOn(const Obstacle& convex, const Sheet& sheet, const Cluster& cluster);

/// The radius that it rolls on, m; zero for a shape that does not.
inline float roundnessOf(const Shape& shape) {
    return shape.type == ShapeType::Cylinder ? shape.halfExtents.x : shape.radius;
}

}  // namespace keel::detail

/// @file
/// What Keel accepts, as in `keel::limits`. A value beyond a limit is refused with an error.
#pragma once

#define KEEL_MAX_COORDINATE 1e8             ///< m from the origin, along each axis.
#define KEEL_MIN_SHAPE_SIZE 1e-4f           ///< m: a radius, half extent or cell size.
#define KEEL_MAX_SHAPE_SIZE 1e6f            ///< m: any size or coordinate within a shape.
#define KEEL_MAX_SPEED 1e5f                 ///< m/s, along each axis.
#define KEEL_MAX_ANGULAR_SPEED 1e5f         ///< rad/s, about each axis.
#define KEEL_MIN_MASS 1e-9f                 ///< kg, of a dynamic body.
#define KEEL_MAX_MASS 1e15f                 ///< kg, of a dynamic body.
#define KEEL_MAX_HULL_POINTS (1U << 22)     ///< Points given to the hull builder.
#define KEEL_MAX_HULL_VERTICES 255U         ///< Vertices that a hull keeps.
#define KEEL_MAX_MESH_VERTICES (1U << 26)   ///< Also a heightfield's samples.
#define KEEL_MAX_MESH_TRIANGLES (1U << 26)  ///< In one mesh.
#define KEEL_MAX_MATERIALS 0xFFFFU          ///< In one mesh or heightfield.
#define KEEL_MAX_COMPOUND_PARTS (1U << 20)  ///< Counting the parts of nested compounds.
#define KEEL_MAX_BODIES (1U << 26)          ///< In one world; also its shapes, and its joints.
#define KEEL_MAX_THREADS 64U                ///< Of one world.
#define KEEL_MAX_SUBSTEPS 64U               ///< In one step.
#define KEEL_MAX_WAVES 8U                   ///< On one body of water.
#define KEEL_MAX_SOFT_VERTICES (1U << 16)   ///< In one soft body, once welded; also after tearing.
#define KEEL_MAX_PIECES 100000U             ///< From one fracture.
#define KEEL_MIN_PIECE_SIZE 1e-3f           ///< m: their even spacing.

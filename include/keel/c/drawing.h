/// @file
/// What a renderer needs: a shape's triangles, the poses that moved, and debug drawing. See docs/drawing.md.
#pragma once

#include <keel/c/types.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `keel::TriangulateOptions`.
typedef struct KeelTriangulateOptions {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    uint32_t segments;    ///< Sides round a sphere, capsule or cylinder: from 4 to 1,024.
    float creaseAngle;    ///< rad. Triangles are shaded smoothly across edges that bend by less.
} KeelTriangulateOptions;

/// A shape's surface, in the shape's frame: a `keel::TriangleMesh`.
typedef struct KeelTriangleMesh {
    KeelVec3Array vertices;   ///< m
    KeelVec3Array normals;    ///< One a vertex: unit length, out of the front.
    KeelUint32Array indices;  ///< Three a triangle, counter-clockwise seen from the front.
} KeelTriangleMesh;

/// Where to draw a body now: a `keel::MovedPose`.
typedef struct KeelMovedPose {
    KeelBodyId body;    ///< Whose it is.
    uint64_t userData;  ///< The body's.
    KeelPose pose;      ///< As `keelBodyInterpolatedPose` gives it.
} KeelMovedPose;

/// An sRGB colour: a `keel::Color`.
typedef struct KeelColor {
    uint8_t r;  ///< Red, from 0 to 255.
    uint8_t g;  ///< Green.
    uint8_t b;  ///< Blue.
    uint8_t a;  ///< Opacity, not multiplied in.
} KeelColor;

/// A `KEEL_LAYER_` constant: a `keel::DrawLayer`.
typedef uint32_t KeelDrawLayer;

/// The values of a `KeelDrawLayer`.
enum {
    KEEL_LAYER_SHAPES = 0,           ///< Solid bodies, coloured by their type and sleep.
    KEEL_LAYER_SENSORS = 1,          ///< Sensors that are not water.
    KEEL_LAYER_WATER = 2,            ///< Bodies of water, with their waves.
    KEEL_LAYER_SOFT_BODIES = 3,      ///< Soft bodies, with their pins.
    KEEL_LAYER_JOINTS = 4,           ///< Joints' anchors, and their arms from the bodies.
    KEEL_LAYER_JOINT_LIMITS = 5,     ///< How far joints may move, and where they are now.
    KEEL_LAYER_CONTACTS = 6,         ///< Points of contact, with their normals.
    KEEL_LAYER_BOUNDS = 7,           ///< Each body's bounding box.
    KEEL_LAYER_CENTERS_OF_MASS = 8,  ///< Dynamic bodies' centres, with their principal axes.
    KEEL_LAYER_VELOCITIES = 9        ///< Where each centre of mass would be in 0.1 s.
};

/// A `keel::DrawLine`.
typedef struct KeelDrawLine {
    KeelVec3 from;        ///< m from the options' origin.
    KeelVec3 to;          ///< Likewise.
    KeelColor color;      ///< Keel's suggestion.
    KeelDrawLayer layer;  ///< What it shows.
} KeelDrawLine;

/// A `keel::DrawPoint`.
typedef struct KeelDrawPoint {
    KeelVec3 position;    ///< m from the options' origin.
    KeelColor color;      ///< Keel's suggestion.
    KeelDrawLayer layer;  ///< What it shows.
} KeelDrawPoint;

/// A `keel::DrawTriangle`.
typedef struct KeelDrawTriangle {
    KeelVec3 corners[3];  ///< m from the options' origin, counter-clockwise seen from the front.
    KeelVec3 normals[3];  ///< At the corners: unit length, out of the front.
    KeelColor color;      ///< Keel's suggestion.
    KeelDrawLayer layer;  ///< What it shows.
    KeelBool twoSided;    ///< Its back should be drawn too.
} KeelDrawTriangle;

/// A whole body to draw: a `keel::DrawShape`.
typedef struct KeelDrawShape {
    KeelBodyId body;               ///< Whose it is.
    const KeelGeometry* geometry;  ///< Borrowed. Retain it to use its address as the key of a cache.
    KeelVec3 position;             ///< Of the shape's origin: m from the options' origin.
    KeelQuat rotation;             ///< Of the shape.
    KeelColor color;               ///< Keel's suggestion.
    KeelDrawLayer layer;           ///< What it shows.
} KeelDrawShape;

/// The game's debug renderer: a `keel::DebugDraw`. Any function may be null, and `line` alone can show everything.
typedef struct KeelDebugDraw {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    /// Draws a line.
    void (*line)(void* context, const KeelDrawLine* line);
    /// Draws a dot.
    void (*point)(void* context, const KeelDrawPoint* point);
    /// Draws a triangle. Without it, surfaces come as wireframes.
    void (*triangle)(void* context, const KeelDrawTriangle* triangle);
    /// Draws a solid body or a sensor whole, in place of its triangles or lines.
    void (*shape)(void* context, const KeelDrawShape* shape);
    void* context;  ///< Handed to each function.
} KeelDebugDraw;

/// A region that may be absent.
typedef struct KeelOptionalWorldBounds {
    KeelBool set;           ///< Whether `value` counts.
    KeelWorldBounds value;  ///< m
} KeelOptionalWorldBounds;

/// What `keelWorldDraw` shows: a `keel::DrawOptions`.
typedef struct KeelDrawOptions {
    uint32_t structSize;             ///< Bytes; its init function sets it.
    KeelPos3 origin;                 ///< m. All that is drawn is measured from here.
    KeelOptionalWorldBounds region;  ///< Leaves out what is wholly outside it.
    float fraction;                  ///< As in `keelBodyInterpolatedPose`.
    uint64_t mask;                   ///< Only bodies whose category has a bit in here.
    KeelBool shapes;                 ///< Whether to draw `KEEL_LAYER_SHAPES`.
    KeelBool sensors;                ///< Whether to draw `KEEL_LAYER_SENSORS`.
    KeelBool water;                  ///< Whether to draw `KEEL_LAYER_WATER`.
    KeelBool softBodies;             ///< Whether to draw `KEEL_LAYER_SOFT_BODIES`.
    KeelBool joints;                 ///< Whether to draw `KEEL_LAYER_JOINTS`.
    KeelBool jointLimits;            ///< Whether to draw `KEEL_LAYER_JOINT_LIMITS`.
    KeelBool contacts;               ///< Whether to draw `KEEL_LAYER_CONTACTS`.
    KeelBool bounds;                 ///< Whether to draw `KEEL_LAYER_BOUNDS`.
    KeelBool centersOfMass;          ///< Whether to draw `KEEL_LAYER_CENTERS_OF_MASS`.
    KeelBool velocities;             ///< Whether to draw `KEEL_LAYER_VELOCITIES`.
    float markerSize;                ///< m: the length of axes and normals, and the radius of limits' arcs.
    uint32_t segments;               ///< Sides in a circle: from 4 to 1,024.
    uint32_t waterCells;             ///< The most cells along each side of a water's surface: from 1 to 1,024.
} KeelDrawOptions;

/// Each fills a definition of `size` bytes with the defaults.
/// @{
KEEL_API KeelStatus keelInitTriangulateOptions(KeelTriangulateOptions* def, size_t size);
KEEL_API KeelStatus keelInitDebugDraw(KeelDebugDraw* def, size_t size);
KEEL_API KeelStatus keelInitDrawOptions(KeelDrawOptions* def, size_t size);
/// @}

/// The triangles of any shape, with their arrays in `storage`. Needs no world, and may run on any thread.
KEEL_API KeelStatus keelTriangulate(const KeelGeometry* geometry, const KeelTriangulateOptions* options,
                                    KeelTriangleMesh* mesh, size_t meshSize, KeelStorage** storage, KeelError* error);
/// Lists every body whose pose at `fraction` may differ from what the last call gave. So that none is lost, `capacity`
/// must be at least `keelWorldBodyCount`.
KEEL_API KeelStatus keelWorldTakeMovedPoses(KeelWorld* world, float fraction, KeelMovedPose* poses, size_t poseSize,
                                            size_t capacity, size_t* count, KeelError* error);
/// Hands the world to a debug renderer, whose functions may read the world but not change it.
KEEL_API KeelStatus keelWorldDraw(const KeelWorld* world, const KeelDebugDraw* renderer, const KeelDrawOptions* options,
                                  KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)

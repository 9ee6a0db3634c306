/// @file
/// Loading a glTF scene, with its physics, into a world. These functions exist where `keel::io` is built. See
/// docs/gltf-physics.md.
#pragma once

#include <keel/c/body.h>
#include <keel/c/io.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// All that a file added to a world: a `keel::io::GltfScene`.
typedef struct KeelGltfScene KeelGltfScene;

/// What a glTF file leaves to the game: a `keel::io::GltfOptions`.
typedef struct KeelGltfOptions {
    uint32_t structSize;        ///< Bytes; its init function sets it.
    KeelPose pose;              ///< Where the file's origin goes in the world (m), and how the scene is turned.
    float density;              ///< kg/m³, of the bodies that have no mass.
    KeelMaterial material;      ///< Of the colliders that have none.
    KeelBool twoSided;          ///< Whether triangle meshes stop bodies and rays from behind too.
    uint32_t highestFilterBit;  ///< The file's filters take their category bits from this one down.
    KeelAllocator allocator;    ///< For the cooked shapes.
} KeelGltfOptions;

/// An affine transform in glTF's layout.
typedef struct KeelGltfMatrix {
    double values[16];  ///< Four columns of four; the last holds the translation, m.
} KeelGltfMatrix;

/// A node's place in its parent, in the file's own units and axes: a `keel::io::GltfTransform`.
typedef struct KeelGltfTransform {
    KeelPos3 translation;  ///< In the file's units.
    KeelQuat rotation;     ///< A unit quaternion.
    KeelVec3 scale;        ///< Factors along the node's axes.
} KeelGltfTransform;

/// What became of one of a file's nodes: a `keel::io::GltfNode`. An id is null if the node has no such thing.
typedef struct KeelGltfNode {
    const char* name;       ///< As the file has it, so escape it before it is printed. It lasts as long as the scene.
    uint32_t parent;        ///< Its parent's index, or `KEEL_NO_INDEX`.
    KeelBool inScene;       ///< Whether it is in the scene that was loaded.
    KeelBool hasMotion;     ///< It is a dynamic or kinematic body.
    KeelBodyId body;        ///< The body that it is, or that its collider is a part of.
    KeelBodyId trigger;     ///< The sensor that its trigger is, or is a part of.
    KeelJointId joint;      ///< Its `KeelSixDofJoint`.
    KeelBodyId carrier;     ///< The body that it moves with.
    KeelGltfMatrix offset;  ///< From its own space to `carrier`'s frame, or with none to the world: m.
    KeelVec3 scale;         ///< Its own, in its parent.
} KeelGltfNode;

/// What a scene holds. The arrays last as long as the scene.
typedef struct KeelGltfContents {
    size_t nodes;               ///< How many there are for `keelGltfSceneNode`.
    KeelBodyIdArray bodies;     ///< Also those that no node names.
    KeelUint32Array bodyNodes;  ///< For each of `bodies`, its node, or `KEEL_NO_INDEX`.
    KeelJointIdArray joints;    ///< Also those that no node names.
    KeelShapeIdArray shapes;    ///< To be removed after the bodies, when the scene is unloaded.
    size_t filters;             ///< How many there are for `keelGltfSceneFilter`.
    KeelGltfMatrix toWorld;     ///< From the file's scene to the world, in m.
    size_t warnings;            ///< How many there are for `keelGltfSceneWarning`.
} KeelGltfContents;

/// Fills a definition of `size` bytes with the defaults.
KEEL_API KeelStatus keelInitGltfOptions(KeelGltfOptions* def, size_t size);

/// Each adds the default scene of a .gltf or .glb file to a world. An error leaves the world as it was. `read` may be
/// null.
/// @{
KEEL_API KeelStatus keelWorldLoadGltfFile(KeelWorld* world, const char* path, const KeelReadOptions* read,
                                          const KeelGltfOptions* options, KeelGltfScene** scene, KeelError* error);
KEEL_API KeelStatus keelWorldLoadGltf(KeelWorld* world, KeelBytes bytes, const KeelReadOptions* read,
                                      const KeelGltfOptions* options, KeelGltfScene** scene, KeelError* error);
/// @}

/// Frees it, and leaves its bodies in the world. Null is allowed.
KEEL_API void keelGltfSceneDestroy(KeelGltfScene* scene);
/// Its ids and counts.
KEEL_API KeelStatus keelGltfSceneContents(const KeelGltfScene* scene, KeelGltfContents* contents, size_t contentsSize,
                                          KeelError* error);
/// A node, by the file's index.
KEEL_API KeelStatus keelGltfSceneNode(const KeelGltfScene* scene, uint32_t index, KeelGltfNode* node, size_t nodeSize,
                                      KeelError* error);
/// A filter, by its index in the file's `collisionFilters`.
KEEL_API KeelStatus keelGltfSceneFilter(const KeelGltfScene* scene, uint32_t index, KeelFilter* filter,
                                        KeelError* error);
/// What was left out or approximated, or null past the last. It is safe to print, and lasts as long as the scene.
KEEL_API const char* keelGltfSceneWarning(const KeelGltfScene* scene, uint32_t index);
/// The index of the first node with this name, or `KEEL_NO_INDEX`.
KEEL_API uint32_t keelGltfSceneFind(const KeelGltfScene* scene, const char* name);
/// The index of the node that a body was made for, or `KEEL_NO_INDEX`.
KEEL_API uint32_t keelGltfSceneNodeOf(const KeelGltfScene* scene, KeelBodyId body);
/// From a node's own space to the world, in m, for drawing its mesh. `fraction` is as in `keelBodyInterpolatedPose`.
KEEL_API KeelStatus keelGltfSceneWorldMatrix(const KeelGltfScene* scene, const KeelWorld* world, uint32_t node,
                                             float fraction, KeelGltfMatrix* matrix, KeelError* error);
/// A node's transform in its parent, as both are now.
KEEL_API KeelStatus keelGltfSceneLocalTransform(const KeelGltfScene* scene, const KeelWorld* world, uint32_t node,
                                                KeelGltfTransform* transform, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)

#include "world/soft_checks.hpp"

#include "geometry/cooking.hpp"
#include "world/world_core.hpp"

namespace keel::detail {
namespace {

Status checkSoftMesh(const SoftBodyDef& def) {
    if (def.indices.empty() || def.indices.size() % 3 != 0)
        return makeError(def.indices.empty() ? ErrorCode::DegenerateGeometry : ErrorCode::InvalidArgument,
                         "SoftBodyDef.indices has {} items; give three for each triangle", def.indices.size());
    KEEL_TRY(checkCount("SoftBodyDef.vertices", def.vertices.size(), mostSoftMeshItems));
    KEEL_TRY(checkCount("SoftBodyDef.indices", def.indices.size(), mostSoftMeshItems));
    KEEL_TRY(checkPoints("SoftBodyDef.vertices", def.vertices));
    for (size_t i = 0; i < def.indices.size(); ++i) {
        if (const Status status = checkVertex("", def.indices[i], def.vertices.size()); !status)
            return inItem("SoftBodyDef.indices", i, "", status.error());
    }
    return {};
}

Status checkAttachment(const Attachment& attachment, size_t vertexCount, const Bodies& bodies) {
    KEEL_TRY(checkVertex("vertex", attachment.vertex, vertexCount));
    if (bodies.find(attachment.body) == none)
        return invalidId("body", attachment.body);
    return checkVector("anchor", attachment.anchor.value_or(Vec3{}), limits::maxShapeSize);
}

Status checkHolds(const SoftBodyDef& def, const Bodies& bodies) {
    for (size_t i = 0; i < def.pinned.size(); ++i) {
        if (const Status status = checkVertex("", def.pinned[i], def.vertices.size()); !status)
            return inItem("SoftBodyDef.pinned", i, "", status.error());
    }
    for (size_t i = 0; i < def.attachments.size(); ++i) {
        if (const Status status = checkAttachment(def.attachments[i], def.vertices.size(), bodies); !status)
            return inItem("SoftBodyDef.attachments", i, ".", status.error());
    }
    return {};
}

Status checkSheet(const SoftBodyDef& def) {
    constexpr double stiffest = 1e12;
    KEEL_TRY(checkRange("SoftBodyDef.density", def.density, 1e-3, 1e6));
    KEEL_TRY(checkRange("SoftBodyDef.thickness", def.thickness, 1e-6f, 100));
    KEEL_TRY(checkRange("SoftBodyDef.pressure", def.pressure, 0, 1e9));
    KEEL_TRY(checkRange("SoftBodyDef.stretchStiffness", def.stretchStiffness.value_or(1), 1e-6f, stiffest));
    KEEL_TRY(checkRange("SoftBodyDef.shearStiffness", def.shearStiffness.value_or(0), 0, stiffest));
    KEEL_TRY(checkRange("SoftBodyDef.bendStiffness", def.bendStiffness.value_or(0), 0, stiffest));
    KEEL_TRY(checkRange("SoftBodyDef.damping", def.damping, 0, 1e9));
    KEEL_TRY(checkRange("SoftBodyDef.tearStrain", def.tearStrain.value_or(1), 0.01f, 1e6));
    return checkMaterial("SoftBodyDef.material", def.material);
}

Status checkSurroundings(const SoftBodyDef& def) {
    KEEL_TRY(checkPosition("SoftBodyDef.position", def.position));
    KEEL_TRY(checkRotation("SoftBodyDef.rotation", def.rotation));
    KEEL_TRY(checkVector("SoftBodyDef.linearVelocity", def.linearVelocity, limits::maxSpeed / 2));
    KEEL_TRY(checkVector("SoftBodyDef.wind", def.wind, limits::maxSpeed / 2));
    KEEL_TRY(checkRange("SoftBodyDef.airDensity", def.airDensity, 0, 1e6));
    KEEL_TRY(checkRange("SoftBodyDef.drag", def.drag, 0, 1e3));
    KEEL_TRY(checkRange("SoftBodyDef.lift", def.lift, 0, 1e3));
    return checkRange("SoftBodyDef.gravityScale", def.gravityScale, -1e3, 1e3);
}

}  // namespace

Status checkVertex(const char* field, uint32_t vertex, size_t vertexCount) {
    if (vertex < vertexCount)
        return {};
    return makeError(ErrorCode::InvalidArgument, "{} is {}; give an index below the number of vertices, {}", field,
                     vertex, vertexCount);
}

Status checkSoftBody(const SoftBodyDef& def, const Bodies& bodies) {
    KEEL_TRY(checkSoftMesh(def));
    KEEL_TRY(checkHolds(def, bodies));
    KEEL_TRY(checkSheet(def));
    return checkSurroundings(def);
}

}  // namespace keel::detail

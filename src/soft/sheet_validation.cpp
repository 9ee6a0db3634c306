#include "soft/sheet_validation.hpp"

#include "core/error.hpp"

namespace keel::detail {
namespace {

bool fitsItsFabric(const Sheet& sheet) {
    const Fabric& fabric = *sheet.fabric;
    const uint32_t nodes = divideRoundingUp(fabric.nodeCount(), blockSize) * blockSize;
    const uint32_t vertices = fabric.vertices.size();
    return fabric.nodeCount() <= limits::maxSoftVertices && fabric.areas.size() == nodes &&
           sheet.positions.size() == nodes && sheet.velocities.size() == nodes && fabric.nodeOf.size() == vertices &&
           sheet.vertexPositions.size() == vertices && sheet.vertexNormals.size() == vertices &&
           sheet.vertexVelocities.size() == vertices && sheet.tree.size() == fabric.tree.size() &&
           sheet.calmPlaces.size() == fabric.clusters.size() &&
           sheet.tethers.size() == (sheet.holds.empty() ? 0 : nodes / blockSize);
}

bool followsItsIndices(const Fabric& fabric) {
    bool follows = true;
    for (uint32_t corner = 0; follows && corner < 3 * fabric.triangles.size(); ++corner) {
        const uint32_t vertex = fabric.indices[3 * fabric.sources[corner / 3] + corner % 3];
        follows =
            vertex < fabric.nodeOf.size() && fabric.nodeOf[vertex] == fabric.triangles[corner / 3].nodes[corner % 3];
    }
    return follows;
}

/// Null if none is.
const char* brokenRuleOfNodes(const Sheet& sheet) {
    const Fabric& fabric = *sheet.fabric;
    const Aabb bounds = sheet.bounds();
    for (uint32_t node = 0; node < fabric.nodeCount(); ++node) {
        const auto [position, inverseMass] = sheet.positions[node];
        if (!isWithin(position, huge) || !isWithin(sheet.velocities[node].xyz, huge))
            return "its nodes are finite";
        if (!contains(bounds, {position, position}))
            return "its box holds it";
        if (inverseMass != sheet.freeInverseMass(node) && (inverseMass != 0 || sheet.holds.empty()))
            return "a node has its share of the mass, or is held";
        if (fromApi(sheet.vertexPositions[fabric.vertexOf[node]]) != position)
            return "its vertices are at their nodes";
        if (!sheet.holds.empty() && sheet.tethers[node / blockSize].pin[node % blockSize] >= fabric.nodeCount())
            return "its tethers end at its nodes";
    }
    return nullptr;
}

const char* brokenRuleOf(const Sheet& sheet) {
    const Fabric& fabric = *sheet.fabric;
    if (!fitsItsFabric(sheet))
        return "its arrays fit its mesh";
    if (!followsItsIndices(fabric))
        return "its triangles follow its indices";
    for (const Hold& hold : sheet.holds) {
        if (hold.vertex >= fabric.nodeOf.size() || hold.node != fabric.nodeOf[hold.vertex])
            return "a hold is on its vertex's node";
    }
    if (sheet.isInflated() && !fabric.isClosed())
        return "only a closed mesh has pressure";
    if (sheet.substeps < 1 || sheet.substeps > limits::maxSubsteps)
        return "its substeps are within the limit";
    if (sheet.scratch.ballast != 1)
        return "it has no ballast between steps";
    if (!sheet.inRange)
        return sheet.awake ? "one that is out of range is stopped" : nullptr;
    return brokenRuleOfNodes(sheet);
}

}  // namespace

Status validateSheets(const Sheets& sheets) {
    for (uint32_t slot = 0; slot < sheets.slotCount(); ++slot) {
        const Sheet* sheet = sheets.at(slot);
        if (const char* rule = sheet != nullptr ? brokenRuleOf(*sheet) : nullptr)
            return makeError(ErrorCode::InvalidOperation,
                             "soft body {} breaks the rule that {}; this is a fault in Keel", slot, rule);
    }
    return {};
}

}  // namespace keel::detail

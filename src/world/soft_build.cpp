#include "world/soft_build.hpp"

#include "geometry/mesh_cleaning.hpp"
#include "math/checks.hpp"
#include "soft/holds.hpp"
#include "soft/substep_count.hpp"
#include "world/soft_checks.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// Between a definition and settings, either way.
template <class To, class From>
void copySettings(To& to, const From& from) {
    to.position = from.position;
    to.rotation = from.rotation;
    to.linearVelocity = from.linearVelocity;
    to.density = from.density;
    to.thickness = from.thickness;
    to.wind = from.wind;
    to.pressure = from.pressure;
    to.selfCollision = from.selfCollision;
    to.softCollision = from.softCollision;
    to.stretchStiffness = from.stretchStiffness;
    to.shearStiffness = from.shearStiffness;
    to.bendStiffness = from.bendStiffness;
    to.damping = from.damping;
    to.tearStrain = from.tearStrain;
    to.airDensity = from.airDensity;
    to.drag = from.drag;
    to.lift = from.lift;
    to.material = from.material;
    to.filter = from.filter;
    to.gravityScale = from.gravityScale;
    to.allowSleep = from.allowSleep;
    to.userData = from.userData;
}

template <class T>
bool holdsSame(const Array<T>& given, const Buffer<T>& kept) {
    return std::equal(given.begin(), given.end(), kept.begin(), kept.end());
}

bool hasSameTriangles(const SoftBodyDef& def, const Fabric& fabric) {
    return def.vertices.size() == fabric.vertices.size() && holdsSame(def.indices, fabric.indices);
}

/// The same triangles keep their welds, and so their tears, whatever shape they are given.
Result<FabricRef> fabricFor(const SoftBodyDef& def, const Sheet* old, const Allocator& allocator) {
    const bool keepsWelds = old != nullptr && hasSameTriangles(def, *old->fabric);
    if (keepsWelds && holdsSame(def.vertices, old->fabric->vertices))
        return old->fabric;
    Buffer<uint32_t> welded(allocator);
    if (!weldVertices({.vertices = def.vertices, .indices = def.indices}, welded))
        return outOfMemory("a soft body's mesh");
    for (uint32_t vertex = 0; keepsWelds && vertex < welded.size(); ++vertex) {
        const uint32_t node = old->fabric->nodeOf[vertex];
        welded[vertex] = node != none ? old->fabric->vertexOf[node] : welded[vertex] != none ? vertex : none;
    }
    return weave(def.vertices, def.indices, welded, allocator);
}

Status checkFabric(const SoftBodyDef& def, const Fabric& fabric) {
    if (def.pressure > 0 && !fabric.isClosed())
        return makeError(ErrorCode::InvalidArgument,
                         "SoftBodyDef.pressure needs a closed mesh, but it is open or wound both ways at the edge "
                         "from vertex {} to {}; close it, or give no pressure",
                         fabric.openEdge[0], fabric.openEdge[1]);
    if (def.pressure > 0 && abs(fabric.volume) < 1e-6f * fabric.area * fabric.size)
        return makeError(ErrorCode::DegenerateGeometry,
                         "SoftBodyDef.pressure needs a mesh that encloses a volume; give it its inflated shape");
    KEEL_TRY(checkRange("the size of SoftBodyDef.vertices", fabric.size, 10 * limits::minShapeSize, 1e4));
    return checkRange("the soft body's mass", double{def.density} * def.thickness * fabric.area, limits::minMass,
                      limits::maxMass);
}

void placeAtStart(Sheet& sheet) {
    const Fabric& fabric = *sheet.fabric;
    const Rotation rotation = unitRotation(sheet.settings.rotation);
    sheet.origin = fromApi(sheet.settings.position);
    for (uint32_t node = 0; node < fabric.nodeCount(); ++node) {
        sheet.positions[node] = {rotate(rotation, fabric.restPosition(node)), sheet.freeInverseMass(node)};
        sheet.velocities[node].xyz = fromApi(sheet.settings.linearVelocity);
    }
}

void placeAsBefore(Sheet& sheet, const Sheet& old) {
    const bool sameVelocity = sheet.settings.linearVelocity == old.settings.linearVelocity;
    static_cast<SheetMotion&>(sheet) = old;
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        const uint32_t vertex = sheet.fabric->vertexOf[node];
        sheet.positions[node].xyz = fromApi(old.vertexPositions[vertex]);
        if (sameVelocity)
            sheet.velocities[node].xyz = fromApi(old.vertexVelocities[vertex]);
    }
}

/// A pin that `old` has too keeps the place that it is bound for.
Status addHolds(Sheet& sheet, const SoftBodyDef& def, const Sheet* old, const Bodies& bodies) {
    Buffer<uint32_t> firstHolds(sheet.allocator);
    if (!sheet.holds.reserve(def.pinned.size() + def.attachments.size()) ||
        !firstHolds.assign(sheet.fabric->nodeCount(), none))
        return outOfMemory("a soft body's pins");
    const auto add = [&](uint32_t vertex, BodyId body) -> Hold& {
        const uint32_t node = sheet.fabric->nodeOf[vertex];
        const Float3 position = sheet.positions[node == none ? 0 : node].xyz;
        if (node != none)
            firstHolds[node] = min(firstHolds[node], sheet.holds.size());
        return sheet.holds[sheet.holds.push({vertex, node, body, sheet.origin + convert<double>(position)})];
    };
    for (const uint32_t vertex : def.pinned)
        add(vertex, {});
    for (const Hold& kept : old != nullptr ? std::span<const Hold>(old->holds) : std::span<const Hold>()) {
        const uint32_t node = sheet.fabric->nodeOf[kept.vertex];
        if (!kept.body && node != none && firstHolds[node] != none)
            sheet.holds[firstHolds[node]].place = kept.place;
    }
    for (const Attachment& attachment : def.attachments) {
        Hold& hold = add(attachment.vertex, attachment.body);
        const uint32_t body = attachment.body.index;
        hold.place = convert<double>(attachment.anchor ? fromApi(*attachment.anchor)
                                                       : unrotate(bodies.motions[body].rotation,
                                                                  convert<float>(hold.place - bodies.originOf(body))));
    }
    for (Hold& hold : sheet.holds) {
        const Hold& first = hold.node == none ? hold : sheet.holds[firstHolds[hold.node]];
        if (hold.body != first.body)
            return makeError(ErrorCode::InvalidArgument,
                             "SoftBodyDef.attachments has vertex {}, but vertex {} at the same place is pinned or "
                             "attached to another body; hold it once",
                             hold.vertex, first.vertex);
        hold.place = first.place;
    }
    return findTethers(sheet) ? Status{} : outOfMemory("a soft body's tethers");
}

}  // namespace

Result<LooseSheet> makeUnplacedSheet(const SoftBodyDef& def, const Result<FabricRef>& fabric,
                                     const Allocator& allocator) {
    KEEL_TRY(fabric);
    KEEL_TRY(checkFabric(def, **fabric));
    LooseSheet sheet = makeSheet(allocator);
    if (sheet == nullptr || !sheet->fit(*fabric))
        return outOfMemory("a soft body");
    copySettings(sheet->settings, def);
    sheet->stiffness = stiffnessOf(sheet->settings, **fabric);
    return sheet;
}

SoftBodyDef settingsOf(const Sheet& sheet) {
    SoftBodyDef def;
    copySettings(def, sheet.settings);
    return def;
}

Result<LooseSheet> buildSheet(const SoftBodyDef& def, const Sheet* old, const WorldCore& world) {
    const WorldState& state = world.state;
    KEEL_TRY(checkSoftBody(def, state.rigid.bodies));
    const Allocator memory = state.memoryFor(MemoryUse::SoftBodies);
    Result<LooseSheet> made = makeUnplacedSheet(def, fabricFor(def, old, memory), memory);
    KEEL_TRY(made);
    LooseSheet sheet = std::move(*made);
    const bool carriesOn = old != nullptr && old->inRange && hasSameTriangles(def, *old->fabric) &&
                           def.position == old->settings.position && def.rotation == old->settings.rotation;
    placeAtStart(*sheet);
    if (carriesOn)
        placeAsBefore(*sheet, *old);
    KEEL_TRY(addHolds(*sheet, def, carriesOn ? old : nullptr, state.rigid.bodies));
    sheet->substeps = max(sheet->substeps, leastSubsteps(*sheet, state.settings));
    sheet->refresh(world.softSolver.kernels(), state.settings.seconds);
    return sheet;
}

SoftBodyDef definitionOf(const Sheet& sheet, const Bodies& bodies) {
    std::vector<uint32_t> pinned;
    std::vector<Attachment> attachments;
    for (const Hold& hold : sheet.holds) {
        if (!hold.body)
            pinned.push_back(hold.vertex);
        else if (bodies.find(hold.body) != none)
            attachments.push_back({hold.vertex, hold.body, toApi(convert<float>(hold.place))});
    }
    const Fabric& fabric = *sheet.fabric;
    SoftBodyDef def{.vertices = std::vector(fabric.vertices.begin(), fabric.vertices.end()),
                    .indices = std::vector(fabric.indices.begin(), fabric.indices.end()),
                    .pinned = std::move(pinned),
                    .attachments = std::move(attachments)};
    copySettings(def, sheet.settings);
    return def;
}

}  // namespace keel::detail

#include "soft/tearing.hpp"

#include "soft/holds.hpp"

#include <algorithm>
#include <tuple>

namespace keel::detail {
namespace {

/// From this share of the tear strain, a sheet takes the substeps that it needs to tell real strain from slack. Waiting
/// longer would let a load wind up the slack, which the stiffer sheet would then take for strain.
constexpr float waryShare = 0.5f;
/// It takes no more than bring an edge's slackness down to this.
constexpr float enoughSlackness = 0.25f;

/// The same sheet on a torn mesh. A node's halves have its place and velocity, and share its mass by their triangles.
LooseSheet reweave(const Sheet& old, const TornMesh& mesh, const SoftStep& step) {
    Buffer<Vec3> vertices(old.allocator);
    if (!vertices.reserve(mesh.sources.size()))
        return {};
    for (const uint32_t source : mesh.sources)
        vertices.push(old.fabric->vertices[source]);
    const Result<FabricRef> woven = weave(vertices, mesh.indices, mesh.welded, old.allocator);
    LooseSheet sheet = makeSheet(old.allocator);
    if (!woven || sheet == nullptr || !sheet->fit(*woven) || !sheet->holds.assign(old.holds))
        return {};
    const Fabric& fabric = **woven;
    static_cast<SheetState&>(*sheet) = old;
    sheet->settings.pressure = 0;
    sheet->impact = {};
    sheet->stiffness = stiffnessOf(sheet->settings, fabric);
    for (uint32_t node = 0; node < fabric.nodeCount(); ++node) {
        const uint32_t before = old.fabric->nodeOf[mesh.sources[fabric.vertexOf[node]]];
        const uint32_t source = before != none ? before : 0;
        sheet->positions[node] = {old.positions[source].xyz, sheet->freeInverseMass(node)};
        sheet->velocities[node] = old.velocities[source];
    }
    for (Hold& hold : sheet->holds)
        hold.node = fabric.nodeOf[hold.vertex];
    if (!findTethers(*sheet))
        return {};
    sheet->wake();
    sheet->refresh(*step.kernels, step.settings.seconds);
    return sheet;
}

}  // namespace

/// An edge's *slackness* s is half its ends' mobility over its compliance. Once its neighbours have had their turns in
/// a pass, it is stretched by up to max(1 + s, 2s) times what its tension calls for, and that slack does not count.
/// With no more substeps to take, a thread's mean strain counts, which is at least half its worst edge's.
bool Tearing::findOverstrains(Sheet& sheet, float seconds) {
    const float tearStrain = sheet.settings.tearStrain.value_or(huge);
    const float taken = seconds / sheet.lastSubstep;
    const auto most = static_cast<float>(limits::maxSubsteps);
    const float scale = sheet.pass(sheet.lastSubstep).stretchScale;
    float wanted = 0;
    bool granted = true;
    edges_.clear();
    sheet.fabric->forEachEdge([&](const FabricEdge& edge) {
        const uint16_t a = edge.a;
        const uint16_t b = edge.b;
        const float seen = length(sheet.positions[b].xyz - sheet.positions[a].xyz) / edge.length - 1;
        if (edge.give < 0 || seen <= waryShare * tearStrain || sheet.positions[a].w + sheet.positions[b].w == 0)
            return;
        const float slackness = (sheet.freeInverseMass(a) + sheet.freeInverseMass(b)) / (2 * edge.give * scale);
        if (slackness > enoughSlackness)
            wanted = max(taken * min(sqrt(slackness / enoughSlackness), 3 * seen / tearStrain), wanted);
        const float strain = seen / min(max(1 + slackness, 2 * slackness), taken < most - 0.5f ? huge : 2);
        granted = granted && (strain <= tearStrain || edges_.tryPush({strain, {a, b}}));
    });
    if (wanted > 0) {
        sheet.substeps = max(static_cast<uint32_t>(min(wanted + 1, most)), sheet.substeps);
        sheet.easyTime = 0;
    }
    std::sort(edges_.begin(), edges_.end(), [](const Overstrain& one, const Overstrain& other) {
        return std::tie(other.strain, one.ends[0], one.ends[1]) < std::tie(one.strain, other.ends[0], other.ends[1]);
    });
    return granted;
}

bool Tearing::tear(Sheets& sheets, uint32_t slot, const SoftStep& step, SoftEvents& events) {
    const Sheet& sheet = *sheets.at(slot);
    if (!cracks_.open(sheet, edges_))
        return false;
    if (cracks_.firstSplit() == none)
        return true;
    if (!cracks_.cut(mesh_))
        return false;
    if (mesh_.nodeCount > limits::maxSoftVertices || mesh_.sources.size() > mostSoftMeshItems)
        return true;
    const uint32_t before = sheet.fabric->vertices.size();
    const uint32_t added = mesh_.sources.size() - before;
    LooseSheet torn = reweave(sheet, mesh_, step);
    if (torn == nullptr || !originals_.reserveMore(1) || !events.tears.reserveMore(1) ||
        !events.vertexSplits.reserveMore(added))
        return false;
    const Double3 point = sheet.origin + convert<double>(sheet.positions[cracks_.firstSplit()].xyz);
    events.tears.push({sheets.idOf(slot), toApi(point), events.vertexSplits.size(), added});
    for (uint32_t vertex = before; vertex < before + added; ++vertex)
        events.vertexSplits.push({sheets.idOf(slot), vertex, mesh_.sources[vertex]});
    originals_.push({slot, sheets.replace(slot, std::move(torn)).release()});
    return true;
}

bool Tearing::run(Sheets& sheets, const SoftStep& step, SoftEvents& events) {
    for (uint32_t slot = 0; slot < sheets.slotCount(); ++slot) {
        Sheet* sheet = sheets.at(slot);
        // What a refused step woke must wait as it would have, so being awake is not enough.
        if (sheet != nullptr && !sheet->awake)
            sheet->lastSubstep = 0;
        if (sheet == nullptr || sheet->lastSubstep == 0 ||
            sheet->greatestStrain <= waryShare * sheet->settings.tearStrain.value_or(huge))
            continue;
        if (!findOverstrains(*sheet, step.settings.seconds) || (!edges_.empty() && !tear(sheets, slot, step, events)))
            return false;
    }
    return true;
}

void Tearing::commit() {
    while (!originals_.empty())
        SheetDeleter{}(originals_.pop().sheet);
}

void Tearing::undo(Sheets& sheets) {
    for (const Original& original : originals_)
        sheets.replace(original.slot, LooseSheet(original.sheet));
    originals_.clear();
}

}  // namespace keel::detail

#include "soft/sheet.hpp"

#include "core/hash.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {
namespace {

/// Moves the origin after a sheet that has strayed. Whole metres round its nodes least. It keeps to a held
/// node if there is one, and so not to a scrap that has torn off and falls for ever.
void recenter(Sheet& sheet) {
    const bool held = !sheet.holds.empty() && sheet.holds[0].node != none;
    const Float3 stray = sheet.positions[held ? sheet.holds[0].node : 0].xyz;
    if (isWithin(stray, 2 + 2 * sheet.fabric->size))
        return;
    const Float3 shift{::floorf(stray.x), ::floorf(stray.y), ::floorf(stray.z)};
    sheet.origin += convert<double>(shift);
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node)
        sheet.positions[node].xyz -= shift;
}

Aabb sweptBox(const Sheet& sheet, const Cluster& cluster, float seconds) {
    Float4 low = huge;
    Float4 high = -huge;
    for (const uint16_t node : std::span(&sheet.fabric->clusterNodes[cluster.firstNode], cluster.nodeCount)) {
        const Float4 now = loadFloat4(&sheet.positions[node]);
        const Float4 next = now + loadFloat4(&sheet.velocities[node]) * seconds;
        low = min(low, min(now, next));
        high = max(high, max(now, next));
    }
    Node corners[2];
    storeFloat4(&corners[0], low);
    storeFloat4(&corners[1], high);
    return {corners[0].xyz, corners[1].xyz};
}

void refitTree(Sheet& sheet, float seconds) {
    for (uint32_t i = sheet.tree.size(); i-- > 0;) {
        BoxNode& node = sheet.tree[i];
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            const uint32_t child = node.child[slot];
            node.setBox(slot, (child & leafBit) != 0
                                  ? sweptBox(sheet, sheet.fabric->clusters[child & ~leafBit], seconds)
                                  : sheet.tree[child].bounds());
        }
    }
}

/// A vertex that is not in use rides on node 0.
void writeVertices(const Fabric& fabric, const Node* nodes, Vec3* vertices) {
    for (const uint32_t node : fabric.nodeOf)
        std::memcpy(static_cast<void*>(vertices++), &nodes[node == none ? 0 : node], sizeof(Vec3));
}

/// Four chains, so that the multiplications overlap.
uint64_t hashOfSheet(const Sheet& sheet) {
    uint64_t chains[4] = {std::bit_cast<uint64_t>(sheet.origin.x), std::bit_cast<uint64_t>(sheet.origin.y),
                          std::bit_cast<uint64_t>(sheet.origin.z), sheet.fabric->nodeCount()};
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        uint64_t words[4];
        std::memcpy(words, &sheet.positions[node], sizeof(Node));
        std::memcpy(words + 2, &sheet.velocities[node], sizeof(Node));
        chains[0] = stir(chains[0], words[0]);
        chains[1] = stir(chains[1], words[1]);
        chains[2] = stir(chains[2], words[2]);
        chains[3] = stir(chains[3], words[3]);
    }
    return stir(stir(stir(stir(0, chains[0]), chains[1]), chains[2]), chains[3]);
}

}  // namespace

SheetScratch::SheetScratch(const Allocator& allocator)
    : starts(allocator), pushes(allocator), stacks(allocator),
      gradients(allocator), touches{Buffer<Touch>(allocator)}, spans{Buffer<Touch>(allocator)}, ties(allocator),
      baths(allocator), ripples(allocator) {
    for (Findings<NodeContact>& layer : layers)
        layer.items = Buffer<NodeContact>(allocator);
}

bool SheetScratch::reserveToRefresh(const Fabric& fabric) {
    return starts.reserve(fabric.workingNodes()) &&
           stacks.reserve(size_t{fabric.bands.stacks.size()} * Bands::stackFloats);
}

bool Sheet::fit(const FabricRef& newFabric) {
    fabric = newFabric;
    const uint32_t nodes = fabric->areas.size();
    const uint32_t vertices = fabric->vertices.size();
    return positions.assign(nodes, {}) && velocities.assign(nodes, {}) && scratch.reserveToRefresh(*fabric) &&
           calmPlaces.assign(fabric->clusters.size(), {}) && tree.assign(fabric->tree) &&
           vertexPositions.resize(vertices) && vertexNormals.resize(vertices) && vertexVelocities.resize(vertices);
}

bool Sheet::reserveToCopy(const Sheet& source) {
    bool granted = true;
    forEachBuffer([&](auto& to, const auto& from) { granted = granted && to.reserve(from.size()); }, *this, source);
    return granted;
}

void Sheet::copyFrom(const Sheet& source) {
    static_cast<SheetState&>(*this) = source;
    fabric = source.fabric;
    forEachBuffer([](auto& to, const auto& from) { to.copyFrom(from); }, *this, source);
}

SoftPass Sheet::pass(float seconds, uint32_t substep, uint32_t count) {
    const float each = seconds / static_cast<float>(count);
    const auto scale = [&](float value) {
        return static_cast<float>(stiffness.sweeps) / max(value * squared(each), 1e-24f);
    };
    const float weight = areaDensity() * soft_tuning::standardGravity * fabric->size;
    return {.fabric = &*fabric,
            .blockCount = positions.size() / blockSize,
            .positions = positions.data(),
            .starts = scratch.starts.data(),
            .velocities = velocities.data(),
            .pushes = scratch.pushes.data(),
            .stacks = fabric->isBanded() ? scratch.stacks.data() : nullptr,
            .tethers = tethers.data(),
            .seconds = each,
            .elapsed = each * static_cast<float>(substep + 1),
            .stretchScale = scale(stiffness.stretch),
            .shearScale = scale(stiffness.shear),
            .bendScale = scale(stiffness.bend),
            .tetherScale = 1 + min(max(weight / stiffness.stretch, settings.tearStrain.value_or(0)), 100.0f)};
}

void Sheet::refresh(const SoftKernels& kernels, float seconds) {
    recenter(*this);
    refitTree(*this, seconds);
    const SoftPass now = pass();
    writeVertices(*fabric, positions.data(), vertexPositions.data());
    writeVertices(*fabric, velocities.data(), vertexVelocities.data());
    writeVertices(*fabric, kernels.findNormals(now), vertexNormals.data());
    fastest = kernels.greatestSpeed(now);
    hash = hashOfSheet(*this);
}

Stiffness stiffnessOf(const SheetSettings& settings, const Fabric& fabric) {
    using namespace soft_tuning;
    const float weight = settings.density * settings.thickness * standardGravity;  // N/m²
    // A ball's skin carries p r / 2, where r = 3 V / A; its volume grows by three times its strain.
    const float skinTension = 1.5f * settings.pressure * abs(fabric.volume) / fabric.area;
    const float stretch =
        settings.stretchStiffness.value_or(max(weight * fabric.size / hangingStrain, skinTension * 3 / mostSwelling));
    const float reach = bendingLength * fabric.size;
    const float shear = settings.shearStiffness.value_or(stretch * (settings.pressure > 0 ? skinShear : clothShear));
    // Projections in sequence can turn an error round as well as shrink it, and a mesh of stiff triangles then shakes
    // itself apart. There and back is symmetric, and cannot. A weave is only chains, and needs no such care.
    const uint32_t sweeps = fabric.woven && shear < 0.1f * stretch ? 1 : 2;
    return {stretch, shear, settings.bendStiffness.value_or(weight * reach * squared(reach)), sweeps};
}

}  // namespace keel::detail

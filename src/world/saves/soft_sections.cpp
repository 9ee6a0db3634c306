// The soft bodies, and what the solver keeps for each. A file holds vertices; their nodes are woven again.
#include "soft/holds.hpp"
#include "soft/substep_count.hpp"
#include "world/saves/sections.hpp"
#include "world/soft_build.hpp"
#include "world/soft_checks.hpp"

namespace keel::detail::saving {

struct SavedHold {
    uint32_t vertex = 0;
    BodyId body{};
    Pos3 place{};
};
KEEL_RECORD(SavedHold, vertex, body, place);

/// What a soft body has besides a `SoftBodyDef` with empty arrays.
struct SavedSheet {
    List<Vec3> vertices;
    List<uint32_t> indices;
    List<uint32_t> welds;
    List<SavedHold> holds;
    bool awake = true;
    bool inRange = true;
    bool knownLost = false;
    Pos3 origin{};
    List<Vec3> positions;
    List<Vec3> velocities;
};
KEEL_RECORD(SavedSheet, vertices, indices, welds, holds, awake, inRange, knownLost, origin, positions, velocities);

/// A node that is not just what its vertex says: a pin has been aimed since the vertices were written.
struct AimedNode {
    uint32_t node = 0;
    bool held = false;
    Node velocity{};
};
KEEL_TUPLE(AimedNode, node, held, velocity);

struct SavedSheetCache {
    SheetMotion motion{};
    float calmTime = 0;
    uint64_t surroundings = 0;
    uint64_t hash = 0;
    List<Float3> calmPlaces;
    List<AimedNode> aimedNodes;
};
KEEL_TUPLE(SavedSheetCache, motion, calmTime, surroundings, hash, calmPlaces, aimedNodes);

namespace {

/// m and m/s. A torn scrap may fall a long way from its origin, and impulses add up until the next step.
constexpr double furthestNode = 1e10;
constexpr float fastestNode = 1e9f;

void writeSheet(Writer& out, const Sheet& sheet) {
    const Fabric& fabric = *sheet.fabric;
    Buffer<uint32_t> welds(out.allocator());
    Buffer<SavedHold> holds(out.allocator());
    if (!welds.reserve(fabric.nodeOf.size()) || !holds.reserve(sheet.holds.size()))
        return out.refuse();
    for (const uint32_t node : fabric.nodeOf)
        welds.push(node == none ? none : fabric.vertexOf[node]);
    for (const Hold& hold : sheet.holds)
        holds.push({hold.vertex, hold.body, toApi(hold.place)});
    write(out, settingsOf(sheet),
          SavedSheet{fabric.vertices, fabric.indices, welds, holds, sheet.awake, sheet.inRange, sheet.knownLost,
                     toApi(sheet.origin), sheet.vertexPositions, sheet.vertexVelocities});
}

/// One that is out of range has been stopped wherever it got to, and may hold any numbers.
bool checkVertices(Reader& in, const SavedSheet& saved) {
    const size_t count = saved.vertices.items.size();
    const std::span<const uint32_t> welds = saved.welds.items;
    if (!in.require(welds.size() == count && saved.positions.items.size() == count &&
                        saved.velocities.items.size() == count,
                    "a soft body's arrays differ in length"))
        return false;
    for (const uint32_t weld : welds)
        in.require(weld == none || (weld < count && welds[weld] == weld),
                   "a vertex is welded to one that is not a node");
    if (!saved.inRange)
        return in.require(!saved.awake, "a soft body that is out of range is awake");
    bool sound = !saved.knownLost && isWithin(fromApi(saved.origin), 2 * furthestNode);
    for (size_t i = 0; i < count; ++i)
        sound = sound &&
                isWithin(fromApi(saved.origin) + convert<double>(fromApi(saved.positions.items[i])), furthestNode) &&
                isWithin(fromApi(saved.velocities.items[i]), fastestNode);
    return in.require(sound, "a soft body's place or velocity is out of range");
}

void placeNodes(Sheet& sheet, const SavedSheet& saved) {
    sheet.origin = fromApi(saved.origin);
    sheet.awake = saved.awake;
    sheet.inRange = saved.inRange;
    sheet.knownLost = saved.knownLost;
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        const uint32_t vertex = sheet.fabric->vertexOf[node];
        sheet.positions[node] = {fromApi(saved.positions.items[vertex]), sheet.freeInverseMass(node)};
        sheet.velocities[node].xyz = fromApi(saved.velocities.items[vertex]);
    }
}

/// An attachment whose body has gone stays among them, as it still has its tethers.
bool addSavedHolds(Reader& in, Sheet& sheet, std::span<const SavedHold> holds, const Bodies& bodies) {
    const Buffer<uint32_t>& nodeOf = sheet.fabric->nodeOf;
    if (!in.requireMemory(sheet.holds.reserve(holds.size())))
        return false;
    for (const SavedHold& hold : holds) {
        if (!in.require(hold.vertex < nodeOf.size() && (!hold.body || hold.body.index < bodies.info.slots.size()) &&
                            isWithin(fromApi(hold.place), 4 * furthestNode),
                        "a pin or attachment is out of range"))
            return false;
        sheet.holds.push({hold.vertex, nodeOf[hold.vertex], hold.body, fromApi(hold.place)});
    }
    return in.requireMemory(findTethers(sheet));
}

LooseSheet readSheet(Reader& in, const WorldCore& world) {
    const WorldState& state = world.state;
    in.floats = Floats::Finite;
    auto def = read<SoftBodyDef>(in);
    in.floats = Floats::Any;
    const auto saved = read<SavedSheet>(in);
    in.require(def.vertices.empty() && def.indices.empty() && def.pinned.empty() && def.attachments.empty(),
               "a soft body's settings have arrays");
    def.vertices = saved.vertices.items;
    def.indices = saved.indices.items;
    if (!in.require(checkSoftBody(def, state.rigid.bodies)) || !checkVertices(in, saved))
        return {};
    const Allocator memory = state.memoryFor(MemoryUse::SoftBodies);
    Result<LooseSheet> made =
        makeUnplacedSheet(def, weave(def.vertices, def.indices, saved.welds.items, memory), memory);
    if (!made) {
        in.require(made.error());
        return {};
    }
    Sheet& sheet = **made;
    placeNodes(sheet, saved);
    if (!addSavedHolds(in, sheet, saved.holds.items, state.rigid.bodies))
        return {};
    sheet.substeps = max(sheet.substeps, leastSubsteps(sheet, state.settings));
    sheet.refresh(world.softSolver.kernels(), state.settings.seconds);
    return std::move(*made);
}

void writeSheetCache(Writer& out, const Sheet& sheet) {
    Buffer<AimedNode> aimed(out.allocator());
    for (uint32_t node = 0; sheet.inRange && node < sheet.fabric->nodeCount(); ++node) {
        const Node plain{fromApi(sheet.vertexVelocities[sheet.fabric->vertexOf[node]]), 0};
        const bool held = sheet.positions[node].w == 0;
        using Bits = std::array<uint32_t, 4>;
        if ((held || std::bit_cast<Bits>(plain) != std::bit_cast<Bits>(sheet.velocities[node])) &&
            !aimed.tryPush({node, held, sheet.velocities[node]}))
            return out.refuse();
    }
    writeAs(out, "cache",
            SavedSheetCache{sheet, sheet.calmTime, sheet.surroundings, sheet.hash, sheet.calmPlaces, aimed});
}

bool isSoundMotion(const SheetMotion& motion, const StepSettings& settings) {
    const float substeps = motion.lastSubstep == 0 ? 1 : settings.seconds / motion.lastSubstep;
    return motion.substeps >= 1 && motion.substeps <= limits::maxSubsteps && substeps > 0.5f &&
           substeps < 4 * limits::maxSubsteps && min(min(motion.easyTime, motion.heaviestLoad), motion.fastest) >= 0 &&
           motion.impact.restitution >= 0 && motion.impact.restitution <= 1 &&
           lengthSquared(motion.impact.normal) < 1.01f;
}

void readSheetCache(Reader& in, Sheet& sheet, const StepSettings& settings) {
    const auto saved = read<SavedSheetCache>(in);
    in.require(isSoundMotion(saved.motion, settings) && saved.calmTime >= 0,
               "a soft body has a value that is out of range");
    if (!in.require(saved.calmPlaces.items.size() == sheet.calmPlaces.size(), "a soft body miscounts its clusters"))
        return;
    const Double3 origin = sheet.origin;
    static_cast<SheetMotion&>(sheet) = saved.motion;
    sheet.origin = origin;
    sheet.calmTime = saved.calmTime;
    sheet.surroundings = saved.surroundings;
    sheet.hash = saved.hash;
    sheet.calmPlaces.copyFrom(saved.calmPlaces.items);
    for (const AimedNode& aimed : saved.aimedNodes.items) {
        if (!in.require(aimed.node < sheet.fabric->nodeCount() && isWithin(aimed.velocity.xyz, fastestNode),
                        "a node or its velocity is out of range"))
            return;
        sheet.positions[aimed.node].w = aimed.held ? 0 : sheet.freeInverseMass(aimed.node);
        sheet.velocities[aimed.node] = aimed.velocity;
    }
}

}  // namespace

void writeSoftBodies(Writer& out, const WorldState& state) {
    const Sheets& sheets = state.sheets;
    writeSlots(
        out, {DifferenceKind::SoftBody, "softBodies"}, sheets.slotCount(), sheets.freeSlots(),
        [&](uint32_t slot) {
            return SlotState{sheets.at(slot) != nullptr, sheets.idOf(slot).generation};
        },
        [&](uint32_t slot) { writeSheet(out, *sheets.at(slot)); });
}

void readSoftBodies(Reader& in, WorldCore& world) {
    Sheets& sheets = world.state.sheets;
    const auto append = [&](uint32_t slot, SlotState state) {
        LooseSheet sheet = state.live ? readSheet(in, world) : LooseSheet{};
        if (!in.requireMemory(sheets.reserveOneMore()))
            return;
        sheets.add(std::move(sheet));
        sheets.setGeneration(slot, state.generation);
    };
    readSlots(in, limits::maxBodies, append, [&](uint32_t slot) { sheets.remove(slot); });
}

void writeSoftCaches(Writer& out, const WorldState& state) {
    state.sheets.forEach([&](uint32_t slot, const Sheet& sheet) {
        const size_t start = out.size();
        writeSheetCache(out, sheet);
        noteOwner(out, start, DifferenceKind::SoftBody, slot, state.sheets.idOf(slot).generation);
    });
}

void readSoftCaches(Reader& in, WorldCore& world) {
    world.state.sheets.forEach([&](uint32_t, Sheet& sheet) { readSheetCache(in, sheet, world.state.settings); });
}

}  // namespace keel::detail::saving

// The sections of a save. docs/saves.md has their layouts.
//
// A reader fills a world that is new but for the sections before its own, in the order here. It checks all that it
// reads before using it. If it fails, the world is fit only to be destroyed.
#pragma once

#include "world/saves/container.hpp"
#include "world/saves/slots.hpp"
#include "world/saves/state_fields.hpp"
#include "world/world_core.hpp"

namespace keel::detail::saving {

inline constexpr FileKind saveKind{"KEELSAVE", "save", saveFormatVersion};

// What defines the world. These leave it with no boxes, trees or pairs.

void writeSettings(Writer& out, const WorldState& state);
/// Fills in the definition of the world that is to be made, and returns its count of steps.
uint64_t readSettings(Reader& in, WorldDef& def);
void writeShapes(Writer& out, const WorldState& state);
void readShapes(Reader& in, WorldCore& world);
void writeBodies(Writer& out, const WorldState& state);
void readBodies(Reader& in, WorldCore& world);
void writeWaters(Writer& out, const WorldState& state);
void readWaters(Reader& in, WorldCore& world);
void writeJoints(Writer& out, const WorldState& state);
void readJoints(Reader& in, WorldCore& world);
void writeSoftBodies(Writer& out, const WorldState& state);
void readSoftBodies(Reader& in, WorldCore& world);
void writeEvents(Writer& out, const WorldState& state);
void readEvents(Reader& in, WorldCore& world);

// Then either what a world needs to build its caches afresh,

void writeTouches(Writer& out, const WorldState& state);
void rebuildFromTouches(Reader& in, WorldCore& world);

// or the caches themselves.

void writeBodyCaches(Writer& out, const WorldState& state);
void readBodyCaches(Reader& in, WorldCore& world);
void writeTrees(Writer& out, const WorldState& state);
void readTrees(Reader& in, WorldCore& world);
void writePairs(Writer& out, const WorldState& state);
void readPairs(Reader& in, WorldCore& world);
void writeJointCaches(Writer& out, const WorldState& state);
void readJointCaches(Reader& in, WorldCore& world);
void writeSoftCaches(Writer& out, const WorldState& state);
void readSoftCaches(Reader& in, WorldCore& world);

enum class Role : uint8_t {
    Definition,
    Rebuilding,  ///< Read only in place of the caches.
    Cache,
};

struct SectionCodec {
    Tag tag;
    const char* name;  ///< For errors.
    Role role;
    void (*write)(Writer&, const WorldState&);
    void (*read)(Reader&, WorldCore&);  ///< Null for the settings, which come before there is a world.
};

inline constexpr SectionCodec saveSections[] = {
    {"WRLD", "the save's settings", Role::Definition, writeSettings, nullptr},
    {"SHAP", "the save's shapes", Role::Definition, writeShapes, readShapes},
    {"BODY", "the save's bodies", Role::Definition, writeBodies, readBodies},
    {"WATR", "the save's waters", Role::Definition, writeWaters, readWaters},
    {"JOIN", "the save's joints", Role::Definition, writeJoints, readJoints},
    {"SOFT", "the save's soft bodies", Role::Definition, writeSoftBodies, readSoftBodies},
    {"EVNT", "the save's events", Role::Definition, writeEvents, readEvents},
    {"TOUC", "the save's touches", Role::Rebuilding, writeTouches, rebuildFromTouches},
    {"body", "the save's caches of bodies", Role::Cache, writeBodyCaches, readBodyCaches},
    {"tree", "the save's trees", Role::Cache, writeTrees, readTrees},
    {"pair", "the save's pairs", Role::Cache, writePairs, readPairs},
    {"join", "the save's caches of joints", Role::Cache, writeJointCaches, readJointCaches},
    {"soft", "the save's caches of soft bodies", Role::Cache, writeSoftCaches, readSoftCaches}};

/// Appends a section's bytes. Numbers in a cache are made finite, so that a body which has blown up spoils no save.
void writeSection(Writer& out, const SectionCodec& section, const WorldState& state);
/// Writes a whole save into an empty writer, in Keel's floating-point mode.
Status writeSave(Writer& out, const WorldState& state);

/// A byte for its kind, and its fields.
JointDef readJointDef(Reader& in);

/// Whether two slots may be a pair's A and B, for all but the game's filter.
bool mayBePair(const RigidState& rigid, uint32_t a, uint32_t b);

/// To within the drift of stepping.
inline bool isUnit(const Rotation& rotation) { return abs(dot(rotation, rotation) - 1) < 1e-3f; }

/// m. No part of a body or joint in a world lies further out.
inline constexpr double furthestPlace = limits::maxCoordinate + 8.0 * limits::maxShapeSize;

}  // namespace keel::detail::saving

/// The way from a `World` to what it holds.
struct keel::detail::SaveAccess {
    static WorldCore& coreOf(const World& world) { return *world.core_; }
};

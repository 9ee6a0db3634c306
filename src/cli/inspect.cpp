// `keel info` and `keel diff`.
#include "cli/input.hpp"

#include <keel/saves.hpp>

#include <fmt/format.h>

#include <map>

namespace keel::cli {
namespace {

using Tally = std::map<std::string_view, std::uint32_t>;

/// As in "3 (2 box, 1 sphere)".
void printTally(std::string_view name, const Tally& tally) {
    std::uint32_t total = 0;
    std::string kinds;
    for (const auto& [kind, count] : tally) {
        total += count;
        kinds += fmt::format("{}{} {}", kinds.empty() ? " (" : ", ", count, kind);
    }
    printField(name, fmt::format("{}{}{}", total, kinds, kinds.empty() ? "" : ")"));
}

std::string_view roleOf(const BodyView& body) {
    if (body.sensor())
        return body.water() ? "water" : "sensor";
    return nameOf(body.type());
}

void printContents(const World& world) {
    Tally shapes;
    Tally bodies;
    Tally joints;
    world.forEachShape([&](ShapeId id) { ++shapes[nameOf(world.geometryOf(id)->type())]; });
    world.forEachBody([&](BodyId id) { ++bodies[roleOf(world.body(id))]; });
    world.forEachJoint([&](JointId id) { ++joints[nameOf(world.jointInfo(id)->type)]; });

    const WorldDef def = world.definition();
    printField("gravity", fmt::format("{} {} {}", def.gravity.x, def.gravity.y, def.gravity.z));
    printField("step rate", fmt::format("{}", def.stepRate));
    printField("substeps", def.substeps);
    printField("step", world.stepCount());
    printTally("shapes", shapes);
    printTally("bodies", bodies);
    printField("awake", world.awakeBodyCount());
    printTally("joints", joints);
    printField("soft bodies", world.softBodyCount());
    printField("hash", hashText(world.hash()));
}

void printVersions(std::uint32_t format, std::uint32_t simulation) {
    printField("format version", format);
    printField("simulation version", simulation);
}

void printReplay(const Replay& replay) {
    const ReplayInfo info = replay.info();
    printField("kind", "replay");
    printVersions(info.formatVersion, info.simulationVersion);
    printField("recorded steps", replay.length());
    printField("recorded calls", info.calls);
    printField("recorded restores", info.restores);
    printField("cut short", info.cutShort ? "yes" : "no");
    if (!replay.hashes().empty())
        printField("last hash", hashText(replay.hashes().back().hash));
    printContents(replay.world());
}

void printScene(const World& world, const io::GltfScene& scene) {
    printField("kind", "glTF");
    printField("nodes", scene.nodes.size());
    printField("warnings", scene.warnings.size());
    printContents(world);
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        const std::uint32_t node = scene.bodyNodes[i];
        const std::string source =
            node == noIndex ? "" : fmt::format(", node {} {}", node, inQuotes(scene.nodes[node].name));
        printField(fmt::format("body {}", scene.bodies[i].index),
                   fmt::format("{}{}", roleOf(world.body(scene.bodies[i])), source));
    }
}

}  // namespace

ExitCode infoCommand(const Arguments& arguments) {
    const Input input = readInput(arguments.file);
    if (input.kind == InputKind::Replay) {
        printReplay(loadReplay(input, arguments));
        return ExitCode::Success;
    }
    const LoadedWorld loaded = loadWorld(input, arguments);
    if (loaded.scene) {
        printScene(loaded.world, *loaded.scene);
    } else {
        const SaveInfo info = orFail(inspectSave(input.bytes), ExitCode::BadInput, input.path);
        printField("kind", "save");
        printVersions(info.formatVersion, info.simulationVersion);
        printContents(loaded.world);
    }
    return ExitCode::Success;
}

ExitCode diffCommand(const Arguments& arguments) {
    const LoadedWorld a = loadWorld(readInput(arguments.file), arguments);
    const LoadedWorld b = loadWorld(readInput(arguments.otherFile), arguments);
    const std::optional<Difference> found = orFail(diff(a.world, b.world), ExitCode::Stopped);
    if (!found) {
        printField("agrees", "the two worlds have the same state, bit for bit");
        return ExitCode::Success;
    }
    printField("differs", found->message);
    const std::uint32_t node =
        a.scene && found->kind == DifferenceKind::Body ? a.scene->nodeOf({found->index, found->generation}) : noIndex;
    if (node != noIndex)
        printField("node", fmt::format("{} {}", node, inQuotes(a.scene->nodes[node].name)));
    return ExitCode::Differs;
}

}  // namespace keel::cli

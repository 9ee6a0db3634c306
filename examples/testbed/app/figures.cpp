#include "app/panels.hpp"

#include "engines/keel_engine.hpp"

#include <fmt/format.h>
#include <imgui.h>

namespace keel::testbed {
namespace {

void row(const char* label, const std::string& value) {
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(value.c_str()).x);
    ImGui::TextUnformatted(value.c_str());
}

void countRow(const char* label, std::uint64_t count) { row(label, std::to_string(count)); }

void layOutTimes(const StepProfile& profile) {
    double total = 0;
    for (const auto& [name, seconds] : bench::stageTimesOf(profile)) {
        row(name, fmt::format("{:.3f} ms", 1000 * seconds));
        total += seconds;
    }
    row("whole step", fmt::format("{:.3f} ms", 1000 * total));
    row("frame", fmt::format("{:.1f} ms", 1000 / ImGui::GetIO().Framerate));
}

void layOutCounters(const StepCounters& counters) {
    countRow("pairs", counters.pairs);
    countRow("new pairs", counters.newPairs);
    countRow("active pairs", counters.activePairs);
    countRow("contact patches", counters.patches);
    countRow("islands", counters.islands);
    countRow("largest island", counters.largestIsland);
    countRow("fast bodies", counters.fastBodies);
    countRow("soft vertices", counters.softVertices);
}

void layOutMemory(const MemoryStats& memory) {
    const auto bytesRow = [](const char* label, std::uint64_t bytes) {
        row(label, fmt::format("{:.2f} MB", static_cast<double>(bytes) / 1e6));
    };
    bytesRow("world", memory.bytes - memory.snapshotBytes);
    bytesRow("snapshots", memory.snapshotBytes);
    bytesRow("peak", memory.peakBytes);
    countRow("allocations", memory.allocations);
}

}  // namespace

void layOutFigures(const World& world) {
    row("hash", fmt::format("{:016x}", world.hash()));
    countRow("bodies", world.bodyCount());
    countRow("awake", world.awakeBodyCount());
    countRow("joints", world.jointCount());
    countRow("soft bodies", world.softBodyCount());
    row("threads", fmt::format("{}, {}", world.definition().threads, nameOf(world.simd())));
    if (ImGui::CollapsingHeader("Time", ImGuiTreeNodeFlags_DefaultOpen))
        layOutTimes(world.profile());
    if (ImGui::CollapsingHeader("Work", ImGuiTreeNodeFlags_DefaultOpen))
        layOutCounters(world.counters());
    if (ImGui::CollapsingHeader("Memory", ImGuiTreeNodeFlags_DefaultOpen))
        layOutMemory(world.memoryStats());
}

}  // namespace keel::testbed

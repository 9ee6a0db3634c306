#include "app/panels.hpp"

#include <imgui.h>

namespace keel::testbed {
namespace {

constexpr float margin = 8;  // Pixels.
constexpr float scenesWidth = 180;
constexpr float figuresWidth = 220;
constexpr float timelineHeight = 60;

/// `pivot` is the part of the panel that goes at `place`, from 0 to 1 each way. A height of 0 fits the contents.
void beginPanel(const char* name, ImVec2 place, ImVec2 pivot, ImVec2 size, float greatestHeight) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSizeConstraints({size.x, size.y}, {size.x, greatestHeight});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
}

void commandButton(Viewer& viewer, const char* label, Command command) {
    if (ImGui::Button(label))
        viewer.perform(command);
    ImGui::SameLine();
}

void layOutTimeline(Viewer& viewer) {
    commandButton(viewer, viewer.paused ? "Play ###pause" : "Pause###pause", Command::TogglePause);
    ImGui::PushButtonRepeat(true);
    commandButton(viewer, "<", Command::StepBack);
    commandButton(viewer, ">", Command::StepForward);
    ImGui::PopButtonRepeat();
    commandButton(viewer, "Restart", Command::Restart);
    commandButton(viewer, "Fit", Command::Fit);
    ImGui::SetNextItemWidth(110);
    ImGui::SliderFloat("##speed", &viewer.speed, 0.05f, 4, "speed %.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);

    const Timeline& timeline = viewer.timeline();
    const ImU64 first = timeline.first();
    const ImU64 last = timeline.last();
    ImU64 step = timeline.now();
    ImGui::SameLine();
    ImGui::TextDisabled("%s%.2f s", timeline.isReplay() ? "replay, " : "",
                        static_cast<double>(step) / viewer.world().stepRate());
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##step", ImGuiDataType_U64, &step, &first, &last, "step %llu"))
        viewer.seek(step);
}

void layOutOverlays(Overlays& overlays) {
    if (!ImGui::CollapsingHeader("Overlays", ImGuiTreeNodeFlags_DefaultOpen))
        return;
    for (std::size_t i = 0; const auto& [name, isOn] : overlayNames) {
        if (i++ % 2 == 1)
            ImGui::SameLine(figuresWidth / 2);
        ImGui::Checkbox(name, &(overlays.*isOn));
    }
}

void layOutKeys() {
    if (ImGui::CollapsingHeader("Keys"))
        ImGui::TextUnformatted("left    drag, or orbit\n"
                               "right   orbit\n"
                               "middle  pan (or shift-left)\n"
                               "wheel   zoom\n"
                               "B       shoot a ball\n"
                               "G       put a walker there\n"
                               "WASD    drive, walk or fly\n"
                               "space   brake, or jump\n"
                               "C       crouch\n"
                               "P , .   pause, back, on\n"
                               "R F     restart, fit\n"
                               "H       hide the panels");
}

void layOutMessages(Viewer& viewer) {
    ImGui::PushTextWrapPos();
    if (!viewer.error.empty()) {
        ImGui::TextColored({1, 0.5f, 0.45f, 1}, "%s", viewer.error.c_str());
        if (ImGui::SmallButton("Dismiss"))
            viewer.error.clear();
    }
    const std::vector<std::string>& warnings = viewer.timeline().stage().warnings;
    if (!warnings.empty() &&
        ImGui::TreeNodeEx("warnings", ImGuiTreeNodeFlags_DefaultOpen, "Warnings: %zu", warnings.size())) {
        for (const std::string& warning : warnings)
            ImGui::TextColored({1, 0.85f, 0.45f, 1}, "%s", warning.c_str());
        ImGui::TreePop();
    }
    ImGui::PopTextWrapPos();
}

/// Returns the one that was chosen, if any.
std::string layOutVariants(std::string_view name, std::size_t count) {
    std::string chosen;
    ImGui::TextDisabled("  world");
    for (std::size_t variant = 1; variant <= count; ++variant) {
        ImGui::SameLine();
        if (ImGui::SmallButton(std::to_string(variant).c_str()))
            chosen = std::string(name) + ":" + std::to_string(variant);
    }
    return chosen;
}

}  // namespace

std::string Panels::layOut(Viewer& viewer) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float fullHeight = screen.y - 2 * margin;
    const float middleLeft = scenesWidth + 2 * margin;
    const float middleWidth = std::max(screen.x - middleLeft - figuresWidth - 2 * margin, 100.0f);

    beginPanel("Scenes", {margin, margin}, {0, 0}, {scenesWidth, 0}, fullHeight);
    std::string chosen = scenes(viewer);
    ImGui::End();

    beginPanel("Timeline", {middleLeft, screen.y - margin}, {0, 1}, {middleWidth, timelineHeight}, timelineHeight);
    layOutTimeline(viewer);
    ImGui::End();

    beginPanel("Figures", {screen.x - margin, margin}, {1, 0}, {figuresWidth, 0}, fullHeight);
    layOutFigures(viewer.world());
    layOutOverlays(viewer.overlays);
    layOutKeys();
    ImGui::End();

    if (!viewer.error.empty() || !viewer.timeline().stage().warnings.empty()) {
        beginPanel("Messages", {middleLeft, margin}, {0, 0}, {middleWidth, 0}, screen.y / 4);
        layOutMessages(viewer);
        ImGui::End();
    }
    return chosen;
}

float Panels::clearShareOf(float width) { return std::max(1 - 2 * figuresWidth / width, 0.5f); }

std::string Panels::scenes(const Viewer& viewer) {
    std::string chosen;
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputTextWithHint("##path", "Path, then Enter", path_.data(), path_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue))
        chosen = path_.data();

    const std::string_view current = entryName(viewer.scene());
    std::string_view group;
    bool isOpen = false;
    for (const Entry& entry : catalogue()) {
        if (std::exchange(group, entry.group) != entry.group)
            isOpen = ImGui::CollapsingHeader(std::string(group).c_str(), ImGuiTreeNodeFlags_DefaultOpen);
        if (!isOpen)
            continue;
        if (ImGui::Selectable(std::string(entry.name).c_str(), entry.name == current))
            chosen = entry.name;
        if (ImGui::IsItemHovered())
            ImGui::SetTooltip("%s", std::string(entry.summary).c_str());
        if (const std::size_t count = viewer.timeline().stage().variantCount; entry.name == current && count > 1)
            chosen += layOutVariants(entry.name, count);
    }
    return chosen;
}

}  // namespace keel::testbed

#include "app/window.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>

namespace keel::testbed {
namespace {

struct Binding {
    int key;
    Command command;
    bool repeats = false;
};

constexpr Binding bindings[] = {{GLFW_KEY_P, Command::TogglePause},
                                {GLFW_KEY_PERIOD, Command::StepForward, true},
                                {GLFW_KEY_COMMA, Command::StepBack, true},
                                {GLFW_KEY_R, Command::Restart},
                                {GLFW_KEY_F, Command::Fit},
                                {GLFW_KEY_B, Command::Shoot, true},
                                {GLFW_KEY_G, Command::PlaceWalker}};

[[noreturn]] void failToOpen() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string message = std::string("cannot open a window with OpenGL 3.3: ") +
                                (reason != nullptr ? reason : "no reason was given") +
                                ". Without a display, run under xvfb-run";
    glfwTerminate();
    throw std::runtime_error(message);
}

Window& ownerOf(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

void startImGui(GLFWwindow* window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 5;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.09f, 0.11f, 0.14f, 0.88f};
    style.Colors[ImGuiCol_TextDisabled] = {0.62f, 0.66f, 0.72f, 1};
    ImGui_ImplGlfw_InitForOpenGL(window, true);  // It passes events on to the callbacks that are already set.
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

}  // namespace

Window::Window(int width, int height, bool visible) {
    if (glfwInit() == GLFW_FALSE)
        failToOpen();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    window_ = glfwCreateWindow(width, height, "Keel", nullptr, nullptr);
    if (window_ == nullptr)
        failToOpen();
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int, int action, int) { ownerOf(w).onKey(key, action); });
    glfwSetScrollCallback(window_, [](GLFWwindow* w, double, double notches) {
        ownerOf(w).events_.devices.wheel += ImGui::GetIO().WantCaptureMouse ? 0 : static_cast<float>(notches);
    });
    glfwSetDropCallback(window_,
                        [](GLFWwindow* w, int, const char** paths) { ownerOf(w).events_.droppedPath = paths[0]; });
    startImGui(window_);
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

bool Window::isClosing() const { return glfwWindowShouldClose(window_) == GLFW_TRUE; }

Window::Size Window::size() const {
    Size size;
    glfwGetFramebufferSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

void Window::setTitle(const std::string& title) const { glfwSetWindowTitle(window_, title.c_str()); }

Window::Events Window::beginFrame() {
    glfwPollEvents();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    events_.devices = readDevices();
    events_.seconds = ImGui::GetIO().DeltaTime;
    tappedKeys_.clear();
    return std::exchange(events_, {});
}

void Window::drawPanels() const {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::dropPanels() const { ImGui::EndFrame(); }

void Window::show() const { glfwSwapBuffers(window_); }

void Window::onKey(int key, int action) {
    if (action == GLFW_RELEASE || ImGui::GetIO().WantTextInput)
        return;
    tappedKeys_.push_back(key);
    for (const Binding& binding : bindings)
        if (binding.key == key && (action == GLFW_PRESS || binding.repeats))
            events_.devices.commands.push_back(binding.command);
    if (key == GLFW_KEY_H && action == GLFW_PRESS)
        events_.togglesPanels = !events_.togglesPanels;
    if (key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window_, GLFW_TRUE);
}

Devices Window::readDevices() {
    const ImGuiIO& io = ImGui::GetIO();
    const auto isDown = [&](int key) {
        return !io.WantTextInput &&
               (glfwGetKey(window_, key) == GLFW_PRESS || std::ranges::count(tappedKeys_, key) > 0);
    };
    const auto axis = [&](int more, int less) { return (isDown(more) ? 1.0f : 0.0f) - (isDown(less) ? 1.0f : 0.0f); };
    const auto isHeld = [&](ImGuiMouseButton button) { return !io.WantCaptureMouse && ImGui::IsMouseDown(button); };

    double x = 0;
    double y = 0;
    glfwGetCursorPos(window_, &x, &y);
    Devices devices = std::move(events_.devices);
    devices.pointer = {2 * static_cast<float>(x) / std::max(io.DisplaySize.x, 1.0f) - 1,
                       1 - 2 * static_cast<float>(y) / std::max(io.DisplaySize.y, 1.0f)};
    devices.primary = isHeld(ImGuiMouseButton_Left) && !io.KeyShift;
    devices.orbits = isHeld(ImGuiMouseButton_Right);
    devices.pans = isHeld(ImGuiMouseButton_Middle) || (isHeld(ImGuiMouseButton_Left) && io.KeyShift);
    devices.controls = {.forward = axis(GLFW_KEY_W, GLFW_KEY_S),
                        .right = axis(GLFW_KEY_D, GLFW_KEY_A),
                        .jump = isDown(GLFW_KEY_SPACE),
                        .crouch = isDown(GLFW_KEY_C)};
    return devices;
}

}  // namespace keel::testbed

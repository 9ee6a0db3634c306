#pragma once

#include "draw/gl.hpp"
#include "play/viewer.hpp"

#include <string>
#include <vector>

namespace keel::testbed {

/// A GLFW window, with its OpenGL context and Dear ImGui's. There may be one at a time.
class Window {
public:
    /// Throws std::runtime_error if there is no display, or no OpenGL 3.3.
    Window(int width, int height, bool visible);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    struct Size {
        int width = 0;
        int height = 0;
    };

    /// What has happened since the last frame, less what the panels took.
    struct Events {
        Devices devices{};
        double seconds = 0;
        bool togglesPanels = false;
        std::string droppedPath{};
    };

    bool isClosing() const;
    /// In pixels; at least one each way.
    Size size() const;
    void setTitle(const std::string& title) const;

    /// Panels may be laid out after this.
    Events beginFrame();
    /// One of these ends their frame. The first draws them on what is bound.
    /// @{
    void drawPanels() const;
    void dropPanels() const;
    /// @}
    void show() const;

private:
    void onKey(int key, int action);
    Devices readDevices();

    GLFWwindow* window_ = nullptr;
    Events events_;
    std::vector<int> tappedKeys_;  // Pressed since the last frame, though perhaps let go again.
};

}  // namespace keel::testbed

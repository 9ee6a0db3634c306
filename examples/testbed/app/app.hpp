#pragma once

#include "app/options.hpp"
#include "app/panels.hpp"
#include "app/window.hpp"
#include "draw/renderer.hpp"

#include <filesystem>
#include <memory>

namespace keel::testbed {

/// A window that shows one scene at a time. Its calls throw std::runtime_error.
class App {
public:
    explicit App(const Options& options);

    /// Until the window is closed.
    void run(const std::string& scene);
    /// Prints a line with the step and the hash.
    void takeScreenshot(const std::string& scene, const std::filesystem::path& file);

private:
    /// If that fails, the present scene stays.
    void open(const std::string& scene);
    /// As `open`, with the command line's view and overlays.
    void start(const std::string& scene, std::uint64_t steps);
    void switchTo(const std::string& scene, bool keepsView);
    void fitCanvas();
    void shapeToWindow(Camera& camera) const;
    void drawScene();

    const Options& options_;
    Window window_;
    std::unique_ptr<Viewer> viewer_;  // Before the renderer, which holds its geometry.
    Renderer renderer_;
    std::optional<Canvas> canvas_;
    Panels panels_;
    bool showsPanels_;
};

}  // namespace keel::testbed

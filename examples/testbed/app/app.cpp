#include "app/app.hpp"

#include "play/framing.hpp"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <fstream>

namespace keel::testbed {
namespace {

void writePng(const std::filesystem::path& file, const Canvas& canvas) {
    std::ofstream stream(file, std::ios::binary);
    const auto write = [](void* out, void* bytes, int count) {
        static_cast<std::ofstream*>(out)->write(static_cast<const char*>(bytes), count);
    };
    stbi_flip_vertically_on_write(1);
    const int encoded =
        stbi_write_png_to_func(write, &stream, canvas.width(), canvas.height(), 3, canvas.pixels().data(), 0);
    if (encoded == 0 || !stream.flush())
        throw std::runtime_error(fmt::format("cannot write {}", file.string()));
}

}  // namespace

App::App(const Options& options)
    : options_(options), window_(options.width, options.height, options.screenshot.empty()),
      showsPanels_(options.showsPanels) {
    fitCanvas();
}

void App::run(const std::string& scene) {
    start(scene, options_.steps.value_or(0));
    viewer_->paused = viewer_->paused || options_.startsPaused;
    while (!window_.isClosing()) {
        const Window::Events events = window_.beginFrame();
        fitCanvas();
        showsPanels_ = showsPanels_ != events.togglesPanels;
        shapeToWindow(viewer_->camera);
        viewer_->update(events.devices, events.seconds);
        const std::string chosen = showsPanels_ ? panels_.layOut(*viewer_) : "";
        drawScene();
        window_.drawPanels();
        canvas_->copyToWindow();
        window_.show();

        if (!chosen.empty() || !events.droppedPath.empty())
            switchTo(chosen.empty() ? events.droppedPath : chosen, false);
        else if (viewer_->takeRestart())
            switchTo(viewer_->scene(), true);
    }
}

void App::takeScreenshot(const std::string& scene, const std::filesystem::path& file) {
    start(scene, options_.steps.value_or(viewpointOf(entryName(scene)).steps));
    if (!viewer_->error.empty())
        throw std::runtime_error(viewer_->error);
    drawScene();
    // Panels find their sizes over their first frames.
    for (int framesLeft = showsPanels_ ? 3 : 0; framesLeft > 0; --framesLeft) {
        window_.beginFrame();
        panels_.layOut(*viewer_);
        framesLeft == 1 ? window_.drawPanels() : window_.dropPanels();
    }
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw std::runtime_error(fmt::format("OpenGL failed with error {:#x}", error));
    writePng(file, *canvas_);
    fmt::print("{}: step {}, hash {:016x}\n", file.string(), viewer_->timeline().now(), viewer_->world().hash());
}

void App::open(const std::string& scene) {
    Camera screen;
    shapeToWindow(screen);
    auto viewer = std::make_unique<Viewer>(scene, options_.stage, screen);
    renderer_.forgetGeometry();
    viewer_ = std::move(viewer);
    window_.setTitle("Keel: " + viewer_->scene());
    for (const std::string& warning : viewer_->timeline().stage().warnings)
        fmt::print(stderr, "warning: {}\n", warning);
}

void App::start(const std::string& scene, std::uint64_t steps) {
    open(scene);
    for (const OverlayName& overlay : overlayNames)
        viewer_->overlays.*overlay.isOn |= options_.overlays.*overlay.isOn;
    if (const std::vector<float>& view = options_.view; !view.empty()) {
        viewer_->camera.setAngles(view[0], view[1]);
        viewer_->camera.distance *= view.size() > 2 ? view[2] : 1;
    }
    viewer_->run(steps);
}

void App::switchTo(const std::string& scene, bool keepsView) {
    const Camera camera = viewer_->camera;
    const Overlays overlays = viewer_->overlays;
    const bool paused = viewer_->paused;
    const float speed = viewer_->speed;
    try {
        open(scene);
    } catch (const std::runtime_error& failure) {
        viewer_->error = failure.what();
        return;
    }
    if (!keepsView)
        return;
    const Pos3 target = viewer_->timeline().subject() ? viewer_->camera.target : camera.target;
    viewer_->camera = camera;
    viewer_->camera.target = target;
    viewer_->overlays = overlays;
    viewer_->paused = paused;
    viewer_->speed = speed;
}

void App::fitCanvas() {
    const Window::Size size = window_.size();
    if (!canvas_ || canvas_->width() != size.width || canvas_->height() != size.height)
        canvas_.emplace(size.width, size.height);
}

void App::shapeToWindow(Camera& camera) const {
    const auto width = static_cast<float>(canvas_->width());
    camera.aspect = width / static_cast<float>(canvas_->height());
    camera.clearShare = showsPanels_ ? Panels::clearShareOf(width) : 1;
}

void App::drawScene() {
    renderer_.draw(pictureOf(*viewer_), *canvas_);
    canvas_->resolve();
}

}  // namespace keel::testbed

#include "play/viewer.hpp"

#include "play/framing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace keel::testbed {

template <class Work>
void Viewer::attempt(Work work) {
    try {
        work();
    } catch (const std::runtime_error& failure) {
        error = failure.what();
        paused = true;
        input_ = {};
    }
    follow();
}

Viewer::Viewer(std::string scene, const StageOptions& options, const Camera& screen)
    : camera(screen), scene_(std::move(scene)), timeline_(openStage(scene_, options)), followed_(timeline_.subject()),
      followedAt_(world().body(followed_).position()) {
    const Viewpoint viewpoint = viewpointOf(entryName(scene_));
    // A game often starts recording before it builds its level.
    const bool looksAhead = timeline_.isReplay();
    if (looksAhead)
        run(1);
    frame(camera, world(), viewpoint);
    if (looksAhead)
        attempt([&] { timeline_.seek(0); });
    overlays.joints = viewpoint.showsJoints;
}

void Viewer::update(const Devices& devices, double seconds) {
    point(devices);
    steer(devices.controls, seconds);
    for (const Command command : devices.commands)
        perform(command);
    attempt([&] { advance(seconds); });
}

void Viewer::perform(Command command) {
    switch (command) {
    case Command::TogglePause:
        paused = !paused;
        return;
    case Command::StepForward:
        paused = true;
        return timeline_.now() < timeline_.last() ? seek(timeline_.now() + 1) : run(1);
    case Command::StepBack:
        return seek(std::max<std::uint64_t>(timeline_.now(), 1) - 1);
    case Command::Restart:
        wantsRestart_ = true;
        return;
    case Command::Fit:
        return fit(camera, world());
    case Command::Shoot:
        input_.shot = aim();
        return;
    case Command::PlaceWalker:
        if (const std::optional<Hit> hit = world().castRay(camera.rayThrough(pointer_)))
            input_.walkerStart = hit->point + hit->normal * 0.35f;
        return;
    }
}

void Viewer::run(std::uint64_t steps) {
    attempt([&] {
        for (std::uint64_t i = 0; i < steps; ++i)
            step();
    });
}

void Viewer::seek(std::uint64_t step) {
    paused = true;
    fraction_ = 1;
    input_ = {.controls = input_.controls};
    attempt([&] { timeline_.seek(step); });
}

void Viewer::point(const Devices& devices) {
    const bool isPressed = devices.primary && !wasPrimary_;
    if (isPressed && !timeline_.isReplay()) {
        input_.grab = Grab::along(world(), camera.rayThrough(devices.pointer));
        if (input_.grab)
            grabDepth_ = dot(input_.grab->target - camera.eye(), camera.forward());
    }
    if (!devices.primary)
        input_.grab.reset();

    if (devices.pans)
        camera.pan(pointer_, devices.pointer);
    else if (devices.orbits || (devices.primary && wasPrimary_ && !input_.grab))
        camera.orbit(pointer_, devices.pointer);

    if (input_.grab) {
        grabDepth_ *= std::pow(1.06f, devices.wheel);
        input_.grab->target = camera.eye() + camera.directionThrough(devices.pointer) * grabDepth_;
    } else {
        camera.zoom(devices.wheel);
    }
    pointer_ = devices.pointer;
    wasPrimary_ = devices.primary;
}

/// The script runs until the first key. With nothing to steer, the keys move the camera.
void Viewer::steer(Controls controls, double seconds) {
    controls.facing = cross({0, 1, 0}, camera.right());
    if (!timeline_.takesControls()) {
        const Vec3 way = controls.facing * controls.forward + camera.right() * controls.right;
        camera.target = camera.target + way * (camera.distance * static_cast<float>(seconds));
    } else if (input_.controls || controls.forward != 0 || controls.right != 0 || controls.jump || controls.crouch) {
        input_.controls = controls;
    }
}

/// A scene that is too heavy slows down, so that the window still answers.
void Viewer::advance(double seconds) {
    fraction_ = 1;
    if (paused)
        return;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(30);
    dueSteps_ += std::min(seconds, 0.25) * speed * world().stepRate();
    double whole = 0;
    dueSteps_ = std::modf(dueSteps_, &whole);
    for (auto steps = static_cast<int>(whole); steps > 0; --steps) {
        step();
        if (std::chrono::steady_clock::now() > deadline)
            break;
    }
    paused = timeline_.isReplay() && timeline_.now() == timeline_.last();
    fraction_ = static_cast<float>(dueSteps_);
}

void Viewer::step() {
    timeline_.step(input_);
    input_.shot.reset();
    input_.walkerStart.reset();
}

void Viewer::follow() {
    const BodyId subject = timeline_.subject();
    const Pos3 position = world().body(subject).interpolatedPose(fraction()).position;
    if (subject && subject == followed_) {
        camera.target = camera.target + (position - followedAt_);
    } else if (subject) {
        camera.target = position + Vec3{0, 1, 0};
        camera.distance = std::min(camera.distance, 12.0f);
    }
    followed_ = subject;
    followedAt_ = position;
}

/// The ball grows with the view, and is lobbed so as to hit what is under the pointer.
Shot Viewer::aim() const {
    const Ray ray = camera.rayThrough(pointer_);
    const std::optional<Hit> hit = world().castRay(ray);
    const float range = hit ? length(hit->point - ray.origin) : camera.distance;
    const float launchSpeed = std::clamp(3 * camera.distance, 15.0f, 150.0f);
    return {.origin = ray.origin,
            .velocity = normalized(ray.delta) * launchSpeed - world().gravity() * (range / launchSpeed / 2),
            .radius = std::clamp(0.02f * camera.distance, 0.01f, 2.0f)};
}

}  // namespace keel::testbed

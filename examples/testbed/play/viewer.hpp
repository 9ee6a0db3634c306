// All that the testbed does, short of a window: it turns the pointer, the keys and the clock into steps and a camera.
#pragma once

#include "play/camera.hpp"
#include "play/timeline.hpp"
#include "stages/catalogue.hpp"

#include <string>

namespace keel::testbed {

enum class Command : std::uint8_t { TogglePause, StepForward, StepBack, Restart, Fit, Shoot, PlaceWalker };

/// The pointer and the keys, in one frame.
struct Devices {
    ScreenPoint pointer{};
    bool primary = false;  ///< Drags a body, or else orbits.
    bool orbits = false;
    bool pans = false;
    float wheel = 0;      ///< Notches.
    Controls controls{};  ///< Their `facing` is ignored.
    std::vector<Command> commands{};
};

/// What is drawn over the scene.
struct Overlays {
    bool wireframe = false;
    bool joints = false;
    bool jointLimits = false;
    bool contacts = false;
    bool bounds = false;
    bool centersOfMass = false;
    bool velocities = false;
};

struct OverlayName {
    const char* name;
    bool Overlays::*isOn;
};
inline constexpr OverlayName overlayNames[] = {
    {"wireframe", &Overlays::wireframe},  {"joints", &Overlays::joints}, {"limits", &Overlays::jointLimits},
    {"contacts", &Overlays::contacts},    {"bounds", &Overlays::bounds}, {"centers", &Overlays::centersOfMass},
    {"velocities", &Overlays::velocities}};

/// One scene, being watched. What goes wrong after it has opened pauses it, and is kept in `error`.
class Viewer {
public:
    /// Throws std::runtime_error if the scene cannot be opened. Of `screen`, only the picture's shape counts.
    explicit Viewer(std::string scene, const StageOptions& options = {}, const Camera& screen = {});

    /// Takes in a frame that lasted `seconds`.
    void update(const Devices& devices, double seconds);
    void perform(Command command);
    /// Runs steps at once.
    void run(std::uint64_t steps);
    /// Pauses there.
    void seek(std::uint64_t step);

    const std::string& scene() const { return scene_; }
    const Timeline& timeline() const { return timeline_; }
    const World& world() const { return timeline_.world(); }
    const std::optional<Grab>& grab() const { return input_.grab; }
    /// For `interpolatedPose`.
    float fraction() const { return fraction_; }
    /// Whether the user has asked to start again since the last call. That takes a new viewer.
    bool takeRestart() { return std::exchange(wantsRestart_, false); }

    Camera camera;
    Overlays overlays;
    bool paused = false;
    float speed = 1;  ///< Simulated seconds a second.
    std::string error;

private:
    template <class Work>
    void attempt(Work work);
    void point(const Devices& devices);
    void steer(Controls controls, double seconds);
    void advance(double seconds);
    void step();
    void follow();
    Shot aim() const;

    std::string scene_;
    Timeline timeline_;
    Input input_;  // For the next step.
    ScreenPoint pointer_;
    bool wasPrimary_ = false;
    float grabDepth_ = 0;  // m ahead of the eye.
    double dueSteps_ = 0;
    float fraction_ = 1;
    bool wantsRestart_ = false;
    BodyId followed_;
    Pos3 followedAt_;
};

}  // namespace keel::testbed

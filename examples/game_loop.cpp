// A game loop whose frames come unevenly, over physics that runs at a fixed rate: a crate is pushed through a gate.
// The frame times are made up, so that the program ends at once.
#include <keel/keel.hpp>

#include <array>
#include <cinttypes>
#include <cstdio>

using namespace keel;

namespace {

struct Scene {
    BodyId crate;
    BodyId gate;

    explicit Scene(World& world) {
        const ShapeId slab = world.addShape(Box{.halfExtents = {50, 0.5f, 50}}).value();
        const ShapeId box = world.addShape(Box{.halfExtents = {0.5f, 0.25f, 0.5f}}).value();
        const ShapeId pane = world.addShape(Box{.halfExtents = {0.1f, 1, 2}}).value();
        world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.5, 0}}).value();
        crate = world.addBody({.shape = box, .position = {0, 1, 0}, .mass = 20.0f}).value();
        gate =
            world.addBody({.type = BodyType::Static, .shape = pane, .position = {3, 1.1, 0}, .sensor = true}).value();
    }

    // A force lasts one step, so it is applied before each step, not once a frame.
    void push(World& world) const {
        if (world.stepCount() >= 60 && world.stepCount() < 150)
            world.body(crate).applyForce({160, 0, 0}).value();
    }
};

// Events last one step too, and a frame may run several steps or none.
void announce(const Events& events, const Scene& scene, std::uint64_t step) {
    for (const ContactEvent& contact : events.contactBegins)
        if (contact.a == scene.crate || contact.b == scene.crate)
            std::printf("step %" PRIu64 ": the crate lands\n", step);
    for (const SensorEvent& entry : events.sensorEnters)
        if (entry.sensor == scene.gate)
            std::printf("step %" PRIu64 ": the crate enters the gate\n", step);
    for (const SensorEvent& departure : events.sensorExits)
        if (departure.sensor == scene.gate)
            std::printf("step %" PRIu64 ": the crate leaves the gate\n", step);
}

}  // namespace

int main() {
    World world;
    const Scene scene(world);

    constexpr std::array frameSeconds{0.007, 0.016, 0.033, 0.011, 0.058};  // A game reads these from its clock.
    for (std::size_t frame = 1; frame <= 160; ++frame) {
        const AdvanceInfo advanced = world.advance(
            frameSeconds[frame % frameSeconds.size()], [&] { scene.push(world); },
            [&](const StepInfo& step) { announce(world.events(), scene, step.index); });
        if (!advanced.status) {
            std::fprintf(stderr, "%s\n", advanced.status.error().message);
            return 1;
        }

        // A frame falls between two steps. Drawing the pose for that moment keeps motion smooth.
        const Pose drawn = world.body(scene.crate).interpolatedPose(advanced.fraction);
        if (frame % 40 == 0)
            std::printf("frame %zu: the crate is drawn at x = %.1f m\n", frame, drawn.position.x);
    }
}

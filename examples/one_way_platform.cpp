// A crate jumps up through a platform and lands on it. It is then dropped through again.
#include <keel/keel.hpp>

#include <algorithm>
#include <cstdio>

using namespace keel;

namespace {

constexpr std::uint64_t platformCategory = 2;

struct Platform {
    BodyId body{};
    bool open = false;
};

// The platform holds only what is already on it, or was above it a step ago.
void holdFromAbove(void* context, const Contact& contact, ContactEdit& edit) {
    const Platform& platform = *static_cast<const Platform*>(context);
    const float up = contact.a == platform.body ? contact.normal.y : -contact.normal.y;
    const float deepestLanding = 0.01f + std::max(contact.approachSpeed, 0.0f) / 60;
    edit.enabled = !platform.open && up > 0.7f && (contact.touching || contact.separation > -deepestLanding);
}

struct Scene {
    Platform platform;
    Body crate;

    explicit Scene(World& world) {
        const ShapeId slab = world.addShape(Box{.halfExtents = {5, 0.1f, 5}}).value();
        const ShapeId cube = world.addShape(Box{}).value();
        world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.1, 0}}).value();
        const BodyDef ledge{
            .type = BodyType::Static, .shape = slab, .position = {0, 1.9, 0}, .filter = {.category = platformCategory}};
        platform.body = world.addBody(ledge).value();
        world.setContactHooks({.edit = holdFromAbove, .context = &platform, .editMask = platformCategory}).value();

        crate = world.body(world.addBody({.shape = cube, .position = {0, 0.5, 0}, .mass = 10.0f}).value());
        crate.setLinearVelocity({0, 8, 0}).value();
    }

    /// The platform opens once the crate has come to rest.
    void step(World& world) {
        if (!platform.open && !crate.awake()) {
            platform.open = true;
            crate.wake().value();  // The hook hears only of contacts that are awake.
        }
        world.step().status.value();
    }
};

void runUntilAsleep(World& world, Scene& scene) {
    const BodyId platform = scene.platform.body;
    do {
        scene.step(world);
        for (const HitEvent& hit : world.events().hits)
            std::printf("The crate hits the %s at %.1f m/s, with %.0f N s.\n",
                        hit.a == platform || hit.b == platform ? "platform" : "floor", hit.approachSpeed, hit.impulse);
    } while (world.events().fellAsleep.empty() && world.stepCount() < 600);
    std::printf("It rests at %.1f m.\n", scene.crate.position().y);
}

}  // namespace

int main() {
    World world;
    Scene scene(world);
    runUntilAsleep(world, scene);
    runUntilAsleep(world, scene);
}

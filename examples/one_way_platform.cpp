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

void runUntilAsleep(World& world, const Platform& platform, const Body& crate) {
    do {
        world.step().status.value();
        for (const HitEvent& hit : world.events().hits)
            std::printf("The crate hits the %s at %.1f m/s, with %.0f N s.\n",
                        hit.a == platform.body || hit.b == platform.body ? "platform" : "floor", hit.approachSpeed,
                        hit.impulse);
    } while (world.events().fellAsleep.empty() && world.stepCount() < 600);
    std::printf("It rests at %.1f m.\n", crate.position().y);
}

}  // namespace

int main() {
    World world;
    const ShapeId slab = world.addShape(Box{.halfExtents = {5, 0.1f, 5}}).value();
    const ShapeId cube = world.addShape(Box{}).value();
    world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.1, 0}}).value();
    const BodyDef ledge{
        .type = BodyType::Static, .shape = slab, .position = {0, 1.9, 0}, .filter = {.category = platformCategory}};
    Platform platform{.body = world.addBody(ledge).value()};
    world.setContactHooks({.edit = holdFromAbove, .context = &platform, .editMask = platformCategory}).value();

    const Body crate = world.body(world.addBody({.shape = cube, .position = {0, 0.5, 0}, .mass = 10.0f}).value());
    crate.setLinearVelocity({0, 8, 0}).value();
    runUntilAsleep(world, platform, crate);

    platform.open = true;
    crate.wake().value();  // The hook hears only of contacts that are awake.
    runUntilAsleep(world, platform, crate);
}

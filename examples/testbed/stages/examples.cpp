// Compiles the examples' own sources, each in a namespace, where its `main` is an ordinary function.
#include "stages/catalogue.hpp"

// Every header that an example includes must come first, so that it is not opened inside that namespace.
#include <algorithm>
#include <array>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <utility>
#include <vector>

#ifdef HAS_TBB
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wreturn-type"  // Only the real `main` may leave out its `return`.

namespace keel::testbed::hello {

/// hello.cpp is a plain `main`. It finds this class in place of Keel's, and hands over its world at its first step.
struct World : keel::World {
    struct FirstStep {
        std::shared_ptr<Snapshot> snapshot = std::make_shared<Snapshot>();
    };

    StepInfo step() {
        const FirstStep first;
        orThrow(snapshot(*first.snapshot));
        throw FirstStep(first);
    }
};

#include "../../hello.cpp"

struct Scene {
    explicit Scene(keel::World& world) {
        try {
            main();
        } catch (const World::FirstStep& first) {
            orThrow(world.restore(*first.snapshot));
        }
    }
};

}  // namespace keel::testbed::hello

// clang-format off
namespace keel::testbed::bouncing_ball {
#include "../../bouncing_ball.cpp"
}
namespace keel::testbed::car {
#include "../../car.cpp"
}
namespace keel::testbed::character {
#include "../../character.cpp"
}
namespace keel::testbed::drape {
#include "../../drape.cpp"
}
namespace keel::testbed::flag {
#include "../../flag.cpp"
}
namespace keel::testbed::game_loop {
#include "../../game_loop.cpp"
}
namespace keel::testbed::netcode {
#include "../../netcode.cpp"
}
namespace keel::testbed::one_way_platform {
#include "../../one_way_platform.cpp"
}
namespace keel::testbed::ragdoll {
#include "../../ragdoll.cpp"
}
namespace keel::testbed::river {
#include "../../river.cpp"
}
namespace keel::testbed::rope_bridge {
#include "../../rope_bridge.cpp"
}
namespace keel::testbed::shatter {
#include "../../shatter.cpp"
}
namespace keel::testbed::streaming {
#include "../../streaming.cpp"
}
#ifdef HAS_TBB
namespace keel::testbed::tbb_scheduler {
#include "../../tbb_scheduler.cpp"
}
#endif
namespace keel::testbed::trampoline {
#include "../../trampoline.cpp"
}
// clang-format on

#pragma GCC diagnostic pop

namespace keel::testbed {
namespace {

template <class Scene>
void runScript(Scene& scene, World& world) {
    if constexpr (requires { scene.step(world); })
        scene.step(world);
    else
        orThrow(world.step().status);
}

void runScript(game_loop::Scene& scene, World& world) {
    scene.push(world);
    orThrow(world.step().status);
}

void obey(car::Scene& scene, World& world, const Controls& controls) {
    constexpr float tightestTurn = 5;  // m
    constexpr float grip = 6;          // m/s² that the steering may ask for.
    const BodyView chassis = world.body(scene.car.chassis);
    const float speed = dot(chassis.linearVelocity(), rotate(chassis.rotation(), {1, 0, 0}));
    const bool brakes = controls.jump || controls.forward * speed < -0.5f;
    car::control(world, scene.car,
                 {.throttle = controls.forward,
                  .brake = brakes ? 1.0f : 0.0f,
                  .curvature = -controls.right / std::max(tightestTurn, speed * speed / grip)});
    orThrow(world.step().status);
}

void obey(character::Scene& scene, World& world, const Controls& controls) {
    if (scene.hero.position.y < -20)
        orThrow(placeCharacter(world, scene.hero, {}));
    scene.step(world, controls.forCharacter());
}

template <class Scene>
BodyId subjectOf(const Scene&) {
    return {};
}
BodyId subjectOf(const car::Scene& scene) { return scene.car.chassis; }
BodyId subjectOf(const character::Scene& scene) { return scene.hero.body; }
BodyId subjectOf(const flag::Scene& scene) { return scene.pole; }
BodyId subjectOf(const netcode::Scene& scene) { return scene.cars[0].chassis; }
BodyId subjectOf(const river::Scene& scene) { return scene.boat; }
BodyId subjectOf(const streaming::Scene& scene) { return scene.ball; }

template <class Scene>
class ExampleStage final : public LiveStage {
public:
    explicit ExampleStage(const StageOptions& options)
        : world_(orThrow(World::create({.threads = options.threads}))), scene_(world_) {}

    World& world() override { return world_; }
    bool takesControls() const override { return isSteerable; }
    BodyId subject() const override { return subjectOf(scene_); }
    std::any state() const override { return scene_; }
    /// In place, since a world's hooks may point into the scene.
    void setState(const std::any& state) override { scene_ = std::any_cast<const Scene&>(state); }

    void step(const std::optional<Controls>& controls) override {
        if constexpr (isSteerable)
            if (controls)
                return obey(scene_, world_, *controls);
        runScript(scene_, world_);
    }

private:
    static constexpr bool isSteerable = requires(Scene & scene, World& world) { obey(scene, world, Controls{}); };

    World world_;
    Scene scene_;
};

template <class Scene>
Entry example(std::string_view name, std::string_view summary) {
    return {"Examples", name, summary,
            [](const StageOptions& options, std::size_t) { return std::make_unique<ExampleStage<Scene>>(options); }};
}

}  // namespace

std::vector<Entry> exampleEntries() {
    return {
        example<hello::Scene>("hello", "A crate falls on a slab"),
        example<game_loop::Scene>("game_loop", "A crate is pushed through a sensor"),
        example<one_way_platform::Scene>("one_way_platform", "A crate jumps up through a platform"),
        example<shatter::Scene>("shatter", "A cannonball breaks a wall"),
        example<ragdoll::Scene>("ragdoll", "A ragdoll follows an animation, and goes limp"),
        example<rope_bridge::Scene>("rope_bridge", "A bridge carries a crate, and snaps under a boulder"),
        example<car::Scene>("car", "A car that you can drive"),
        example<character::Scene>("character", "A character that you can walk"),
        example<river::Scene>("river", "A boat carries a crate down a tidal river"),
        example<streaming::Scene>("streaming", "A road is laid before a ball, and taken up behind it"),
        example<flag::Scene>("flag", "A wind gets up round a flag"),
        example<drape::Scene>("drape", "A cloth falls over a crate"),
        example<bouncing_ball::Scene>("bouncing_ball", "An inflated ball bounces"),
        example<trampoline::Scene>("trampoline", "A jumper lands on a trampoline"),
        example<netcode::Scene>("netcode", "The game that two peers roll back: cars drive through a wall"),
#ifdef HAS_TBB
        example<tbb_scheduler::Scene>("tbb_scheduler", "The heap that oneTBB is tried on, here on Keel's threads"),
#endif
    };
}

}  // namespace keel::testbed

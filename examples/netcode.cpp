// Two peers drive a car each through a wall. Each hears the other's input late, so it guesses, and rolls back when it
// has guessed wrong. They check each other's hashes as they go.
#include <keel/keel.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <optional>
#include <vector>

using namespace keel;

namespace {

constexpr std::size_t playerCount = 2;
constexpr float wallX = 20;           // m
constexpr float wheelRadius = 0.35f;  // m
constexpr Material grippy{.friction = 1, .rollingResistance = 0};

/// Whole numbers, so that they reach every peer as the same bits.
struct Input {
    int pedal = 0;  // 1 drives, and -1 brakes.
    int steer = 0;  // 1 is to the left, and -1 to the right.

    bool operator==(const Input&) const = default;
};

using Inputs = std::array<Input, playerCount>;

/// What the player does before the world's step of this number: weaves toward the wall, and brakes beyond it.
Input inputOf(std::size_t player, std::uint64_t step) {
    constexpr int weave[] = {0, 1, -1, 0, -1, 1};
    return {.pedal = step < 250 + 15 * player ? 1 : -1, .steer = weave[step / (14 + 5 * player) % 6]};
}

/// It faces +X.
struct Car {
    BodyId chassis;
    std::vector<JointId> wheels;

    Car(World& world, double z) {
        const ShapeId shell = world.addShape(Box{.halfExtents = {2, 0.25f, 0.8f}}).value();
        const ShapeId tyre = world.addShape(Sphere{wheelRadius}).value();
        chassis = world.addBody({.shape = shell, .position = {0, 0.75, z}, .mass = 1200.0f}).value();
        for (const Vec3 hub :
             {Vec3{1.3f, -0.4f, 0.8f}, {1.3f, -0.4f, -0.8f}, {-1.3f, -0.4f, 0.8f}, {-1.3f, -0.4f, -0.8f}}) {
            const Pos3 position = world.body(chassis).toWorld(hub);
            const BodyId wheel =
                world.addBody({.shape = tyre, .position = position, .material = grippy, .mass = 20.0f}).value();
            const WheelJoint joint{.a = chassis,
                                   .b = wheel,
                                   .anchor = hub,
                                   .limits = Range{-0.2f, 0.2f},
                                   .spring = {.stiffness = 30'000, .damping = 3000}};
            wheels.push_back(world.addJoint(joint).value());
        }
    }

    void control(World& world, Input input) const {
        for (const JointId id : wheels) {
            WheelJoint wheel = world.jointOf<WheelJoint>(id).value();
            wheel.motor = {.speed = input.pedal > 0 ? -40 / wheelRadius : 0,
                           .maxForce = input.pedal > 0 ? 500.0f : 900.0f};
            if (wheel.anchor.x > 0)
                wheel.axle = Vec3{0.05f * static_cast<float>(input.steer), 0, 1};
            world.setJoint(id, wheel).value();
        }
    }
};

/// The game. All of it that changes is in the world, so a snapshot is all that a rollback needs.
struct Scene {
    std::vector<Car> cars;
    BodyId wall;

    explicit Scene(World& world) {
        const ShapeId slab = world.addShape(Box{.halfExtents = {100, 0.5f, 100}}).value();
        world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.5, 0}, .material = grippy}).value();
        const ShapeId panel = world.addShape(Box{.halfExtents = {0.1f, 1, 5}}).value();
        wall = world.addBody({.shape = panel, .position = {wallX, 1, 0}, .density = 150}).value();
        cars = {Car(world, -2), Car(world, 2)};
    }

    void step(World& world) const { step(world, {inputOf(0, world.stepCount()), inputOf(1, world.stepCount())}); }

    StepInfo step(World& world, const Inputs& inputs) const {
        for (std::size_t player = 0; player < playerCount; ++player) {
            cars[player].control(world, inputs[player]);
            breakWallBefore(world, world.body(cars[player].chassis));
        }
        const StepInfo info = world.step();
        info.status.value();
        return info;
    }

    /// A rollback may make the wall whole again, and its id good again.
    void breakWallBefore(World& world, const Body& chassis) const {
        const std::optional<Hit> hit =
            world.castRay({.origin = chassis.position(), .delta = {2.6f, 0, 0}, .filter = {.ignore = chassis.id()}});
        if (hit && hit->body == wall)
            world.shatter(wall, {.count = 40, .seed = 1, .impact = world.body(wall).toLocal(hit->point)}).value();
    }
};

/// What a peer sends in each frame.
struct Packet {
    std::uint64_t arrival = 0;  // The frame in which the network delivers it. Packets keep their order.
    Input input;                // For the next step that the receiver has none for.
    StepHash settled;           // The sender's latest step that no rollback can change.
};

class Peer {
public:
    Peer(std::size_t player, const WorldDef& def) : world(World::create(def).value()), scene(world), player_(player) {}

    /// Notes this frame's input, and gives the packet that tells of it.
    Packet send(Input input, std::uint64_t arrival) {
        own_.push_back(input);
        return {arrival, input, {settledStep(), hashes.hashOf(settledStep()).value_or(0)}};
    }

    /// Takes the packets that have come, goes back to the first wrong guess, and steps up to the present.
    void update(std::uint64_t frame, std::deque<Packet>& network) {
        std::uint64_t firstWrong = world.stepCount();
        for (; !network.empty() && network.front().arrival <= frame; network.pop_front()) {
            const std::uint64_t step = theirs_.size();
            if (step < firstWrong && pastOf(step).guess != network.front().input)
                firstWrong = step;
            theirs_.push_back(network.front().input);
            theirHashes_.add(network.front().settled.step, network.front().settled.hash);
        }
        if (firstWrong < world.stepCount()) {
            ++rollbacks;
            stepsRedone += world.stepCount() - firstWrong;
            world.restore(pastOf(firstWrong).before).value();
        }
        while (world.stepCount() < own_.size())
            stepOnce();
        hashes.compare(theirHashes_, settledStep()).status().value();  // A game would save the world here, to diff it.
    }

    World world;
    Scene scene;
    HashLog hashes;
    int rollbacks = 0;
    std::uint64_t stepsRedone = 0;

private:
    struct Past {
        Snapshot before;
        Input guess;
    };

    Past& pastOf(std::uint64_t step) { return ring_[step % ring_.size()]; }
    std::uint64_t settledStep() const { return std::min<std::uint64_t>(theirs_.size(), world.stepCount()); }

    /// The other player is taken to go on as last heard.
    void stepOnce() {
        const auto step = static_cast<std::size_t>(world.stepCount());
        Past& past = pastOf(step);
        world.snapshot(past.before).value();
        past.guess = theirs_.empty() ? Input{} : theirs_[std::min(step, theirs_.size() - 1)];
        Inputs inputs;
        inputs[player_] = own_[step];
        inputs[1 - player_] = past.guess;
        hashes.add(scene.step(world, inputs));
    }

    std::size_t player_;
    std::vector<Input> own_;
    std::vector<Input> theirs_;
    HashLog theirHashes_;
    std::array<Past, 16> ring_;  // Longer than any delay. A game stalls a peer that gets further ahead than this.
};

}  // namespace

int main() {
    constexpr std::uint64_t frames = 420;
    // Their machines differ, and so do the delays: from 4 to 6 frames one way, and from 8 to 10 the other.
    Peer peers[playerCount] = {{0, {}}, {1, {.threads = 2, .simd = Simd::Scalar}}};
    std::deque<Packet> toward[playerCount];
    for (std::uint64_t frame = 0; frame < frames + 10; ++frame) {
        for (std::size_t player = 0; player < playerCount; ++player) {
            const std::uint64_t arrival = frame + 4 + 4 * player + frame / 7 % 3;
            if (frame < frames)
                toward[1 - player].push_back(peers[player].send(inputOf(player, frame), arrival));
            peers[player].update(frame, toward[player]);
        }
    }

    for (const Peer& peer : peers)
        std::printf("A peer rolled back %d times, and took %d steps again.\n", peer.rollbacks,
                    static_cast<int>(peer.stepsRedone));
    const World& world = peers[0].world;
    const Scene& scene = peers[0].scene;
    const auto beyond = [&](const Car& car) { return world.body(car.chassis).position().x - wallX; };
    std::printf("The wall is %s, and the cars are %.0f and %.0f m beyond it.\n",
                world.body(scene.wall).valid() ? "whole" : "in pieces", beyond(scene.cars[0]), beyond(scene.cars[1]));

    World offline;
    const Scene unbroken(offline);
    while (offline.stepCount() < frames)
        unbroken.step(offline);
    const HashComparison both = peers[0].hashes.compare(peers[1].hashes);
    std::printf("Their hashes %s in %d steps, and %s that of a run with no delay.\n",
                both.mismatch ? "differ" : "agree", static_cast<int>(both.compared),
                world.hash() == offline.hash() ? "end as" : "do not end as");
}

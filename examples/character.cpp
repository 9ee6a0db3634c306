// A character controller. With no arguments it takes a tour of a built-in level: up stairs, onto a lift, under a beam
// and into a crate. Given a mesh file, it roams that for a minute.
//
// Usage: character [FILE.obj|.gltf|.glb [METRES_A_UNIT [z]]]     (z: the file's up axis is Z)
#include <keel/keel.hpp>

#ifdef READS_MESH_FILES
#include <keel/io.hpp>
#endif

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

using namespace keel;

namespace {

/// One turn of the game loop: the character moves, and then the world.
void tick(World& world, Character& hero, const CharacterInput& input) {
    moveCharacter(world, hero, input).value();
    world.step().status.value();
}

BodyId addBox(World& world, Vec3 halfExtents, BodyDef def) {
    def.shape = world.addShape(Box{halfExtents}).value();
    return world.addBody(def).value();
}

/// A part of the tour. It ends at `x`, or after 5 s of trying to get there.
struct Leg {
    double x;
    bool crouch = false;
};
constexpr std::array<Leg, 5> legs{{{5.5}, {8.5}, {12}, {11.5, true}, {16}}};
constexpr double liftBottom = 1.9;  // m
constexpr double liftTop = 4.9;

struct Scene {
    Body lift;
    Body crate;
    Character hero;
    std::size_t leg = 0;
    int stepsInLeg = 0;

    explicit Scene(World& world) {
        const auto addBlock = [&](Vec3 halfExtents, Pos3 position) {
            addBox(world, halfExtents, {.type = BodyType::Static, .position = position});
        };
        addBlock({20, 0.5f, 5}, {0, -0.5, 0});
        for (int stair = 0; stair < 10; ++stair)
            addBlock({2 - 0.15f * static_cast<float>(stair), 0.1f, 1}, {4 + 0.15 * stair, 0.1 + 0.2 * stair, 0});
        addBlock({6, 0.1f, 1}, {14, liftTop, 0});
        addBlock({0.5f, 0.2f, 1}, {10.5, 6.6, 0});
        lift = world.body(addBox(world, {1, 0.1f, 1}, {.type = BodyType::Kinematic, .position = {7, liftBottom, 0}}));
        crate = world.body(addBox(world, {0.4f, 0.4f, 0.4f}, {.position = {13, 5.4, 0}, .mass = 30.0f}));
        hero = addCharacter(world, {.position = {0, 0, 0}}).value();
    }

    bool isOnLift() const { return hero.ground.body == lift.id(); }

    /// Platforms are steered before characters move. The lift rises while it is stood on.
    void step(World& world, const CharacterInput& input) {
        const double height = lift.position().y + (isOnLift() ? 0.025 : -0.025);
        lift.moveTo({7, std::clamp(height, liftBottom, liftTop), 0}).value();
        tick(world, hero, input);
    }

    /// A step of the tour.
    void step(World& world) {
        const bool isRiding = isOnLift() && hero.position.x > 7 && lift.position().y < liftTop - 0.001;
        if (leg == legs.size() || isRiding)
            return step(world, {});
        step(world, {.velocity = {2, 0, 0}, .crouch = legs[leg].crouch});
        if (hero.position.x >= legs[leg].x || ++stepsInLeg == 300) {
            ++leg;
            stepsInLeg = 0;
        }
    }
};

void tour() {
    World world;
    Scene scene(world);
    const auto finishLegs = [&](std::size_t count) {
        while (scene.leg < count)
            scene.step(world);
    };
    finishLegs(1);
    std::printf("reaches the top of the stairs at %.2f m\n", scene.hero.position.y);
    finishLegs(2);
    std::printf("steps off the lift at %.2f m\n", scene.hero.position.y);
    finishLegs(3);
    std::printf("is stopped by a beam at x = %.2f m, and crouches\n", scene.hero.position.x);
    finishLegs(legs.size());
    std::printf("pushes the crate %.1f m\n", scene.crate.position().x - 13);
}

#ifdef READS_MESH_FILES

/// Gentle ground with room to stand, as near to the middle of the level as a spiral of casts finds it.
std::optional<Pos3> findStart(const World& world, const Bounds& bounds) {
    const Vec3 size = bounds.max - bounds.min;
    const Vec3 middle = (bounds.min + bounds.max) / 2;
    for (float turn = 0; turn < 200; ++turn) {
        const Vec3 out = rotate(axisAngle({0, 1, 0}, 2.4f * turn), {turn / 400, 0, 0});
        const Pos3 above{middle.x + out.x * size.x, bounds.max.y + 1.0, middle.z + out.z * size.z};
        const std::optional<CastHit> hit =
            world.castShape({.shape = Sphere{0.4f}, .position = above, .delta = {0, -size.y - 2, 0}});
        if (hit && hit->normal.y > 0.9f)
            return hit->point;
    }
    return std::nullopt;
}

/// Walks straight on, and turns away from walls and from drops. If it falls below `bottom`, it starts again.
void roam(World& world, const Pos3& start, float bottom) {
    Character hero = addCharacter(world, {.position = start, .tuning = {.stepHeight = 0.4f}}).value();
    Vec3 heading{1, 0, 0};
    double walked = 0;
    for (int step = 1; step <= 3600; ++step) {
        const Ray ahead{.origin = hero.position + heading * 0.6f + Vec3{0, 1.5f, 0}, .delta = {0, -5, 0}};
        const bool isAtDrop = !world.castRayAny(ahead);
        const bool isHeldUp = hero.wall.body && dot(hero.wall.normal, heading) < -0.5f;
        if (isAtDrop || isHeldUp || step % 300 == 0)
            heading = rotate(axisAngle({0, 1, 0}, 2.1f), heading);
        if (hero.position.y < bottom)
            placeCharacter(world, hero, start).value();
        const Pos3 before = hero.position;
        tick(world, hero, {.velocity = heading * (isAtDrop ? 0.0f : 3.0f)});
        walked += length(hero.position - before);
        if (step % 600 == 0)
            std::printf("%d s: %s at (%.2f, %.2f, %.2f), after %.0f m\n", step / 60,
                        hero.grounded ? "on the ground" : "in the air", hero.position.x, hero.position.y,
                        hero.position.z, walked);
    }
}

Status roamFile(std::span<char*> arguments) {
    const Result<io::MeshData> data = io::readMesh(
        arguments[0], {.scale = arguments.size() > 1 ? std::atof(arguments[1]) : 1,
                       .up = arguments.size() > 2 && *arguments[2] == 'z' ? io::UpAxis::Z : io::UpAxis::Y});
    if (!data)
        return data.error();
    const Result<Geometry> level = cook(Mesh{.vertices = data->vertices, .indices = data->indices});
    if (!level)
        return level.error();
    World world;
    world.addBody({.type = BodyType::Static, .shape = world.addShape(*level).value()}).value();
    const std::optional<Pos3> start = findStart(world, level->bounds());
    if (!start)
        return Error{ErrorCode::InvalidArgument, "the level has no ground to stand on; check its scale and up axis"};
    roam(world, *start, level->bounds().min.y - 1);
    return {};
}

#else

Status roamFile(std::span<char*>) { return Error{ErrorCode::Unsupported, "reading a level needs keel::io"}; }

#endif

}  // namespace

int main(int count, char** arguments) {
    if (count <= 1) {
        tour();
        return 0;
    }
    const Status status = roamFile({arguments + 1, arguments + count});
    if (!status)
        std::fprintf(stderr, "%s\n", status.error().message);
    return status ? 0 : 1;
}

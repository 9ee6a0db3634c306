#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

#include <cmath>
#include <functional>
#include <string>

using namespace keel;
using namespace keel::test;

namespace {

/// Hooks made of closures. They hear only of `hooked` bodies.
struct Closures {
    static constexpr Filter hooked{.category = 2};

    std::function<bool(const NearPair&)> filter{};
    std::function<void(const Contact&, ContactEdit&)> edit{};

    void setOn(World& world) {
        ContactHooks hooks{.context = this, .filterMask = hooked.category, .editMask = hooked.category};
        if (filter)
            hooks.filter = [](void* self, const NearPair& pair) { return static_cast<Closures*>(self)->filter(pair); };
        if (edit) {
            hooks.edit = [](void* self, const Contact& contact, ContactEdit& changes) {
                static_cast<Closures*>(self)->edit(contact, changes);
            };
        }
        world.setContactHooks(hooks).value();
    }
};

/// A slab 0.1 m thick, whose top is at y = 0.
Body addHookedLedge(World& world, const Material& material = {}) {
    return add(world, Box{{20, 0.05f, 20}},
               {.type = BodyType::Static,
                .position = {0, -0.05, 0},
                .material = material,
                .userData = 7,
                .filter = Closures::hooked});
}

void holdOnlyFromAbove(const Contact& contact, ContactEdit& edit) {
    const float deepestLanding = 0.01f + std::max(contact.approachSpeed, 0.0f) / 60;
    edit.enabled = contact.normal.y > 0.7f && (contact.touching || contact.separation > -deepestLanding);
}

}  // namespace

TEST_CASE("The pair filter's verdict stands until it is renewed") {
    World world;
    const Body ledge = addHookedLedge(world);
    const Body lower = add(world, Box{}, {.position = {0, 0.5, 0}, .userData = 8});
    const Body upper = add(world, Box{}, {.position = {0, 1.5, 0}, .userData = 9});
    bool solid = true;
    std::vector<std::uint64_t> asked;
    Closures hooks{.filter = [&](const NearPair& pair) {
        asked.push_back(10 * pair.userDataA + pair.userDataB);
        return solid;
    }};
    hooks.setOn(world);
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);
    CHECK(asked == std::vector<std::uint64_t>{78});
    ledge.refilter().value();
    run(world, 1);
    CHECK_FALSE(lower.awake());

    solid = false;
    run(world, 1);
    CHECK_FALSE(lower.awake());
    SECTION("for a body") { ledge.refilter().value(); }
    SECTION("for the world") { hooks.setOn(world); }
    world.validate().value();
    run(world, 1);
    CHECK(world.events().contactEnds.size() == 1);
    run(world, 5);
    CHECK(upper.linearVelocity().y == Approx(-g / 10).epsilon(0.01));

    world.setContactHooks({}).value();
    run(world, 60);
    CHECK(upper.position().y == Approx(1.5).margin(0.01));
}

TEST_CASE("A body that the filter rejects passes through at any speed") {
    World world = makeWorld({.gravity = {}});
    addHookedLedge(world);
    Closures hooks{.filter = [](const NearPair&) { return false; }};
    hooks.setOn(world);
    const float speed = GENERATE(2.0f, 200.0f);
    const Body ball = add(world, Sphere{0.1f}, {.position = {0, 0.5, 0}, .linearVelocity = {0, -speed, 0}});
    run(world, 60);
    CHECK(ball.position().y == Approx(0.5 - speed));
}

TEST_CASE("A one-way platform lets a body up and is solid to it coming down, slow or fast") {
    const float speed = GENERATE(1.0f, 6.0f, 30.0f, 200.0f);
    const double offset = GENERATE(0.0, 0.013, 0.05, 0.21);
    const bool round = GENERATE(false, true);
    CAPTURE(speed, offset, round);
    World world = makeWorld({.gravity = {}});
    addHookedLedge(world);
    Closures hooks{.edit = holdOnlyFromAbove};
    hooks.setOn(world);
    const BodyDef def{.position = {0, -0.5 - offset, 0}, .linearVelocity = {0, speed, 0}};
    const Body body = round ? add(world, Sphere{0.2f}, def) : add(world, Box{{0.2f, 0.2f, 0.2f}}, def);
    REQUIRE(stepsUntil(world, 90, [&] {
                CHECK(world.events().hits.empty());
                return body.position().y > 0.6;
            }) <= 90);
    CHECK(body.linearVelocity().y == Approx(speed));

    body.setLinearVelocity({0, -speed, 0}).value();
    world.setGravity({0, -g, 0}).value();
    Snapshot falling;
    world.snapshot(falling).value();
    World solid;  // It has no hooks.
    solid.restore(falling).value();
    run(world, 60);
    run(solid, 60);
    CHECK(body.position().y > 0.195);
    CHECK(length(body.position() - solid.body(body.id()).position()) < 0.005f);
}

TEST_CASE("A jump that falls short of a one-way platform falls back through, and reports nothing") {
    World world;
    addHookedLedge(world);
    Closures hooks{.edit = holdOnlyFromAbove};
    hooks.setOn(world);
    const Body box = add(world, Box{}, {.position = {0, -1, 0}, .linearVelocity = {0, 5, 0}});
    CHECK(stepsUntil(world, 89, [&] { return !world.events().contactBegins.empty(); }) == 90);
    CHECK(box.linearVelocity().y == Approx(5 - 1.5 * g));
}

TEST_CASE("Edited friction, restitution and surface velocity act as a material's do, for one step") {
    World world;
    const Body ledge = addHookedLedge(world);
    ledge.setPose(ledge.position(), axisAngle({0, 1, 0}, 1)).value();
    const Body box = add(world, Box{{0.5f, 0.1f, 0.5f}}, {.position = {0, 0.1, 0}});
    run(world, 5);
    std::function<void(ContactEdit&)> change;
    Closures hooks{.edit = [&](const Contact& contact, ContactEdit& edit) {
        REQUIRE(contact.a == ledge.id());
        REQUIRE(edit == ContactEdit{.friction = 0.5f});
        change(edit);
    }};
    hooks.setOn(world);

    SECTION("friction") {
        change = [](ContactEdit& edit) { edit.friction = 0.1f; };
        box.setLinearVelocity({4, 0, 0}).value();
        run(world, 30);
        CHECK(box.linearVelocity().x == Approx(4 - 0.1 * g / 2).epsilon(0.003));
        world.setContactHooks({}).value();
        run(world, 30);
        CHECK(box.linearVelocity().x == Approx(4 - 0.6 * g / 2).epsilon(0.01));
    }
    SECTION("restitution") {
        change = [](ContactEdit& edit) { edit.restitution = 0.8f; };
        box.setLinearVelocity({0, -5, 0}).value();
        run(world, 1);
        CHECK(box.linearVelocity().y == Approx(4).epsilon(0.03));
    }
    SECTION("surface velocity") {
        change = [](ContactEdit& edit) { edit.surfaceVelocity = {0.1f, 0, -0.05f}; };
        run(world, 120);
        CHECK(length(box.linearVelocity() - Vec3{0.1f, 0, -0.05f}) < 1e-4f);
    }
}

TEST_CASE("The editor is shown a conveyor's speed and the approach, and only for the bodies that it asked for") {
    World world = makeWorld({.gravity = {}});
    addHookedLedge(world, {.surfaceVelocity = {2, 0, 0}});
    add(world, Sphere{}, {.position = {1, 0.51, 2}, .linearVelocity = {0, -3, 0}});
    add(world, Box{}, {.position = {0, 5, 0}});
    add(world, Box{}, {.position = {0, 6, 0}});
    int calls = 0;
    Closures hooks{.edit = [&](const Contact& contact, ContactEdit& edit) {
        ++calls;
        CHECK(edit.surfaceVelocity == Vec3{2, 0, 0});
        CHECK(contact.approachSpeed == Approx(3));
        CHECK(contact.separation == Approx(0.01).margin(1e-5));
        CHECK(length(contact.point - Pos3{1, 0, 2}) < 1e-5f);
        CHECK_FALSE(contact.touching);
    }};
    hooks.setOn(world);
    run(world, 1);
    CHECK(calls == 1);
}

TEST_CASE("A step that is refused, for an invalid edit or for memory, keeps none of its edits") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    addHookedLedge(world);
    const Body first = add(world, Box{}, {.position = {0, 0.5, 0}});
    const Body second = add(world, Box{}, {.position = {3, 0.5, 0}});
    const bool invalid = GENERATE(false, true);
    int calls = 0;
    Closures hooks{.edit = [&](const Contact&, ContactEdit& edit) {
        edit = {.enabled = false, .friction = ++calls == 2 && invalid ? NAN : 0};
        if (!invalid)
            memory.refuse();
    }};
    hooks.setOn(world);
    const std::string message = world.step().status.error().message;
    CHECK(message.find(invalid ? "ContactEdit.friction" : "solver") != std::string::npos);
    memory.allow();
    world.setContactHooks({}).value();
    run(world, 1);
    CHECK(world.events().contactBegins.size() == 2);
    CHECK(std::min(first.linearVelocity().y, second.linearVelocity().y) > -0.05f);
}

TEST_CASE("Inside a hook or a callback, every change is refused and bodies can be read") {
    World world;
    const Body ledge = addHookedLedge(world);
    const Body box = add(world, Box{}, {.position = {0, 0.5, 0}, .userData = 3});
    const BodyDef def = world.bodyOf(box.id()).value();
    const ShapeId spare = world.addShape(Sphere{}).value();
    const DistanceJoint rope{.b = box.id(), .anchor = {0, 5, 0}};
    const JointId joint = world.addJoint(rope).value();
    Snapshot snapshot;
    world.snapshot(snapshot).value();

    int visits = 0;
    const auto meddle = [&] {
        ++visits;
        const std::uint64_t hash = world.hash();
        int call = 0;
        const auto refused = [&](const auto&... outcomes) {
            const auto one = [&](const auto& outcome) {
                CAPTURE(++call);
                CHECK((!outcome && std::string(outcome.error().message).find("inside a hook") != std::string::npos));
            };
            (one(outcomes), ...);
        };
        refused(world.step().status, world.advance(1).status, world.restore(snapshot), world.setGravity({}),
                world.setContactHooks({}), world.applyRadialImpulse({}), world.addShape(Box{}),
                world.removeShape(spare), world.addBody(def), world.removeBody(box.id()), world.setBody(box.id(), def),
                world.shatter(box.id()), world.addJoint(rope), world.setJoint(joint, rope), world.removeJoint(joint),
                box.setPose({}), box.setLinearVelocity({}), box.applyForce({}), box.applyImpulse({}),
                box.setEnabled(false), box.setUserData(0), box.wake(), box.refilter(), world.addBodies({&def, 1}),
                world.removeBodies({}), world.editHeightfield(spare, {}));
        CHECK(world.hash() == hash);
        CHECK(box.userData() == 3);
        CHECK(world.bodyOf(ledge.id()).value().userData == 7);
        CHECK((world.geometryOf(spare) && world.jointState(joint) && world.jointOf<DistanceJoint>(joint)));
    };
    Closures hooks;
    SECTION("the filter") {
        hooks.filter = [&](const NearPair&) { return meddle(), true; };
        hooks.setOn(world);
        run(world, 1);
        box.refilter().value();
        CHECK(visits == 2);
    }
    SECTION("the editor") {
        hooks.edit = [&](const Contact&, ContactEdit&) {
            meddle();
            CHECK_FALSE(world.snapshot(snapshot));
            CHECK(world.castRay({.origin = {0, 3, 0}, .delta = {0, -9, 0}}).value().body == box.id());
        };
        hooks.setOn(world);
        run(world, 1);
        CHECK(visits == 1);
    }
    SECTION("a list of contacts") {
        run(world, 1);
        world.forEachContact(box.id(), meddle).value();
        CHECK(visits == 1);
    }
    SECTION("queries") {
        world.overlapPoint({box.position()}, meddle);
        world.castRayAll({.origin = {0, 3, 0}, .delta = {0, -9, 0}}, meddle);
        CHECK(visits == 3);
    }
    CHECK(world.removeBody(box.id()));
}

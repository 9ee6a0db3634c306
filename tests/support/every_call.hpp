// A player that makes seeded API calls of every kind that changes a world.
#pragma once

#include "support/observation.hpp"
#include "support/random_calls.hpp"
#include "support/random_definitions.hpp"

#include <array>

namespace keel::test {

/// It plays in a bowl with a pond, and now and then disturbs some stacks that sleep far from it. Like its base, it is a
/// plain value.
class EveryCall : RandomCalls {
public:
    EveryCall(World& world, std::uint64_t seed) : RandomCalls(world, seed) {
        strip_ = add(world, any().strip(), {.type = BodyType::Static, .position = {-3, 0.25, -1}}).shape();
        pond_ = add(world, Box{{1.5f, 0.6f, 1.5f}}, pondDef()).id();
        add(world, Box{{8, 0.5f, 8}}, {.type = BodyType::Static, .position = {40, -0.5, 0}});
        const ShapeId crate = world.addShape(Box{}).value();
        for (std::uint32_t i = 0; i < sleepers_.size(); ++i) {
            const Pos3 position{35 + 1.2 * (i % 8), i < 8 ? 0.5 : 1.5, 0};
            sleepers_[i] = world.addBody({.shape = crate, .position = position, .awake = i % 2 == 0}).value();
        }
    }

    /// Leaves one stretch of 75 steps in three quiet, so that bodies fall asleep.
    void playBeforeStep(World& world) {
        const bool quiet = world.stepCount() / 75 % 3 == 2 && !oneIn(25);
        for (std::uint32_t turns = quiet ? 0 : random_.below(9); turns > 0; --turns)
            playOnce(world);
        if (character_.body)
            note(moveCharacter(world, character_, quiet ? CharacterInput{} : input_));
    }

    /// Has it make other calls from here on.
    void reseed(std::uint64_t seed) { random_ = Random(seed); }

    /// The hooks that it has set. They are not in a snapshot, so a world that goes back with it needs them first.
    const ContactHooks& hooks() const { return hookChoices[hookChoice_]; }
    /// A hash of the ids and errors that its calls have returned.
    std::uint64_t outcomes() const { return outcomes_.value(); }
    /// At least this many calls have been accepted.
    std::uint32_t acceptedCalls() const { return accepted_; }

private:
    static constexpr std::uint64_t ghost = 2;  ///< The `userData` of a body that the filter keeps from half the others.

    static bool filterPair(void*, const NearPair& pair) {
        const std::uint32_t sum = pair.a.index + pair.b.index + pair.b.generation;
        const bool haunted = pair.userDataA == ghost || pair.userDataB == ghost;
        return pair.a.index == 0 || sum % (haunted ? 2 : 5) != 1;
    }

    static void editContact(void*, const Contact& contact, ContactEdit& edit) {
        const std::uint32_t choice = (contact.a.index + contact.b.index) % 6;
        edit.enabled = choice != 0 || contact.normal.x < 0.5f;
        if (choice == 1)
            edit.friction *= 0.5f;
        if (choice == 2 && contact.approachSpeed > 1)
            edit = {true, 0.2f, 0.6f, {0.5f, 0, 0}};
    }

    static constexpr ContactHooks hookChoices[] = {{},
                                                   {filterPair, editContact},
                                                   {.filter = filterPair, .filterMask = 2},
                                                   {.filter = filterPair, .edit = editContact, .editMask = 2}};

    RandomDefinitions any() { return RandomDefinitions(random_); }

    template <class Outcome>
    Outcome note(Outcome outcome) {
        outcomes_(outcome);
        accepted_ += outcome ? 1U : 0U;
        return outcome;
    }

    template <class T, std::size_t Count>
    T& pickOf(std::array<T, Count>& items) {
        return items[random_.below(Count)];
    }

    void playOnce(World& world) {
        using Turn = void (EveryCall::*)(World&);
        static constexpr std::pair<Turn, std::uint32_t> turns[] = {
            {&EveryCall::callOnce, 8},     {&EveryCall::touchBody, 6},     {&EveryCall::renewBody, 2},
            {&EveryCall::renewShape, 2},   {&EveryCall::renewScenery, 1},  {&EveryCall::renewJoint, 3},
            {&EveryCall::changeJoint, 2},  {&EveryCall::renewSoftBody, 1}, {&EveryCall::touchSoftBody, 4},
            {&EveryCall::changeDebris, 2}, {&EveryCall::changeWorld, 4},   {&EveryCall::steerCharacter, 1}};
        for (std::uint32_t lot = random_.below(36); const auto& [turn, weight] : turns) {
            if (lot < weight) {
                (this->*turn)(world);
                break;
            }
            lot -= weight;
        }
        // The filter reads it, and several calls replace it.
        if (haunted_ && world.body(haunted_).userData() != ghost)
            note(world.body(std::exchange(haunted_, {})).refilter());
    }

    void touchBody(World& world) {
        const Body body = world.body(oneIn(12) ? pickOf(sleepers_) : pick(bodies_));
        const Vec3 vector = random_.inCube(3);
        const Pos3 point = body.position() + random_.inCube(0.2f);
        switch (random_.below(11)) {
        case 0:
            return void(note(body.setAngularVelocity(vector)));
        case 1:
            return void(note(body.applyForce(vector * 500)));
        case 2:
            return void(note(body.applyTorque(vector * 50)));
        case 3:
            return void(note(body.applyImpulse(vector * 20, point)));
        case 4:
            return void(note(body.applyAngularImpulse(vector)));
        case 5:
            return void(note(body.setMaterial(any().material())));
        case 6:
            return void(note(body.setFilter(any().filter())));
        case 7:
            return void(note(body.wake()));
        case 8:
            return void(note(body.setPose(point + Vec3{0, 0.3f, 0})));
        case 9:
            return haunt(world, body);
        default:
            // Out of range, within a step or two.
            if (oneIn(4) && note(body.setPose({limits::maxCoordinate - 1, 0, 0})))
                note(body.setLinearVelocity({100, 0, 0}));
        }
    }

    void haunt(World& world, const Body& body) {
        for (const BodyId id : {std::exchange(haunted_, body.id()), body.id()}) {
            note(world.body(id).setUserData(id == haunted_ ? ghost : 0));
            note(world.body(id).refilter());
        }
    }

    void renewBody(World& world) {
        BodyId& id = pick(bodies_);
        const ShapeId shape = pick(shapes_);
        const BodyDef def = any().body(shape, somewhere());
        if (oneIn(2) && note(world.setBody(id, def)))
            return;
        note(world.removeBody(id));
        if (const Result<BodyId> added = note(world.addBody(def)))
            id = *added;
    }

    Result<ShapeId> addSolid(World& world) {
        const Vec3 size = Vec3{0.25f, 0.25f, 0.25f} + random_.inCube(0.1f);
        const ShapeId other = pick(shapes_);
        switch (random_.below(9)) {
        case 0:
            return world.addShape(Sphere{size.x});
        case 1:
            return world.addShape(Box{size});
        case 2:
            return world.addShape(Capsule{size.x / 2, size.y});
        case 3:
            return world.addShape(Cylinder{size.x, size.y});
        case 4:
            return world.addShape(Scaled{other, {-1, 0.8f, 1.1f}});
        case 5:
            return world.addShape(Compound{{Part{cook(Sphere{0.2f}).value(), size, {}, any().material(), 500.0f},
                                            Part{cook(Box{size}).value(), {}, random_.rotation()}}});
        case 6:
            return world.addShape(fracture(Box{}, {.count = 3, .seed = random_.next()}).value()[0]);
        case 7:
            return world.addShape(cook(makeRock(random_, 0.4f)).value());
        default:
            return world.addShape(world.geometryOf(other).value());
        }
    }

    void renewShape(World& world) {
        if (const Result<ShapeId> added = note(addSolid(world)))
            note(world.removeShape(std::exchange(pick(shapes_), *added)));
    }

    Result<ShapeId> addSurface(World& world) {
        const Result<Geometry> present = world.geometryOf(world.body(scenery_).shape());
        switch (random_.below(6)) {
        case 0:
            return world.addShape(any().ramp());
        case 1:
            return world.addShape(any().strip());
        case 2:
            return world.addShape(Scaled{cook(any().ramp()).value(), {-1, 0.5f, 1.2f}});
        case 3:
            return world.addShape(Compound{{Part{cook(any().ramp()).value()}, Part{pick(shapes_), {1, 0, 0}}}});
        default:
            // A body keeps its pairs through a change of shape only if the triangles are the very same.
            return present ? world.addShape(*present) : world.addShape(any().ramp());
        }
    }

    /// A static or kinematic body with triangles.
    void renewScenery(World& world) {
        const ShapeId old = world.body(scenery_).shape();
        const ShapeId shape = note(addSurface(world)).value();
        if (oneIn(3) || !note(world.body(scenery_).setShape(shape))) {
            note(world.removeBody(scenery_));
            scenery_ = note(world.addBody({.type = oneIn(2) ? BodyType::Static : BodyType::Kinematic,
                                           .shape = shape,
                                           .position = Pos3{-0.5, 0.4, -0.5} + random_.inCube(0.2f)}))
                           .value();
        }
        note(world.removeShape(old));
        note(world.body(scenery_).moveTo(world.body(scenery_).position() + random_.inCube(0.02f)));
    }

    void renewJoint(World& world) {
        auto& [id, def] = pickOf(links_);
        note(world.removeJoint(id));
        const BodyId a = oneIn(5) ? BodyId{} : pick(bodies_);
        const Body b = world.body(pick(bodies_));
        const Pos3 there = a ? Pos3(world.body(a).toLocal(b.position())) : b.position();
        def = any().joint(jointsMade_++ % std::variant_size_v<AnyJoint>, a, b.id(), there);
        const Result<JointId> added = note(std::visit([&](const auto& named) { return world.addJoint(named); }, def));
        id = added ? *added : JointId{};
    }

    void changeJoint(World& world) {
        const Link& link = pickOf(links_);
        const auto change = [&]<class Def>(const Def& first) {
            const Result<Def> now = world.jointOf<Def>(link.id);
            Def def = now && !oneIn(4) ? *now : first;
            if constexpr (requires { def.motor; })
                def.motor = any().motor();
            def.options.collide = oneIn(2);
            note(world.setJoint(link.id, def));
        };
        std::visit(change, link.def);
    }

    void renewSoftBody(World& world) {
        SoftBodyId& id = pickOf(softBodies_);
        const Body holder = world.body(oneIn(3) ? pick(bodies_) : BodyId{});
        const Pos3 position = holder.valid() ? holder.position() : Pos3{0, 1.4, 0} + random_.inCube(0.7f);
        const SoftBodyDef def = any().softBody(position, holder.id());
        if (oneIn(3) && note(world.setSoftBody(id, def)))
            return;
        note(world.removeSoftBody(id));
        if (const Result<SoftBodyId> added = note(world.addSoftBody(def)))
            id = *added;
    }

    void touchSoftBody(World& world) {
        const SoftBody body = world.softBody(pickOf(softBodies_));
        if (!body.valid())
            return renewSoftBody(world);
        const Vec3 vector = random_.inCube(1);
        const std::uint32_t vertex = random_.below(RandomDefinitions::clothSide);
        switch (random_.below(7)) {
        case 0:
            return void(note(body.movePin(vertex, placeOf(body, vertex) + vector * 0.4f)));
        case 1:
            return void(note(body.setVertex(vertex + 6, placeOf(body, vertex + 6) + vector * 0.2f, vector)));
        case 2:
            return void(note(body.translate(vector * 0.2f)));
        case 3:
            return void(note(body.applyImpulse(vector * body.mass())));
        case 4:
            return void(note(body.setWind(oneIn(2) ? vector * 5 : Vec3{})));
        case 5:
            return void(note(body.wake()));
        default:
            SoftBodyDef def = world.softBodyOf(body.id()).value();
            def.damping = random_.between(1, 6);
            def.selfCollision = oneIn(2);
            note(world.setSoftBody(body.id(), def));
        }
    }

    /// Bodies that come and go many at a time.
    void changeDebris(World& world) {
        const BatchOptions options{.wakeNeighbors = oneIn(2)};
        if (debris_.size() > 8) {
            note(world.removeBodies(std::exchange(debris_, {}), options));
        } else if (oneIn(3)) {
            const ShapeId shape = pick(shapes_);
            const BodyDef defs[] = {any().body(shape, somewhere()), any().body(shape, somewhere()), anyBody()};
            BodyId ids[3];
            if (note(world.addBodies(defs, ids, options)))
                debris_.insert(debris_.end(), ids, ids + 3);
        } else {
            FractureOptions cut{.count = 2 + random_.below(3), .seed = random_.next()};
            if (oneIn(2))
                cut = {cut.count, cut.seed, random_.inCube(0.1f), 0.1f};
            if (const auto pieces = note(world.shatter(pick(bodies_), cut)))
                debris_.insert(debris_.end(), pieces->begin(), pieces->end());
        }
    }

    BodyDef pondDef() {
        return {.type = oneIn(2) ? BodyType::Static : BodyType::Kinematic,
                .position = Pos3{1, 0.3, 1} + random_.inCube(0.2f),
                .fluid = any().fluid(),
                .enabled = !oneIn(6)};
    }

    void changeWorld(World& world) {
        switch (random_.below(7)) {
        case 0:
            return void(note(world.setGravity({random_.between(-1, 1), random_.between(-12, -8), 0})));
        case 1:
            return void(note(world.applyRadialImpulse({.center = somewhere(),
                                                       .radius = 3,
                                                       .impulsePerArea = random_.between(-300, 100),
                                                       .falloff = random_.between(0, 1),
                                                       .filter = {.ignore = pick(bodies_), .softBodies = oneIn(4)}})));
        case 2:
            hookChoice_ = random_.below(std::size(hookChoices));
            return void(note(world.setContactHooks(hooks())));
        case 3:
        case 4:
            return void(note(world.editHeightfield(strip_, any().patch())));
        default:
            BodyDef def = pondDef();
            def.shape = world.body(pond_).shape();
            note(world.setBody(pond_, def));
        }
    }

    void steerCharacter(World& world) {
        input_ = {random_.inCube(2), oneIn(4) ? 4.0f : 0, oneIn(3)};
        if (!character_.body) {
            character_ = addCharacter(world, {.position = somewhere()}).value();
        } else if (oneIn(5)) {
            note(removeCharacter(world, character_));
            character_ = {};
        } else if (oneIn(3)) {
            note(placeCharacter(world, character_, somewhere()));
        }
    }

    struct Link {
        JointId id;
        AnyJoint def;
    };

    ShapeId strip_;
    BodyId pond_;
    BodyId scenery_;
    BodyId haunted_;
    std::array<BodyId, 16> sleepers_;
    std::vector<BodyId> debris_;
    std::array<Link, 6> links_{};
    std::uint32_t jointsMade_ = 0;
    std::array<SoftBodyId, 3> softBodies_{};
    Character character_;
    CharacterInput input_;
    std::uint32_t hookChoice_ = 0;
    Digest outcomes_;
    std::uint32_t accepted_ = 0;
};

}  // namespace keel::test

#pragma once

#include "soak/rig/dice.hpp"
#include "soak/rig/plan.hpp"

#include <functional>
#include <map>
#include <vector>

namespace keel::soak {

/// How many times each thing happened, by name.
using Tally = std::map<std::string, std::uint64_t>;

/// A seed's world, and what its calls need to know of it.
struct Scene {
    explicit Scene(const Plan& outline) : plan(outline), dice(~outline.seed) {}

    /// Makes a call that changes the world. If that is refused memory, it tells `onRefusal` and makes it again.
    template <class Call>
    auto call(const char* name, Call&& make) {
        auto outcome = make();
        if (!outcome && outcome.error().code == ErrorCode::OutOfMemory && onRefusal) {
            onRefusal(name);
            outcome = make();
        }
        note(name, outcome ? nullptr : &outcome.error());
        return outcome;
    }

    /// Says that the game will be doing work on the world for that many steps.
    void prompt(std::uint32_t steps);
    bool isPrompted() const { return driving || world.stepCount() < promptedUntil; }

    /// Any of `bodies`, or null if there are none.
    Body anyBody();
    /// The one of `bodies` that is nearest to a point, but for `except`.
    BodyId nearestTo(Pos3 point, BodyId except = {}) const;
    /// Where a ball of that radius is within the room.
    Pos3 anywhere(float radius);
    /// Where it also meets nothing, if a few tries find such a place.
    std::optional<Pos3> freePlace(float radius);
    bool isHeld(BodyId body) const;  ///< By a joint or a soft body.

    Plan plan;
    Dice dice;
    World world;
    std::vector<BodyId> bodies;  ///< All but the room, its scenery and its water.
    std::vector<JointId> joints;
    std::vector<SoftBodyId> softBodies;
    BodyId ground;
    BodyId oneSidedRamp;
    BodyId paddle;
    BodyId water;

    bool driving = false;  ///< Whether motors and the like may be running.
    std::uint64_t promptedUntil = 0;
    std::uint64_t callCount = 0;
    Tally tally;

    std::function<void(const char* call)> onRefusal;
    std::function<void(const std::string& line)> log;

private:
    void note(const char* name, const Error* error);
};

}  // namespace keel::soak

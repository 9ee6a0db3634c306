// All the state of the rigid bodies, and the changes that touch several parts of it. None of these allocates: `reserve`
// keeps room for every body to wake and for every pair to end.
#pragma once

#include "dynamics/broadphase.hpp"
#include "dynamics/contacts.hpp"
#include "dynamics/event_log.hpp"
#include "dynamics/hook_calls.hpp"
#include "dynamics/joints/joints.hpp"

#include <algorithm>

namespace keel::detail {

/// Numbers of things, to be added or made room for.
struct RigidCounts {
    size_t joints = 0;
    size_t bodies = 0;
    size_t pairs = 0;
    size_t triangleCaches = 0;
    size_t patches = 0;
    size_t events = 0;
    size_t waters = 0;
};

struct RigidState {
    Bodies bodies;
    Broadphase broadphase;
    Contacts contacts;
    Joints joints;
    EventLog events;
    Pool<Water> waters;
    HookCalls hookCalls;  ///< Not state, so not in `forEachBuffer`.

    /// The room that this state needs after adding `more`.
    RigidCounts roomFor(const RigidCounts& more) const;
    [[nodiscard]] bool reserve(const RigidCounts& room);
    [[nodiscard]] bool reserveMore(const RigidCounts& more) { return reserve(roomFor(more)); }

    /// Notes, for snapshots, a change to the rows that a step may write without a note of its own: those of the awake
    /// bodies and the active pairs. What wakes during the step is noted as it does.
    void noteAwake();

    /// Wakes a body and all that touch it or are jointed to it, and so on; a dynamic body's sleep timer starts again.
    /// Static bodies, disabled ones and still kinematic ones stay as they are.
    void wake(uint32_t body);
    /// Wakes the dynamic bodies that touch this one or are jointed to it, or that are near it if it is water.
    void wakeNeighbours(uint32_t body);
    /// Wakes the resting bodies in a box for which `wanted(body)`, which must all be dynamic.
    template <class Wanted>
    void wakeRestingIn(const Aabb box, Wanted&& wanted) {
        // Waking changes the tree, so they are gathered first, as many at a time as fit.
        constexpr uint32_t room = 1024;
        uint32_t found[room];
        for (uint32_t count = room; std::exchange(count, 0) == room;) {
            broadphase.resting.forEachOverlap(box, [&](uint32_t body) {
                if (count < room && wanted(body))
                    found[count++] = body;
            });
            std::sort(found, found + count);
            for (const uint32_t body : std::span(found, count))
                wake(body);
        }
    }
    /// The caller sees to it that the body's whole island follows.
    void putToSleep(uint32_t body);

    /// Puts a body among those that others meet, at rest.
    void enable(uint32_t body);
    /// Takes it out again, ending its contacts and, unless told not to, waking what it held up.
    void disable(uint32_t body, bool wakesNeighbours = true);
    /// After a change to a body's pose, shape or material: has its pairs collided afresh and looks for new ones.
    void refresh(uint32_t body);
    /// After a change to its filter: ends the pairs that no longer pass, waking what they held up, and looks for those
    /// that now do.
    void refilter(uint32_t body);

    /// The box that a body is given when it is put somewhere.
    Aabb boxAtRest(uint32_t body) const;

    /// For a body whose mass has changed: the next step starts its contacts and joints from nothing.
    void forgetImpulses(uint32_t body);

    /// Whether two enabled bodies should have a pair when they are near. It may ask the game's filter, and workers may
    /// call it.
    bool mayMeet(uint32_t first, uint32_t second) const {
        return shouldPair(bodies, first, second) && !joints.keepApart(bodies, first, second) &&
               hookCalls.accepts(bodies, first, second);
    }
    /// Whether the game's editor may be called for two solid bodies' contacts, and so may turn them off.
    bool editsContacts(uint32_t first, uint32_t second) const { return hookCalls.edits(bodies, first, second); }

    void wakeEnds(const Joint& joint);
    /// After a joint has come or gone, or changed whether its bodies collide: wakes them, and sees to their pair.
    void noteJoint(const Joint& joint);
    void removeJoint(uint32_t slot);

    /// Records that a pair touches or not, with an event if that is news.
    void setTouching(uint32_t pair, bool touching);
    /// Adds a pending event of two bodies, for which there is room.
    void noteEvent(uint32_t first, uint32_t second, PairEventKind kind);
    void endPair(uint32_t pair);

    static void forEachBuffer(auto&& visit, auto&... all) {
        Bodies::forEachBuffer(visit, all.bodies...);
        Broadphase::forEachBuffer(visit, all.broadphase...);
        Contacts::forEachBuffer(visit, all.contacts...);
        Joints::forEachBuffer(visit, all.joints...);
        EventLog::forEachBuffer(visit, all.events...);
        Pool<Water>::forEachBuffer(visit, all.waters...);
    }

private:
    void addIfAsleep(uint32_t body);
    void addToAwake(uint32_t body);
    void removeFromAwake(uint32_t body);
};

}  // namespace keel::detail

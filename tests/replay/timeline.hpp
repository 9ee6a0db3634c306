// An unbroken run of random calls, and a traveller that must find the same at whatever moment it goes to.
#pragma once

#include "support/catch.hpp"
#include "support/every_call.hpp"

#include <array>
#include <map>
#include <string>
#include <vector>

namespace keel::test {

/// A step has two moments: the even one is before its calls, and the odd one after them.
inline void playMoment(World& world, EveryCall& calls, std::size_t moment) {
    if (moment % 2 == 0)
        calls.playBeforeStep(world);
    else
        world.step().status.value();
}

struct Timeline {
    std::uint64_t seed;
    std::vector<EveryCall> players;
    std::vector<Observation> seen;
    std::map<std::string, std::size_t> eventCounts;

    Timeline(std::uint64_t ownSeed, std::size_t steps) : seed(ownSeed) {
        World world;
        EveryCall calls(world, seed);
        for (std::size_t moment = 0;; ++moment) {
            players.push_back(calls);
            seen.push_back(observe(world));
            if (moment == 2 * steps)
                break;
            playMoment(world, calls, moment);
            if (moment % 2 == 1)
                count(world.events());
            if (moment % 15 == 0)
                world.validate().value();
        }
    }

    std::size_t end() const { return seen.size() - 1; }

    void require(const World& world, std::size_t moment) const {
        if (const std::string parts = observe(world).differenceFrom(seen[moment]); !parts.empty())
            FAIL("With seed " << seed << ", at moment " << moment << ", these differ: " << parts);
    }

private:
    void count(const Events& events) {
        eventCounts["begins"] += events.contactBegins.size();
        eventCounts["ends"] += events.contactEnds.size();
        eventCounts["sensors"] += events.sensorChanges.size();
        eventCounts["out of range"] += events.outOfRange.size();
        eventCounts["breaks"] += events.jointBreaks.size();
        eventCounts["hits"] += events.hits.size();
        eventCounts["sleeps"] += events.fellAsleep.size();
        eventCounts["tears"] += events.tears.size();
        eventCounts["soft sensors"] += events.softSensorEnters.size();
    }
};

/// Made once, since several tests follow the same ones.
inline const Timeline& timelineOf(std::uint64_t seed) {
    static std::map<std::uint64_t, Timeline> made;
    return made.try_emplace(seed, seed, 325).first->second;
}

struct Bookmark {
    Snapshot snapshot;
    std::size_t moment = 0;
};

/// A world on a timeline. Each of its moves requires all that can be read of the world to be as it was on that.
class Traveller {
public:
    static constexpr std::size_t astray = SIZE_MAX;

    explicit Traveller(const Timeline& timeline, const WorldDef& def = {})
        : world(makeWorld(def)), timeline_(timeline), calls_(world, timeline.seed) {}

    std::size_t moment() const { return moment_; }
    bool atEnd() const { return moment_ == timeline_.end(); }

    void goOn(std::size_t moments) {
        for (; moments > 0 && !atEnd(); --moments) {
            playMoment(world, calls_, moment_++);
            timeline_.require(world, moment_);
            if (calls_.outcomes() != timeline_.players[moment_].outcomes())
                FAIL("With seed " << timeline_.seed << ", calls return other ids or errors by moment " << moment_);
            if (moment_ % 2 == 0)
                momentsAfterSteps.push_back(moment_);
        }
    }

    /// Leaves the timeline, as a wrong guess does. Only `goTo` may follow.
    void stray(std::uint64_t seed, std::size_t moments) {
        calls_.reseed(seed);
        for (; moments > 0; --moments) {
            playMoment(world, calls_, moment_++);
            if (moment_ % 2 == 0)
                momentsAfterSteps.push_back(astray);
        }
    }

    void mark(Bookmark& bookmark) const {
        world.snapshot(bookmark.snapshot).value();
        bookmark.moment = moment_;
    }

    void goTo(const Bookmark& bookmark) {
        const EveryCall& then = timeline_.players[bookmark.moment];
        if (&then.hooks() != &calls_.hooks())
            world.setContactHooks(then.hooks()).value();
        world.restore(bookmark.snapshot).value();
        calls_ = then;
        moment_ = bookmark.moment;
        timeline_.require(world, moment_);
    }

    /// Swaps its world for one that is loaded from a save of the other's.
    void loadFrom(const Traveller& other, LoadOptions options = {}) {
        calls_ = other.calls_;
        moment_ = other.moment_;
        options.contactHooks = calls_.hooks();
        world = World::load(other.world.save().value(), options).value();
        timeline_.require(world, moment_);
    }

    World world;
    std::vector<std::size_t> momentsAfterSteps;  ///< One for each step that it has taken.

private:
    const Timeline& timeline_;
    EveryCall calls_;
    std::size_t moment_ = 0;
};

/// Takes `here` to the end of its timeline through a ring of snapshots, which are filled and restored in any order, by
/// it and by `there`. It calls `interlude()` now and then, and returns how many restores it made.
template <class Interlude>
int wander(Traveller& here, Traveller& there, Random random, Interlude&& interlude) {
    std::array<Bookmark, 6> ring;
    Bookmark ancient;
    for (Bookmark& bookmark : ring)
        here.mark(bookmark);
    here.mark(ancient);
    int restores = 0;
    const auto visit = [&](Traveller& traveller, const Bookmark& bookmark) {
        traveller.goTo(bookmark);
        traveller.goOn(random.below(6));
        ++restores;
    };
    while (!here.atEnd()) {
        here.goOn(random.below(6));
        Bookmark& slot = ring[random.below(ring.size())];
        switch (random.below(24)) {
        case 0:
        case 1:
            visit(here, slot);
            break;
        case 2:  // The other world goes ahead, and this one takes over from it.
            here.mark(slot);
            visit(there, slot);
            there.mark(slot);
            visit(here, slot);
            break;
        case 3:
            visit(there, slot);
            break;
        case 4:  // Far back, and forward again.
            here.mark(slot);
            visit(here, ancient);
            visit(here, slot);
            if (random.below(3) == 0)
                here.mark(ancient);
            break;
        case 5:
        case 6:
            here.mark(slot);
            here.stray(random.next(), 7);
            visit(here, slot);
            break;
        case 7:
            interlude();
            break;
        default:
            here.mark(slot);
        }
    }
    return restores;
}

}  // namespace keel::test

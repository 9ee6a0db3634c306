#pragma once

#include "engines/engine.hpp"
#include "measure/surface.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace keel::bench {

/// What a scene's bodies must stay out of. One of the two is set.
struct Ground {
    /// The height under a point; none beyond the ground's edge. A body whose centre is lower is lost until it comes
    /// back up.
    std::function<std::optional<double>(double x, double z)> heightAt{};
    /// Any triangles. A body whose centre ever crosses one from the front is lost.
    std::shared_ptr<const Surface> surface{};
};

struct Losses {
    std::size_t lost = 0;     ///< Went through the ground, or to no finite place.
    std::size_t fellOff = 0;  ///< Left over an edge, which is no fault.
};

/// Follows the bodies that start awake.
class LossWatch {
public:
    LossWatch(const Setup& setup, Ground ground);

    /// Whether `look` must follow every step. Otherwise a few times a second is enough.
    bool needsEveryStep() const { return ground_.surface != nullptr; }
    void look(const Simulation& simulation);
    Losses losses() const;

private:
    struct Track {
        std::size_t body = 0;
        Double3 localCentre{};
        Double3 centre{};
        bool lost = false;
        bool offEdge = false;
    };

    void follow(Track& track, Double3 centre) const;

    Ground ground_;
    std::vector<Track> tracks_;
};

}  // namespace keel::bench

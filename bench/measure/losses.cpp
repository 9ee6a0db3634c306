#include "measure/losses.hpp"

#include "measure/solid.hpp"

namespace keel::bench {

LossWatch::LossWatch(const Setup& setup, Ground ground) : ground_(std::move(ground)) {
    for (std::size_t i = 0; i < setup.bodies.size(); ++i) {
        const BodySpec& body = setup.bodies[i];
        if (!body.startsAwake())
            continue;
        const Double3 local = centreOf(setup.shapes[body.shape]);
        tracks_.push_back({.body = i, .localCentre = local, .centre = toWorld({body.position, body.rotation}, local)});
    }
}

void LossWatch::look(const Simulation& simulation) {
    for (Track& track : tracks_)
        follow(track, toWorld(simulation.pose(track.body), track.localCentre));
}

void LossWatch::follow(Track& track, Double3 centre) const {
    if (!isFinite(centre)) {
        track.lost = true;
        return;
    }
    if (ground_.surface) {
        track.lost = track.lost || ground_.surface->isCrossed(track.centre, centre);
        track.offEdge = centre.y < ground_.surface->extent().low.y;
    } else {
        const std::optional<double> height = ground_.heightAt(centre.x, centre.z);
        track.lost = height ? centre.y < *height : track.lost;
        track.offEdge = !height;
    }
    track.centre = centre;
}

Losses LossWatch::losses() const {
    Losses losses;
    for (const Track& track : tracks_) {
        if (track.lost)
            ++losses.lost;
        else if (track.offEdge)
            ++losses.fellOff;
    }
    return losses;
}

}  // namespace keel::bench

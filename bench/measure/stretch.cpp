#include "measure/stretch.hpp"

#include <keel/math.hpp>

#include <algorithm>
#include <cmath>

namespace keel::bench {

Stretch stretchOf(const Setup& setup, const Simulation& simulation) {
    Stretch stretch;
    double squares = 0;
    double edges = 0;
    for (std::size_t body = 0; body < setup.softBodies.size(); ++body) {
        const MeshSpec& mesh = setup.softBodies[body].mesh;
        const std::vector<Vec3> places = simulation.softVertices(body);
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            std::pair<float, float> lengths[3];  // At rest, and now.
            for (std::size_t i = 0; i < 3; ++i) {
                const std::uint32_t from = mesh.indices[first + i];
                const std::uint32_t to = mesh.indices[first + (i + 1) % 3];
                lengths[i] = {length(mesh.vertices[to] - mesh.vertices[from]), length(places[to] - places[from])};
            }
            std::ranges::sort(lengths);
            for (const auto& [rest, now] : {lengths[0], lengths[1]}) {
                const double strain = std::abs(now / rest - 1);
                stretch.worst = std::max(stretch.worst, strain);
                squares += strain * strain;
                ++edges;
            }
        }
    }
    stretch.rootMeanSquare = std::sqrt(squares / edges);
    return stretch;
}

}  // namespace keel::bench

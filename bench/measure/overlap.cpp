#include "measure/overlap.hpp"

#include "measure/solid.hpp"
#include "measure/surface.hpp"

#include <set>

namespace keel::bench {
namespace {

/// The convex bodies whose poses are finite.
class Solids {
public:
    Solids(const Setup& setup, const std::vector<Pose>& poses) : setup_(setup), poses_(poses) {
        for (const ShapeSpec& shape : setup.shapes)
            shapes_.push_back(solidOf(shape).value_or(Solid{}));
        for (std::size_t body = 0; body < poses.size(); ++body) {
            const Solid& shape = shapes_[setup.bodies[body].shape];
            if (shape.vertices.empty() || !isFinite(toWorld(poses[body], shape.vertices.front())))
                continue;
            bodies.push_back(body);
            extents.push_back(extentOf(of(body).vertices, shape.radius));
        }
    }

    Solid of(std::size_t body) const { return placed(shapes_[setup_.bodies[body].shape], poses_[body]); }

    std::vector<std::size_t> bodies;
    std::vector<Extent> extents;  ///< One for each of `bodies`.

private:
    const Setup& setup_;
    const std::vector<Pose>& poses_;
    std::vector<Solid> shapes_;
};

}  // namespace

double deepestOverlap(const Setup& setup, const std::vector<Pose>& poses) {
    const Solids solids(setup, poses);
    const ExtentTree tree(solids.extents);
    const Surface surface(trianglesOf(setup));
    std::set<std::pair<std::size_t, std::size_t>> jointed;
    for (const JointSpec& joint : setup.joints)
        jointed.insert(std::minmax(joint.a, joint.b));
    double deepest = 0;
    for (std::size_t i = 0; i < solids.bodies.size(); ++i) {
        const std::size_t body = solids.bodies[i];
        if (!setup.bodies[body].startsAwake())
            continue;
        const Solid solid = solids.of(body);
        for (const std::size_t j : tree.meeting(solids.extents[i]))
            if ((j < i || !setup.bodies[solids.bodies[j]].startsAwake()) &&
                !jointed.contains(std::minmax(body, solids.bodies[j])))
                deepest = overlapOf(solid, solids.of(solids.bodies[j]), deepest);

        const Double3 centre = toWorld(poses[body], centreOf(setup.shapes[setup.bodies[body].shape]));
        for (const Triangle& triangle : surface.near(solids.extents[i]))
            if (dot(normalOf(triangle), centre - triangle[0]) > 0)
                deepest = overlapOf(solid, solidOf(triangle), deepest);
    }
    return deepest;
}

}  // namespace keel::bench

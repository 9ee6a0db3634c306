#include "geometry/fracture_sites.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"

#include <keel/limits.hpp>

#include <algorithm>

namespace keel::detail {
namespace {

/// Draws points evenly from a solid that holds the origin, as a fan of tetrahedra from there.
class SolidSampler {
public:
    SolidSampler(uint64_t seed, const Allocator& allocator) : key_(stir(stir(seed, 1), 0)), fan_(allocator) {}

    /// False if memory is refused.
    [[nodiscard]] bool cover(const Polyhedron& solid) {
        if (!fan_.reserve(solid.corners.size()))
            return false;
        double total = 0;
        solid.forEachTriangle([&](const Double3& a, const Double3& b, const Double3& c) {
            total += max(dot(a, cross(b - a, c - a)), 0.0);
            fan_.push({a, b, c, total});
        });
        return true;
    }

    /// From 0 up to 1: a hash of the seed and the number of the draw.
    double fraction() { return static_cast<double>(stir(stir(stir(key_, ++draws_), key_), 0) >> 11) * 0x1p-53; }

    /// Three sorted fractions split 1 into four weights, evenly over a tetrahedron.
    Double3 point() {
        const double weight = fraction() * fan_.back().weightSoFar;
        const Tetrahedron& chosen = *std::partition_point(
            fan_.begin(), fan_.end() - 1, [&](const Tetrahedron& one) { return one.weightSoFar <= weight; });
        const Double3 splits{fraction(), fraction(), fraction()};
        const double low = minComponent(splits);
        const double middle = clamp(splits.z, min(splits.x, splits.y), max(splits.x, splits.y));
        return chosen.a * low + chosen.b * (middle - low) + chosen.c * (maxComponent(splits) - middle);
    }

private:
    struct Tetrahedron {
        Double3 a, b, c;
        double weightSoFar;  ///< Six times its volume and that of all before it.
    };

    uint64_t key_;
    uint64_t draws_ = 0;
    Buffer<Tetrahedron> fan_;
};

/// Newton's method, which comes down to the root from any `above` it.
double cubeRootFrom(double above, double value) {
    for (;;) {
        const double next = (2 * above + value / squared(above)) / 3;
        if (next >= above)
            return above;
        above = next;
    }
}

/// The side of the cube that each site has to itself; in a plate, of the square; in a rod, the length. Balls of a
/// quarter of this cover at most 7% of a block, 25% of a slab or half a rod's length, so there is always room.
double evenSpacing(const PrincipalBox& box, double volume, uint32_t count) {
    const double longest = maxComponent(box.size);
    const double share = volume / count;
    return max(max(cubeRootFrom(longest, share), sqrt(share / minComponent(box.size))), longest / count);
}

/// The way through a slab: a shape that is at most half as thick as it is wide, and has room for one layer of sites.
std::optional<Double3> slabAxis(const PrincipalBox& box, double spacing) {
    const double thickness = minComponent(box.size);
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const double width = min(box.size[(axis + 1) % 3], box.size[(axis + 2) % 3]);
        if (box.size[axis] == thickness && thickness <= min(width / 2, 1.25 * spacing))
            return box.axes[axis];
    }
    return std::nullopt;
}

/// The middle of the solid's chord through a point inside it.
Double3 middleOfChord(const Polyhedron& solid, const Double3& point, const Double3& direction) {
    double low = -huge;
    double high = huge;
    solid.forEachTriangle([&](const Double3& a, const Double3& b, const Double3& c) {
        const Double3 normal = cross(b - a, c - a);
        const double room = max(dot(normal, a - point), 0.0);
        if (const double approach = dot(normal, direction); approach > 0)
            high = min(high, room / approach);
        else if (approach < 0)
            low = max(low, room / approach);
    });
    return point + direction * ((low + high) / 2);
}

/// The chance of keeping a point that is so many impact radii away. Its floor bounds the cells' range of sizes.
double chanceNearImpact(double radiiSquared) { return 1.0 / 32 + 1 / squared(1 + radiiSquared); }

bool hasSiteWithin(const SiteGrid& sites, const Double3& point, double radius) {
    bool found = false;
    sites.forEachWithin(point, radius, [&](uint32_t, double) { found = true; });
    return found;
}

}  // namespace

Status scatterSites(const Polyhedron& whole, const CuttingFrame& frame, const FractureOptions& options,
                    SiteGrid& sites) {
    const PrincipalBox box = PrincipalBox::around(whole, frame.principalAxes());
    const double spacing = evenSpacing(box, bulkOf(whole).volume, options.count);
    if (options.count > 1 && spacing < limits::minPieceSize)
        return makeError(ErrorCode::LimitExceeded,
                         "FractureOptions.count is {}, which makes pieces {:.2g} m across; give fewer, so that they "
                         "are at least {:g} m",
                         options.count, spacing, limits::minPieceSize);
    SolidSampler sampler(options.seed, whole.vertices.allocator());
    if (!sampler.cover(whole) || !sites.reset(box, options.impact ? 0.75 * spacing : spacing, options.count))
        return outOfMemory("a fracture");

    const Double3 impact = frame.pointIn(fromApi(options.impact.value_or(Vec3{})));
    const double radius = options.impactRadius ? *options.impactRadius : maxComponent(box.size) / 8;
    // Sites at one depth make cuts square to a slab's faces, so that no piece overhangs and topples where it lies.
    const std::optional<Double3> through = options.impact ? std::nullopt : slabAxis(box, spacing);
    while (sites.size() < options.count) {
        const Double3 point = through ? middleOfChord(whole, sampler.point(), *through) : sampler.point();
        if (options.impact && sampler.fraction() > chanceNearImpact(lengthSquared(point - impact) / squared(radius)))
            continue;
        if (!hasSiteWithin(sites, point, spacing / 4))
            sites.add(point);
    }
    return {};
}

}  // namespace keel::detail

#include "geometry/quickhull.hpp"

#include <algorithm>
#include <functional>

namespace keel::detail {
namespace {

using Long3 = Vector3<std::int64_t>;

Long3 offset(const GridPoint& from, const GridPoint& to) { return convert<std::int64_t>(to.position - from.position); }

/// A dot product of up to 93 bits, summed exactly in two halves. It is rounded only at the end, so its sign is true.
double exactDot(const Long3& normal, const Long3& offset) {
    constexpr int split = 31;
    constexpr std::int64_t lowBits = (std::int64_t{1} << split) - 1;
    const std::int64_t low = dot(Long3{normal.x & lowBits, normal.y & lowBits, normal.z & lowBits}, offset);
    const std::int64_t high = dot(Long3{normal.x >> split, normal.y >> split, normal.z >> split}, offset);
    return static_cast<double>(high + (low >> split)) * 0x1p31 + static_cast<double>(low & lowBits);
}

}  // namespace

bool Quickhull::reserve(size_t pointCount, uint32_t maxVertices) {
    const size_t vertices = min<size_t>(pointCount, maxVertices) + 4;
    return links_.resize(pointCount) && triangles_.reserve(3 * vertices) && lit_.reserve(2 * vertices) &&
           cone_.reserve(vertices);
}

Quickhull::Outcome Quickhull::build(std::span<const GridPoint> points, double tolerance, uint32_t maxVertices) {
    points_ = points;
    triangles_.clear();
    if (!chooseSeeds())
        return Outcome::Flat;
    startFromSeeds();
    // A new vertex may bury old ones, so their number alone does not bound the work.
    uint32_t additionsLeft = 8 * maxVertices;
    for (uint32_t triangle = highestTriangle(); triangle != none; triangle = highestTriangle()) {
        const uint32_t eye = takeEye(triangle, tolerance);
        if (eye == none)
            continue;
        if (triangles_.size() / 2 + 2 >= maxVertices || additionsLeft-- == 0)
            return Outcome::Partial;
        raiseCone(eye);
        removeLit();
    }
    return Outcome::Whole;
}

Quickhull::Gain Quickhull::gainFrom(const GridPoint& point) const {
    Gain gain;
    for (const Triangle& triangle : triangles_) {
        const double volume = sixVolumes(triangle, point) / 6;
        if (volume <= 0)
            continue;
        const double distance = distanceTo(triangle, point);
        gain = {gain.volume + volume, gain.volume == 0 ? distance : min(gain.distance, distance)};
    }
    return gain;
}

bool Quickhull::chooseSeeds() {
    const WideTriangle base = findWideTriangle(points_.size(), [&](uint32_t i) { return position(i); });
    const GridPoint& a = points_[base.a];
    const Long3 normal = cross(offset(a, points_[base.b]), offset(a, points_[base.c]));
    const auto volume = [&](uint32_t i) { return exactDot(normal, offset(a, points_[i])); };
    const uint32_t apex = bestIndex(points_.size(), [&](uint32_t i) { return abs(volume(i)); });
    seeds_[0] = base.a;
    seeds_[1] = volume(apex) < 0 ? base.b : base.c;
    seeds_[2] = volume(apex) < 0 ? base.c : base.b;
    seeds_[3] = apex;
    return volume(apex) != 0;
}

/// Starts with the first three seeds' triangle, seen from both sides, and raises a cone on its back.
void Quickhull::startFromSeeds() {
    for (const uint32_t side : {0U, 1U}) {
        for (uint32_t& neighbour : triangles_[addTriangle(seeds_[0], seeds_[1 + side], seeds_[2 - side])].neighbour)
            neighbour = 1 - side;
    }
    light(1, seeds_[3]);
    raiseCone(seeds_[3]);
    removeLit();
    cone_.clear();
    for (uint32_t triangle = 0; triangle < triangles_.size(); ++triangle)
        cone_.push(triangle);
    for (uint32_t point = 0; point < points_.size(); ++point)
        assignToCone(point);
}

uint32_t Quickhull::addTriangle(uint32_t a, uint32_t b, uint32_t c) {
    const Long3 normal = cross(offset(points_[a], points_[b]), offset(points_[a], points_[c]));
    return triangles_.push({{a, b, c}, {none, none, none}, normal, length(convert<double>(normal)), none, 0, false});
}

/// The last triangle, which must not be lit unless it is the one to go, takes its place.
void Quickhull::removeTriangle(uint32_t index) {
    const Triangle moved = triangles_.swapRemove(index);
    if (index == triangles_.size())
        return;
    for (uint32_t edge = 0; edge < 3; ++edge) {
        Triangle& neighbour = triangles_[moved.neighbour[edge]];
        neighbour.neighbour[neighbour.edgeFrom(moved.vertex[(edge + 1) % 3])] = index;
    }
}

/// Positive if `apex` is above `base`.
double Quickhull::sixVolumes(const Triangle& base, const GridPoint& apex) const {
    return exactDot(base.normal, offset(points_[base.vertex[0]], apex));
}

double Quickhull::distanceTo(const Triangle& triangle, const GridPoint& point) const {
    bool isOverFace = true;
    double toEdges = huge;
    for (uint32_t i = 0; i < 3; ++i) {
        const Double3 start = position(triangle.vertex[i]);
        const Double3 edge = position(triangle.vertex[(i + 1) % 3]) - start;
        const Double3 away = convert<double>(point.position) - start;
        isOverFace = isOverFace && dot(cross(edge, away), convert<double>(triangle.normal)) >= 0;
        toEdges = min(toEdges, lengthSquared(away - edge * clamp(dot(away, edge) / dot(edge, edge), 0.0, 1.0)));
    }
    return isOverFace ? abs(sixVolumes(triangle, point)) / triangle.doubleArea : sqrt(toEdges);
}

/// Lists the point with the new triangle that it is highest above. If there is none, it is inside.
void Quickhull::assignToCone(uint32_t point) {
    Triangle* owner = nullptr;
    double height = 0;
    for (const uint32_t index : cone_) {
        Triangle& triangle = triangles_[index];
        if (const double volume = sixVolumes(triangle, points_[point]); volume > height * triangle.doubleArea) {
            height = volume / triangle.doubleArea;
            owner = &triangle;
        }
    }
    if (owner == nullptr)
        return;
    uint32_t& place = height > owner->topHeight ? owner->firstOutside : links_[owner->firstOutside].nextOutside;
    links_[point].nextOutside = std::exchange(place, point);
    owner->topHeight = max(owner->topHeight, height);
}

uint32_t Quickhull::highestTriangle() const {
    const uint32_t highest = bestIndex(triangles_.size(), [&](uint32_t i) { return triangles_[i].topHeight; });
    return triangles_[highest].firstOutside != none ? highest : none;
}

/// Takes points off the triangle's list until one is further than `tolerance` from the hull, and leaves what that one
/// sees lit. Heights will not do for distances: beyond a sharp edge, a point is close to the planes and far from the
/// hull.
uint32_t Quickhull::takeEye(uint32_t triangle, double tolerance) {
    Triangle& owner = triangles_[triangle];
    while (owner.firstOutside != none) {
        const uint32_t eye = std::exchange(owner.firstOutside, links_[owner.firstOutside].nextOutside);
        light(triangle, eye);
        const auto isNear = [&](uint32_t lit) { return distanceTo(triangles_[lit], points_[eye]) < tolerance; };
        if (sixVolumes(owner, points_[eye]) > tolerance * owner.doubleArea ||
            std::none_of(lit_.begin(), lit_.end(), isNear))
            return eye;
        for (const uint32_t lit : lit_)
            triangles_[lit].isLit = false;
    }
    owner.topHeight = 0;
    return none;
}

/// Finds the triangles that `eye` is above, from one of them.
void Quickhull::light(uint32_t first, uint32_t eye) {
    lit_.clear();
    lit_.push(first);
    triangles_[first].isLit = true;
    for (uint32_t next = 0; next < lit_.size(); ++next) {
        for (const uint32_t index : triangles_[lit_[next]].neighbour) {
            Triangle& neighbour = triangles_[index];
            if (!neighbour.isLit && sixVolumes(neighbour, points_[eye]) > 0) {
                neighbour.isLit = true;
                lit_.push(index);
            }
        }
    }
}

/// Joins `eye` to each edge of the horizon, where the lit triangles end.
void Quickhull::raiseCone(uint32_t eye) {
    cone_.clear();
    for (const uint32_t index : lit_) {
        const Triangle& lit = triangles_[index];
        for (uint32_t edge = 0; edge < 3; ++edge) {
            Triangle& beyond = triangles_[lit.neighbour[edge]];
            if (beyond.isLit)
                continue;
            const uint32_t end = lit.vertex[(edge + 1) % 3];
            const uint32_t added = addTriangle(lit.vertex[edge], end, eye);
            triangles_[added].neighbour[0] = lit.neighbour[edge];
            beyond.neighbour[beyond.edgeFrom(end)] = added;
            links_[lit.vertex[edge]].coneTriangle = added;
            cone_.push(added);
        }
    }
    for (const uint32_t index : cone_) {
        const uint32_t next = links_[triangles_[index].vertex[1]].coneTriangle;
        triangles_[index].neighbour[1] = next;
        triangles_[next].neighbour[2] = index;
    }
}

/// Hands their points on to the cone.
void Quickhull::removeLit() {
    std::sort(lit_.begin(), lit_.end(), std::greater<>());
    for (const uint32_t index : lit_) {
        for (uint32_t point = triangles_[index].firstOutside; point != none;)
            assignToCone(std::exchange(point, links_[point].nextOutside));
    }
    for (const uint32_t index : lit_)
        removeTriangle(index);
}

}  // namespace keel::detail

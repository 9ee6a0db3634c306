#include "measure/solid.hpp"

#include <set>

namespace keel::bench {
namespace {

bool allOnOneSide(const std::vector<Double3>& points, Double3 onPlane, Double3 normal) {
    const double tolerance = 1e-9 * length(normal);
    return std::ranges::all_of(points, [&](Double3 p) { return dot(p - onPlane, normal) <= tolerance; }) ||
           std::ranges::all_of(points, [&](Double3 p) { return dot(p - onPlane, normal) >= -tolerance; });
}

/// Tries every three points as a face. Coplanar points give spare faces and edges, which do no harm.
Solid hullOf(std::vector<Double3> points) {
    std::vector<Double3> normals;
    std::set<std::array<std::size_t, 2>> edges;
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            for (std::size_t k = 0; k < j; ++k) {
                const Double3 normal = normalOf({points[i], points[j], points[k]});
                if (!allOnOneSide(points, points[i], normal))
                    continue;
                normals.push_back(normal);
                edges.insert({{i, j}, {i, k}, {j, k}});
            }
        }
    }
    return {.vertices = std::move(points), .normals = std::move(normals), .edges = {edges.begin(), edges.end()}};
}

std::vector<Double3> cornersOf(Double3 half) {
    std::vector<Double3> corners;
    for (const double x : {-half.x, half.x})
        for (const double y : {-half.y, half.y})
            for (const double z : {-half.z, half.z})
                corners.emplace_back(x, y, z);
    return corners;
}

/// The separating-axis test. Two solids overlap least along a face's normal, across two edges or, if they are
/// rounded, along the line from a vertex to another or to an edge.
class AxisSearch {
public:
    AxisSearch(const Solid& a, const Solid& b, double atLeast) : a_(a), b_(b), atLeast_(atLeast) {}

    double leastOverlap() {
        tryFaces(a_);
        tryFaces(b_);
        if (a_.radius + b_.radius > 0) {
            tryVertices(a_, b_);
            tryVertices(b_, a_);
        }
        for (const auto& [from, to] : a_.edges)
            tryAcross(a_.vertices[to] - a_.vertices[from]);
        // No axis has a direction only if two cores are the same point, or lie in one line.
        return std::max(atLeast_, least_ == infinity ? a_.radius + b_.radius : least_);
    }

private:
    static std::pair<double, double> spanAlong(const Solid& solid, Double3 axis) {
        double low = infinity;
        double high = -infinity;
        for (const Double3& vertex : solid.vertices) {
            low = std::min(low, dot(vertex, axis));
            high = std::max(high, dot(vertex, axis));
        }
        return {low - solid.radius, high + solid.radius};
    }

    void tryAxis(Double3 direction) {
        if (least_ <= atLeast_ || dot(direction, direction) < 1e-24)
            return;
        const Double3 axis = direction * (1 / length(direction));
        const auto [lowA, highA] = spanAlong(a_, axis);
        const auto [lowB, highB] = spanAlong(b_, axis);
        least_ = std::min({least_, highA - lowB, highB - lowA});
    }

    void tryFaces(const Solid& solid) {
        for (const Double3& normal : solid.normals)
            tryAxis(normal);
    }

    void tryAcross(Double3 edgeOfA) {
        for (const auto& [from, to] : b_.edges)
            tryAxis(cross(edgeOfA, b_.vertices[to] - b_.vertices[from]));
    }

    void tryVertices(const Solid& solid, const Solid& other) {
        for (const Double3& vertex : solid.vertices) {
            for (const Double3& otherVertex : other.vertices)
                tryAxis(vertex - otherVertex);
            for (const auto& [from, to] : other.edges) {
                const Double3 edge = other.vertices[to] - other.vertices[from];
                tryAxis(cross(edge, cross(vertex - other.vertices[from], edge)));
            }
        }
    }

    const Solid& a_;
    const Solid& b_;
    double atLeast_;
    double least_ = infinity;
};

}  // namespace

std::optional<Solid> solidOf(const ShapeSpec& shape) {
    if (const auto* ball = std::get_if<BallSpec>(&shape))
        return Solid{.vertices = {Double3{}}, .radius = ball->radius};
    if (const auto* capsule = std::get_if<CapsuleSpec>(&shape))
        return Solid{.vertices = {{0, -capsule->halfHeight, 0}, {0, capsule->halfHeight, 0}},
                     .edges = {{0, 1}},
                     .radius = capsule->radius};
    if (const auto* box = std::get_if<BoxSpec>(&shape))
        return hullOf(cornersOf(box->halfExtents));
    if (const auto* hull = std::get_if<HullSpec>(&shape))
        return hullOf({hull->points.begin(), hull->points.end()});
    return std::nullopt;
}

Solid solidOf(const Triangle& triangle) { return hullOf({triangle.begin(), triangle.end()}); }

Solid placed(Solid solid, const Pose& pose) {
    for (Double3& vertex : solid.vertices)
        vertex = toWorld(pose, vertex);
    for (Double3& normal : solid.normals)
        normal = turned(pose.rotation, normal);
    return solid;
}

Double3 centreOf(const ShapeSpec& shape) {
    Double3 centre;
    if (const auto* hull = std::get_if<HullSpec>(&shape))
        for (const Double3 point : hull->points)
            centre = centre + point * (1 / static_cast<double>(hull->points.size()));
    return centre;
}

double overlapOf(const Solid& a, const Solid& b, double atLeast) { return AxisSearch(a, b, atLeast).leastOverlap(); }

}  // namespace keel::bench

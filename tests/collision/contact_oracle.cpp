#include "collision/contact_oracle.hpp"

namespace keel::detail::contact_test {
namespace {

Double3 precise(const Float3& v) { return convert<double>(v); }

Double3 offsetFromLine(const Double3& start, const Double3& delta, const Double3& point) {
    return point - start - delta * (dot(point - start, delta) / lengthSquared(delta));
}

}  // namespace

Solid::Solid(const Geometry& geometry, const Transform& pose) : radius_(shapeOf(geometry).radius) {
    const Shape& shape = shapeOf(geometry);
    const Matrix3<double> turn{precise(pose.rotation.x), precise(pose.rotation.y), precise(pose.rotation.z)};
    const auto addVertex = [&](const Float3& v) { vertices_.push_back(turn * precise(v) + precise(pose.position)); };
    const auto addEdge = [&](uint32_t i, uint32_t j) { edges_.push_back({vertices_[i], vertices_[j] - vertices_[i]}); };
    const Float3& half = shape.halfExtents;
    if (shape.type == ShapeType::Sphere) {
        addVertex({});
    } else if (shape.type == ShapeType::Box) {
        for (uint32_t i = 0; i < 8; ++i) {
            addVertex(
                {(i & 1) != 0 ? half.x : -half.x, (i & 2) != 0 ? half.y : -half.y, (i & 4) != 0 ? half.z : -half.z});
            for (const uint32_t bit : {1U, 2U, 4U})
                if ((i & bit) != 0)
                    addEdge(i ^ bit, i);
        }
        normals_ = {turn.x, turn.y, turn.z, -turn.x, -turn.y, -turn.z};
    } else if (shape.type == ShapeType::Hull) {
        const auto& hull = shape.as<HullShape>();
        for (const Float3& vertex : hull.vertices)
            addVertex(vertex);
        for (const HullEdge& edge : hull.edges)
            addEdge(edge.vertex[0], edge.vertex[1]);
        for (const Plane& plane : hull.planes)
            normals_.push_back(turn * precise(plane.normal));
    } else {
        addVertex({0, -half.y, 0});
        addVertex({0, half.y, 0});
        addEdge(0, 1);
        discAxis_ = normalized(turn.y);
        discRadius_ = half.x;
        normals_ = {discAxis_, -discAxis_};
    }
}

Solid::Solid(const std::array<Float3, 3>& triangle) {
    for (uint32_t i = 0; i < 3; ++i) {
        vertices_.push_back(precise(triangle[i]));
        edges_.push_back({vertices_[i], precise(triangle[(i + 1) % 3]) - vertices_[i]});
    }
    normals_ = {normalized(cross(edges_[0].delta, edges_[1].delta))};
}

double Solid::extent(const Double3& direction) const {
    double furthest = -1e30;
    for (const Double3& vertex : vertices_)
        furthest = max(furthest, dot(vertex, direction));
    return furthest + radius_ + (discRadius_ > 0 ? discRadius_ * length(cross(discAxis_, direction)) : 0);
}

double Solid::heightOf(const Float3& point) const {
    const Double3 p = precise(point);
    if (edges_.empty())
        return length(p - vertices_[0]) - radius_;
    const auto& [start, delta] = edges_[0];
    if (radius_ > 0)
        return length(p - start - delta * clamp(dot(p - start, delta) / lengthSquared(delta), 0.0, 1.0)) - radius_;
    double height = discRadius_ > 0 ? length(offsetFromLine(start, delta, p)) - discRadius_ : -1e30;
    for (const Double3& normal : normals_)
        height = max(height, dot(p, normal) - extent(normal));
    return height;
}

double bestSeparation(const Solid& a, const Solid& b) {
    double best = -1e30;
    Double3 bestAxis{};
    const auto attempt = [&](const Double3& direction) {
        const Double3 unit = normalizedOr(direction, {1, 0, 0});
        for (const Double3& axis : {unit, -unit}) {
            if (const double separation = separationAlong(a, b, axis); separation > best) {
                best = separation;
                bestAxis = axis;
            }
        }
    };
    for (const Solid::Edge& edgeA : a.edges_)
        for (const Solid::Edge& edgeB : b.edges_)
            attempt(cross(edgeA.delta, edgeB.delta));
    for (const auto& [one, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
        for (const Double3& normal : one->normals_)
            attempt(normal);
        for (const Double3& vertex : one->vertices_) {
            for (const Double3& otherVertex : other->vertices_)
                attempt(vertex - otherVertex);
            for (const Solid::Edge& edge : other->edges_)
                attempt(offsetFromLine(edge.start, edge.delta, vertex));
        }
    }
    Random random(1);
    for (float step = 2; step > 1e-5f && a.discRadius_ + b.discRadius_ > 0; step *= 0.99f)
        attempt(bestAxis + precise(fromApi(random.inCube(step))));
    return best;
}

}  // namespace keel::detail::contact_test

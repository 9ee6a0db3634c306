// Works in the body's frame, with the triangle's three edges in lanes.
#include "collision/triangle_axis.hpp"

namespace keel::detail {
namespace {

struct LocalTriangle {
    Float3 corners[3];
    Float3 normal;
};

/// Keeps, for each of the triangle's edges, the best axis that is square to it.
class EdgeAxes {
public:
    KEEL_INLINE explicit EdgeAxes(const LocalTriangle& triangle)
        : edges_(edgesOf(triangle.corners)), outward_(cross(edges_.delta, widen(triangle.normal))) {}

    KEEL_INLINE const Wide3& starts() const { return edges_.start; }
    KEEL_INLINE const Wide3& deltas() const { return edges_.delta; }
    /// Positive for an axis along which the edge is the furthest part of the triangle.
    KEEL_INLINE Float4 outwardness(const Wide3& axis) const { return dot(axis, outward_); }

    /// `gap` is the separation times the axis's length.
    KEEL_INLINE void offer(Mask4 valid, const Wide3& axis, Float4 gap) {
        const Float4 scale = 1.0f / sqrt(max(lengthSquared(axis), 1e-30f));
        const Mask4 better = both(valid, gap * scale > separations_);
        separations_ = select(better, gap * scale, separations_);
        normals_ = select(better, axis * scale, normals_);
    }

    KEEL_INLINE bool anyBeyond(float margin) const { return laneBits(separations_ > margin) != 0; }

    KEEL_INLINE Axis betterOf(const Axis& other) const {
        const Greatest best = findGreatest(1, [&](uint32_t) { return separations_; });
        return best.value > other.separation ? Axis{lane(normals_, best.index), best.value} : other;
    }

private:
    Segment<Float4> edges_;
    Wide3 outward_;
    Wide3 normals_ = splat(Float4(0.0f));
    Float4 separations_ = -huge;
};

Axis findBoxAxis(const LocalTriangle& triangle, const Float3& half, float margin) {
    const Float3* corners = triangle.corners;
    const Float3 above = min(min(corners[0], corners[1]), corners[2]) - half;
    const Float3 below = -max(max(corners[0], corners[1]), corners[2]) - half;
    const Float3 faces = max(above, below);
    const uint32_t axis = largestAxis(faces);
    const Axis face{Float3x3::identity()[axis] * (above[axis] > below[axis] ? -1.0f : 1.0f), faces[axis]};
    if (face.separation > margin)
        return face;

    EdgeAxes edges(triangle);
    const Wide3 d = edges.deltas();
    const Float4 leastSquared = lengthSquared(d) * 1e-8f;
    const auto offer = [&](const Wide3& across) KEEL_INLINE_LAMBDA {
        const Wide3 normal = across * select(edges.outwardness(across) < 0.0f, -1.0f, 1.0f);
        edges.offer(lengthSquared(across) > leastSquared, normal,
                    -dot(normal, edges.starts()) - dot(abs(across), widen(half)));
    };
    offer({0.0f, -d.z, d.y});
    offer({d.z, 0.0f, -d.x});
    offer({-d.y, d.x, 0.0f});
    return edges.betterOf(face);
}

/// A hull's edge gives an axis only where its two faces lie either side of the triangle's edge (the Gauss map test).
KEEL_INLINE void offerHullEdge(const HullShape& hull, const HullEdge& edge, EdgeAxes& edges) {
    const Wide3 left = widen(hull.planes[edge.face[0]].normal);
    const Wide3 right = widen(hull.planes[edge.face[1]].normal);
    const Float4 alongLeft = dot(left, edges.deltas());
    const Float4 alongRight = dot(right, edges.deltas());
    const Mask4 straddles = alongLeft * alongRight < 0.0f;
    if (laneBits(straddles) == 0)
        return;
    const Wide3 normal = left * -abs(alongRight) - right * abs(alongLeft);
    const Mask4 valid = both(straddles, both(edges.outwardness(normal) > 0.0f, lengthSquared(normal) > 1e-30f));
    edges.offer(valid, normal, dot(normal, widen(hull.vertices[edge.vertex[0]]) - edges.starts()));
}

/// The nearest edge comes within the depth or the margin of the triangle, so it has an end no higher than that above
/// the triangle's plane. Only those edges are tried, and there are few, however large the hull.
Axis findHullAxis(const LocalTriangle& triangle, const HullShape& hull, float faceSeparation, float margin) {
    const Wide3 corners[3] = {widen(triangle.corners[0]), widen(triangle.corners[1]), widen(triangle.corners[2])};
    const Greatest highest = findGreatest(hull.widePlanes.size(), [&](uint32_t group) KEEL_INLINE_LAMBDA {
        const Quad<Float4>& planes = hull.widePlanes[group];
        return min(min(dot(planes.xyz, corners[0]), dot(planes.xyz, corners[1])), dot(planes.xyz, corners[2])) -
               planes.w;
    });
    const Axis face{-hull.planes[highest.index].normal, highest.value};
    if (face.separation > margin)
        return face;

    const float ceiling =
        dot(triangle.corners[0], triangle.normal) + max(margin, -max(faceSeparation, face.separation));
    uint64_t low[4] = {};
    for (uint32_t group = 0; group < hull.wideVertices.size(); ++group)
        low[group / 16] |= uint64_t{laneBits(dot(hull.wideVertices[group], widen(triangle.normal)) <= ceiling)}
                           << group % 16 * 4;

    EdgeAxes edges(triangle);
    for (uint32_t word = 0; word * 64 < hull.vertices.size(); ++word) {
        while (low[word] != 0 && !edges.anyBeyond(margin)) {
            const uint32_t vertex = word * 64 + static_cast<uint32_t>(std::countr_zero(low[word]));
            if (vertex >= hull.vertices.size())
                break;
            low[word] &= low[word] - 1;
            for (uint32_t i = hull.firstVertexEdge[vertex]; i < hull.firstVertexEdge[vertex + 1]; ++i) {
                const HullEdge& edge = hull.edges[hull.vertexEdges[i]];
                const uint32_t other = otherEnd(edge, vertex);
                if ((low[other / 64] >> other % 64 & 1) == 0)  // Otherwise its turn is still to come.
                    offerHullEdge(hull, edge, edges);
            }
        }
    }
    return edges.betterOf(face);
}

}  // namespace

Axis findPolytopeAxis(const Facet& facet, const Convex& body, const Float3x3& rotation, float faceSeparation,
                      float margin) {
    const LocalTriangle triangle{{transposeTimes(rotation, facet.corners[0]),
                                  transposeTimes(rotation, facet.corners[1]),
                                  transposeTimes(rotation, facet.corners[2])},
                                 transposeTimes(rotation, facet.normal)};
    const Axis axis = body.core == Core::Box ? findBoxAxis(triangle, body.halfExtents, margin)
                                             : findHullAxis(triangle, *body.hull, faceSeparation, margin);
    return {rotation * axis.normal, axis.separation};
}

}  // namespace keel::detail

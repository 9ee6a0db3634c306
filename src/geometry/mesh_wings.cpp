// Finds the triangle across each edge. A half-edge is numbered three times its triangle, plus the corner it starts at.
#include "geometry/mesh_cleaning.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// Where more triangles than this share an edge, each looks at only this many to either side of it in the list.
constexpr size_t maxRivals = 8;
/// The most slivers in a row that neighbours are found across.
constexpr uint32_t maxSliversCrossed = 8;

enum class Build : uint8_t {
    Sound,
    Thin,  ///< Narrower than the tolerance.
    Flat,  ///< Narrower than rounding, so it has no normal.
};

uint32_t following(uint32_t halfEdge) { return halfEdge % 3 == 2 ? halfEdge - 2 : halfEdge + 1; }
uint32_t preceding(uint32_t halfEdge) { return following(following(halfEdge)); }

class Joiner {
public:
    Joiner(std::span<const Vec3> vertices, bool twoSided, Buffer<MeshTriangle>& triangles)
        : vertices_(vertices), twoSided_(twoSided), triangles_(triangles) {}

    bool run() {
        if (!builds_.reserve(triangles_.size()) || !partners_.resize(size_t{3} * triangles_.size()))
            return false;
        for (uint32_t i = 0; i < triangles_.size(); ++i)
            builds_.push(buildOf(i));
        if (!findPartners())
            return false;
        for (uint32_t halfEdge = 0; halfEdge < partners_.size(); ++halfEdge)
            triangles_[halfEdge / 3].wing[halfEdge % 3] = wingOf(halfEdge);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < triangles_.size(); ++i) {
            if (!isSliver(i))
                triangles_[kept++] = triangles_[i];
        }
        triangles_.truncate(kept);
        return true;
    }

private:
    struct SortedEdge {
        uint64_t ends;
        uint32_t halfEdge;
    };

    uint32_t startOf(uint32_t halfEdge) const { return triangles_[halfEdge / 3].vertex[halfEdge % 3]; }
    uint32_t tipOf(uint32_t halfEdge) const { return startOf(preceding(halfEdge)); }
    Float3 position(uint32_t halfEdge) const { return fromApi(vertices_[startOf(halfEdge)]); }
    Double3 along(uint32_t halfEdge) const {
        return convert<double>(position(following(halfEdge))) - convert<double>(position(halfEdge));
    }

    Build buildOf(uint32_t triangle) const {
        const uint32_t first = 3 * triangle;
        const Float3 a = position(first);
        const Float3 b = position(first + 1);
        const Float3 c = position(first + 2);
        const float size = longestEdge(a, b, c);
        const float reach = maxComponent(max(max(abs(a), abs(b)), abs(c)));
        const double doubleArea = length(cross(along(first), along(first + 1)));
        // Below this, in m², the square of a normal's length underflows a float.
        constexpr double leastArea = 1e-17;
        if (doubleArea <= max<double>(size * meshRounding(size, reach), leastArea))
            return Build::Flat;
        return doubleArea <= size * meshTolerance(size, reach) ? Build::Thin : Build::Sound;
    }

    /// Thin triangles that lie side by side stay: together they may cover a real area.
    bool isSliver(uint32_t triangle) const {
        if (builds_[triangle] != Build::Thin)
            return builds_[triangle] == Build::Flat;
        const uint32_t* partners = &partners_[size_t{3} * triangle];
        return std::none_of(partners, partners + 3,
                            [&](uint32_t partner) { return partner != none && builds_[partner / 3] == Build::Thin; });
    }

    bool findPartners() {
        Buffer<SortedEdge> edges(triangles_.allocator());
        if (!edges.reserve(partners_.size()))
            return false;
        for (uint32_t halfEdge = 0; halfEdge < partners_.size(); ++halfEdge) {
            const uint64_t a = startOf(halfEdge);
            const uint64_t b = startOf(following(halfEdge));
            edges.push({min(a, b) << 32 | max(a, b), halfEdge});
        }
        std::sort(edges.begin(), edges.end(), [](const SortedEdge& a, const SortedEdge& b) {
            return a.ends != b.ends ? a.ends < b.ends : a.halfEdge < b.halfEdge;
        });
        for (size_t first = 0, end = 0; first < edges.size(); first = end) {
            while (end < edges.size() && edges[end].ends == edges[first].ends)
                ++end;
            for (size_t i = first; i < end; ++i) {
                const size_t from = i - min(i - first, maxRivals);
                const std::span<const SortedEdge> rivals(&edges[from], min(end, i + maxRivals + 1) - from);
                partners_[edges[i].halfEdge] = choosePartner(edges[i].halfEdge, rivals);
            }
        }
        return true;
    }

    /// Of the triangles on an edge, the one that carries the surface on most smoothly. In a one-sided mesh it must face
    /// the same way, since one that bodies pass through covers nothing. A triangle's reversed twin never counts.
    uint32_t choosePartner(uint32_t halfEdge, std::span<const SortedEdge> rivals) const {
        uint32_t partner = none;
        for (const SortedEdge& rival : rivals) {
            const uint32_t other = rival.halfEdge;
            if (tipOf(other) == tipOf(halfEdge) || (!twoSided_ && startOf(other) == startOf(halfEdge)))
                continue;
            if (partner == none || fold(halfEdge, other) < fold(halfEdge, partner))
                partner = other;
        }
        return partner;
    }

    /// From -1, where the triangles lie in one plane, to 1, where they lie on one another. More for a sliver.
    double fold(uint32_t halfEdge, uint32_t other) const {
        if (builds_[other / 3] != Build::Sound)
            return 2;
        const auto across = [&](uint32_t side) {
            return normalizedOr(cross(along(halfEdge), along(following(side))), {});
        };
        return dot(across(halfEdge), across(other));
    }

    uint32_t wingOf(uint32_t halfEdge) const {
        uint32_t partner = partners_[halfEdge];
        for (uint32_t crossed = 0; partner != none && crossed <= maxSliversCrossed; ++crossed) {
            if (!isSliver(partner / 3))
                return partner / 3 != halfEdge / 3 ? tipOf(partner) : none;
            const uint32_t a = following(partner);
            const uint32_t b = preceding(partner);
            partner = partners_[lengthSquared(along(a)) >= lengthSquared(along(b)) ? a : b];
        }
        return none;
    }

    std::span<const Vec3> vertices_;
    bool twoSided_;
    Buffer<MeshTriangle>& triangles_;
    Buffer<Build> builds_{triangles_.allocator()};
    Buffer<uint32_t> partners_{triangles_.allocator()};  ///< By half-edge: the one across it, or `none`.
};

}  // namespace

bool joinTriangles(std::span<const Vec3> vertices, bool twoSided, Buffer<MeshTriangle>& triangles) {
    return Joiner(vertices, twoSided, triangles).run();
}

}  // namespace keel::detail

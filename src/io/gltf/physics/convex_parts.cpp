#include "io/gltf/physics/convex_parts.hpp"

#include "io/gltf/physics/implicit_shapes.hpp"
#include "io/gltf/physics/mesh_pieces.hpp"

#include <algorithm>
#include <tuple>

namespace keel::detail::reading::gltf {
namespace {

constexpr uint32_t mostPieces = 64;
constexpr uint32_t cutDepth = 4;    // So a piece has at most 16 parts.
constexpr double partCost = 0.015;  // A further part must save this share of the volume of the piece's hull.
constexpr uint32_t partVertices = 64;
constexpr uint64_t workOfCutting = 500;  // A small piece's hulls take as long as this many triangles do.

/// What of a piece lies in a box.
struct Cell {
    Double3 low;
    Double3 high;
    std::vector<const Corners*> triangles{};
    std::vector<Vec3> points{};  ///< Distinct.
    double volume = 0;           ///< Of their hull.
};

/// A triangle that has been cut by up to six planes.
struct ClippedTriangle {
    Double3 corners[16];
    uint32_t count;

    /// Keeps what is below `level` along `axis` times `sign`. A face in that plane stays with the solid that it bounds.
    void keepBelow(uint32_t axis, double sign, double level, const Double3& normal) {
        const auto heightOf = [&](const Double3& p) { return (p[axis] - level) * sign; };
        const auto isBelow = [&](const Double3& p) { return heightOf(p) < 0; };
        const auto isAbove = [&](const Double3& p) { return heightOf(p) > 0; };
        const bool anyAbove = std::any_of(corners, corners + count, isAbove);
        if (std::none_of(corners, corners + count, isBelow) && (anyAbove || normal[axis] * sign < 0))
            count = 0;
        if (!anyAbove)
            return;
        const ClippedTriangle whole = *this;
        count = 0;
        for (uint32_t i = 0; i < whole.count && count + 2 <= std::size(corners); ++i) {
            const Double3& p = whole.corners[i];
            const Double3& q = whole.corners[(i + 1) % whole.count];
            if (!isAbove(p))
                corners[count++] = p;
            if (heightOf(p) * heightOf(q) < 0) {
                corners[count] = p + (q - p) * (heightOf(p) / (heightOf(p) - heightOf(q)));
                corners[count++][axis] = level;
            }
        }
    }
};

class Cutter {
public:
    Cutter(const MeshPiece& piece, const Allocator& allocator) : piece_(piece), allocator_(allocator) {
        Cell all{splat(double{huge}), splat(-double{huge})};
        for (const Corners& triangle : piece.triangles) {
            all.triangles.push_back(&triangle);
            for (const Double3& p : triangle) {
                all.low = min(all.low, p);
                all.high = max(all.high, p);
            }
        }
        size_ = maxComponent(all.high - all.low);
        thickness_ = max(plateThickness, piece.closed ? 0 : static_cast<float>(0.02 * size_));
        whole_ = partOf(all, all.low - splat(size_), all.high + splat(size_));
    }

    bool isConvex() const { return isConvex(whole_); }

    /// Without `cuts`, it adds the piece's own hull.
    Status addHulls(bool cuts, std::vector<Geometry>& hulls) const {
        std::vector<Cell> leaves;
        divide(whole_, cuts ? cutDepth : 0, leaves);
        for (const Cell& leaf : leaves) {
            const uint32_t most = cuts ? partVertices : limits::maxHullVertices;
            const Result<Geometry> hull = cook(Hull{leaf.points, most, thickness_}, allocator_);
            if (hull)
                hulls.push_back(*hull);
            else if (hull.error().code != ErrorCode::DegenerateGeometry)
                return hull.error();
        }
        return {};
    }

private:
    /// Adds the cells that serve best for this one, and returns what they cost.
    double divide(const Cell& cell, uint32_t depth, std::vector<Cell>& leaves) const {
        const double price = partCost * whole_.volume;
        if (depth > 0 && cell.volume > price && !isConvex(cell)) {
            const size_t first = leaves.size();
            const auto [below, above] = bestHalves(cell);
            const double costBelow = divide(below, depth - 1, leaves);
            const double cost = costBelow + divide(above, depth - 1, leaves);
            if (cost < cell.volume + price)
                return cost;
            leaves.erase(leaves.begin() + static_cast<std::ptrdiff_t>(first), leaves.end());
        }
        leaves.push_back(cell);
        return cell.volume + price;
    }

    /// Of cuts that save alike, one through the middle of the longest side is best.
    std::pair<Cell, Cell> bestHalves(const Cell& cell) const {
        Double3 low = fromVec3(cell.points[0]);
        Double3 high = low;
        for (const Vec3& p : cell.points) {
            low = min(low, fromVec3(p));
            high = max(high, fromVec3(p));
        }
        std::pair<Cell, Cell> best{cell, cell};
        double least = 2 * cell.volume;
        for (uint32_t axis = 0; axis < 3; ++axis) {
            const double side = high[axis] - low[axis];
            for (const double share : {0.5, 0.25, 0.75}) {
                Double3 top = cell.high;
                Double3 bottom = cell.low;
                top[axis] = bottom[axis] = levelNear(cell, axis, low[axis] + share * side, side);
                std::pair halves(partOf(cell, cell.low, top), partOf(cell, bottom, cell.high));
                const double awkward = abs(share - 0.5) + 1 - side / maxComponent(high - low);
                const double score = halves.first.volume + halves.second.volume + 0.02 * awkward * cell.volume;
                if (score < least && halves.first.volume > 0 && halves.second.volume > 0) {
                    least = score;
                    best = std::move(halves);
                }
            }
        }
        return best;
    }

    /// Inner corners are at vertices, so a cut goes through the nearest that is not at the cell's end.
    static double levelNear(const Cell& cell, uint32_t axis, double wanted, double side) {
        double level = wanted;
        double nearest = 0.24 * side;
        for (const Corners* triangle : cell.triangles) {
            for (const Double3& p : *triangle) {
                if (abs(p[axis] - wanted) < nearest) {
                    nearest = abs(p[axis] - wanted);
                    level = p[axis];
                }
            }
        }
        return level;
    }

    Cell partOf(const Cell& outer, const Double3& low, const Double3& high) const {
        Cell cell{low, high};
        for (const Corners* triangle : outer.triangles) {
            ClippedTriangle kept{{(*triangle)[0], (*triangle)[1], (*triangle)[2]}, 3};
            const Double3 normal = areaNormalOf(*triangle);
            for (uint32_t axis = 0; axis < 3; ++axis) {
                kept.keepBelow(axis, 1, high[axis], normal);
                kept.keepBelow(axis, -1, low[axis], normal);
            }
            if (kept.count > 0)
                cell.triangles.push_back(triangle);
            for (const Double3& corner : std::span(kept.corners, kept.count))
                cell.points.push_back(toApi(convert<float>(corner) + Float3{}));  // Adding zero turns -0 into 0.
        }
        addInnerCorners(cell);
        const auto before = [](const Vec3& a, const Vec3& b) {
            return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
        };
        std::sort(cell.points.begin(), cell.points.end(), before);
        cell.points.erase(std::unique(cell.points.begin(), cell.points.end()), cell.points.end());
        const Result<Geometry> hull = cook(Hull{cell.points, partVertices, thickness_});
        cell.volume = hull ? hull->volume() : 0;
        return cell;
    }

    /// Each corner is tried a little way into the box, and off any line on which an edge is likely to lie.
    void addInnerCorners(Cell& cell) const {
        const Double3 nudge = Double3{1, 1.37, 1.71} * (1e-5 * size_);
        for (uint32_t i = 0; i < 8; ++i) {
            Double3 corner{};
            Double3 tried{};
            for (uint32_t axis = 0; axis < 3; ++axis) {
                const bool upper = (i >> axis & 1) != 0;
                corner[axis] = (upper ? cell.high : cell.low)[axis] + 0.0;
                tried[axis] = corner[axis] + (upper ? -nudge : nudge)[axis];
            }
            if (piece_.surrounds(tried))
                cell.points.push_back(toVec3(corner));
        }
    }

    /// Whether no point is in front of any face. A large cell is not tried, since that takes its size squared.
    bool isConvex(const Cell& cell) const {
        if (!piece_.closed || uint64_t{cell.triangles.size()} * cell.points.size() > 1U << 24)
            return false;
        return std::all_of(cell.triangles.begin(), cell.triangles.end(), [&](const Corners* triangle) {
            const Double3 normal = normalizedOr(areaNormalOf(*triangle), {});
            const double level = dot(normal, (*triangle)[0]) + 1e-3 * size_;
            return std::all_of(cell.points.begin(), cell.points.end(),
                               [&](const Vec3& p) { return dot(normal, fromVec3(p)) <= level; });
        });
    }

    const MeshPiece& piece_;
    const Allocator& allocator_;
    double size_;      ///< m
    float thickness_;  ///< m, of a part that is flat.
    Cell whole_{};
};

}  // namespace

Result<ConvexParts> findConvexParts(const Triangles& mesh, uint64_t& budget, const Allocator& allocator) {
    ConvexParts parts;
    if (mesh.indices.size() / 3 > budget)
        return parts;
    budget -= mesh.indices.size() / 3;
    for (const MeshPiece& piece : connectedPieces(mesh, mostPieces)) {
        const Cutter cutter(piece, allocator);
        const bool convex = cutter.isConvex();
        const bool cuts = !convex && budget >= workOfCutting;
        budget -= cuts ? workOfCutting : 0;
        KEEL_TRY(cutter.addHulls(cuts, parts.hulls));
        parts.exact = parts.exact && convex;
    }
    return parts;
}

}  // namespace keel::detail::reading::gltf

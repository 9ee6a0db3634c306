// Works in rounds: weigh each vertex, drop light ones of which no two are neighbours, and build the hull again.
#include "geometry/hull_thinning.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

class Thinner {
public:
    Thinner(Quickhull& hull, Buffer<GridPoint>& points) : hull_(hull), points_(points) {}

    Thinning run(double tolerance, uint32_t budget) {
        const uint32_t most = static_cast<uint32_t>(hull_.triangles().size()) / 2 + 2;
        if (!vertices_.resize(points_.size()) || !order_.reserve(most) || !nearby_.reserve(most + 4) ||
            !local_.reserve(most + 4, most + 5))
            return Thinning::OutOfMemory;
        findVertices();
        Thinning outcome = Thinning::Cleaned;
        for (;;) {
            if (!rebuild())
                return Thinning::Flat;
            if (order_.size() < points_.size())
                continue;
            weigh();
            if (dropWithin(tolerance))
                continue;
            if (points_.size() <= budget)
                return outcome;
            // Weights go stale as vertices go, so each round takes only a share of the excess.
            dropLightest(divideRoundingUp(points_.size() - budget, 4));
            outcome = Thinning::Simplified;
        }
    }

private:
    enum class Fate : uint8_t { Dropped, Free, Pinned };

    struct Vertex {
        uint32_t triangle = none;  ///< One that it is a corner of.
        Fate fate = Fate::Dropped;
        Quickhull::Gain gain{};
    };

    void findVertices() {
        for (uint32_t i = 0; i < points_.size(); ++i)
            vertices_[i] = {};
        order_.clear();
        for (uint32_t index = 0; index < hull_.triangles().size(); ++index) {
            for (const uint32_t point : hull_.triangles()[index].vertex) {
                if (vertices_[point].triangle == none)
                    order_.push(point);
                vertices_[point] = {index, Fate::Free};
            }
        }
    }

    /// Builds the hull of the points that were not dropped. False if that is flat.
    bool rebuild() {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < points_.size(); ++i) {
            if (vertices_[i].fate != Fate::Dropped)
                points_[kept++] = points_[i];
        }
        points_.truncate(kept);
        if (hull_.build(points_, 0, kept + 1) == Quickhull::Outcome::Flat)
            return false;
        findVertices();
        return true;
    }

    template <class Visit>
    void forEachNeighbour(uint32_t point, Visit visit) const {
        uint32_t index = vertices_[point].triangle;
        do {
            const Quickhull::Triangle& triangle = hull_.triangles()[index];
            const uint32_t edge = triangle.edgeFrom(point);
            visit(triangle.vertex[(edge + 1) % 3]);
            index = triangle.neighbour[edge];
        } while (index != vertices_[point].triangle);
    }

    /// What a vertex adds to the hull of all the others, it adds to that of its neighbours. The seeds give that a
    /// volume.
    Quickhull::Gain gainOf(uint32_t point) {
        nearby_.clear();
        forEachNeighbour(point, [&](uint32_t neighbour) { nearby_.push(points_[neighbour]); });
        for (const uint32_t seed : hull_.seeds()) {
            if (seed != point)
                nearby_.push(points_[seed]);
        }
        if (local_.build(nearby_, 0, nearby_.size() + 1) == Quickhull::Outcome::Flat)
            return {huge, huge};
        return local_.gainFrom(points_[point]);
    }

    /// Puts the lightest first.
    void weigh() {
        for (const uint32_t point : order_)
            vertices_[point].gain = gainOf(point);
        std::sort(order_.begin(), order_.end(), [&](uint32_t a, uint32_t b) {
            const double difference = vertices_[a].gain.volume - vertices_[b].gain.volume;
            return difference != 0 ? difference < 0 : a < b;
        });
    }

    bool tryDrop(uint32_t point) {
        if (vertices_[point].fate != Fate::Free)
            return false;
        vertices_[point].fate = Fate::Dropped;
        forEachNeighbour(point, [&](uint32_t neighbour) { vertices_[neighbour].fate = Fate::Pinned; });
        return true;
    }

    /// Returns whether there was any to drop.
    bool dropWithin(double tolerance) {
        bool dropped = false;
        for (const uint32_t point : order_) {
            if (vertices_[point].gain.distance < tolerance && tryDrop(point))
                dropped = true;
        }
        return dropped;
    }

    void dropLightest(uint32_t candidates) {
        for (uint32_t i = 0; i < candidates; ++i)
            tryDrop(order_[i]);
    }

    Quickhull& hull_;
    Buffer<GridPoint>& points_;
    Buffer<Vertex> vertices_{points_.allocator()};  ///< One a point.
    Buffer<uint32_t> order_{points_.allocator()};   ///< The points that are vertices.
    Buffer<GridPoint> nearby_{points_.allocator()};
    Quickhull local_{points_.allocator()};
};

}  // namespace

Thinning thinHull(Quickhull& hull, Buffer<GridPoint>& points, double tolerance, uint32_t budget) {
    return Thinner(hull, points).run(tolerance, budget);
}

}  // namespace keel::detail

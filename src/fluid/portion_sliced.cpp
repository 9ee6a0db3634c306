// Balls, cylinders and capsules behind several planes. Each slice across the axis is a disc cut by lines, and is exact.
// Slices are summed by Gauss and Legendre's rule, between the heights at which their outline changes its form.
#include "fluid/portion.hpp"
#include "fluid/upper_angle.hpp"

namespace keel::detail {
namespace {

/// The points within `radius` of the y axis, from -`half` to `half`, and if `domed`, of that segment's ends.
struct Spindle {
    double radius;
    double half;
    bool domed;

    double top() const { return domed ? half + radius : half; }
    double radiusSquaredAt(double y) const { return radius * radius - squared(max(abs(y) - half, 0.0)); }
};

/// The heights where the slices are not smooth, in rising order.
class SliceBreaks {
public:
    SliceBreaks(const Spindle& spindle, std::span<const CutPlane> sides) : spindle_(spindle), sides_(sides) {
        for (const double y : {-spindle.top(), -spindle.half, spindle.half, spindle.top()})
            add(y);
        for (size_t i = 0; i < sides.size(); ++i) {
            addTangents(sides[i]);
            for (size_t j = 0; j < i; ++j)
                addEdge(sides[i], sides[j], sides.first(j));
        }
    }

    std::span<const double> heights() const { return {heights_, count_}; }

private:
    /// Where a plane enters and leaves the slices.
    void addTangents(const CutPlane& side) {
        const double sin = sqrt(squared(side.normal.x) + squared(side.normal.z));
        for (const double sense : {-1.0, 1.0}) {
            const double reach = side.offset + sense * sin * spindle_.radius;
            if (abs(reach) < abs(side.normal.y) * spindle_.half)
                add(reach / side.normal.y);
            forEachDome([&](double end, const Double3& center) {
                const double depth = side.depthOf(center);
                const double ring = squared(spindle_.radius) - depth * depth;
                const double rise = depth * side.normal.y + sense * sin * sqrt(max(ring, 0.0));
                if (ring > 0 && rise * end >= 0)
                    add(center.y + rise);
            });
        }
    }

    /// Where the line in which two planes meet pierces the surface, or one of the `others`.
    void addEdge(const CutPlane& one, const CutPlane& other, std::span<const CutPlane> others) {
        const Double3 along = cross(one.normal, other.normal);
        if (lengthSquared(along) < 1e-18)
            return;
        const Double3 start =
            cross(other.normal * one.offset - one.normal * other.offset, along) / lengthSquared(along);
        const auto pierce = [&](const Double3& from, const Double3& direction, double low, double high) {
            const double a = lengthSquared(direction);
            const double b = dot(from, direction);
            const double discriminant = b * b - a * (lengthSquared(from) - squared(spindle_.radius));
            if (discriminant <= 0)
                return;
            for (const double root : {-sqrt(discriminant), sqrt(discriminant)})
                addCorner(start + along * ((root - b) / a), low, high);
        };
        pierce({start.x, 0, start.z}, {along.x, 0, along.z}, -spindle_.half, spindle_.half);
        forEachDome([&](double end, const Double3& center) {
            pierce(start - center, along, end < 0 ? -huge : center.y, end < 0 ? center.y : huge);
        });
        for (const CutPlane& third : others) {
            if (const double approach = dot(third.normal, along); approach != 0)
                addCorner(start + along * (third.depthOf(start) / approach), -huge, huge);
        }
    }

    template <class Visit>
    void forEachDome(Visit&& visit) const {
        if (!spindle_.domed)
            return;
        for (const double end : {-1.0, 1.0})
            visit(end, Double3{0, end * spindle_.half, 0});
    }

    void addCorner(const Double3& point, double low, double high) {
        for (const CutPlane& side : sides_) {
            if (side.depthOf(point) < -1e-6 * spindle_.radius)
                return;
        }
        if (point.y >= low && point.y <= high)
            add(point.y);
    }

    void add(double y) {
        if (abs(y) > spindle_.top() || count_ == capacity)
            return;
        uint32_t place = count_++;
        for (; place > 0 && heights_[place - 1] > y; --place)
            heights_[place] = heights_[place - 1];
        heights_[place] = y;
    }

    /// A convex polyhedron has under two vertices and three edges a face; faces and edges give two heights each.
    static constexpr uint32_t capacity = 10 * Region::capacity + 4;

    Spindle spindle_;
    std::span<const CutPlane> sides_;
    uint32_t count_ = 0;
    double heights_[capacity]{};
};

/// In a slice: the points with x * normalX + z * normalZ <= offset.
struct SliceLine {
    double normalX;
    double normalZ;
    double offset;
};

/// Shortens a chord of `line`, which runs from `from` to `to` along it, to what `other` leaves.
void trimChord(const SliceLine& line, const SliceLine& other, double& from, double& to) {
    const double approach = other.normalZ * line.normalX - other.normalX * line.normalZ;
    const double room = other.offset - line.offset * (other.normalX * line.normalX + other.normalZ * line.normalZ);
    if (approach > 0)
        to = min(to, room / approach);
    else if (approach < 0)
        from = max(from, room / approach);
    else if (room < 0)
        to = from;
}

/// The area and moment of a slice: a triangle from the axis to each chord, and sectors for the angle that is left.
Portion sliceAt(double y, double radiusSquared, std::span<const CutPlane> sides) {
    SliceLine lines[Region::capacity];
    uint32_t count = 0;
    double sectors = 2 * pi;
    for (const CutPlane& side : sides) {
        const double depth = side.offset - side.normal.y * y;
        const double sinSquared = squared(side.normal.x) + squared(side.normal.z);
        if (depth * depth >= radiusSquared * sinSquared) {
            if (depth < 0)
                return {};
            continue;
        }
        const double scale = 1 / sqrt(sinSquared);
        // A line through the axis would subtend no clear angle, so it is moved a hair.
        const bool central = depth * depth < 1e-20 * radiusSquared * sinSquared;
        lines[count++] = {side.normal.x * scale, side.normal.z * scale,
                          central ? 1e-10 * sqrt(radiusSquared) : depth * scale};
        sectors = !central && depth < 0 ? 0 : sectors;
    }
    Portion slice;
    for (const SliceLine& line : std::span(lines, count)) {
        const double chordSquared = max(radiusSquared - squared(line.offset), 0.0);
        double to = sqrt(chordSquared);
        double from = -to;
        for (const SliceLine& other : std::span(lines, count)) {
            if (&other != &line)
                trimChord(line, other, from, to);
        }
        if (from >= to)
            continue;
        const double twiceArea = line.offset * (to - from);
        const double angle = upperAngle(abs(twiceArea), squared(line.offset) + from * to);
        sectors -= line.offset < 0 ? -angle : angle;
        const double potential = (to - from) * ((from * from + from * to + to * to) / 3 - chordSquared) / 2;
        slice += {twiceArea / 2, {line.normalX * potential, 0, line.normalZ * potential}};
    }
    slice.volume += sectors * radiusSquared / 2;
    slice.moment.y = slice.volume * y;
    return slice;
}

}  // namespace

Portion sliceRound(const Shape& round, std::span<const CutPlane> sides) {
    struct Node {
        double place;
        double weight;
    };
    static constexpr Node nodes[] = {
        {0.1252334085114689, 0.2491470458134028}, {0.3678314989981802, 0.2334925365383548},
        {0.5873179542866175, 0.2031674267230659}, {0.7699026741943047, 0.1600783285433462},
        {0.9041172563704749, 0.1069393259953184}, {0.9815606342467192, 0.0471753363865118}};
    const bool domed = round.type != ShapeType::Cylinder;
    const Spindle spindle{domed ? round.radius : round.halfExtents.x, round.halfExtents.y, domed};
    const SliceBreaks breaks(spindle, sides);
    const std::span<const double> heights = breaks.heights();
    Portion sum;
    for (size_t i = 1; i < heights.size(); ++i) {
        const double middle = (heights[i] + heights[i - 1]) / 2;
        const double half = (heights[i] - heights[i - 1]) / 2;
        if (half == 0)
            continue;
        for (const auto [x, weight] : nodes) {
            // An area goes as the power 3/2 near a break. Crowding the slices there by a cubic makes it smooth.
            const double away = half * x * (3 - x * x) / 2;
            const double thickness = half * weight * 1.5 * (1 - x * x);
            for (const double y : {middle - away, middle + away}) {
                const Portion slice = sliceAt(y, spindle.radiusSquaredAt(y), sides);
                sum += {slice.volume * thickness, slice.moment * thickness};
            }
        }
    }
    return sum;
}

}  // namespace keel::detail

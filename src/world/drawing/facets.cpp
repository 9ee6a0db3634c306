#include "world/drawing/facets.hpp"

#include "math/checks.hpp"

namespace keel::detail {
namespace {

/// A circle about Y on a round shape.
struct Parallel {
    float radius;
    float y;
    float normalOut;
    float normalUp;
};

/// A sphere, capsule or cylinder, as its parallels from the bottom to the top.
class Lathe {
public:
    Lathe(const Shape& shape, const UnitCircle& circle) : shape_(shape), circle_(circle) {}

    uint32_t count() const {
        if (shape_.type == ShapeType::Cylinder)
            return 6;
        return 2 * circle_.quarter() + (shape_.halfExtents.y > 0 ? 2 : 1);
    }

    Parallel at(uint32_t index) const {
        const float half = shape_.halfExtents.y;
        if (shape_.type == ShapeType::Cylinder) {
            const float radius = shape_.halfExtents.x;
            const Parallel all[] = {{0, -half, 0, -1},    {radius, -half, 0, -1}, {radius, -half, 1, 0},
                                    {radius, half, 1, 0}, {radius, half, 0, 1},   {0, half, 0, 1}};
            return all[index];
        }
        const bool upper = index > circle_.quarter();
        const uint32_t fromPole = upper && half > 0 ? index - 1 : index;
        const float out = circle_.sin(fromPole);
        const float up = -circle_.cos(fromPole);
        return {shape_.radius * out, shape_.radius * up + (upper ? half : -half), out, up};
    }

    FacetCorner corner(uint32_t index, uint32_t point) const {
        const Parallel parallel = at(index);
        const uint32_t around = parallel.radius > 0 ? point % circle_.segments() : 0;
        const float x = circle_.cos(around);
        const float z = circle_.sin(around);
        return {{parallel.radius * x, parallel.y, parallel.radius * z},
                {parallel.normalOut * x, parallel.normalUp, parallel.normalOut * z},
                index * circle_.segments() + around};
    }

    /// False where two parallels are the same circle, with the two normals of a rim.
    bool hasBandAbove(uint32_t index) const {
        return at(index).radius != at(index + 1).radius || at(index).y != at(index + 1).y;
    }

private:
    const Shape& shape_;
    const UnitCircle& circle_;
};

void visitRoundFacets(const Lathe& lathe, uint32_t segments, const Callback<const Facet&>& visit) {
    for (uint32_t low = 0; low + 1 < lathe.count(); ++low) {
        for (uint32_t point = 0; point < segments && lathe.hasBandAbove(low); ++point) {
            const FacetCorner first = lathe.corner(low, point);
            const FacetCorner opposite = lathe.corner(low + 1, point + 1);
            if (lathe.at(low + 1).radius > 0)
                visit({{first, lathe.corner(low + 1, point), opposite}});
            if (lathe.at(low).radius > 0)
                visit({{first, opposite, lathe.corner(low, point + 1)}});
        }
    }
}

void visitBoxFacets(const Float3& half, const Callback<const Facet&>& visit) {
    const Float3x3 axes = Float3x3::identity();
    for (uint32_t face = 0; face < 6; ++face) {
        const float sign = face < 3 ? 1.0f : -1.0f;
        const Float3 normal = axes[face % 3] * sign;
        const Float3 u = axes[(face + 1) % 3] * sign;
        const Float3 v = axes[(face + 2) % 3];
        const auto corner = [&](uint32_t i) {
            const Float3 unit = normal + (i == 1 || i == 2 ? u : -u) + (i >= 2 ? v : -v);
            return FacetCorner{multiply(unit, half), normal, 4 * face + i};
        };
        visit({{corner(0), corner(1), corner(2)}});
        visit({{corner(0), corner(2), corner(3)}});
    }
}

void visitHullFacets(const HullShape& hull, const Callback<const Facet&>& visit) {
    for (uint32_t face = 0; face < hull.faces.size(); ++face) {
        const auto corner = [&](uint32_t i) {
            const uint32_t number = hull.faces[face].firstCorner + i;
            return FacetCorner{hull.vertices[hull.corners[number]], hull.planes[face].normal, number};
        };
        for (uint32_t i = 2; i < hull.faces[face].cornerCount; ++i)
            visit({{corner(0), corner(i - 1), corner(i)}});
    }
}

/// Four meridians, and the widest parallels.
void visitRoundOutline(const Lathe& lathe, const UnitCircle& circle, const Callback<Float3, Float3>& visit) {
    for (uint32_t index = 0; index + 1 < lathe.count(); ++index) {
        for (uint32_t point = 0; point < circle.segments(); ++point) {
            const Float3 here = lathe.corner(index, point).position;
            if (lathe.at(index).normalUp == 0)
                visit(here, lathe.corner(index, point + 1).position);
            if (point % circle.quarter() == 0 && lathe.hasBandAbove(index))
                visit(here, lathe.corner(index + 1, point).position);
        }
    }
}

}  // namespace

Status UnitCircle::check(const char* field, uint32_t segments) { return checkRange(field, segments, 4, maxSegments); }

UnitCircle::UnitCircle(uint32_t segments) : quarter_(divideRoundingUp(segments, 4)) {
    for (uint32_t point = 0; point <= quarter_; ++point)
        sines_[point] = static_cast<float>(sinCos(pi / 2 * point / quarter_).sin);
}

float UnitCircle::sin(uint32_t point) const {
    const uint32_t inHalf = point % (2 * quarter_);
    const float size = sines_[min(inHalf, 2 * quarter_ - inHalf)];
    return point % segments() <= 2 * quarter_ ? size : -size;
}

void forEachFacet(const Shape& convex, const UnitCircle& circle, Callback<const Facet&> visit) {
    if (convex.type == ShapeType::Box)
        visitBoxFacets(convex.halfExtents, visit);
    else if (convex.type == ShapeType::Hull)
        visitHullFacets(convex.as<HullShape>(), visit);
    else
        visitRoundFacets(Lathe(convex, circle), circle.segments(), visit);
}

uint32_t mostFacetsOf(const Shape& convex, const UnitCircle& circle) {
    if (convex.type == ShapeType::Hull)
        return convex.as<HullShape>().corners.size();
    return convex.type == ShapeType::Box ? 12 : 2 * Lathe(convex, circle).count() * circle.segments();
}

void forEachBoxEdge(const Float3& half, Callback<Float3, Float3> visit) {
    const auto corner = [&](uint32_t bits) {
        return Float3{(bits & 1) != 0 ? half.x : -half.x, (bits & 2) != 0 ? half.y : -half.y,
                      (bits & 4) != 0 ? half.z : -half.z};
    };
    for (uint32_t from = 0; from < 8; ++from) {
        for (uint32_t bit = 1; bit < 8; bit *= 2) {
            if ((from & bit) == 0)
                visit(corner(from), corner(from | bit));
        }
    }
}

void forEachOutlineEdge(const Shape& convex, const UnitCircle& circle, Callback<Float3, Float3> visit) {
    if (convex.type == ShapeType::Box)
        return forEachBoxEdge(convex.halfExtents, visit);
    if (convex.type != ShapeType::Hull)
        return visitRoundOutline(Lathe(convex, circle), circle, visit);
    const auto& hull = convex.as<HullShape>();
    for (const HullEdge& edge : hull.edges)
        visit(hull.vertices[edge.vertex[0]], hull.vertices[edge.vertex[1]]);
}

}  // namespace keel::detail

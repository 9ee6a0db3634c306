// Balls, cylinders and capsules behind one plane, in closed form. The radius is the unit of length, the axis is y, and
// the plane's normal is (sin, cos, 0), with both positive.
#include "fluid/portion.hpp"
#include "fluid/upper_angle.hpp"

namespace keel::detail {
namespace {

struct AxisTilt {
    double sin;
    double cos;
};

/// The part of the unit disc that lies before a chord at `x`.
struct DiscSegment {
    double x;
    double halfChord;
    double angle;  ///< Half of its arc.

    static KEEL_INLINE DiscSegment before(double chord) {
        const double x = clamp(chord, -1.0, 1.0);
        const double halfChord = sqrt((1 - x) * (1 + x));
        return {x, halfChord, upperAngle(halfChord, -x)};
    }

    KEEL_INLINE double area() const { return angle + x * halfChord; }
    KEEL_INLINE double moment() const { return halfChord * halfChord * halfChord * (-2.0 / 3); }

    /// Integrals over `x`: of the area, of that again, and of the moment.
    /// @{
    KEEL_INLINE double areaSum() const { return x * angle + halfChord * (2 + x * x) * (1.0 / 3); }
    KEEL_INLINE double areaSumSum() const {
        return (x * x / 2 + 0.125) * angle + x * halfChord * (13 + 2 * x * x) * (1.0 / 24);
    }
    KEEL_INLINE double momentSum() const { return -angle / 4 - x * halfChord * (5 - 2 * x * x) * (1.0 / 12); }
    /// @}
};

KEEL_INLINE Portion unitBallBelow(const Double3& normal, double offset) {
    const double level = clamp(offset, -1.0, 1.0);
    return {pi / 3 * squared(1 + level) * (2 - level), normal * (-pi / 4 * squared(1 - level * level))};
}

/// Whole discs up to the height where the plane enters, then segments that shrink from `low` to `high`.
KEEL_INLINE Portion unitCylinderBelow(const AxisTilt& tilt, double offset, double half, const DiscSegment& low,
                                      const DiscSegment& high) {
    const double enters = clamp((offset - tilt.sin) / tilt.cos, -half, half);
    const double leaves = clamp((offset + tilt.sin) / tilt.cos, -half, half);
    const double span = leaves - enters;
    const double shift = low.x - high.x;
    // Means over the span; `lean` is that of the area times the height from the middle, over the span.
    double area = (low.area() + high.area()) / 2;
    double moment = (low.moment() + high.moment()) / 2;
    double lean = (high.area() - low.area()) * (1.0 / 12);
    if (shift > 1e-4) {  // Below that, the differences would lose more than the trapezium rule does.
        const double per = 1 / shift;
        area = (low.areaSum() - high.areaSum()) * per;
        moment = (low.momentSum() - high.momentSum()) * per;
        lean = ((low.areaSumSum() - high.areaSumSum()) * per - (low.areaSum() + high.areaSum()) / 2) * per;
    }
    const double full = pi * (enters + half);
    return {full + area * span,
            {moment * span, full * (enters - half) / 2 + (area * (enters + leaves) / 2 + lean * span) * span, 0}};
}

/// The integral of (t² - R²) / 2 over a segment of a disc of radius R, where t is the distance from its centre.
KEEL_INLINE double segmentPotential(double radiusSquared, const DiscSegment& segment) {
    const auto [x, halfChord, angle] = segment;
    return x * halfChord * (x * x / 4 + halfChord * halfChord * (1.0 / 12) - radiusSquared / 2) -
           squared(radiusSquared) * angle / 4;
}

/// Of the upper half of the unit ball, whose wet base is `base`. The divergence theorem gives the volume from the areas
/// (the curved one by Gauss and Bonnet's formula), and the moment from (|p|² - 1) / 2, which is zero on the curve.
KEEL_INLINE Portion unitDomeBelow(const AxisTilt& tilt, double offset, const DiscSegment& base) {
    const double level = clamp(offset, -1.0, 1.0);
    const double radiusSquared = 1 - level * level;
    const double rise = tilt.sin * base.halfChord;
    const DiscSegment face{base.x * tilt.cos, base.halfChord, upperAngle(rise, -level * tilt.cos)};
    const double curvedArea = 2 * (upperAngle(rise, tilt.cos) + face.angle * level);
    const double faceArea = radiusSquared * face.angle + face.x * face.halfChord;
    const double potential = segmentPotential(radiusSquared, face);
    return {(curvedArea + level * faceArea) * (1.0 / 3),
            {tilt.sin * potential, tilt.cos * potential - segmentPotential(1, base), 0}};
}

KEEL_INLINE Portion raised(const Portion& portion, double height) {
    return {portion.volume, portion.moment + Double3{0, portion.volume * height, 0}};
}

KEEL_INLINE Portion atRadius(const Portion& unit, double radius) {
    const double cube = radius * radius * radius;
    return {unit.volume * cube, unit.moment * (cube * radius)};
}

}  // namespace

Portion cutRound(const Shape& round, const CutPlane& side) {
    const Double3& normal = side.normal;
    const double radius = round.type == ShapeType::Cylinder ? round.halfExtents.x : round.radius;
    const double offset = side.offset / radius;
    if (round.type == ShapeType::Sphere)
        return atRadius(unitBallBelow(normal, offset), radius);

    constexpr double least = 1e-12;
    const AxisTilt tilt{max(sqrt(normal.x * normal.x + normal.z * normal.z), least), max(abs(normal.y), least)};
    const double perSin = 1 / tilt.sin;
    const double half = round.halfExtents.y / radius;
    const double atBottom = offset + tilt.cos * half;
    const double atTop = offset - tilt.cos * half;
    const DiscSegment bottom = DiscSegment::before(atBottom * perSin);
    const DiscSegment top = DiscSegment::before(atTop * perSin);
    Portion unit = unitCylinderBelow(tilt, offset, half, bottom, top);
    if (round.type == ShapeType::Capsule) {
        Portion lowerEnd = unitBallBelow({tilt.sin, tilt.cos, 0}, atBottom);
        lowerEnd -= unitDomeBelow(tilt, atBottom, bottom);
        unit += raised(lowerEnd, -half);
        unit += raised(unitDomeBelow(tilt, atTop, top), half);
    }
    const double outward = unit.moment.x * perSin;
    const double along = normal.y < 0 ? -unit.moment.y : unit.moment.y;
    return atRadius({unit.volume, {normal.x * outward, along, normal.z * outward}}, radius);
}

}  // namespace keel::detail

// Balls, cylinders and capsules behind one plane, in closed form, a shape in each lane. The radius is the unit of
// length, the axis is y, and the plane's normal is (sin, cos, 0), with both positive.
#pragma once

#include "fluid/kernels.hpp"
#include "fluid/upper_angle.hpp"

namespace keel::detail {

template <class D>
class RoundKernel {
public:
    static void cut(const Cut* cuts, uint32_t count, Portion* wet) {
        for (uint32_t first = 0; first < count; first += width) {
            const Cut* lanes[width];
            for (uint32_t lane = 0; lane < width; ++lane)
                lanes[lane] = &cuts[min(first + lane, count - 1)];
            const Part part = cutBundle(lanes);
            double rows[4][width];
            Lanes<D>::store(rows[0], part.volume);
            Lanes<D>::store(rows[1], part.moment.x);
            Lanes<D>::store(rows[2], part.moment.y);
            Lanes<D>::store(rows[3], part.moment.z);
            for (uint32_t lane = 0; lane < min(width, count - first); ++lane)
                wet[first + lane] = {rows[0][lane], {rows[1][lane], rows[2][lane], rows[3][lane]}};
        }
    }

private:
    static constexpr uint32_t width = Lanes<D>::width;

    /// A `Portion` in each lane.
    struct Part {
        D volume;
        Vector3<D> moment;

        KEEL_INLINE Part operator+(const Part& other) const { return {volume + other.volume, moment + other.moment}; }
        KEEL_INLINE Part operator-(const Part& other) const { return {volume - other.volume, moment - other.moment}; }
        KEEL_INLINE Part raised(D height) const { return {volume, {moment.x, moment.y + volume * height, moment.z}}; }
        KEEL_INLINE Part atRadius(D radius) const {
            const D cube = radius * radius * radius;
            return {volume * cube, moment * (cube * radius)};
        }
    };

    struct AxisTilt {
        D sin;
        D cos;
    };

    /// The part of the unit disc that lies before a chord at `x`.
    struct DiscSegment {
        D x;
        D halfChord;
        D angle;  ///< Half of its arc.

        static KEEL_INLINE DiscSegment before(D chord) {
            const D x = within(chord, 1.0);
            const D halfChord = sqrt((1.0 - x) * (1.0 + x));
            return {x, halfChord, upperAngle(halfChord, -x)};
        }

        KEEL_INLINE D area() const { return angle + x * halfChord; }
        KEEL_INLINE D moment() const { return halfChord * halfChord * halfChord * (-2.0 / 3); }

        /// Integrals over `x`: of the area, of that again, and of the moment.
        /// @{
        KEEL_INLINE D areaSum() const { return x * angle + halfChord * (2.0 + x * x) * (1.0 / 3); }
        KEEL_INLINE D areaSumSum() const {
            return (x * x * 0.5 + 0.125) * angle + x * halfChord * (13.0 + 2.0 * x * x) * (1.0 / 24);
        }
        KEEL_INLINE D momentSum() const { return angle * -0.25 - x * halfChord * (5.0 - 2.0 * x * x) * (1.0 / 12); }
        /// @}
    };

    static KEEL_INLINE D within(D value, D limit) { return min(max(value, -limit), limit); }

    static KEEL_INLINE Part cutBundle(const Cut* const* cuts) {
        const auto read = [&](auto valueOf) KEEL_INLINE_LAMBDA {
            return Lanes<D>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA -> double { return valueOf(*cuts[lane]); });
        };
        const ShapeType type = cuts[0]->shape->type;
        const Vector3<D> normal{read([](const Cut& cut) KEEL_INLINE_LAMBDA { return cut.side.normal.x; }),
                                read([](const Cut& cut) KEEL_INLINE_LAMBDA { return cut.side.normal.y; }),
                                read([](const Cut& cut) KEEL_INLINE_LAMBDA { return cut.side.normal.z; })};
        // A cylinder's is its first half extent, and the others' is their `radius`; the other one is zero.
        const D radius =
            read([](const Cut& cut) KEEL_INLINE_LAMBDA { return cut.shape->radius + cut.shape->halfExtents.x; });
        const D offset = read([](const Cut& cut) KEEL_INLINE_LAMBDA { return cut.side.offset; }) / radius;
        if (type == ShapeType::Sphere)
            return unitBallBelow(normal, offset).atRadius(radius);
        const D half = read([](const Cut& cut) KEEL_INLINE_LAMBDA { return cut.shape->halfExtents.y; }) / radius;
        return unitRodBelow(normal, offset, half, type == ShapeType::Capsule).atRadius(radius);
    }

    static KEEL_INLINE Part unitBallBelow(const Vector3<D>& normal, D offset) {
        const D level = within(offset, 1.0);
        return {pi / 3 * squared(1.0 + level) * (2.0 - level), normal * (-pi / 4 * squared(1.0 - level * level))};
    }

    /// A cylinder, or with `domes` a capsule, for a normal that points any way.
    static KEEL_INLINE Part unitRodBelow(const Vector3<D>& normal, D offset, D half, bool domes) {
        const D least(1e-12);
        const AxisTilt tilt{max(sqrt(normal.x * normal.x + normal.z * normal.z), least), max(abs(normal.y), least)};
        const D perSin = 1.0 / tilt.sin;
        const D atBottom = offset + tilt.cos * half;
        const D atTop = offset - tilt.cos * half;
        const DiscSegment bottom = DiscSegment::before(atBottom * perSin);
        const DiscSegment top = DiscSegment::before(atTop * perSin);
        Part unit = unitCylinderBelow(tilt, offset, half, bottom, top);
        if (domes) {
            const Part lowerEnd =
                unitBallBelow({tilt.sin, tilt.cos, 0.0}, atBottom) - unitDomeBelow(tilt, atBottom, bottom);
            unit = unit + lowerEnd.raised(-half) + unitDomeBelow(tilt, atTop, top).raised(half);
        }
        const D outward = unit.moment.x * perSin;
        const D along = select(normal.y < 0.0, -unit.moment.y, unit.moment.y);
        return {unit.volume, {normal.x * outward, along, normal.z * outward}};
    }

    /// Whole discs up to the height where the plane enters, then segments that shrink from `low` to `high`.
    static KEEL_INLINE Part unitCylinderBelow(const AxisTilt& tilt, D offset, D half, const DiscSegment& low,
                                              const DiscSegment& high) {
        const D enters = within((offset - tilt.sin) / tilt.cos, half);
        const D leaves = within((offset + tilt.sin) / tilt.cos, half);
        const D span = leaves - enters;
        // Means over the span; `lean` is that of the area times the height from the middle, over the span. Below the
        // least shift, the differences would lose more than the trapezium rule does.
        const D leastShift(1e-4);
        const auto shifts = low.x - high.x > leastShift;
        const D per = 1.0 / max(low.x - high.x, leastShift);
        const D area = select(shifts, (low.areaSum() - high.areaSum()) * per, (low.area() + high.area()) * 0.5);
        const D moment =
            select(shifts, (low.momentSum() - high.momentSum()) * per, (low.moment() + high.moment()) * 0.5);
        const D lean = select(
            shifts, ((low.areaSumSum() - high.areaSumSum()) * per - (low.areaSum() + high.areaSum()) * 0.5) * per,
            (high.area() - low.area()) * (1.0 / 12));
        const D full = pi * (enters + half);
        return {
            full + area * span,
            {moment * span, full * (enters - half) * 0.5 + (area * (enters + leaves) * 0.5 + lean * span) * span, 0.0}};
    }

    /// The integral of (t² - R²) / 2 over a segment of a disc of radius R, where t is the distance from its centre.
    static KEEL_INLINE D segmentPotential(D radiusSquared, const DiscSegment& segment) {
        const auto [x, halfChord, angle] = segment;
        return x * halfChord * (x * x * 0.25 + halfChord * halfChord * (1.0 / 12) - radiusSquared * 0.5) -
               squared(radiusSquared) * angle * 0.25;
    }

    /// Of the upper half of the unit ball, whose wet base is `base`. The divergence theorem gives the volume from the
    /// areas (the curved one by Gauss and Bonnet's formula), and the moment from (|p|² - 1) / 2, which is zero on the
    /// curve.
    static KEEL_INLINE Part unitDomeBelow(const AxisTilt& tilt, D offset, const DiscSegment& base) {
        const D level = within(offset, 1.0);
        const D radiusSquared = 1.0 - level * level;
        const D rise = tilt.sin * base.halfChord;
        const DiscSegment face{base.x * tilt.cos, base.halfChord, upperAngle(rise, -level * tilt.cos)};
        const D curvedArea = 2.0 * (upperAngle(rise, tilt.cos) + face.angle * level);
        const D faceArea = radiusSquared * face.angle + face.x * face.halfChord;
        const D potential = segmentPotential(radiusSquared, face);
        return {(curvedArea + level * faceArea) * (1.0 / 3),
                {tilt.sin * potential, tilt.cos * potential - segmentPotential(1.0, base), 0.0}};
    }
};

}  // namespace keel::detail

// Where a probe that moves in a straight line is stopped.
//
// An element stops it only if it would get deeper in than a thin *skin*, which covers rounding and the depth that it
// starts at. So it slides over the end of a flush neighbour, whatever body that belongs to. Of the elements that stop
// it, the first to reach that depth wins, and gives its normal there and the time at which it was touched.
#pragma once

#include "collision/probe.hpp"
#include "collision/triangles_along.hpp"

namespace keel::detail {

struct Stop {
    double sinks = static_cast<double>(huge);  ///< The fraction at which it is as deep as the skin. May be past 1.
    float touches = 1;                         ///< The fraction to report.
    Gap gap{};
};

class ProbeCast {
public:
    /// `startDepth` is how deep, in metres, the query starts in what it touches. Borrows `probe`.
    ProbeCast(const Probe& probe, const Float3& delta, float startDepth);

    /// Replaces `first` and returns true if the element stops the probe sooner.
    bool meet(const Element& element, Stop& first) const;

    /// Calls `visit(element)` for each element of a shape that the probe may touch by the fraction `reach`, which
    /// `visit` may lower. A heightfield's triangle may come more than once.
    template <class Visit>
    void forEachElement(const Element& whole, const float& reach, Visit&& visit) const {
        const Shape& shape = *whole.shape;
        if (shape.isConvex())
            return visit(whole);
        const Aabb start = probe_.boundsIn(whole.frame);
        const BoxPath path{start.center(), whole.frame.turnIn(convert<float>(delta_)), start.halfExtents()};
        if (shape.type != ShapeType::Compound) {
            Element element = whole;
            return forEachTriangleAlong(shape, path, reach, [&](const Triangle& triangle) {
                element.triangle = triangle;
                visit(element);
            });
        }
        const auto& compound = shape.as<CompoundShape>();
        forEachAlong(compound.tree.data(), path, reach, [&](uint32_t index) {
            const CompoundPart& part = compound.parts[index];
            forEachElement({part.shape, whole.frame.ofPart(part.transform), &part}, reach, visit);
        });
    }

private:
    /// A time on the way, and how things stand then.
    struct Progress {
        double fraction;
        Gap gap;
    };

    enum class Approach : uint8_t { Reached, Never, Stalled };

    Approach approach(const Encounter& encounter, float level, float tolerance, double limit, Progress& now) const;

    const Probe& probe_;
    Double3 delta_;
    double length_;
    float startDepth_;
};

}  // namespace keel::detail

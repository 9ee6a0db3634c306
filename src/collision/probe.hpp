// What a query measures between: a probe, which is a convex piece of its own shape, and an element, which is a convex
// piece of what it meets. Both are placed in double, and only the offset between the two is ever rounded.
#pragma once

#include "collision/distance.hpp"
#include "collision/triangles.hpp"

namespace keel::detail {

/// Places a shape anywhere in the world.
struct Frame {
    Matrix3<double> rotation;
    Double3 origin;

    static Frame of(const Rotation& rotation, const Double3& origin);
    Frame ofPart(const Transform& place) const;

    Double3 toLocal(const Double3& point) const { return transposeTimes(rotation, point - origin); }
    Double3 toWorld(const Float3& point) const { return origin + rotation * convert<double>(point); }
    Float3 turnIn(const Float3& way) const { return convert<float>(transposeTimes(rotation, convert<double>(way))); }
    Float3 turnOut(const Float3& way) const { return convert<float>(rotation * convert<double>(way)); }
};

struct Probe {
    Convex convex;
    Frame frame;
    float innerRadius = 0;  ///< m
    bool seesBacks = true;  ///< Of one-sided triangles.

    static Probe point(const Double3& place);
    /// Holds it, in the frame `other`, with room for rounding.
    Aabb boundsIn(const Frame& other) const;
};

/// A convex shape, a convex part of a compound, or one triangle.
struct Element {
    const Shape* shape;  ///< Not a compound.
    Frame frame;
    const CompoundPart* part = nullptr;
    Triangle triangle{.corners = {}, .index = none};

    bool isTriangle() const { return triangle.index != none; }
    /// In the definitions, or `none`.
    /// @{
    uint32_t partNumber() const { return part != nullptr ? part->source : none; }
    uint32_t triangleNumber() const { return isTriangle() ? triangleSource(*shape, triangle.index) : none; }
    /// @}
    /// The triangle's, or else the part's; null for the body's.
    const Material* material() const;
    /// A point of it that lies furthest along a unit direction. Both are in the world.
    Double3 furthestAlong(const Float3& direction) const;
};

/// In the world's frame.
struct Gap {
    float separation = huge;  ///< m; negative in overlap.
    Float3 normal{};          ///< Unit length, out of the element.
    Double3 point{};          ///< On the element.
};

/// A probe beside an element, which must outlive this. The probe can be shifted by any offset in the world.
class Encounter {
public:
    Encounter(const Element& element, const Probe& probe);

    /// False for the back of a one-sided triangle, unless the probe sees those.
    bool isSeen() const { return isSeen_; }
    /// m: how far from its place rounding may have put the element's surface here.
    float rounding() const { return 4e-7f * static_cast<float>(maxComponent(abs(position_))); }
    /// Whether the element is a triangle whose plane the probe keeps more than `least` above, all along `travel`.
    bool staysAbove(const Double3& travel, float least) const;
    /// The least move that parts them, or brings them together. A gap of more than `enough` may be understated.
    Gap gapAfter(const Double3& shift, float enough) const;
    /// The same at the start, but an overlap never leads out of a triangle by an edge that the surface goes on past.
    Gap surfaceGap(float enough) const;

private:
    Distance localGap(const Double3& position, float enough) const;
    Gap toWorld(const Distance& gap, const Double3& position) const;
    Float3 lowestPoint() const;

    const Element& element_;
    Convex convex_;
    Float3x3 rotation_;  ///< The probe's, in the element's frame.
    Double3 position_;   ///< Likewise.
    Double3 facing_{};   ///< A triangle's unit normal, on the side of the probe's centre.
    bool isBehind_ = false;
    bool isSeen_ = true;
};

/// The gap, if the probe sees the element and it is no more than `reach` metres; otherwise one that is `huge`.
Gap gapWithin(const Element& element, const Probe& probe, float reach);

/// m between two boxes; 0 if they overlap.
inline float gapBetween(const Aabb& a, const Aabb& b) {
    return length(max(max(a.low - b.high, b.low - a.high), Float3{}));
}

/// Calls `visit(element)` for each element of a shape within `reach` metres of the probe, and for some that are
/// further. `visit` may lower `reach`; below zero it counts as zero.
template <class Visit>
void forEachElementNear(const Element& whole, const Probe& probe, const float& reach, Visit&& visit) {
    const Shape& shape = *whole.shape;
    if (shape.isConvex())
        return visit(whole);
    const Aabb bounds = probe.boundsIn(whole.frame);
    const Aabb region = inflated(bounds, max(reach, 0.0f) * 1.000001f);
    if (shape.type == ShapeType::Compound) {
        const auto& compound = shape.as<CompoundShape>();
        return forEachOverlap(compound.tree.data(), region, [&](uint32_t index) {
            const CompoundPart& part = compound.parts[index];
            forEachElementNear({part.shape, whole.frame.ofPart(part.transform), &part}, probe, reach, visit);
        });
    }
    Element element = whole;
    forEachTriangle(shape, region, [&](const Triangle& triangle) {
        element.triangle = triangle;
        if (gapBetween(triangle.bounds(), bounds) <= max(reach, 0.0f))
            visit(element);
    });
}

}  // namespace keel::detail

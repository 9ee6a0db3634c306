#include "world/drawing/canvas.hpp"

#include "fluid/basin.hpp"

namespace keel::detail {
namespace {

/// Cut to a size that holds any world, so that its middle and its size are finite and precise.
Span3 regionOf(const DrawOptions& options) {
    const Double3 furthest = splat(4 * limits::maxCoordinate);
    if (!options.region)
        return {-furthest, furthest};
    const auto cut = [&](const Pos3& corner) { return max(-furthest, min(fromApi(corner), furthest)); };
    return {cut(options.region->min), cut(options.region->max)};
}

}  // namespace

Stance Stance::of(const Pose& pose) { return {fromApi(pose.position), preciseMatrix(fromApi(pose.rotation))}; }

Canvas::Canvas(const DebugDraw& renderer, const DrawOptions& options)
    : renderer_(renderer), options_(options), circle_(options.segments), region_(regionOf(options)) {}

bool Canvas::sees(const Span3& box) const {
    return minComponent(min(box.high - region_.low, region_.high - box.low)) >= 0;
}

Span3 Canvas::regionIn(const Stance& frame) const {
    return Span3::around(transposeTimes(frame.axes, region_.center() - frame.origin),
                         abs(transposed(frame.axes)) * region_.half());
}

Aabb Canvas::roughRegionIn(const Stance& frame) const {
    const Span3 box = regionIn(frame);
    const Double3 rounding = max(abs(box.low), abs(box.high)) * 1e-6;
    return {convert<float>(box.low - rounding), convert<float>(box.high + rounding)};
}

void Canvas::line(const Double3& from, const Double3& to, const Ink& ink) {
    if (renderer_.line != nullptr && sees(Span3{min(from, to), max(from, to)}))
        hand(renderer_.line, {fromOrigin(from), fromOrigin(to), ink.color, ink.layer});
}

void Canvas::dot(const Double3& position, const Ink& ink) {
    if (!sees(Span3{position, position}))
        return;
    if (renderer_.point != nullptr)
        return hand(renderer_.point, {fromOrigin(position), ink.color, ink.layer});
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const Double3 arm = Matrix3<double>::identity()[axis] * (options_.markerSize / 8.0);
        line(position - arm, position + arm, ink);
    }
}

void Canvas::triangle(const SurfacePoint& a, const SurfacePoint& b, const SurfacePoint& c, const Ink& ink,
                      bool twoSided) {
    if (!sees(Span3{min(min(a.position, b.position), c.position), max(max(a.position, b.position), c.position)}))
        return;
    const auto normalOf = [](const SurfacePoint& point) { return toApi(convert<float>(point.normal)); };
    hand(renderer_.triangle, {{fromOrigin(a.position), fromOrigin(b.position), fromOrigin(c.position)},
                              {normalOf(a), normalOf(b), normalOf(c)},
                              ink.color,
                              ink.layer,
                              twoSided});
}

void Canvas::shape(BodyId body, const Shape& shape, const Pose& pose, const Ink& ink) {
    hand(renderer_.shape,
         {body, GeometryAccess::share(shape), fromOrigin(fromApi(pose.position)), pose.rotation, ink.color, ink.layer});
}

void Canvas::axes(const Stance& frame, DrawLayer layer) {
    constexpr Color colors[] = {{235, 60, 60}, {60, 210, 60}, {70, 110, 255}};
    for (uint32_t axis = 0; axis < 3; ++axis)
        line(frame.origin, frame.origin + frame.axes[axis] * double{options_.markerSize}, {colors[axis], layer});
}

}  // namespace keel::detail

// The game's debug renderer, as the drawing code sees it. Points stay in the world's doubles until they are handed
// over.
#pragma once

#include "core/float_mode.hpp"
#include "world/drawing/facets.hpp"

namespace keel::detail {

/// A frame in the world.
struct Stance {
    Double3 origin{};
    Matrix3<double> axes = Matrix3<double>::identity();

    static Stance of(const Pose& pose);
    Double3 place(const Float3& point) const { return origin + turn(point); }
    Double3 turn(const Float3& vector) const { return axes * convert<double>(vector); }
    /// A frame that is given within this one.
    Stance within(const Transform& inner) const {
        return {place(inner.position), {turn(inner.rotation.x), turn(inner.rotation.y), turn(inner.rotation.z)}};
    }
};

/// A box along the axes of the world, or of some frame.
struct Span3 {
    Double3 low;
    Double3 high;

    static Span3 around(const Double3& center, const Double3& half) { return {center - half, center + half}; }
    Double3 center() const { return (low + high) * 0.5; }
    Double3 half() const { return (high - low) * 0.5; }
};

struct Ink {
    Color color;
    DrawLayer layer;
};

struct SurfacePoint {
    Double3 position;
    Double3 normal;
};

/// It holds Keel's floating-point mode, but for while the game's code runs, and drops what is outside the region.
class Canvas {
public:
    /// `options` have been checked.
    Canvas(const DebugDraw& renderer, const DrawOptions& options);

    const DrawOptions& options() const { return options_; }
    const UnitCircle& circle() const { return circle_; }
    bool fillsSurfaces() const { return renderer_.triangle != nullptr; }
    bool takesShapes() const { return renderer_.shape != nullptr; }

    bool sees(const Filter& filter) const { return (filter.category & options_.mask) != 0; }
    bool sees(const Span3& box) const;
    /// A box in the frame that holds all of the region.
    Span3 regionIn(const Stance& frame) const;
    /// The same in floats, rounded outward.
    Aabb roughRegionIn(const Stance& frame) const;

    void line(const Double3& from, const Double3& to, const Ink& ink);
    void dot(const Double3& position, const Ink& ink);
    void triangle(const SurfacePoint& a, const SurfacePoint& b, const SurfacePoint& c, const Ink& ink, bool twoSided);
    void shape(BodyId body, const Shape& shape, const Pose& pose, const Ink& ink);
    /// Three lines of the marker's size: red, green and blue.
    void axes(const Stance& frame, DrawLayer layer);

private:
    Vec3 fromOrigin(const Double3& point) const { return toApi(convert<float>(point - fromApi(options_.origin))); }

    template <class Item>
    void hand(void (*draw)(void*, const Item&), const Item& item) {
        mode_.inHostMode([&] { draw(renderer_.context, item); });
    }

    FloatMode mode_;
    const DebugDraw renderer_;
    const DrawOptions options_;
    const UnitCircle circle_;
    const Span3 region_;
};

}  // namespace keel::detail

// Drawing rigid and soft bodies.
#include "collision/triangles.hpp"
#include "world/drawing/painters.hpp"

namespace keel::detail {
namespace {

constexpr double velocitySeconds = 0.1;

Ink inkOf(const Bodies& bodies, uint32_t body) {
    const BodyInfo& info = bodies.info[body];
    if (info.sensor)
        return {{250, 215, 70, 80}, DrawLayer::Sensors};
    if (info.type != BodyType::Dynamic)
        return {info.type == BodyType::Static ? Color{150, 150, 150} : Color{90, 190, 130}, DrawLayer::Shapes};
    return {bodies.isAwake(body) ? Color{235, 150, 70} : Color{115, 135, 185}, DrawLayer::Shapes};
}

Span3 boxAround(const Shape& shape, const Stance& frame) {
    const Float3 core = shape.radius > 0 ? shape.halfExtents : shape.bounds.halfExtents();
    return Span3::around(frame.place(shape.bounds.center()),
                         abs(frame.axes) * convert<double>(core) + splat(double{shape.radius}));
}

void paintConvex(Canvas& canvas, const Shape& shape, const Stance& frame, const Ink& ink) {
    if (!canvas.fillsSurfaces())
        return forEachOutlineEdge(shape, canvas.circle(), [&](Float3 from, Float3 to) {
            canvas.line(frame.place(from), frame.place(to), ink);
        });
    const auto placed = [&](const FacetCorner& corner) {
        return SurfacePoint{frame.place(corner.position), frame.turn(corner.normal)};
    };
    forEachFacet(shape, canvas.circle(), [&](const Facet& facet) {
        canvas.triangle(placed(facet.corners[0]), placed(facet.corners[1]), placed(facet.corners[2]), ink, false);
    });
}

/// Two triangles run along their shared edge opposite ways, and this holds for just one of them.
bool runsForward(const Float3& from, const Float3& to) {
    return from.x != to.x ? from.x < to.x : from.y != to.y ? from.y < to.y : from.z < to.z;
}

void paintTriangles(Canvas& canvas, const Shape& shape, const Stance& frame, const Ink& ink) {
    forEachTriangle(shape, canvas.roughRegionIn(frame), [&](const Triangle& triangle) {
        const Float3(&corners)[3] = triangle.corners;
        const Double3 placed[] = {frame.place(corners[0]), frame.place(corners[1]), frame.place(corners[2])};
        if (canvas.fillsSurfaces()) {
            const Double3 normal = normalizedOr(frame.turn(triangle.areaNormal()), frame.axes.y);
            return canvas.triangle({placed[0], normal}, {placed[1], normal}, {placed[2], normal}, ink,
                                   isTwoSided(shape));
        }
        const Wings wings = wingsOf(shape, triangle.index);
        for (uint32_t edge = 0; edge < 3; ++edge) {
            if (wings.open[edge] || runsForward(corners[edge], corners[(edge + 1) % 3]))
                canvas.line(placed[edge], placed[(edge + 1) % 3], ink);
        }
    });
}

void paintShape(Canvas& canvas, const Shape& shape, const Stance& frame, const Ink& ink) {
    if (shape.isConvex())
        return paintConvex(canvas, shape, frame, ink);
    if (shape.type != ShapeType::Compound)
        return paintTriangles(canvas, shape, frame, ink);
    const auto& compound = shape.as<CompoundShape>();
    forEachOverlap(compound.tree.data(), canvas.roughRegionIn(frame), [&](uint32_t index) {
        const CompoundPart& part = compound.parts[index];
        paintShape(canvas, *part.shape, frame.within(part.transform), ink);
    });
}

void paintBounds(Canvas& canvas, const Span3& box) {
    const auto corner = [&](const Float3& unit) { return box.center() + multiply(convert<double>(unit), box.half()); };
    forEachBoxEdge(splat(1.0f), [&](Float3 from, Float3 to) {
        canvas.line(corner(from), corner(to), {{200, 90, 220}, DrawLayer::Bounds});
    });
}

void paintMotion(Canvas& canvas, const Bodies& bodies, uint32_t body, const Stance& frame) {
    const Stance center =
        frame.within({toMatrix(bodies.dynamics[body].principalAxes), bodies.extents[body].localCenter});
    if (canvas.options().centersOfMass && bodies.isDynamic(body))
        canvas.axes(center, DrawLayer::CentersOfMass);
    const Double3 travel = convert<double>(bodies.motions[body].linear) * velocitySeconds;
    if (canvas.options().velocities && travel != Double3{})
        canvas.line(center.origin, center.origin + travel, {{70, 225, 225}, DrawLayer::Velocities});
}

void paintSheet(Canvas& canvas, const Sheet& sheet) {
    const Ink ink{sheet.awake ? Color{225, 110, 150} : Color{150, 120, 175}, DrawLayer::SoftBodies};
    const auto pointOf = [&](uint32_t vertex) {
        return SurfacePoint{sheet.origin + convert<double>(fromApi(sheet.vertexPositions[vertex])),
                            convert<double>(fromApi(sheet.vertexNormals[vertex]))};
    };
    const Buffer<uint32_t>& indices = sheet.fabric->indices;
    for (uint32_t first = 0; first < indices.size(); first += 3) {
        const SurfacePoint corners[] = {pointOf(indices[first]), pointOf(indices[first + 1]),
                                        pointOf(indices[first + 2])};
        if (canvas.fillsSurfaces())
            canvas.triangle(corners[0], corners[1], corners[2], ink, true);
        for (uint32_t edge = 0; edge < 3 && !canvas.fillsSurfaces(); ++edge)
            canvas.line(corners[edge].position, corners[(edge + 1) % 3].position, ink);
    }
    for (const Hold& hold : sheet.holds)
        canvas.dot(pointOf(hold.vertex).position, {{255, 255, 255}, DrawLayer::SoftBodies});
}

}  // namespace

void paintBody(Canvas& canvas, const Bodies& bodies, uint32_t body) {
    const DrawOptions& options = canvas.options();
    const BodyInfo& info = bodies.info[body];
    const Shape& shape = *bodies.extents[body].shape;
    const Pose pose = interpolatedPoseOf(bodies, body, options.fraction);
    const Stance frame = Stance::of(pose);
    const Span3 box = boxAround(shape, frame);
    if (!canvas.sees(box))
        return;
    if (info.water == none && (info.sensor ? options.sensors : options.shapes)) {
        if (canvas.takesShapes())
            canvas.shape(bodies.idOf(body), shape, pose, inkOf(bodies, body));
        else
            paintShape(canvas, shape, frame, inkOf(bodies, body));
    }
    if (options.bounds)
        paintBounds(canvas, box);
    paintMotion(canvas, bodies, body, frame);
}

void paintSoftBody(Canvas& canvas, const Sheet& sheet) {
    const Aabb bounds = sheet.bounds();
    const Span3 box{sheet.origin + convert<double>(bounds.low), sheet.origin + convert<double>(bounds.high)};
    if (!canvas.sees(box))
        return;
    if (canvas.options().softBodies)
        paintSheet(canvas, sheet);
    if (canvas.options().bounds)
        paintBounds(canvas, box);
}

}  // namespace keel::detail

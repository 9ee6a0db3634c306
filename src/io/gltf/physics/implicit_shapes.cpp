#include "io/gltf/physics/implicit_shapes.hpp"

namespace keel::detail::reading::gltf {
namespace {

constexpr double largestSize = 1e15;     // In the file's units; cooking has the true limit.
constexpr double endlessPlane = 2000;    // m across. Floats still place its corners to a tenth of a millimetre.
constexpr double evenScale = 1e-3;       // Factors within this share of each other leave a shape round.
constexpr uint32_t pointsRoundRim = 48;  // Of a cylinder's hull, which is then within 0.3% of its radius.
constexpr uint32_t pointsRoundBall = 20;
constexpr uint32_t ringsOfBall = 12;

/// A capsule's or a cylinder's.
struct Profile {
    double halfHeight;
    double top;  ///< Radii.
    double bottom;
};

Result<double> readSize(const JsonValue& field, double fallback) {
    KEEL_LET(size, field.number(fallback, 0, largestSize));
    if (size == 0)
        return field.expected("a number above 0");
    return size;
}

/// A height of zero is against the rules, but for a capsule it is plainly a sphere.
Result<Profile> readProfile(const JsonValue& json) {
    KEEL_LET(height, json["height"].number(0.5, 0, largestSize));
    KEEL_LET(top, json["radiusTop"].number(0.25, 0, largestSize));
    KEEL_LET(bottom, json["radiusBottom"].number(0.25, 0, largestSize));
    if (top == 0 && bottom == 0)
        return json.refuse("both its radii are 0; give one above 0");
    return Profile{height / 2, top, bottom};
}

bool areEven(double a, double b) { return abs(a - b) <= evenScale * max(a, b); }

void addRing(std::vector<Double3>& points, double y, double radius, uint32_t count) {
    for (uint32_t i = 0; i < (radius > 0 ? count : 1); ++i) {
        const SinCos turn = sinCos(2 * pi * i / count);
        points.push_back({radius * turn.cos, y, radius * turn.sin});
    }
}

/// Each ball's rings start where the straight side meets it, and are as many as its share of the outline.
std::vector<Double3> capsulePoints(const Profile& profile) {
    const auto [half, top, bottom] = profile;
    const double sine = half > 0 ? clamp((bottom - top) / (2 * half), -1.0, 1.0) : 0;
    const double tangent = atan2(sine, sqrt(1 - sine * sine));  // The latitude at which the side meets each ball.
    std::vector<Double3> points{{0, half + top, 0}, {0, -half - bottom, 0}};
    const double upperArc = pi / 2 - tangent;
    const double lowerArc = pi / 2 + tangent;
    const double upperShare = upperArc * top / (upperArc * top + lowerArc * bottom);
    const auto upperRings = static_cast<uint32_t>(clamp(upperShare * ringsOfBall + 0.5, 1.0, ringsOfBall - 1.0));
    const auto addCap = [&](double y, double radius, double arc, uint32_t rings) {
        for (uint32_t ring = 0; ring < rings; ++ring) {
            const SinCos latitude = sinCos(tangent + arc * ring / rings);
            addRing(points, y + radius * latitude.sin, radius * latitude.cos, pointsRoundBall);
        }
    };
    addCap(half, top, upperArc, upperRings);
    addCap(-half, bottom, -lowerArc, ringsOfBall - upperRings);
    return points;
}

class ImplicitCook {
public:
    ImplicitCook(const Layout& layout, uint32_t node, const Double3x3& stretch, const Allocator& allocator)
        : layout_(layout), node_(node), stretch_(stretch), scale_(abs(diagonalOf(stretch))), allocator_(allocator) {}

    Result<Geometry> sphere(const JsonValue& json) const {
        KEEL_LET(radius, readSize(json["radius"], 0.5));
        return rounded({0, radius, radius});
    }

    Result<Geometry> capsule(const JsonValue& json) const {
        KEEL_LET(profile, readProfile(json));
        return rounded(profile);
    }

    Result<Geometry> cylinder(const JsonValue& json) const {
        KEEL_TRY(readSize(json["height"], 0.5));
        KEEL_LET(profile, readProfile(json));
        const bool tapered = !areEven(profile.top, profile.bottom);
        if (!tapered && isDiagonal(stretch_) && areEven(scale_.x, scale_.z))
            return named(
                cook(Cylinder{sized(profile.top * scale_.x), sized(profile.halfHeight * scale_.y)}, allocator_));
        std::vector<Double3> points;
        addRing(points, profile.halfHeight, profile.top, pointsRoundRim);
        addRing(points, -profile.halfHeight, profile.bottom, pointsRoundRim);
        return roughly(points, tapered);
    }

    Result<Geometry> box(const JsonValue& json) const {
        double size[3] = {1, 1, 1};
        KEEL_TRY(json["size"].numbers(size));
        const Double3 half = Double3{size[0], size[1], size[2]} / 2;
        if (minComponent(half) <= 0 || maxComponent(half) > largestSize)
            return json["size"].refuse(text("it is ({:g}, {:g}, {:g}); give sizes above 0 and up to {:g}", size[0],
                                            size[1], size[2], largestSize));
        if (isDiagonal(stretch_))
            return named(
                cook(Box{{sized(half.x * scale_.x), sized(half.y * scale_.y), sized(half.z * scale_.z)}}, allocator_));
        std::vector<Double3> corners;
        for (const double y : {-half.y, half.y})
            addRectangle(corners, half.x, y, half.z);
        return hullOf(corners);
    }

    Result<Geometry> plane(const JsonValue& json, ShapeUse use) const {
        KEEL_LET(sizeX, readSize(json["sizeX"], endlessPlane / max(length(stretch_.x), 1e-9)));
        KEEL_LET(sizeZ, readSize(json["sizeZ"], endlessPlane / max(length(stretch_.z), 1e-9)));
        KEEL_LET(twoSided, json["doubleSided"].flag(false));
        if (!json["sizeX"].present() || !json["sizeZ"].present())
            layout_.warn(node_, "an endless plane is cut to 2 km across");
        std::vector<Double3> corners;
        addRectangle(corners, sizeX / 2, 0, sizeZ / 2);
        if (use == ShapeUse::Solid) {
            layout_.warn(node_, "a plane that is dynamic or a trigger becomes a plate 2 mm thick");
            return hullOf(corners);
        }
        const bool mirrored = stretch_.x.x * stretch_.z.z < 0;
        return named(
            cook(Mesh{.vertices = stretched(corners),
                      .indices = mirrored ? Array<uint32_t>{0, 2, 1, 0, 3, 2} : Array<uint32_t>{0, 1, 2, 0, 2, 3},
                      .twoSided = twoSided},
                 allocator_));
    }

private:
    /// Counter-clockwise seen from above.
    static void addRectangle(std::vector<Double3>& points, double x, double y, double z) {
        points.insert(points.end(), {{-x, y, -z}, {-x, y, z}, {x, y, z}, {x, y, -z}});
    }

    Result<Geometry> rounded(const Profile& profile) const {
        const bool tapered = !areEven(profile.top, profile.bottom);
        if (tapered || !isDiagonal(stretch_) || !areEven(minComponent(scale_), maxComponent(scale_)))
            return roughly(capsulePoints(profile), tapered);
        const float radius = sized(profile.top * scale_.x);
        const auto halfHeight = static_cast<float>(profile.halfHeight * scale_.y);
        return named(halfHeight < limits::minShapeSize ? cook(Sphere{radius}, allocator_)
                                                       : cook(Capsule{radius, halfHeight}, allocator_));
    }

    Result<Geometry> roughly(std::span<const Double3> points, bool tapered) const {
        layout_.warn(node_, tapered ? "a tapered capsule or cylinder becomes a hull"
                                    : "a round shape that is scaled unevenly becomes a hull");
        return hullOf(points);
    }

    Result<Geometry> hullOf(std::span<const Double3> points) const {
        return named(cook(Hull{stretched(points), limits::maxHullVertices, plateThickness}, allocator_));
    }

    std::vector<Vec3> stretched(std::span<const Double3> points) const {
        std::vector<Vec3> result;
        for (const Double3& point : points)
            result.push_back(toVec3(stretch_ * point));
        return result;
    }

    float sized(double metres) const {
        if (metres < double{limits::minShapeSize})
            layout_.warn(node_, "a radius or half size below 0.1 mm is raised to that");
        return max(static_cast<float>(metres), limits::minShapeSize);
    }

    Result<Geometry> named(Result<Geometry> cooked) const {
        return cooked ? std::move(cooked) : located(layout_.placeOf(node_), cooked.error());
    }

    const Layout& layout_;
    uint32_t node_;
    Double3x3 stretch_;
    Double3 scale_;
    const Allocator& allocator_;
};

}  // namespace

Result<Geometry> cookImplicit(const Layout& layout, uint32_t node, const JsonValue& shape, const Double3x3& stretch,
                              ShapeUse use, const Allocator& allocator) {
    KEEL_LET(type, shape["type"].string());
    const ImplicitCook kitchen(layout, node, stretch, allocator);
    if (type == "sphere")
        return kitchen.sphere(shape[type]);
    if (type == "box")
        return kitchen.box(shape[type]);
    if (type == "capsule")
        return kitchen.capsule(shape[type]);
    if (type == "cylinder")
        return kitchen.cylinder(shape[type]);
    if (type == "plane")
        return kitchen.plane(shape[type], use);
    layout.document->warnings().add(shape.place(), "a shape of an unknown type is left out");
    return Geometry{};
}

}  // namespace keel::detail::reading::gltf

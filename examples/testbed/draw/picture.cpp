#include "draw/picture.hpp"

#include <algorithm>
#include <cmath>

namespace keel::testbed {
namespace {

constexpr Color palette[] = {{232, 106, 82}, {244, 178, 72}, {72, 168, 160}, {86, 138, 204},
                             {238, 140, 70}, {140, 188, 92}, {204, 98, 132}, {142, 116, 196}};
constexpr std::uint32_t firstClothColor = 2;  // Unlike the first rigid bodies' colours.
constexpr Color staticColor{196, 193, 186};
constexpr Color kinematicColor{70, 104, 140};
constexpr Color sleepColor{150, 160, 178};
constexpr Color sensorColor{255, 214, 90, 90};
constexpr Color cutawayColor{214, 222, 230, 40};
constexpr Color waterColor{34, 122, 164, 170};
constexpr Color lineColor{255, 120, 0};

/// A sleeper keeps a trace of its colour.
Color colorOfMover(std::uint32_t index, bool awake) {
    const Color color = palette[(index + (index >> 3) * 3 + (index >> 6)) % std::size(palette)];
    if (awake)
        return color;
    const auto faded = [](int own, int grey) { return static_cast<std::uint8_t>((2 * own + 3 * grey) / 5); };
    return {faded(color.r, sleepColor.r), faded(color.g, sleepColor.g), faded(color.b, sleepColor.b)};
}

/// Keel's colours for lines suit a dark background, and this one is pale.
Color inkOf(Color color) {
    const int paleness = std::min({color.r, color.g, color.b});
    const auto darker = [&](int part) { return static_cast<std::uint8_t>((4 * part - 3 * paleness) / 5); };
    return {darker(color.r), darker(color.g), darker(color.b)};
}

void addInstance(Picture::Batches& batches, const Geometry& geometry, const Instance& instance) {
    Batch& batch = batches[geometry.identity()];
    if (batch.instances.empty())
        batch.geometry = geometry;
    batch.instances.push_back(instance);
}

void addGeometry(Picture::Batches& batches, const Geometry& geometry, Instance instance) {
    static const Geometry unitBox = cook(Box{{1, 1, 1}}).value();
    static const Geometry unitSphere = cook(Sphere{1}).value();
    static const Geometry unitCylinder = cook(Cylinder{1, 1}).value();
    const bool isGround = instance.finish == Finish::Ground;
    const float radius = geometry.radius();
    switch (geometry.type()) {
    case ShapeType::Box:
        instance.scale = geometry.halfExtents();
        instance.finish = isGround ? Finish::GroundBox : Finish::Box;
        return addInstance(batches, unitBox, instance);
    case ShapeType::Sphere:
        instance.scale = {radius, radius, radius};
        instance.finish = isGround ? Finish::Plain : Finish::Quartered;
        return addInstance(batches, unitSphere, instance);
    case ShapeType::Cylinder:
        instance.scale = {radius, geometry.halfHeight(), radius};
        instance.finish = isGround ? Finish::Plain : Finish::Quartered;
        return addInstance(batches, unitCylinder, instance);
    case ShapeType::Compound:
        for (std::uint32_t i = 0; i < geometry.partCount(); ++i) {
            const CookedPart part = geometry.part(i);
            Instance placed = instance;
            placed.position += rotate(instance.rotation, part.position);
            placed.rotation = instance.rotation * part.rotation;
            addGeometry(batches, part.geometry, placed);
        }
        return;
    default:
        return addInstance(batches, geometry, instance);
    }
}

/// Whether it is a wall, with the eye on one side and the target on the other.
bool hidesTarget(const DrawShape& shape, const Camera& camera) {
    const Vec3 half = shape.geometry.halfExtents();
    const float thickness = std::min(half.x, half.z);
    if (half.y < 1 || 3 * thickness > half.y || std::max(half.x, half.z) < half.y / 2)
        return false;
    const Vec3 normal = rotate(shape.rotation, half.x < half.z ? Vec3{1, 0, 0} : Vec3{0, 0, 1});
    return dot(normal, shape.position) * dot(normal, shape.position - camera.forward() * camera.distance) < 0;
}

class Painter {
public:
    explicit Painter(const Viewer& viewer) : viewer_(viewer), world_(viewer.world()), eye_(viewer.camera.eye()) {
        picture_.camera = viewer.camera;
        picture_.water.instance = {.color = waterColor, .finish = Finish::Water};
    }

    Picture paint() && {
        addSurfaces();
        world_.overlapPoint({.point = eye_, .filter = {.sensors = true}}, [&](const Overlap& overlap) {
            picture_.isUnderWater |= world_.body(overlap.body).water();
        });
        world_.forEachSoftBody([&](SoftBodyId id) { addCloth(world_.softBody(id)); });
        addOverlays(viewer_.overlays);
        viewer_.timeline().stage().forEachLine([&](Pos3 from, Pos3 to) { addTether(from, to); });
        if (const std::optional<Grab>& grab = viewer_.grab(); grab && grab->pointIn(world_))
            addTether(grab->target, *grab->pointIn(world_));
        return std::move(picture_);
    }

private:
    template <class Item>
    static void receive(void* painter, const Item& item) {
        static_cast<Painter*>(painter)->add(item);
    }

    /// With every layer off.
    DrawOptions optionsWithin(float reach) const {
        const Vec3 corner{reach, reach, reach};
        return {.origin = eye_,
                .region = WorldBounds{eye_ - corner, eye_ + corner},
                .fraction = viewer_.fraction(),
                .shapes = false,
                .sensors = false,
                .water = false,
                .softBodies = false,
                .joints = false,
                .jointLimits = false};
    }

    void addSurfaces() {
        DrawOptions options = optionsWithin(viewer_.camera.reach());
        options.shapes = options.sensors = options.water = true;
        options.waterCells = 192;
        orThrow(
            world_.draw({.triangle = receive<DrawTriangle>, .shape = receive<DrawShape>, .context = this}, options));
    }

    void addOverlays(const Overlays& overlays) {
        DrawOptions options = optionsWithin(3 * viewer_.camera.distance);
        options.shapes = options.sensors = options.water = options.softBodies = overlays.wireframe;
        options.joints = overlays.joints;
        options.jointLimits = overlays.jointLimits;
        options.contacts = overlays.contacts;
        options.bounds = overlays.bounds;
        options.centersOfMass = overlays.centersOfMass;
        options.velocities = overlays.velocities;
        options.markerSize = 0.02f * viewer_.camera.distance;
        orThrow(world_.draw({.line = receive<DrawLine>, .point = receive<DrawPoint>, .context = this}, options));
    }

    void add(const DrawShape& shape) {
        const BodyView body = world_.body(shape.body);
        Instance instance{.position = shape.position, .rotation = shape.rotation};
        if (shape.layer == DrawLayer::Sensors) {
            instance.color = sensorColor;
        } else if (body.type() == BodyType::Dynamic) {
            instance.color = colorOfMover(shape.body.index, body.awake());
        } else if (body.type() == BodyType::Kinematic) {
            instance.color = kinematicColor;
        } else if (hidesTarget(shape, viewer_.camera)) {
            instance.color = cutawayColor;
        } else {
            instance.color = staticColor;
            instance.finish = Finish::Ground;
        }
        addGeometry(instance.color.a == 255 ? picture_.solids : picture_.glass, shape.geometry, instance);
    }

    void add(const DrawTriangle& water) {
        TriangleMesh& mesh = picture_.water.mesh;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back(water.corners[corner]);
            mesh.normals.push_back(water.normals[corner]);
        }
    }

    void add(const DrawLine& line) {
        const Color color = inkOf(line.color);
        picture_.lines.insert(picture_.lines.end(), {{line.from, color}, {line.to, color}});
    }

    void add(const DrawPoint& point) { picture_.dots.push_back({point.position, inkOf(point.color)}); }

    void addTether(Pos3 from, Pos3 to) {
        add(DrawLine{from - eye_, to - eye_, lineColor});
        add(DrawPoint{to - eye_, lineColor});
    }

    void addCloth(const SoftBodyView& body) {
        const auto copy = [](auto items) { return std::vector(items.begin(), items.end()); };
        picture_.cloths.push_back({{copy(body.positions()), copy(body.normals()), copy(body.indices())},
                                   {.position = body.origin() - eye_,
                                    .color = colorOfMover(body.id().index + firstClothColor, body.awake()),
                                    .finish = Finish::Cloth}});
    }

    const Viewer& viewer_;
    const World& world_;
    Pos3 eye_;
    Picture picture_;
};

}  // namespace

Picture pictureOf(const Viewer& viewer) { return Painter(viewer).paint(); }

}  // namespace keel::testbed

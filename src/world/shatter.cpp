// Swapping a body for its pieces. All that can fail is done before the world is touched.
#include "geometry/cook_piece.hpp"
#include "geometry/voronoi.hpp"
#include "world/bodies.hpp"
#include "world/body_build.hpp"

namespace keel {

using namespace detail;

namespace {

/// A piece whose hull is out by more than this share of its volume is given its mass outright.
constexpr double mostVolumeDrift = 1e-5;

/// A cooked piece.
struct Shard {
    const Shape* shape;
    Bulk bulk;
};

/// A velocity or an acceleration of the pieces as one solid, in the world's frame.
struct RigidField {
    Double3 center;  ///< In the shape's frame.
    Double3 linear;
    Double3 angular;
};

Steering steeringOf(const Bodies& bodies, uint32_t body) {
    return bodies.isAwake(body) ? bodies.awake[bodies.awakeIndex[body]].steering : Steering::None;
}

/// The body that breaks.
class Original {
public:
    Original(const RigidState& state, uint32_t body, const Vec3& angularMomentum, float stepSeconds)
        : def_(definitionOf(state, body)), dynamics_(state.bodies.dynamics[body]),
          solid_(state.bodies.extents[body].shape->unitMass),
          center_(convert<double>(state.bodies.extents[body].localCenter)),
          rotation_(normalized(Quaternion<double>{convert<double>(fromApi(def_.rotation).v), def_.rotation.w})),
          density_(def_.mass ? *def_.mass / solid_.mass : def_.density), velocity_(velocityOfPieces(angularMomentum)),
          steering_(steeringOf(state.bodies, body)),
          target_(steering_ == Steering::Underway ? state.bodies.targets[body] : Placement{}),
          stepSeconds_(stepSeconds) {}

    /// A piece as a body, without its shape.
    BodyDef definitionFor(const Shard& shard) const {
        const Bulk& piece = shard.bulk;
        BodyDef def = def_;
        def.position = toApi(fromApi(def_.position) + rotate(rotation_, piece.centroid));
        def.linearVelocity = toApi(convert<float>(valueAt(velocity_, piece.centroid)));
        if (steering_ == Steering::Underway)  // Straight there, as `moveTo` goes, and not along the tangent.
            def.linearVelocity = toApi(convert<float>(targetOf(piece.centroid) - fromApi(def.position)) / stepSeconds_);
        def.angularVelocity = toApi(convert<float>(velocity_.angular));
        if (def_.mass ||
            (def_.type == BodyType::Dynamic && abs(shard.shape->unitMass.mass / piece.volume - 1) > mostVolumeDrift))
            def.mass = static_cast<float>(density_ * piece.volume);
        def.centerOfMass = def.inertia = std::nullopt;
        def.inertiaRotation = {};
        def.awake = true;
        return def;
    }

    /// Gives a piece its share of the force and torque that were applied for the coming step.
    void passOnForces(const Body& body, const Shard& shard) const {
        if (dynamics_.force == Float3{} && dynamics_.torque == Float3{})
            return;
        const RigidField gain = responseTo(convert<double>(dynamics_.force), convert<double>(dynamics_.torque));
        const Double3 torque = rotate(rotation_, shard.shape->unitMass.inertia * unrotate(rotation_, gain.angular));
        body.applyForce(toApi(convert<float>(valueAt(gain, shard.bulk.centroid) * (density_ * shard.bulk.volume))));
        body.applyTorque(toApi(convert<float>(torque * density_)));
    }

    /// Has a piece of a body that `moveTo` steers go to its own part of the target, and stop when the body would have.
    void passOnSteering(Bodies& bodies, uint32_t body, const Shard& shard) const {
        if (steering_ == Steering::None || !bodies.isAwake(body))
            return;
        bodies.noteEdit(body);
        bodies.awake[bodies.awakeIndex[body]].steering = steering_;
        if (steering_ == Steering::Underway)
            bodies.targets[body] = {targetOf(shard.bulk.centroid + convert<double>(bodies.extents[body].localCenter)),
                                    target_.rotation};
    }

private:
    /// Where a point of the shape's frame is bound for, in the world.
    Double3 targetOf(const Double3& point) const {
        return target_.center + convert<double>(rotate(target_.rotation, convert<float>(point - center_)));
    }

    Double3 valueAt(const RigidField& field, const Double3& point) const {
        return field.linear + cross(field.angular, rotate(rotation_, point - field.center));
    }

    /// How the evenly filled shape moves with this momentum, or this force, and its moment about the body's centre.
    RigidField responseTo(const Double3& linear, const Double3& moment) const {
        const Double3 aboutCentroid =
            unrotate(rotation_, moment) + cross(center_ - solid_.center, unrotate(rotation_, linear));
        return {solid_.center, linear / (density_ * solid_.mass),
                rotate(rotation_, inverse(solid_.inertia) * aboutCentroid) / density_};
    }

    /// The body's own, unless its mass was spread otherwise than the pieces' is: then the one with its momenta.
    RigidField velocityOfPieces(const Vec3& angularMomentum) const {
        const Double3 linear = convert<double>(fromApi(def_.linearVelocity));
        const Float3 angular = fromApi(def_.angularVelocity);
        if (def_.type != BodyType::Dynamic || (!def_.centerOfMass && !def_.inertia))
            return {center_, linear, convert<double>(angular)};
        return responseTo(linear * (density_ * solid_.mass), convert<double>(fromApi(angularMomentum)));
    }

    BodyDef def_;
    BodyDynamics dynamics_;
    MassData solid_;  ///< At a density of 1.
    Double3 center_;  ///< The body's, in the shape's frame.
    Quaternion<double> rotation_;
    double density_;  ///< kg/m³
    RigidField velocity_;
    Steering steering_;
    Placement target_;  ///< Of its centre, if it is underway.
    float stepSeconds_;
};

/// Pieces that are cooked and checked, and not yet in the world.
struct Debris {
    explicit Debris(const Allocator& allocator) : shapes(allocator), shards(allocator) {}

    ShapeTable shapes;  ///< Keeps the shards' shapes alive.
    Buffer<Shard> shards;
};

Status addShard(Debris& debris, const Original& original, const Polyhedron& cell, const Bulk& bulk) {
    const Result<Geometry> hull = cookPiece<Double3>(cell.vertices, debris.shards.allocator());
    KEEL_TRY(hull);
    const Shape* shape = GeometryAccess::shapeOf(*hull);
    if (!debris.shapes.reserveMore(1) || !debris.shards.tryPush({shape, bulk}))
        return outOfMemory("a shape");
    BodyDef def = original.definitionFor(debris.shards.back());
    def.shape = debris.shapes.add(*shape);
    KEEL_TRY(buildBody(def, debris.shapes));
    return {};
}

Status cutDebris(Debris& debris, const Original& original, const Shape& shape, const FractureOptions& options) {
    VoronoiCells cells(debris.shards.allocator());
    KEEL_TRY(cells.prepare(shape, options));
    // The cells fill the exact hull of the vertices, which bent faces make a little larger than the cooked shape.
    const double toCooked = shape.unitMass.mass / cells.wholeVolume();
    for (uint32_t site = 0; site < options.count; ++site) {
        KEEL_TRY(cells.cut(site));
        const Bulk bulk{cells.bulk().volume * toCooked, cells.bulk().centroid};
        if (const Status status = addShard(debris, original, cells.cell(), bulk); !status)
            return inItem("pieces", site, ": ", status.error());
    }
    return {};
}

Status makeRoomForPieces(WorldState& state, uint32_t count) {
    if (max(state.rigid.bodies.info.liveCount(), state.shapes.count()) + count > limits::maxBodies)
        return makeError(ErrorCode::LimitExceeded,
                         "{} pieces would take the world past {} bodies or shapes; remove some", count,
                         limits::maxBodies);
    if (!state.shapes.reserveMore(count) || !state.rigid.reserveMore({.bodies = count}))
        return outOfMemory("the pieces");
    return {};
}

}  // namespace

Result<std::vector<BodyId>> World::shatter(BodyId id, const FractureOptions& options) {
    // The global heap may throw, and nothing would be cleaned up inside a change. Too great a count is refused there.
    std::vector<BodyId> pieces;
    pieces.reserve(options.count <= limits::maxPieces ? options.count : 0);
    const LoggedCall call = logged<&World::shatter>(id, options);
    return withBody(*core_, call, id, [&](WorldState& state, uint32_t body) -> Result<std::vector<BodyId>> {
        if (state.rigid.bodies.info[body].water != none)
            return makeError(
                ErrorCode::InvalidArgument,
                "the body has BodyDef.fluid, and water cannot be shattered; clear that with setBody first");
        const Original original(state.rigid, body, this->body(id).angularMomentum(), state.settings.seconds);
        Debris debris(state.memoryFor(MemoryUse::Shapes));
        KEEL_TRY(cutDebris(debris, original, *state.rigid.bodies.extents[body].shape, options));
        KEEL_TRY(makeRoomForPieces(state, options.count));

        for (const Shard& shard : debris.shards) {
            BodyDef def = original.definitionFor(shard);
            def.shape = state.shapes.add(*shard.shape, ShapeLife::WhileUsed);
            pieces.push_back(addBody(def).value());
            original.passOnForces(this->body(pieces.back()), shard);
            original.passOnSteering(state.rigid.bodies, pieces.back().index, shard);
        }
        removeBody(id).value();
        return std::move(pieces);
    });
}

}  // namespace keel

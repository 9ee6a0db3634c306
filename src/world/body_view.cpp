// Reading a body through its handle.
#include "world/query_volume.hpp"

namespace keel {

using namespace detail;

namespace {

/// Returns `reader(bodies, slot)`, or zeros for a handle that is not valid.
template <class Reader>
auto read(const WorldCore* world, BodyId id, Reader reader) -> decltype(reader(world->state.rigid.bodies, 0U)) {
    const uint32_t body = world != nullptr ? world->state.rigid.bodies.find(id) : none;
    if (body == none)
        return {};
    const FloatMode mode;
    return reader(world->state.rigid.bodies, body);
}

template <class Field>
Field readInfo(const WorldCore* world, BodyId id, Field BodyInfo::*field) {
    return read(world, id, [&](const Bodies& bodies, uint32_t body) { return bodies.info[body].*field; });
}

Float3 momentsOf(const Bodies& bodies, uint32_t body) {
    const Float3& inverse = bodies.dynamics[body].inverseInertia;
    return bodies.isDynamic(body) ? Float3{1 / inverse.x, 1 / inverse.y, 1 / inverse.z} : Float3{};
}

/// Leaves out the turning about an axis of infinite inertia.
Float3 angularMomentumOf(const Bodies& bodies, uint32_t body) {
    Float3 moments = momentsOf(bodies, body);
    for (uint32_t axis = 0; axis < 3; ++axis)
        moments[axis] = isFinite(moments[axis]) ? moments[axis] : 0;
    const Rotation axes = bodies.motions[body].rotation * bodies.dynamics[body].principalAxes;
    return rotate(axes, multiply(moments, unrotate(axes, bodies.motions[body].angular)));
}

}  // namespace

bool BodyView::valid() const { return readInfo(world_, id_, &BodyInfo::live); }
BodyType BodyView::type() const { return readInfo(world_, id_, &BodyInfo::type); }
ShapeId BodyView::shape() const { return readInfo(world_, id_, &BodyInfo::shape); }
Material BodyView::material() const {
    return valid() ? readInfo(world_, id_, &BodyInfo::material) : Material{0, 0, 0, {}};
}
Filter BodyView::filter() const { return valid() ? readInfo(world_, id_, &BodyInfo::filter) : Filter{0, 0, 0}; }
uint64_t BodyView::userData() const { return readInfo(world_, id_, &BodyInfo::userData); }
bool BodyView::enabled() const { return readInfo(world_, id_, &BodyInfo::enabled); }
bool BodyView::sensor() const { return readInfo(world_, id_, &BodyInfo::sensor); }
bool BodyView::water() const { return valid() && readInfo(world_, id_, &BodyInfo::water) != none; }

bool BodyView::awake() const {
    return read(world_, id_, [](const Bodies& bodies, uint32_t body) { return bodies.isAwake(body); });
}

Pos3 BodyView::position() const {
    return read(world_, id_, [](const Bodies& bodies, uint32_t body) { return toApi(bodies.originOf(body)); });
}

Quat BodyView::rotation() const {
    return read(world_, id_, [](const Bodies& bodies, uint32_t body) { return toApi(bodies.motions[body].rotation); });
}

Pose BodyView::pose() const { return {position(), rotation()}; }

Pose BodyView::interpolatedPose(float fraction) const {
    return read(world_, id_,
                [&](const Bodies& bodies, uint32_t body) { return interpolatedPoseOf(bodies, body, fraction); });
}

Pos3 BodyView::centerOfMass() const {
    return read(world_, id_, [](const Bodies& bodies, uint32_t body) { return toApi(bodies.motions[body].center); });
}

Vec3 BodyView::toLocal(Pos3 point) const {
    return read(world_, id_, [&](const Bodies& bodies, uint32_t body) {
        return toApi(unrotate(bodies.motions[body].rotation, convert<float>(fromApi(point) - bodies.originOf(body))));
    });
}

Pos3 BodyView::toWorld(Vec3 localPoint) const {
    return read(world_, id_, [&](const Bodies& bodies, uint32_t body) {
        return toApi(bodies.originOf(body) +
                     convert<double>(rotate(bodies.motions[body].rotation, fromApi(localPoint))));
    });
}

WorldBounds BodyView::bounds() const { return read(world_, id_, worldBoundsOf); }

Vec3 BodyView::linearVelocity() const {
    return read(world_, id_, [](const Bodies& bodies, uint32_t body) { return toApi(bodies.motions[body].linear); });
}

Vec3 BodyView::angularVelocity() const {
    return read(world_, id_, [](const Bodies& bodies, uint32_t body) { return toApi(bodies.motions[body].angular); });
}

Vec3 BodyView::velocityAt(Pos3 point) const {
    return read(world_, id_, [&](const Bodies& bodies, uint32_t body) {
        const BodyMotion& motion = bodies.motions[body];
        return toApi(motion.linear + cross(motion.angular, convert<float>(fromApi(point) - motion.center)));
    });
}

float BodyView::mass() const {
    return read(world_, id_, [](const Bodies& bodies, uint32_t body) { return bodies.dynamics[body].mass; });
}

MassProperties BodyView::massProperties() const {
    return read(world_, id_, [](const Bodies& bodies, uint32_t body) {
        const BodyDynamics& dynamics = bodies.dynamics[body];
        return MassProperties{dynamics.mass, toApi(bodies.extents[body].localCenter), toApi(momentsOf(bodies, body)),
                              toApi(dynamics.principalAxes)};
    });
}

Vec3 BodyView::angularMomentum() const {
    return read(world_, id_,
                [](const Bodies& bodies, uint32_t body) { return toApi(angularMomentumOf(bodies, body)); });
}

float BodyView::kineticEnergy() const {
    return read(world_, id_, [](const Bodies& bodies, uint32_t body) {
        const BodyMotion& motion = bodies.motions[body];
        return (bodies.dynamics[body].mass * lengthSquared(motion.linear) +
                dot(motion.angular, angularMomentumOf(bodies, body))) /
               2;
    });
}

}  // namespace keel

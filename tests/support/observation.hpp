// All that a game can read of a world, boiled down so that two runs can be compared bit for bit.
#pragma once

#include "support/scenes.hpp"

#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

namespace keel::test {

/// A hash of values' bits, in order. Structs go in by their fields, never with their padding.
class Digest {
public:
    template <class... Values>
    void operator()(const Values&... values) {
        (add(values), ...);
    }
    std::uint64_t value() const { return state_; }

private:
    template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    void add(const T& number) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &number, sizeof number);
        state_ = Random(state_ ^ bits).next();
    }
    template <class T>
    void add(const std::span<const T>& items) {
        add(items.size());
        for (const T& item : items)
            add(item);
    }
    template <class T>
    void add(const std::optional<T>& item) {
        add(item ? std::span<const T>(&*item, 1) : std::span<const T>());
    }
    template <class T>
    void add(const Result<T>& result) {
        result ? add(*result) : add(result.error().code);
    }
    template <class Tag>
    void add(const Id<Tag>& id) {
        (*this)(id.index, id.generation);
    }
    void add(const Status& status) { add(status ? ErrorCode{} : status.error().code); }
    void add(const std::vector<BodyId>& ids) { add(std::span(ids)); }
    void add(const Vec3& v) { (*this)(v.x, v.y, v.z); }
    void add(const Pos3& p) { (*this)(p.x, p.y, p.z); }
    void add(const Quat& q) { (*this)(q.x, q.y, q.z, q.w); }
    void add(const Pose& p) { (*this)(p.position, p.rotation); }
    void add(const Material& m) {
        (*this)(m.friction, m.restitution, m.rollingResistance, m.surfaceVelocity, m.staticFriction, m.frictionCombine,
                m.restitutionCombine);
    }
    void add(const Filter& f) { (*this)(f.category, f.mask, f.group); }
    void add(const ContactEvent& e) { (*this)(e.a, e.b, e.userDataA, e.userDataB); }
    void add(const SensorEvent& e) { (*this)(e.sensor, e.visitor, e.sensorUserData, e.visitorUserData); }
    void add(const SoftSensorEvent& e) { (*this)(e.sensor, e.visitor); }
    void add(const SensorChange& e) { (*this)(e.sensor, e.visitor, e.entered, e.sensorUserData, e.visitorUserData); }
    void add(const HitEvent& e) { (*this)(e.a, e.b, e.point, e.normal, e.impulse, e.approachSpeed, e.partA, e.partB); }
    void add(const JointBreakEvent& e) { (*this)(e.joint, e.a, e.b, e.userData); }
    void add(const TearEvent& e) { (*this)(e.softBody, e.point, e.firstSplit, e.splitCount); }
    void add(const VertexSplit& e) { (*this)(e.softBody, e.vertex, e.from); }
    void add(const ContactPoint& p) { (*this)(p.position, p.separation); }
    void add(const Contact& c) {
        (*this)(c.a, c.b, c.point, c.normal, c.separation, c.impulse, c.approachSpeed, c.partA, c.partB, c.touching,
                std::span(c.points, c.pointCount));
    }
    void add(const Hit& h) { addSurface(h), (*this)(h.fraction, h.softBody); }
    void add(const CastHit& h) { addSurface(h), (*this)(h.fraction, h.overlapping, h.depth); }
    void add(const Overlap& o) { addSurface(o), add(o.depth); }
    void add(const Closest& c) { addSurface(c), add(c.distance); }
    void add(const WaterSurface& s) { (*this)(s.point, s.normal, s.velocity, s.depth); }
    void add(const JointState& s) {
        (*this)(s.offset, s.rotation, s.translation, s.translationSpeed, s.angle, s.angularSpeed, s.swing, s.force,
                s.torque);
    }
    void addSurface(const auto& s) { (*this)(s.body, s.point, s.normal, s.part, s.triangle, s.material); }

    std::uint64_t state_ = 0;
};

struct Observation {
    std::uint64_t step = 0;
    std::uint64_t hash = 0;
    std::uint64_t events = 0;
    std::uint64_t queries = 0;
    std::uint64_t bodies = 0;
    std::uint64_t contacts = 0;
    std::uint64_t joints = 0;
    std::uint64_t softBodies = 0;

    /// The names of the parts that differ: empty if none does.
    std::string differenceFrom(const Observation& other) const {
        const auto name = [](const char* text, bool differs) { return std::string(differs ? text : ""); };
        return name("step ", step != other.step) + name("hash ", hash != other.hash) +
               name("events ", events != other.events) + name("queries ", queries != other.queries) +
               name("bodies ", bodies != other.bodies) + name("contacts ", contacts != other.contacts) +
               name("joints ", joints != other.joints) + name("softBodies ", softBodies != other.softBodies);
    }
};

inline std::uint64_t digestOf(const Events& e) {
    static_assert(sizeof(Events) == 15 * sizeof(std::span<const BodyId>), "add the new array below");
    Digest digest;
    digest(e.contactBegins, e.contactEnds, e.sensorEnters, e.sensorExits, e.outOfRange, e.jointBreaks, e.hits, e.moved,
           e.fellAsleep, e.sensorChanges, e.tears, e.vertexSplits, e.softSensorEnters, e.softSensorExits,
           e.softOutOfRange);
    return digest.value();
}

/// One query of each kind, a few metres round the origin, in places that follow from the count of steps.
inline std::uint64_t digestOfQueries(const World& world) {
    Random random(world.stepCount());
    Digest digest;
    const auto note = [&](const auto& found) { digest(found); };
    const QueryFilter filter{.sensors = true};
    const Pos3 place = Pos3{0, 0.7, 0} + random.inCube(1);
    const Vec3 way = random.onSphere(4);
    const Ray ray{place - way, way * 2, filter};
    const ShapeCast cast{Sphere{0.2f}, place - way, {}, way * 2, filter};
    const ShapeQuery volume{Box{}, place, random.rotation(), filter};
    digest(world.castRay(ray), world.castRayAny(ray), world.castShape(cast));
    digest(world.closestToPoint({place, filter}, 2), world.closestToShape(volume, 1));
    world.castRayAll(ray, note);
    world.castShapeAll(cast, note);
    world.overlapPoint({place, filter}, note);
    world.overlapBox({place - Vec3{3, 3, 3}, place + Vec3{3, 3, 3}, filter, true}, note);
    world.overlapShape(volume, note);
    world.surfacesNear({Sphere{0.1f}, place, {}, filter}, 0.3f, note);
    return digest.value();
}

inline Observation observe(const World& world) {
    Digest bodies;
    Digest contacts;
    Digest joints;
    Digest softBodies;
    bodies(world.gravity(), world.awakeBodyCount());
    world.forEachShape([&](ShapeId id) { bodies(id, world.geometryOf(id)->volume()); });
    world.forEachBody([&](BodyId id) {
        const BodyView body = world.body(id);
        bodies(id, body.pose(), body.interpolatedPose(0.5f), body.linearVelocity(), body.angularVelocity(), body.mass(),
               body.type(), body.shape(), body.material(), body.filter(), body.userData(), body.awake(),
               body.enabled());
        if (body.water())
            bodies(world.waterSurface(id, {}));
        world.forEachContact(id, [&](const Contact& contact) { contacts(contact); }).value();
    });
    world.forEachJoint([&](JointId id) { joints(id, world.jointState(id)); });
    world.forEachSoftBody([&](SoftBodyId id) {
        const SoftBodyView body = world.softBody(id);
        softBodies(id, body.origin(), body.positions(), body.normals(), body.velocities(), body.indices(),
                   body.pinForce(), body.substeps(), body.userData(), body.awake());
    });
    return {world.stepCount(), world.hash(),     digestOf(world.events()), digestOfQueries(world),
            bodies.value(),    contacts.value(), joints.value(),           softBodies.value()};
}

}  // namespace keel::test

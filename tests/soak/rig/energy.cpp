#include "soak/rig/energy.hpp"

#include "soak/rig/joints.hpp"

#include "dynamics/tuning.hpp"
#include "soft/tuning.hpp"

#include <algorithm>
#include <numbers>

namespace keel::soak {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

double square(double x) { return x * x; }

/// N/m³ and m: the water's weight, and the height of its surface.
struct Pool {
    explicit Pool(const Scene& scene) {
        if (!scene.water)
            return;
        const BodyDef def = scene.world.bodyOf(scene.water).value();
        weight = double{def.fluid->density} * length(scene.world.gravity());
        level = def.position.y + 2 * scene.plan.halfRoom;
    }

    /// The work that was done to sink a volume, m³, to that height.
    double energyOf(double volume, double height) const { return weight * volume * std::max(level - height, 0.0); }

    double weight = 0;
    double level = 0;
};

void addWeight(Energy& energy, const Scene& scene, double mass, Pos3 center, float gravityScale) {
    const Vec3 gravity = scene.world.gravity() * gravityScale;
    energy.potential -= mass * dot(gravity, center - scene.plan.middle);
    energy.mass += mass;
    energy.weight += mass * length(gravity);
}

void addRigidBody(Energy& energy, const Scene& scene, const Pool& pool, BodyId id) {
    const BodyView body = scene.world.body(id);
    if (!body.enabled() || body.type() != BodyType::Dynamic)
        return;
    energy.kinetic += body.kineticEnergy();
    addWeight(energy, scene, body.mass(), body.centerOfMass(), scene.world.bodyOf(id)->gravityScale);
    if (scene.water) {
        const WetPart wet = body.wetPart();
        energy.stored += pool.energyOf(wet.volume, wet.center.y);
    }
}

/// The springs of one joint. A frequency refers to a reduced mass, which is no more than either body's own.
class SpringEnergy {
public:
    SpringEnergy(const World& world, JointId id) : state_(world.jointState(id).value()) {
        const JointInfo info = world.jointInfo(id).value();
        for (const BodyId body : {info.a, info.b}) {
            const MassProperties own = world.body(body).massProperties();
            mass_ = std::max<double>(mass_, own.mass);
            inertia_ = std::max<double>({inertia_, own.inertia.x, own.inertia.y, own.inertia.z});
        }
    }

    double of(const HingeJoint& def) const { return about(def.spring, state_.angle); }
    double of(const SliderJoint& def) const { return along(def.spring, state_.translation); }
    double of(const WheelJoint& def) const { return along(def.spring, state_.translation); }
    double of(const DistanceJoint& def) const { return along(def.spring, state_.translation - *def.length); }
    double of(const BallJoint& def) const { return about(def.spring, turn()); }
    double of(const RotationJoint& def) const { return about(def.spring, turn()); }
    double of(const GearJoint&) const { return 0; }
    double of(const PulleyJoint&) const { return 0; }

    double of(const FixedJoint& def) const {
        return along(def.linearSpring, length(state_.offset)) + about(def.angularSpring, turn());
    }

    double of(const SixDofJoint& def) const {
        const auto limit = [](const JointAxis& axis) {
            return Spring{.stiffness = axis.softLimit.value_or(SoftLimit{}).stiffness};
        };
        const Vec3 offset = state_.offset;
        double sum = 0;
        for (const auto& [axis, travel] : {std::pair(def.x, offset.x), {def.y, offset.y}, {def.z, offset.z}})
            sum += along(axis.spring, travel) + along(limit(axis), travel);
        for (const JointAxis& axis : {def.aboutX, def.aboutY, def.aboutZ})
            sum += about(axis.spring, turn()) + about(limit(axis), turn());
        return sum;
    }

private:
    static double stretched(const Spring& spring, double mass, double travel) {
        return (spring.stiffness + mass * square(fullTurn * spring.frequency)) * square(travel) / 2;
    }
    double along(const Spring& spring, double travel) const { return stretched(spring, mass_, travel); }
    double about(const Spring& spring, double angle) const { return stretched(spring, inertia_, angle); }
    double turn() const { return 2 * std::acos(std::min(std::abs(double{state_.rotation.w}), 1.0)); }

    JointState state_;
    double mass_ = 0;
    double inertia_ = 0;
};

/// N/m, by default. A ball's volume over its area is a sixth of its size.
double stiffnessOf(const SoftBodyDef& def, double size) {
    namespace tuning = detail::soft_tuning;
    const double hanging = double{def.density} * def.thickness * tuning::standardGravity * size / tuning::hangingStrain;
    return std::max(hanging, def.pressure * size / 4 * 3 / tuning::mostSwelling);
}

void addSoftBody(Energy& energy, const Scene& scene, const Pool& pool, SoftBodyId id) {
    const SoftBodyView body = scene.world.softBody(id);
    const SoftBodyDef def = scene.world.softBodyOf(id).value();
    const std::span<const Vec3> places = body.positions();
    const std::span<const Vec3> velocities = body.velocities();
    double size = 0;
    for (const Vec3 rest : def.vertices)
        size = std::max<double>({size, 2 * std::abs(rest.x), 2 * std::abs(rest.y), 2 * std::abs(rest.z)});
    const double stiffness = stiffnessOf(def, size);

    double lowest = pool.level;
    for (std::size_t first = 0; first < def.indices.size(); first += 3) {
        const std::uint32_t* corners = &def.indices[first];
        const Vec3 sides[] = {def.vertices[corners[1]] - def.vertices[corners[0]],
                              def.vertices[corners[2]] - def.vertices[corners[1]],
                              def.vertices[corners[0]] - def.vertices[corners[2]]};
        const double volume = double{def.thickness} * length(cross(sides[0], sides[1])) / 6;
        for (std::size_t i = 0; i < 3; ++i) {
            const Pos3 place = body.origin() + places[corners[i]];
            energy.kinetic += def.density * volume * square(length(velocities[corners[i]])) / 2;
            addWeight(energy, scene, def.density * volume, place, def.gravityScale);
            energy.stored += pool.energyOf(volume, place.y);
            lowest = std::min(lowest, place.y);

            // An edge is a spring of about the sheet's stiffness, and is met from two triangles. A diagonal of cloth
            // has only the stiffness of shear.
            const bool diagonal = def.pressure == 0 && sides[i].x != 0 && sides[i].z != 0 && sides[i].y == 0;
            const double stretch = length(places[corners[(i + 1) % 3]] - places[corners[i]]) - length(sides[i]);
            energy.stored += stiffness * (diagonal ? detail::soft_tuning::clothShear : 1) * square(stretch) / 2;
        }
    }
    energy.stored +=
        pool.energyOf(body.volume(), lowest) + def.pressure * body.volume() * detail::soft_tuning::mostSwelling;
    // The API shows neither its folds nor its overlaps. Both together may raise it by a tenth of its size, and give it
    // the speed at which an overlap is pushed out.
    energy.stored +=
        body.mass() * (length(scene.world.gravity()) * size / 10 + square(detail::soft_tuning::pushSpeed) / 2);
}

/// An overlap is a spring, which parts its bodies at no more than the speed of pushing, and may raise the whole scene
/// by its depth. One that a load or a blow has squeezed holds half the force times the depth. A contact that pushed is
/// taken to be `deeper` metres deeper than it is.
double energyInOverlaps(const Scene& scene, double weight, double deeper) {
    const Plan& plan = scene.plan;
    const double rate = fullTurn * detail::tuning::contactFrequency * plan.stepRate * plan.substeps;
    double deepest = 0;
    double springs = 0;
    for (const BodyId id : scene.bodies) {
        const double mass = scene.world.body(id).mass();
        scene.world.forEachContact(id, [&](const Contact& contact) {
            const double depth = std::max(-double{contact.separation}, 0.0);
            const double reckoned = depth + (contact.impulse > 0 ? deeper : 0);
            const double speed = std::min<double>(rate * reckoned, detail::tuning::maxPushSpeed);
            const double share = scene.world.body(contact.b).type() == BodyType::Dynamic ? 0.5 : 1;
            deepest = std::max(deepest, reckoned);
            springs += mass > 0 ? mass * square(speed) / 2 + share * contact.impulse * plan.stepRate * depth / 2 : 0;
        });
    }
    return weight * deepest + springs;
}

}  // namespace

Energy energyOf(const Scene& scene) {
    Energy energy;
    const Pool pool(scene);
    for (const BodyId id : scene.bodies)
        addRigidBody(energy, scene, pool, id);
    for (const SoftBodyId id : scene.softBodies)
        addSoftBody(energy, scene, pool, id);
    scene.world.forEachJoint([&](JointId id) {
        withJointDef(scene.world, id, [&](const auto& def) { energy.stored += SpringEnergy(scene.world, id).of(def); });
    });
    energy.stored += energyInOverlaps(scene, energy.weight, 0);
    return energy;
}

double energyInNewOverlaps(const Scene& scene, double weight) {
    return energyInOverlaps(scene, weight, detail::tuning::maxPushSpeed / double{scene.plan.stepRate});
}

}  // namespace keel::soak

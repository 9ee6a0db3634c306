#include "soak/rig/checks.hpp"

#include "soak/rig/text.hpp"

#include "dynamics/tuning.hpp"

#include <algorithm>

namespace keel::soak {
namespace {

/// The share of the kinetic energy that is put down to the error of a step.
constexpr double kineticError = 0.05;

bool isFinite(Vec3 v) { return std::isfinite(v.x + v.y + v.z); }
bool isFinite(Pos3 p) { return std::isfinite(p.x + p.y + p.z); }
bool isFinite(Quat q) { return std::isfinite(q.x + q.y + q.z + q.w); }

bool isOutside(const Plan& plan, Pos3 point) {
    const Vec3 offset = point - plan.middle;
    return std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)}) > plan.halfRoom + plan.largest;
}

/// J: all that the scene holds. Contacts place a body no more exactly than their gap of touching, and a step lets it
/// fall before they act.
double ceilingOf(const Scene& scene, const Energy& energy) {
    const double seconds = 1 / double{scene.plan.stepRate};
    const double slop = detail::tuning::touchGap + length(scene.world.gravity()) * seconds * seconds;
    return energy.kinetic + energy.potential + energy.stored + energy.weight * slop;
}

/// A body that comes up through a one-sided triangle begins to collide when its centre does, however deep it then is.
bool hasComeThroughRamp(const Scene& scene) {
    bool found = false;
    scene.world.forEachContact(scene.oneSidedRamp, [&](const Contact& contact) {
        const Geometry shape = scene.world.geometryOf(scene.world.body(contact.b).shape()).value();
        const Vec3 size = shape.bounds().max - shape.bounds().min;
        found = found || -contact.separation > std::min({size.x, size.y, size.z}) / 8;
    });
    return found;
}

}  // namespace

const char* nameOf(FaultKind kind) {
    constexpr const char* names[] = {"error", "not finite", "invalid", "desync", "memory", "escape", "energy"};
    return names[static_cast<int>(kind)];
}

Finding checkFinite(const Scene& scene) {
    const World& world = scene.world;
    const Events events = world.events();
    if (!events.outOfRange.empty())
        return Fault{FaultKind::NotFinite, text("body %u left the limits", events.outOfRange[0].index)};
    if (!events.softOutOfRange.empty())
        return Fault{FaultKind::NotFinite, text("soft body %u left the limits", events.softOutOfRange[0].index)};

    Finding found;
    const auto require = [&](bool finite, const char* kind, std::uint32_t index) {
        if (!finite)
            found = Fault{FaultKind::NotFinite, text("%s %u", kind, index)};
    };
    for (const BodyId id : scene.bodies) {
        const BodyView body = world.body(id);
        require(isFinite(body.position()) && isFinite(body.rotation()) && isFinite(body.linearVelocity()) &&
                    isFinite(body.angularVelocity()),
                "body", id.index);
    }
    world.forEachJoint([&](JointId id) {
        const JointState state = world.jointState(id).value();
        require(isFinite(state.force) && isFinite(state.torque) && std::isfinite(state.angle), "joint", id.index);
    });
    for (const SoftBodyId id : scene.softBodies) {
        const SoftBodyView body = world.softBody(id);
        for (const std::span<const Vec3> vectors : {body.positions(), body.velocities(), body.normals()})
            require(std::all_of(vectors.begin(), vectors.end(), [](Vec3 v) { return isFinite(v); }), "soft body",
                    id.index);
    }
    return found;
}

Finding checkValid(const Scene& scene) {
    if (const Status status = scene.world.validate(); !status)
        return Fault{FaultKind::Invalid, status.error().message};
    return std::nullopt;
}

Finding checkEnclosed(const Scene& scene) {
    for (const BodyId id : scene.bodies) {
        if (const BodyView body = scene.world.body(id); isOutside(scene.plan, body.centerOfMass()))
            return Fault{FaultKind::Escape, text("body %u, %s, at %.3g m/s", id.index,
                                                 scene.isHeld(id) ? "held" : "free", length(body.linearVelocity()))};
    }
    for (const SoftBodyId id : scene.softBodies) {
        const SoftBodyView body = scene.world.softBody(id);
        for (const Vec3 vertex : body.positions()) {
            if (isOutside(scene.plan, body.origin() + vertex))
                return Fault{FaultKind::Escape, text("soft body %u", id.index)};
        }
    }
    return std::nullopt;
}

void EnergyWatch::beforeStep(const Scene& scene) {
    const bool called = std::exchange(seenCalls_, scene.callCount) != scene.callCount;
    const bool wasWatching = std::exchange(watching_, !scene.isPrompted());
    // Two bodies whose joint has broken begin to collide, however deep they are in each other.
    restarted_ = called || !wasWatching || !scene.world.events().jointBreaks.empty();
    if (watching_ && restarted_)
        ceiling_ = ceilingOf(scene, energyOf(scene));
}

Finding EnergyWatch::afterStep(const Scene& scene) {
    if (!watching_)
        return std::nullopt;
    ++watchedSteps_;
    const Energy energy = energyOf(scene);
    ceiling_ += restarted_ || hasComeThroughRamp(scene) ? energyInNewOverlaps(scene, energy.weight) : 0;
    const double gain = (1 - kineticError) * energy.kinetic + energy.potential - ceiling_;
    // One gain is reported once.
    ceiling_ = gain > 0 ? ceilingOf(scene, energy) : std::min(ceiling_, ceilingOf(scene, energy));
    if (gain <= 0)
        return std::nullopt;
    return Fault{FaultKind::Energy, text("%.3g J too much, which would raise it all by %.3g of the room", gain,
                                         gain / (energy.weight * 2 * scene.plan.halfRoom))};
}

}  // namespace keel::soak

#include "soft/touches.hpp"

#include "dynamics/inverse_inertia.hpp"
#include "dynamics/tuning.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {
namespace {

/// A point of a dynamic body in the midst of a substep, before the body has moved.
class RigidPoint {
public:
    RigidPoint(const Group& group, uint32_t slot, const Float3& arm)
        : body_(group.bodies[group.placeOf[slot] - group.firstPlace]), arm_(arm + cross(body_.turn.xyz, arm)),
          travel_(body_.travel.xyz + (arm_ - arm)) {
        const SolverMass& mass = group.masses[group.placeOf[slot] - group.firstPlace];
        const Float3& diagonal = mass.inertiaDiagonal.xyz;
        const Float3& off = mass.inertiaOff.xyz;
        inverseMass_ = mass.inverseMass.xyz;
        inverseInertia_ = {diagonal.x, diagonal.y, diagonal.z, off.x, off.y, off.z};
    }

    /// A surface that turns under a contact leaves the contact where it was.
    void slideBack(const Float3& arm) { arm_ = arm; }

    /// A point that is fixed to the body stays on its circle, however far that turns in a step.
    void turnExactly(const Float3& arm) {
        arm_ = rotate(fromRotationVector(body_.turn.xyz), arm);
        travel_ = body_.travel.xyz + (arm_ - arm);
    }

    /// Geometric stiffness, as a joint has it, under a pull of `push` kg m. Without it a light body on a long arm would
    /// swing past the line of the pull, further each substep. The body keeps its angular momentum as its inertia
    /// grows, or a spin that a contact gave it cheaply would be a flywheel's.
    void stiffen(float push) {
        float more = push * length(arm_);
        inverseInertia_ = withAddedInertia(inverseInertia_, more);
        body_.angular.xyz -= inverseInertia_ * (body_.angular.xyz * more);
    }

    Float3 velocity() const { return body_.linear.xyz + cross(body_.angular.xyz, arm_); }
    /// m from the start of the step to the start of this substep.
    const Float3& travel() const { return travel_; }
    /// The change of `velocity` that an impulse makes.
    Float3 response(const Float3& impulse) const {
        return multiply(inverseMass_, impulse) + cross(inverseInertia_ * cross(arm_, impulse), arm_);
    }
    void apply(const Float3& impulse) {
        body_.linear.xyz += multiply(inverseMass_, impulse);
        body_.angular.xyz += inverseInertia_ * cross(arm_, impulse);
    }

    /// `push` is what the body gave the sheet along the unit vector `direction`, kg m.
    void damp(LoadDamper& damper, const Float3& direction, float push, float seconds) {
        // Under a load that is great for either mass, the full rate would more than stop them, and so shake them.
        const float stopping = seconds / max(push * (dot(direction, response(direction)) + damper.inverseMass), 1e-30f);
        const float share =
            clamp(min(damper.rate, stopping) * dot(direction, velocity() - damper.velocity), -0.5f, 0.5f);
        damper.carried += push;
        damper.reaction += direction * (push * share);
        damper.velocity += direction * (push * share * damper.inverseMass / seconds);
        apply(direction * (-push * share / seconds));
    }

    /// Slows its spin by an angular impulse of no more than `limit`.
    void resistRolling(float limit) {
        const Float3 axis = normalizedOr(body_.angular.xyz, {});
        const Float3 response = inverseInertia_ * axis;
        body_.angular.xyz -= response * min(dot(axis, body_.angular.xyz) / max(dot(axis, response), 1e-30f), limit);
    }

private:
    SolverBody& body_;
    Float3 arm_;
    Float3 travel_;
    Float3 inverseMass_;
    Symmetric3<float> inverseInertia_;
};

/// The same for a surface that does not yield, whose motion is all in its barrier.
struct FixedPoint {
    static Float3 velocity() { return {}; }
    static Float3 travel() { return {}; }
    static Float3 response(const Float3&) { return {}; }
    static void apply(const Float3&) {}
    static void damp(LoadDamper&, const Float3&, float, float) {}
    static void resistRolling(float) {}
};

template <class Action>
void withSurface(const Touch& touch, const Group* rigid, Action&& action) {
    if (touch.body == none)
        return action(FixedPoint{});
    RigidPoint point(*rigid, touch.body, touch.arm);
    point.slideBack(touch.arm);
    action(point);
}

KEEL_INLINE Float3 valueAt(const Node* nodes, const Touch& touch) {
    Node sum;
    storeFloat4(&sum, loadFloat4(&nodes[touch.nodes[0]]) * touch.weights[0] +
                          loadFloat4(&nodes[touch.nodes[1]]) * touch.weights[1] +
                          loadFloat4(&nodes[touch.nodes[2]]) * touch.weights[2]);
    return sum.xyz;
}

/// 1/kg. It is kept from zero, or a touch beside a pin would fling the edge's other end.
KEEL_INLINE float mobilityAt(const Node* positions, const Touch& touch) {
    const Float3 weights{touch.weights[0], touch.weights[1], touch.weights[2]};
    const Float3 inverseMasses{positions[touch.nodes[0]].w, positions[touch.nodes[1]].w, positions[touch.nodes[2]].w};
    return max(dot(multiply(weights, weights), inverseMasses), 0.1f * maxComponent(inverseMasses)) + 1e-30f;
}

/// Adds `amount` times each node's share and inverse mass to its vector.
KEEL_INLINE void spread(const Node* positions, Node* vectors, const Touch& touch, const Float3& amount) {
    const Node padded{amount, 0};
    const Float4 wide = loadFloat4(&padded);
    for (uint32_t i = 0; i < 3; ++i) {
        Node* vector = &vectors[touch.nodes[i]];
        storeFloat4(vector, loadFloat4(vector) + wide * (touch.weights[i] * positions[touch.nodes[i]].w));
    }
}

template <class Surface>
KEEL_INLINE float gapOf(const SoftPass& pass, const Touch& touch, const Surface& surface) {
    const Float3 carried = touch.velocity * pass.elapsed + surface.travel() + surface.velocity() * pass.seconds;
    return dot(touch.normal, valueAt(pass.positions, touch) - carried) - touch.offset;
}

/// m in this substep, relative to the surface.
template <class Surface>
KEEL_INLINE Float3 moveOf(const SoftPass& pass, const Touch& touch, const Surface& surface) {
    return valueAt(pass.positions, touch) - valueAt(pass.starts, touch) -
           (touch.velocity + surface.velocity()) * pass.seconds;
}

template <class Surface>
KEEL_INLINE void pushTouch(const SoftPass& pass, Touch& touch, Surface&& surface, LoadDamper& damper) {
    const float allowed = max(touch.overlap - pass.elapsed * soft_tuning::pushSpeed, 0.0f);
    const float overlap = -gapOf(pass, touch, surface) - allowed;
    touch.push = 0;
    if (overlap <= 0)
        return;
    const float depth =
        min(overlap, soft_tuning::pushSpeed * pass.seconds - dot(touch.normal, moveOf(pass, touch, surface)));
    if (depth <= 0)
        return;
    touch.push = depth / (mobilityAt(pass.positions, touch) + dot(touch.normal, surface.response(touch.normal)));
    spread(pass.positions, pass.positions, touch, touch.normal * touch.push);
    surface.apply(touch.normal * (-touch.push / pass.seconds));
    surface.damp(damper, touch.normal, touch.push, pass.seconds);
}

template <class Surface>
KEEL_INLINE void gripTouch(const SoftPass& pass, const Touch& touch, Surface&& surface) {
    const Float3 moved = moveOf(pass, touch, surface);
    const Float3 slip = moved - touch.normal * dot(touch.normal, moved);
    const float size = max(length(slip), 1e-18f);
    const Float3 direction = slip * (1 / size);
    const float mobility = mobilityAt(pass.positions, touch) + dot(direction, surface.response(direction));
    const float hold = min(size / mobility, touch.friction * touch.push);
    spread(pass.positions, pass.positions, touch, direction * -hold);
    surface.apply(direction * (hold / pass.seconds));
    if (touch.rollingArm > 0)
        surface.resistRolling(touch.rollingArm * touch.push / pass.seconds);
}

/// Draws two nodes' speeds along `normal` together, keeping their momentum.
void shareSpeed(const SoftPass& pass, uint32_t one, uint32_t other, const Float3& normal, float share) {
    const float mobility = pass.positions[one].w + pass.positions[other].w;
    const float difference = dot(normal, pass.velocities[other].xyz - pass.velocities[one].xyz);
    const Float3 impulse = normal * (share * difference / max(mobility, 1e-30f));
    pass.velocities[one].xyz += impulse * pass.positions[one].w;
    pass.velocities[other].xyz -= impulse * pass.positions[other].w;
}

bool bounces(const Barrier& barrier) { return barrier.restitution > 0 && barrier.approach > tuning::minBounceSpeed; }

template <class Surface>
void bounceTouch(const SoftPass& pass, const Touch& touch, Surface&& surface) {

    const float speed = dot(touch.normal, valueAt(pass.velocities, touch) - touch.velocity - surface.velocity());
    if (gapOf(pass, touch, surface) > tuning::touchGap)
        return;
    const float mobility = mobilityAt(pass.positions, touch) + dot(touch.normal, surface.response(touch.normal));
    const Float3 impulse = touch.normal * (max(touch.restitution * touch.approach - speed, 0.0f) / mobility);
    spread(pass.positions, pass.velocities, touch, impulse);
    surface.apply(-impulse);
}

/// Turns a gap between a node and an anchor into the node's share in closing it.
Symmetric3<float> shareOf(const Node& node, const RigidPoint& anchor) {
    const Float3 x = anchor.response({1, 0, 0});
    const Float3 y = anchor.response({0, 1, 0});
    const Float3 z = anchor.response({0, 0, 1});
    // In units of the node's inverse mass, so that the determinant stays in range.
    const Symmetric3<float> mobility =
        Symmetric3<float>{x.x, y.y, z.z, x.y, x.z, y.z} * (1 / node.w) + Symmetric3<float>{1, 1, 1, 0, 0, 0};
    return inverse(mobility);
}

/// The part of a `gap` that a substep closes. A wide gap is one that something has held open, and to close it at once
/// would whip the sheet. One that is wider than the sheet is a teleport, which the node follows as a pin does.
Float3 gentlyClosed(const SoftPass& pass, const Float3& gap, const Symmetric3<float>& share, const RigidPoint& anchor) {
    if (length(gap) > pass.fabric->size)
        return gap;
    const float speed = soft_tuning::tieSpeed + length(anchor.velocity());
    const float rate = max(speed / max(length(share * gap), 1e-30f), soft_tuning::tieRate);
    return gap * min(rate * pass.seconds, 1.0f);
}

/// By joints or contacts.
bool isHeld(const BodyNode& body) { return body.isJointed() || body.colours != 0; }

}  // namespace

void solveTies(const SoftPass& pass, std::span<const Tie> ties, const Group* rigid, LoadDamper& damper) {
    for (const Tie& tie : ties) {
        RigidPoint anchor(*rigid, tie.body, tie.arm);
        anchor.turnExactly(tie.arm);
        Node& node = pass.positions[tie.node];
        const Float3& start = pass.starts[tie.node].xyz;
        Symmetric3<float> share = shareOf(node, anchor);
        const Float3 gap = gentlyClosed(pass, tie.place + anchor.travel() - start, share, anchor);
        const bool held = isHeld(rigid->nodes[tie.body]);
        const auto findMove = [&] { return share * (gap + anchor.velocity() * pass.seconds - (node.xyz - start)); };
        // A joint would take the pull as acting nearer to the centre than it does, and so gain energy.
        if (!rigid->nodes[tie.body].isJointed()) {
            anchor.stiffen(length(findMove()) / node.w);
            share = shareOf(node, anchor);
        }
        const Float3 move = findMove();
        node.xyz += move;
        anchor.apply(move * (-1 / (node.w * pass.seconds)));
        if (!held)  // The velocity that it seems to have is about to be taken back, and is no bobbing.
            anchor.damp(damper, normalizedOr(move, {}), length(move) / node.w, pass.seconds);
    }
}

void pushTouches(const SoftPass& pass, std::span<Touch> touches, const Group* rigid, LoadDamper& damper) {
    for (Touch& touch : touches)
        withSurface(touch, rigid, [&](auto&& surface) KEEL_INLINE_LAMBDA { pushTouch(pass, touch, surface, damper); });
}

void gripTouches(const SoftPass& pass, std::span<const Touch> touches, const Group* rigid) {
    for (const Touch& touch : touches) {
        if (touch.push > 0)
            withSurface(touch, rigid, [&](auto&& surface) KEEL_INLINE_LAMBDA { gripTouch(pass, touch, surface); });
    }
}

void stillSpans(const SoftPass& pass, std::span<const Touch> spans) {
    const float share = 1 - keptAfter(soft_tuning::stillingRate * pass.elapsed);
    for (const Touch& span : spans) {
        for (uint32_t i = 1; i < 3 && span.push > 0; ++i)
            shareSpeed(pass, span.nodes[0], span.nodes[i], span.normal, share);
    }
}

void bounce(const SoftPass& pass, const SheetScratch& contacts, const Group* rigid) {
    for (const Findings<Touch>* list : {&contacts.touches, &contacts.spans}) {
        for (const Touch& touch : list->items) {
            if (bounces(touch))
                withSurface(touch, rigid, [&](auto&& surface) { bounceTouch(pass, touch, surface); });
        }
    }
    for (const Findings<NodeContact>& layer : contacts.layers) {
        for (const NodeContact& contact : layer.items) {
            const auto node = static_cast<uint16_t>(contact.node);
            if (bounces(contact))
                bounceTouch(pass, {contact, {node, node, node}, {1, 0, 0}, none, {}, 0, 0}, FixedPoint{});
        }
    }
}

}  // namespace keel::detail

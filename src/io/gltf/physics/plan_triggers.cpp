// Sensors from triggers.
#include "io/gltf/physics/members.hpp"
#include "io/gltf/physics/motion.hpp"

namespace keel::detail::reading::gltf {
namespace {

/// A moving trigger is a body of its own, with this share of its carrier's mass and inertia.
constexpr float triggerMassShare = 1e-6f;

/// By node: the outermost compound trigger that it is a part of, or else itself.
Result<std::vector<uint32_t>> findCompounds(const Layout& layout) {
    // A node's descendants follow it in the scene's order, so they are a run of places.
    std::vector<uint32_t> places(layout.nodes.size(), none);
    std::vector<uint32_t> runs(layout.nodes.size(), 1);
    for (auto place = static_cast<uint32_t>(layout.order.size()); place-- > 0;) {
        const uint32_t node = layout.order[place];
        places[node] = place;
        if (layout.nodes[node].parent != none)
            runs[layout.nodes[node].parent] += runs[node];
    }
    std::vector<uint32_t> owners(layout.nodes.size(), none);
    for (const uint32_t node : layout.order) {
        owners[node] = owners[node] == none ? node : owners[node];
        const JsonValue listed = layout.physics(node, "trigger")["nodes"];
        KEEL_LET(count, listed.length());
        for (uint32_t i = 0; i < count; ++i) {
            KEEL_LET(part, listed.at(i).indexInto(layout.document->root()["nodes"]));
            if (places[part] <= places[node] || places[part] >= places[node] + runs[node] ||
                !layout.physics(part, "trigger").present())
                return listed.at(i).expected("a descendant that has a trigger");
            if (layout.carriers[part] != layout.carriers[node])
                layout.warn(part, "a trigger with another motion than its compound's stays a sensor of its own");
            else if (owners[part] == none)
                owners[part] = owners[node];
        }
    }
    return owners;
}

/// Welds a sensor to its carrier, at that one's centre, where it has no lever on it.
void planCarried(const Planner& planner, uint32_t node, BodyDef def, CookedShape* shape) {
    Plan& plan = planner.plan;
    const uint32_t main = plan.nodes[planner.layout.carriers[node]].body;
    const PlannedBody carrier = plan.bodies[main];
    const bool dynamic = carrier.def.type == BodyType::Dynamic;
    const MassProperties mass =
        dynamic ? massOfBody(carrier.def, carrier.shape->geometry) : MassProperties{1, {}, {1, 1, 1}};
    const Frame frame = planner.layout.frame(node);
    const Frame weld = Frame{carrier.frame.toOuter() * fromVec3(mass.center), carrier.frame.axes}.within(frame);
    def.type = BodyType::Dynamic;
    def.linearVelocity = carrier.def.linearVelocity;
    def.angularVelocity = carrier.def.angularVelocity;
    def.gravityScale = 0;
    def.mass = max(mass.mass * triggerMassShare, limits::minMass);
    def.centerOfMass = toVec3(weld.origin);
    def.inertia = toApi(splat(max(min(minComponent(fromApi(mass.inertia)), mass.mass) * triggerMassShare, 1e-18f)));

    const uint32_t sensor = plan.nodes[node].trigger = plan.addBody(def, shape, node, frame);
    plan.joints.push_back(
        {{.anchor = mass.center, .frameB = JointFrame{*def.centerOfMass, weld.rotation()}}, main, sensor, node});
    for (const uint32_t other : carrier.companions)
        plan.keepApart(other, sensor, node);
}

Status planSensor(const Planner& planner, uint32_t node, std::span<const uint32_t> partNodes) {
    const Layout& layout = planner.layout;
    std::vector<Member> members;
    for (const uint32_t part : partNodes) {
        const JsonValue json = layout.physics(part, "trigger");
        if (!json["geometry"].present() && json["nodes"].present())
            continue;
        KEEL_LET(filter, planner.filters.at(layout, json["collisionFilter"]));
        KEEL_LET(shape, planner.shapes.ofGeometry(part, json["geometry"], ShapeUse::Solid));
        if (shape != nullptr)
            members.push_back({part, shape, filter});
    }
    if (members.empty())
        return {};
    const JsonValue ownFilter = layout.physics(node, "trigger")["collisionFilter"];
    KEEL_LET(filter, ownFilter.present() ? planner.filters.at(layout, ownFilter) : members[0].filter);
    for (const Member& member : members) {
        const bool inherits =
            ownFilter.present() && !layout.physics(member.node, "trigger")["collisionFilter"].present();
        if (member.filter != filter && !inherits)
            layout.warn(member.node, "a compound trigger's parts all take its filter, or else that of the first");
    }
    KEEL_LET(shape, shapeOfMembers(planner, members, node, layout.frame(node)));
    const BodyDef def{.type = BodyType::Static, .sensor = true, .filter = filter};
    if (layout.carriers[node] != none)
        planCarried(planner, node, def, shape);
    else
        planner.plan.nodes[node].trigger = planner.plan.addBody(def, shape, node, layout.frame(node));
    for (const uint32_t part : partNodes)
        planner.plan.nodes[part].trigger = planner.plan.nodes[node].trigger;
    return {};
}

}  // namespace

Status planTriggers(const Planner& planner) {
    const Layout& layout = planner.layout;
    KEEL_LET(owners, findCompounds(layout));
    std::map<uint32_t, std::vector<uint32_t>> partsOf;
    for (const uint32_t node : layout.order) {
        if (layout.physics(node, "trigger").present())
            partsOf[owners[node]].push_back(node);
    }
    for (const auto& [node, parts] : partsOf)
        KEEL_TRY(planSensor(planner, node, parts));
    return {};
}

}  // namespace keel::detail::reading::gltf

// Joints between the bodies that their two nodes are fixed to.
#include "io/gltf/physics/joint_rules.hpp"
#include "io/gltf/physics/plan.hpp"

namespace keel::detail::reading::gltf {
namespace {

/// By node: its carrier's body, or else that of the nearest static collider at or above it, or else `none`. To a
/// joint such a collider is the same as the world, but it can then be kept from meeting the other body.
std::vector<uint32_t> findHosts(const Layout& layout, const Plan& plan) {
    std::vector<uint32_t> hosts(layout.nodes.size(), none);
    for (const uint32_t node : layout.order) {
        const uint32_t parent = layout.nodes[node].parent;
        const uint32_t own = plan.nodes[layout.carriers[node] != none ? layout.carriers[node] : node].body;
        hosts[node] = own != none || parent == none ? own : hosts[parent];
    }
    return hosts;
}

void keepCompanionsApart(Plan& plan, uint32_t a, uint32_t b, uint32_t node) {
    const auto withCompanions = [&](uint32_t body) {
        std::vector<uint32_t> all = plan.bodies[body].companions;
        all.push_back(body);
        return all;
    };
    for (const uint32_t one : withCompanions(a)) {
        for (const uint32_t other : withCompanions(b)) {
            if (one != a || other != b)
                plan.keepApart(one, other, node);
        }
    }
}

class JointPlanner {
public:
    explicit JointPlanner(const Planner& planner)
        : layout_(planner.layout), shapes_(planner.shapes), plan_(planner.plan), hosts_(findHosts(layout_, plan_)) {}

    Status add(uint32_t node, const JsonValue& json) {
        KEEL_LET(connected, json["connectedNode"].indexInto(layout_.document->root()["nodes"]));
        KEEL_LET(layers, rulesAt(json["joint"]));
        KEEL_LET(collide, json["enableCollision"].flag(false));
        if (!layout_.inScene[connected])
            layout_.warn(node, "a joint's connected node is not in the scene, and so is fixed to the world");
        if (layout_.carriers[node] == layout_.carriers[connected]) {
            layout_.warn(node, "a joint whose two nodes cannot move apart is left out");
            return {};
        }
        const uint32_t a = hosts_[node];
        KEEL_LET(b, hosts_[connected] != none ? hosts_[connected] : addAnchor(node, layout_.frame(connected)));
        const Frame onA = layout_.frame(node).within(a != none ? plan_.bodies[a].frame : Frame{});
        const Frame onB = layout_.frame(connected).within(plan_.bodies[b].frame);
        plan_.nodes[node].joint = static_cast<uint32_t>(plan_.joints.size());
        for (SixDofJoint def : *layers) {
            def.anchor = toApi(onA.origin);
            def.axis = toVec3(onA.axes.x);
            def.normal = toVec3(onA.axes.y);
            def.frameB = JointFrame{toVec3(onB.origin), onB.rotation()};
            def.options.collide = collide;
            plan_.joints.push_back({def, a, b, node});
        }
        if (!collide && a != none)
            keepCompanionsApart(plan_, a, b, node);
        return {};
    }

private:
    Result<const std::vector<SixDofJoint>*> rulesAt(const JsonValue& reference) {
        const JsonValue all = layout_.shared("physicsJoints");
        KEEL_LET(index, reference.indexInto(all));
        if (!rules_.contains(index)) {
            KEEL_LET(layers, readJointRules(all.at(index), layout_.unit(), layout_.document->warnings()));
            rules_[index] = std::move(layers);
        }
        return &rules_[index];
    }

    /// Only a joint's `a` can be the world, and to swap the ends would change what its coordinates mean.
    Result<uint32_t> addAnchor(uint32_t node, const Frame& frame) {
        KEEL_LET(shape, shapes_.placeholder());
        return plan_.addBody({.type = BodyType::Static, .filter = meetsNothing}, shape, node, frame);
    }

    const Layout& layout_;
    ShapeLibrary& shapes_;
    Plan& plan_;
    std::vector<uint32_t> hosts_;
    std::map<uint32_t, std::vector<SixDofJoint>> rules_;
};

}  // namespace

Status planJoints(const Planner& planner) {
    JointPlanner joints(planner);
    for (const uint32_t node : planner.layout.order) {
        if (const JsonValue json = planner.layout.physics(node, "joint"); json.present())
            KEEL_TRY(joints.add(node, json));
        if (const uint32_t most = planner.layout.document->options().limits.maxNodes; planner.plan.joints.size() > most)
            return located(planner.layout.placeOf(node), beyondLimit(most, "joints", "maxNodes"));
    }
    return {};
}

}  // namespace keel::detail::reading::gltf

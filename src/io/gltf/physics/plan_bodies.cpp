// Bodies from motions and colliders, or from plain meshes.
#include "io/gltf/physics/members.hpp"
#include "io/gltf/physics/motion.hpp"

#include <algorithm>

namespace keel::detail::reading::gltf {
namespace {

/// A body's colliders may have this many filters, since each two need a joint.
constexpr size_t mostFiltersInBody = 8;

using Members = std::vector<Member>;

/// Its shape is null if it is left out.
Result<Member> readCollider(const Planner& planner, uint32_t node, ShapeUse use) {
    const JsonValue json = planner.layout.physics(node, "collider");
    KEEL_LET(material, readMaterial(planner.layout, json["physicsMaterial"], planner.options.material));
    KEEL_LET(filter, planner.filters.at(planner.layout, json["collisionFilter"]));
    KEEL_LET(shape, planner.shapes.ofGeometry(node, json["geometry"], use));
    return Member{node, shape, filter, material};
}

Status planStatic(const Planner& planner, uint32_t node) {
    KEEL_LET(collider, readCollider(planner, node, ShapeUse::Surface));
    if (collider.shape != nullptr)
        planner.plan.nodes[node].body =
            planner.plan.addBody({.type = BodyType::Static, .material = collider.material, .filter = collider.filter},
                                 collider.shape, node, planner.layout.frame(node));
    return {};
}

/// It meets nothing, but moves, and may hold joints and triggers.
Status planBare(const Planner& planner, uint32_t node, Motion motion) {
    BodyDef& def = motion.def;
    def.filter = meetsNothing;
    if (def.type == BodyType::Dynamic && (!def.inertia || (!def.mass && !def.locks.linearX)))
        planner.layout.warn(node,
                            "a body with no collider is taken, where it does not say, for a ball of 1 kg and 1 m");
    if (def.type == BodyType::Dynamic) {
        def.mass = def.mass.value_or(1.0f);
        def.inertia = def.inertia.value_or(toApi(splat(0.1f * *def.mass)));
    }
    KEEL_LET(shape, planner.shapes.placeholder());
    planner.plan.nodes[node].body = planner.plan.addBody(def, shape, node, motion.frame);
    return {};
}

std::vector<Members> groupByFilter(const Layout& layout, const Members& colliders) {
    std::vector<Members> groups;
    for (const Member& collider : colliders) {
        const auto same = std::find_if(groups.begin(), groups.end(),
                                       [&](const Members& group) { return group[0].filter == collider.filter; });
        if (same != groups.end()) {
            same->push_back(collider);
        } else if (groups.size() < mostFiltersInBody) {
            groups.push_back({collider});
        } else {
            layout.warn(collider.node, "a body's colliders have more than 8 filters, so this one takes the first");
            groups[0].push_back(collider);
        }
    }
    return groups;
}

/// Gives each of `count` bodies the centre of the whole, and an equal share of its mass and inertia.
Status shareMass(const Planner& planner, uint32_t node, const Members& colliders, size_t count, Motion& motion) {
    KEEL_LET(shape, shapeOfMembers(planner, colliders, node, motion.frame));
    const MassProperties whole = massOfBody(motion.def, shape->geometry);
    motion.def.mass = whole.mass / static_cast<float>(count);
    motion.def.centerOfMass = whole.center;
    motion.def.inertia = toApi(fromApi(whole.inertia) / static_cast<float>(count));
    motion.def.inertiaRotation = whole.inertiaRotation;
    return {};
}

/// Makes a body move with `main`, and meet none of its other companions.
void accompany(Plan& plan, uint32_t main, uint32_t body, uint32_t node) {
    if (const std::optional<Vec3>& center = plan.bodies[body].def.centerOfMass)
        plan.joints.push_back({{.anchor = *center, .frameB = JointFrame{*center}}, main, body, node});
    for (const uint32_t other : plan.bodies[main].companions)
        plan.keepApart(other, body, node);
    plan.bodies[main].companions.push_back(body);
}

/// A body has one filter, so colliders with several become as many bodies.
Status planGroups(const Planner& planner, uint32_t node, Motion motion, const Members& colliders) {
    Plan& plan = planner.plan;
    const std::vector<Members> groups = groupByFilter(planner.layout, colliders);
    if (groups.size() > 1 && motion.def.type == BodyType::Dynamic) {
        planner.layout.warn(node, "colliders with different filters become welded bodies, which share the mass");
        KEEL_TRY(shareMass(planner, node, colliders, groups.size(), motion));
    } else if (groups.size() > 1) {
        planner.layout.warn(node, "kinematic colliders with different filters become bodies that must each be moved");
    }
    const auto main = static_cast<uint32_t>(plan.bodies.size());
    for (const Members& group : groups) {
        KEEL_LET(shape, shapeOfMembers(planner, group, node, motion.frame));
        motion.def.filter = group[0].filter;
        motion.def.material = group[0].material;
        const uint32_t body = plan.addBody(motion.def, shape, node, motion.frame);
        for (const Member& collider : group)
            plan.nodes[collider.node].body = body;
        if (body != main)
            accompany(plan, main, body, node);
    }
    plan.nodes[node].body = main;
    return {};
}

Status planMoving(const Planner& planner, uint32_t node, std::span<const uint32_t> colliderNodes) {
    KEEL_LET(motion, readMotion(planner.layout, node, planner.options.density));
    const ShapeUse use = motion.def.type == BodyType::Dynamic ? ShapeUse::Solid : ShapeUse::Surface;
    Members colliders;
    for (const uint32_t colliderNode : colliderNodes) {
        KEEL_LET(collider, readCollider(planner, colliderNode, use));
        if (collider.shape != nullptr)
            colliders.push_back(collider);
    }
    return colliders.empty() ? planBare(planner, node, motion) : planGroups(planner, node, motion, colliders);
}

Status planMesh(const Planner& planner, uint32_t node, uint32_t mesh) {
    KEEL_LET(shape, planner.shapes.ofMesh(node, mesh));
    if (shape == nullptr)
        return {};
    const Frame frame = node == none ? frameOf(planner.layout.sceneToWorld, {}) : planner.layout.frame(node);
    const uint32_t body =
        planner.plan.addBody({.type = BodyType::Static, .material = planner.options.material}, shape, node, frame);
    if (node != none)
        planner.plan.nodes[node].body = body;
    return {};
}

}  // namespace

Result<CookedShape*> shapeOfMembers(const Planner& planner, std::span<const Member> members, uint32_t node,
                                    const Frame& frame) {
    const Layout& layout = planner.layout;
    if (members.size() == 1 && members[0].node == node && layout.frame(node).origin == frame.origin)
        return members[0].shape;
    std::vector<Part> parts;
    for (const Member& member : members) {
        const Frame place = layout.frame(member.node).within(frame);
        // Those that are like the first follow the body's material, which the game can then change.
        parts.push_back({member.shape->geometry, toVec3(place.origin), place.rotation(),
                         member.material != members[0].material ? std::optional(member.material) : std::nullopt});
    }
    return planner.shapes.ofParts(node, std::move(parts));
}

Status planBodies(const Planner& planner) {
    const Layout& layout = planner.layout;
    std::map<uint32_t, std::vector<uint32_t>> collidersOf;
    for (const uint32_t node : layout.order) {
        if (layout.carriers[node] != none && layout.physics(node, "collider").present())
            collidersOf[layout.carriers[node]].push_back(node);
    }
    for (const uint32_t node : layout.order) {
        if (layout.carriers[node] == node)
            KEEL_TRY(planMoving(planner, node, collidersOf[node]));
        else if (layout.carriers[node] == none && layout.physics(node, "collider").present())
            KEEL_TRY(planStatic(planner, node));
    }
    return {};
}

Status planLevel(const Planner& planner) {
    const Layout& layout = planner.layout;
    const JsonValue meshes = layout.document->root()["meshes"];
    KEEL_LET(meshCount, meshes.length());
    for (uint32_t mesh = 0; layout.nodes.empty() && mesh < meshCount; ++mesh) {
        layout.document->warnings().add(meshes.at(mesh).place(),
                                        "the file has no nodes, so the mesh is placed at the origin");
        KEEL_TRY(planMesh(planner, none, mesh));
    }
    for (const uint32_t node : layout.order) {
        const JsonValue json = layout.json(node);
        if (!json["mesh"].present())
            continue;
        KEEL_LET(mesh, json["mesh"].indexInto(meshes));
        KEEL_TRY(warnOfDeformation(json, layout.document->warnings()));
        KEEL_TRY(planMesh(planner, node, mesh));
    }
    if (planner.plan.bodies.empty())
        return failure(ErrorCode::DegenerateGeometry, "the scene has no physics and no triangles");
    return {};
}

}  // namespace keel::detail::reading::gltf

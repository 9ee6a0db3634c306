// Planning a scene, and then adding all of it to the world or none.
#include "io/entry.hpp"
#include "io/gltf/physics/plan.hpp"
#include "math/checks.hpp"

namespace keel::detail::reading::gltf {
namespace {

Status checkGltfOptions(const io::GltfOptions& options) {
    KEEL_TRY(checkPosition("GltfOptions.pose.position", options.pose.position));
    KEEL_TRY(checkRotation("GltfOptions.pose.rotation", options.pose.rotation));
    KEEL_TRY(checkRange("GltfOptions.density", options.density, 1e-9, 1e15));
    KEEL_TRY(checkRange("GltfOptions.highestFilterBit", options.highestFilterBit, 1, 63));
    return checkMaterial("GltfOptions.material", options.material);
}

/// Takes a world back to a snapshot, unless it is told not to. Removing what was added would use up ids.
class Rollback {
public:
    Rollback(World& world, const Snapshot& before) : world_(&world), before_(before) {}
    Rollback(const Rollback&) = delete;
    Rollback& operator=(const Rollback&) = delete;
    ~Rollback() {
        if (world_ != nullptr)
            world_->restore(before_);  // The world has only grown, so this needs no memory.
    }

    void cancel() { world_ = nullptr; }

private:
    World* world_;
    const Snapshot& before_;
};

Status addPlannedBodies(World& world, const Layout& layout, const Plan& plan, io::GltfScene& scene) {
    std::vector<BodyDef> defs;
    for (const PlannedBody& body : plan.bodies) {
        if (!body.shape->id) {
            KEEL_LET(id, world.addShape(body.shape->geometry));
            scene.shapes.push_back(body.shape->id = id);
        }
        defs.push_back(body.def);
        defs.back().shape = body.shape->id;
        scene.bodyNodes.push_back(body.node);
    }
    scene.bodies.resize(defs.size());
    const Status added = world.addBodies(defs, scene.bodies);
    // A batch's error names no node, so the body at fault is sought.
    for (size_t i = 0; !added && added.error().code != ErrorCode::OutOfMemory && i < defs.size(); ++i) {
        if (const Result<BodyId> alone = world.addBody(defs[i]); !alone)
            return located(layout.placeOf(plan.bodies[i].node), alone.error());
    }
    return added;
}

Status addPlannedJoints(World& world, const Layout& layout, const Plan& plan, io::GltfScene& scene) {
    for (PlannedJoint joint : plan.joints) {
        joint.def.a = joint.a != none ? scene.bodies[joint.a] : BodyId{};
        joint.def.b = scene.bodies[joint.b];
        const Result<JointId> id = world.addJoint(joint.def);
        if (!id)
            return located(layout.placeOf(joint.node), id.error());
        scene.joints.push_back(*id);
    }
    return {};
}

io::GltfNode describeNode(const Layout& layout, const Plan& plan, const io::GltfScene& scene, uint32_t node) {
    const auto idOf = [&](uint32_t body) { return body != none ? scene.bodies[body] : BodyId{}; };
    const PlannedNode& planned = plan.nodes[node];
    const uint32_t carrier = layout.carriers[node] != none ? plan.nodes[layout.carriers[node]].body : none;
    return {.name = std::string(layout.names[node]),
            .parent = layout.nodes[node].parent,
            .inScene = layout.inScene[node],
            .hasMotion = layout.carriers[node] == node,
            .body = idOf(planned.body),
            .trigger = idOf(planned.trigger),
            .joint = planned.joint != none ? scene.joints[planned.joint] : JointId{},
            .carrier = idOf(carrier),
            .offset =
                toColumns((carrier != none ? plan.bodies[carrier].frame : Frame{}).toInner() * layout.toWorld(node)),
            .scale = toVec3(layout.nodes[node].scale)};
}

Status makePlan(const Planner& planner) {
    planner.plan.nodes.resize(planner.layout.nodes.size());
    if (!planner.layout.hasPhysics)
        return planLevel(planner);
    KEEL_TRY(planBodies(planner));
    KEEL_TRY(planTriggers(planner));
    return planJoints(planner);
}

Result<io::GltfScene> loadScene(World& world, const Source& source, const io::GltfOptions& options) {
    KEEL_TRY(checkGltfOptions(options));
    KEEL_LET(document, Document::open(source));
    KEEL_LET(layout, Layout::read(document, options));
    KEEL_LET(filters, Filters::read(layout, options.highestFilterBit));
    ShapeLibrary shapes(document, layout, options);
    Plan plan;
    KEEL_TRY(makePlan({layout, options, filters, shapes, plan}));

    io::GltfScene scene{.filters = filters.listed,
                        .toWorld = toColumns(layout.sceneToWorld),
                        .warnings = source.warnings.messages(nameOfFile(source.path, source.options))};
    Snapshot before;
    KEEL_TRY(world.snapshot(before));
    Rollback rollback(world, before);
    KEEL_TRY(addPlannedBodies(world, layout, plan, scene));
    KEEL_TRY(addPlannedJoints(world, layout, plan, scene));
    for (uint32_t node = 0; node < layout.nodes.size(); ++node)
        scene.nodes.push_back(describeNode(layout, plan, scene, node));
    rollback.cancel();
    return scene;
}

Result<io::GltfScene> loadNamed(World& world, Bytes bytes, const std::filesystem::path* path,
                                const io::ReadOptions& read, const io::GltfOptions& options) {
    return readNamed(bytes, path, read, [&](const Source& source) { return loadScene(world, source, options); });
}

}  // namespace
}  // namespace keel::detail::reading::gltf

namespace keel::io {

Result<GltfScene> loadGltf(World& world, const std::filesystem::path& path, const ReadOptions& read,
                           const GltfOptions& options) {
    return detail::reading::gltf::loadNamed(world, {}, &path, read, options);
}

Result<GltfScene> loadGltf(World& world, std::span<const std::byte> bytes, const ReadOptions& read,
                           const GltfOptions& options) {
    return detail::reading::gltf::loadNamed(world, bytes, nullptr, read, options);
}

}  // namespace keel::io

#include "soft/contact_search.hpp"

#include "soft/cluster_contacts.hpp"
#include "soft/holds.hpp"
#include "soft/plain_contacts.hpp"

namespace keel::detail {
namespace {

float marginOf(const Sheet& sheet) { return sheet.settings.thickness / 2 + soft_tuning::contactMargin; }

template <class Visit>
void forEachBodyNear(const Sheet& sheet, const RigidScene& scene, const Aabb& box, Visit&& visit) {
    const Aabb reach = reachOf(sheet, box);
    const auto visitSolid = [&](uint32_t body) {
        if (isSolidTo(sheet, scene.state.bodies.info[body]))
            visit(body);
    };
    scene.state.broadphase.resting.forEachOverlap(reach, visitSolid);
    scene.state.broadphase.awake.forEachOverlap(inflated(reach, scene.longestTravel), visitSolid);
}

Obstacle obstacleOf(const Sheet& sheet, const Bodies& bodies, uint32_t body) {
    const BodyMotion motion = bodies.comingMotion(body);
    const Float3 center = convert<float>(motion.center - sheet.origin);
    const Float3x3 rotation = toMatrix(motion.rotation);
    return {.shape = bodies.extents[body].shape,
            .frame = {rotation, center - rotation * bodies.extents[body].localCenter},
            .material = &bodies.info[body].material,
            .body = body,
            .dynamic = bodies.isDynamic(body),
            .rotation = motion.rotation,
            .motion = {center, motion.linear, motion.angular}};
}

void searchCluster(Sheet& sheet, const RigidScene& scene, const SoftPass& pass, const Cluster& cluster,
                   const Aabb& box) {
    const Bodies& bodies = scene.state.bodies;
    const auto meet = [&](auto& contacts, uint32_t body) {
        if (!contacts.meet(obstacleOf(sheet, bodies, body)))
            return;
        sheet.scratch.stirred |= bodies.isAwake(body);
        sheet.scratch.driven |= bodies.isAwake(body) && !bodies.isDynamic(body);
    };
    const Aabb reach = inflated(box, marginOf(sheet));
    PlainContacts plain(sheet, pass, scene.kernels, cluster, reach);
    forEachBodyNear(sheet, scene, box, [&](uint32_t body) {
        if (plain.suffice())
            meet(plain, body);
    });
    if (plain.suffice())
        return plain.finish();
    ClusterContacts contacts(sheet, cluster, reach, scene.seconds);
    forEachBodyNear(sheet, scene, box, [&](uint32_t body) { meet(contacts, body); });
    contacts.finish();
}

}  // namespace

RigidScene::RigidScene(const RigidState& rigid, const SoftKernels& softKernels, float stepSeconds)
    : state(rigid), kernels(softKernels), seconds(stepSeconds) {
    for (const AwakeBody& awake : rigid.bodies.awake) {
        const BodyMotion& motion = rigid.bodies.motions[awake.body];
        const float turn = min(length(motion.angular) * seconds, 2.0f) * rigid.bodies.extents[awake.body].coreReach;
        longestTravel = max(length(motion.linear) * seconds + turn, longestTravel);
    }
}

bool isSolidTo(const Sheet& sheet, const BodyInfo& body) {
    return !body.sensor && passes(sheet.settings.filter, body.filter);
}

Aabb reachOf(const Sheet& sheet, const Aabb& box) {
    return worldBox(sheet.origin + convert<double>(box.center()), box.halfExtents() + splat(marginOf(sheet)));
}

bool isNearAwakeBody(const Sheet& sheet, const RigidScene& scene) {
    bool near = false;
    forEachBodyNear(sheet, scene, sheet.bounds(),
                    [&](uint32_t body) { near = near || scene.state.bodies.isAwake(body); });
    return near;
}

void findContacts(Sheet& sheet, const RigidScene& scene) {
    for (Findings<NodeContact>& layer : sheet.scratch.layers)
        layer.clear();
    sheet.scratch.touches.clear();
    sheet.scratch.spans.clear();
    bool near = false;
    forEachBodyNear(sheet, scene, sheet.bounds(), [&](uint32_t) { near = true; });
    if (!near)
        return;
    const SoftPass pass = sheet.pass(scene.seconds);
    for (const BoxNode& node : sheet.tree) {
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            if ((node.child[slot] & leafBit) != 0)
                searchCluster(sheet, scene, pass, sheet.fabric->clusters[node.child[slot] & ~leafBit], node.box(slot));
        }
    }
}

}  // namespace keel::detail

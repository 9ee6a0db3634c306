#include "soft/swept_sheet.hpp"

#include "soft/meeting_tuning.hpp"

namespace keel::detail {
namespace {

/// Takes from a node's travel what would carry it through a barrier. `gap` is in metres.
void stopAtBarrier(Node& travel, const Float3& velocity, const Barrier& barrier, float gap, float seconds) {
    const float closing = barrier.approach * seconds - dot(barrier.normal, travel.xyz - velocity * seconds);
    const float lost = max(closing - max(gap, 0.0f), 0.0f);
    travel.xyz += barrier.normal * lost;
    travel.w += meeting_tuning::impactDoubt * lost;
}

void stopAtContacts(Sheet& sheet, float seconds) {
    Node* travels = sheet.scratch.starts.data();
    for (const Findings<Touch>* list : {&sheet.scratch.touches, &sheet.scratch.spans}) {
        for (const Touch& touch : list->items) {
            float gap = -touch.offset;
            for (uint32_t i = 0; i < 3; ++i)
                gap += dot(touch.normal, sheet.positions[touch.nodes[i]].xyz) * touch.weights[i];
            for (const uint16_t node : touch.nodes)
                stopAtBarrier(travels[node], sheet.velocities[node].xyz, touch, gap, seconds);
        }
    }
    for (const Findings<NodeContact>& layer : sheet.scratch.layers) {
        for (const NodeContact& contact : layer.items) {
            const float gap = dot(contact.normal, sheet.positions[contact.node].xyz) - contact.offset;
            stopAtBarrier(travels[contact.node], sheet.velocities[contact.node].xyz, contact, gap, seconds);
        }
    }
}

bool isOnePiece(const Fabric& fabric, const Cluster& cluster) {
    if (cluster.nodeCount >= 64)
        return false;
    const uint64_t all = (uint64_t{1} << cluster.nodeCount) - 1;
    uint64_t reached = 1;
    for (uint64_t before = 0; reached != all && std::exchange(before, reached) != reached;) {
        for (const FabricTriangle& triangle :
             std::span(&fabric.triangles[cluster.firstTriangle], cluster.triangleCount)) {
            const uint8_t* at = triangle.inCluster;
            const uint64_t corners = uint64_t{1} << at[0] | uint64_t{1} << at[1] | uint64_t{1} << at[2];
            reached |= (reached & corners) != 0 ? corners : 0;
        }
    }
    return reached == all;
}

/// Nodes are numbered as the triangles first use them.
void findOwnCorners(const Fabric& fabric, const Cluster& cluster, uint8_t* owned) {
    uint32_t unseen = cluster.firstOwnNode;
    for (const FabricTriangle& triangle : std::span(&fabric.triangles[cluster.firstTriangle], cluster.triangleCount)) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < 3; ++i) {
            const uint32_t fresh = laneBits(triangle.nodes[i] == unseen);
            bits |= fresh << i;
            unseen += fresh;
        }
        *owned++ = static_cast<uint8_t>(bits);
    }
}

KEEL_INLINE Wide3 unitNormals(const Wide3 (&corners)[3]) {
    const Wide3 face = cross(corners[1] - corners[0], corners[2] - corners[0]);
    return face * (Float4(1.0f) / max(length(face), 1e-18f));
}

KEEL_INLINE SweptTriangles sweepTriangles(const Sheet& sheet, const FabricTriangle* triangles, uint32_t count,
                                          const Wide3& frame) {
    Wide3 starts[3];
    Wide3 ends[3];
    Wide3 low = splat(Float4(huge));
    Wide3 high = -low;
    for (uint32_t corner = 0; corner < 3; ++corner) {
        const auto gather = [&](const Node* from) KEEL_INLINE_LAMBDA {
            return Lanes<Float4>::gather(
                [&](uint32_t i) KEEL_INLINE_LAMBDA { return &from[triangles[min(i, count - 1)].nodes[corner]]; });
        };
        const Quad<Float4> travel = gather(travelsOf(sheet));
        starts[corner] = gather(sheet.positions.data()).xyz;
        ends[corner] = starts[corner] + (travel.xyz - frame);
        low = min(min(starts[corner], ends[corner]) - splat(travel.w), low);
        high = max(max(starts[corner], ends[corner]) + splat(travel.w), high);
    }
    const auto used = fromLanes(0, 1, 2, 3) < Float4(static_cast<float>(count));
    low.x = select(used, low.x, huge);
    high.x = select(used, high.x, -huge);
    return {low, high, {unitNormals(starts), unitNormals(ends)}};
}

void sweepCluster(const Sheet& sheet, const Cluster& cluster, SweptCluster& swept) {
    const Fabric& fabric = *sheet.fabric;
    Float3 travel{};
    for (const uint16_t node : std::span(&fabric.clusterNodes[cluster.firstNode], cluster.nodeCount))
        travel += travelsOf(sheet)[node].xyz;
    swept.travel = travel / static_cast<float>(cluster.nodeCount);
    swept.groupCount = divideRoundingUp(cluster.triangleCount, 4U);
    Wide3 low = splat(Float4(huge));
    Wide3 high = -low;
    Wide3 sum = splat(Float4(0.0f));
    for (uint32_t i = 0; i < swept.groupCount; ++i) {
        const SweptTriangles& group = swept.groups[i] =
            sweepTriangles(sheet, &fabric.triangles[cluster.firstTriangle + 4 * i], cluster.triangleCount - 4 * i,
                           widen(swept.travel));
        low = min(group.low, low);
        high = max(group.high, high);
        sum += group.normals[0] + group.normals[1];
    }
    swept.box = {-maxAcross(-low), maxAcross(high)};
    swept.axis = normalizedOr((lane(sum, 0) + lane(sum, 1)) + (lane(sum, 2) + lane(sum, 3)), {});
    const Wide3 axis = widen(swept.axis);
    Float4 least = 1.0f;
    for (const SweptTriangles& group : std::span(swept.groups, swept.groupCount))
        least = min(min(dot(group.normals[0], axis), dot(group.normals[1], axis)), least);
    swept.cos = -lane(maxAcross(-least), 0);
    swept.sin = sqrt(max(1 - squared(swept.cos), 0.0f));
    findOwnCorners(fabric, cluster, swept.ownCorners);
    swept.connected = sheet.settings.selfCollision && isOnePiece(fabric, cluster);
}

}  // namespace

void foreseeTravel(Sheet& sheet, const Float3& gravity, float seconds) {
    using namespace meeting_tuning;
    const uint32_t count = sheet.fabric->nodeCount();
    Float3 mean{};
    for (uint32_t node = 0; node < count; ++node)
        mean += sheet.velocities[node].xyz;
    mean = mean / static_cast<float>(count);
    const float spacing = sqrt(sheet.fabric->area / static_cast<float>(count));
    const float radius = max(leastThicknesses * sheet.settings.thickness, min(reachShare * spacing, mostReach)) / 2;
    const Float3 fall = gravity * (sheet.settings.gravityScale * squared(seconds) / 2);
    for (uint32_t node = 0; node < count; ++node) {
        const Float3& velocity = sheet.velocities[node].xyz;
        sheet.scratch.starts.data()[node] = {velocity * seconds + (sheet.positions[node].w > 0 ? fall : Float3{}),
                                             radius + travelDoubt / 2 * seconds * length(velocity - mean)};
    }
    stopAtContacts(sheet, seconds);
}

void sweepSheet(SweptSheet& swept) {
    const Sheet& sheet = *swept.sheet;
    swept.stray = 0;
    for (const BoxNode& node : sheet.tree) {
        for (uint32_t slot = 0; slot < node.count; ++slot) {
            if ((node.child[slot] & leafBit) == 0)
                continue;
            const uint32_t index = node.child[slot] & ~leafBit;
            SweptCluster& cluster = swept.clusters[index];
            sweepCluster(sheet, sheet.fabric->clusters[index], cluster);
            const Aabb path = sweptBy(cluster.box, cluster.travel);
            const Aabb known = node.box(slot);
            swept.stray = max(maxComponent(max(known.low - path.low, path.high - known.high)), swept.stray);
        }
    }
}

bool areFlatTogether(const SweptCluster& one, const SweptCluster& other) {
    using namespace meeting_tuning;
    if (min(one.cos, other.cos) < coneCos)
        return false;
    // Each axis may lie as far from a common direction as its own cone leaves room for.
    const auto roomOf = [](const SweptCluster& cluster) {
        return Float3{coneCos * cluster.cos + coneSin * cluster.sin, coneSin * cluster.cos - coneCos * cluster.sin, 0};
    };
    const Float3 a = roomOf(one);
    const Float3 b = roomOf(other);
    return dot(one.axis, other.axis) > a.x * b.x - a.y * b.y;
}

}  // namespace keel::detail

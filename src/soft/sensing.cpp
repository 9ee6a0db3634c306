#include "soft/sensing.hpp"

#include "collision/distance.hpp"
#include "collision/triangles.hpp"
#include "core/hash.hpp"
#include "soft/contact_search.hpp"

#include <algorithm>
#include <tuple>

namespace keel::detail {
namespace {

bool isEarlierVisit(const SensorVisit& one, const SensorVisit& other) {
    return std::tie(one.visitor, one.sensor) < std::tie(other.visitor, other.sensor);
}

/// The same pair's entry in a sorted list, or null.
const SensorVisit* findVisit(const Buffer<SensorVisit>& visits, const SensorVisit& pair) {
    const SensorVisit* found = std::lower_bound(visits.begin(), visits.end(), pair, isEarlierVisit);
    return found != visits.end() && !isEarlierVisit(pair, *found) ? found : nullptr;
}

/// Lists the pairs that are inside in `visits`, and not in `others`.
bool listChanges(const Buffer<SensorVisit>& visits, const Buffer<SensorVisit>& others,
                 Buffer<SoftSensorEvent>& changes) {
    for (const SensorVisit& visit : visits) {
        const SensorVisit* other = findVisit(others, visit);
        if (visit.inside && (other == nullptr || !other->inside) && !changes.tryPush({visit.sensor, visit.visitor}))
            return false;
    }
    return true;
}

/// Whether `triangle` comes within `radius` of a shape, which `frame` places in the triangle's frame.
bool triangleMeets(const Triangle& triangle, float radius, const Shape& shape, const Transform& frame) {
    const Triangle local{
        {toLocal(frame, triangle.corners[0]), toLocal(frame, triangle.corners[1]), toLocal(frame, triangle.corners[2])},
        triangle.index};
    const Aabb box = inflated(local.bounds(), radius);
    if (!overlaps(box, shape.bounds))
        return false;
    const Float3 sides[3] = {{}, local.corners[1] - local.corners[0], local.corners[2] - local.corners[0]};
    const auto isNear = [&](const Convex& convex) {
        return distance(convex, convexOf(sides), {Float3x3::identity(), local.corners[0]}, radius).separation <= radius;
    };
    if (shape.isConvex())
        return isNear(convexOf(shape));
    bool found = false;
    if (shape.type == ShapeType::Compound) {
        const auto& compound = shape.as<CompoundShape>();
        forEachOverlap(compound.tree.data(), box, [&](uint32_t index) {
            found =
                found || triangleMeets(local, radius, *compound.parts[index].shape, compound.parts[index].transform);
        });
    } else {
        forEachTriangle(shape, box, [&](const Triangle& other) { found = found || isNear(convexOf(other.corners)); });
    }
    return found;
}

bool isInSensor(const Sheet& sheet, const Bodies& bodies, uint32_t sensor) {
    const Shape& shape = *bodies.extents[sensor].shape;
    const Transform frame{toMatrix(bodies.motions[sensor].rotation),
                          convert<float>(bodies.originOf(sensor) - sheet.origin)};
    const float radius = sheet.settings.thickness / 2;
    bool found = false;
    forEachOverlap(sheet.tree.data(), inflated(transformed(frame, shape.bounds), radius), [&](uint32_t index) {
        const Cluster& cluster = sheet.fabric->clusters[index];
        for (uint32_t i = cluster.firstTriangle; !found && i < cluster.firstTriangle + cluster.triangleCount; ++i) {
            const uint16_t* nodes = sheet.fabric->triangles[i].nodes;
            const Node* at = sheet.positions.data();
            found = triangleMeets({{at[nodes[0]].xyz, at[nodes[1]].xyz, at[nodes[2]].xyz}, i}, radius, shape, frame);
        }
    });
    return found;
}

uint64_t situationOf(const Sheet& sheet, const Bodies& bodies, uint32_t sensor) {
    const ShapeId shape = bodies.info[sensor].shape;
    const uint64_t sizes = uint64_t{std::bit_cast<uint32_t>(sheet.settings.thickness)} << 32 | shape.index;
    const uint64_t versions = uint64_t{shape.generation} << 32 | bodies.nodes[sensor].revision;
    return stir(stir(stir(sheet.hash, sizes), versions), bodies.hashes[sensor]);
}

}  // namespace

bool SoftSensing::run(const Sheets& sheets, const RigidState& rigid, SoftEvents& events) {
    const Bodies& bodies = rigid.bodies;
    bool granted = true;
    visits_.clear();
    sheets.forEach([&](uint32_t slot, const Sheet& sheet) {
        if (!sheet.inRange)
            return;
        const auto consider = [&](uint32_t body) {
            if (!bodies.info[body].sensor || !passes(sheet.settings.filter, bodies.info[body].filter))
                return;
            SensorVisit visit{sheets.idOf(slot), bodies.idOf(body), situationOf(sheet, bodies, body), false};
            const SensorVisit* last = findVisit(events.visits, visit);
            visit.inside =
                last != nullptr && last->situation == visit.situation ? last->inside : isInSensor(sheet, bodies, body);
            granted = granted && visits_.tryPush(visit);
        };
        const Aabb reach = reachOf(sheet, sheet.bounds());
        rigid.broadphase.resting.forEachOverlap(reach, consider);
        rigid.broadphase.awake.forEachOverlap(reach, consider);
    });
    std::sort(visits_.begin(), visits_.end(), isEarlierVisit);
    return granted && events.visits.reserve(visits_.size()) &&
           listChanges(visits_, events.visits, events.sensorEnters) &&
           listChanges(events.visits, visits_, events.sensorExits);
}

}  // namespace keel::detail

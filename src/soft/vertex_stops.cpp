#include "soft/vertex_stops.hpp"

#include "collision/ray_cast.hpp"
#include "soft/contact_search.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {
namespace {

/// A floor and two walls make a corner.
constexpr uint32_t mostSlides = 3;
/// m. The nodes of a sheet that is finer than this have more surfaces within their margin than they have contacts.
constexpr float finestTrusted = 10 * soft_tuning::contactMargin;

/// The hit's normal is in the world's frame.
bool castAtStaticBodies(const Sheet& sheet, const RigidState& rigid, const Float3& from, const Float3& to,
                        ShapeHit& first) {
    const Bodies& bodies = rigid.bodies;
    bool found = false;
    rigid.broadphase.resting.forEachOverlap(reachOf(sheet, {min(from, to), max(from, to)}), [&](uint32_t body) {
        if (bodies.info[body].type != BodyType::Static || !isSolidTo(sheet, bodies.info[body]))
            return;
        const Placement& place = bodies.motions[body];
        const Float3 origin = unrotate(place.rotation, convert<float>(sheet.origin - place.center) + from);
        if (castRay(*bodies.extents[body].shape, origin + bodies.extents[body].localCenter,
                    unrotate(place.rotation, to - from), first)) {
            first.normal = rotate(place.rotation, first.normal);
            found = true;
        }
    });
    return found;
}

void stopNode(Sheet& sheet, const RigidState& rigid, uint32_t node, const Float3& start) {
    Float3& end = sheet.positions[node].xyz;
    Float3& velocity = sheet.velocities[node].xyz;
    for (uint32_t slides = 0; slides <= mostSlides; ++slides) {
        ShapeHit hit;
        if (!castAtStaticBodies(sheet, rigid, start, end, hit))
            return;
        const float depth = dot(hit.normal, start - end) * (1 - hit.fraction);
        end += hit.normal * (depth + sheet.settings.thickness / 2);
        velocity -= hit.normal * min(dot(hit.normal, velocity), 0.0f);
    }
    end = start;
}

}  // namespace

void stopAtStaticBodies(Sheet& sheet, const RigidState& rigid, float seconds) {
    const Fabric& fabric = *sheet.fabric;
    // Contacts were found for the way that each node was going, and for their margin round it.
    const float leeway = fabric.size < finestTrusted ? 0 : soft_tuning::contactMargin;
    for (uint32_t node = 0; node < fabric.nodeCount(); ++node) {
        const uint32_t vertex = fabric.vertexOf[node];
        const Float3 start = fromApi(sheet.vertexPositions[vertex]);
        const Float3 foreseen = start + fromApi(sheet.vertexVelocities[vertex]) * seconds;
        if (lengthSquared(sheet.positions[node].xyz - foreseen) > squared(leeway) && sheet.positions[node].w > 0)
            stopNode(sheet, rigid, node, start);
    }
}

}  // namespace keel::detail

#include "soft/plain_contacts.hpp"

#include "dynamics/material_pair.hpp"

namespace keel::detail {
namespace {

/// Sets the surface's plane to the face of a box that is the nearest to every point of `swept`, if one is.
bool findOnlyFace(const Obstacle& box, const Aabb& swept, PlainSurface& surface) {
    const Aabb local = transformed(inverse(box.frame), swept);
    const Float3& half = box.shape->halfExtents;
    const Float3 room = half - max(abs(local.low), abs(local.high));
    const uint32_t axis = room.y == minComponent(room) ? 1 : room.x == minComponent(room) ? 0 : 2;
    const float height = max(local.low[axis], -local.high[axis]);
    if (height <= 0 || min(room[(axis + 1) % 3], room[(axis + 2) % 3]) <= max(half[axis] - height, 0.0f))
        return false;
    surface.axis = local.low[axis] > 0 ? box.frame.rotation[axis] : -box.frame.rotation[axis];
    surface.point = box.frame.position + surface.axis * half[axis];
    return true;
}

}  // namespace

bool PlainContacts::meet(const Obstacle& body) {
    const Passage passage(body, cluster_, box_, pass_.seconds);
    if (passage.clear)
        return false;
    const uint32_t before = std::exchange(count_, none);
    PlainSurface surface;
    if (!describe(body, passage, surface))
        return false;
    const uint32_t fresh =
        kernels_.meetPlainly(pass_, surface, cluster_.firstOwnNode, cluster_.endOwnNode, contacts_ + before);
    if (fresh == none)
        return false;
    count_ = before + fresh;
    count_ = repeatsNode(before) ? none : count_;
    return suffice() && fresh != 0;
}

bool PlainContacts::describe(const Obstacle& body, const Passage& passage, PlainSurface& surface) const {
    if (body.dynamic || !body.shape->isConvex())
        return false;
    const Material& material = *body.material;
    surface = {.round = body.shape->type != ShapeType::Box,
               .point = body.frame.position,
               .axis = body.frame.rotation.y,
               .halfLength = body.shape->halfExtents.y,
               .radius = body.shape->radius,
               .clearance = sheet_.settings.thickness / 2,
               .motion = body.motion,
               .outline = passage.outline,
               .belt = rotate(body.rotation, fromApi(material.surfaceVelocity)),
               .friction = frictionOf(material, sheet_.settings.material),
               .restitution = restitutionOf(material, sheet_.settings.material)};
    if (!surface.round)
        return findOnlyFace(body, passage.swept, surface);
    const Lift lift = liftOn(body, sheet_, cluster_);
    surface.radius += lift.height;
    return lift.enough;
}

bool PlainContacts::repeatsNode(uint32_t firstFresh) const {
    if (firstFresh == 0 || firstFresh == count_)
        return false;
    bool taken[Cluster::mostNodes] = {};
    for (const NodeContact& contact : std::span(contacts_, count_)) {
        if (std::exchange(taken[contact.node - cluster_.firstOwnNode], true))
            return true;
    }
    return false;
}

void PlainContacts::finish() { sheet_.scratch.layers[0].add(std::span(contacts_, count_)); }

}  // namespace keel::detail

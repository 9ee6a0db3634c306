#include "soak/rig/scene.hpp"

#include "soak/rig/text.hpp"

#include <algorithm>

namespace keel::soak {

void Scene::prompt(std::uint32_t steps) { promptedUntil = std::max(promptedUntil, world.stepCount() + steps); }

Body Scene::anyBody() {
    return bodies.empty() ? Body() : world.body(bodies[dice.below(static_cast<std::uint32_t>(bodies.size()))]);
}

BodyId Scene::nearestTo(Pos3 point, BodyId except) const {
    BodyId nearest;
    float least = 0;
    for (const BodyId id : bodies) {
        const float distance = length(world.body(id).position() - point);
        if (id != except && (!nearest || distance < least)) {
            nearest = id;
            least = distance;
        }
    }
    return nearest;
}

Pos3 Scene::anywhere(float radius) { return plan.middle + dice.inCube(plan.halfRoom - radius); }

std::optional<Pos3> Scene::freePlace(float radius) {
    for (int tries = 0; tries < 30; ++tries) {
        const Pos3 place = anywhere(radius);
        bool free = !world.closestToPoint({place}, radius);
        for (const SoftBodyId id : softBodies) {
            const SoftBodyView soft = world.softBody(id);
            for (const Vec3 vertex : soft.positions())
                free = free && length(soft.origin() + vertex - place) > radius + 0.5f * plan.largest;
        }
        if (free)
            return place;
    }
    return std::nullopt;
}

bool Scene::isHeld(BodyId body) const {
    bool held = false;
    world.forEachJoint([&](JointId id) {
        const JointInfo joint = world.jointInfo(id).value();
        held = held || joint.a == body || joint.b == body;
    });
    for (const SoftBodyId id : softBodies) {
        const SoftBodyDef def = world.softBodyOf(id).value();
        for (const Attachment& attachment : def.attachments)
            held = held || attachment.body == body;
    }
    return held;
}

void Scene::note(const char* name, const Error* error) {
    ++callCount;
    ++tally[error == nullptr ? std::string(name) : text("%s, refused", name)];
    if (log)
        log(error == nullptr ? std::string(name) : text("%s, refused: %s", name, error->message));
}

}  // namespace keel::soak

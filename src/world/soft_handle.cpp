// Changing a soft body through its handle.
#include "math/checks.hpp"
#include "world/soft_bodies.hpp"
#include "world/soft_checks.hpp"

namespace keel {

using namespace detail;

namespace {

Status checkInRange(const Sheet& sheet) {
    if (sheet.inRange)
        return {};
    return makeError(ErrorCode::InvalidOperation,
                     "the soft body has left the world's range; start it again with World::setSoftBody");
}

/// Runs `change()`, which cannot fail, on a sheet's nodes.
template <class Change>
Status moveNodes(WorldCore& world, Sheet& sheet, Change&& change) {
    KEEL_TRY(checkInRange(sheet));
    wakeLoad(world.state.rigid, sheet);
    change();
    sheet.wake();
    sheet.refresh(world.softSolver.kernels(), world.state.settings.seconds);
    return {};
}

/// Refuses a place that would tear the sheet's floats apart.
Status checkVertexAndPlace(const Sheet& sheet, uint32_t vertex, const Pos3& position, float seconds) {
    KEEL_TRY(checkVertex("the vertex", vertex, sheet.fabric->vertices.size()));
    KEEL_TRY(checkPosition("the position", position));
    KEEL_TRY(checkInRange(sheet));
    const Double3 now = sheet.origin + convert<double>(fromApi(sheet.vertexPositions[vertex]));
    return checkRange("the vertex's distance from the position", length(fromApi(position) - now), 0,
                      double{limits::maxSpeed} / 2 * seconds);
}

/// Returns whether the node has a pin.
bool bindPins(Sheet& sheet, uint32_t vertex, const Pos3& position) {
    const uint32_t node = sheet.fabric->nodeOf[vertex];
    bool pinned = false;
    for (Hold& hold : sheet.holds) {
        if (hold.body || (node == none ? hold.vertex != vertex : hold.node != node))
            continue;
        hold.place = fromApi(position);
        pinned = true;
    }
    return pinned;
}

}  // namespace

Status SoftBody::movePin(uint32_t vertex, Pos3 position) const {
    return withSheet(world_, logged<&SoftBody::movePin>(id_, vertex, position), id_, [&](Sheet& sheet) -> Status {
        KEEL_TRY(checkVertexAndPlace(sheet, vertex, position, world_->state.settings.seconds));
        if (!bindPins(sheet, vertex, position))
            return makeError(ErrorCode::InvalidOperation,
                             "vertex {} is not pinned; add it to SoftBodyDef.pinned, or use setVertex", vertex);
        sheet.wake();
        return {};
    });
}

Status SoftBody::setVertex(uint32_t vertex, Pos3 position, Vec3 velocity) const {
    const LoggedCall call = logged<&SoftBody::setVertex>(id_, vertex, position, velocity);
    return withSheet(world_, call, id_, [&](Sheet& sheet) -> Status {
        KEEL_TRY(checkVertexAndPlace(sheet, vertex, position, world_->state.settings.seconds));
        KEEL_TRY(checkVector("the velocity", velocity, limits::maxSpeed / 2));
        const uint32_t node = sheet.fabric->nodeOf[vertex];
        if (node == none)
            return {};
        return moveNodes(*world_, sheet, [&] {
            bindPins(sheet, vertex, position);
            sheet.positions[node].xyz = convert<float>(fromApi(position) - sheet.origin);
            sheet.velocities[node].xyz = fromApi(velocity);
        });
    });
}

Status SoftBody::translate(Pos3 offset) const {
    return withSheet(world_, logged<&SoftBody::translate>(id_, offset), id_, [&](Sheet& sheet) -> Status {
        KEEL_TRY(checkPosition("the origin plus the offset", toApi(sheet.origin + fromApi(offset))));
        return moveNodes(*world_, sheet, [&] {
            sheet.origin += fromApi(offset);
            for (Hold& hold : sheet.holds)
                hold.place += hold.body ? Double3{} : fromApi(offset);
        });
    });
}

Status SoftBody::applyImpulse(Vec3 impulse) const {
    return withSheet(world_, logged<&SoftBody::applyImpulse>(id_, impulse), id_, [&](Sheet& sheet) -> Status {
        KEEL_TRY(checkVector("the impulse", impulse, double{limits::maxSpeed} / 2 * sheet.mass()));
        return moveNodes(*world_, sheet, [&] {
            world_->softSolver.kernels().addField(sheet.pass(), {1, {}, fromApi(impulse) / sheet.mass(), {}},
                                                  sheet.velocities.data());
        });
    });
}

Status SoftBody::setWind(Vec3 wind) const {
    return withSheet(world_, logged<&SoftBody::setWind>(id_, wind), id_, [&](Sheet& sheet) -> Status {
        KEEL_TRY(checkVector("the wind", wind, limits::maxSpeed / 2));
        if (std::exchange(sheet.settings.wind, wind) != wind)
            sheet.wake();
        return {};
    });
}

Status SoftBody::wake() const {
    return withSheet(world_, logged<&SoftBody::wake>(id_), id_, [](Sheet& sheet) -> Status {
        sheet.wake();
        return {};
    });
}

}  // namespace keel

// Handing a world to a debug renderer.
#include "math/checks.hpp"
#include "world/drawing/painters.hpp"
#include "world/world_core.hpp"

namespace keel {

using namespace detail;

namespace {

Status checkDrawOptions(const DrawOptions& options) {
    KEEL_TRY(checkPosition("DrawOptions.origin", options.origin));
    KEEL_TRY(checkRange("DrawOptions.fraction", options.fraction, 0, 1));
    KEEL_TRY(checkRange("DrawOptions.markerSize", options.markerSize, 0, limits::maxShapeSize));
    KEEL_TRY(UnitCircle::check("DrawOptions.segments", options.segments));
    KEEL_TRY(checkRange("DrawOptions.waterCells", options.waterCells, 1, 1024));
    for (uint32_t axis = 0; options.region && axis < 3; ++axis) {
        const double low = fromApi(options.region->min)[axis];
        const double high = fromApi(options.region->max)[axis];
        if (!(low <= high))
            return makeError(ErrorCode::InvalidArgument,
                             "DrawOptions.region runs from {:g} to {:g} along {}; give a min that is at most its max",
                             low, high, "XYZ"[axis]);
    }
    return {};
}

/// Calls `visit(body)` for the enabled bodies that the mask lets through, less many of those outside the region.
template <class Visit>
void forEachDrawnBody(const Canvas& canvas, const RigidState& rigid, Visit&& visit) {
    const auto visitIfSeen = [&](uint32_t body) {
        if (canvas.sees(rigid.bodies.info[body].filter))
            visit(body);
    };
    rigid.broadphase.resting.forEachOverlap(canvas.roughRegionIn({}), visitIfSeen);
    // An awake body's box need not hold it as it was earlier in the step.
    for (const AwakeBody& awake : rigid.bodies.awake)
        visitIfSeen(awake.body);
}

/// Each is seen from both of its bodies, and drawn from the first that is drawn itself.
void paintContacts(Canvas& canvas, const World& world, BodyId body) {
    const auto paint = [&](const Contact& contact) {
        if (contact.b < body && canvas.sees(world.body(contact.b).filter()))
            return;
        const Double3 normal = convert<double>(fromApi(contact.normal) * canvas.options().markerSize);
        for (const ContactPoint& point : std::span(contact.points, contact.pointCount)) {
            const Double3 position = fromApi(point.position);
            canvas.dot(position, {{255, 70, 70}, DrawLayer::Contacts});
            canvas.line(position, position + normal, {{255, 170, 170}, DrawLayer::Contacts});
        }
    };
    world.forEachContact(body, paint).value();
}

void paintWorld(Canvas& canvas, const World& world, const WorldState& state) {
    const DrawOptions& options = canvas.options();
    const RigidState& rigid = state.rigid;
    forEachDrawnBody(canvas, rigid, [&](uint32_t body) {
        paintBody(canvas, rigid.bodies, body);
        if (options.contacts)
            paintContacts(canvas, world, rigid.bodies.idOf(body));
    });
    state.sheets.forEach([&](uint32_t, const Sheet& sheet) {
        if (canvas.sees(sheet.settings.filter))
            paintSoftBody(canvas, sheet);
    });
    for (uint32_t slot = 0; (options.joints || options.jointLimits) && slot < rigid.joints.nodes.slots.size(); ++slot) {
        if (rigid.joints.nodes[slot].live)
            paintJoint(canvas, rigid, slot);
    }
    for (const Water& water : rigid.waters.slots) {
        if (options.water && water.body != none && rigid.bodies.info[water.body].enabled &&
            canvas.sees(rigid.bodies.info[water.body].filter))
            paintWater(canvas, state, water.body);
    }
}

}  // namespace

Status World::draw(const DebugDraw& renderer, const DrawOptions& options) const {
    KEEL_TRY(core_->read([&]() -> Status {
        KEEL_TRY(core_->checkBetweenChanges("draw"));
        return checkDrawOptions(options);
    }));
    const WorldCore::Reading reading(*core_);
    Canvas canvas(renderer, options);
    paintWorld(canvas, *this, core_->state);
    return {};
}

}  // namespace keel

// Editing a heightfield that is in a world.
#include "dynamics/tuning.hpp"
#include "geometry/cook.hpp"
#include "geometry/height_tiles.hpp"
#include "world/body_build.hpp"
#include "world/world_core.hpp"

namespace keel {

using namespace detail;

namespace {

/// A body near the patch, and the one that has the heightfield.
struct Bystander {
    uint32_t body;
    uint32_t ground;
};

/// m. A pair that was found apart is not collided again until it has drifted about half of this.
constexpr float editReach = 8 * tuning::contactMargin;

/// Adds the bodies that may touch `region`, a box in the ground's frame. False if memory is refused.
bool findBystanders(const RigidState& rigid, uint32_t ground, const Aabb& region, Buffer<Bystander>& found) {
    const Bodies& bodies = rigid.bodies;
    if (!bodies.info[ground].enabled)
        return true;
    const Placement& frame = bodies.motions[ground];
    const Float3x3 axes = toMatrix(frame.rotation);
    bool granted = true;
    const auto consider = [&](uint32_t body) {
        const Placement own{bodies.originOf(body), bodies.motions[body].rotation};
        const Transform inGround{transposed(axes) * toMatrix(own.rotation),
                                 transposeTimes(axes, convert<float>(own.center - frame.center))};
        if (body != ground && shouldPair(bodies, body, ground) &&
            overlaps(transformed(inGround, bodies.extents[body].shape->bounds), region))
            granted = granted && found.tryPush({body, ground});
    };
    const Aabb box = worldBox(frame.center + convert<double>(axes * region.center()), abs(axes) * region.halfExtents());
    rigid.broadphase.awake.forEachOverlap(box, consider);
    rigid.broadphase.resting.forEachOverlap(box, consider);
    return granted;
}

/// Gives the body the new shape. Its proxy only grows, and seldom, since it then searches round all that lies on it.
void reshapeGround(RigidState& rigid, uint32_t ground, const Shape& shape) {
    Bodies& bodies = rigid.bodies;
    bodies.noteEdit(ground);
    measureExtent(definitionOf(rigid, ground), shape, bodies.extents[ground]);
    ++bodies.nodes[ground].revision;
    if (!bodies.info[ground].enabled)
        return;
    const Aabb tight = tightBox(bodies.extents[ground], bodies.motions[ground]);
    if (const Aabb box = rigid.broadphase.proxies[ground].box; !contains(box, tight))
        rigid.broadphase.move(ground, merged(box, tight));
}

/// Has the pair collided afresh. The ground's own list of pairs may be very long, so this goes by the other's.
void renewPair(RigidState& rigid, const Bystander& bystander) {
    Contacts& contacts = rigid.contacts;
    contacts.forEachPairOf(rigid.bodies, bystander.body, [&](uint32_t pair, uint32_t other) {
        if (other != bystander.ground)
            return;
        contacts.pairs[pair].slack = Pair::stale;
        contacts.activate(pair);
    });
    if (!rigid.bodies.info[bystander.ground].sensor && !rigid.bodies.info[bystander.body].sensor)
        rigid.wake(bystander.body);
}

Status editGround(WorldState& state, ShapeId id, const HeightfieldPatch& patch) {
    const Shape* shape = state.shapes.find(id);
    if (shape == nullptr)
        return invalidId("the shape", id);
    if (shape->type != ShapeType::Heightfield)
        return makeError(ErrorCode::InvalidArgument,
                         "shape {} is not a heightfield; give one, and not a compound that holds one", id.index);
    const auto& before = shape->as<HeightfieldShape>();
    const Result<Geometry> patched = cookPatched(before, patch, state.memoryFor(MemoryUse::Shapes));
    KEEL_TRY(patched);
    const auto& after = GeometryAccess::shapeOf(*patched)->as<HeightfieldShape>();

    const GridRect rect{patch.firstColumn, patch.firstRow, patch.columns, patch.rows};
    const Aabb region = inflated(merged(boundsAround(before, rect), boundsAround(after, rect)), editReach);
    Buffer<Bystander> bystanders(state.allocator);
    bool granted = true;
    state.shapes.forEachUser(
        id, [&](uint32_t ground) { granted = granted && findBystanders(state.rigid, ground, region, bystanders); });
    if (!granted)
        return outOfMemory("a heightfield's edit");

    state.shapes.forEachUser(id, [&](uint32_t ground) { reshapeGround(state.rigid, ground, after); });
    state.shapes.replace(id, after);
    for (const Bystander& bystander : bystanders)
        renewPair(state.rigid, bystander);
    return {};
}

}  // namespace

Status World::editHeightfield(ShapeId id, const HeightfieldPatch& patch) {
    return core_->change(logged<&World::editHeightfield>(id, patch),
                         [&] { return editGround(core_->state, id, patch); });
}

}  // namespace keel

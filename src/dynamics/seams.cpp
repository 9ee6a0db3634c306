#include "dynamics/seams.hpp"

#include "collision/flush.hpp"

namespace keel::detail {
namespace {

/// A surface that the game may turn off hides nothing that is always there.
bool canHide(const RigidState& state, uint32_t neighbour, const Pair& pair) {
    return neighbour != pair.a && !state.bodies.isDynamic(neighbour) && !state.bodies.info[neighbour].sensor &&
           state.mayMeet(neighbour, pair.b) &&
           (!state.editsContacts(neighbour, pair.b) || state.editsContacts(pair.a, pair.b));
}

void dropBesideNeighbours(const RigidState& state, const Pair& pair, bool anyKinematicMoves, FlushContacts& contacts) {
    const Bodies& bodies = state.bodies;
    const Rotation& rotation = bodies.motions[pair.a].rotation;
    const Double3 origin = bodies.originOf(pair.a);
    const Aabb around = transformed({toMatrix(rotation), {}}, contacts.bounds());
    const Aabb box = worldBox(origin + convert<double>(around.center()), around.halfExtents());
    const auto visit = [&](uint32_t neighbour) {
        if (canHide(state, neighbour, pair))
            contacts.dropBeside(*bodies.extents[neighbour].shape,
                                {toMatrix(conjugate(rotation) * bodies.motions[neighbour].rotation),
                                 unrotate(rotation, convert<float>(bodies.originOf(neighbour) - origin))});
    };
    state.broadphase.resting.forEachOverlap(box, visit);
    if (anyKinematicMoves)
        state.broadphase.awake.forEachOverlap(box, visit);
}

}  // namespace

uint32_t dropSeamContacts(const RigidState& state, const Pair& pair, const CollideInput& input, bool anyKinematicMoves,
                          std::span<Manifold> manifolds) {
    const bool isGround = !state.bodies.isDynamic(pair.a);

    FlushContacts contacts(*input.a, *input.b, input.bInA, input.margin, manifolds);
    if (isGround && (anyKinematicMoves || state.broadphase.resting.itemCount() > 1))
        dropBesideNeighbours(state, pair, anyKinematicMoves, contacts);
    contacts.dropBetweenParts();
    return contacts.compact();
}

}  // namespace keel::detail

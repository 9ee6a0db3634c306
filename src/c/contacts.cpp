#include "c/call.hpp"

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(RadialImpulse)
KEEL_DEFINE_DEFAULT(ContactHooks)

KeelStatus keelWorldForEachContact(const KeelWorld* world, KeelBodyId id, KeelContactVisitor visit, void* context,
                                   size_t* count, KeelError* error) {
    return callFor(ifWanted(count), error, &World::forEachContact, world, id, Visitor<KeelContact>{visit, context});
}

KeelStatus keelWorldSetContactHooks(KeelWorld* world, const KeelContactHooks* hooks, KeelError* error) {
    const auto set = [world](World* native, ContactHooks relays) -> Status {
        // Both copies are taken while the new filter judges the pairs. The world refuses a call from inside it.
        const bool nested = std::exchange(world->settingHooks, true);
        if (!nested)
            world->keep(relays, !world->usesSecondHooks);
        const Status status = native->setContactHooks(relays);
        world->settingHooks = nested;
        if (status)
            world->usesSecondHooks = !world->usesSecondHooks;
        return status;
    };
    return call(error, set, world, orDefault(hooks));
}

KeelContactHooks keelWorldContactHooks(const KeelWorld* world) {
    return get<KeelContactHooks>(world, &World::contactHooks);
}

KeelStatus keelWorldApplyRadialImpulse(KeelWorld* world, const KeelRadialImpulse* impulse, KeelError* error) {
    return call(error, &World::applyRadialImpulse, world, impulse);
}

// Adding, changing and removing a world's soft bodies.
#include "world/soft_bodies.hpp"

#include "soft/contact_search.hpp"
#include "world/soft_build.hpp"

namespace keel {

using namespace detail;

void detail::wakeLoad(RigidState& rigid, const Sheet& sheet) {
    if (sheet.awake)
        return;
    for (const Hold& hold : sheet.holds) {
        if (const uint32_t body = rigid.bodies.find(hold.body); body != none)
            rigid.wake(body);
    }
    rigid.wakeRestingIn(reachOf(sheet, sheet.bounds()), [&](uint32_t body) { return rigid.bodies.isDynamic(body); });
}

Result<SoftBodyId> World::addSoftBody(const SoftBodyDef& def) {
    return core_->change(logged<&World::addSoftBody>(def), [&]() -> Result<SoftBodyId> {
        Result<LooseSheet> sheet = buildSheet(def, nullptr, *core_);
        KEEL_TRY(sheet);
        if (!core_->state.sheets.reserveOneMore())
            return outOfMemory("a soft body");
        return core_->state.sheets.add(std::move(*sheet));
    });
}

Status World::setSoftBody(SoftBodyId id, const SoftBodyDef& def) {
    return withSheet(core_, logged<&World::setSoftBody>(id, def), id, [&](Sheet& old) -> Status {
        Result<LooseSheet> sheet = buildSheet(def, &old, *core_);
        KEEL_TRY(sheet);
        wakeLoad(core_->state.rigid, old);
        core_->state.sheets.replace(id.index, std::move(*sheet));
        return {};
    });
}

Status World::removeSoftBody(SoftBodyId id) {
    return withSheet(core_, logged<&World::removeSoftBody>(id), id, [&](Sheet& sheet) -> Status {
        wakeLoad(core_->state.rigid, sheet);
        core_->state.sheets.remove(id.index);
        return {};
    });
}

Result<SoftBodyDef> World::softBodyOf(SoftBodyId id) const {
    return core_->read([&]() -> Result<SoftBodyDef> {
        const Sheet* sheet = core_->state.sheets.find(id);
        if (sheet == nullptr)
            return invalidId("the soft body", id);
        return definitionOf(*sheet, core_->state.rigid.bodies);
    });
}

SoftBody World::softBody(SoftBodyId id) { return {core_, id}; }
SoftBodyView World::softBody(SoftBodyId id) const { return {core_, id}; }
uint32_t World::softBodyCount() const { return core_->state.sheets.count(); }

}  // namespace keel

// A world that is driven through the C API, beside one that is driven through the C++ API.
#pragma once

#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

#include <keel/keel.h>
#include <keel/keel.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace keel::test {

/// Stands for the `KeelError*` of a call that must succeed.
class Succeeds {
public:
    ~Succeeds() {
        if (error_.code != KEEL_OK)
            FAIL_CHECK(error_.message);
    }
    operator KeelError*() { return &error_; }

private:
    KeelError error_{};
};

inline Succeeds ok() { return {}; }

inline bool mentions(const KeelError& error, const char* words) { return std::strstr(error.message, words) != nullptr; }

template <class Def>
Def defaults(KeelStatus (*init)(Def*, std::size_t)) {
    Def def;
    REQUIRE(init(&def, sizeof def) == KEEL_OK);
    return def;
}

/// Bit for bit, for the plain values that have no padding.
template <class C, class Native>
requires(sizeof(C) == sizeof(Native)) bool same(const C& inC, const Native& native) {
    return std::memcmp(&inC, &native, sizeof inC) == 0;
}

template <class CArray, class Items>
bool sameItems(const CArray& array, const Items& items) {
    return std::equal(array.data, array.data + array.count, items.begin(), items.end(),
                      [](const auto& inC, const auto& native) { return same(inC, native); });
}

template <class Native, class C>
Native as(const C& value) {
    return std::bit_cast<Native>(value);
}

/// Stands for the address of a new handle, and frees that.
template <class Handle, void (*destroy)(Handle*)>
struct Held {
    Handle* handle = nullptr;

    Held() = default;
    Held(const Held&) = delete;
    ~Held() { destroy(handle); }
    operator Handle*() const { return handle; }
    Handle** out() { return &handle; }
};

using HeldWorld = Held<KeelWorld, keelWorldDestroy>;
using HeldGeometry = Held<KeelGeometry, keelGeometryRelease>;
using HeldStorage = Held<KeelStorage, keelStorageFree>;

inline KeelAllocator inC(CountingAllocator& counting) {
    const Allocator hook = counting.hook();
    return {.allocate = hook.allocate, .deallocate = hook.deallocate, .context = hook.context};
}

/// A callback that appends to the `std::vector<C>` that is its context.
template <class C>
void append(void* list, const C* item) {
    static_cast<std::vector<C>*>(list)->push_back(*item);
}

/// Likewise, as a visitor that goes on to the end, or else stops at the first.
template <class C, bool goesOn = true>
KeelBool collect(void* list, const C* item) {
    append(list, item);
    return goesOn;
}

inline void noteError(void* list, const KeelError* error) { append(list, error); }

struct Twins {
    HeldWorld c;
    World cpp;

    explicit Twins(const KeelWorldDef* def = nullptr) { REQUIRE(keelWorldCreate(def, c.out(), ok()) == KEEL_OK); }

    /// Adds a box to both, with those fields of `def` that scenery needs. The two get the same id.
    KeelBodyId addBox(Vec3 halfExtents, const BodyDef& def = {}) {
        KeelBox box = defaults(keelInitBox);
        box.halfExtents = as<KeelVec3>(halfExtents);
        KeelBodyDef body = defaults(keelInitBodyDef);
        keelWorldAddBox(c, &box, &body.shape, ok());
        body.type = static_cast<KeelBodyType>(def.type);
        body.position = as<KeelPos3>(def.position);
        body.linearVelocity = as<KeelVec3>(def.linearVelocity);
        body.sensor = def.sensor;
        body.userData = def.userData;
        KeelBodyId id{};
        keelWorldAddBody(c, &body, &id, ok());
        REQUIRE(same(id, add(cpp, Box{halfExtents}, def).id()));
        return id;
    }

    KeelBodyId addCube(Pos3 position) { return addBox({0.5f, 0.5f, 0.5f}, {.position = position}); }
    KeelBodyId addFloor() { return addBox({50, 0.5f, 50}, {.type = BodyType::Static, .position = {0, -0.5, 0}}); }

    Body body(KeelBodyId id) { return cpp.body(as<BodyId>(id)); }

    void step(int steps = 1) {
        for (int i = 0; i < steps; ++i) {
            KeelStepInfo info;
            keelWorldStep(c, &info, sizeof info, ok());
            const StepInfo expected = cpp.step();
            REQUIRE((info.index == expected.index && info.hash == expected.hash));
        }
    }

    /// Whether they hold the same in every field: equal worlds give equal saves.
    bool alike() {
        KeelBytes bytes{};
        HeldStorage storage;
        keelWorldSave(c, &bytes, storage.out(), ok());
        return sameItems(bytes, cpp.save().value());
    }
};

}  // namespace keel::test

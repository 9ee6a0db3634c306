/// @file
/// Reading contacts, the game's say in them, and blasts. Vectors are in the world's frame.
#pragma once

#include <keel/c/queries.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `keel::ContactPoint`.
typedef struct KeelContactPoint {
    KeelPos3 position;     ///< m, on `a`'s surface.
    float separation;      ///< m along the normal to `b`'s surface; negative in overlap.
    uint64_t reserved[2];  ///< Zeros: room to grow.
} KeelContactPoint;

/// A patch where two solid bodies meet: a `keel::Contact`.
typedef struct KeelContact {
    KeelBodyId a;                ///< One body.
    KeelBodyId b;                ///< The other.
    KeelPos3 point;              ///< m: the middle of its deepest points, on `a`'s surface.
    KeelVec3 normal;             ///< Unit length, from `a` to `b`.
    float separation;            ///< m: the least of its points'.
    float impulse;               ///< N s along the normal in its last step awake. A hook is given 0.
    float approachSpeed;         ///< m/s along the normal before that step.
    uint32_t partA;              ///< In the definition of `a`'s compound, or `KEEL_NO_INDEX`.
    uint32_t partB;              ///< Likewise.
    KeelBool touching;           ///< The two bodies have had their begin event, and not yet their end.
    uint32_t pointCount;         ///< Up to four.
    KeelContactPoint points[4];  ///< The first `pointCount` count.
} KeelContact;

/// How a contact acts in the coming step: a `keel::ContactEdit`.
typedef struct KeelContactEdit {
    KeelBool enabled;          ///< A contact that is not neither pushes nor counts as touching.
    float friction;            ///< Coulomb's coefficient.
    float restitution;         ///< From 0 to 1.
    KeelVec3 surfaceVelocity;  ///< m/s at which friction carries `b` over `a`.
} KeelContactEdit;

/// Two bodies that are near each other, and that their filters would let meet: a `keel::NearPair`.
typedef struct KeelNearPair {
    KeelBodyId a;        ///< One body.
    KeelBodyId b;        ///< The other.
    uint64_t userDataA;  ///< `a`'s.
    uint64_t userDataB;  ///< `b`'s.
} KeelNearPair;

/// The game's say in which bodies meet, and how. `keel::ContactHooks` has the rules that they must keep.
/// Start from `keelDefaultContactHooks`: a hook whose mask is 0 would never be called, and is refused.
typedef struct KeelContactHooks {
    /// Whether two bodies may meet. It is called from any of the world's threads, and must not read their motion.
    KeelBool (*filter)(void* context, const KeelNearPair* pair);
    /// Changes a contact for one step, on the thread that steps. It may read bodies and query the world.
    void (*edit)(void* context, const KeelContact* contact, KeelContactEdit* edit);
    void* context;         ///< Handed to both.
    uint64_t filterMask;   ///< `filter` hears of a pair only if either body's category has a bit in here.
    uint64_t editMask;     ///< Likewise for `edit`.
    uint64_t reserved[8];  ///< Zeros: room to grow.
} KeelContactHooks;

/// A blast: a `keel::RadialImpulse`.
typedef struct KeelRadialImpulse {
    uint32_t structSize;     ///< Bytes; its init function sets it.
    KeelPos3 center;         ///< m
    float radius;            ///< m: its reach.
    float impulsePerArea;    ///< N s/m², at full strength. A negative one pulls.
    float falloff;           ///< The outer share of the radius, from 0 to 1, over which it fades.
    KeelQueryFilter filter;  ///< Which bodies it sees. It may have no `accept`.
} KeelRadialImpulse;

/// Is told of a contact, which lasts until it returns, and returns whether to go on.
typedef KeelBool (*KeelContactVisitor)(void* context, const KeelContact* contact);

/// The defaults: no hooks, and masks that let all through.
KEEL_API KeelContactHooks keelDefaultContactHooks(void);
/// Fills a definition of `size` bytes with the defaults.
KEEL_API KeelStatus keelInitRadialImpulse(KeelRadialImpulse* def, size_t size);

/// Calls `visit` for each patch where the body touched another in the last step. `a` is that body. `visit` may
/// not change the world. `count` is set to the number of calls; either may be null.
KEEL_API KeelStatus keelWorldForEachContact(const KeelWorld* world, KeelBodyId id, KeelContactVisitor visit,
                                            void* context, size_t* count, KeelError* error);
/// Replaces the pair filter and the contact editor, and has the filter judge every pair again. Null removes them.
KEEL_API KeelStatus keelWorldSetContactHooks(KeelWorld* world, const KeelContactHooks* hooks, KeelError* error);
/// As they were last given, to that or with a save.
KEEL_API KeelContactHooks keelWorldContactHooks(const KeelWorld* world);
/// Pushes the dynamic bodies round a point away from it, as an explosion does.
KEEL_API KeelStatus keelWorldApplyRadialImpulse(KeelWorld* world, const KeelRadialImpulse* impulse, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)

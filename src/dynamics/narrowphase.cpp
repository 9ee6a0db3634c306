#include "dynamics/narrowphase.hpp"

#include "core/pipeline.hpp"
#include "dynamics/continuous.hpp"
#include "dynamics/seams.hpp"
#include "dynamics/tuning.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

using Wide = Lanes<Float4>;

/// Four pairs' present poses, B in A's frame, and which of them have drifted past their slack.
struct Drifts {
    Quad<Float4> offset;
    Quad<Float4> rotation;
    uint32_t exceeded;
};

KEEL_INLINE Drifts measureDrifts(const Pair* const (&pairs)[4], const BodyMotion* motions) {
    const auto a = conjugate(gatherRotations<Float4>([&](uint32_t lane) { return &motions[pairs[lane]->a].rotation; }));
    const auto b = gatherRotations<Float4>([&](uint32_t lane) { return &motions[pairs[lane]->b].rotation; });
    const Vector3<Float4> between = Wide::differences([&](uint32_t lane) { return &motions[pairs[lane]->b].center; },
                                                      [&](uint32_t lane) { return &motions[pairs[lane]->a].center; });
    const Vector3<Float4> offset = rotate(a, between);
    const Quaternion<Float4> rotation = a * b;

    const auto [keptOffset, slack] = Wide::gather([&](uint32_t lane) { return &pairs[lane]->offset; });
    const auto kept = gatherRotations<Float4>([&](uint32_t lane) { return &pairs[lane]->rotation; });
    const Float4 reach = Wide::gather([&](uint32_t lane) { return &pairs[lane]->reach; }).xyz.x;
    // A point at distance r moves no further than 2r times the chord between the two quaternions.
    const Float4 chord = sqrt(lengthSquared(rotation.v - kept.v) + squared(rotation.w - kept.w));
    const Float4 drift = length(offset - keptOffset) + 2.0f * chord * reach;
    return {{offset, 0.0f}, {rotation.v, rotation.w}, laneBits(drift > slack)};
}

/// A pair that is to be collided again, and its present pose.
struct Drifted {
    Rotation rotation;
    Float3 offset;
    uint32_t pair;
};

KEEL_INLINE void prefetchToCollide(const RigidState& state, const Pair& pair) {
    for (const uint32_t body : {pair.a, pair.b}) {
        prefetch(&state.bodies.extents[body]);
        prefetch(&state.bodies.info[body].material);
        prefetch(&state.broadphase.proxies[body]);
    }
    prefetch(&state.bodies.nodes[pair.b]);
    if (pair.firstPatch != none)
        prefetchWhole(state.contacts.patches[pair.firstPatch]);
}

Transform shapeTransform(const Bodies& bodies, const Pair& pair) {
    const Float3x3 rotation = toMatrix(pair.rotation);
    return {rotation, pair.offset + bodies.extents[pair.a].localCenter - rotation * bodies.extents[pair.b].localCenter};
}

PatchSource sourceOf(const Bodies& bodies, const Pair& pair) {
    return {shapeTransform(bodies, pair), bodies.extents[pair.a].localCenter, bodies.extents[pair.b].localCenter,
            &bodies.info[pair.a].material, &bodies.info[pair.b].material};
}

/// Kept points are exact in depth but stale in place, so a small body keeps them for less.
float slackWhileTouching(const Bodies& bodies, const Pair& pair) {
    const float smaller = min(bodies.extents[pair.a].outerRadius, bodies.extents[pair.b].outerRadius);
    return min(tuning::contactMargin / 2, 0.05f * smaller);
}

/// How far B can drift and still overlap A, if A is a box, as water is; negative if that is not plain to see.
float slackInsideBox(const Shape& a, const Shape& b, const Transform& bInA) {
    if (a.type != ShapeType::Box || b.hasTriangles)
        return -1;
    const Float3 beyond = abs(bInA * b.innerCenter) - a.halfExtents;
    return b.innerRadius - length(max(beyond, {})) - min(maxComponent(beyond), 0.0f);
}

/// Returns whether any of the drafts has a static friction of its own.
KEEL_INLINE bool chooseFrictions(const Bodies& bodies, const Pair& pair, std::span<PatchState> drafts) {
    bool any = false;
    for (PatchState& patch : drafts) {
        if (patch.grip != 0) [[unlikely]] {
            chooseFriction(patch, bodies.comingMotion(pair.a), bodies.comingMotion(pair.b));
            any = true;
        }
    }
    return any;
}

/// Contact wakes both bodies, unless neither is awake and each sleeper has only just been added asleep.
void wakeOnContact(RigidState& state, const Pair& pair) {
    const auto staysAtRest = [&](uint32_t body) {
        return !state.bodies.isAwake(body) &&
               (!state.bodies.isDynamic(body) || state.broadphase.proxies[body].bornAsleep);
    };
    if (staysAtRest(pair.a) && staysAtRest(pair.b))
        return;
    for (const uint32_t body : {pair.a, pair.b}) {
        if (!state.bodies.isAwake(body))
            state.wake(body);
    }
}

}  // namespace

bool Narrowphase::run(RigidState& state, float seconds, const Workers& workers) {
    seconds_ = seconds;
    if (!crossings_.report(state, workers) || !impacts_.find(state, seconds, workers))
        return false;
    const std::span<const uint32_t> active = state.contacts.activePairs;
    size_t changeCount = active.size() / 2;
    size_t stagedCount = active.size() / 4;
    do {
        if (!makeRoom(workers.count, changeCount, stagedCount))
            return false;
        workers.forEachBlock(static_cast<uint32_t>(active.size()), 64,
                             [&](uint32_t begin, uint32_t end, uint32_t worker) {
                                 updateRange(state, active.subspan(begin, end - begin), worker);
                             });
        changeCount = changes_.wanted();
        stagedCount = staged_.wanted();
    } while (changes_.overflowed() || staged_.overflowed() || needsMoreRoom_.load());
    return applyChanges(state);
}

bool Narrowphase::makeRoom(uint32_t workerCount, size_t changeCount, size_t stagedCount) {
    if (needsMoreRoom_.exchange(false))
        roomEach_ *= 4;
    const size_t room = size_t{roomEach_} * workerCount;
    return manifolds_.resize(room) && drafts_.resize(room) && changes_.reset(changeCount) &&
           staged_.reset(stagedCount) && order_.reserve(changes_.room());
}

void Narrowphase::updateRange(RigidState& state, std::span<const uint32_t> pairs, uint32_t worker) {
    constexpr size_t lookAhead = 12;
    const auto pairAt = [&](size_t i) { return &state.contacts.pairs[pairs[min(i, pairs.size() - 1)]]; };
    const auto finish = [&](const Drifted& drifted) {
        Pair moved = state.contacts.pairs[drifted.pair];
        moved.offset = drifted.offset;
        moved.rotation = drifted.rotation;
        moved.reach = state.bodies.extents[moved.b].coreReach;
        update(state, drifted.pair, moved, worker);
    };
    DelayLine<Drifted, 4> waiting;
    for (size_t first = 0; first < pairs.size(); first += 4) {
        for (size_t lane = 0; lane < 4; ++lane)
            prefetch(pairAt(first + lookAhead + lane));
        const Pair* const four[4] = {pairAt(first), pairAt(first + 1), pairAt(first + 2), pairAt(first + 3)};
        const Drifts drifts = measureDrifts(four, state.bodies.motions.data());
        if (drifts.exceeded == 0)
            continue;
        Quad<float> offsets[4];
        Rotation rotations[4];
        Wide::scatter([&](uint32_t lane) { return &offsets[lane]; }, drifts.offset);
        Wide::scatter([&](uint32_t lane) { return &rotations[lane]; }, drifts.rotation);
        for (size_t lane = 0; lane < 4 && first + lane < pairs.size(); ++lane) {
            if ((drifts.exceeded >> lane & 1) == 0)
                continue;
            prefetchToCollide(state, *four[lane]);
            waiting.push({rotations[lane], offsets[lane].xyz, pairs[first + lane]}, finish);
        }
    }
    waiting.drain(finish);
}

void Narrowphase::update(RigidState& state, uint32_t pair, Pair& moved, uint32_t worker) {
    const std::optional<float> impact = moved.slack <= 0 ? impacts_.fractionOf(pair) : std::nullopt;
    if (!impact && !overlaps(state.broadphase.proxies[moved.a].box, state.broadphase.proxies[moved.b].box)) {
        changes_.add({moved, pair, 0, 0, true});
        return;
    }
    if (!moved.sensor)
        return updateSolid(state, pair, moved, impact, worker);
    const Buffer<BodyExtent>& extents = state.bodies.extents;
    Pair updated = moved;
    const Transform bInA = shapeTransform(state.bodies, moved);
    updated.slack = max(slackInsideBox(*extents[moved.a].shape, *extents[moved.b].shape, bInA), 0.0f);
    updated.touching = updated.slack > 0 || overlap(*extents[moved.a].shape, *extents[moved.b].shape, bInA);
    if (moved.slack == Pair::stale || updated.touching != moved.touching)
        changes_.add({updated, pair, 0, 0, false});
    else
        state.contacts.pairs[pair] = updated;
}

CollideResult Narrowphase::findManifolds(RigidState& state, uint32_t pair, Pair& posed, const PatchSource& source,
                                         float margin, uint32_t worker) {
    const Shape* a = state.bodies.extents[posed.a].shape;
    Contacts& contacts = state.contacts;
    TriangleCache* triangles =
        a->type == ShapeType::Mesh ? &contacts.triangleCaches[contacts.pairNodes[pair].triangleCache] : nullptr;
    const CollideInput input{a, state.bodies.extents[posed.b].shape, source.bInA, margin, &posed.cache, triangles};
    const CollideResult found = collide(input, manifoldsOf(worker));
    if (found.count == 0 || found.count > roomEach_)
        return found;
    if (found.count == 1 && state.bodies.isDynamic(posed.a))  // Nothing can hide it.
        return {1, margin};
    return {dropSeamContacts(state, posed, input, impacts_.anyKinematicMoves(), manifoldsOf(worker).first(found.count)),
            margin};
}

CollideResult Narrowphase::draft(RigidState& state, uint32_t pair, Pair& moved, const Float3& shift, float margin,
                                 uint32_t worker, uint32_t kept) {
    PatchSource source = sourceOf(state.bodies, moved);
    source.bInA.position += shift;
    const CollideResult found = findManifolds(state, pair, moved, source, margin, worker);
    if (kept + found.count > roomEach_)
        return {kept + found.count, 0};

    PatchState* drafts = draftsOf(worker).data();
    uint32_t count = kept;
    for (const Manifold& manifold : manifoldsOf(worker).first(found.count)) {
        const auto isAlike = [&](const PatchState& patch) { return dot(patch.normal, manifold.normal) > 0.9999f; };
        if (std::none_of(drafts, drafts + kept, isAlike))
            drafts[count++] = makePatch(manifold, source);
    }
    return {count, found.clearance};
}

uint32_t Narrowphase::draftImpact(RigidState& state, uint32_t pair, const Pair& now, float fraction, uint32_t worker,
                                  uint32_t kept) {
    Pair later = now;
    const BodyPath a = pathAhead(state.bodies, later.a, seconds_);
    const BodyPath b = pathAhead(state.bodies, later.b, seconds_);
    const Placement frame = a.at(fraction);
    const Placement seen = b.at(fraction);
    later.offset = unrotate(frame.rotation, convert<float>(seen.center - frame.center));
    later.rotation = conjugate(frame.rotation) * seen.rotation;
    const PatchSource source = sourceOf(state.bodies, later);
    // The corners of a face that lands askew follow within the step. Only two convex shapes are sure to have no other
    // face that a wide margin would bring in.
    const bool convex = a.extent->shape->isConvex() && b.extent->shape->isConvex();
    const float follows = convex ? min((a.outlineTravel() + b.outlineTravel()) * (1 - fraction), later.reach) : 0;
    // They meet in one place, so a patch from across a gap has only a worse guess at the normal.
    if (convex && kept == 1 && isApart(manifoldsOf(worker)[0]))
        kept = 0;
    const uint32_t count = findManifolds(state, pair, later, source, tuning::contactMargin + follows, worker).count;
    for (uint32_t i = 0; i < count && kept + count <= roomEach_; ++i) {
        PatchState& patch = draftsOf(worker)[kept + i] = makePatch(manifoldsOf(worker)[i], source);
        rewindPatch(patch, a, b, fraction);
    }
    return kept + count;
}

void Narrowphase::updateSolid(RigidState& state, uint32_t pair, Pair& moved, std::optional<float> impact,
                              uint32_t worker) {
    const Bodies& bodies = state.bodies;
    Contacts& contacts = state.contacts;
    const bool looksAhead = bodies.isJointed(moved.b) && !bodies.isDynamic(moved.a);
    const LookAhead ahead = looksAhead ? lookAhead(bodies, moved.a, moved.b, seconds_) : LookAhead{};
    CollideResult found = draft(state, pair, moved, {}, tuning::contactMargin + ahead.reach, worker, 0);
    const bool fits = found.count <= roomEach_;
    const bool passes = fits && found.count != 0 && !impact && ahead.reach == 0 &&
                        impacts_.passesBy(bodies, moved, manifoldsOf(worker).first(found.count));
    if (passes)
        found.count = 0;
    else if (fits && impact && (ahead.reach == 0 || bodies.isAwake(moved.a)))
        found.count = draftImpact(state, pair, moved, *impact, worker, found.count);
    // However wide the margin, a mesh offers no face that the body is not yet over.
    else if (fits && ahead.reach > 0 && bodies.extents[moved.a].shape->hasTriangles)
        found = draft(state, pair, moved, ahead.toHit, tuning::contactMargin, worker, found.count);
    if (found.count > roomEach_) {
        needsMoreRoom_.store(true);
        return;
    }

    const std::span<PatchState> drafts = draftsOf(worker).first(found.count);
    const bool grips = chooseFrictions(bodies, moved, drafts);
    uint32_t oldCount = 0;
    for (uint32_t patch = moved.firstPatch; patch != none; patch = contacts.patches[patch].next, ++oldCount)
        inheritImpulses(contacts.patches[patch], drafts);

    // What depends on the bodies' velocities holds for this step alone.
    const bool wasStale = moved.slack == Pair::stale;
    const float clearance = found.count == 0 && !looksAhead ? found.clearance - tuning::contactMargin : 0;
    moved.slack = impact || passes || grips ? 0 : slackWhileTouching(bodies, moved) + clearance;
    if (wasStale || found.count != oldCount) {
        changes_.add({moved, pair, staged_.add(drafts), found.count, false});
        return;
    }
    contacts.pairs[pair] = moved;
    for (uint32_t patch = moved.firstPatch, i = 0; patch != none; patch = contacts.patches[patch].next)
        contacts.overwritePatch(patch, drafts[i++]);
}

bool Narrowphase::applyChanges(RigidState& state) {
    const std::span<Change> changes = changes_.items();
    if (!state.reserveMore({.patches = staged_.wanted(), .events = changes.size()}))
        return false;
    order_.clear();
    for (uint32_t i = 0; i < changes.size(); ++i)
        order_.push(uint64_t{changes[i].pair} << 32 | i);
    std::sort(order_.begin(), order_.end());
    const auto changeOf = [&](uint64_t key) -> const Change& { return changes[static_cast<uint32_t>(key)]; };
    const auto fetchPair = [&](uint64_t key) {
        const Change& change = changeOf(key);
        prefetch(&change.updated);
        prefetch(&state.contacts.pairs[change.pair]);
        prefetch(&state.contacts.pairNodes[change.pair]);
    };
    pipeline(
        order_, fetchPair, [&](uint64_t key) { prefetchFor(state, changeOf(key)); },
        [&](uint64_t key) { apply(state, changeOf(key)); });
    return true;
}

void Narrowphase::prefetchFor(const RigidState& state, const Change& change) {
    const Contacts& contacts = state.contacts;
    for (const uint32_t body : {change.updated.a, change.updated.b}) {
        prefetch(&state.bodies.nodes[body]);
        prefetch(&state.bodies.info[body]);
    }
    if (change.updated.firstPatch != none)
        prefetch(&contacts.patches[change.updated.firstPatch].pair);
    if (change.patchCount != 0)
        prefetchWhole(staged_.items()[change.firstStaged]);
    const PairNode& node = contacts.pairNodes[change.pair];
    for (uint32_t side = 0; side < 2 && change.parted; ++side) {
        contacts.prefetchEdge(node.nextEdge[side]);
        contacts.prefetchEdge(node.previousEdge[side]);
    }
}

void Narrowphase::apply(RigidState& state, const Change& change) {
    if (change.parted)
        return state.endPair(change.pair);
    Pair& pair = state.contacts.pairs[change.pair];
    if (pair.sensor || change.patchCount == 0)
        state.setTouching(change.pair, pair.sensor && change.updated.touching);
    const bool touching = pair.touching;
    pair = change.updated;
    pair.touching = touching;
    if (change.patchCount != 0 || (touching && state.bodies.info[pair.a].water != none))
        wakeOnContact(state, pair);
    state.contacts.setPatches(state.bodies, change.pair,
                              staged_.items().subspan(change.firstStaged, change.patchCount));
    if (!state.bodies.isAwake(pair.a) && !state.bodies.isAwake(pair.b))
        state.contacts.deactivate(change.pair);
}

}  // namespace keel::detail

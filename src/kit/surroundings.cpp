#include "kit/surroundings.hpp"

#include <keel/limits.hpp>

#include <span>

namespace keel::detail {
namespace {

/// m. A shallower overlap is left alone.
constexpr float restingDepth = 1e-4f;
/// m. One that is still deeper after the search for room is a squeeze.
constexpr float squeezeDepth = 2e-3f;

/// Planes that a move must end on or above. If there are too many, those that ask for most are kept.
class Clearances {
public:
    /// Where planes contradict each other, the later kind has its way.
    enum class Kind : uint8_t { Movable, Wall, Floor };

    void add(const Float3& normal, float least, Kind kind) {
        deepest_ = max(deepest_, least);
        if (count_ < capacity) {
            planes_[count_++] = {normal, least, kind};
            return;
        }
        Plane* slackest = planes_;
        for (Plane& plane : planes_)
            slackest = plane.least < slackest->least ? &plane : slackest;
        if (slackest->least < least)
            *slackest = {normal, least, kind};
    }

    float deepest() const { return deepest_; }

    /// By projecting onto each in turn.
    Float3 move() const {
        constexpr uint32_t passes = 24;
        Float3 shift{};
        for (uint32_t pass = 0; pass < passes; ++pass) {
            for (const Kind kind : {Kind::Movable, Kind::Wall, Kind::Floor}) {
                for (const Plane& plane : std::span(planes_, count_)) {
                    if (plane.kind == kind)
                        shift += plane.normal * max(plane.least - dot(shift, plane.normal), 0.0f);
                }
            }
        }
        return shift;
    }

private:
    static constexpr uint32_t capacity = 32;

    struct Plane {
        Float3 normal;
        float least;  ///< m along the normal.
        Kind kind;
    } planes_[capacity];
    uint32_t count_ = 0;
    float deepest_ = 0;
};

}  // namespace

bool hasVelocity(const BodyView& body) {
    return body.awake() && (fromApi(body.linearVelocity()) != Float3{} || fromApi(body.angularVelocity()) != Float3{});
}

bool isLoose(const BodyView& body) { return body.valid() && body.type() == BodyType::Dynamic; }

Capsule capsuleOf(float radius, float height) { return {radius, max(height / 2 - radius, limits::minShapeSize)}; }

Surroundings::Surroundings(const World& world, BodyId self, float radius, float height)
    : world_(world),
      filter_(world.body(self).filter()), queryFilter_{.mask = filter_.group > 0 ? ~uint64_t{0} : filter_.mask,
                                                       .ignore = self},
      radius_(radius), height_(height) {}

bool Surroundings::meets(BodyId body) const {
    const Filter other = world_.body(body).filter();
    const bool byCategory = (other.mask & filter_.category) != 0 && (filter_.mask & other.category) != 0;
    return other.group != 0 && other.group == filter_.group ? other.group > 0 : byCategory;
}

Pos3 Surroundings::centerAt(const Double3& feet) const {
    const double middle = static_cast<double>(radius_) + static_cast<double>(capsuleOf(radius_, height_).halfHeight);
    return {feet.x, feet.y + middle, feet.z};
}

/// Raises `deepest` to the depth, in metres, of any overlap with a fixed or kinematic body that it passed over.
std::optional<CastHit> Surroundings::firstInWay(const ShapeCast& cast, const Skip& skip, float& deepest) const {
    const auto counts = [&](BodyId body) {
        return body != skip.body && meets(body) && !(skip.moving && hasVelocity(world_.body(body)));
    };
    if (const std::optional<CastHit> hit = world_.castShape(cast); !hit || (counts(hit->body) && !hit->overlapping))
        return hit;
    const Float3 way = normalized(fromApi(cast.delta));
    const auto facing = [&](const CastHit& hit) { return -dot(fromApi(hit.normal), way); };
    std::optional<CastHit> first;
    world_.castShapeAll(cast, [&](const CastHit& hit) {
        if (!counts(hit.body))
            return;
        if (hit.overlapping && facing(hit) < 1e-3f)
            deepest = isLoose(world_.body(hit.body)) ? deepest : max(deepest, hit.depth);
        else if (!first || hit.fraction < first->fraction ||
                 (hit.fraction == first->fraction && facing(hit) > facing(*first)))
            first = hit;
    });
    return first;
}

std::optional<CastHit> Surroundings::sweep(const Double3& feet, const Float3& delta, const Skip& skip) const {
    if (lengthSquared(delta) < 1e-16f)
        return std::nullopt;
    Capsule capsule = capsuleOf(radius_, height_);
    ShapeCast cast{.shape = capsule, .position = centerAt(feet), .delta = toApi(delta), .filter = queryFilter_};
    float deepest = 0;
    const std::optional<CastHit> hit = firstInWay(cast, skip, deepest);
    if (deepest == 0)
        return hit;
    // An overlap hides the rest of its body, which may be the whole level. A thinner capsule still meets that.
    capsule.radius = max(radius_ - deepest, radius_ / 20);
    cast.shape = capsule;
    const std::optional<CastHit> inner = firstInWay(cast, skip, deepest);
    return inner && (!hit || inner->fraction < hit->fraction) ? inner : hit;
}

std::optional<CastHit> Surroundings::dropBall(const Double3& center, float radius, float drop) const {
    if (drop <= 0)
        return std::nullopt;
    const ShapeCast cast{
        .shape = Sphere{radius}, .position = toApi(center), .delta = {0, -drop, 0}, .filter = queryFilter_};
    float deepest = 0;
    const std::optional<CastHit> hit = firstInWay(cast, {}, deepest);
    return deepest > 0 || (hit && hit->overlapping) ? std::nullopt : hit;
}

void Surroundings::forEachSurface(const Double3& feet, float reach, Callback<const Closest&> visit) const {
    const ShapeQuery query{
        .shape = capsuleOf(radius_, height_), .position = centerAt(feet), .filter = queryFilter_, .backFaces = false};
    world_.surfacesNear(query, reach, [&](const Closest& surface) {
        if (meets(surface.body))
            visit(surface);
    });
}

void Surroundings::forEachSurfaceOf(Kind isOfKind, const Double3& feet, float reach,
                                    Callback<const Closest&> visit) const {
    const Double3 center = fromApi(centerAt(feet));
    const Double3 half = convert<double>(Float3{radius_, height_ / 2, radius_} + splat(reach));
    const Double3 edge = splat(limits::maxCoordinate);
    const BoxQuery box{toApi(max(center - half, -edge)), toApi(min(center + half, edge)), queryFilter_, true};
    bool isAnyNear = false;
    world_.overlapBox(box, [&](const Overlap& body) { isAnyNear = isAnyNear || isOfKind(world_.body(body.body)); });
    if (!isAnyNear)
        return;
    forEachSurface(feet, reach, [&](const Closest& surface) {
        if (isOfKind(world_.body(surface.body)))
            visit(surface);
    });
}

Surroundings::Room Surroundings::findRoom(Double3 feet) const {
    constexpr uint32_t maxMoves = 8;
    float reach = 0;
    BodyId intruder{};
    for (uint32_t moves = 0;; ++moves) {
        Clearances needs;
        forEachSurface(feet, reach, [&](const Closest& surface) {
            const bool isFloor = surface.normal.y > 0.5f;
            const BodyType type = world_.body(surface.body).type();
            if (type == BodyType::Kinematic && surface.distance < -restingDepth &&
                hasVelocity(world_.body(surface.body)))
                intruder = surface.body;
            // A loose body rests against the character's body, inside the capsule, and does not push it away.
            const float leeway = type == BodyType::Dynamic && !isFloor ? 3 * characterSkinShare * radius_ : 0;
            const Clearances::Kind fixed = isFloor ? Clearances::Kind::Floor : Clearances::Kind::Wall;
            needs.add(fromApi(surface.normal), -surface.distance - leeway,
                      type == BodyType::Static || isFloor ? fixed : Clearances::Kind::Movable);
        });
        if (needs.deepest() <= restingDepth || moves == maxMoves)
            return {feet, needs.deepest() > squeezeDepth, intruder};
        // A move may not go further than the search did, where it could pass through something that was not seen.
        const float needed = min(2 * needs.deepest(), height_);
        if (reach < needed && needs.deepest() > squeezeDepth) {
            reach = needed;
            continue;
        }
        const Float3 shift = needs.move();
        const float most = max(reach, 4 * squeezeDepth);
        feet += convert<double>(shift * min(most / max(length(shift), 1e-9f), 1.0f));
    }
}

}  // namespace keel::detail

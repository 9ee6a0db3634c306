// Each convex piece of the mover is tried as four probes, one inside the other: its shape less the allowed depth, the
// same less somewhat more, a small ball at its centre, and the centre itself. An obstacle stops the largest that does
// not start inside it.
#include "collision/sweep.hpp"

#include "collision/moving_convex.hpp"
#include "collision/ray_cast.hpp"
#include "collision/triangles_along.hpp"

#include <optional>

namespace keel::detail {
namespace {

using Outcome = MovingConvex::Outcome;

/// How much further in than the first the second probe lies, as a share of the piece's inner radius. It holds a body
/// that was stopped at the allowed depth, and is driven in again before it has been pushed out.
constexpr float secondShare = 0.25f;
/// The ball's share of the piece's inner radius.
constexpr float ballShare = 0.25f;
/// A hit may come early by this share of the depth, or of the ball's radius.
constexpr float toleranceShare = 0.125f;

/// One convex piece of the mover against one piece of the obstacle.
class PieceSweep {
public:
    PieceSweep(const Shape& obstacle, const Shape& piece, const Motion& motion, float depth, SweepHit& first)
        : obstacle_(obstacle), piece_(piece), motion_(motion), first_(first),
          ballRadius_(ballShare * piece.innerRadius),
          centerMotion_(motion.ofPart({Float3x3::identity(), piece.innerCenter})),
          center_(centerMotion_.poseAt(0).position),
          probes_{{{shrunk(convexOf(piece), depth), motion, toleranceFor(depth)}},
                  {{shrunk(convexOf(piece), depth + secondShare * piece.innerRadius), motion,
                    toleranceFor(secondShare * piece.innerRadius)}},
                  {{Convex{.radius = ballRadius_, .size = ballRadius_}, centerMotion_, toleranceFor(ballRadius_)}}} {}

    void run(const BoxPath& path) {
        const auto visit = [&](const Triangle& triangle) { meetTriangle(triangle); };
        if (obstacle_.isConvex())
            meetConvex();
        else
            forEachTriangleAlong(obstacle_, path, first_.fraction, visit);
        if (needsCenter_)
            castCenter();
    }

private:
    struct Probe {
        MovingConvex body;
        std::optional<bool> isSunk{};  ///< Whether it starts in any of the obstacle's triangles; found when needed.
    };

    float toleranceFor(float size) const {
        return max(toleranceShare * size,
                   2e-7f * (maxComponent(abs(motion_.start) + abs(motion_.translation)) + piece_.outerRadius));
    }

    void meetConvex() {
        for (const Probe& probe : probes_) {
            if (probe.body.advance(convexOf(obstacle_), 0, first_) != Outcome::Undecided)
                return;
        }
        needsCenter_ = true;
    }

    /// The triangle's normal on the side where the centre starts, unless that is the back of a one-sided one.
    std::optional<Float3> facingNormal(const Triangle& triangle) const {
        const Double3 first = convert<double>(triangle.corners[0]);
        const Double3 normal =
            cross(convert<double>(triangle.corners[1]) - first, convert<double>(triangle.corners[2]) - first);
        const bool isBehind = dot(normal, convert<double>(center_) - first) < 0;
        if ((isBehind && !isTwoSided(obstacle_)) || normal == Double3{})
            return {};
        return convert<float>(normalized(isBehind ? -normal : normal));
    }

    void meetTriangle(const Triangle& triangle) {
        const std::optional<Float3> normal = facingNormal(triangle);
        if (!normal)
            return;
        for (Probe& probe : probes_) {
            if (probeTriangle(probe, triangle, *normal) != Outcome::Undecided)
                return;
        }
        needsCenter_ = true;
    }

    Outcome probeTriangle(Probe& probe, const Triangle& triangle, const Float3& normal) {
        const MovingConvex& body = probe.body;
        const Float3& corner = triangle.corners[0];
        const float gap = body.gapAt(normal, corner, 0);
        // Across the plane already: a probe that is sunk in a surface would catch on the edges of its other triangles.
        if (body.touches(gap))
            return isSunk(probe) ? Outcome::Undecided : body.advance(convexOf(triangle.corners), 0, first_);
        const float from = body.clearUntil(normal, gap, 0);
        if (from >= first_.fraction)
            return Outcome::Miss;
        const Outcome outcome = body.advance(convexOf(triangle.corners), from, first_);
        // A hull's tip may leave one triangle soonest by its edge, where the surface as a whole lets it out only
        // upward.
        if (outcome == Outcome::Hit && body.softness() > 0 &&
            body.gapAt(normal, corner, first_.fraction) > -4 * body.softness())
            first_.normal = normal;
        return outcome;
    }

    /// A hull need not be as deep in any one triangle as it is in their surface.
    bool isSunk(Probe& probe) const {
        if (probe.isSunk.has_value())
            return *probe.isSunk;
        const MovingConvex& body = probe.body;
        bool found = false;
        forEachTriangle(obstacle_, transformed(motion_.poseAt(0), piece_.bounds), [&](const Triangle& triangle) {
            const std::optional<Float3> normal = found ? std::nullopt : facingNormal(triangle);
            if (normal && body.touches(body.gapAt(*normal, triangle.corners[0], 0)))
                found = body.touches(body.startDistance(convexOf(triangle.corners)) - 0.75f * body.softness());
        });
        return probe.isSunk.emplace(found);
    }

    /// Stops the centre a ball's radius short of the surface, or where it is if it is nearer than that.
    void castCenter() {
        const Float3 path = centerMotion_.poseAt(first_.fraction).position - center_;
        const float distance = length(path);
        if (distance < 1e-6f * ballRadius_)
            return;
        const float overshoot = ballRadius_ / distance;
        ShapeHit hit;
        if (castRay(obstacle_, center_, path * (1 + overshoot), hit))
            first_ = {first_.fraction * clamp(hit.fraction * (1 + overshoot) - overshoot, 0.0f, 1.0f), hit.normal};
    }

    const Shape& obstacle_;
    const Shape& piece_;
    const Motion& motion_;
    SweepHit& first_;
    float ballRadius_;
    Motion centerMotion_;
    Float3 center_;  ///< At the start.
    Probe probes_[3];
    bool needsCenter_ = false;
};

void sweepAtPiece(const Shape& obstacle, const Shape& piece, const Motion& motion, float depth, SweepHit& first) {
    const BoxPath path = motion.pathOf(piece, depth);
    if (overlaps(obstacle.bounds, boxAlong(path, 0, first.fraction)))
        PieceSweep(obstacle, piece, motion, depth, first).run(path);
}

void sweepConvex(const Shape& obstacle, const Shape& piece, const Motion& motion, float depth, SweepHit& first) {
    if (obstacle.type != ShapeType::Compound)
        return sweepAtPiece(obstacle, piece, motion, depth, first);
    const auto& compound = obstacle.as<CompoundShape>();
    forEachAlong(compound.tree.data(), motion.pathOf(piece, depth), first.fraction, [&](uint32_t index) {
        const CompoundPart& part = compound.parts[index];
        SweepHit hit = first;
        sweepAtPiece(*part.shape, piece, motion.seenFrom(part.transform), depth, hit);
        if (hit.fraction < first.fraction)
            first = {hit.fraction, part.transform.rotation * hit.normal};
    });
}

}  // namespace

bool sweep(const Shape& obstacle, const Shape& mover, const Sweep& motion, float depth, SweepHit& first) {
    assert(!mover.hasTriangles);
    const Motion whole = Motion::of(motion);
    SweepHit hit = first;
    if (mover.isConvex()) {
        sweepConvex(obstacle, mover, whole, depth, hit);
    } else if (overlaps(obstacle.bounds, boxAlong(whole.pathOf(mover, depth), 0, hit.fraction))) {
        for (const CompoundPart& part : mover.as<CompoundShape>().parts)
            sweepConvex(obstacle, *part.shape, whole.ofPart(part.transform), depth, hit);
    }
    if (hit.fraction >= first.fraction)
        return false;
    first = hit;
    return true;
}

}  // namespace keel::detail

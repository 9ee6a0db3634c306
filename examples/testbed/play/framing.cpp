#include "play/framing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace keel::testbed {
namespace {

/// A box along the world's axes, which starts empty.
struct Extent {
    static constexpr double endless = std::numeric_limits<double>::infinity();
    Pos3 low{endless, endless, endless};
    Pos3 high{-endless, -endless, -endless};

    bool empty() const { return low.x > high.x; }
    Pos3 middle() const { return low + (high - low) / 2; }
    float span() const { return length(high - low); }

    void add(Pos3 p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }

    void add(const Extent& other) {
        add(other.low);
        add(other.high);
    }
};

template <class Point>
std::array<Point, 8> cornersOf(Point low, Point high) {
    std::array<Point, 8> corners;
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = {(i & 1 ? high : low).x, (i & 2 ? high : low).y, (i & 4 ? high : low).z};
    return corners;
}

/// A body of no category is a placeholder, such as the anchor of a glTF joint, and is not drawn.
bool isSeen(const BodyView& body) { return body.enabled() && body.filter().category != 0; }

Extent extentOf(const World& world, const BodyView& body) {
    const Bounds bounds = world.geometryOf(body.shape())->bounds();
    Extent extent;
    for (const Vec3 corner : cornersOf(bounds.min, bounds.max))
        extent.add(body.toWorld(corner));
    return extent;
}

/// Where little is awake in a large world, that is what matters.
Extent extentOfMovers(const World& world) {
    Extent all;
    Extent awake;
    world.forEachBody([&](BodyId id) {
        const BodyView body = world.body(id);
        if (body.type() == BodyType::Static || body.water() || !isSeen(body))
            return;
        const Extent extent = extentOf(world, body);
        all.add(extent);
        if (body.awake())
            awake.add(extent);
    });
    world.forEachSoftBody([&](SoftBodyId id) {
        const SoftBodyView body = world.softBody(id);
        for (const Vec3 position : body.positions()) {
            all.add(body.origin() + position);
            awake.add(body.origin() + position);
        }
    });
    return world.bodyCount() > 10'000 && !awake.empty() ? awake : all;
}

Extent extentOfInterest(const World& world) {
    const Extent movers = extentOfMovers(world);
    Extent all = movers;
    world.forEachBody([&](BodyId id) {
        const BodyView body = world.body(id);
        if (body.type() != BodyType::Static || !isSeen(body))
            return;
        const Extent extent = extentOf(world, body);
        if (movers.empty() || length(extent.middle() - movers.middle()) + extent.span() / 2 < 0.65f * movers.span())
            all.add(extent);
    });
    if (!movers.empty()) {
        const Pos3 under{movers.middle().x, movers.low.y, movers.middle().z};
        if (const std::optional<Hit> ground =
                world.castRay({under, {0, -10 * movers.span(), 0}, {.softBodies = false}}))
            all.add(ground->point);
    }
    return all;
}

float distanceToSee(const Camera& camera, const Extent& extent) {
    constexpr float tanHalfHeight = 0.88f * Camera::tanHalfHeight;  // Leaves a margin.
    float distance = 0.1f;
    for (const Pos3 corner : cornersOf(extent.low, extent.high)) {
        const Vec3 offset = corner - camera.target;
        const float aside = std::max(std::abs(dot(offset, camera.right())) / (camera.aspect * camera.clearShare),
                                     std::abs(dot(offset, camera.up())));
        distance = std::max(distance, aside / tanHalfHeight - dot(offset, camera.forward()));
    }
    return distance;
}

}  // namespace

void fit(Camera& camera, const World& world) {
    const Extent extent = extentOfInterest(world);
    if (extent.empty())
        return;
    camera.target = extent.middle();
    // Perspective makes the near side larger, so the middle of the picture is found by trying.
    for (int round = 0; round < 4; ++round) {
        camera.distance = distanceToSee(camera, extent);
        Extent seen;
        for (const Pos3 corner : cornersOf(extent.low, extent.high))
            seen.add(Pos3{camera.project(corner).x, camera.project(corner).y, 0});
        camera.pan({static_cast<float>(seen.middle().x) / 2, static_cast<float>(seen.middle().y) / 2}, {});
    }
    camera.distance = distanceToSee(camera, extent);

    // That may have sunk the target under the ground. It comes back toward the eye, so that a zoom ends on something.
    const auto sunk = static_cast<float>(extent.middle().y - camera.target.y);
    if (sunk > 0 && camera.pitch > 0) {
        const float back = std::min(sunk / std::sin(camera.pitch), camera.distance / 3);
        camera.target = camera.target - camera.forward() * back;
        camera.distance -= back;
    }
}

void frame(Camera& camera, const World& world, const Viewpoint& viewpoint) {
    camera.setAngles(viewpoint.yawDegrees, viewpoint.pitchDegrees);
    if (viewpoint.distance == 0)
        return fit(camera, world);
    camera.target = viewpoint.target;
    camera.distance = viewpoint.distance;
}

}  // namespace keel::testbed

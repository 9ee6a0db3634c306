#include "fluid/basin.hpp"

namespace keel::detail {
namespace {

/// Renames the box's axes so that Y is the one that looks most nearly up.
void standUpright(Basin& basin, const Double3& gravity) {
    const Double3 lift = transposeTimes(basin.axes, -gravity);
    uint32_t up = 1;
    for (const uint32_t axis : {0U, 2U})
        up = abs(lift[axis]) > abs(lift[up]) ? axis : up;
    const uint32_t before = (up + 2) % 3;
    const uint32_t after = (up + 1) % 3;
    basin.axes = {basin.axes[before], lift[up] < 0 ? -basin.axes[up] : basin.axes[up], basin.axes[after]};
    basin.half = {basin.half[before], basin.half[up], basin.half[after]};
}

Basin::Train makeTrain(const Wave& wave, const Basin& basin, double gravity, double time) {
    const Double3 given = convert<double>(fromApi(wave.direction));
    const Double3 level = basin.axes.x * dot(basin.axes.x, given) + basin.axes.z * dot(basin.axes.z, given);
    const double number = 2 * pi / wave.wavelength;
    const double frequency = wave.speed ? number * *wave.speed : sqrt(gravity * number);
    return {normalizedOr(level, basin.axes.x), wave.amplitude, number, frequency, wave.phase - frequency * time};
}

KEEL_INLINE SinCos phaseOf(const Basin::Train& train, const Double3& point, double elapsed) {
    return sinCos(train.number * dot(train.direction, point) - train.frequency * elapsed + train.phase);
}

/// A sine's mean over a length 2L is sin(kL) / kL of its value in the middle. This starts alike, and stays positive.
double amplitudeFelt(const Basin::Train& train, const Floater* floater) {
    if (floater == nullptr)
        return train.amplitude;
    const double reach = floater->reachAlong(transposeTimes(floater->rotation, train.direction));
    return train.amplitude / squared(1 + squared(train.number * reach) / 12);
}

}  // namespace

float crestOf(const Fluid& fluid) {
    float crest = 0;
    for (const Wave& wave : fluid.waves)
        crest += wave.amplitude;
    return crest;
}

Basin Basin::of(const RigidState& state, uint32_t water, const Float3& gravity, double time) {
    return of(state, water, state.bodies.motions[water], gravity, time);
}

Basin Basin::coming(const RigidState& state, uint32_t water, const Float3& gravity, double time) {
    return of(state, water, state.bodies.comingMotion(water), gravity, time);
}

Basin Basin::of(const RigidState& state, uint32_t water, const BodyMotion& motion, const Float3& gravity, double time) {
    const Fluid& fluid = state.waters[state.bodies.info[water].water].fluid;
    Basin basin{.body = water,
                .density = fluid.density,
                .damping = fluid.damping,
                .drag = fluid.drag,
                .center = motion.center,
                .axes = preciseMatrix(motion.rotation),
                .half = convert<double>(state.bodies.extents[water].shape->halfExtents),
                .bounds = state.broadphase.proxies[water].box,
                .linear = motion.linear,
                .angular = motion.angular,
                .flow = fromApi(fluid.flow),
                .flowing = motion.linear != Float3{} || motion.angular != Float3{} || fromApi(fluid.flow) != Float3{},
                .crest = crestOf(fluid),
                .trainCount = 0,
                .trains = {}};
    standUpright(basin, convert<double>(gravity));
    for (const Wave& wave : fluid.waves) {
        if (wave.amplitude > 0)
            basin.trains[basin.trainCount++] = makeTrain(wave, basin, length(convert<double>(gravity)), time);
    }
    return basin;
}

bool Basin::findCuts(const Floater& floater, CuttingFaces& cuts) const {
    const Double3 localMiddle = convert<double>(floater.shape->bounds.center());
    const Double3 middle = floater.origin + floater.rotation * localMiddle;
    const Double3 place = transposeTimes(axes, middle - center - convert<double>(linear) * floater.elapsed);
    const double radius = floater.shape->outerRadius;
    cuts.count = 0;
    const auto isPartlyBehind = [&](const Double3& outward, double depth) KEEL_INLINE_LAMBDA {
        if (depth >= radius)
            return true;
        const Double3 normal = transposeTimes(floater.rotation, outward);
        const double reach = floater.reachAlong(normal);
        if (depth < reach)
            cuts.faces[cuts.count++] = {normal, depth + dot(normal, localMiddle)};
        return depth > -reach;
    };

    const Double3 belowHigh = half + splat(floater.margin) - place;
    const Double3 aboveLow = half + splat(floater.margin) + place;
    Double3 up = axes.y;
    double depth = belowHigh.y;
    if (trainCount != 0 && abs(depth) < crest + radius) {
        const Swell swell = swellAt(middle, floater.elapsed, &floater);
        const double scale = 1 / sqrt(1 + lengthSquared(swell.slope));
        up = (up - swell.slope) * scale;
        depth = (depth + swell.rise) * scale;
    }
    return isPartlyBehind(up, depth) && isPartlyBehind(-axes.y, aboveLow.y) && isPartlyBehind(axes.x, belowHigh.x) &&
           isPartlyBehind(-axes.x, aboveLow.x) && isPartlyBehind(axes.z, belowHigh.z) &&
           isPartlyBehind(-axes.z, aboveLow.z);
}

Swell Basin::swellAt(const Double3& point, double elapsed, const Floater* floater) const {
    Swell swell;
    for (const Train& train : std::span(trains, trainCount)) {
        const SinCos phase = phaseOf(train, point, elapsed);
        const double amplitude = amplitudeFelt(train, floater);
        swell.rise += amplitude * phase.sin;
        swell.slope += train.direction * (amplitude * train.number * phase.cos);
    }
    return swell;
}

double Basin::depthOf(const Double3& point, double elapsed) const {
    return half.y - dot(axes.y, point - center - convert<double>(linear) * elapsed);
}

Float3 Basin::driftAt(const Double3& point, double elapsed) const {
    return flow + linear + cross(angular, convert<float>(point - center - convert<double>(linear) * elapsed));
}

/// Airy's linear waves in deep water: circles, whose radius falls as exp(-k depth).
Float3 Basin::orbitAt(const Double3& point, double elapsed, const Floater* floater) const {
    const double depth = max(depthOf(point, elapsed), 0.0);
    Double3 velocity{};
    for (const Train& train : std::span(trains, trainCount)) {
        const double quarter = train.number * depth / 4;
        if (quarter > pi / 2)
            continue;
        const double fading = squared(squared(1 + quarter * (1 + quarter * (0.5 + quarter / 6))));
        const SinCos phase = phaseOf(train, point, elapsed);
        const double speed = amplitudeFelt(train, floater) * train.frequency / fading;
        velocity += (train.direction * phase.sin - axes.y * phase.cos) * speed;
    }
    return convert<float>(velocity);
}

}  // namespace keel::detail

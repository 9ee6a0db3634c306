#include "soft/floating.hpp"

#include "dynamics/tuning.hpp"
#include "soft/immersion.hpp"
#include "soft/whole_body.hpp"

namespace keel::detail {
namespace {

/// m/s. An inflated body afloat stays awake while it bobs or rocks faster, since the rule for contacts would stop such
/// slow swings part of the way.
constexpr float restingBob = 0.003f;

/// kg/m: the water's density times the area that its surface cuts. This is right for a ball's cap, twice too much for
/// a box, and nothing for what is under; only damping and ballast depend on it.
float waterlineOf(const Immersion& wet) {
    return wet.displaced > 0 ? 2 * wet.displaced * (1 - wet.fraction) / wet.draught : 0;
}

/// kg that a sheet must seem to weigh in the coming step.
float steadyMassOf(Sheet& sheet, const StepSettings& settings) {
    const float gravity = length(settings.gravity);
    float waterSpeed = 0;
    float density = 0;
    for (const Bath& bath : sheet.scratch.baths) {
        waterSpeed = max(abs(dot(bath.axes.y, bath.velocity)) + abs(bath.swell.riseRate), waterSpeed);
        density = max(bath.density, density);
    }
    const float travel = (sheet.fastest + waterSpeed + gravity * settings.seconds) * settings.seconds;
    if (sheet.isInflated()) {
        const Immersion soon = immersionOfBody(sheet, sheet.bounds().center(), 0, travel);
        const float substep = settings.seconds / static_cast<float>(sheet.substeps);
        return max(tuning::leastMassShare * soon.displaced,
                   waterlineOf(soon) * gravity * squared(substep) / tuning::mostBobStiffness);
    }
    if (tuning::leastMassShare * density <= sheet.settings.density)
        return 0;
    const Float3 sinking = normalizedOr(settings.gravity, {}) * travel;
    float displaced = 0;
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node)
        displaced += immersionOfNode(sheet, node, sheet.positions[node].xyz + sinking, 0, 0).displaced *
                     sheet.fabric->areas[node];
    return tuning::leastMassShare * displaced;
}

void setBallast(Sheet& sheet, float ballast) {
    if (std::exchange(sheet.scratch.ballast, ballast) == ballast)
        return;
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node)
        sheet.positions[node].w = sheet.positions[node].w != 0 ? sheet.freeInverseMass(node) : 0;
}

/// The part of a velocity that is lost along a unit direction, and across it. Rates are in 1/s, and stop short of
/// reversing it within `seconds`. The result is in m/s².
Float3 slowing(const Float3& velocity, const Float3& direction, float along, float across, float seconds) {
    const Float3 part = direction * dot(direction, velocity);
    return part * -min(along, 1 / seconds) - (velocity - part) * min(across, 1 / seconds);
}

/// The push along `up` that damps bobbing at `rate`, so far as `already` leaves room in a substep of `seconds`.
Float3 calming(const Float3& velocity, const Immersion& wet, const Float3& up, float rate, float already,
               float seconds) {
    return up * ((wet.surfaceRate - dot(up, velocity)) * clamp(1 / seconds - already, 0.0f, rate));
}

/// Lift is found at where the node will be once it has acted, since cloth is thin enough to cross the surface in a
/// substep. Drag acts square to the cloth.
void floatCloth(const Sheet& sheet, const SoftPass& pass, const Float3& gravity, const Float3& fall) {
    const float perMass = 1 / sheet.areaDensity();
    const float seconds = pass.seconds;
    const float yield = length(gravity) * perMass * squared(seconds);
    const Float3 up = -normalizedOr(gravity, {});
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        const Float3 velocity = pass.velocities[node].xyz;
        const Float3 next = pass.positions[node].xyz + (velocity + fall * seconds) * seconds;
        const Immersion wet = immersionOfNode(sheet, node, next, pass.elapsed, yield);
        if (wet.fraction == 0 || pass.positions[node].w == 0)
            continue;
        const Float3 normal = fromApi(sheet.vertexNormals[sheet.fabric->vertexOf[node]]);
        const Float3 through = velocity - wet.flow;
        const float damping = wet.damping * wet.fraction;
        const float drag = wet.drag * wet.fraction * abs(dot(normal, through)) * perMass / 2;
        Float3& push = pass.pushes[node].xyz;
        push = fall + (push - fall) * (1 - wet.fraction) - gravity * (wet.displaced * perMass) +
               slowing(through, normal, damping + drag, damping, seconds);
        if (wet.fraction < 0.9999f) {
            const float bob =
                sqrt(length(gravity) * wet.displaced * perMass / (wet.fraction * sheet.settings.thickness));
            push += calming(velocity, wet, up, max(bob - tuning::fastestFreeBob, 0.0f), damping + drag, seconds);
        }
    }
}

/// The angular acceleration that a torque gives the skin, about its centre of mass.
Float3 turningOf(const Sheet& sheet, const Float3& center, const Float3& torque) {
    // Per area, and in units of the sheet's size, so that the determinant stays in range.
    const float unit = 1 / squared(sheet.fabric->size);
    Symmetric3<float> inertia{};
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        const auto [x, y, z] = sheet.positions[node].xyz - center;
        inertia = inertia + Symmetric3<float>{y * y + z * z, x * x + z * z, x * x + y * y, -x * y, -x * z, -y * z} *
                                sheet.fabric->areas[node];
    }
    return inverse(inertia * (unit / sheet.fabric->area)) * (torque * (unit / sheet.mass()));
}

/// Water acts on an inflated body as a whole, as it does on a rigid one, and so does not squeeze it.
void floatBody(Sheet& sheet, const SoftPass& pass, const SoftStep& step, const Float3& fall) {
    const MeanMotion whole = meanMotionOf(sheet, pass, *step.kernels);
    const Immersion wet = immersionOfBody(sheet, whole.center, pass.elapsed - pass.seconds, 0);
    if (wet.displaced <= 0)
        return;
    const Float3 gravity = step.settings.gravity;
    const float mass = sheet.mass();
    const float outline = sheet.fabric->area / 4;  // A convex body's mean shadow (Cauchy).
    const float density = wet.displaced / (wet.fraction * abs(sheet.fabric->volume));
    // From none for a body that could just reach the fastest free bob, to critical for one twice as quick.
    const float quickest = sqrt(density * length(gravity) * outline * sheet.scratch.ballast / mass);
    const float bobbing =
        2 * clamp(quickest / tuning::fastestFreeBob - 1, 0.0f, 1.0f) * sqrt(waterlineOf(wet) * length(gravity) / mass);

    const Float3 up = -normalizedOr(gravity, {});
    const Float3 through = whole.linear - wet.flow;
    const float rate = (wet.damping + wet.drag * outline * length(through) / (2 * mass)) * wet.fraction;
    const Float3 linear = slowing(through, up, rate, rate, pass.seconds) - gravity * (wet.displaced / mass) +
                          calming(whole.linear, wet, up, bobbing, rate, pass.seconds);
    const Float3 angular = turningOf(sheet, whole.center, cross(gravity, wet.moment)) +
                           slowing(whole.angular - wet.spin, up, rate, rate + bobbing, pass.seconds);
    step.kernels->addField(pass, {1 - wet.fraction, whole.center, linear + fall * wet.fraction, angular}, pass.pushes);

    const float swing = abs(dot(up, whole.linear)) + length(cross(up, whole.angular)) * sheet.fabric->size / 2;
    const bool afloat = wet.displaced * sheet.scratch.ballast > 0.9f * mass && !sheet.scratch.pinned;
    sheet.scratch.driven = sheet.scratch.driven || (afloat && swing > restingBob);
}

}  // namespace

void addBallast(const Sheets& sheets, const StepSettings& settings) {
    sheets.forEach([&](uint32_t, Sheet& sheet) {
        if (!sheet.scratch.baths.empty())
            setBallast(sheet, max(steadyMassOf(sheet, settings) / sheet.mass(), 1.0f));
    });
}

void dropBallast(const Sheets& sheets) {
    sheets.forEach([](uint32_t, Sheet& sheet) { setBallast(sheet, 1); });
}

void addWaterPushes(Sheet& sheet, const SoftPass& pass, const SoftStep& step, const Float3& fall) {
    if (sheet.isInflated())
        floatBody(sheet, pass, step, fall);
    else
        floatCloth(sheet, pass, step.settings.gravity, fall);
}

}  // namespace keel::detail

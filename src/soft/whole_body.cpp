#include "soft/whole_body.hpp"

#include "dynamics/sleep.hpp"
#include "dynamics/tuning.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {
namespace {

/// s. A body that has not sprung back by then has glanced off or come to rest.
constexpr float longestImpact = 0.5f;

}  // namespace

MeanMotion meanMotionOf(const Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels, bool ofCorrections) {
    const Float3 middle = sheet.bounds().center();
    const Moments sums = kernels.sumMoments(pass, middle, ofCorrections);
    // Per area, and in units of the sheet's size, so that the determinant stays in range.
    const float share = 1 / sheet.fabric->area;
    const float unit = 1 / squared(sheet.fabric->size);
    const Float3 c = sums.place * share;
    const Float3 linear = sums.linear * share;
    const Symmetric3<float> s =
        (sums.spread * share +
         Symmetric3<float>{c.x * c.x, c.y * c.y, c.z * c.z, c.x * c.y, c.x * c.z, c.y * c.z} * -1.0f) *
        unit;
    const float trace = (s.xx + s.yy + s.zz) * 1.00001f + 1e-10f;  // A sheet may be rolled up into a line.
    const Symmetric3<float> inertia{trace - s.xx, trace - s.yy, trace - s.zz, -s.xy, -s.xz, -s.yz};
    return {middle + c, linear, inverse(inertia) * ((sums.angular * share - cross(c, linear)) * unit)};
}

void solveGas(Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels) {
    const Node* gradients = sheet.scratch.gradients.data();
    const float outward = sheet.fabric->volume < 0 ? -1.0f / 6 : 1.0f / 6;
    const float rest = abs(sheet.fabric->volume);
    const float volume =
        kernels.sumNormals(pass, pass.positions[0].xyz, sheet.scratch.gradients.data()) * (6 * outward);
    float mobility = 1e-30f;
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node)
        mobility += pass.positions[node].w * lengthSquared(gradients[node].xyz * outward);
    const float push = clamp(sheet.settings.pressure * squared(pass.seconds), (rest - volume) / mobility,
                             (rest * (1 + soft_tuning::mostSwelling) - volume) / mobility);
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        Node* position = &pass.positions[node];
        storeFloat4(position, loadFloat4(position) + loadFloat4(&gradients[node]) * (position->w * push * outward));
    }
}

void correctSpin(Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels, float load) {
    const MeanMotion stray = meanMotionOf(sheet, pass, kernels, true);
    Float3 turn = stray.angular;
    if (load > 0) {
        // A hollow ball's inertia is ⅔ m r².
        const float most = 3 * sheet.settings.material.rollingResistance * load / (sheet.mass() * sheet.fabric->size);
        const Float3 rolled = meanMotionOf(sheet, pass, kernels).angular * pass.seconds;
        // Friction turns it again after this, so it is also drawn back to where it stuck, or it would creep.
        const Float3 wanted = rolled + sheet.rolled * 0.1f;
        const float share = min(most / max(length(wanted), 1e-20f), 1.0f);
        sheet.rolled = (sheet.rolled + rolled) * share;
        turn += wanted * share;
    } else {
        sheet.rolled = {};
    }
    // About the starts, whose centre this is, or a moving body would be pushed as well as turned.
    SoftPass atStart = pass;
    atStart.positions = pass.starts;
    kernels.addField(atStart, {1, stray.center, {}, -turn}, pass.positions);
}

void dampShape(Sheet& sheet, const SoftKernels& kernels, float seconds) {
    if (sheet.settings.damping == 0)
        return;
    const SoftPass pass = sheet.pass();
    const MeanMotion whole =
        sheet.scratch.pinned ? MeanMotion{{}, sheet.scratch.wholeVelocity, {}} : meanMotionOf(sheet, pass, kernels);
    const float keep = keptAfter(sheet.settings.damping * seconds);
    kernels.addField(pass, {keep, whole.center, whole.linear * (1 - keep), whole.angular * (1 - keep)},
                     pass.velocities);
}

void noteImpact(Sheet& sheet, const SoftKernels& kernels, float seconds) {
    if (sheet.impact.approach > 0 || sheet.scratch.layers[0].items.empty() || sheet.scratch.pinned ||
        !sheet.scratch.ties.empty())
        return;
    const Float3 velocity = meanMotionOf(sheet, sheet.pass(), kernels).linear;
    for (const NodeContact& contact : sheet.scratch.layers[0].items) {
        const float gap = dot(contact.normal, sheet.positions[contact.node].xyz) - contact.offset;
        const float surfaceSpeed = dot(contact.normal, contact.velocity);
        const float approach = surfaceSpeed - dot(contact.normal, velocity);
        if (gap < contact.approach * seconds &&
            min(approach, contact.approach) > max(sheet.impact.approach, tuning::minBounceSpeed))
            sheet.impact = {contact.normal, surfaceSpeed, approach, contact.restitution, -approach, 0};
    }
}

void finishImpact(Sheet& sheet, const SoftKernels& kernels, float seconds) {
    Impact& impact = sheet.impact;
    if (impact.approach == 0)
        return;
    const SoftPass pass = sheet.pass();
    const float speed = dot(impact.normal, meanMotionOf(sheet, pass, kernels).linear) - impact.surfaceSpeed;
    const bool sprungBack =
        speed > -0.05f * impact.approach && (speed <= impact.lastSpeed || groundOf(sheet, {}, seconds) == nullptr);
    impact.lastSpeed = speed;
    impact.age += seconds;
    if (sprungBack)
        kernels.addField(pass, {1, {}, impact.normal * (impact.restitution * impact.approach - speed), {}},
                         pass.velocities);
    if (sprungBack || impact.age > longestImpact)
        impact = {};
}

const NodeContact* groundOf(const Sheet& sheet, const Float3& gravity, float elapsed) {
    const NodeContact* ground = nullptr;
    for (const NodeContact& contact : sheet.scratch.layers[0].items) {
        const Float3 position = sheet.positions[contact.node].xyz - contact.velocity * elapsed;
        const bool touches = dot(contact.normal, position) - contact.offset < tuning::touchGap;
        if (touches && (ground == nullptr || dot(contact.normal - ground->normal, gravity) < 0))
            ground = &contact;
    }
    return ground;
}

void settleOnGround(Sheet& sheet, const SoftKernels& kernels, const StepSettings& settings) {
    const NodeContact* ground = groundOf(sheet, settings.gravity, settings.seconds);
    if (ground == nullptr || sheet.impact.approach > 0)
        return;
    const SoftPass pass = sheet.pass();
    const MeanMotion whole = meanMotionOf(sheet, pass, kernels);
    BodyMotion motion{};
    motion.angular = whole.angular;
    dampRocking(sheet.rocking, motion, sheet.fabric->size / 2, settings.seconds);
    const float bobbing = dot(ground->normal, whole.linear - ground->velocity);
    const float lost =
        abs(bobbing) < tuning::minBounceSpeed ? 1 - keptAfter(soft_tuning::settlingRate * settings.seconds) : 0;
    kernels.addField(pass, {1, whole.center, ground->normal * (-bobbing * lost), motion.angular - whole.angular},
                     pass.velocities);
}

}  // namespace keel::detail

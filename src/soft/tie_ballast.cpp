#include "soft/tie_ballast.hpp"

#include "soft/tuning.hpp"

namespace keel::detail {

bool TieBallast::reserve(std::span<Sheet* const> sheets) {
    size_t count = 0;
    for (const Sheet* sheet : sheets)
        count += sheet->scratch.ties.size();
    return unballasted_.reserve(count);
}

void TieBallast::add(std::span<Sheet* const> sheets, Bodies& bodies) {
    for (const Sheet* sheet : sheets) {
        for (const Tie& tie : sheet->scratch.ties)
            add(*sheet, tie, bodies);
    }
}

void TieBallast::add(const Sheet& sheet, const Tie& tie, Bodies& bodies) {
    BodyDynamics& dynamics = bodies.dynamics[tie.body];
    BodyMotion& motion = bodies.motions[tie.body];
    const Rotation axes = motion.rotation * dynamics.principalAxes;
    const Float3 arm = unrotate(axes, tie.arm);
    const float mass = soft_tuning::tieBallast / sheet.positions[tie.node].w;
    const Float3 least = (splat(lengthSquared(arm)) - multiply(arm, arm)) * mass;
    const Float3 growth = max(multiply(least, dynamics.inverseInertia), splat(1.0f));
    unballasted_.push({tie.body, dynamics.inverseInertia});
    dynamics.tied = 1;
    if (growth == splat(1.0f))
        return;

    // Spin that the vertex does not share keeps its momentum as the inertia grows, or it would be a flywheel's.
    const Float3 passing = unrotate(axes, sheet.velocities[tie.node].xyz - motion.linear);
    const Float3 shared = cross(arm, passing) / lengthSquared(arm);
    Float3 spin = unrotate(axes, motion.angular);
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const float kept = clamp(shared[axis], min(spin[axis], 0.0f), max(spin[axis], 0.0f));
        spin[axis] = kept + (spin[axis] - kept) / growth[axis];
        dynamics.inverseInertia[axis] /= growth[axis];
    }
    motion.angular = multiply(rotate(axes, spin), dynamics.freeToTurn);
}

void TieBallast::drop(Bodies& bodies) {
    while (!unballasted_.empty()) {
        const Unballasted last = unballasted_.pop();
        bodies.dynamics[last.body].inverseInertia = last.inverseInertia;
        bodies.dynamics[last.body].tied = 0;
    }
}

}  // namespace keel::detail

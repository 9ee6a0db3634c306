// The constants that decide how bodies behave. Changing one changes results.
#pragma once

#include <cstdint>

namespace keel::detail::tuning {

/// m. Surfaces this near already have contact points, which act only if the gap would close.
inline constexpr float contactMargin = 0.02f;
/// m. Bodies begin to touch within the first gap, and go on touching until the second.
inline constexpr float touchGap = 0.001f;
inline constexpr float partGap = 0.005f;

/// An overlap is pushed out as by a damped spring, whose frequency is this share of the substep rate. With two passes
/// a substep, the slow modes of a stack grow above 0.225, and a stiffer spring jitters.
inline constexpr float contactFrequency = 0.2f;
/// Against a static body the effective mass is twice as great, so a lower frequency is as stiff.
inline constexpr float staticContactFrequency = 0.16f;
inline constexpr float contactDampingRatio = 1.5f;
/// m/s. An overlap is pushed out no faster.
inline constexpr float maxPushSpeed = 3;
/// m/s. The stiffer contacts of an island that takes extra substeps are for bearing loads. Above this speed, they push
/// an overlap out no faster than the world's own would, since relaxing cannot take back all of a push.
inline constexpr float stiffPushSpeed = 0.3f;
/// An overlap is left as it is where locks leave a push less than this share of its effect. To push it out would lever
/// the body sideways at over ten times the speed.
inline constexpr float leastPushResponse = 0.01f;
/// rad. A contact's arms are turned ahead by no more than this, since the turn is taken to first order.
inline constexpr float mostLeadAngle = 0.1f;
/// m/s. A slower approach does not bounce, so that bouncing ends.
inline constexpr float minBounceSpeed = 1;
/// m/s. Surfaces that slip more slowly have their static friction.
inline constexpr float slipSpeed = 0.01f;
/// m/s. A slower approach is not a hit.
inline constexpr float minHitSpeed = 0.5f;
/// A patch that is met at over `slamSpeed` m/s has its points swept `slamSweeps` more times in each pass. For a face,
/// which one sweep solves worst, `faceSlamSpeed` is enough. So is starting a step `faceSlamDepth` m deep with no
/// impulses, as a blow leaves it: one sweep cannot take back all of the push.
inline constexpr float slamSpeed = 10;
inline constexpr float faceSlamSpeed = 2;
inline constexpr float faceSlamDepth = 0.001f;
inline constexpr uint32_t slamSweeps = 6;

/// A body may call for more substeps if its island holds a machine (a body, or bodies tied by joints) of `heavyRatio`
/// times its mass, and of `heavyMachineRatio` times that of its own machine: a car does not crush its own wheels.
inline constexpr float heavyRatio = 16;
inline constexpr float heavyMachineRatio = 4;
/// At this many times a body's mass, its own machine counts too.
inline constexpr float crushingRatio = 200;
/// Under that machine's weight, its contacts yield no more than `mostSag` metres, nor `mostSagShare` of its thickness.
inline constexpr float mostSag = 0.0015f;
inline constexpr float mostSagShare = 0.02f;
/// m/s². In weaker gravity the weight is reckoned at this, so that it still covers a shove.
inline constexpr float leastBorneGravity = 9.81f;
/// Under that machine's impact, each would yield this share of its thickness if it did not relax.
inline constexpr float mostCrushShare = 0.015f;
/// It takes this many times the substeps that the weight needs, and spends the surplus on damping.
inline constexpr float dampingSurplus = 2;
/// 1/s. How fast such contacts relax: about twice the angular frequency of a weight that sags by `mostSag` at each of
/// two.
inline constexpr float yieldRate = 100;
/// A tower is at least this many times as tall as any of its bodies lies to the side of the highest.
inline constexpr float towerSlenderness = 4;
inline constexpr uint32_t fewestTowerBodies = 4;
/// It gets this many times the stiffness at which it would buckle.
inline constexpr float towerSafety = 2;
/// An island keeps its substeps until it has needed less than this share of them for `effortHold` seconds.
inline constexpr float effortKeepShare = 0.7f;
inline constexpr float effortHold = 0.25f;
/// An island's added substeps, times its patches, bodies and joints, come to no more than this.
inline constexpr uint32_t mostExtraWork = 1U << 16;

/// The share of a joint's error that is taken back in a substep, at no more than `maxJointCorrection` m/s or rad/s.
inline constexpr float jointCorrection = 1;
inline constexpr float maxJointCorrection = 3;
/// The same in a loop, which near a dead point moves its bodies up to 50 times as fast, and cannot take that back.
inline constexpr float maxLoopCorrection = 0.1f;
/// m or rad. A loop with a larger error may be one that cannot close, and waits for the end of the step.
inline constexpr float mostLoopError = 0.01f;
/// The same for the solve that ends a step. It gives no velocity, and so can take larger errors, such as a teleport's.
inline constexpr float maxJointProjection = 100;
/// rad. If that solve turns a body further, it is made once more from the new pose.
inline constexpr float linearTurn = 0.1f;
/// m/s or rad/s. A step may end past a limit by what this covers in a substep, which spares a factorisation.
inline constexpr float limitSlack = 0.2f;
/// A joint row's compliance, as a share of its response. In a tree it only keeps pivots clear of rounding; in a loop,
/// or with axis locks, it bounds the forces between rows that contradict each other.
inline constexpr float treeSoftness = 2e-7f;
inline constexpr float loopSoftness = 1e-4f;
/// A net that is solved joint by joint must be springs to be stable: these make a quarter of the substep rate, with a
/// damping ratio of 2.
inline constexpr float netSoftness = 0.114f;
inline constexpr float netCorrection = 0.28f;

/// A body or a sheet moves as if it weighed at least this share of the water that it displaces, so lift gives it 10 g
/// at most.
inline constexpr float leastMassShare = 0.1f;
/// Ballast keeps (ωh)² under this, for what can bob at ω rad/s and a substep of h seconds.
inline constexpr float mostBobStiffness = 0.25f;
/// What can bob faster than this, in rad/s, is small or light enough that its ripples would soon stop it, and few
/// substeps see it cross the surface. So its bobbing is damped, whatever the water's damping.
inline constexpr float fastestFreeBob = 24;

/// An island sleeps when, for `sleepDelay` seconds, no point of it has strayed `sleepDistance` metres (less for a small
/// body) or moved faster than `sleepSpeed` m/s. Judging by distance lets a body that only trembles sleep, and keeps
/// one that creeps awake.
inline constexpr float sleepDelay = 0.3f;
inline constexpr float sleepDistance = 0.015f;
inline constexpr float sleepSpeed = 0.25f;
/// A body that has accelerated one way at more than this, in m/s², for `longestPush` seconds is being pushed, and stays
/// awake however slow it is: a pendulum does not sleep at the top of its swing.
inline constexpr float sleepAcceleration = 0.005f;
inline constexpr float longestPush = 0.2f;

/// A body that may sleep, and that is in contact, counts as rocking while its rim moves between these speeds, in m/s,
/// for `longestSwing` seconds after each time that it turns back. Its spin then decays at `rockingDamping` a second.
inline constexpr float leastRockingSpeed = 0.005f;
inline constexpr float mostRockingSpeed = 0.5f;
inline constexpr float longestSwing = 1;
inline constexpr float rockingDamping = 12;

}  // namespace keel::detail::tuning

// From the patches' stored state to bundles and back, in lanes.
#pragma once

#include "core/pipeline.hpp"
#include "dynamics/solver/hard_impact.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {

template <class F>
class ContactPreparation {
public:
    static void prepare(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t i = begin; i < end; ++i) {
            if (i + 2 < group.contactBundleCount)
                prefetchLinks(group, i + 2);
            if (i + 1 < group.contactBundleCount)
                prefetchSources(group, i + 1);
            const ContactSources<F> sources(group, i);
            ContactBundle<F>& c = contactBundles<F>(group)[i];
            findBodies(c, group, sources, group.contactLanes + i * width);
            if (c.anchored)
                prepareBundle<true>(c, group, sources);
            else
                prepareBundle<false>(c, group, sources);
        }
    }

    /// Asks for what `store` will write.
    static KEEL_INLINE void prefetchResults(const Group& group, uint32_t bundle) {
        if (bundle + 1 < group.contactBundleCount)
            prefetchLinks(group, bundle + 1);
        for (uint32_t lane = 0; lane < width; ++lane) {
            const Patch& patch = group.patches[linkOf(group, bundle, lane).patch];
            prefetch(&patch.normalImpulses);
            prefetch(&patch.frictionImpulse);
        }
    }

    /// Keeps a bundle's impulses for the next step, and notes the patches that began or ceased to touch.
    static KEEL_INLINE void store(ContactBundle<F>& c, const Group& group, uint32_t bundle) {
        if (c.slams) [[unlikely]]
            forgetSlams(c);
        const ContactSources<F> sources(group, bundle);
        F impulses[maxManifoldPoints] = {F(0), F(0), F(0), F(0)};
        F gap(huge);
        for (uint32_t i = 0; i < c.pointCount; ++i) {
            impulses[i] = c.points[i].impulse;
            gap = min(gap, c.points[i].separation);
        }
        const auto inWorld = [&](const Vector2<F>& v) KEEL_INLINE_LAMBDA { return c.frame.y * v.y + c.frame.z * v.z; };
        sources.scatter(group, &PatchState::normalImpulses, {impulses[0], impulses[1], impulses[2]}, impulses[3]);
        sources.scatter(group, &PatchState::frictionImpulse, inWorld(c.slide.impulse), c.twistImpulse);
        if (c.rolls)
            sources.scatter(group, &PatchState::rollingImpulse, inWorld(c.roll.impulse), F(0));
        sources.report(group, c.stepImpulse, c.approachSpeed);

        // The last pass may be the first to push, across what is left of a gap.
        const auto pushed = either(c.peakPush > F(0), isHit(c.stepImpulse, c.approachSpeed));
        const uint32_t begins = laneBits(either(pushed, gap < F(tuning::touchGap)));
        const uint32_t lasts = laneBits(gap < F(tuning::partGap));
        for (uint32_t lane = 0; lane < width; ++lane) {
            Link& link = *sources.links[lane];
            const bool touching = ((begins | (link.touching ? lasts : 0)) >> lane & 1) != 0;
            if (touching != link.touching) {
                link.touching = touching;
                link.recount = true;
            }
        }
    }

private:
    static constexpr uint32_t width = Lanes<F>::width;

    /// A blow that lands in the last substep is no guess at the next step's load, which would have to take it back.
    static void forgetSlams(ContactBundle<F>& c) {
        const auto slams = both(slamming(c), c.approachSpeed > F(tuning::faceSlamSpeed));
        for (uint32_t i = 0; i < c.pointCount; ++i)
            c.points[i].impulse = select(slams, F(0), c.points[i].impulse);
        for (F* impulse : {&c.slide.impulse.y, &c.slide.impulse.z, &c.twistImpulse})
            *impulse = select(slams, F(0), *impulse);
    }

    static KEEL_INLINE const Link& linkOf(const Group& group, uint32_t bundle, uint32_t lane) {
        return group.links[group.contactLanes[bundle * width + lane].link];
    }

    static KEEL_INLINE void prefetchLinks(const Group& group, uint32_t bundle) {
        for (uint32_t lane = 0; lane < width; ++lane)
            prefetch(&linkOf(group, bundle, lane));
    }

    static KEEL_INLINE void prefetchSources(const Group& group, uint32_t bundle) {
        for (uint32_t lane = 0; lane < width; ++lane) {
            const Link& link = linkOf(group, bundle, lane);
            prefetchWhole(group.patches[link.patch]);
            if (!group.bodiesAreFar)
                continue;
            prefetchBody(group, link.b);
            if (link.typeOfA == BodyType::Dynamic)
                prefetchBody(group, link.a);
        }
    }

    static KEEL_INLINE void prefetchBody(const Group& group, uint32_t slot) {
        const uint32_t index = group.placeOf[slot] - group.firstPlace;
        prefetch(&group.motions[slot]);
        prefetch(&group.bodies[index]);
        prefetch(&group.masses[index].inertiaDiagonal);
    }

    /// A bundle has one colour.
    static KEEL_INLINE void findBodies(ContactBundle<F>& c, const Group& group, const ContactSources<F>& sources,
                                       const ContactLane* lanes) {
        c.pointCount = 0;
        c.anchored = sources.links[0]->typeOfA == BodyType::Static && lanes[0].ghost == none;
        for (uint32_t lane = 0; lane < width; ++lane) {
            c.pointCount = max<uint32_t>(c.pointCount, sources.links[lane]->pointCount);
            c.b.index[lane] = group.placeOf[sources.slotsB[lane]] - group.firstPlace;
            if (!c.anchored)
                c.a.index[lane] = lanes[lane].ghost != none ? lanes[lane].ghost
                                                            : group.placeOf[sources.slotsA[lane]] - group.firstPlace;
        }
    }

    template <bool Anchored>
    static KEEL_INLINE void prepareBundle(ContactBundle<F>& c, const Group& group, const ContactSources<F>& sources) {
        const Quaternion<F> rotationA = gatherStartRotation<F>(group.motions, sources.slotsA);
        const auto [localNormal, radius] = sources.gather(group, &PatchState::normal);
        const Vector3<F> normal = rotate(rotationA, localNormal);
        const Vector3<F> tangent = perpendicular(normal);
        c.frame = {normal, tangent, cross(normal, tangent)};

        const Vector3<F> between = Lanes<F>::differences(
            [&](uint32_t lane) KEEL_INLINE_LAMBDA { return &group.motions[sources.slotsB[lane]].center; },
            [&](uint32_t lane) KEEL_INLINE_LAMBDA { return &group.motions[sources.slotsA[lane]].center; });
        const auto [material, pointCount] = sources.gather(group, &PatchState::friction);
        // The rows hold for the whole step, so their arms are those of its middle. With the arms of its start, torques
        // would lag behind the motion, and feed any rocking.
        const Spatial<F> velocityB = gatherStartVelocity<F>(group.motions, sources.slotsB);
        const F lag =
            group.substep.lag / max(length(velocityB.angular) * F(group.substep.lag / tuning::mostLeadAngle), F(1));
        c.b.arm =
            placePoints(c, group, sources, velocityB.angular * lag, dot(normal, between), pointCount) - normal * radius;
        c.b.mobility = gatherMobility<F>(group.masses, c.b.index);
        BodyPair<F, Anchored> start{{}, velocityB};
        if constexpr (!Anchored) {
            start.a = gatherStartVelocity<F>(group.motions, sources.slotsA);
            c.a.arm = between + (velocityB.linear - start.a.linear) * lag + c.b.arm;
            c.a.mobility = gatherMobility<F>(group.masses, c.a.index);
        }
        c.approachSpeed = fastestApproach(c, NormalPart<F>::of(start.relative(c)));
        HardImpact<F, Anchored>::adjust(c, group, sources, start, between);

        c.friction = material.x;
        c.bounces = laneBits(material.y > F(0)) != 0;
        c.rollingArm = material.z;
        c.rolls = laneBits(material.z > F(0)) != 0;
        const auto [surfaceVelocity, give] = sources.gather(group, &PatchState::surfaceVelocity);
        c.surfaceVelocity = tangential(transposeTimes(c.frame, rotate(rotationA, surfaceVelocity)));
        findResponse<Anchored>(c, pointCount);
        c.yields = laneBits(give > F(0)) != 0;
        if (c.yields)
            beginYielding(c, give, group.substep.seconds);
        c.peakPush = c.stepImpulse = F(0);

        if (sources.anyDisabled())
            switchOff(c, group, sources);
        BodyPair<F, Anchored>::velocities(c, group.bodies).apply(c, loadImpulses(c, group, sources), group.bodies);
        c.freshOverlap = c.pointCount > 2 ? freshOverlapOf(c) : F(0);  // Only faces are jolted.
        c.slams = laneBits(slamming(c)) != 0;
    }

    static KEEL_INLINE F freshOverlapOf(const ContactBundle<F>& c) {
        F largest(0);
        F gap(huge);
        for (uint32_t i = 0; i < c.pointCount; ++i) {
            largest = max(largest, c.points[i].impulse);
            gap = min(gap, c.points[i].separation);
        }
        return select(largest > F(0), F(0), -gap);
    }

    /// The less of an overlap is felt, the stiffer the spring that is to be damped, and the faster it must yield.
    static KEEL_INLINE void beginYielding(ContactBundle<F>& c, F give, float seconds) {
        c.give = give;
        for (F& overlooked : c.overlooked)
            overlooked = F(0);
        yield(c, F(1));
        c.yieldShare = min(F(tuning::yieldRate * seconds) / sqrt(F(1) - give), F(1));
    }

    /// A disabled patch forgets its impulses, and is given a gap that nothing can close.
    static void switchOff(ContactBundle<F>& c, const Group& group, const ContactSources<F>& sources) {
        constexpr float beyondReach = 1e9f;
        float gaps[width];
        for (uint32_t lane = 0; lane < width; ++lane)
            gaps[lane] = sources.links[lane]->disabled ? beyondReach : -huge;
        for (uint32_t i = 0; i < c.pointCount; ++i)
            c.points[i].separation = c.points[i].startSeparation = max(c.points[i].separation, Lanes<F>::load(gaps));
        for (uint32_t lane = 0; lane < width; ++lane) {
            if (sources.links[lane]->disabled)
                group.patches[sources.patches[lane]].scaleImpulses(0);
            sources.links[lane]->disabled = false;
        }
    }

    /// Works out the points' separations and levers. Returns the patch's centre on B's core, from B's centre.
    /// `height` is that of B's centre above A's, along the normal, and `lead` the turn that B's arms are given.
    static KEEL_INLINE Vector3<F> placePoints(ContactBundle<F>& c, const Group& group, const ContactSources<F>& sources,
                                              const Vector3<F>& lead, F height, F pointCount) {
        const Matrix3<F> rotationB = toMatrix(gatherStartRotation<F>(group.motions, sources.slotsB));
        Vector3<F> anchors[maxManifoldPoints];
        F deepest(huge);
        for (uint32_t i = 0; i < c.pointCount; ++i) {
            const auto [anchor, level] = Lanes<F>::gather(
                [&](uint32_t lane) KEEL_INLINE_LAMBDA { return &group.patches[sources.patches[lane]].points[i]; });
            anchors[i] = rotationB * anchor;
            c.points[i].separation = c.points[i].startSeparation = (height - level) + dot(c.frame.x, anchors[i]);
            deepest = min(deepest, c.points[i].separation);
            anchors[i] += cross(lead, anchors[i]);
        }

        // Friction acts at the centre, so a point that is clear of the surface counts for less.
        Vector3<F> sum = splat(F(0));
        F weights(0);
        for (uint32_t i = 0; i < c.pointCount; ++i) {
            const F clearance = c.points[i].separation - max(deepest, F(0));
            const F closeness = min(max(F(1) - clearance * F(2 / tuning::contactMargin), F(0)), F(1));
            const F weight = select(isPoint(i, pointCount), closeness, F(0));
            sum += anchors[i] * weight;
            weights = weights + weight;
        }
        const Vector3<F> center = sum * (F(1) / weights);

        for (uint32_t i = 0; i < c.pointCount; ++i) {
            const Vector3<F> offset = anchors[i] - center;
            c.points[i].lever = {dot(offset, c.frame.z), -dot(offset, c.frame.y)};
            c.points[i].distance = sqrt(dot(c.points[i].lever, c.points[i].lever));
        }
        return center;
    }

    static KEEL_INLINE auto isPoint(uint32_t index, F pointCount) { return F(static_cast<float>(index)) < pointCount; }

    /// One body's share in the response to a linear impulse at the patch's centre, in the world's frame.
    static KEEL_INLINE Spatial<F> responseOf(const ContactSide<F>& side, const Vector3<F>& impulse) {
        const Vector3<F> angular = side.mobility.angular * cross(side.arm, impulse);
        return {multiply(side.mobility.linear, impulse) + cross(angular, side.arm), angular};
    }

    template <bool Anchored>
    static KEEL_INLINE Spatial<F> responseAlong(const ContactBundle<F>& c, const Vector3<F>& axis) {
        Spatial<F> response = responseOf(c.b, axis);
        if constexpr (!Anchored)
            response = response + responseOf(c.a, axis);
        return {transposeTimes(c.frame, response.linear), transposeTimes(c.frame, response.angular)};
    }

    template <bool Anchored>
    static KEEL_INLINE void findResponse(ContactBundle<F>& c, F pointCount) {
        const Spatial<F> x = responseAlong<Anchored>(c, c.frame.x);
        const Spatial<F> y = responseAlong<Anchored>(c, c.frame.y);
        const Spatial<F> z = responseAlong<Anchored>(c, c.frame.z);
        c.pushResponse = x.linear.x;
        c.pushToSlide = tangential(x.linear);
        c.turnResponse = {x.angular, y.angular, z.angular};
        invert(c.slide, y.linear.y, y.linear.z, z.linear.z);

        Symmetric3<F> w = c.b.mobility.angular;
        if constexpr (!Anchored)
            w = w + c.a.mobility.angular;
        const Matrix3<F> turned{w * c.frame.x, w * c.frame.y, w * c.frame.z};
        c.spinResponse = {dot(c.frame.x, turned.x), dot(c.frame.y, turned.y), dot(c.frame.z, turned.z),
                          dot(c.frame.x, turned.y), dot(c.frame.x, turned.z), dot(c.frame.y, turned.z)};
        const Symmetric3<F>& spin = c.spinResponse;
        c.twistMass = massFor(spin.xx, spin.yy + spin.zz);
        if (c.rolls)
            invert(c.roll, spin.yy, spin.yz, spin.zz);

        const F sideways = y.linear.y + z.linear.z;
        const F freest = maxComponent(Anchored ? c.b.mobility.linear : c.a.mobility.linear + c.b.mobility.linear);
        for (uint32_t i = 0; i < c.pointCount; ++i) {
            PointRow<F>& point = c.points[i];
            const F response = responseAt(c, point).at(point);
            point.mass = select(isPoint(i, pointCount), massFor(response, sideways), F(0));
            const F deepest = select(response < freest * F(tuning::leastPushResponse), F(0), F(-huge));
            point.separation = point.startSeparation = max(point.separation, deepest);
        }
    }

    /// A row that locks leave no response, next to that of the `others`, has nothing to do.
    static KEEL_INLINE F massFor(F response, F others) {
        return select(response > others * F(1e-6f), F(1) / response, F(0));
    }

    /// Works on the matrix scaled to unit trace, which cannot overflow. Locks may make it singular, so it is padded.
    static KEEL_INLINE void invert(DiscRows<F>& rows, F yy, F yz, F zz) {
        const F scale = select(yy + zz > F(1e-30f), F(1) / (yy + zz), F(0));
        const F a = yy * scale + F(1e-5f);
        const F b = yz * scale;
        const F d = zz * scale + F(1e-5f);
        const F inverse = scale / max(a * d - b * b, F(1e-6f));
        rows.massYY = d * inverse;
        rows.massYZ = -b * inverse;
        rows.massZZ = a * inverse;
        rows.leastMass = scale / (F(0.5f) + sqrt(squared((a - d) * F(0.5f)) + b * b));
    }

    /// Returns their sum, in the world's frame.
    static KEEL_INLINE Spatial<F> loadImpulses(ContactBundle<F>& c, const Group& group,
                                               const ContactSources<F>& sources) {
        const Quad<F> stored = sources.gather(group, &PatchState::normalImpulses);
        const F impulses[maxManifoldPoints] = {stored.xyz.x, stored.xyz.y, stored.xyz.z, stored.w};
        NormalPart<F> sum = NormalPart<F>::zero();
        for (uint32_t i = 0; i < c.pointCount; ++i) {
            c.points[i].impulse = impulses[i];
            sum.addPush(c.points[i], impulses[i]);
        }
        const auto [friction, twist] = sources.gather(group, &PatchState::frictionImpulse);
        c.slide.impulse = tangential(transposeTimes(c.frame, friction));
        c.twistImpulse = twist;
        if (c.rolls) {
            c.roll.impulse =
                tangential(transposeTimes(c.frame, sources.gather(group, &PatchState::rollingImpulse).xyz));
            sum.tilt = sum.tilt + c.roll.impulse;
        }
        return {c.frame * Vector3<F>{sum.push, c.slide.impulse.y, c.slide.impulse.z},
                c.frame * Vector3<F>{twist, sum.tilt.y, sum.tilt.z}};
    }
};

}  // namespace keel::detail

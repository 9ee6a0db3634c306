// Nodes against what does not yield, in lanes.
#pragma once

#include "soft/node_lanes.hpp"
#include "soft/tuning.hpp"

#include <bit>

namespace keel::detail {

template <class F>
class BarrierKernels {
public:
    static uint32_t meetPlainly(const SoftPass& pass, const PlainSurface& surface, uint32_t first, uint32_t end,
                                NodeContact* contacts) {
        const F margin(soft_tuning::contactMargin);
        uint32_t count = 0;
        for (uint32_t next = first; next < end; next += width) {
            // The last bundle of a sheet steps back, to stay within its arrays.
            const uint32_t base = min(next, blockSize * pass.blockCount - width);
            const uint32_t own = ((1U << min(end - next, width)) - 1) << (next - base);
            const auto [position, inverseMass] = gatherNodes<F>(pass.positions + base, Consecutive{0});
            const Vector3<F> velocity = gatherNodes<F>(pass.velocities + base, Consecutive{0}).xyz;
            const auto [normal, distance] = probe(surface, position);
            const F gap = distance - F(surface.clearance);
            const F approach = dot(normal, surface.outline.at(position) - velocity);
            const F closing = approach * F(pass.seconds);
            const uint32_t hits = own & laneBits(both(gap - max(closing, F(0)) < margin, inverseMass > F(0)));
            if (hits == 0)
                continue;
            if (surface.round && (hits & laneBits(closing >= max(gap, margin * F(0.5f)))) != 0)
                return none;
            const Vector3<F> belt = convert<F>(surface.belt);
            const Vector3<F> foot = position - normal * distance;
            const Vector3<F> carried = (belt - normal * dot(normal, belt)) + surface.motion.at(foot);
            NodeContact found[width];
            write(found, &Barrier::normal, {normal, dot(normal, foot) + F(surface.clearance)});
            write(found, &Barrier::velocity, {carried, F(surface.friction)});
            write(found, &Barrier::overlap, {{max(-gap, F(0)), F(surface.restitution), approach}, F(0)});
            for (uint32_t rest = hits; rest != 0; rest &= rest - 1) {
                const auto lane = static_cast<uint32_t>(std::countr_zero(rest));
                contacts[count] = found[lane];
                contacts[count++].node = base + lane;
            }
        }
        return count;
    }

    static void solve(const SoftPass& shared, const NodeContact* contacts, uint32_t count) {
        const SoftPass pass = shared;  // No write to a node can change a copy, so it stays in registers.
        NodeContact last[width];
        for (uint32_t first = 0; first < count; first += width) {
            const bool whole = first + width <= count;
            for (uint32_t lane = 0; !whole && lane < width; ++lane)
                last[lane] = contacts[min(first + lane, count - 1)];
            solveBundle(pass, whole ? contacts + first : last);
        }
    }

private:
    static constexpr uint32_t width = Lanes<F>::width;

    struct NodesOf {
        const NodeContact* contacts;

        KEEL_INLINE uint32_t operator[](uint32_t lane) const { return contacts[lane].node; }
    };

    /// The normal, and the distance along it.
    static KEEL_INLINE Quad<F> probe(const PlainSurface& surface, const Vector3<F>& position) {
        const Vector3<F> axis = convert<F>(surface.axis);
        const Vector3<F> offset = position - convert<F>(surface.point);
        if (!surface.round)
            return {axis, dot(axis, offset)};
        const Vector3<F> away =
            offset - axis * min(max(dot(axis, offset), F(-surface.halfLength)), F(surface.halfLength));
        const F size = length(away);
        return {select(size > F(1e-12f), away * (F(1) / size), axis), size - F(surface.radius)};
    }

    /// To four floats of each contact, from `field` on.
    template <class Field>
    static KEEL_INLINE void write(NodeContact* contacts, Field Barrier::*field, const Quad<F>& values) {
        Lanes<F>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &(contacts[lane].*field); }, values);
    }

    static KEEL_INLINE void solveBundle(const SoftPass& pass, const NodeContact* contacts) {
        const auto read = [&](auto field) KEEL_INLINE_LAMBDA {
            return Lanes<F>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &(contacts[lane].*field); });
        };
        const NodesOf nodes{contacts};
        const F elapsed(pass.elapsed);
        const auto [normal, offset] = read(&Barrier::normal);
        const auto [velocity, friction] = read(&Barrier::velocity);
        const F overlap = read(&Barrier::overlap).xyz.x;
        const auto [position, inverseMass] = gatherNodes<F>(pass.positions, nodes);
        const F allowed = max(overlap - elapsed * F(soft_tuning::pushSpeed), F(0));
        const F inside = (offset - allowed) - dot(normal, position - velocity * elapsed);
        if (laneBits(inside > F(0)) == 0)
            return;
        const Vector3<F> moved = (position - gatherNodes<F>(pass.starts, nodes).xyz) - velocity * F(pass.seconds);
        const F depth = min(inside, F(soft_tuning::pushSpeed * pass.seconds) - dot(normal, moved));
        const Vector3<F> slip = moved - normal * dot(normal, moved);
        const F held = min(friction * depth / max(length(slip), F(1e-20f)), F(1));
        const Vector3<F> corrected = position + (normal * depth - slip * held);
        scatterNodes(pass.positions, nodes, Quad<F>{select(depth > F(0), corrected, position), inverseMass});
    }
};

}  // namespace keel::detail

// What is done to each node on its own, in lanes.
#pragma once

#include "soft/node_lanes.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {

template <class F>
struct NodeKernels {
    static constexpr uint32_t width = Lanes<F>::width;

    /// For work that treats every float of a node alike, and so transposes none.
    struct Floats {
        KEEL_INLINE explicit Floats(const SoftPass& pass)
            : positions(reinterpret_cast<float*>(pass.positions)), starts(reinterpret_cast<float*>(pass.starts)),
              velocities(reinterpret_cast<float*>(pass.velocities)), pushes(reinterpret_cast<float*>(pass.pushes)) {}

        KEEL_INLINE F predicted(uint32_t i, F seconds) const {
            return Lanes<F>::load(starts + i) + Lanes<F>::load(velocities + i) * seconds;
        }

        float* positions;
        float* starts;
        float* velocities;
        float* pushes;
    };

    /// Velocity takes only the correction, not the whole move, and so loses nothing to the rounding of positions.
    static void advance(const SoftPass& pass, bool settle, bool move, uint32_t begin, uint32_t end) {
        const F seconds(pass.seconds);
        const F rate(1 / pass.seconds);
        const Floats all(pass);
        for (uint32_t i = 4 * blockSize * begin; i < 4 * blockSize * end; i += width) {
            const F position = Lanes<F>::load(all.positions + i);
            F velocity = Lanes<F>::load(all.velocities + i);
            if (settle)
                velocity = velocity + (position - all.predicted(i, seconds)) * rate;
            if (move) {
                velocity = velocity + Lanes<F>::load(all.pushes + i) * seconds;
                Lanes<F>::store(all.starts + i, position);
                Lanes<F>::store(all.positions + i, position + velocity * seconds);
            }
            Lanes<F>::store(all.velocities + i, velocity);
        }
    }

    static void predict(const SoftPass& pass) {
        const Floats all(pass);
        const F seconds(pass.seconds);
        for (uint32_t i = 0; i < 4 * blockSize * pass.blockCount; i += width)
            Lanes<F>::store(all.positions + i, all.predicted(i, seconds));
    }

    static void holdCorrections(const SoftPass& pass) {
        const Floats all(pass);
        const F seconds(pass.seconds);
        const F scale(1 / squared(pass.seconds));
        for (uint32_t i = 0; i < 4 * blockSize * pass.blockCount; i += width) {
            const F correction = Lanes<F>::load(all.positions + i) - all.predicted(i, seconds);
            Lanes<F>::store(all.pushes + i, Lanes<F>::load(all.pushes + i) + correction * scale);
        }
    }

    static void applyForces(const SoftPass& pass, const Float3& gravity, uint32_t begin, uint32_t end) {
        for (uint32_t node = blockSize * begin; node < blockSize * end; node += width) {
            const Consecutive index{node};
            const F inverseMass = gatherNodes<F>(pass.positions, index).w;
            const auto [force, area] = gatherNodes<F>(pass.pushes, index);
            const F mostArea = Lanes<F>::load(pass.fabric->areas.data() + node) * F(soft_tuning::mostBlownArea);
            const F share = min(mostArea / max(area, F(1e-30f)), F(1));
            const Vector3<F> push = force * (inverseMass * share) + convert<F>(gravity);
            scatterNodes(pass.pushes, index, Quad<F>{select(inverseMass > F(0), push, splat(F(0))), F(0)});
        }
    }

    /// A pin is found from where it started, since another worker may be writing its position back.
    static void solveTethers(const SoftPass& pass, uint32_t begin, uint32_t end) {
        const F mostPull(soft_tuning::mostTetherPull * squared(pass.seconds));
        for (uint32_t node = blockSize * begin; node < blockSize * end; node += width) {
            const TetherBlock& block = pass.tethers[node / blockSize];
            const uint16_t* pins = block.pin + node % blockSize;
            const Quad<F> start = gatherNodes<F>(pass.starts, pins);
            const Vector3<F> pin = start.xyz + gatherNodes<F>(pass.velocities, pins).xyz * F(pass.seconds);
            const auto [position, inverseMass] = gatherNodes<F>(pass.positions, Consecutive{node});
            const F distance = length(position - pin);
            const F excess = distance - Lanes<F>::load(block.reach + node % blockSize) * F(pass.tetherScale);
            const auto taut = both(min(excess, inverseMass) > F(0), start.w == F(0));
            const Vector3<F> pulled = position - (position - pin) * (min(excess, mostPull) / max(distance, F(1e-12f)));
            scatterNodes(pass.positions, Consecutive{node}, Quad<F>{select(taut, pulled, position), inverseMass});
        }
    }

    /// The `min` turns a NaN, which the `max` would drop, into a speed that is out of range.
    static float greatestSpeed(const SoftPass& pass) {
        F greatest(0);
        for (size_t node = 0; node < size_t{blockSize} * pass.blockCount; node += width) {
            const Vector3<F> velocity = gatherNodes<F>(pass.velocities + node, Consecutive{0}).xyz;
            greatest = max(min(lengthSquared(velocity), F(huge)), greatest);
        }
        return sqrt(greatestLane(greatest));
    }

    static Moments sumMoments(const SoftPass& pass, const Float3& center, bool ofCorrections) {
        VectorSum place, linear, angular, squares, products;
        for (uint32_t node = 0; node < blockSize * pass.blockCount; node += width) {
            const Consecutive index{node};
            Vector3<F> position = gatherNodes<F>(pass.positions, index).xyz;
            Vector3<F> u = gatherNodes<F>(pass.velocities, index).xyz;
            if (ofCorrections) {
                const Vector3<F> start = gatherNodes<F>(pass.starts, index).xyz;
                u = position - (start + u * F(pass.seconds));
                position = start;
            }
            const F area = Lanes<F>::load(pass.fabric->areas.data() + node);
            const Vector3<F> r = position - convert<F>(center);
            const Vector3<F> weighted = r * area;
            const uint32_t lane = node % blockSize;
            place.add(lane, weighted);
            linear.add(lane, u * area);
            angular.add(lane, cross(weighted, u));
            squares.add(lane, multiply(weighted, r));
            products.add(lane, Vector3<F>{weighted.x * r.y, weighted.x * r.z, weighted.y * r.z});
        }
        const Float3 diagonal = squares.total();
        const Float3 off = products.total();
        return {
            place.total(), linear.total(), angular.total(), {diagonal.x, diagonal.y, diagonal.z, off.x, off.y, off.z}};
    }

    static void addField(const SoftPass& pass, const RigidField& field, Node* vectors) {
        for (uint32_t node = 0; node < blockSize * pass.blockCount; node += width) {
            const Consecutive index{node};
            const auto [position, inverseMass] = gatherNodes<F>(pass.positions, index);
            const auto [old, fourth] = gatherNodes<F>(vectors, index);
            const Vector3<F> added =
                convert<F>(field.linear) + cross(convert<F>(field.angular), position - convert<F>(field.center));
            scatterNodes(vectors, index, Quad<F>{select(inverseMass > F(0), old * F(field.keep) + added, old), fourth});
        }
    }
};

}  // namespace keel::detail

// What is worked out for each triangle, in lanes, and summed at its corners in an order that the lanes' width
// does not change.
#pragma once

#include "soft/hinge_lanes.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {

template <class F>
class SurfaceKernels {
public:
    static void blow(const SoftPass& pass, const Air& air) {
        if (pass.stacks != nullptr)
            return blowBands(pass, air);
        sumAtCorners(pass, pass.pushes, [&](const Corners& corners, uint32_t) KEEL_INLINE_LAMBDA {
            return airForce(air, corners.gather(pass.positions), corners.gather(pass.velocities));
        });
    }

    static const Node* findNormals(const SoftPass& pass) {
        Node* sums = pass.starts;
        if (pass.stacks != nullptr) {
            const StackedNodes<F> positions{pass.stacks};
            sums = reinterpret_cast<Node*>(pass.stacks);
            StackedNodes<F>::stack(pass, 0, pass.fabric->bands.stacks.size());
            sumInBands(pass, sums, [&](const Bands::TriangleRun& run, uint32_t lane) KEEL_INLINE_LAMBDA {
                return Quad<F>{areaNormal(cornersIn(positions, run, lane)), F(0)};
            });
        } else {
            sumNormals(pass, {}, sums);
        }
        for (Node *first = sums, *end = sums + size_t{blockSize} * pass.blockCount; first != end; first += width) {
            const Vector3<F> sum = gatherNodes<F>(first, Consecutive{0}).xyz;
            const Vector3<F> unit = select(lengthSquared(sum) > F(1e-36f), normalized(sum), {F(0), F(1), F(0)});
            scatterNodes(first, Consecutive{0}, Quad<F>{unit, F(0)});
        }
        return sums;
    }

    static float sumNormals(const SoftPass& pass, const Float3& center, Node* sums) {
        BlockSum volume;
        sumAtCorners(pass, sums, [&](const Corners& corners, uint32_t first) KEEL_INLINE_LAMBDA {
            const Matrix3<F> points = corners.gather(pass.positions);
            const Vector3<F> normal = areaNormal(points);
            volume.add(first % blockSize, dot(points.x - convert<F>(center), normal) *
                                              firstLanes<F>(pass.fabric->triangles.size() - first));
            return Quad<F>{normal, F(0)};
        });
        return volume.total() / 6;
    }

private:
    static constexpr uint32_t width = Lanes<F>::width;

    struct Corners {
        const FabricTriangle* triangles[width];

        /// A column for each corner.
        KEEL_INLINE Matrix3<F> gather(const Node* nodes) const {
            const auto corner = [&](uint32_t i) KEEL_INLINE_LAMBDA {
                return Lanes<F>::gather([&](uint32_t lane)
                                            KEEL_INLINE_LAMBDA { return &nodes[triangles[lane]->nodes[i]]; })
                    .xyz;
            };
            return {corner(0), corner(1), corner(2)};
        }
    };

    static KEEL_INLINE Vector3<F> areaNormal(const Matrix3<F>& points) {
        return cross(points.y - points.x, points.z - points.x);
    }

    /// A flat plate at an angle to the flow u is pushed along its normal by ½ ρ C A |u| (u·n). The part of that along
    /// the flow is its drag, and the rest its lift. Returns each corner's share of that, and of the area.
    static KEEL_INLINE Quad<F> airForce(const Air& air, const Matrix3<F>& points, const Matrix3<F>& velocities) {
        const Vector3<F> twiceArea = areaNormal(points);
        const Vector3<F> flow = convert<F>(air.wind) - (velocities.x + velocities.y + velocities.z) * F(1.0f / 3);
        const F speedSquared = max(lengthSquared(flow), F(1e-12f));
        const F size = max(length(twiceArea), F(1e-18f));
        const F facing = dot(flow, twiceArea) / size;
        const F along =
            F(air.drag - air.lift) * squared(facing) / speedSquared + F(air.drag * soft_tuning::skinFriction);
        const Vector3<F> push = (twiceArea * (F(air.lift) * facing) + flow * (along * size)) *
                                (min(sqrt(speedSquared), F(air.mostSpeed)) * F(1.0f / 6));
        return {push, size * F(1.0f / 6)};
    }

    /// The velocities are stacked where the pushes will go.
    static void blowBands(const SoftPass& pass, const Air air) {
        const Bands& bands = pass.fabric->bands;
        const StackedNodes<F> positions{pass.stacks};
        const StackedNodes<F> velocities{reinterpret_cast<float*>(pass.pushes)};
        StackedNodes<F>::stack(pass, 0, bands.stacks.size());
        velocities.copyFrom(pass.velocities, bands, 0, bands.stacks.size());
        sumInBands(pass, pass.pushes, [&](const Bands::TriangleRun& run, uint32_t lane) KEEL_INLINE_LAMBDA {
            return airForce(air, cornersIn(positions, run, lane), cornersIn(velocities, run, lane));
        });
    }

    static KEEL_INLINE Matrix3<F> cornersIn(const StackedNodes<F>& nodes, const Bands::TriangleRun& run,
                                            uint32_t lane) {
        return {nodes.read(run, 0, lane).xyz, nodes.read(run, 1, lane).xyz, nodes.read(run, 2, lane).xyz};
    }

    /// The sums grow in `starts`, as stacks, and go to `sums` last of all.
    template <class Share>
    static KEEL_INLINE void sumInBands(const SoftPass& pass, Node* sums, Share share) {
        const Bands& bands = pass.fabric->bands;
        const StackedNodes<F> growing{reinterpret_cast<float*>(pass.starts)};
        std::memset(growing.stacks, 0, sizeof(float) * Bands::stackFloats * bands.stacks.size());
        const Bands::TriangleRun* end = bands.triangles.data() + bands.triangles.size();
        for (const Bands::TriangleRun* run = bands.triangles.data(); run != end; ++run) {
            for (uint32_t lane = 0; lane < blockSize; lane += width) {
                const auto filled = lanesOfBits<F>(run->filled, lane) > F(0);
                const auto [vector, fourth] = share(*run, lane);
                const Quad<F> added{select(filled, vector, splat(F(0))), select(filled, fourth, F(0))};
                growing.add(*run, 0, lane, added);
                growing.add(*run, 1, lane, added);
                growing.add(*run, 2, lane, added);
            }
        }
        growing.copyTo(sums, bands, 0, bands.stacks.size());
    }

    template <class Share>
    static KEEL_INLINE void sumAtCorners(const SoftPass& pass, Node* sums, Share share) {
        std::memset(sums, 0, sizeof(Node) * blockSize * pass.blockCount);
        const uint32_t count = pass.fabric->triangles.size();
        const FabricTriangle* triangles = pass.fabric->triangles.data();
        for (uint32_t first = 0; first < count; first += width) {
            Corners corners;
            for (uint32_t lane = 0; lane < width; ++lane)
                corners.triangles[lane] = triangles + min(first + lane, count - 1);
            Node shares[width];
            scatterNodes(shares, Consecutive{0}, share(corners, first));
            for (uint32_t lane = 0; lane < min(width, count - first); ++lane) {
                const Float4 added = loadFloat4(&shares[lane]);
                for (const uint16_t node : triangles[first + lane].nodes)
                    storeFloat4(&sums[node], loadFloat4(&sums[node]) + added);
            }
        }
    }
};

}  // namespace keel::detail

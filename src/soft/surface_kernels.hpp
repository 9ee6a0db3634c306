// What is worked out for each triangle, in lanes, and summed at its corners in the triangles' order.
#pragma once

#include "soft/node_lanes.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {

template <class F>
class SurfaceKernels {
public:
    /// A flat plate at an angle to the flow u is pushed along its normal by ½ ρ C A |u| (u·n). The part of that along
    /// the flow is its drag, and the rest its lift.
    static void blow(const SoftPass& pass, const Air& air) {
        sumAtCorners(pass, pass.pushes, [&](const Corners& corners, uint32_t) KEEL_INLINE_LAMBDA {
            const Vector3<F> twiceArea = areaNormal(corners.gather(pass.positions));
            const Matrix3<F> velocities = corners.gather(pass.velocities);
            const Vector3<F> flow = convert<F>(air.wind) - (velocities.x + velocities.y + velocities.z) * F(1.0f / 3);
            const F speedSquared = max(lengthSquared(flow), F(1e-12f));
            const F size = max(length(twiceArea), F(1e-18f));
            const F facing = dot(flow, twiceArea) / size;
            const F along =
                F(air.drag - air.lift) * squared(facing) / speedSquared + F(air.drag * soft_tuning::skinFriction);
            const Vector3<F> push = (twiceArea * (F(air.lift) * facing) + flow * (along * size)) *
                                    (min(sqrt(speedSquared), F(air.mostSpeed)) * F(1.0f / 6));
            return Quad<F>{push, size * F(1.0f / 6)};
        });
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

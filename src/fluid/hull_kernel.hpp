// A hull behind one plane, a triangle in each lane. It sums tetrahedra from a point on the plane, so that the cut face
// adds nothing.
#pragma once

#include "fluid/kernels.hpp"

#include <keel/limits.hpp>

namespace keel::detail {

template <class Visit>
KEEL_INLINE void forEachHullTriangle(const HullShape& hull, Visit&& visit) {
    for (uint32_t face = 0; face < hull.faces.size(); ++face) {
        const uint8_t* corners = hull.corners.data() + hull.faces.data()[face].firstCorner;
        for (uint32_t i = 2; i < hull.faces.data()[face].cornerCount; ++i)
            visit(corners[0], corners[i - 1], corners[i]);
    }
}

template <class F>
class HullKernel {
public:
    /// Each hull is set up before the one before it is summed, so that the CPU has work while its stores land.
    static void cut(const Cut* cuts, uint32_t count, Portion* wet) {
        Setting settings[2];
        for (uint32_t i = 0; i <= count; ++i) {
            if (i < count)
                setUp(*static_cast<const HullShape*>(cuts[i].shape), cuts[i].side, settings[i % 2]);
            if (i > 0)
                wet[i - 1] = sum(settings[(i - 1) % 2]);
        }
    }

private:
    static constexpr uint32_t width = Lanes<F>::width;
    /// Sums are kept apart for this many triangles, whatever the lanes' width.
    static constexpr uint32_t places = 8;

    struct Setting {
        alignas(16) Quad<float> points[limits::maxHullVertices + 1];  ///< From the apex, with their depths.
        uint8_t triangles[2 * limits::maxHullVertices + places][3];   ///< Those beyond the count have no area.
        uint32_t count;
        Float3 apex;
    };

    static KEEL_INLINE void setUp(const HullShape& hull, const CutPlane& side, Setting& setting) {
        setting.apex = convert<float>(hull.unitMass.center + side.normal * side.depthOf(hull.unitMass.center));
        const Vector3<Float4> apex = convert<Float4>(setting.apex);
        const Vector3<Float4> inward = convert<Float4>(-convert<float>(side.normal));
        const Vector3<Float4>* vertices = hull.wideVertices.data();
        for (size_t i = 0, end = hull.wideVertices.size(); i < end; ++i) {
            const Vector3<Float4> point = vertices[i] - apex;
            Lanes<Float4>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return setting.points + 4 * i + lane; },
                                   {point, dot(inward, point)});
        }
        uint32_t count = 0;
        if (hull.corners.size() == 3 * hull.faces.size()) {
            count = hull.faces.size();
            std::memcpy(setting.triangles, hull.corners.data(), hull.corners.size());
        } else {
            forEachHullTriangle(hull, [&](uint8_t a, uint8_t b, uint8_t c) KEEL_INLINE_LAMBDA {
                const uint8_t corners[3] = {a, b, c};
                std::memcpy(setting.triangles[count++], corners, sizeof corners);
            });
        }
        std::memset(&setting.triangles[count], 0, places * sizeof setting.triangles[0]);
        setting.count = count;
    }

    static KEEL_INLINE Portion sum(const Setting& setting) {
        alignas(16) Quad<float> sums[places];
        for (uint32_t place = 0; place < places; place += width) {
            Quad<F> running{splat(F(0)), F(0)};
            for (size_t first = place; first < setting.count; first += places) {
                const auto corner = [&](uint32_t i) KEEL_INLINE_LAMBDA {
                    return Lanes<F>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA {
                        return &setting.points[setting.triangles[first + lane][i]];
                    });
                };
                const Quad<F> wet = wetTetrahedra(corner(0), corner(1), corner(2));
                running = {running.xyz + wet.xyz, running.w + wet.w};
            }
            Lanes<F>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &sums[place + lane]; }, running);
        }
        const auto pair = [&](uint32_t i)
                              KEEL_INLINE_LAMBDA { return loadFloat4(&sums[i]) + loadFloat4(&sums[i + 1]); };
        Quad<float> total;
        storeFloat4(&total, (pair(0) + pair(2)) + (pair(4) + pair(6)));
        const double volume = total.w * (1.0 / 18);
        return {volume, convert<double>(total.xyz) * (1.0 / 24) + convert<double>(setting.apex) * volume};
    }

    /// The share of an edge that is wet, from the depths of its ends.
    static KEEL_INLINE F wetShare(F one, F other) {
        return (max(one, F(0)) + max(other, F(0))) / max(abs(one) + abs(other), F(1e-30f));
    }

    /// Three times the integral of one corner's barycentric weight over a triangle's wet part, as a share of its area,
    /// from the wet shares of the edges beside that corner and of the one opposite. The wet part is the tip at the one
    /// wet corner, or the whole less the tip at the one dry corner; some share is always 0 or 1, so this fits all six
    /// cases.
    static KEEL_INLINE F cornerWeight(F left, F right, F opposite) {
        return left * right * (F(3) - (left + right)) + opposite * squared(left - right);
    }

    /// Of the tetrahedra from the origin to the triangles: 24 times the wet moment, and 18 times the wet volume.
    static KEEL_INLINE Quad<F> wetTetrahedra(const Quad<F>& a, const Quad<F>& b, const Quad<F>& c) {
        const F ab = wetShare(a.w, b.w);
        const F bc = wetShare(b.w, c.w);
        const F ca = wetShare(c.w, a.w);
        const Vector3<F> weights =
            Vector3<F>{cornerWeight(ca, ab, bc), cornerWeight(ab, bc, ca), cornerWeight(bc, ca, ab)} *
            dot(a.xyz, cross(b.xyz - a.xyz, c.xyz - a.xyz));
        return {a.xyz * weights.x + b.xyz * weights.y + c.xyz * weights.z, weights.x + weights.y + weights.z};
    }
};

}  // namespace keel::detail

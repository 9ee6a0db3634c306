// A ray against single triangles.
#pragma once

#include "collision/ray_cast.hpp"

namespace keel::detail {

/// Finds the nearest of the triangles that it is shown, by Woop, Benthin and Wald's watertight test (2013). Space is
/// sheared so that the ray becomes the Z axis. The triangles on an edge then compute the same number for the side of it
/// that the ray passes, so no ray slips between them. A tie goes to the lower index.
class TriangleRay {
public:
    /// A two-sided triangle has no behind, so the ray's lead does not apply to it.
    KEEL_INLINE TriangleRay(const ShapeRay& ray, bool twoSided, float reach)
        : ray_(ray), earliest_(twoSided ? 0 : -ray.lead), twoSided_(twoSided), reach_(reach) {
        const Double3 size = abs(ray.delta);
        const uint32_t notX = laneBits(size.x < max(size.y, size.z));
        axes_.z = notX + (notX & laneBits(size.z > size.y));
        axes_.x = (axes_.z + 2 - laneBits(ray.delta[axes_.z] > 0)) % 3;
        axes_.y = 3 - axes_.x - axes_.z;
        const double rate = 1 / ray.delta[axes_.z];
        shear_ = {ray.delta[axes_.x] * rate, ray.delta[axes_.y] * rate, rate};
        origin_ = permuted(ray.origin);
    }

    /// The axes, ordered so that the ray runs mostly along the last. The frame is right-handed if it runs up that one.
    const Vector3<uint32_t>& axes() const { return axes_; }
    /// Along `axes`.
    const Double3& origin() const { return origin_; }
    /// Its x and y are the ray's slopes, along `axes`.
    const Double3& shear() const { return shear_; }

    template <class T>
    KEEL_INLINE Double3 permuted(const Vector3<T>& point) const {
        return {point[axes_.x], point[axes_.y], point[axes_.z]};
    }

    /// The corners are along `axes`. Returns whether the triangle is the nearest so far.
    KEEL_INLINE bool test(const Double3& cornerA, const Double3& cornerB, const Double3& cornerC, uint32_t index) {
        const Double3 a = sheared(cornerA);
        const Double3 b = sheared(cornerB);
        const Double3 c = sheared(cornerC);
        // The corners' weights, which are all positive where the ray meets the front.
        const Double3 weights{c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
        if (minComponent(weights) < 0 && (!twoSided_ || maxComponent(weights) > 0))
            return false;
        const double total = weights.x + weights.y + weights.z;
        if (total == 0)
            return false;
        const double crossing = dot(weights, {a.z, b.z, c.z}) * shear_.z / total;
        const auto fraction = static_cast<float>(clamp(crossing, 0.0, 2.0));
        if (crossing < earliest_ || fraction > reach_ || (fraction == reach_ && index > index_))
            return false;
        fraction_ = fraction;
        reach_ = ray_.reachAfter(fraction);
        normal_ = cross(cornerB - cornerA, cornerC - cornerA);
        index_ = index;
        return true;
    }

    /// How much of the ray is left to search.
    const float& reach() const { return reach_; }

    /// Of the hit; `none` if there is none.
    uint32_t index() const { return index_; }
    float fraction() const { return fraction_; }
    /// Against the ray, and of any length.
    KEEL_INLINE Double3 normal() const {
        Double3 normal{};
        normal[axes_.x] = normal_.x;
        normal[axes_.y] = normal_.y;
        normal[axes_.z] = normal_.z;
        return normal * (dot(normal, ray_.delta) > 0 ? -1.0 : 1.0);
    }

private:
    KEEL_INLINE Double3 sheared(const Double3& point) const {
        const Double3 offset = point - origin_;
        return {offset.x - shear_.x * offset.z, offset.y - shear_.y * offset.z, offset.z};
    }

    const ShapeRay& ray_;
    Vector3<uint32_t> axes_;
    Double3 origin_;
    Double3 shear_;
    double earliest_;
    bool twoSided_;
    float reach_;
    float fraction_ = 0;
    Double3 normal_{};  ///< Along `axes_`, and of either sign.
    uint32_t index_ = none;
};

}  // namespace keel::detail

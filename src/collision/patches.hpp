// Merging the points that many triangles give into few manifolds.
#pragma once

#include "collision/points.hpp"

namespace keel::detail {

/// Normals this near each other, as a cosine, share a manifold: 3.6 degrees.
inline constexpr float mergeAlignment = 0.998f;

/// Points on the body's core, and their separations from it, so that a radius comes off along the shared normal.
struct ContactPatch {
    Float3 normal;  ///< That of its deepest point.
    float separation;
    const Material* material;
    FixedList<ManifoldPoint, 40> points;
};

class Patches {
public:
    static constexpr uint32_t capacity = 8;

    /// `size` is the body's, in metres. A sphere keeps one point a manifold.
    Patches(float size, float margin, bool isSphere) : size_(size), margin_(margin), isSphere_(isSphere) {}

    /// When there is no room, the patch that is furthest from touching goes.
    void add(const Float3& normal, const Material* material, std::span<const ManifoldPoint> points);
    std::span<const ContactPatch> all() const { return patches_; }
    /// That of the deepest point; `huge` if there is none.
    float separation() const;

    /// Returns how many manifolds there are, and writes those that fit, with their points moved by `origin` and out
    /// from the core by `radius`.
    uint32_t write(const Float3& origin, float radius, std::span<Manifold> manifolds) const;

private:
    ContactPatch* patchFor(const Float3& normal, const Material* material, float separation);
    uint32_t reduce(const ContactPatch& patch, Manifold (&manifolds)[2]) const;
    void thin(ContactPatch& patch) const;
    bool isRedundant(uint32_t index, uint32_t dropped) const;

    FixedList<ContactPatch, capacity> patches_;
    float size_;
    float margin_;
    bool isSphere_;
};

}  // namespace keel::detail

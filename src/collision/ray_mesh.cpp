// Rays against meshes.
#include "collision/ray_triangle.hpp"
#include "collision/triangles.hpp"

namespace keel::detail {
namespace {

/// Rules out most of a cluster's triangles at once, in floats: those whose corners all lie to one side of the ray.
class ClusterSieve {
public:
    /// No coordinate of a vertex or of the ray's origin is beyond `scale`, which sets how much rounding to allow for.
    KEEL_INLINE ClusterSieve(const TriangleRay& ray, float scale)
        : origin_(convert<Float4>(convert<float>(ray.origin()))), slopeX_(static_cast<float>(ray.shear().x)),
          slopeY_(static_cast<float>(ray.shear().y)), tolerance_(1.2e-6f * scale) {}

    /// `coordinates` are the vertices', along the ray's axes. Bit `16 * (t % 4) + t / 4` is set if triangle t passes.
    KEEL_INLINE uint64_t passing(const RayCluster& cluster, const Vector3<const float*>& coordinates) const {
        uint64_t reaching[4] = {};  // For each side, a bit for each vertex that is not clear of the ray on that side.
        const auto add = [&](uint32_t first) KEEL_INLINE_LAMBDA {
            const Float4 z = loadFloat4(coordinates.z + first) - origin_.z;
            const Float4 x = loadFloat4(coordinates.x + first) - origin_.x - slopeX_ * z;
            const Float4 y = loadFloat4(coordinates.y + first) - origin_.y - slopeY_ * z;
            reaching[0] |= laneBits(x <= tolerance_) << first;
            reaching[1] |= laneBits(x >= -tolerance_) << first;
            reaching[2] |= laneBits(y <= tolerance_) << first;
            reaching[3] |= laneBits(y >= -tolerance_) << first;
        };
        add(0), add(4), add(8), add(12);

        constexpr uint64_t ones = 0x0001000100010001;
        constexpr uint64_t vertexBits = RayCluster::reversedBit - 1;
        const auto inFours = [](uint64_t bits) KEEL_INLINE_LAMBDA { return (bits & vertexBits) * ones; };
        const uint64_t sides[4] = {inFours(reaching[0]), inFours(reaching[1]), inFours(reaching[2]),
                                   inFours(reaching[3])};
        const auto passingIn = [&](uint32_t word) KEEL_INLINE_LAMBDA {
            // Adding all ones carries into a triangle's top bit if any of its corners reaches.
            const auto reaches = [&](uint64_t side) KEEL_INLINE_LAMBDA {
                return (cluster.triangles[word] & side) + vertexBits * ones;
            };
            const uint64_t all = reaches(sides[0]) & reaches(sides[1]) & reaches(sides[2]) & reaches(sides[3]);
            return (all >> RayCluster::maxVertices & ones) << word;
        };
        return passingIn(0) | passingIn(1) | passingIn(2) | passingIn(3);
    }

private:
    Vector3<Float4> origin_;
    Float4 slopeX_;
    Float4 slopeY_;
    Float4 tolerance_;
};

/// Sets `struck` to the cluster if it has the nearest triangle so far.
KEEL_INLINE void testCluster(const MeshShape& mesh, uint32_t item, const ClusterSieve& sieve, TriangleRay& ray,
                             const RayCluster*& struck) {
    const uint64_t* words = &mesh.rayClusters[item];
    for (size_t line = 1; line < 5; ++line)
        prefetch(words + line * cacheLine / sizeof *words);
    const auto& cluster = *reinterpret_cast<const RayCluster*>(words);
    const Vector3<const float*> coordinates{cluster.coordinates(ray.axes().x), cluster.coordinates(ray.axes().y),
                                            cluster.coordinates(ray.axes().z)};
    const auto vertex = [&](int index) KEEL_INLINE_LAMBDA {
        return Double3{coordinates.x[index], coordinates.y[index], coordinates.z[index]};
    };
    for (uint64_t passing = sieve.passing(cluster, coordinates); passing != 0; passing &= passing - 1) {
        const auto bit = static_cast<uint32_t>(std::countr_zero(passing));
        const auto corners = static_cast<uint16_t>(cluster.triangles[bit % 16] >> bit / 16 * 16);
        const uint32_t lastTwo = corners & (corners - 1U);
        const int middle = std::countr_zero(lastTwo);
        const int highest = std::countr_zero(lastTwo & (lastTwo - 1));
        const int second = middle + (highest - middle) * (corners >> RayCluster::maxVertices);
        const uint32_t index = cluster.firstTriangle + bit % 16 * 4 + bit / 16;
        if (ray.test(vertex(std::countr_zero(uint32_t{corners})), vertex(second), vertex(middle + highest - second),
                     index))
            struck = &cluster;
    }
}

/// Works in the frame of the source's triangles, where a mirrored mesh's front is the usual one.
KEEL_INLINE Double3 inverseScale(const MeshShape& mesh) {
    return mesh.source == &mesh ? splat(1.0) : Double3{1.0 / mesh.scale.x, 1.0 / mesh.scale.y, 1.0 / mesh.scale.z};
}

}  // namespace

bool castRayAtMesh(const MeshShape& mesh, const ShapeRay& ray, ShapeHit& nearest) {
    const MeshShape& source = *mesh.source;
    const Double3 unscale = inverseScale(mesh);
    const ShapeRay inSource{multiply(ray.origin, unscale), multiply(ray.delta, unscale), ray.lead, ray.takesAnyHit};
    const BoxPath path = inSource.path();
    TriangleRay triangles(inSource, mesh.twoSided, nearest.fraction);
    const ClusterSieve sieve(triangles,
                             maxComponent(max(abs(path.origin), max(-source.bounds.low, source.bounds.high))));
    const RayCluster* struck = nullptr;
    forEachAlong<rayTreeSpan>(source.rayTree.data(), path, triangles.reach(), [&](uint32_t item) KEEL_INLINE_LAMBDA {
        testCluster(source, item, sieve, triangles, struck);
    });
    if (struck == nullptr)
        return false;
    nearest = {.fraction = triangles.fraction(),
               .normal = convert<float>(normalized(multiply(triangles.normal(), unscale))),
               .triangle = struck->sourceOf(triangles.index()),
               .material = source.materials.empty() ? nullptr : triangleMaterial(mesh, triangles.index())};
    return true;
}

}  // namespace keel::detail

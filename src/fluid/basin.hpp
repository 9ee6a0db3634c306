// A body of water as one step sees it: a box with a moving surface.
#pragma once

#include "dynamics/rigid_state.hpp"
#include "fluid/portion.hpp"

namespace keel::detail {

/// A shape, placed in the world at `elapsed` seconds into the step.
struct Floater {
    const Shape* shape;
    Double3 origin;
    Matrix3<double> rotation;
    double elapsed = 0;
    double margin = 0;  ///< m by which every basin is taken to be larger.

    /// From the middle of the shape's bounds along a unit direction in its frame: at least as far as it reaches, m.
    KEEL_INLINE double reachAlong(const Double3& direction) const {
        const Float3 core = shape->radius > 0 ? shape->halfExtents : shape->bounds.halfExtents();
        return min(dot(abs(direction), convert<double>(core)) + shape->radius, double{shape->outerRadius});
    }
};

/// The faces of a basin that cut a floater, in its frame.
struct CuttingFaces {
    uint32_t count;
    CutPlane faces[6];

    KEEL_INLINE std::span<const CutPlane> all() const { return {faces, count}; }
};

/// The surface near a point.
struct Swell {
    double rise = 0;  ///< m above the level.
    Double3 slope{};  ///< The rise's gradient.
};

struct Basin {
    /// `water` is a body that has a fluid. `time` is when the step begins, s.
    static Basin of(const RigidState& state, uint32_t water, const Float3& gravity, double time);
    /// As the coming step will find it.
    static Basin coming(const RigidState& state, uint32_t water, const Float3& gravity, double time);
    static Basin of(const RigidState& state, uint32_t water, const BodyMotion& motion, const Float3& gravity,
                    double time);

    /// Where two overlap, the denser holds the place, and of equals the one in the lower slot.
    KEEL_INLINE bool outranks(const Basin& other) const {
        return density != other.density ? density > other.density : body < other.body;
    }

    /// False if the floater is wholly outside. Waves are replaced by the plane that fits them across the floater.
    bool findCuts(const Floater& floater, CuttingFaces& cuts) const;
    /// Waves that are short beside `floater`, if there is one, are smoothed away.
    Swell swellAt(const Double3& point, double elapsed, const Floater* floater) const;
    /// m below the level, which is the surface without its waves.
    double depthOf(const Double3& point, double elapsed) const;
    /// Of the current and the box's own motion, m/s.
    Float3 driftAt(const Double3& point, double elapsed) const;
    /// Of the waves' circling, m/s. It ends a wavelength down.
    Float3 orbitAt(const Double3& point, double elapsed, const Floater* floater) const;

    struct Train {
        Double3 direction;  ///< Unit length, along the level.
        double amplitude;   ///< m
        double number;      ///< rad/m
        double frequency;   ///< rad/s
        double phase;       ///< rad, at the origin as the step begins.
    };

    uint32_t body;
    float density;
    float damping;
    float drag;
    Double3 center;
    Matrix3<double> axes;  ///< Y is up.
    Double3 half;
    Aabb bounds;
    Float3 linear;
    Float3 angular;
    Float3 flow;
    bool flowing;  ///< One of those three is not zero.
    double crest;  ///< m: the most that the waves can raise the surface.
    uint32_t trainCount;
    Train trains[limits::maxWaves];
};

/// Orthonormal in double precision.
KEEL_INLINE Matrix3<double> preciseMatrix(const Rotation& rotation) {
    const Quaternion<double> q{convert<double>(rotation.v), rotation.w};
    const double scale = 1.5 - dot(q, q) / 2;  // A step of Newton's method, since it is nearly a unit already.
    return toMatrix(Quaternion<double>{q.v * scale, q.w * scale});
}

/// The most that a fluid's waves can raise its surface, m.
float crestOf(const Fluid& fluid);

}  // namespace keel::detail

// What bodies move through: water. It says how each body is wetted, and the solver's kernels push on it accordingly.
#pragma once

#include "math/vector.hpp"

namespace keel::detail {

struct Group;

/// How a body lies in the medium during one substep, in fours of floats. Zeros are a dry body.
struct alignas(16) Wetting {
    Float3 moment;     ///< kg m, of what it displaces, about its centre and along its own axes.
    float displaced;   ///< kg
    Float3 flow;       ///< m/s, of the medium round it.
    float damping;     ///< 1/s, of its velocity through the medium.
    Float3 swirl;      ///< rad/s, of the medium round it.
    float bobDamping;  ///< Over a substep, of its heaving, pitching and rolling alone.
    Float3 area;       ///< m², of its shadow along each of its axes.
    float drag;        ///< kg/m³: the coefficient of quadratic drag times the density.
    Float3 sweep;      ///< m⁵: the area that a turn about each axis drives face-on, times its distance cubed.
    float fraction;    ///< Of its volume that is wet.
};

/// Any worker may make these calls. Each is for `count` of a group's own bodies, from the solver's index `first`.
struct Medium {
    static constexpr uint32_t mostSoaked = 64;

    /// Before the bodies are loaded. It may change their dynamics, to suit the group's substep.
    void (*enter)(void* context, const Group& group, uint32_t first, uint32_t count) = nullptr;
    /// In each substep of a group that is `immersed`, after gravity and the warm start. `wettings` start as zeros.
    void (*soak)(void* context, const Group& group, uint32_t first, uint32_t count, Wetting* wettings) = nullptr;
    void* context = nullptr;
    Float3 down{};  ///< Gravity's direction, or zero.
};

}  // namespace keel::detail

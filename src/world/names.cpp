// The names of the world's enumerators.
#include "core/names.hpp"

#include <keel/world.hpp>

namespace keel {

const char* nameOf(Simd simd) { return detail::nameAmong(simd, {"best", "scalar", "sse2", "avx2", "neon", "wasm"}); }

const char* nameOf(BodyType type) { return detail::nameAmong(type, {"dynamic", "static", "kinematic"}); }

const char* nameOf(JointType type) {
    return detail::nameAmong(
        type, {"ball", "hinge", "slider", "fixed", "distance", "rotation", "wheel", "gear", "pulley", "six-dof"});
}

}  // namespace keel

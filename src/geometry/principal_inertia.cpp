// The library's one use of Eigen, fenced so that its bits are the same in every build: no vector code, no fast maths,
// and a namespace of its own, lest the linker swap in a host's copy of a function.
#undef EIGEN_DONT_VECTORIZE
#undef EIGEN_FAST_MATH
#define EIGEN_DONT_VECTORIZE
#define EIGEN_FAST_MATH 0
#define Eigen keel_eigen  // NOLINT(readability-identifier-naming)

#include "geometry/mass.hpp"

#include <Eigen/Eigenvalues>

#include <utility>

namespace keel::detail {
namespace {

using Tensor = Symmetric3<double>;

/// Whether the products of inertia are too small to change a moment's float.
bool isDiagonal(const Tensor& t) {
    constexpr double negligible = 1e-16;
    return squared(t.xy) <= negligible * abs(t.xx * t.yy) && squared(t.xz) <= negligible * abs(t.xx * t.zz) &&
           squared(t.yz) <= negligible * abs(t.yy * t.zz);
}

Float3x3 eigenvectors(const Tensor& inertia) {
    const Tensor t = inertia * (1 / (inertia.xx + inertia.yy + inertia.zz));
    const Eigen::Matrix3d precise{{t.xx, t.xy, t.xz}, {t.xy, t.yy, t.yz}, {t.xz, t.yz, t.zz}};
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f> solver(Eigen::Matrix3f(precise.cast<float>()));
    const Eigen::Matrix3f& v = solver.eigenvectors();
    return {{v(0, 0), v(1, 0), v(2, 0)}, {v(0, 1), v(1, 1), v(2, 1)}, {v(0, 2), v(1, 2), v(2, 2)}};
}

/// The Rayleigh quotient. Its error is the square of the axis's, so a thin rod's small moment, which a float
/// eigenvalue would lose in rounding, comes out right.
float momentAbout(const Tensor& inertia, const Float3& axis) {
    const Double3 precise = convert<double>(axis);
    return static_cast<float>(dot(precise, inertia * precise) / dot(precise, precise));
}

}  // namespace

PrincipalInertia principalInertia(const Tensor& inertia) {
    const Float3x3 frame = isDiagonal(inertia) ? Float3x3::identity() : eigenvectors(inertia);
    Float3 axes[3] = {frame.x, frame.y, frame.z};
    Float3 moments{momentAbout(inertia, axes[0]), momentAbout(inertia, axes[1]), momentAbout(inertia, axes[2])};
    for (const uint32_t i : {0U, 1U, 0U}) {
        if (moments[i] > moments[i + 1]) {
            std::swap(moments[i], moments[i + 1]);
            std::swap(axes[i], axes[i + 1]);
        }
    }
    return {moments, fromMatrix({axes[0], axes[1], cross(axes[0], axes[1])})};
}

}  // namespace keel::detail

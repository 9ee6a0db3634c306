// Stands for a game that is built with -march=native -ffast-math and uses Eigen. Nothing here is called, or inlined: it
// only offers the linker copies of inline functions, which it would prefer to any of the same name in Keel.
#include <keel/math.hpp>

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

namespace host {

template <class T>
T useStandardMaths(T a, T b) {
    const T bounded = std::clamp(std::min(a, b), std::abs(b), std::max(a, b));
    return std::isfinite(a) && !std::isnan(b) && !std::isinf(b) ? std::lerp(std::sqrt(a), std::hypot(a, b), bounded)
                                                                : 0;
}
template float useStandardMaths(float, float);
template double useStandardMaths(double, double);

float useKeelsMaths(keel::Vec3 a, keel::Vec3 b) { return dot(cross(a, b) / b.x, a * b.y - b); }

Eigen::Matrix3f useEigen(const Eigen::Matrix3f& matrix) {
    return Eigen::SelfAdjointEigenSolver<Eigen::Matrix3f>(matrix).eigenvectors();
}

}  // namespace host

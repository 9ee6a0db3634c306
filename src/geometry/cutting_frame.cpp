#include "geometry/cutting_frame.hpp"

namespace keel::detail {
namespace {

/// A hull is slender if its inner radius is under this share of its outer one.
constexpr float slenderShare = 0.05f;

/// Adds back what each addition rounds away (Knuth's two-sum).
double compensatedSum(double first, const Double3& rest) {
    double sum = first;
    double lost = 0;
    for (const double term : {rest.x, rest.y, rest.z}) {
        const double next = sum + term;
        const double taken = next - sum;
        lost += (sum - (next - taken)) + (term - taken);
        sum = next;
    }
    return sum + lost;
}

}  // namespace

CuttingFrame::CuttingFrame(const Shape& shape) {
    const Rotation turn = principalInertia(shape.unitMass.inertia).rotation;
    if (shape.type == ShapeType::Hull && shape.innerRadius < slenderShare * shape.outerRadius) {
        const Float3x3 axes = toMatrix(turn);
        axes_ = {convert<double>(axes.x), convert<double>(axes.y), convert<double>(axes.z)};
        const auto& [x, y, z] = axes_;
        determinant_ = dot(x, cross(y, z));
        inverse_ = {cross(y, z) / determinant_, cross(z, x) / determinant_, cross(x, y) / determinant_};
    } else {
        principalAxes_ = toMatrix(normalized(Quaternion<double>{convert<double>(turn.v), turn.w}));
    }
    origin_ = transposeTimes(axes_, convert<double>(shape.innerCenter));
}

Double3 CuttingFrame::pointIn(const Float3& point) const {
    const auto along = [&](uint32_t axis) {
        return compensatedSum(-origin_[axis], multiply(axes_[axis], convert<double>(point)));
    };
    return {along(0), along(1), along(2)};
}

}  // namespace keel::detail

// The coordinates in which a shape is cut.
#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// About the shape's `innerCenter`. A slender hull is also turned to lie along the axes: otherwise its thickness would
/// be a small difference of large coordinates, and its volume would lose twice as many digits as that does.
class CuttingFrame {
public:
    CuttingFrame() = default;
    explicit CuttingFrame(const Shape& shape);

    /// From the shape's frame. Each coordinate is right to its own last digits.
    Double3 pointIn(const Float3& point) const;
    /// Back to the shape's frame.
    /// @{
    Double3 offsetOut(const Double3& offset) const { return inverse_ * offset; }
    Double3 pointOut(const Double3& point) const { return offsetOut(point + origin_); }
    double volumeOut(double volume) const { return volume / determinant_; }
    /// @}

    /// The shape's principal axes, in this frame.
    const Matrix3<double>& principalAxes() const { return principalAxes_; }

private:
    /// They are rounded to floats, so that their products with a vertex are exact. That leaves them not quite a
    /// rotation, which `inverse_` and `determinant_` allow for.
    Matrix3<double> axes_ = Matrix3<double>::identity();
    Matrix3<double> inverse_ = Matrix3<double>::identity();
    Matrix3<double> principalAxes_ = Matrix3<double>::identity();
    double determinant_ = 1;
    Double3 origin_{};  ///< Along `axes_`.
};

}  // namespace keel::detail

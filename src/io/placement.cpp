#include "io/placement.hpp"

namespace keel::detail::reading {

Double3 withYUp(const Double3& p, io::UpAxis up) {
    if (up == io::UpAxis::Z)
        return {p.x, p.z, -p.y};
    if (up == io::UpAxis::X)
        return {-p.y, p.x, p.z};
    return p;
}

Result<Vec3> placeVertex(const Double3& inFile, const io::ReadOptions& options) {
    const Double3 p = withYUp(inFile, options.up) * options.scale;
    if (!isWithin(p, limits::maxCoordinate))
        return failure(ErrorCode::LimitExceeded,
                       text("a vertex at ({:g}, {:g}, {:g}) is more than {:g} m out; check ReadOptions.scale", p.x, p.y,
                            p.z, limits::maxCoordinate));
    // Adding zero turns -0 into 0, so that equal places have equal bits.
    return toApi(convert<float>(p) + Float3{});
}

}  // namespace keel::detail::reading

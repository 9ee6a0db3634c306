#include "math/checks.hpp"

#include "math/quaternion.hpp"

#include <keel/limits.hpp>

namespace keel::detail {
namespace {

Status checkComponents(const char* field, const Double3& v, double limit) {
    if (isWithin(v, limit))
        return {};
    return makeError(isFinite(v) ? ErrorCode::LimitExceeded : ErrorCode::InvalidArgument,
                     "{} is ({:g}, {:g}, {:g}); give finite components no further than {:g} from zero", field, v.x, v.y,
                     v.z, limit);
}

Status checkCombine(const char* field, Combine rule) {
    if (rule <= Combine::Average)
        return {};
    return makeError(ErrorCode::InvalidArgument, "{} is {}; give a Combine", field, static_cast<int>(rule));
}

}  // namespace

Error inField(const char* owner, const Error& error) {
    return makeError(error.code, "{}.{}", owner, static_cast<const char*>(error.message));
}

Status inField(const char* owner, const Status& status) { return status ? status : inField(owner, status.error()); }

Error inItem(const char* array, size_t index, const char* joint, const Error& error) {
    return makeError(error.code, "{}[{}]{}{}", array, index, joint, static_cast<const char*>(error.message));
}

Status checkSize(const char* field, float value) {
    return checkRange(field, value, limits::minShapeSize, limits::maxShapeSize);
}

Status checkCount(const char* field, size_t count, size_t most) {
    if (count <= most)
        return {};
    return makeError(ErrorCode::LimitExceeded, "{} has {} items; give at most {}", field, count, most);
}

Status checkRange(const char* field, double value, double low, double high) {
    if (value >= low && value <= high)
        return {};
    return makeError(isFinite(value) && value > 0 ? ErrorCode::LimitExceeded : ErrorCode::InvalidArgument,
                     "{} is {:g}; give a value from {:g} to {:g}", field, value, low, high);
}

Status checkVector(const char* field, const Vec3& value, double limit) {
    return checkComponents(field, convert<double>(fromApi(value)), limit);
}

Status checkPosition(const char* field, const Pos3& value) {
    return checkComponents(field, fromApi(value), limits::maxCoordinate);
}

Status checkRotation(const char* field, const Quat& value) {
    const float size = dot(fromApi(value), fromApi(value));
    if (size > 1e-12f && size < 1e12f)
        return {};
    return makeError(ErrorCode::InvalidArgument,
                     "{} is ({:g}, {:g}, {:g}, {:g}); give a unit quaternion, such as (0, 0, 0, 1)", field, value.x,
                     value.y, value.z, value.w);
}

Status checkMaterial(const char* field, const Material& value) {
    constexpr double roughest = 1e6;
    for (const Status& status :
         {checkRange("friction", value.friction, 0, roughest), checkRange("restitution", value.restitution, 0, 1),
          checkRange("rollingResistance", value.rollingResistance, 0, roughest),
          checkVector("surfaceVelocity", value.surfaceVelocity, limits::maxSpeed),
          checkRange("staticFriction", value.staticFriction.value_or(0), 0, roughest),
          checkCombine("frictionCombine", value.frictionCombine),
          checkCombine("restitutionCombine", value.restitutionCombine)}) {
        if (!status)
            return inField(field, status);
    }
    return {};
}

}  // namespace keel::detail

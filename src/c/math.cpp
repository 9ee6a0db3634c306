#include "c/call.hpp"

// From keel/math.hpp, which is left out so that its inline functions cannot be called from the library.
namespace keel {
KEEL_API float length(Vec3 v);
KEEL_API Vec3 normalized(Vec3 v);
KEEL_API Vec3 rotate(Quat q, Vec3 v);
KEEL_API Quat operator*(Quat a, Quat b);
KEEL_API Quat axisAngle(Vec3 axis, float angle);
}  // namespace keel

using namespace keel;
using namespace keel::c;

float keelLength(KeelVec3 v) { return length(asNative(v)); }
KeelVec3 keelNormalized(KeelVec3 v) { return asC<KeelVec3>(normalized(asNative(v))); }
KeelVec3 keelRotate(KeelQuat q, KeelVec3 v) { return asC<KeelVec3>(rotate(asNative(q), asNative(v))); }
KeelQuat keelQuatMultiply(KeelQuat a, KeelQuat b) { return asC<KeelQuat>(asNative(a) * asNative(b)); }
KeelQuat keelAxisAngle(KeelVec3 axis, float angle) { return asC<KeelQuat>(axisAngle(asNative(axis), angle)); }

#include "play/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace keel::testbed {

Vec3 Camera::forward() const {
    return {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

Vec3 Camera::right() const { return {std::cos(yaw), 0, -std::sin(yaw)}; }

float Camera::reach() const { return 12 * distance + 100; }

Vec3 Camera::directionThrough(ScreenPoint point) const {
    return forward() + (right() * (point.x * aspect) + up() * point.y) * tanHalfHeight;
}

ScreenPoint Camera::project(Pos3 position) const {
    const Vec3 offset = position - eye();
    const float halfHeight = dot(offset, forward()) * tanHalfHeight;
    return {dot(offset, right()) / (halfHeight * aspect), dot(offset, up()) / halfHeight};
}

void Camera::orbit(ScreenPoint from, ScreenPoint to) {
    constexpr float turn = 1.6f;  // rad for half the picture's height.
    constexpr float steepest = 1.55f;
    yaw -= turn * aspect * (to.x - from.x);
    pitch = std::clamp(pitch - turn * (to.y - from.y), -steepest, steepest);
}

void Camera::pan(ScreenPoint from, ScreenPoint to) {
    target = target + (directionThrough(from) - directionThrough(to)) * distance;
}

void Camera::zoom(float notches) { distance = std::clamp(distance * std::pow(0.88f, notches), 0.05f, 1e5f); }

void Camera::setAngles(float yawDegrees, float pitchDegrees) {
    constexpr float degree = std::numbers::pi_v<float> / 180;
    yaw = yawDegrees * degree;
    pitch = pitchDegrees * degree;
}

}  // namespace keel::testbed

// How far apart two features of sheets are, one pair at a time or in lanes. A pair is four points, of which the first
// `Split` make one feature and the rest the other: 1 for a node and a triangle, and 2 for two edges.
#pragma once

#include "collision/segments.hpp"

namespace keel::detail {

template <class F>
struct FourPoints {
    Vector3<F> at[4];
};

template <class F>
struct Separation {
    Vector3<F> normal;  ///< From the second feature's nearest point to the first's. Zero if they coincide.
    F distance;         ///< m
    F weights[4];       ///< The points' shares in the nearest points; negative for the second feature's.

    /// The first nearest point's value less the second's.
    KEEL_INLINE Vector3<F> across(const FourPoints<F>& values) const {
        const Vector3<F>* at = values.at;  // The weights add up to zero, and differences round less.
        return (at[1] - at[0]) * weights[1] + (at[2] - at[0]) * weights[2] + (at[3] - at[0]) * weights[3];
    }
};

template <class F>
KEEL_INLINE Separation<F> separationAlong(const Vector3<F>& offset, F first, F second, F third, F fourth) {
    const F distance = length(offset);
    return {offset * (F(1) / max(distance, F(1e-12f))), distance, {first, second, third, fourth}};
}

template <class F>
KEEL_INLINE Separation<F> separateNodeFromTriangle(const FourPoints<F>& points) {
    const Vector3<F> r = points.at[0] - points.at[1];
    const Vector3<F> u = points.at[2] - points.at[1];
    const Vector3<F> v = points.at[3] - points.at[1];
    // The nearest point is `u s + v t`: on one of the edges, or else inside.
    F s = unitRatio(dot(r, u), lengthSquared(u));
    F t(0);
    F least = lengthSquared(r - u * s);
    const auto offer = [&](F otherS, F otherT) KEEL_INLINE_LAMBDA {
        const F square = lengthSquared(r - u * otherS - v * otherT);
        s = select(square < least, otherS, s);
        t = select(square < least, otherT, t);
        least = min(square, least);
    };
    offer(F(0), unitRatio(dot(r, v), lengthSquared(v)));
    const F along = unitRatio(dot(r - u, v - u), lengthSquared(v - u));
    offer(F(1) - along, along);
    const Vector3<F> face = cross(u, v);
    const F scale = F(1) / max(lengthSquared(face), F(1e-30f));
    const F faceS = dot(cross(r, v), face) * scale;
    const F faceT = dot(cross(u, r), face) * scale;
    const auto inside = min(min(faceS, faceT), F(1) - faceS - faceT) > F(0);
    s = select(inside, faceS, s);
    t = select(inside, faceT, t);
    return separationAlong(r - u * s - v * t, F(1), s + t - F(1), -s, -t);
}

/// As `nearestBetween`, but for the shares along the edges.
template <class F>
KEEL_INLINE Separation<F> separateEdges(const FourPoints<F>& points) {
    const Vector3<F> r = points.at[0] - points.at[2];
    const Vector3<F> u = points.at[1] - points.at[0];
    const Vector3<F> v = points.at[3] - points.at[2];
    const Vector3<F> square = cross(u, v);
    const F guess = unitRatio(dot(cross(v, r), square), lengthSquared(square));
    const F t = unitRatio(dot(r + u * guess, v), lengthSquared(v));
    const F s = unitRatio(dot(v * t - r, u), lengthSquared(u));
    return separationAlong(r + u * s - v * t, F(1) - s, s, t - F(1), -t);
}

template <uint32_t Split, class F>
KEEL_INLINE Separation<F> separate(const FourPoints<F>& points) {
    if constexpr (Split == 1)
        return separateNodeFromTriangle(points);
    else
        return separateEdges(points);
}

}  // namespace keel::detail

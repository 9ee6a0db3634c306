// Lanes: several floats worked on at once, with the same bits in each as a plain float would get.
//
// A kernel is a template over its lane type F, which is `float`, `Float4` or `avx2::Float8`. Each has the arithmetic
// and comparison operators, `min`, `max`, `abs`, `sqrt`, `select`, `both`, `either`, `laneBits`, and a `Lanes<F>`.
// This header gives the two that every build has.
#pragma once

#include "math/quaternion.hpp"

#include <cstring>

namespace keel::detail {

/// Four floats that lie side by side in memory, one set for each lane.
template <class F>
struct Quad {
    Vector3<F> xyz;
    F w;
};

/// A lane type's `width`, and its ways to and from memory. `gather` and `scatter` take a function from a lane's
/// number to the address of its four floats; `differences` takes two, to the addresses of `Double3`s.
template <class F>
struct Lanes;

template <>
struct Lanes<float> {
    static constexpr uint32_t width = 1;

    static KEEL_INLINE float load(const float* from) { return *from; }
    static KEEL_INLINE void store(float* to, float value) { *to = value; }

    template <class Address>
    static KEEL_INLINE Quad<float> gather(Address address) {
        Quad<float> quad;
        std::memcpy(&quad, address(0U), sizeof quad);
        return quad;
    }

    template <class To, class From>
    static KEEL_INLINE Float3 differences(To to, From from) {
        return convert<float>(*to(0U) - *from(0U));
    }

    template <class Address>
    static KEEL_INLINE void scatter(Address address, const Quad<float>& quad) {
        std::memcpy(address(0U), &quad, sizeof quad);
    }
};

KEEL_INLINE bool both(bool a, bool b) { return a && b; }
KEEL_INLINE bool either(bool a, bool b) { return a || b; }
/// Bit i is set if the comparison held in lane i.
KEEL_INLINE uint32_t laneBits(bool mask) { return mask ? 1U : 0U; }

}  // namespace keel::detail

#if defined(KEEL_PORTABLE_LANES)
#include "math/lanes_portable.hpp"
#elif defined(__SSE2__) || defined(_M_X64)
#define KEEL_FLOAT4_SSE2 1
#include "math/lanes_sse2.hpp"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define KEEL_FLOAT4_NEON 1
#include "math/lanes_neon.hpp"
#elif defined(__wasm_simd128__)
#define KEEL_FLOAT4_WASM 1
#include "math/lanes_wasm.hpp"
#else
#include "math/lanes_portable.hpp"
#endif

template <>
struct keel::detail::Lanes<keel::detail::Float4> {
    static constexpr uint32_t width = 4;

    static KEEL_INLINE Float4 load(const float* from) { return loadFloat4(from); }
    static KEEL_INLINE void store(float* to, Float4 value) { storeFloat4(to, value); }

    template <class Address>
    static KEEL_INLINE Quad<Float4> gather(Address address) {
        return transpose(loadFloat4(address(0U)), loadFloat4(address(1U)), loadFloat4(address(2U)),
                         loadFloat4(address(3U)));
    }

    template <class To, class From>
    static KEEL_INLINE Vector3<Float4> differences(To to, From from) {
        const auto row = [&](uint32_t lane) KEEL_INLINE_LAMBDA { return difference(*to(lane), *from(lane)); };
        return transpose(row(0), row(1), row(2), row(3)).xyz;
    }

    template <class Address>
    static KEEL_INLINE void scatter(Address address, const Quad<Float4>& quad) {
        const Quad<Float4> rows = transpose(quad.xyz.x, quad.xyz.y, quad.xyz.z, quad.w);
        storeFloat4(address(0U), rows.xyz.x);
        storeFloat4(address(1U), rows.xyz.y);
        storeFloat4(address(2U), rows.xyz.z);
        storeFloat4(address(3U), rows.w);
    }
};

namespace keel::detail {

template <class F, class Address>
KEEL_INLINE Quaternion<F> gatherRotations(Address address) {
    const Quad<F> quad = Lanes<F>::gather(address);
    return {quad.xyz, quad.w};
}

}  // namespace keel::detail

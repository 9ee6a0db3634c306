// GLSL. Positions are metres from the eye, and light is summed in linear colour.
#pragma once

namespace keel::testbed::shaders {

inline constexpr const char* skyLight = R"(
uniform vec3 sun;

vec3 skyToward(vec3 direction) {
    const vec3 horizon = vec3(0.74, 0.80, 0.87);
    return mix(mix(horizon, vec3(0.27, 0.46, 0.78), smoothstep(0.0, 0.55, direction.y)),
               vec3(0.42, 0.50, 0.61), smoothstep(0.0, 0.9, -direction.y));
}

vec3 encoded(vec3 light) { return pow(light, vec3(1.0 / 2.2)); }
)";

/// One triangle that covers the picture, behind everything.
inline constexpr const char* skyVertex = R"(
uniform vec3 forward, right, up;
out vec3 direction;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    direction = forward + right * corner.x + up * corner.y;
    gl_Position = vec4(corner, 1.0, 1.0);
}
)";

inline constexpr const char* skyFragment = R"(
in vec3 direction;
out vec4 pixel;

void main() { pixel = vec4(encoded(skyToward(normalize(direction))), 1.0); }
)";

inline constexpr const char* underWaterFragment = R"(
out vec4 pixel;

void main() { pixel = vec4(0.13, 0.45, 0.62, 0.45); }
)";

/// Only shapes whose normals a scale does not turn are scaled unevenly.
inline constexpr const char* surfaceVertex = R"(
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec3 origin;
layout(location = 3) in vec3 scale;
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec4 instanceColor;
layout(location = 6) in uint instanceFinish;
uniform mat4 projection;
out vec3 position, normal, local;
flat out vec3 halfSize;
flat out vec4 color;
flat out uint finish;

vec3 turned(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

void main() {
    local = vertex * scale;
    position = origin + turned(local);
    normal = turned(vertexNormal);
    halfSize = scale;
    color = vec4(pow(instanceColor.rgb, vec3(2.2)), instanceColor.a);
    finish = instanceFinish;
    gl_Position = projection * vec4(position, 1.0);
}
)";

inline constexpr const char* depthFragment = "void main() {}";

inline constexpr const char* surfaceFragment = R"(
const uint BOX = 1u, QUARTERED = 2u, GROUND = 3u, GROUND_BOX = 4u, CLOTH = 5u, WATER = 6u;
const vec3 sunlight = vec3(0.80, 0.74, 0.64);
uniform sampler2DArrayShadow shadowMaps;
uniform mat4 cascades[2];
uniform vec2 texelSizes;
uniform vec3 eyeInTile;
uniform float reach;
in vec3 position, normal, local;
flat in vec3 halfSize;
flat in vec4 color;
flat in uint finish;
out vec4 pixel;

// The point is lifted off its surface by a texel or two, so that it does not shade itself.
float sunlitShare(vec3 n) {
    vec3 fine = (cascades[0] * vec4(position + n * (2.0 * texelSizes.x), 1.0)).xyz;
    vec3 coarse = (cascades[1] * vec4(position + n * (2.0 * texelSizes.y), 1.0)).xyz;
    bool isNear = all(lessThan(abs(fine), vec3(0.99)));
    vec3 place = isNear ? fine : coarse;
    float stride = 0.7 / float(textureSize(shadowMaps, 0).x);
    float lit = 0.0;
    for (int tap = 0; tap < 4; ++tap) {
        vec2 offset = stride * vec2(tap < 2 ? -1.0 : 1.0, tap % 2 == 0 ? -1.0 : 1.0);
        lit += 0.25 * texture(shadowMaps, vec4(0.5 * place.xy + 0.5 + offset, isNear ? 0.0 : 1.0, 0.5 * place.z + 0.5));
    }
    return mix(lit, 1.0, smoothstep(0.85, 1.0, max(abs(place.x), abs(place.y))));
}

// From -1 to 1, averaged over the pixel.
float chequer(vec2 p) {
    vec2 width = fwidth(p) + 1e-4;
    vec2 wave = 2.0 * (abs(fract(0.5 * (p - 0.5 * width)) - 0.5) - abs(fract(0.5 * (p + 0.5 * width)) - 0.5)) / width;
    return wave.x * wave.y;
}

// 1 on a box's edge, and 0 away from it or when the box is only a few pixels wide.
float boxEdge() {
    vec3 gap = halfSize - abs(local);
    vec3 pixels = gap / (fwidth(local) + 1e-6);
    vec3 across = mix(pixels, vec3(1e6), lessThanEqual(gap, vec3(min(gap.x, min(gap.y, gap.z)))));
    float size = max(halfSize.x, max(halfSize.y, halfSize.z)) / length(fwidth(position));
    return (1.0 - smoothstep(0.4, 1.4, min(across.x, min(across.y, across.z)))) * smoothstep(1.0, 6.0, size);
}

vec4 marked(vec3 n) {
    vec2 place = position.xz + eyeInTile.xz;
    float tiles = (0.045 * chequer(place) + 0.03 * chequer(0.1 * place)) * smoothstep(0.3, 0.6, n.y);
    float edge = boxEdge();
    vec2 side = clamp(local.xz / (fwidth(local.xz) + 1e-6), -1.0, 1.0);
    vec4 paint = color;
    if (finish == GROUND || finish == GROUND_BOX)
        paint.rgb *= 1.0 + tiles;
    if (finish == BOX || finish == GROUND_BOX)
        paint = vec4(paint.rgb * (1.0 - 0.4 * edge), max(paint.a, 0.6 * edge));
    if (finish == QUARTERED)
        paint.rgb = mix(paint.rgb, vec3(0.9), 0.14 + 0.14 * side.x * side.y);
    if (finish == CLOTH && !gl_FrontFacing)
        paint.rgb = mix(paint.rgb, vec3(0.9), 0.18);
    return paint;
}

// Schlick's approximation gives the share of the sky that it mirrors. Slopes are tinted, to bring out low waves.
vec4 water(vec3 n, vec3 toEye, vec3 light, float glint) {
    float mirrored = 0.03 + 0.7 * pow(1.0 - max(dot(n, toEye), 0.0), 5.0);
    float slope = n.y > 0.5 ? clamp(12.0 * dot(n.xz, sun.xz), -0.4, 0.4) : 0.0;
    vec3 body = color.rgb * light * (1.0 + slope) + 0.05 * max(slope, 0.0);
    return vec4(mix(body, skyToward(reflect(-toEye, n)), mirrored) + glint * sunlight,
                gl_FrontFacing ? mix(color.a, 1.0, mirrored) : 0.25);
}

void main() {
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    vec3 toEye = normalize(-position);
    vec4 paint = marked(n);
    float facing = dot(n, sun);
    float lit = sunlitShare(finish == CLOTH && facing < 0.0 ? -n : n);
    float direct = lit * (finish == CLOTH ? max(facing, -0.4 * facing) : max(facing, 0.0));  // Some shines through.
    vec3 ambient = mix(vec3(0.20, 0.18, 0.17), vec3(0.33, 0.37, 0.45), 0.5 + 0.5 * n.y);
    vec3 light = ambient + 0.13 * max(dot(n, toEye), 0.0) + direct * sunlight;
    float highlight = max(dot(n, normalize(sun + toEye)), 0.0);
    float gloss = finish == CLOTH || finish == GROUND || finish == GROUND_BOX ? 0.0 : 0.22;

    vec4 shade = finish == WATER ? water(n, toEye, light, lit * pow(highlight, 300.0))
                                 : vec4(paint.rgb * light + gloss * direct * pow(highlight, 40.0), paint.a);
    float haze = smoothstep(0.08, 1.0, length(position) / reach);
    pixel = vec4(encoded(mix(shade.rgb, skyToward(-toEye), sqrt(haze) * min(1.0, 4.0 * haze))), shade.a);
}
)";

/// Marks are drawn a little nearer than they are, so that those on a surface show.
inline constexpr const char* markVertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 markColor;
uniform mat4 projection;
out vec4 color;

void main() {
    color = markColor;
    gl_Position = projection * vec4(0.997 * position, 1.0);
}
)";

inline constexpr const char* markFragment = R"(
uniform float opacity;
in vec4 color;
out vec4 pixel;

void main() { pixel = vec4(color.rgb, opacity); }
)";

}  // namespace keel::testbed::shaders

#include "draw/renderer.hpp"

#include "draw/shaders.hpp"

#include <cmath>
#include <cstddef>

namespace keel::testbed {
namespace {

constexpr GLsizei shadowTexels = 2048;
constexpr std::array cascadeRadii{0.8f, 3.5f};  // In the camera's distances from its target.

struct Row {
    Vec3 factors;
    float constant = 0;
};

std::array<float, 16> matrixOf(const std::array<Row, 4>& rows) {
    std::array<float, 16> matrix{};
    for (auto cell = matrix.begin(); const auto& [factors, constant] : rows)
        for (const float value : {factors.x, factors.y, factors.z, constant})
            *cell++ = value;
    return matrix;
}

std::array<float, 16> perspectiveOf(const Camera& camera) {
    const float nearest = 0.02f * camera.distance;
    const float furthest = camera.reach();
    const float depth = furthest - nearest;
    return matrixOf({{{camera.right() / (Camera::tanHalfHeight * camera.aspect)},
                      {camera.up() / Camera::tanHalfHeight},
                      {camera.forward() * ((furthest + nearest) / depth), -2 * furthest * nearest / depth},
                      {camera.forward()}}});
}

/// The sun's view of a ball round the target. It moves by whole texels, so that shadows do not shimmer.
std::array<float, 16> sunViewOf(const Camera& camera, float radius) {
    const auto along = [&](Vec3 axis, float halfRange) {
        const auto coordinate = [&](Pos3 p) { return p.x * axis.x + p.y * axis.y + p.z * axis.z; };
        const double texel = 2.0 * radius / shadowTexels;
        const double middle = std::round(coordinate(camera.target) / texel) * texel - coordinate(camera.eye());
        return Row{axis / halfRange, static_cast<float>(-middle / halfRange)};
    };
    const Vec3 right = normalized(cross({0, 1, 0}, sunDirection));
    return matrixOf(
        {along(right, radius), along(cross(sunDirection, right), radius), along(-sunDirection, 2 * radius), {{}, 1}});
}

/// The chequer repeats every 20 m.
Vec3 placeInTile(Pos3 p) { return {static_cast<float>(std::fmod(p.x, 20)), 0, static_cast<float>(std::fmod(p.z, 20))}; }

void stream(GpuMesh& mesh, const Sheet& sheet) {
    mesh.twoSided = true;
    mesh.setTriangles(sheet.mesh, GL_STREAM_DRAW);
    mesh.setInstances({&sheet.instance, 1});
}

}  // namespace

Renderer::Renderer()
    : surfaceProgram_({shaders::surfaceVertex}, {shaders::skyLight, shaders::surfaceFragment}),
      depthProgram_({shaders::surfaceVertex}, {shaders::depthFragment}),
      skyProgram_({shaders::skyVertex}, {shaders::skyLight, shaders::skyFragment}),
      underWaterProgram_({shaders::skyVertex}, {shaders::underWaterFragment}),
      markProgram_({shaders::markVertex}, {shaders::markFragment}) {
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadowMaps_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, shadowTexels, shadowTexels, cascadeRadii.size(), 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, shadowFrame_);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);

    glBindVertexArray(markLayout_);
    glBindBuffer(GL_ARRAY_BUFFER, marks_);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Mark), nullptr);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Mark),
                          reinterpret_cast<const void*>(offsetof(Mark, color)));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

void Renderer::draw(const Picture& picture, const Canvas& canvas) {
    const Camera& camera = picture.camera;
    const std::vector<const GpuMesh*> opaque = prepareOpaque(picture);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    castShadows(camera, opaque);

    canvas.bind();
    glClear(GL_DEPTH_BUFFER_BIT);
    const Matrix projection = perspectiveOf(camera);
    surfaceProgram_.use();
    glUniformMatrix4fv(surfaceProgram_["projection"], 1, GL_TRUE, projection.data());
    surfaceProgram_.set("sun", sunDirection);
    surfaceProgram_.set("eyeInTile", placeInTile(camera.eye()));
    surfaceProgram_.set("reach", camera.reach());
    for (const GpuMesh* mesh : opaque)
        mesh->draw();

    glDepthMask(GL_FALSE);
    drawSky(camera);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    drawTranslucent(picture);
    drawMarks(picture, projection);
    meshes_.dropUnused();
}

std::vector<const GpuMesh*> Renderer::prepareOpaque(const Picture& picture) {
    std::vector<const GpuMesh*> opaque;
    for (const auto& [identity, batch] : picture.solids) {
        GpuMesh& mesh = meshes_.meshOf(batch.geometry);
        mesh.setInstances(batch.instances);
        opaque.push_back(&mesh);
    }
    cloths_.resize(picture.cloths.size());
    for (std::size_t i = 0; i < cloths_.size(); ++i) {
        stream(cloths_[i], picture.cloths[i]);
        opaque.push_back(&cloths_[i]);
    }
    return opaque;
}

/// Clamping depth flattens what lies nearer the sun onto the map, so that it still casts.
void Renderer::castShadows(const Camera& camera, std::span<const GpuMesh* const> casters) {
    std::array<Matrix, cascadeRadii.size()> views{};
    std::array<float, cascadeRadii.size()> texelSizes{};
    glBindFramebuffer(GL_FRAMEBUFFER, shadowFrame_);
    glViewport(0, 0, shadowTexels, shadowTexels);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    depthProgram_.use();
    for (std::size_t i = 0; i < views.size(); ++i) {
        const float radius = cascadeRadii[i] * camera.distance;
        views[i] = sunViewOf(camera, radius);
        texelSizes[i] = 2 * radius / shadowTexels;
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadowMaps_, 0, static_cast<GLint>(i));
        glClear(GL_DEPTH_BUFFER_BIT);
        glUniformMatrix4fv(depthProgram_["projection"], 1, GL_TRUE, views[i].data());
        for (const GpuMesh* mesh : casters)
            mesh->draw();
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);

    surfaceProgram_.use();
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadowMaps_);
    glUniformMatrix4fv(surfaceProgram_["cascades"], views.size(), GL_TRUE, views[0].data());
    glUniform2fv(surfaceProgram_["texelSizes"], 1, texelSizes.data());
}

void Renderer::drawSky(const Camera& camera) const {
    skyProgram_.use();
    skyProgram_.set("forward", camera.forward());
    skyProgram_.set("right", camera.right() * (Camera::tanHalfHeight * camera.aspect));
    skyProgram_.set("up", camera.up() * Camera::tanHalfHeight);
    glBindVertexArray(skyLayout_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::drawTranslucent(const Picture& picture) {
    surfaceProgram_.use();
    stream(water_, picture.water);
    water_.draw();
    for (const auto& [identity, batch] : picture.glass) {
        GpuMesh& mesh = meshes_.meshOf(batch.geometry);
        mesh.setInstances(batch.instances);
        mesh.draw();
    }
    if (picture.isUnderWater) {
        underWaterProgram_.use();
        glDepthFunc(GL_ALWAYS);
        glBindVertexArray(skyLayout_);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

/// Those that are hidden show faintly.
void Renderer::drawMarks(const Picture& picture, const Matrix& projection) const {
    markProgram_.use();
    glUniformMatrix4fv(markProgram_["projection"], 1, GL_TRUE, projection.data());
    glBindVertexArray(markLayout_);
    glPointSize(4);
    const auto drawAs = [&](GLenum mode, std::span<const Mark> marks) {
        upload(GL_ARRAY_BUFFER, marks_, marks, GL_STREAM_DRAW);
        for (const bool isHidden : {true, false}) {
            glDepthFunc(isHidden ? GL_GREATER : GL_LEQUAL);
            markProgram_.set("opacity", isHidden ? 0.35f : 1.0f);
            glDrawArrays(mode, 0, static_cast<GLsizei>(marks.size()));
        }
    };
    drawAs(GL_LINES, picture.lines);
    drawAs(GL_POINTS, picture.dots);
}

}  // namespace keel::testbed

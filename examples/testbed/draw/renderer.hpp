#pragma once

#include "draw/meshes.hpp"

#include <array>
#include <deque>

namespace keel::testbed {

/// Draws pictures: sunlit, with two shadow maps round the camera's target, and hazy with distance.
class Renderer {
public:
    Renderer();

    void draw(const Picture& picture, const Canvas& canvas);
    /// Call before a world whose pictures it has drawn is destroyed.
    void forgetGeometry() { meshes_.clear(); }

private:
    using Matrix = std::array<float, 16>;  // Row by row.

    std::vector<const GpuMesh*> prepareOpaque(const Picture& picture);
    void castShadows(const Camera& camera, std::span<const GpuMesh* const> casters);
    void drawSky(const Camera& camera) const;
    void drawTranslucent(const Picture& picture);
    void drawMarks(const Picture& picture, const Matrix& projection) const;

    Program surfaceProgram_;
    Program depthProgram_;
    Program skyProgram_;
    Program underWaterProgram_;
    Program markProgram_;
    Texture shadowMaps_;
    Framebuffer shadowFrame_;
    VertexArray skyLayout_;
    VertexArray markLayout_;
    Buffer marks_;
    MeshCache meshes_;
    std::deque<GpuMesh> cloths_;
    GpuMesh water_;
};

}  // namespace keel::testbed

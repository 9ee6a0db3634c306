// Triangles on the graphics card.
#pragma once

#include "draw/gl.hpp"
#include "draw/picture.hpp"

#include <unordered_map>

namespace keel::testbed {

/// A mesh, and the instances of it to draw.
class GpuMesh {
public:
    GpuMesh();

    void setTriangles(const TriangleMesh& mesh, GLenum usage);
    void setInstances(std::span<const Instance> instances);
    void draw() const;

    bool twoSided = false;

private:
    VertexArray layout_;
    Buffer vertices_;
    Buffer normals_;
    Buffer indices_;
    Buffer instances_;
    GLsizei indexCount_ = 0;
    GLsizei instanceCount_ = 0;
};

/// Keeps a mesh for each geometry that was drawn lately. It holds on to the geometry, so it must be cleared before
/// that geometry's allocator goes.
class MeshCache {
public:
    GpuMesh& meshOf(const Geometry& geometry);
    /// Call once a frame.
    void dropUnused();
    void clear() { entries_.clear(); }

private:
    struct Kept {
        Geometry geometry;
        GpuMesh mesh;
        std::uint64_t lastFrame = 0;
    };

    std::unordered_map<const void*, Kept> entries_;
    std::uint64_t frame_ = 0;
};

}  // namespace keel::testbed

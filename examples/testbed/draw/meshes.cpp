#include "draw/meshes.hpp"

#include <cstddef>

namespace keel::testbed {

GpuMesh::GpuMesh() {
    glBindVertexArray(layout_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glBindBuffer(GL_ARRAY_BUFFER, normals_);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 0, nullptr);

    const auto at = [](std::size_t offset) { return reinterpret_cast<const void*>(offset); };
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    glVertexAttribPointer(2, 3, GL_FLOAT, GL_FALSE, sizeof(Instance), at(offsetof(Instance, position)));
    glVertexAttribPointer(3, 3, GL_FLOAT, GL_FALSE, sizeof(Instance), at(offsetof(Instance, scale)));
    glVertexAttribPointer(4, 4, GL_FLOAT, GL_FALSE, sizeof(Instance), at(offsetof(Instance, rotation)));
    glVertexAttribPointer(5, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Instance), at(offsetof(Instance, color)));
    glVertexAttribIPointer(6, 1, GL_UNSIGNED_INT, sizeof(Instance), at(offsetof(Instance, finish)));
    for (GLuint attribute = 0; attribute <= 6; ++attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute < 2 ? 0 : 1);
    }
}

void GpuMesh::setTriangles(const TriangleMesh& mesh, GLenum usage) {
    glBindVertexArray(layout_);
    upload<Vec3>(GL_ARRAY_BUFFER, vertices_, mesh.vertices, usage);
    upload<Vec3>(GL_ARRAY_BUFFER, normals_, mesh.normals, usage);
    upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, indices_, mesh.indices, usage);
    indexCount_ = static_cast<GLsizei>(mesh.indices.size());
}

void GpuMesh::setInstances(std::span<const Instance> instances) {
    upload(GL_ARRAY_BUFFER, instances_, instances, GL_STREAM_DRAW);
    instanceCount_ = static_cast<GLsizei>(instances.size());
}

void GpuMesh::draw() const {
    (twoSided ? glDisable : glEnable)(GL_CULL_FACE);
    glBindVertexArray(layout_);
    glDrawElementsInstanced(GL_TRIANGLES, indexCount_, GL_UNSIGNED_INT, nullptr, instanceCount_);
}

GpuMesh& MeshCache::meshOf(const Geometry& geometry) {
    Kept& kept = entries_[geometry.identity()];
    if (!kept.geometry.valid()) {
        kept.mesh.setTriangles(orThrow(triangulate(geometry, {.segments = 28})), GL_STATIC_DRAW);
        kept.mesh.twoSided = geometry.twoSided();
        kept.geometry = geometry;
    }
    kept.lastFrame = frame_;
    return kept.mesh;
}

void MeshCache::dropUnused() {
    constexpr std::uint64_t framesKept = 120;
    ++frame_;
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.lastFrame + framesKept < frame_; });
}

}  // namespace keel::testbed

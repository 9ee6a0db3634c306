// The bench's soft bodies as Jolt's.
#pragma once

#include "engines/jolt_types.hpp"
#include "engines/setup.hpp"

#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

namespace keel::bench {

/// With Jolt's default constraints, which are rigid edges and shear and no bending, and its default iterations.
inline JPH::SoftBodyCreationSettings joltSoftBody(const SoftSpec& body, JPH::ObjectLayer layer) {
    const JPH::Ref<JPH::SoftBodySharedSettings> shared = new JPH::SoftBodySharedSettings;
    const std::vector<std::uint32_t>& indices = body.mesh.indices;
    float area = 0;
    float volume = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto corner = [&](std::size_t which) { return toJolt(body.mesh.vertices[indices[i + which]]); };
        area += (corner(1) - corner(0)).Cross(corner(2) - corner(0)).Length() / 2;
        volume += corner(0).Dot(corner(1).Cross(corner(2))) / 6;
        shared->AddFace({indices[i], indices[i + 1], indices[i + 2]});
    }
    const float inverseMass =
        static_cast<float>(body.mesh.vertices.size()) / (area * SoftSpec::density * SoftSpec::thickness);
    for (const Vec3& vertex : body.mesh.vertices)
        shared->mVertices.emplace_back(JPH::Float3(vertex.x, vertex.y, vertex.z), JPH::Float3(0, 0, 0), inverseMass);
    const JPH::SoftBodySharedSettings::VertexAttributes attributes;
    shared->CreateConstraints(&attributes, 1);
    shared->Optimize();

    JPH::SoftBodyCreationSettings settings(shared, toJolt(body.position), JPH::Quat::sIdentity(), layer);
    settings.mFriction = 0.5f;
    settings.mVertexRadius = SoftSpec::thickness / 2;
    settings.mPressure = body.pressure * volume;  // Jolt's is the pressure times the volume.
    return settings;
}

inline std::vector<Vec3> joltSoftVertices(const JPH::Body& body) {
    std::vector<Vec3> places;
    for (const auto& vertex :
         static_cast<const JPH::SoftBodyMotionProperties*>(body.GetMotionProperties())->GetVertices())
        places.push_back(fromJolt(vertex.mPosition));
    return places;
}

}  // namespace keel::bench

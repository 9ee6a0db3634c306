#include "io/gltf/meshes.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace keel::detail::reading::gltf {
namespace {

using Primitive = MeshLayout::Primitive;
using Mode = Primitive::Mode;

Result<Primitive> readPrimitive(const JsonValue& json, Mode mode, Accessors& accessors, const io::ReadLimits& limits) {
    KEEL_LET(positions, accessors.open(json["attributes"]["POSITION"], "VEC3"));
    if (positions->count > limits.maxVertices)
        return located(positions->place, beyondLimit(limits.maxVertices, "vertices", "maxVertices"));
    Primitive primitive{mode, positions, nullptr};
    if (const JsonValue reference = json["indices"]; reference.present()) {
        KEEL_LET(indices, accessors.open(reference, "SCALAR"));
        if (!indices->holdsIndices())
            return reference.refuse(text("{} must hold plain unsigned integers", indices->place));
        primitive.indices = indices;
    }
    if (mode == Mode::List && primitive.cornerCount() % 3 != 0)
        return json.refuse(text("it lists {} corners; give three a triangle", primitive.cornerCount()));
    return primitive;
}

std::array<uint32_t, 3> cornersOf(Mode mode, uint32_t triangle) {
    if (mode == Mode::List)
        return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
    if (mode == Mode::Fan)
        return {triangle + 1, triangle + 2, 0};
    const uint32_t odd = triangle % 2;
    return {triangle, triangle + 1 + odd, triangle + 2 - odd};
}

/// Appends indices into the primitive's positions.
Status appendTriangles(const Primitive& primitive, std::vector<uint32_t>& indices) {
    for (uint32_t triangle = 0; triangle < primitive.triangleCount(); ++triangle) {
        std::array<uint32_t, 3> corners = cornersOf(primitive.mode, triangle);
        for (uint32_t& corner : corners) {
            if (primitive.indices == nullptr)
                break;
            const auto index = static_cast<uint32_t>(primitive.indices->component(corner, 0));
            if (index >= primitive.positions->count)
                return malformed(text("{}: item {} is {}, but {} has {} vertices", primitive.indices->place, corner,
                                      index, primitive.positions->place, primitive.positions->count));
            corner = index;
        }
        const auto [a, b, c] = corners;
        if (primitive.mode == Mode::List || (a != b && b != c && c != a))
            indices.insert(indices.end(), corners.begin(), corners.end());
    }
    return {};
}

}  // namespace

void appendPlaced(const Triangles& mesh, const Affine& transform, Triangles& all) {
    const auto first = static_cast<uint32_t>(all.vertices.size());
    for (const Double3& vertex : mesh.vertices)
        all.vertices.push_back(transform * vertex);
    const size_t flip = transform.mirrors() ? 1 : 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3)
        all.indices.insert(all.indices.end(), {first + mesh.indices[i], first + mesh.indices[i + 1 + flip],
                                               first + mesh.indices[i + 2 - flip]});
}

Status warnOfMorphs(const JsonValue& nodeOrMesh, Warnings& warnings) {
    const JsonValue weights = nodeOrMesh["weights"];
    KEEL_LET(count, weights.length());
    for (uint32_t i = 0; i < count; ++i) {
        KEEL_LET(weight, weights.at(i).number());
        if (weight != 0) {
            warnings.add(nodeOrMesh.place(), "morph weights are ignored");
            break;
        }
    }
    return {};
}

Status warnOfDeformation(const JsonValue& node, Warnings& warnings) {
    if (node["skin"].present())
        warnings.add(node.place(), "a skin is ignored, so its mesh is not posed");
    if (node["extensions"]["EXT_mesh_gpu_instancing"].present())
        warnings.add(node.place(), "EXT_mesh_gpu_instancing is ignored, so its mesh is placed once");
    return warnOfMorphs(node, warnings);
}

uint32_t MeshLayout::Primitive::triangleCount() const {
    return mode == Mode::List ? cornerCount() / 3 : max(cornerCount(), 2U) - 2;
}

Result<MeshLayout> MeshLayout::read(const JsonValue& mesh, Accessors& accessors, const Document& document) {
    const JsonValue primitives = mesh["primitives"];
    if (!primitives.present())
        return primitives.expected("an array");
    KEEL_LET(count, primitives.length());
    MeshLayout layout;
    for (uint32_t i = 0; i < count; ++i) {
        const JsonValue json = primitives.at(i);
        KEEL_LET(mode, json["mode"].count(static_cast<uint64_t>(Mode::List)));
        if (mode > static_cast<uint64_t>(Mode::Fan))
            return json["mode"].expected("0 to 6");
        if (mode < static_cast<uint64_t>(Mode::List)) {
            document.warnings().add(json.place(), "points and lines are left out");
        } else if (!json["attributes"]["POSITION"].present()) {
            document.warnings().add(json.place(), "a primitive with no POSITION is left out");
        } else {
            KEEL_LET(primitive, readPrimitive(json, static_cast<Mode>(mode), accessors, document.options().limits));
            layout.primitives_.push_back(primitive);
        }
    }
    return layout;
}

uint64_t MeshLayout::triangleCount() const {
    uint64_t total = 0;
    for (const Primitive& primitive : primitives_)
        total += primitive.triangleCount();
    return total;
}

Result<Triangles> MeshDecoder::decode(const MeshLayout& layout) {
    Triangles mesh;
    for (const Primitive& primitive : layout.primitives()) {
        const size_t first = mesh.indices.size();
        KEEL_TRY(appendTriangles(primitive, mesh.indices));
        KEEL_TRY(appendVertices(*primitive.positions, std::span(mesh.indices).subspan(first), mesh.vertices));
    }
    return mesh;
}

/// Appends the positions that `indices` use, and points `indices` at them.
Status MeshDecoder::appendVertices(const Accessor& positions, std::span<uint32_t> indices,
                                   std::vector<Double3>& vertices) {
    newIndex_.resize(max(newIndex_.size(), size_t{positions.count}), none);
    std::vector<uint32_t> used;
    for (const uint32_t index : indices) {
        if (std::exchange(newIndex_[index], 0) == none)
            used.push_back(index);
    }
    std::sort(used.begin(), used.end());
    for (size_t i = 0; i < used.size(); ++i)
        newIndex_[used[i]] = static_cast<uint32_t>(vertices.size() + i);
    for (uint32_t& index : indices)
        index = newIndex_[index];
    for (const uint32_t index : used)
        newIndex_[index] = none;

    for (const uint32_t index : used) {
        const Double3 p{positions.component(index, 0), positions.component(index, 1), positions.component(index, 2)};
        if (!isFinite(p))
            return malformed(text("{}: vertex {} is ({:g}, {:g}, {:g}); give finite numbers", positions.place, index,
                                  p.x, p.y, p.z));
        vertices.push_back(p);
    }
    return {};
}

}  // namespace keel::detail::reading::gltf

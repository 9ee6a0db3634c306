// Making a scene for a world that came with none.
#include "cli/bake/stages.hpp"
#include "math/vector.hpp"

#include <map>

namespace keel::cli {
namespace {

using detail::Double3;

/// What decides the material of a body.
enum class Look : std::uint8_t { Moving, Fixed, Water };

Json materialOf(const char* name, const Json& color, bool twoSided) {
    return {{"name", name},
            {"doubleSided", twoSided},
            {"alphaMode", color.back() == 1 ? "OPAQUE" : "BLEND"},
            {"pbrMetallicRoughness", {{"baseColorFactor", color}, {"metallicFactor", 0}, {"roughnessFactor", 0.7}}}};
}

/// Each made once, however many bodies share it.
class BodyMeshes {
public:
    explicit BodyMeshes(Glb& glb) : glb_(glb) {}

    /// Null for a shape with no triangles.
    const Json& meshFor(const Geometry& geometry, Look look) {
        const auto [mesh, isNew] = meshes_.try_emplace({geometry.identity(), look});
        if (!isNew)
            return mesh->second;
        const TriangleMesh triangles = orFail(triangulate(geometry), ExitCode::Stopped, "--bake");
        if (triangles.indices.empty())
            return mesh->second;
        const Json primitive = {
            {"attributes",
             {{"POSITION", glb_.addVertexData(triangles.vertices)}, {"NORMAL", glb_.addVertexData(triangles.normals)}}},
            {"indices", glb_.addIndices(triangles.indices)},
            {"material", materialFor(look, geometry.twoSided())}};
        return mesh->second = glb_.add("meshes", {{"primitives", Json::array({primitive})}});
    }

private:
    std::size_t materialFor(Look look, bool twoSided) {
        const auto [material, isNew] = materials_.try_emplace({look, twoSided});
        if (isNew)
            material->second =
                glb_.add("materials", look == Look::Water   ? materialOf("water", {0.05, 0.25, 0.7, 0.5}, true)
                                      : look == Look::Fixed ? materialOf("static", {0.35, 0.35, 0.35, 1}, twoSided)
                                                            : materialOf("moving", {0.8, 0.3, 0.06, 1}, twoSided));
        return material->second;
    }

    Glb& glb_;
    std::map<std::pair<const void*, Look>, Json> meshes_;
    std::map<std::pair<Look, bool>, std::size_t> materials_;
};

/// An animation holds floats, so it is measured from the middle of the bodies that can move, to the nearest kilometre.
Double3 originFor(const World& world) {
    Double3 sum{};
    double count = 0;
    world.forEachBody([&](BodyId id) {
        if (const BodyView body = world.body(id); body.enabled() && body.type() != BodyType::Static) {
            sum += detail::fromApi(body.position());
            ++count;
        }
    });
    const auto rounded = [&](double total) { return 1000 * ::floor(total / detail::max(count, 1.0) / 1000 + 0.5); };
    return {rounded(sum.x), rounded(sum.y), rounded(sum.z)};
}

}  // namespace

Stage stageOfWorld(const World& world) {
    Stage stage;
    Glb& glb = stage.glb;
    const Double3 origin = originFor(world);
    glb.json["scene"] = glb.add("scenes", {{"nodes", Json::array({0})}});
    glb.add("nodes", {{"name", "world"}, {"translation", {origin.x, origin.y, origin.z}}});

    BodyMeshes meshes(glb);
    world.forEachBody([&](BodyId id) {
        const BodyView body = world.body(id);
        // A body that can meet nothing stands in for something, such as a joint's anchor.
        if (!body.enabled() || (body.sensor() && !body.water()) || (body.filter().category | body.filter().mask) == 0)
            return;
        const auto transformNow = [body, origin] {
            return io::GltfTransform{toApi(detail::fromApi(body.position()) - origin), body.rotation()};
        };
        // As text, since a JSON number may not hold 64 bits.
        Json node = {{"name", fmt::format("body {}", id.index)},
                     {"extras", {{"userData", std::to_string(body.userData())}}}};
        placeNode(node, transformNow());
        const bool moves = body.type() != BodyType::Static;
        const Look look = body.water() ? Look::Water : moves ? Look::Moving : Look::Fixed;
        if (const Json& mesh = meshes.meshFor(world.geometryOf(body.shape()).value(), look); !mesh.is_null())
            node["mesh"] = mesh;
        const std::size_t index = glb.add("nodes", std::move(node));
        glb.json["nodes"][0]["children"].push_back(index);
        if (moves)
            stage.movers.push_back({index, transformNow});
    });
    if (world.softBodyCount() != 0)
        stage.warnings.push_back(
            fmt::format("only rigid motion is baked, so the soft bodies ({}) are left out", world.softBodyCount()));
    return stage;
}

}  // namespace keel::cli

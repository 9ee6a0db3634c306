// Writing small glTF scenes with physics, and loading them.
#pragma once

#include "io/gltf_file.hpp"
#include "support/scenes.hpp"

#include <keel/gltf.hpp>

#include <algorithm>

namespace keel::test {

/// Each text is the inside of a JSON array or object, with ' for ".
struct SceneFile {
    std::string nodes{};
    std::string shapes = "{'type':'box'},{'type':'box','box':{'size':[100,1,100]}},{'type':'sphere'}";
    std::string shared{};              ///< Members of the root's physics extension.
    std::string more{};                ///< Members of the root, each after a comma.
    Vertices vertices = unitTriangle;  ///< Of mesh 0.
    Indices indices{0, 1, 2};

    std::string glb() const {
        GltfFile file;
        file.binary.assign(reinterpret_cast<const char*>(vertices.data()), 12 * vertices.size());
        file.binary.append(reinterpret_cast<const char*>(indices.data()), 4 * indices.size());
        const std::string split = std::to_string(12 * vertices.size());
        file.views = "{'buffer':0,'byteLength':" + split + "},{'buffer':0,'byteOffset':" + split +
                     ",'byteLength':" + std::to_string(4 * indices.size()) + "}";
        file.accessors =
            "{'bufferView':0,'componentType':5126,'type':'VEC3','count':" + std::to_string(vertices.size()) +
            "},{'bufferView':1,'componentType':5125,'type':'SCALAR','count':" + std::to_string(indices.size()) + "}";
        file.nodes = nodes;
        file.more = ",'extensions':{'KHR_implicit_shapes':{'shapes':[" + shapes + "]},'KHR_physics_rigid_bodies':{" +
                    shared + "}}" + more;
        std::string json = file.json();
        std::replace(json.begin(), json.end(), '\'', '"');
        return file.glb(json);
    }
};

/// A node with these members of the physics extension, and these of its own.
inline std::string node(const std::string& physics, const std::string& own = "") {
    return "{" + own + (own.empty() ? "" : ",") + "'extensions':{'KHR_physics_rigid_bodies':{" + physics + "}}}";
}

inline std::string listOf(std::initializer_list<std::string> items) {
    std::string list;
    for (const std::string& item : items)
        list += (list.empty() ? "" : ",") + item;
    return list;
}

inline const std::string cubeCollider = "'collider':{'geometry':{'shape':0}}";
inline const std::string freeCube = "'motion':{}," + cubeCollider;
/// Its top is at y = 0.
inline const std::string floorNode = node("'collider':{'geometry':{'shape':1}}", "'translation':[0,-0.5,0]");

/// A scene in a world of its own.
struct Loaded {
    explicit Loaded(const SceneFile& file, const io::ReadOptions& read = {}, const io::GltfOptions& options = {}) {
        take(io::loadGltf(world, bytesOf(file.glb()), read, options));
    }
    explicit Loaded(const std::filesystem::path& path) { take(io::loadGltf(world, path)); }

    Body body(std::uint32_t index) { return world.body(scene.nodes.at(index).body); }
    Body body(std::string_view name) { return world.body(scene.find(name)->body); }
    Geometry shape(std::uint32_t index) { return world.geometryOf(body(index).shape()).value(); }
    JointState joint(std::uint32_t index) const { return world.jointState(scene.nodes.at(index).joint).value(); }
    void run(int steps) { test::run(world, steps); }

    bool warns(std::string_view words) const {
        return std::any_of(scene.warnings.begin(), scene.warnings.end(),
                           [&](const std::string& warning) { return warning.find(words) != std::string::npos; });
    }

    World world;
    io::GltfScene scene;

private:
    void take(const Result<io::GltfScene>& result) {
        INFO((result ? "" : result.error().message));
        REQUIRE(result.has_value());
        scene = *result;
        world.validate().value();
    }
};

inline float distance(Pos3 a, Pos3 b) { return length(a - b); }

/// The closed surface of some unit cubes, given by their least corners.
inline void setCubes(SceneFile& file, const std::vector<Vec3>& cubes) {
    file.vertices.clear();
    file.indices.clear();
    const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (const Vec3& cube : cubes) {
        for (int side = 0; side < 6; ++side) {
            const bool upper = side >= 3;
            const Vec3 out = axes[side % 3];
            if (std::count(cubes.begin(), cubes.end(), upper ? cube + out : cube - out) != 0)
                continue;
            const Vec3 corner = upper ? cube + out : cube;
            const Vec3 u = axes[(side + (upper ? 1 : 2)) % 3];
            const Vec3 v = axes[(side + (upper ? 2 : 1)) % 3];
            const auto first = static_cast<std::uint32_t>(file.vertices.size());
            file.vertices.insert(file.vertices.end(), {corner, corner + u, corner + u + v, corner + v});
            file.indices.insert(file.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        }
    }
}

}  // namespace keel::test

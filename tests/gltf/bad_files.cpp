// A file that is refused names the place, and leaves the world as it was.
#include "gltf/scene_file.hpp"
#include "support/counting_allocator.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

/// A ball on its way down, with freed slots that the next ids will come from.
void furnish(World& world) {
    addFloor(world);
    const Body gone = add(world, Box{}, {.position = {3, 1, 0}});
    add(world, Sphere{}, {.position = {0, 1, 0}});
    world.addJoint(BallJoint{.b = gone.id()}).value();
    const ShapeId shape = gone.shape();
    world.removeBody(gone.id()).value();
    world.removeShape(shape).value();
    run(world, 3);
}

void checkUntouched(World& world) {
    World twin;
    furnish(twin);
    world.validate().value();
    const auto future = [](World& w) {
        const Body body = add(w, Box{}, {.position = {0.2, 3, 0}});
        const JointId joint = w.addJoint(BallJoint{.b = body.id()}).value();
        run(w, 20);
        return std::tuple(body.id(), body.shape(), joint, w.bodyCount(), w.jointCount(), w.hash());
    };
    CHECK((future(world) == future(twin)));
}

template <class File>
void checkLoadRefused(const File& file, ErrorCode code, const std::string& words, const io::ReadOptions& read = {},
                      const io::GltfOptions& options = {}) {
    World world;
    furnish(world);
    const Result<io::GltfScene> result = io::loadGltf(world, file, read, options);
    checkRefused(result ? Result(io::MeshData{}) : result.error(), code, words);
    checkUntouched(world);
}

/// It has some of everything.
const SceneFile goodScene{
    .nodes =
        listOf({node("'collider':{'geometry':{'mesh':0},'physicsMaterial':0,'collisionFilter':0}", "'children':[1]"),
                node("'joint':{'connectedNode':2,'joint':0}"),
                node("'motion':{'mass':2.5,'inertiaDiagonal':[1,1,1]}," + cubeCollider,
                     "'name':'bob','translation':[0,2,0],'children':[3]"),
                node("'trigger':{'nodes':[4]}", "'children':[4]"), node("'trigger':{'geometry':{'shape':2}}")}),
    .shared = "'physicsMaterials':[{'restitution':0.5,'frictionCombine':'minimum'}],"
              "'collisionFilters':[{'collisionSystems':['a']}],"
              "'physicsJoints':[{'limits':[{'linearAxes':[0,1],'min':0.5,'max':3}],"
              "'drives':[{'type':'angular','mode':'force','axis':1,'velocityTarget':1,'damping':2}]}]"};

/// The good scene with a change to its JSON.
std::string spoilt(std::string from, std::string to) {
    std::replace(from.begin(), from.end(), '\'', '"');
    std::replace(to.begin(), to.end(), '\'', '"');
    const std::string good = goodScene.glb();
    const size_t binary = good.find("BIN") - 4;
    return glbOf(glbChunk("JSON", replaced(good.substr(20, binary - 20), from, to), ' ') + good.substr(binary));
}

}  // namespace

TEST_CASE("A malformed scene is refused with its place") {
    using enum ErrorCode;
    const auto [from, to, code, words] = GENERATE(table<std::string, std::string, ErrorCode, std::string>({
        {"'byteOffset':36", "'byteOffset':40", FileMalformed, "bufferViews[1]: it ends at byte 52"},
        {"'byteOffset':36", "'byteOffset':18446744073709551615", FileMalformed, "bufferViews[1].byteOffset"},
        {"'VEC3','count':3", "'VEC3','count':4000000000", FileMalformed, "accessors[0]"},
        {"'bufferView':0,'componentType':5126,'type':'VEC3','count':3",
         "'componentType':5126,'type':'VEC3','count':4000000000", LimitExceeded, "accessors[0]"},
        {"'children':[4]", "'children':[4,2]", FileMalformed, "nodes[2]: its ancestors form a cycle"},
        {"'children':[1]", "'children':[1,3]", FileMalformed, "nodes[2].children"},
        {"'name':'bob'", "'extras':" + std::string(99, '[') + std::string(99, ']'), LimitExceeded, "JSON nesting"},
        {"'mass':2.5", "'mass':1e999", FileMalformed, "1e999"},
        {"'mass':2.5", "'mass':NaN", FileMalformed, "JSON line 1"},
        {"'translation':[0,2,0]", "'scale':[1e300,1,1]", LimitExceeded, "nodes[2] \"bob\": its transform"},
        {"'buffers':[{", "'buffers':[{'uri':'gone.bin',", FileUnreadable, "buffers[0].uri"},
        {"'asset'", "'extensionsRequired':['EXT_unheard_of'],'asset'", Unsupported, "EXT_unheard_of"},
        {"'indices':1", "'indices':1,'mode':7", FileMalformed, "meshes[0].primitives[0].mode"},
        {"'name':'bob'", "'name':7", FileMalformed, "nodes[2].name"},
        {"'motion':{'mass':2.5,'inertiaDiagonal':[1,1,1]}", "'motion':true", FileMalformed, "motion is true"},
        {"'mass':2.5", "'mass':-1", FileMalformed, "nodes[2].extensions.KHR_physics_rigid_bodies.motion.mass is -1"},
        {"[1,1,1]", "[1,-1,1]", FileMalformed, "inertiaDiagonal[1]"},
        {"[1,1,1]", "[1,1,1],'inertiaOrientation':[0,0,0,0]", FileMalformed, "inertiaOrientation"},
        {"{'shape':0}", "{'shape':3}", FileMalformed, "collider.geometry.shape is 3"},
        {"{'shape':0}", "{'shape':0,'mesh':0}", FileMalformed, "just one of"},
        {"{'shape':0}", "{'node':5}", FileMalformed, "geometry.node is 5"},
        {"{'type':'box'}", "{'type':'box','box':{'size':[1,0,1]}}", FileMalformed, "shapes[0].box.size"},
        {"{'type':'box'}", "{'type':'box','box':{'size':[1,1e9,1]}}", LimitExceeded, "nodes[2] \"bob\": Box"},
        {"{'type':'sphere'}", "{'type':'sphere','sphere':{'radius':0}}", FileMalformed, "shapes[2].sphere.radius"},
        {"'physicsMaterial':0", "'physicsMaterial':1", FileMalformed, "collider.physicsMaterial is 1"},
        {"'minimum'", "'le\\nast'", FileMalformed, "frictionCombine is \"le\\x0Aast\""},
        {"'collisionFilter':0", "'collisionFilter':-1", FileMalformed, "collider.collisionFilter"},
        {"['a']", "[1]", FileMalformed, "collisionFilters[0].collisionSystems[0]"},
        {"'nodes':[4]", "'nodes':[3]", FileMalformed, "trigger.nodes[0] is 3; expected a descendant"},
        {"'connectedNode':2", "'connectedNode':9", FileMalformed, "joint.connectedNode is 9"},
        {"'joint':0", "'joint':1", FileMalformed, "joint.joint is 1"},
        {"[0,1],'min'", "[0,3],'min'", FileMalformed, "limits[0].linearAxes[1]"},
        {"'linearAxes':[0,1],", "", FileMalformed, "limits[0]: it has no axes"},
        {"'max':3", "'max':0.25", FileMalformed, "limits[0]: its min is above"},
        {"'angular'", "'radial'", FileMalformed, "drives[0].type"},
        {"'damping':2", "'damping':-2", FileMalformed, "drives[0].damping"},
        // The world finds these, once a part of the scene is in it.
        {"'mass':2.5", "'mass':1e20", LimitExceeded, "nodes[2] \"bob\": BodyDef.mass"},
        {"'velocityTarget':1", "'velocityTarget':1e9", LimitExceeded, "nodes[1]: SixDofJoint.aboutY.targetSpeed"},
    }));
    checkLoadRefused(bytesOf(spoilt(from, to)), code, words);
}

TEST_CASE("Faulty data and compression are refused") {
    SceneFile file = goodScene;
    file.vertices[1].y = std::nanf("");
    checkLoadRefused(bytesOf(file.glb()), ErrorCode::FileMalformed, "accessors[0]: vertex 1");
    file = goodScene;
    file.indices[2] = 3;
    checkLoadRefused(bytesOf(file.glb()), ErrorCode::FileMalformed, "accessors[1]: item 2 is 3");
    const std::string draco =
        replaced(spoilt("'indices':1", "'indices':1,'extensions':{'KHR_draco_mesh_compression':{}}"),
                 "\"bufferView\":0,", "               ");
    checkLoadRefused(bytesOf(draco), ErrorCode::Unsupported, "primitives[0]: compressed by KHR_draco_mesh_compression");
    checkLoadRefused(bytesOf(SceneFile{.nodes = "{}"}.glb()), ErrorCode::DegenerateGeometry,
                     "no physics and no triangles");
}

TEST_CASE("A scene that is cut short anywhere is refused") {
    const std::string whole = goodScene.glb();
    World world;
    furnish(world);
    for (size_t size = 0; size < whole.size(); size += 7)
        REQUIRE_FALSE(io::loadGltf(world, bytesOf(whole).first(size)));
    checkUntouched(world);
}

TEST_CASE("A scene's buffers stay within its folder, unless that is allowed") {
    const TemporaryFolder folder;
    GltfFile file{.uri = "../outside.bin"};
    folder.write("outside.bin", file.binary);
    const std::filesystem::path path = folder.write("level/scene.gltf", file.json());
    checkLoadRefused(path, ErrorCode::FileUnreadable, "allowOutsideUris");
    World world;
    CHECK(io::loadGltf(world, path, {.allowOutsideUris = true})->bodies.size() == 1);
    checkLoadRefused(folder.path() / "none.glb", ErrorCode::FileUnreadable, "none.glb");
}

TEST_CASE("A small file cannot ask for a great deal of work") {
    std::string chain;
    for (int i = 0; i < 200; ++i)
        chain += node("'collider':{'geometry':{'node':" + std::to_string(i) + "}}",
                      "'children':[" + std::to_string(i + 1) + "]") +
                 ",";
    checkLoadRefused(bytesOf(SceneFile{.nodes = chain + "{'mesh':0}"}.glb()), ErrorCode::LimitExceeded, "maxTriangles",
                     {.limits = {.maxTriangles = 1000}});
    std::string filters = "{}";
    for (int i = 0; i < 1024; ++i)
        filters += ",{}";
    checkLoadRefused(bytesOf(SceneFile{.nodes = floorNode, .shared = "'collisionFilters':[" + filters + "]"}.glb()),
                     ErrorCode::LimitExceeded, "collisionFilters: it has 1025");
}

TEST_CASE("Bad options are refused") {
    const std::string file = goodScene.glb();
    checkLoadRefused(bytesOf(file), ErrorCode::InvalidArgument, "ReadOptions.scale", {.scale = 0});
    checkLoadRefused(bytesOf(file), ErrorCode::InvalidArgument, "GltfOptions.density", {}, {.density = -1});
    checkLoadRefused(bytesOf(file), ErrorCode::LimitExceeded, "highestFilterBit", {}, {.highestFilterBit = 64});
}

TEST_CASE("A load that is refused memory at any point leaves nothing behind") {
    const std::string file = goodScene.glb();
    size_t granted = 0;
    for (bool loaded = false; !loaded; ++granted) {
        CountingAllocator memory;
        {
            World world = makeWorld({.allocator = memory.hook()});
            furnish(world);
            memory.allowed = memory.allocations + granted;
            const Result<io::GltfScene> result = io::loadGltf(world, bytesOf(file), {}, {.allocator = memory.hook()});
            memory.allow();
            loaded = result.has_value();
            if (!loaded) {
                REQUIRE(result.error().code == ErrorCode::OutOfMemory);
                checkUntouched(world);
            }
        }
        REQUIRE(memory.liveBytes == 0);
    }
    CHECK(granted > 20);
}

#include "cli/baked.hpp"
#include "hooks/surfaces.hpp"

using namespace keel;
using namespace keel::test;

namespace {

/// One grey pixel.
const std::string
    pixelPng("\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x01\x00\x00\x00\x01"
             "\x08\x00\x00\x00\x00\x3A\x7E\x9B\x55\x00\x00\x00\x0A\x49\x44\x41\x54\x78\x9C\x63\x38\x00\x00\x00"
             "\xC2\x00\xC1\x52\x5E\x57\x51\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82",
             67);

std::string bytesOfFloats(std::initializer_list<float> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(float)};
}

/// A crate whose mesh has two buffers and three images, and an animation of its own.
std::string texturedScene(const std::string& secondBuffer) {
    return physicsScene(
        R"({"translation":[0,2,0],"mesh":0,SOLID},{"name":"lamp"})", "0,1,2",
        R"(,"buffers":[{"uri":"data:application/octet-stream;base64,AAAAAAAAgD8H","byteLength":9},)"
        R"({"uri":")" +
            secondBuffer +
            R"(","byteLength":60}],)"
            R"("bufferViews":[{"buffer":1,"byteLength":36},{"buffer":1,"byteOffset":36,"byteLength":24},)"
            R"({"buffer":0,"byteLength":8},{"buffer":1,"byteOffset":12,"byteLength":24}],)"
            R"("accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[0,0,0],"max":[1,1,0]},)"
            R"({"bufferView":1,"componentType":5126,"count":3,"type":"VEC2"},)"
            R"({"bufferView":2,"componentType":5126,"count":2,"type":"SCALAR","min":[0],"max":[1]},)"
            R"({"bufferView":3,"componentType":5126,"count":2,"type":"VEC3"}],)"
            R"("meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],)"
            R"("images":[{"uri":"missing.png"},{"uri":"../outside.png"},{"uri":"maps/grey%20pixel.png"}],)"
            R"("textures":[{"source":0},{"source":1},{"source":2}],)"
            R"("materials":[{"emissiveTexture":{"index":0},"pbrMetallicRoughness":)"
            R"({"baseColorTexture":{"index":2},"metallicRoughnessTexture":{"index":1}}}],)"
            R"("animations":[{"name":"own","channels":[{"sampler":0,"target":{"node":2,"path":"translation"}}],)"
            R"("samplers":[{"input":2,"output":3}]}])");
}

}  // namespace

TEST_CASE("A baked scene's nodes are where the simulation had them, whatever their parents") {
    const Desk desk("nodes");
    desk.write("nodes.gltf",
               physicsScene(
                   R"({"name":"turned","rotation":[0.6,0,0,0.8],"scale":[2,2,2],"translation":[9,4,0],"children":[2]},)"
                   R"({"name":"in a scaled parent","scale":[0.5,1,0.75],"children":[3,4],SOLID},)"
                   R"({"name":"passenger","translation":[0,1,0]},)"
                   R"({"name":"in a moving, uneven parent","translation":[4,0,0],SOLID},)"
                   R"({"name":"mirrored matrix","matrix":[0,2,0,0, 1,0,0,0, 0,0,1.5,0, -5,3,0,1],SOLID},)"
                   R"({"name":"uneven mirror","scale":[-1,3,1],"children":[7]},)"
                   R"({"name":"in it","translation":[0,1,6],SOLID},)"
                   R"({"name":"even","translation":[0,3,-9],"children":[9],SOLID},)"
                   R"({"name":"in a moving parent","matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 3,1,0,1],SOLID})",
                   "0,1,5,6,8"));
    const Baked baked(desk, "nodes.gltf --steps 90", "nodes");
    CHECK(baked.worstError(desk / "nodes.gltf", 90) < 2e-5f);
    CHECK(length(baked.place(9, {}, 90) - baked.place(9, {}, 0)) > 1);
    CHECK(baked.json["scenes"][0]["nodes"] == nlohmann::json{0, 1, 5, 6, 8, 4, 7});
    CHECK((baked.outcome.told("node 4 \"in a moving, uneven parent\" is moved") && !baked.outcome.told("shear")));
    CHECK(baked.json.dump().find("KHR_") == std::string::npos);
}

TEST_CASE("A body that is still has no keys for that time") {
    const Desk desk("still");
    desk.write("crate.gltf", crateScene);
    const Baked baked(desk, "crate.gltf", "sleeper");
    CHECK(baked.worstError(desk / "crate.gltf", 600) < 2e-6f);
    CHECK((baked.keyCount(0) == 0 && baked.keyCount(1) > 30 && baked.keyCount(1) < 300));

    const Baked unmoved(desk, "crate.gltf --steps 0", "unmoved");
    CHECK((!unmoved.json.contains("animations") && unmoved.outcome.told("nothing moved")));
    io::saveWorld(desk / "empty.keel", World()).value();
    CHECK(Baked(desk, "empty.keel", "empty").json["nodes"].size() == 1);
}

TEST_CASE("A baked file takes in its buffers and images, and does without those that are missing") {
    const Desk desk("resources");
    const std::string vertices = bytesOfFloats({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1});
    desk.write("in/scene.gltf", texturedScene("mesh.bin"));
    desk.write("in/mesh.bin", vertices);
    desk.write("in/maps/grey pixel.png", pixelPng);
    desk.write("outside.png", pixelPng);
    const Baked baked(desk, "in/scene.gltf --steps 5", "textured");
    CHECK((baked.bytesOf(0) + baked.bytesOf(1) == vertices && baked.bytesOf(2) == bytesOfFloats({0, 1})));
    REQUIRE(baked.json["images"].size() == 1);
    CHECK(baked.bytesOf(baked.json["images"][0].at("bufferView")) == pixelPng);
    CHECK(baked.json["textures"].dump() == R"([{},{},{"source":0}])");
    CHECK(baked.json["materials"].dump() == R"([{"pbrMetallicRoughness":{"baseColorTexture":{"index":2}}}])");
    CHECK((baked.outcome.told("images[0] is left out") && baked.outcome.told("give --allow-outside-uris")));
    CHECK((baked.json["animations"][0]["name"] == "Keel" && baked.json["animations"][1]["name"] == "own"));
    CHECK(Baked(desk, "in/scene.gltf --steps 5 --allow-outside-uris", "outside").json["images"].size() == 2);

    // A .glb goes in too. This one has no physics left, so it is a level.
    const std::string again = fmt::format("'{}/baked/textured.glb'", KEEL_SCRATCH);
    CHECK(Baked(desk, again + " --steps 1", "twice").bytesOf(0) == baked.bytesOf(0));

    // The simulation needs none of these.
    desk.write("in/short.bin", vertices.substr(0, 40));
    desk.write("in/short.gltf", texturedScene("short.bin"));
    desk.write("in/lost.gltf", texturedScene("lost.bin"));
    desk.write("in/odd.gltf", physicsScene("{SOLID}", "0,1", R"(,"textures":[{"source":"sky"}])"));
    desk.succeeds("run in/lost.gltf --steps 1");
    desk.refuses("run in/lost.gltf --bake out.glb", 3, "lost.bin");
    desk.refuses("run in/short.gltf --bake out.glb", 3, "beyond buffers[1]");
    desk.refuses("run in/odd.gltf --bake out.glb", 3, "breaks glTF's rules");
}

TEST_CASE("A baked save has each body's shape and motion, also far from the origin") {
    const Desk desk("save");
    const bool far = GENERATE(false, true);
    World world = mixedWorld(far ? Pos3{3e7, 0, -1e6} : Pos3{});
    io::saveWorld(desk / "mixed.keel", world).value();
    const Baked baked(desk, "mixed.keel --steps 40", far ? "far" : "near");
    CHECK(baked.outcome.told("soft bodies (1) are left out"));

    std::map<std::size_t, BodyView> bodies;
    for (std::size_t node = 1; node < baked.json["nodes"].size(); ++node) {
        const nlohmann::json& own = baked.json["nodes"][node];
        const auto index = static_cast<std::uint32_t>(std::stoul(own.at("name").get<std::string>().substr(5)));
        const BodyView body = bodies[node] = world.body({index, 1});
        const nlohmann::json& primitive = baked.json["meshes"].at(own.at("mesh").get<std::size_t>())["primitives"][0];
        const TriangleMesh mesh{.vertices = baked.itemsOf<Vec3>(primitive.at("attributes").at("POSITION")),
                                .indices = baked.itemsOf<std::uint32_t>(primitive.at("indices"))};
        if (const Geometry shape = world.geometryOf(body.shape()).value(); shape.volume() > 0)
            CHECK(volumeOf(facesOf(mesh)) == Approx(shape.volume()).epsilon(0.02));
    }
    CHECK(bodies.size() == world.bodyCount() - 1);  // All but the sensor.
    for (std::uint64_t step = 0; step <= 40; ++step, run(world, 1)) {
        for (const auto& [node, body] : bodies)
            REQUIRE(length(baked.place(node, {1, 2, 3}, step) - body.toWorld({1, 2, 3})) < 1e-5f);
    }
}

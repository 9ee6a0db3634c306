// Running the real `keel` command, on files in a folder of the test's own.
#pragma once

#include "support/catch.hpp"
#include "support/sheets.hpp"

#include <keel/gltf.hpp>

#include <fmt/core.h>

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace keel::test {

namespace fs = std::filesystem;

struct Outcome {
    int code = -1;
    std::string out;
    std::string err;

    bool printed(const std::string& line) const { return ("\n" + out).find("\n" + line + "\n") != std::string::npos; }
    bool told(std::string_view words) const { return err.find(words) != std::string::npos; }
};

inline std::string contentOf(const fs::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

inline std::string hashLine(const World& world) { return fmt::format("hash: {:016x}", world.hash()); }

/// An empty folder, which the command runs in.
class Desk {
public:
    explicit Desk(const std::string& name) : folder_(fs::path(KEEL_SCRATCH) / name / "files") {
        fs::remove_all(folder_);
        fs::create_directories(folder_);
    }

    fs::path operator/(const std::string& name) const { return folder_ / name; }

    void write(const std::string& name, std::string_view content) const {
        fs::create_directories((folder_ / name).parent_path());
        io::writeFile(folder_ / name, std::as_bytes(std::span(content))).value();
    }

    std::set<std::string> names() const {
        std::set<std::string> found;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder_))
            found.insert(entry.path().filename().string());
        return found;
    }

    /// `arguments` go through the shell.
    Outcome keel(const std::string& arguments) const {
        const std::string line =
            fmt::format("cd '{}' && '{}' >../out 2>../err {}", folder_.string(), KEEL_COMMAND, arguments);
        const int status = std::system(line.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contentOf(folder_ / "../out"),
                contentOf(folder_ / "../err")};
    }

    Outcome succeeds(const std::string& arguments) const {
        Outcome outcome = keel(arguments);
        INFO(arguments << "\n" << outcome.err);
        REQUIRE(outcome.code == 0);
        return outcome;
    }

    /// Checks that it fails with one line of explanation and no results, and leaves no file.
    void refuses(const std::string& arguments, int code, std::string_view words) const {
        const std::set<std::string> before = names();
        const Outcome outcome = keel(arguments);
        INFO(arguments << "\n" << outcome.err);
        CHECK(outcome.code == code);
        CHECK((outcome.err.starts_with("keel: error: ") && outcome.err.find('\n') == outcome.err.size() - 1));
        CHECK(outcome.told(words));
        CHECK((outcome.out.empty() && names() == before));
    }

private:
    fs::path folder_;
};

/// A glTF file with a floor at y = 0 as node 0, and then `nodes`. `SOLID` in them stands for a spinning unit box.
inline std::string physicsScene(std::string nodes, const std::string& roots, const std::string& more = "") {
    const std::string solid = R"("extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":1}},)"
                              R"("motion":{"mass":2,"angularVelocity":[3,9,1]}}})";
    for (std::size_t at = 0; (at = nodes.find("SOLID")) != std::string::npos;)
        nodes.replace(at, 5, solid);
    return R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[)" + roots + R"(]}],)" +
           R"("extensionsUsed":["KHR_physics_rigid_bodies","KHR_implicit_shapes"],)"
           R"("extensionsRequired":["KHR_implicit_shapes"],"extensions":{"KHR_implicit_shapes":{"shapes":[)"
           R"({"type":"box","box":{"size":[80,1,80]}},{"type":"box","box":{"size":[1,1,1]}}]}},)"
           R"("nodes":[{"name":"floor","translation":[0,-0.5,0],)"
           R"("extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":0}}}}},)" +
           nodes + "]" + more + "}";
}

inline const std::string crateScene = physicsScene(R"({"name":"crate","translation":[0,2,0],SOLID})", "0,1");

/// A world with some of everything, round `center`.
inline World mixedWorld(Pos3 center = {}) {
    World world;
    Random random(9);
    add(world, bumpyBowl(random), {.type = BodyType::Static, .position = center + Vec3{-6, -1, -6}});
    float x = -3;
    BodyId last;
    for (const ShapeId shape : addEveryShape(world, random))
        last =
            world.addBody({.shape = shape, .position = center + Vec3{x++, 1, 0}, .angularVelocity = {9, 1, 2}}).value();
    world.addJoint(BallJoint{.b = last, .anchor = center + Vec3{3, 2, 1}}).value();
    add(world, Box{}, {.type = BodyType::Kinematic, .position = center + Vec3{0, 9, 0}, .linearVelocity = {1, 0, 0}});
    add(world, Box{{2, 1, 2}}, {.type = BodyType::Static, .position = center + Vec3{0, -1, 0}, .fluid = Fluid{}});
    add(world, Sphere{}, {.type = BodyType::Static, .position = center, .sensor = true});
    add(world, level(4, 1, {.position = center + Vec3{0, 5, 0}, .pinned = {0}}));
    return world;
}

}  // namespace keel::test

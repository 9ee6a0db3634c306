// A level that another program wrote, from the folder that KEEL_SAMPLE_DATA names.
#include "kit/walk_checks.hpp"

#include <keel/io.hpp>

#include <cstdlib>

using namespace keel;
using namespace keel::test;

TEST_CASE("A character that walks the sample level at random is never inside it and never stuck", "[samples]") {
    const char* folder = std::getenv("KEEL_SAMPLE_DATA");
    if (folder == nullptr || *folder == 0) {
        WARN("skipped: KEEL_SAMPLE_DATA is not set");
        return;
    }
    const io::MeshData level = io::readMesh(std::filesystem::path(folder) / "levels/test_map01.obj").value();
    constexpr int steps = 100000;
    RandomWalk walk({.vertices = level.vertices, .indices = level.indices}, 14, 1);
    checkWalk(walk.run({.position = {-3, 0, 3}}, steps), steps);
}

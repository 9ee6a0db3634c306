// Baking files that other programs wrote, from the folder that KEEL_SAMPLE_DATA names.
#include "cli/baked.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("Every sample with physics bakes to its simulation", "[samples]") {
    const char* folder = std::getenv("KEEL_SAMPLE_DATA");
    if (folder == nullptr || *folder == '\0') {
        WARN("skipped: KEEL_SAMPLE_DATA is not set");
        return;
    }
    const Desk desk("samples");
    int count = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(fs::path(folder) / "gltf-physics")) {
        const fs::path& path = entry.path();
        if (path.extension() != ".gltf" && path.extension() != ".glb")
            continue;
        INFO(path);
        const Baked baked(desk, fmt::format("'{}' --steps 20", path.string()), path.stem().string());
        CHECK(baked.worstError(path, 20) < 1e-4f);
        ++count;
    }
    CHECK(count >= 62);
}

// Any bytes as a glTF file: the mesh reader, the scene loader, and a few steps of whatever that accepts.
#include "fuzz/require.hpp"

#include <keel/gltf.hpp>

#include <algorithm>
#include <cmath>
#include <random>

using namespace keel;
using keel::test::require;

namespace {

void requirePrintable(std::string_view text) {
    require(std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; }), "messages are escaped");
}

void stepScene(World& world, const io::GltfScene& scene) {
    std::for_each(scene.warnings.begin(), scene.warnings.end(), requirePrintable);
    require(world.bodyCount() == scene.bodies.size() + 1 && world.jointCount() == scene.joints.size(),
            "the scene lists all that it added");
    for (int step = 0; step < 3; ++step)
        world.step().status.value();
    world.validate().value();
    for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
        const io::GltfMatrix matrix = scene.worldMatrix(world, node);
        const io::GltfTransform local = scene.localTransform(world, node);
        require(std::isfinite(matrix[0] + matrix[13] + local.translation.y + local.rotation.w), "nodes stay finite");
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Few changes of bytes leave JSON whole, so every other mutation swaps one number for another.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    constexpr const char* numbers[] = {"0",    "1",     "2",     "3",   "-1",  "0.5", "-2.5", "100",  "1e-3",
                                       "1e-6", "1e-12", "1e-40", "9e4", "9e5", "9e7", "1e14", "1e27", "-1e300"};
    std::minstd_rand random(seed);
    std::string text(data, data + size);
    const std::size_t first = text.find_first_of("-0123456789", random() % (size + 1));
    if (random() % 2 == 0 || first == std::string::npos || !text.starts_with('{'))
        return LLVMFuzzerMutate(data, size, room);
    const std::size_t start = text.find_last_not_of("-.e0123456789", first) + 1;
    text.replace(start, text.find_first_not_of("-.e0123456789", first) - start, numbers[random() % std::size(numbers)]);
    return text.copy(reinterpret_cast<char*>(data), room);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
    const io::ReadOptions options{.limits = {.maxVertices = 2000, .maxTriangles = 1000, .maxNodes = 100}};
    if (const Result<io::MeshData> mesh = io::readGltf(bytes, options); !mesh)
        requirePrintable(mesh.error().message);

    World world;
    world.addBody({.shape = world.addShape(Sphere{}).value()}).value();
    const std::uint64_t hash = world.hash();
    if (const Result<io::GltfScene> scene = io::loadGltf(world, bytes, options)) {
        stepScene(world, *scene);
    } else {
        requirePrintable(scene.error().message);
        require(world.hash() == hash && world.bodyCount() == 1 && world.addShape(Box{})->index == 1,
                "a refusal changes nothing");
    }
    return 0;
}

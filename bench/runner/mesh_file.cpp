#include "runner/mesh_file.hpp"

#include "scenes/mesh_guess.hpp"

#include <keel/io.hpp>

#include <fmt/core.h>

namespace keel::bench {
namespace {

io::MeshData read(const std::string& path, double scale, char up) {
    const io::UpAxis axis = up == 'y' ? io::UpAxis::Y : up == 'z' ? io::UpAxis::Z : io::UpAxis::X;
    Result<io::MeshData> data = io::readMesh(std::filesystem::path(path), {.scale = scale, .up = axis});
    if (!data)
        throw UsageError(data.error().message);
    return *std::move(data);
}

MeshSpec specOf(io::MeshData data) { return {std::move(data.vertices), std::move(data.indices)}; }

}  // namespace

MeshSpec loadMesh(const MeshFile& file) {
    const MeshSpec raw = file.scale && file.up ? MeshSpec{} : specOf(read(file.path, 1, 'y'));
    const double scale = file.scale ? *file.scale : guessScale(raw);
    const char up = file.up ? *file.up : guessUpAxis(raw);
    io::MeshData data = read(file.path, scale, up);

    for (const std::string& warning : data.warnings)
        fmt::print(stderr, "warning: {}\n", warning);
    const char* guessed = " (guessed from the geometry)";
    fmt::print(stderr, "{}: {} triangles, --mesh-scale {}{}, --mesh-up {}{}\n", file.path, data.indices.size() / 3,
               scale, file.scale ? "" : guessed, up, file.up ? "" : guessed);
    return specOf(std::move(data));
}

}  // namespace keel::bench

#include "stages/files.hpp"

#include "scenes/mesh_guess.hpp"

#include <keel/gltf.hpp>
#include <keel/replay.hpp>
#include <keel/saves.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace keel::testbed {
namespace {

class FileStage final : public LiveStage {
public:
    explicit FileStage(World world) : world_(std::move(world)) {}

    World& world() override { return world_; }

private:
    World world_;
};

class ReplayStage final : public RecordedStage {
public:
    explicit ReplayStage(Replay replay) : replay_(std::move(replay)) {}

    const World& view() override { return replay_.world(); }
    std::uint64_t length() const override { return replay_.length(); }
    std::uint64_t position() const override { return replay_.position(); }
    void seek(std::uint64_t step) override { orThrow(step == position() + 1 ? replay_.step() : replay_.seek(step)); }

private:
    Replay replay_;
};

std::unique_ptr<FileStage> emptyStage(const StageOptions& options) {
    return std::make_unique<FileStage>(orThrow(World::create({.threads = options.threads})));
}

std::unique_ptr<Stage> openGltf(const std::string& path, const StageOptions& options) {
    auto stage = emptyStage(options);
    stage->warnings = orThrow(io::loadGltf(stage->world(), std::filesystem::path(path))).warnings;
    return stage;
}

std::unique_ptr<Stage> openObj(const std::string& path, const StageOptions& options) {
    const io::MeshData mesh = readLevel(path, options);
    auto stage = emptyStage(options);
    World& world = stage->world();
    const ShapeId shape = orThrow(world.addShape(Mesh{.vertices = mesh.vertices, .indices = mesh.indices}));
    orThrow(world.addBody({.type = BodyType::Static, .shape = shape}));
    stage->warnings = mesh.warnings;
    return stage;
}

std::unique_ptr<Stage> openSave(std::span<const std::byte> bytes, const SaveInfo& info, const StageOptions& options) {
    auto stage = std::make_unique<FileStage>(orThrow(World::load(bytes, {.threads = options.threads})));
    if (!info.resumesExactly)
        stage->warnings.emplace_back("another simulation version saved this, so it will not go on bit for bit");
    return stage;
}

std::unique_ptr<Stage> openReplay(std::span<const std::byte> bytes, Replay replay, const StageOptions& options) {
    const ReplayInfo info = replay.info();
    if (!info.sameSimulation)
        replay = orThrow(Replay::load(bytes, {.checkHashes = false, .threads = options.threads}));
    auto stage = std::make_unique<ReplayStage>(std::move(replay));
    if (!info.sameSimulation)
        stage->warnings.emplace_back("another simulation version recorded this, so its hashes are not checked");
    if (info.cutShort)
        stage->warnings.emplace_back("the recording was cut short");
    return stage;
}

std::unique_ptr<Stage> openSaveOrReplay(std::span<const std::byte> bytes, const StageOptions& options) {
    const auto isForeign = [](const auto& outcome) {
        return !outcome && outcome.error().code == ErrorCode::FileForeign;
    };
    if (const Result<SaveInfo> info = inspectSave(bytes); !isForeign(info))
        return openSave(bytes, orThrow(info), options);
    if (Result<Replay> replay = Replay::load(bytes, {.threads = options.threads}); !isForeign(replay))
        return openReplay(bytes, orThrow(std::move(replay)), options);
    throw std::runtime_error("this is neither a save nor a replay, and is not named .gltf, .glb or .obj");
}

}  // namespace

io::MeshData readLevel(const std::string& path, const StageOptions& options) {
    const auto read = [&](double scale, char up) {
        const io::UpAxis axis = up == 'z' ? io::UpAxis::Z : up == 'x' ? io::UpAxis::X : io::UpAxis::Y;
        return orThrow(io::readMesh(std::filesystem::path(path), {.scale = scale, .up = axis}));
    };
    io::MeshData mesh = read(1, 'y');
    const bench::MeshSpec asWritten{mesh.vertices, mesh.indices};
    const double scale = options.meshScale.value_or(bench::guessScale(asWritten));
    const char up = options.meshUp.value_or(bench::guessUpAxis(asWritten));
    if (scale != 1 || up != 'y')
        mesh = read(scale, up);
    if (!options.meshScale && scale != 1)
        mesh.warnings.push_back(fmt::format("guessed --mesh-scale {}", scale));
    if (!options.meshUp && up != 'y')
        mesh.warnings.push_back(fmt::format("guessed --mesh-up {}", up));
    return mesh;
}

std::unique_ptr<Stage> openFile(const std::string& path, const StageOptions& options) {
    std::string extension = std::filesystem::path(path).extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    if (extension == ".gltf" || extension == ".glb")
        return openGltf(path, options);
    if (extension == ".obj")
        return openObj(path, options);

    const std::vector<std::byte> bytes = orThrow(io::readFile(path));
    try {
        return openSaveOrReplay(bytes, options);
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error(fmt::format("{}: {}", path, failure.what()));
    }
}

}  // namespace keel::testbed

#include "cli/bake/bake.hpp"

#include "cli/bake/stages.hpp"
#include "math/quaternion.hpp"

namespace keel::cli {
namespace {

/// glTF's times are floats, which past this many steps no longer tell neighbouring steps well apart.
constexpr std::uint64_t mostBakedSteps = 1U << 22;

/// One node's keys: one a step while it moves, and one at each end of a stretch for which it is still.
class Track {
public:
    static constexpr std::size_t keyBytes = sizeof(float) + sizeof(Vec3) + sizeof(Quat);

    void add(float seconds, const io::GltfTransform& transform) {
        const Vec3 place = toApi(detail::convert<float>(detail::fromApi(transform.translation)));
        Quat turn = transform.rotation;
        const std::size_t count = size();
        // Not every player takes the short way round of its own accord.
        if (count != 0 && dot(detail::fromApi(turn), detail::fromApi(rotations_.back())) < 0)
            turn = {-turn.x, -turn.y, -turn.z, -turn.w};
        const auto matches = [&](std::size_t key) { return places_[key] == place && rotations_[key] == turn; };
        moves_ = moves_ || (count != 0 && !matches(count - 1));
        if (count >= 2 && matches(count - 1) && matches(count - 2)) {
            times_.back() = seconds;
            return;
        }
        times_.push_back(seconds);
        places_.push_back(place);
        rotations_.push_back(turn);
    }

    std::size_t size() const { return times_.size(); }

    /// Adds its channels to an animation, unless it never moved.
    void write(std::size_t node, Glb& glb, Json& animation) const {
        if (!moves_)
            return;
        const std::size_t input = glb.addTimes(times_);
        const auto addChannel = [&](const char* path, std::size_t output) {
            animation["channels"].push_back(
                {{"sampler", animation["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
            animation["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", "LINEAR"}});
        };
        addChannel("translation", glb.addVectors(places_));
        addChannel("rotation", glb.addRotations(rotations_));
    }

private:
    std::vector<float> times_;
    std::vector<Vec3> places_;
    std::vector<Quat> rotations_;
    bool moves_ = false;
};

class StageBake final : public Bake {
public:
    StageBake(Stage stage, float stepRate, bool quiet)
        : stage_(std::move(stage)), tracks_(stage_.movers.size()), stepRate_(stepRate), quiet_(quiet) {
        for (const MovingNode& mover : stage_.movers)
            placeNode(stage_.glb.json.at("nodes").at(mover.index), mover.transformNow());
        for (const std::string& warning : stage_.warnings)
            warn(warning);
    }

    void addFrame() override {
        const auto seconds = static_cast<float>(static_cast<double>(frames_++) / stepRate_);
        std::uint64_t keys = 0;
        for (std::size_t i = 0; i < tracks_.size(); ++i) {
            tracks_[i].add(seconds, stage_.movers[i].transformNow());
            keys += tracks_[i].size();
        }
        if (keys * Track::keyBytes > Glb::maxBytes)
            throw Failure{ExitCode::Stopped,
                          fmt::format("--bake: at step {} the animation is past the 4 GiB that a .glb holds; bake "
                                      "fewer steps",
                                      frames_ - 1)};
    }

    Result<std::vector<std::byte>> finish() override {
        Glb& glb = stage_.glb;
        Json animation = {{"name", "Keel"}};
        for (std::size_t i = 0; i < tracks_.size(); ++i)
            std::exchange(tracks_[i], {}).write(stage_.movers[i].index, glb, animation);
        if (animation.contains("channels")) {
            glb.add("animations", std::move(animation));
            std::swap(glb.json["animations"].front(), glb.json["animations"].back());  // Viewers play the first.
        } else {
            warn("nothing moved, so there is no animation to add");
        }
        return glb.toFile();
    }

private:
    void warn(const std::string& message) const {
        if (!quiet_)
            tell("warning", "--bake: " + message);
    }

    Stage stage_;
    std::vector<Track> tracks_;  ///< By mover.
    double stepRate_;
    bool quiet_;
    std::uint64_t frames_ = 0;
};

}  // namespace

std::unique_ptr<Bake> startBake(const Input& input, const LoadedWorld& loaded, const Arguments& arguments,
                                std::uint64_t steps) {
    if (steps > mostBakedSteps)
        throw Failure{ExitCode::BadUsage,
                      fmt::format("--steps is {}; with --bake, give at most {}", steps, mostBakedSteps)};
    try {
        Stage stage = loaded.scene ? stageOfFile(input, readOptionsOf(arguments), loaded.world, *loaded.scene)
                                   : stageOfWorld(loaded.world);
        auto bake = std::make_unique<StageBake>(std::move(stage), loaded.world.stepRate(), arguments.quiet);
        bake->addFrame();
        return bake;
    } catch (const Json::exception& problem) {
        // The importer has not looked at the parts that are only for rendering.
        throw Failure{ExitCode::BadInput, fmt::format("{}: --bake cannot copy a scene that breaks glTF's rules: {}",
                                                      input.path, problem.what())};
    }
}

}  // namespace keel::cli

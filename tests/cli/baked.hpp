// Playing a baked .glb as a viewer would.
#pragma once

#include "cli/command.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstring>
#include <map>

namespace keel::test {

class Baked {
public:
    /// Bakes a file on the desk, into the folder that the validator's test reads.
    Baked(const Desk& desk, const std::string& arguments, const std::string& name) {
        const fs::path path = fs::path(KEEL_SCRATCH) / "baked" / (name + ".glb");
        fs::create_directories(path.parent_path());
        outcome = desk.succeeds(fmt::format("run {} --bake '{}'", arguments, path.string()));
        const std::string file = contentOf(path);
        std::uint32_t length = 0;
        std::memcpy(&length, &file.at(12), sizeof length);
        json = nlohmann::json::parse(file.substr(20, length));
        binary_ = file.substr(std::min<std::size_t>(28 + length, file.size()));
        for (std::size_t node = 0; node < json["nodes"].size(); ++node) {
            for (const std::size_t child : json["nodes"][node].value("children", std::vector<std::size_t>{}))
                parents_[child] = node;
        }
        if (!json.contains("animations"))
            return;
        const nlohmann::json& animation = json["animations"].at(0);
        for (const nlohmann::json& channel : animation.at("channels")) {
            const nlohmann::json& sampler = animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
            tracks_[{channel.at("target").at("node"), channel.at("target").at("path")}] = {
                itemsOf<float>(sampler.at("input")), itemsOf<float>(sampler.at("output"))};
        }
    }

    std::string bytesOf(std::size_t view) const {
        const nlohmann::json& place = json.at("bufferViews").at(view);
        return binary_.substr(place.at("byteOffset"), place.at("byteLength"));
    }

    /// Of an accessor that has its view to itself.
    template <class T>
    std::vector<T> itemsOf(std::size_t accessor) const {
        const std::string bytes = bytesOf(json.at("accessors").at(accessor).at("bufferView"));
        std::vector<T> items(bytes.size() / sizeof(T));
        std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
        return items;
    }

    /// Where a point of a node is in the scene, at the time of a step.
    Pos3 place(std::size_t node, Pos3 point, std::uint64_t step) const {
        const auto seconds = static_cast<float>(static_cast<double>(step) / 60);
        const nlohmann::json& own = json.at("nodes").at(node);
        if (own.contains("matrix")) {
            point = transformed(own["matrix"].get<io::GltfMatrix>(), point);
        } else {
            const std::vector<double> t = valueOf(node, "translation", seconds, {0, 0, 0});
            const std::vector<double> r = valueOf(node, "rotation", seconds, {0, 0, 0, 1});
            const std::vector<double> s = valueOf(node, "scale", seconds, {1, 1, 1});
            const Quat turn{float(r[0]), float(r[1]), float(r[2]), float(r[3])};
            point =
                Pos3{t[0], t[1], t[2]} + rotate(turn, Pos3{point.x * s[0], point.y * s[1], point.z * s[2]} - Pos3{});
        }
        return parents_.contains(node) ? place(parents_.at(node), point, step) : point;
    }

    /// m: the furthest that any node of a scene is drawn from where the simulation has it, over a run.
    float worstError(const fs::path& file, std::uint64_t steps) const {
        World world;
        const io::GltfScene scene = io::loadGltf(world, file).value();
        float worst = 0;
        for (std::uint64_t step = 0; step <= steps; ++step, run(world, 1)) {
            for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
                for (const Pos3 point : {Pos3{1, 0.5, -0.25}, Pos3{-0.5, 1, 0.75}}) {
                    const Pos3 truth = transformed(scene.worldMatrix(world, node), point);
                    const float error = scene.nodes[node].inScene ? length(place(node, point, step) - truth) : 0;
                    worst = error <= worst ? worst : error;
                }
            }
        }
        return worst;
    }

    std::size_t keyCount(std::size_t node) const {
        const auto track = tracks_.find({node, "rotation"});
        return track != tracks_.end() ? track->second.times.size() : 0;
    }

    Outcome outcome;
    nlohmann::json json;

private:
    struct Track {
        std::vector<float> times;
        std::vector<float> values;
    };

    static Pos3 transformed(const io::GltfMatrix& m, Pos3 p) {
        const auto row = [&](std::size_t i) { return m[i] * p.x + m[4 + i] * p.y + m[8 + i] * p.z + m[12 + i]; };
        return {row(0), row(1), row(2)};
    }

    std::vector<double> valueOf(std::size_t node, const char* path, float seconds, std::vector<double> value) const {
        const auto found = tracks_.find({node, path});
        if (found == tracks_.end())
            return json.at("nodes").at(node).value(path, value);
        const auto& [times, values] = found->second;
        std::size_t key = 0;
        while (times.at(key + 1) < seconds)
            ++key;
        const double share = (seconds - times[key]) / (times[key + 1] - times[key]);
        for (std::size_t i = 0, size = value.size(); i < size; ++i)
            value[i] = values.at(key * size + i) * (1 - share) + values.at((key + 1) * size + i) * share;
        return value;
    }

    std::string binary_;
    std::map<std::size_t, std::size_t> parents_;
    std::map<std::pair<std::size_t, std::string>, Track> tracks_;
};

}  // namespace keel::test

// The soak: runs seeded scenes, and prints each fault. See docs/soak.md.
#include "soak/rig/refusals.hpp"
#include "soak/rig/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string_view>

using namespace keel;
using namespace keel::soak;

namespace {

constexpr const char* usage = R"(Usage: soak [OPTION]...
  --first N     the first seed (0)
  --seeds N     how many seeds (1)
  --steps N     steps of each (1000)
  --twin N      steps of each that are run again on other lanes and workers (250)
  --describe    print the scene, every call and every step
  --save N      write soak.keel, a save of the world as it is about to take step N
  --refuse      instead, run each seed once for each of its allocations, refusing that one
Exits with 1 if it finds a fault.
)";

struct Arguments {
    std::uint64_t first = 0;
    std::uint64_t seeds = 1;
    std::uint64_t steps = 1000;
    std::uint64_t twin = 250;
    std::uint64_t save = 0;
    bool describe = false;
    bool refuse = false;
};

std::optional<Arguments> parse(std::span<char*> words) {
    Arguments arguments;
    const std::map<std::string_view, std::uint64_t*> numbers{{"--first", &arguments.first},
                                                             {"--seeds", &arguments.seeds},
                                                             {"--steps", &arguments.steps},
                                                             {"--twin", &arguments.twin},
                                                             {"--save", &arguments.save}};
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string_view word = words[i];
        if (word == "--describe" || word == "--refuse") {
            (word == "--refuse" ? arguments.refuse : arguments.describe) = true;
            continue;
        }
        if (!numbers.contains(word) || ++i == words.size() || *words[i] < '0' || *words[i] > '9')
            return std::nullopt;
        char* end = nullptr;
        *numbers.at(word) = std::strtoull(words[i], &end, 10);
        if (*end != '\0')
            return std::nullopt;
    }
    return arguments;
}

void printLine(const std::string& line) { std::puts(line.c_str()); }

void writeSave(const World& world) {
    const std::vector<std::byte> bytes = world.save().value();
    std::ofstream file("soak.keel", std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size())))
        std::fputs("soak: cannot write soak.keel\n", stderr);
}

std::vector<Fault> soakSeed(const Plan& plan, const Arguments& arguments, Tally& total) {
    TrialOptions options{.steps = arguments.steps};
    options.meddle = [&](Scene& scene) {
        if (scene.world.stepCount() + 1 == arguments.save)
            writeSave(scene.world);
    };
    if (arguments.describe)
        options.log = printLine;
    Trial trial = runTrial(plan, options);
    for (const auto& [name, count] : trial.tally)
        total[name] += count;

    const auto repeated = static_cast<std::size_t>(std::min<std::uint64_t>(arguments.twin, trial.hashes.size()));
    total["steps repeated by twins"] += repeated;
    if (const Finding found = runTwin(plan, std::span(trial.hashes).first(repeated)))
        trial.faults.push_back(*found);
    return trial.faults;
}

std::vector<Fault> starveSeed(const Plan& plan, const Arguments& arguments, Tally& total) {
    const Refusals refusals = refuseEachAllocation(plan, arguments.steps);
    total["allocations refused"] += refusals.runs;
    return refusals.faults;
}

}  // namespace

int main(int count, char** words) {
    const std::optional<Arguments> arguments = parse({words, static_cast<std::size_t>(count)});
    if (!arguments) {
        std::fputs(usage, stderr);
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 1024);
    Tally total;
    for (std::uint64_t seed = arguments->first; seed - arguments->first < arguments->seeds; ++seed) {
        const Plan plan = planOf(seed);
        if (arguments->describe)
            printLine(plan.describe());
        const std::vector<Fault> faults = (arguments->refuse ? starveSeed : soakSeed)(plan, *arguments, total);
        Tally kinds;
        for (const Fault& fault : faults) {
            printLine("seed " + std::to_string(seed) + ", step " + std::to_string(fault.step) + ": " +
                      nameOf(fault.kind) + ": " + fault.what);
            ++kinds[nameOf(fault.kind)];
        }
        for (const auto& kind : kinds)
            ++total["seeds with a fault: " + kind.first];
        total["seeds with a fault"] += faults.empty() ? 0U : 1U;
        ++total["seeds"];
    }
    for (const auto& [name, times] : total)
        printLine(text("%10llu  %s", static_cast<unsigned long long>(times), name.c_str()));
    return total["seeds with a fault"] == 0 ? 0 : 1;
}

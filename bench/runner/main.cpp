#include "runner/report.hpp"

#include <fmt/core.h>

namespace keel::bench {
namespace {

constexpr int exitFailed = 1;
constexpr int exitBadUsage = 2;

int fail(int code, std::string_view message) {
    std::fflush(stdout);
    fmt::print(stderr, "keel_bench: {}\n", message);
    return code;
}

int run(const Options& options) {
    if (options.list) {
        printList(options);
        return 0;
    }
    const Results results = runScenes(options);
    (options.json ? printJson : printTables)(options, results);
    for (const SpeedResult& result : results.speed) {
        const Outcome* keel = result.ofKeel();
        if (result.scene.makeOnMesh != nullptr && keel != nullptr && keel->losses.lost > 0)
            return fail(exitFailed, fmt::format("{} of Keel's bodies passed through the mesh", keel->losses.lost));
    }
    return 0;
}

}  // namespace
}  // namespace keel::bench

int main(int argc, char** argv) {
    using namespace keel::bench;
    try {
        const std::optional<Options> options = parseOptions(argc, argv);
        return options ? run(*options) : 0;
    } catch (const UsageError& error) {
        return fail(exitBadUsage, error.what());
    } catch (const std::exception& error) {
        return fail(exitFailed, error.what());
    }
}

#include "cli/outputs.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace keel::cli {
namespace {

namespace fs = std::filesystem;

/// With links followed as far as it exists.
fs::path realPathOf(const std::string& path) {
    std::error_code problem;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, problem), problem);
    return problem ? fs::path(path) : real;
}

/// An atomic write makes a file beside its target, so that is what is tried.
std::error_code tryFolder(const fs::path& folder) {
    for (auto number = std::chrono::steady_clock::now().time_since_epoch().count();; ++number) {
        const std::string probe = (folder / fmt::format(".keel-{:x}.tmp", number)).string();
        if (std::FILE* file = std::fopen(probe.c_str(), "wbx")) {
            std::fclose(file);
            std::remove(probe.c_str());
            return {};
        }
        if (errno != EEXIST)
            return {errno, std::generic_category()};
    }
}

void checkWritable(std::string_view option, const std::string& path) {
    std::error_code problem;
    const fs::file_status status = fs::status(path, problem);
    if (!fs::path(path).has_filename() || (fs::exists(status) && !fs::is_regular_file(status)))
        throw Failure{ExitCode::BadOutput,
                      fmt::format("{} {}: this is not a regular file; give the path of one", option, inQuotes(path))};
    if (fs::status_known(status))
        problem = tryFolder(realPathOf(path).parent_path());
    if (problem)
        throw Failure{ExitCode::BadOutput,
                      fmt::format("{} {}: the file cannot be written: {}", option, inQuotes(path), problem.message())};
}

}  // namespace

void checkOutputs(const Arguments& arguments, const Input& input) {
    using Named = std::pair<std::string_view, const std::optional<std::string>&>;
    const Named outputs[] = {{"--hashes", arguments.hashes},
                             {"--save", arguments.save},
                             {"--bake", arguments.bake},
                             {"--record", arguments.record}};
    std::vector<std::pair<std::string_view, fs::path>> taken;
    for (const auto& [option, path] : outputs) {
        if (!path)
            continue;
        checkWritable(option, *path);
        const fs::path real = realPathOf(*path);
        if (real == realPathOf(input.path) && (option != "--save" || input.kind != InputKind::Save))
            throw Failure{ExitCode::BadUsage, fmt::format("{} would replace the input; give another path", option)};
        for (const auto& [earlier, earlierPath] : taken) {
            if (real == earlierPath)
                throw Failure{ExitCode::BadUsage,
                              fmt::format("{} and {} name the same file; give each its own", earlier, option)};
        }
        taken.emplace_back(option, real);
    }
}

void OutputWriter::write(const std::string& path, std::span<const std::byte> bytes) {
    if (const Status status = io::writeFile(path, bytes); !status) {
        tell("error", status.error().message);
        outcome_ = ExitCode::BadOutput;
    }
}

void OutputWriter::write(const std::string& path, const Result<std::vector<std::byte>>& bytes) {
    if (bytes)
        return write(path, std::span(*bytes));
    tell("error", fmt::format("{}: {}", path, std::string_view(bytes.error().message)));
    outcome_ = ExitCode::Stopped;
}

}  // namespace keel::cli

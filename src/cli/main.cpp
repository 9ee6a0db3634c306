// The `keel` command's arguments. docs/command.md is its manual.
#include "cli/commands.hpp"

#include <keel/limits.hpp>
#include <keel/saves.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <cstdio>

namespace keel::cli {
namespace {

constexpr const char* exitCodes = R"(Exit codes:
  0  Success
  1  The worlds differ, or a replay parted from its recording
  2  The arguments are wrong
  3  An input is missing, damaged or of the wrong kind
  4  An output cannot be written
  5  Memory ran out, or the run met a limit)";

/// CLI11's own conversion would read "010" as eight and "-1" as the largest number.
template <class Number, class Target>
void addCount(CLI::App& command, const char* name, Target& target, Number least, Number most, const std::string& help) {
    const auto convert = [=, &target](const std::string& word) {
        Number number{};
        const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (problem != std::errc{} || end != word.data() + word.size() || number < least || number > most)
            throw Failure{ExitCode::BadUsage, fmt::format("{} is {}; give a whole number from {} to {}", name,
                                                          inQuotes(word), least, most)};
        target = number;
    };
    command.add_option_function<std::string>(name, convert, help)->type_name("N");
}

void addOutput(CLI::App& command, const char* name, std::optional<std::string>& path, const char* help,
               const char* placeholder = "OUT") {
    const auto keep = [&path](const std::string& word) { path = word; };
    command.add_option_function<std::string>(name, keep, help)->type_name(placeholder);
}

CLI::App& addCommand(CLI::App& app, Arguments& arguments, const char* name, const char* help, const char* file,
                     const char* fileHelp) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option(file, arguments.file, fileHelp)->required()->type_name("");
    command.add_flag("-q,--quiet", arguments.quiet, "Print no progress or warnings");
    return command;
}

void addUriOption(CLI::App& command, Arguments& arguments) {
    command.add_flag("--allow-outside-uris", arguments.allowOutsideUris,
                     "Let a glTF file name files outside its own folder");
}

void addStepOptions(CLI::App& command, Arguments& arguments, const std::string& defaultCount) {
    constexpr std::uint64_t mostSteps = 1'000'000'000'000;
    addCount(command, "--steps", arguments.steps, std::uint64_t{0}, mostSteps,
             "Steps to take; by default " + defaultCount);
    addCount(command, "--threads", arguments.threads, 1U, limits::maxThreads,
             "Threads to use, which changes no result; by default 1");
    addCount(command, "--progress", arguments.progressSeconds, 0U, 86400U,
             "Seconds between reports of progress; by default 2");
}

ExitCode parseAndRun(int count, char** words) {
    CLI::App app("Simulates glTF scenes and saves, plays replays, and finds where two worlds differ.", "keel");
    app.footer(exitCodes);
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", fmt::format("keel {} (save format {}, simulation version {})", KEEL_RELEASE,
                                                  saveFormatVersion, simulationVersion));
    Arguments arguments;

    CLI::App& run = addCommand(app, arguments, "run", "Simulate a file, and print the body count and the last hash",
                               "FILE", "A .glb, a .gltf or a save");
    addStepOptions(run, arguments, std::to_string(defaultSteps));
    addOutput(run, "--hashes", arguments.hashes, "Write each step's number and hash, a line each");
    addOutput(run, "--save", arguments.save, "Write the world as it is at the end");
    addOutput(run, "--bake", arguments.bake, "Write the rigid motion as a glTF animation", "OUT.glb");
    addOutput(run, "--record", arguments.record, "Write a replay of the run");

    CLI::App& replay =
        addCommand(app, arguments, "replay", "Play a replay, and check the hash of every step", "FILE", "A replay");
    addStepOptions(replay, arguments, "all");
    addOutput(replay, "--save", arguments.save, "Write the world as it is at the end, or at the step that differs");

    CLI::App& diff = addCommand(app, arguments, "diff", "Name the first body or joint, and the field, that differs",
                                "A", "A save, a .glb or a .gltf");
    diff.add_option("B", arguments.otherFile, "Another")->required()->type_name("");

    CLI::App& info =
        addCommand(app, arguments, "info", "Tell what a file holds", "FILE", "A .glb, a .gltf, a save or a replay");
    for (CLI::App* command : {&run, &diff, &info})
        addUriOption(*command, arguments);

    try {
        app.parse(count, words);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitCode::Success;
    } catch (const CLI::ParseError& problem) {
        throw Failure{ExitCode::BadUsage, fmt::format("{}; see `keel --help`", problem.what())};
    }
    if (run.parsed())
        return runCommand(arguments);
    if (replay.parsed())
        return replayCommand(arguments);
    if (diff.parsed())
        return diffCommand(arguments);
    if (info.parsed())
        return infoCommand(arguments);
    throw Failure{ExitCode::BadUsage, "give a command: run, replay, diff or info; see `keel --help`"};
}

ExitCode runToEnd(int count, char** words) {
    try {
        const ExitCode code = parseAndRun(count, words);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw Failure{ExitCode::BadOutput, "standard output cannot be written"};
        return code;
    } catch (const Failure& failure) {
        tell("error", failure.message);
        return failure.code;
    } catch (const std::bad_alloc&) {
        std::fputs("keel: error: memory ran out\n", stderr);
    } catch (const std::exception& problem) {
        tell("error", problem.what());
    }
    return ExitCode::Stopped;
}

}  // namespace
}  // namespace keel::cli

int main(int count, char** words) { return static_cast<int>(keel::cli::runToEnd(count, words)); }

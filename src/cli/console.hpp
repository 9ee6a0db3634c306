// What the command tells its user: results on standard output, and all else on standard error.
#pragma once

#include <keel/result.hpp>

#include <fmt/core.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace keel::cli {

/// Scripts rely on these numbers. docs/command.md lists them.
enum class ExitCode : int {
    Success = 0,
    Differs = 1,
    BadUsage = 2,
    BadInput = 3,
    BadOutput = 4,
    Stopped = 5,  ///< Memory ran out, or the run met a limit.
};

/// Ends the command. The message is escaped when it is printed.
struct Failure {
    ExitCode code;
    std::string message;
};

/// `place`, if there is one, goes before the message. Running out of memory is `Stopped`, whatever `code` is.
[[noreturn]] void fail(ExitCode code, const Error& error, std::string_view place = {});

/// The value of a `Result` or `Status`, or else a `Failure`.
template <class Outcome>
auto orFail(Outcome outcome, ExitCode code, std::string_view place = {}) {
    if (!outcome)
        fail(code, outcome.error(), place);
    return std::move(outcome).value();
}

/// With each byte that is not printable ASCII as `\xNN`, so that a file cannot steer the terminal or forge a line.
std::string escaped(std::string_view text);
/// The same between quotation marks, with any quotation mark or backslash in it escaped too.
std::string inQuotes(std::string_view name);

/// One line of results: "name: value".
void printField(std::string_view name, std::string_view value);
void printField(std::string_view name, std::uint64_t value);
std::string hashText(std::uint64_t hash);

/// "keel: kind: message", on standard error.
void tell(std::string_view kind, std::string_view message);

/// Tells now and then how far a run has got. A run that is shorter than the interval shows nothing.
class Progress {
public:
    Progress(std::uint64_t totalSteps, double intervalSeconds, bool quiet);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void reach(std::uint64_t steps);

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t total_;
    double interval_;
    bool quiet_;
    bool onTerminal_;  ///< Each report then overwrites the last.
    Clock::time_point start_ = Clock::now();
    double lastReport_ = 0;  ///< s after the start.
    std::size_t shownWidth_ = 0;
};

}  // namespace keel::cli

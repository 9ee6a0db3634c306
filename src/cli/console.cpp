#include "cli/console.hpp"

#include <fmt/format.h>

#include <cstdio>

#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

namespace keel::cli {
namespace {

bool errorsGoToTerminal() {
#if defined(_WIN32)
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

std::string escapedWith(std::string_view text, std::string_view alsoEscaped) {
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte > 0x7E)
            result += fmt::format("\\x{:02X}", byte);
        else if (alsoEscaped.find(c) != std::string_view::npos)
            result += {'\\', c};
        else
            result += c;
    }
    return result;
}

/// Unlike `fmt::print` it never throws: `main` looks at the stream's state at the end.
void put(std::FILE* stream, const std::string& text) { std::fputs(text.c_str(), stream); }

}  // namespace

void fail(ExitCode code, const Error& error, std::string_view place) {
    throw Failure{error.code == ErrorCode::OutOfMemory ? ExitCode::Stopped : code,
                  fmt::format("{}{}{}", place, place.empty() ? "" : ": ", std::string_view(error.message))};
}

std::string escaped(std::string_view text) { return escapedWith(text, ""); }
std::string inQuotes(std::string_view name) { return fmt::format("\"{}\"", escapedWith(name, "\"\\")); }

void printField(std::string_view name, std::string_view value) {
    put(stdout, fmt::format("{}: {}\n", name, escaped(value)));
}

void printField(std::string_view name, std::uint64_t value) { printField(name, std::to_string(value)); }

std::string hashText(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

void tell(std::string_view kind, std::string_view message) {
    // The library names the mend as a program would make it.
    constexpr std::string_view field = "set ReadOptions.allowOutsideUris";
    std::string text = escaped(message);
    if (const std::size_t at = text.find(field); at != std::string::npos)
        text.replace(at, field.size(), "give --allow-outside-uris");
    put(stderr, fmt::format("keel: {}: {}\n", kind, text));
}

Progress::Progress(std::uint64_t totalSteps, double intervalSeconds, bool quiet)
    : total_(totalSteps), interval_(intervalSeconds), quiet_(quiet), onTerminal_(errorsGoToTerminal()) {}

Progress::~Progress() {
    if (shownWidth_ != 0)
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(shownWidth_), "");
}

void Progress::reach(std::uint64_t steps) {
    const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
    if (quiet_ || steps == 0 || elapsed - lastReport_ < interval_)
        return;
    lastReport_ = elapsed;
    const double share = static_cast<double>(steps) / static_cast<double>(total_);
    const std::string line = fmt::format("keel: step {} of {} ({}%), about {:.0f} s left", steps, total_,
                                         static_cast<int>(100 * share), elapsed / share - elapsed);
    if (!onTerminal_)
        return put(stderr, line + '\n');
    put(stderr, fmt::format("\r{:{}}", line, shownWidth_));
    shownWidth_ = line.size() > shownWidth_ ? line.size() : shownWidth_;
}

}  // namespace keel::cli

#pragma once

#include "cli/input.hpp"

namespace keel::cli {

/// Fails now, and not after a long run, if an output could not be written, or would replace the input or another
/// output. Only a save may replace the save that it went on from. It leaves no file behind.
void checkOutputs(const Arguments& arguments, const Input& input);

/// Writes the files of a finished run. A failure of one does not cost the others.
class OutputWriter {
public:
    void write(const std::string& path, std::span<const std::byte> bytes);
    void write(const std::string& path, const Result<std::vector<std::byte>>& bytes);
    /// `Success`, unless a write has failed.
    ExitCode outcome() const { return outcome_; }

private:
    ExitCode outcome_ = ExitCode::Success;
};

}  // namespace keel::cli

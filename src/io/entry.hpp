// What every reader shares before and after its own work.
#pragma once

#include "core/float_mode.hpp"
#include "io/file.hpp"
#include "io/guard.hpp"

namespace keel::detail::reading {

/// What errors and warnings call a file. `path` is null for one in memory.
std::string nameOfFile(const std::filesystem::path* path, const io::ReadOptions& options);

/// Checks the options, and refuses a file that no format allows. One that has a path is first read into `storage`.
Status openSource(Source& source, std::vector<std::byte>& storage);

/// Returns `reader(source)` for a file or its bytes, with the file's name before any error.
template <class Reader>
auto readNamed(Bytes bytes, const std::filesystem::path* path, const io::ReadOptions& options, Reader reader) {
    using Outcome = std::invoke_result_t<Reader, const Source&>;
    const auto read = [&]() -> Outcome {
        Warnings warnings;
        std::vector<std::byte> storage;
        Source source{bytes, path, options, warnings};
        KEEL_TRY(openSource(source, storage));
        return reader(source);
    };
    const FloatMode mode;
    return inNamedFile([&] { return nameOfFile(path, options); }, ErrorCode::FileUnreadable, read);
}

}  // namespace keel::detail::reading

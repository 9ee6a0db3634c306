// What every reader shares before and after its own work.
#pragma once

#include "core/float_mode.hpp"
#include "io/file.hpp"

#include <exception>

namespace keel::detail::reading {

/// What errors and warnings call a file. `path` is null for one in memory.
std::string nameOfFile(const std::filesystem::path* path, const io::ReadOptions& options);

/// Checks the options, and refuses a file that no format allows. One that has a path is first read into `storage`.
Status openSource(Source& source, std::vector<std::byte>& storage);

/// The readers throw nothing themselves, but the standard library and the game's `readBuffer` may.
template <class Work>
auto withoutExceptions(Work work) -> decltype(work()) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return failure(ErrorCode::OutOfMemory, "memory ran out while reading");
    } catch (const std::exception& problem) {
        return failure(ErrorCode::FileUnreadable, problem.what());
    } catch (...) {
        return failure(ErrorCode::FileUnreadable, "ReadOptions.readBuffer threw; return an Error instead");
    }
#else
    return work();
#endif
}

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
    // Naming the file in an error takes memory too.
    return withoutExceptions([&]() -> Outcome {
        Outcome outcome = withoutExceptions(read);
        if (!outcome)
            return located(shortName(nameOfFile(path, options)), outcome.error());
        return outcome;
    });
}

}  // namespace keel::detail::reading

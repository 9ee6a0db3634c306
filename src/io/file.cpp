#include "io/file.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

namespace keel::detail::reading {
namespace {

namespace fs = std::filesystem;

Error unreadable(std::string_view cause) { return failure(ErrorCode::FileUnreadable, cause); }

Result<uint64_t> regularFileSize(const fs::path& path) {
    std::error_code problem;
    const fs::file_type type = fs::status(path, problem).type();
    if (type == fs::file_type::not_found)
        return unreadable("there is no such file");
    if (type == fs::file_type::directory)
        return unreadable("this is a folder, not a file");
    // A pipe or a device could block, or never end.
    if (!problem && type != fs::file_type::regular)
        return unreadable("this is not a regular file; read it yourself, and pass its bytes");
    const uint64_t size = problem ? 0 : fs::file_size(path, problem);
    if (problem)
        return unreadable(problem.message());
    return size;
}

}  // namespace

std::string toUtf8(const fs::path& path) {
    const std::u8string utf8 = path.u8string();
    return {utf8.begin(), utf8.end()};
}

fs::path fromUtf8(std::string_view path) { return std::u8string(path.begin(), path.end()); }

Status checkSize(uint64_t size, uint64_t held, const io::ReadLimits& limits) {
    if (size > limits.maxBytes || held > limits.maxBytes - size)
        return beyondLimit(limits.maxBytes, "bytes", "maxBytes");
    return {};
}

Result<std::vector<std::byte>> loadFile(const fs::path& path, uint64_t held, const io::ReadLimits& limits) {
    KEEL_LET(size, regularFileSize(path));
    KEEL_TRY(checkSize(size, held, limits));
    if (size > std::vector<std::byte>().max_size())
        return failure(ErrorCode::OutOfMemory, "the file is too large for this platform's memory");

    std::ifstream file(path, std::ios::binary);
    if (!file)
        return unreadable("the file cannot be opened: " + std::generic_category().message(errno));
    std::vector<std::byte> bytes(static_cast<size_t>(size));
    if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size)))
        return unreadable(text("reading stopped after {} of {} bytes", file.gcount(), size));
    return bytes;
}

}  // namespace keel::detail::reading

#include "io/gltf/uri.hpp"

#include "io/entry.hpp"
#include "io/text.hpp"

#include <charconv>

namespace keel::detail::reading::gltf {
namespace {

namespace fs = std::filesystem;

uint32_t base64Digit(char c) {
    if (c >= 'A' && c <= 'Z')
        return static_cast<uint32_t>(c - 'A');
    if (c >= 'a' && c <= 'z')
        return static_cast<uint32_t>(c - 'a' + 26);
    if (c >= '0' && c <= '9')
        return static_cast<uint32_t>(c - '0' + 52);
    return c == '+' ? 62 : (c == '/' ? 63 : none);
}

Result<std::vector<std::byte>> decodeDataUri(std::string_view uri) {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos || !lowerCase(uri.substr(0, comma)).ends_with(";base64"))
        return malformed("a data URI must start with \"data:application/octet-stream;base64,\"");
    const size_t end = uri.find_last_not_of("=\r\n") + 1;
    std::vector<std::byte> bytes;
    bytes.reserve((end - comma) / 4 * 3 + 2);
    uint32_t bits = 0;
    uint32_t bitCount = 0;
    for (size_t i = comma + 1; i < end; ++i) {
        if (uri[i] == '\r' || uri[i] == '\n')
            continue;
        const uint32_t digit = base64Digit(uri[i]);
        if (digit == none)
            return malformed(
                text("character {} of the data URI, {}, is not base64", i + 1, inQuotes(uri.substr(i, 1))));
        bits = (bits << 6 | digit) & 0xFFFF;
        bitCount += 6;
        if (bitCount >= 8) {
            bitCount -= 8;
            bytes.push_back(static_cast<std::byte>(bits >> bitCount & 0xFF));
        }
    }
    return bytes;
}

/// Percent-decoded, with forward slashes. A `%` that starts no escape stands for itself.
std::string decodePath(std::string_view uri) {
    std::string path;
    for (size_t i = 0; i < uri.size(); ++i) {
        char c = uri[i];
        if (c == '%' && i + 2 < uri.size()) {
            const char* digits = uri.data() + i + 1;
            if (uint8_t code = 0; std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
                c = static_cast<char>(code);
                i += 2;
            }
        }
        path += c == '\\' ? '/' : c;
    }
    return path;
}

bool hasDriveLetter(std::string_view path) { return path.find(':') == 1; }

bool isNetworkAddress(std::string_view path) {
    const bool hasScheme = path.find(':') < path.find('/') && !hasDriveLetter(path);
    return hasScheme || path.starts_with("//");
}

bool climbsOut(const fs::path& relative) { return relative.empty() || *relative.begin() == ".."; }

bool spellsOutside(std::string_view path) {
    return path.starts_with('/') || hasDriveLetter(path) || climbsOut(fromUtf8(path).lexically_normal());
}

/// A path that does not resolve is left for reading to refuse.
bool linksOutside(const fs::path& file, const fs::path& folder) {
    std::error_code problem;
    const fs::path realFile = fs::canonical(file, problem);
    return !problem && climbsOut(realFile.lexically_relative(fs::canonical(folder, problem)));
}

Error outsideFolder() {
    return failure(ErrorCode::FileUnreadable,
                   "it lies outside the file's folder; move it, or set ReadOptions.allowOutsideUris");
}

Result<std::vector<std::byte>> loadPath(const std::string& path, const Source& source, uint64_t held) {
    const io::ReadOptions& options = source.options;
    if (path.empty() || path.find('\0') != std::string::npos)
        return malformed("this is not a file's name");
    if (isNetworkAddress(path))
        return failure(ErrorCode::Unsupported, "only data URIs and paths are followed; put the buffer beside the file");
    if (!options.allowOutsideUris && spellsOutside(path))
        return outsideFolder();
    if (options.readBuffer) {
        KEEL_LET(bytes, options.readBuffer(path));
        KEEL_TRY(checkSize(bytes.size(), held, options.limits));
        return std::move(bytes);
    }
    if (source.path == nullptr)
        return failure(ErrorCode::FileUnreadable,
                       "a file in memory has no folder; read it by its path, or set ReadOptions.readBuffer");

    const fs::path folder = source.path->has_parent_path() ? source.path->parent_path() : ".";
    const fs::path file = folder / fromUtf8(path);
    if (!options.allowOutsideUris && linksOutside(file, folder))
        return outsideFolder();
    return loadFile(file, held, options.limits);
}

}  // namespace

Result<std::vector<std::byte>> loadUri(std::string_view uri, const Source& source, uint64_t held) {
    if (lowerCase(uri.substr(0, 5)) == "data:")
        return decodeDataUri(uri);
    Result<std::vector<std::byte>> bytes = loadPath(decodePath(uri), source, held);
    if (!bytes)
        return located(inQuotes(uri), bytes.error());
    return bytes;
}

}  // namespace keel::detail::reading::gltf

keel::Result<std::vector<std::byte>> keel::io::readGltfUri(std::string_view uri, const std::filesystem::path& file,
                                                           const ReadOptions& options) {
    using namespace detail::reading;
    return withoutExceptions(ErrorCode::FileUnreadable, [&] {
        Warnings warnings;
        return gltf::loadUri(uri, {{}, &file, options, warnings}, 0);
    });
}

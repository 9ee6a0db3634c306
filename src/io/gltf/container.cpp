#include "io/gltf/container.hpp"

#include "io/text.hpp"

namespace keel::detail::reading::gltf {
namespace {

constexpr size_t fileHeaderSize = 12;
constexpr size_t chunkHeaderSize = 8;
constexpr std::string_view jsonChunk = "JSON";
constexpr std::string_view binaryChunk{"BIN\0", 4};

/// The file up to the length that its header states.
Result<Bytes> checkHeader(Bytes bytes) {
    if (bytes.size() < fileHeaderSize)
        return malformed(text("the GLB header is cut short at {} bytes", bytes.size()));
    if (const uint32_t version = littleEndian(bytes.subspan(4, 4)); version != 2)
        return failure(ErrorCode::Unsupported, text("the GLB header has version {}; export glTF 2", version));
    const uint32_t length = littleEndian(bytes.subspan(8, 4));
    if (length > bytes.size())
        return malformed(text("the GLB header states {} bytes, but the file is cut short at {}", length, bytes.size()));
    return bytes.first(length);
}

Result<Container> openGlb(Bytes bytes) {
    KEEL_LET(file, checkHeader(bytes));
    std::optional<Container> container;
    for (size_t offset = fileHeaderSize; offset + chunkHeaderSize <= file.size();) {
        const uint32_t length = littleEndian(file.subspan(offset, 4));
        const std::string_view type = asText(file.subspan(offset + 4, 4));
        const Bytes rest = file.subspan(offset + chunkHeaderSize);
        if (length > rest.size())
            return malformed(
                text("the GLB chunk at byte {} states {} bytes, but {} follow", offset, length, rest.size()));
        if (!container && type != jsonChunk)
            break;
        if (!container)
            container = {withoutMarks(asText(rest.first(length))), std::nullopt};
        else if (type == binaryChunk && !container->binary)
            container->binary = rest.first(length);
        offset += chunkHeaderSize + length;
    }
    if (!container)
        return malformed("the GLB file does not start with a JSON chunk");
    return *container;
}

}  // namespace

bool looksLikeGlb(Bytes bytes) { return asText(bytes).starts_with("glTF"); }

bool looksLikeJson(Bytes bytes) {
    const std::string_view content = withoutMarks(asText(bytes));
    const size_t first = content.find_first_not_of(" \t\r\n");
    return first != std::string_view::npos && content[first] == '{';
}

Result<Container> openContainer(Bytes bytes) {
    if (looksLikeGlb(bytes))
        return openGlb(bytes);
    if (asciiFromUtf16(asText(bytes).substr(0, 2)))
        return malformed("the text is UTF-16; save it as UTF-8");
    return Container{withoutMarks(asText(bytes)), std::nullopt};
}

}  // namespace keel::detail::reading::gltf

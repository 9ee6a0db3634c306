#include "world/saves/container.hpp"

#include "math/scalar.hpp"

#include <keel/saves.hpp>

namespace keel::detail::saving {
namespace {

namespace header {
constexpr size_t format = 8;
constexpr size_t simulation = 12;
constexpr size_t fileSize = 16;
constexpr size_t bodyChecksum = 24;
constexpr size_t ownChecksum = 28;
}  // namespace header

template <class Number>
Number numberAt(Bytes bytes, size_t offset) {
    Number value = 0;
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

/// Row `n` is for a byte with `n` more after it, so that eight are taken at once (Kounavis and Berry, 2005).
struct CrcTable {
    constexpr CrcTable() {
        for (uint32_t byte = 0; byte < 256; ++byte) {
            uint32_t crc = byte;
            for (auto& row : rows) {
                for (int bit = 0; bit < 8; ++bit)
                    crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
                row[byte] = crc;
            }
        }
    }

    uint32_t rows[8][256]{};
};

Status checkHeader(Bytes file, const FileKind& kind) {
    const auto startsAs = [&](size_t length) {
        return file.empty() || std::memcmp(file.data(), kind.magic, min(length, file.size())) == 0;
    };
    if (!startsAs(header::format))
        return makeError(ErrorCode::FileForeign, "this is not a Keel {}{}; one starts with \"{}\"", kind.name,
                         startsAs(4) ? " but another of Keel's files" : "", static_cast<const char*>(kind.magic));
    if (file.size() < headerSize)
        return makeError(ErrorCode::FileTruncated,
                         "the {} is cut short: it has {} bytes, and its header alone takes {}", kind.name, file.size(),
                         headerSize);
    if (crc32(file.first(header::ownChecksum)) != numberAt<uint32_t>(file, header::ownChecksum))
        return makeError(ErrorCode::FileDamaged, "the {} is damaged: its header's checksum is wrong", kind.name);

    const auto format = numberAt<uint32_t>(file, header::format);
    if (format > kind.format)
        return makeError(ErrorCode::FileTooNew,
                         "the {} has format {}, and this release reads up to {}; use a later Keel", kind.name, format,
                         kind.format);
    if (format == 0)
        return makeError(ErrorCode::FileMalformed, "the {} has format 0, which no release wrote", kind.name);

    const auto size = numberAt<uint64_t>(file, header::fileSize);
    if (file.size() < size)
        return makeError(ErrorCode::FileTruncated, "the {} is cut short: it has {} of its {} bytes", kind.name,
                         file.size(), size);
    if (file.size() > size)
        return makeError(ErrorCode::FileDamaged, "the {} is damaged: it has {} bytes, and should end after {}",
                         kind.name, file.size(), size);
    return {};
}

}  // namespace

uint32_t crc32(Bytes bytes) {
    static constexpr CrcTable table;
    uint32_t crc = 0xFFFFFFFF;
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
        const uint64_t word = numberAt<uint64_t>(bytes, 0) ^ crc;
        crc = 0;
        for (uint32_t i = 0; i < 8; ++i)
            crc ^= table.rows[7 - i][word >> (8 * i) & 0xFF];
    }
    for (const std::byte byte : bytes)
        crc = crc >> 8 ^ table.rows[0][(crc ^ std::to_integer<uint32_t>(byte)) & 0xFF];
    return ~crc;
}

void beginFile(Writer& out, const FileKind& kind) {
    const std::byte blank[headerSize - header::format]{};
    out.append(kind.magic, header::format);
    out.append(blank, sizeof blank);
    out.overwrite(header::format, kind.format);
    out.overwrite(header::simulation, simulationVersion);
}

size_t beginSection(Writer& out, Tag tag) {
    const uint64_t unknownSize = 0;
    out.append(&tag.value, sizeof tag.value);
    out.append(&unknownSize, sizeof unknownSize);
    return out.size();
}

void endSection(Writer& out, size_t start) { out.overwrite(start - sizeof(uint64_t), uint64_t{out.size() - start}); }

Status endFile(Writer& out) {
    KEEL_TRY(out.status());
    seal({const_cast<std::byte*>(out.bytes().data()), out.size()});
    return {};
}

void seal(std::span<std::byte> file) {
    const auto put = [&](size_t offset, auto value) { std::memcpy(file.data() + offset, &value, sizeof value); };
    put(header::fileSize, uint64_t{file.size()});
    put(header::bodyChecksum, crc32(file.subspan(headerSize)));
    put(header::ownChecksum, crc32(file.first(header::ownChecksum)));
}

Result<Container> Container::open(Bytes file, const FileKind& kind) {
    KEEL_TRY(checkHeader(file, kind));
    const Bytes sections = file.subspan(headerSize);
    if (crc32(sections) != numberAt<uint32_t>(file, header::bodyChecksum))
        return makeError(ErrorCode::FileDamaged, "the {} is damaged: its checksum is wrong", kind.name);
    for (Bytes rest = sections; !rest.empty(); takeSection(rest)) {
        if (rest.size() < sectionHeaderSize || numberAt<uint64_t>(rest, sizeof(Tag)) > rest.size() - sectionHeaderSize)
            return makeError(ErrorCode::FileMalformed, "the {}'s section at byte {} runs past the file's end",
                             kind.name, file.size() - rest.size());
    }
    return Container{numberAt<uint32_t>(file, header::format), numberAt<uint32_t>(file, header::simulation), sections};
}

Section Container::takeSection(Bytes& rest) {
    const auto size = static_cast<size_t>(numberAt<uint64_t>(rest, sizeof(Tag)));
    const Section section{Tag(numberAt<uint32_t>(rest, 0)), rest.subspan(sectionHeaderSize, size)};
    rest = rest.subspan(sectionHeaderSize + size);
    return section;
}

std::optional<Bytes> Container::find(Tag tag) const {
    for (Bytes rest = sections; !rest.empty();) {
        if (const Section section = takeSection(rest); section.tag == tag)
            return section.bytes;
    }
    return {};
}

Result<Bytes> Container::require(Tag tag) const {
    if (const std::optional<Bytes> bytes = find(tag))
        return *bytes;
    return makeError(ErrorCode::FileMalformed, "the file has no {} section",
                     fmt::string_view(reinterpret_cast<const char*>(&tag.value), sizeof tag.value));
}

}  // namespace keel::detail::saving

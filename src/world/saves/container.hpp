// The frame of every file that Keel writes: a header with versions and checksums, then tagged sections.
// docs/saves.md has the layout.
#pragma once

#include "world/saves/bytes.hpp"

#include <optional>

namespace keel::detail::saving {

struct FileKind {
    char magic[9];     ///< Eight characters, of which the first four are "KEEL".
    const char* name;  ///< For errors, as in "save".
    uint32_t format;   ///< The version that this release writes, and the latest that it reads.
};

/// Four characters.
struct Tag {
    constexpr Tag(const char (&text)[5]) {
        for (uint32_t i = 0; i < 4; ++i)
            value |= uint32_t{static_cast<uint8_t>(text[i])} << (8 * i);
    }
    explicit constexpr Tag(uint32_t number) : value(number) {}
    friend bool operator==(Tag, Tag) = default;

    uint32_t value = 0;
};

inline constexpr size_t headerSize = 32;
inline constexpr size_t sectionHeaderSize = 12;

/// The CRC-32 of zlib and PNG.
uint32_t crc32(Bytes bytes);

/// Starts a file in an empty writer.
void beginFile(Writer& out, const FileKind& kind);
/// Returns what `endSection` needs.
size_t beginSection(Writer& out, Tag tag);
void endSection(Writer& out, size_t start);
/// Fills in the header. More sections may follow, and then another call.
Status endFile(Writer& out);
/// Makes the header's size and checksums those of the bytes, which are no fewer than `headerSize`.
void seal(std::span<std::byte> file);

struct Section {
    Tag tag;
    Bytes bytes;
};

/// A file whose header, checksums and chain of sections are sound. It borrows the bytes.
class Container {
public:
    /// Fails with `FileForeign`, `FileTruncated`, `FileDamaged`, `FileTooNew` or `FileMalformed`.
    static Result<Container> open(Bytes file, const FileKind& kind);

    /// The first section with the tag.
    std::optional<Bytes> find(Tag tag) const;
    /// Likewise, where it is an error to have none.
    Result<Bytes> require(Tag tag) const;
    /// Takes the first section off `rest`, which starts as `sections` and is not empty.
    static Section takeSection(Bytes& rest);

    uint32_t format = 0;
    uint32_t simulation = 0;
    Bytes sections;
};

}  // namespace keel::detail::saving

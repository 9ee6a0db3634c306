#include "c/layout.hpp"

#include "core/error.hpp"

#include <cstdint>
#include <cstring>

namespace keel::c {

namespace {

/// Bytes. A size beyond this is taken for one that was never set, so that no memory is read on its word.
constexpr std::size_t maxGrowth = 1024;

std::size_t sharedSize(std::size_t a, std::size_t b) { return a < b ? a : b; }

}  // namespace

Status checkSize(const Layout& layout, std::size_t size) {
    if (size == layout.size)
        return {};
    bool possible = size >= layout.fields.front().end() && size <= layout.size + maxGrowth;
    for (const Field& field : layout.fields)
        possible = possible && (size <= field.offset || size >= field.end());
    if (possible)
        return {};
    return detail::makeError(ErrorCode::InvalidArgument,
                             "the size of a {0} is given as {1} bytes, which no release's is; give sizeof({0}), and "
                             "fill a definition with its keelInit function",
                             layout.name, size);
}

std::size_t sizeOfDefinition(const void* definition) {
    std::uint32_t size = 0;
    std::memcpy(&size, definition, sizeof size);
    return size;
}

Status copyIn(const Layout& layout, const void* definition, void* whole) {
    const std::size_t size = sizeOfDefinition(definition);
    KEEL_TRY(checkSize(layout, size));
    const std::size_t shared = sharedSize(layout.size, size);
    if (!isZeros(static_cast<const std::byte*>(definition) + shared, size - shared))
        return detail::makeError(ErrorCode::Unsupported,
                                 "a {} sets a field beyond the {} bytes that this release knows; leave it zero, or use "
                                 "a later library",
                                 layout.name, layout.size);
    std::memcpy(whole, definition, shared);
    return {};
}

void copyOut(const void* whole, std::size_t wholeSize, void* out, std::size_t size) {
    const std::size_t shared = sharedSize(wholeSize, size);
    std::memcpy(out, whole, shared);
    std::memset(static_cast<std::byte*>(out) + shared, 0, size - shared);
}

bool isZeros(const void* bytes, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        if (static_cast<const std::byte*>(bytes)[i] != std::byte{0})
            return false;
    }
    return true;
}

}  // namespace keel::c

// The sizes that a caller's copy of a struct may have, and copying between that size and this release's.
#pragma once

#include <keel/result.hpp>

#include <cstddef>
#include <span>

namespace keel::c {

struct Field {
    const char* name = nullptr;
    std::size_t offset = 0;
    std::size_t size = 0;

    constexpr std::size_t end() const { return offset + size; }
};

/// A C struct as this release has it, without its `structSize` and `reserved`.
struct Layout {
    const char* name = nullptr;
    std::size_t size = 0;
    std::span<const Field> fields{};
};

/// Whether some release's struct could be `size` bytes: it holds a field, cuts none, and is not far larger than ours.
Status checkSize(const Layout& layout, std::size_t size);

/// The `structSize` of a definition, which need not be aligned.
std::size_t sizeOfDefinition(const void* definition);

/// Copies a caller's definition into `whole`, which has this release's size and is zeros. Refuses one that sets a field
/// of a later release.
Status copyIn(const Layout& layout, const void* definition, void* whole);

/// Copies `whole` into a caller's struct of a size that has been checked. The fields of later releases get zeros.
void copyOut(const void* whole, std::size_t wholeSize, void* out, std::size_t size);

bool isZeros(const void* bytes, std::size_t size);

}  // namespace keel::c

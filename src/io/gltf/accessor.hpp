// Typed arrays within a glTF file's buffers.
#pragma once

#include "io/gltf/document.hpp"

#include <map>

namespace keel::detail::reading::gltf {

/// By glTF's numbers.
enum class ComponentType : uint16_t { Int8 = 5120, Uint8, Int16, Uint16, Uint32 = 5125, Float };

/// An accessor whose every byte range has been checked. It reads in place, through strides and sparse overrides.
struct Accessor {
    /// Evenly spaced elements.
    struct Elements {
        Bytes bytes;
        size_t stride = 0;
        ComponentType type = ComponentType::Float;

        double component(uint32_t element, uint32_t index) const;
    };

    /// Exact, and within -1 to 1 if normalised. A float may not be finite.
    double component(uint32_t element, uint32_t index) const;
    bool holdsIndices() const;

    std::string place;
    uint32_t count = 0;
    bool normalized = false;
    Elements base;  ///< All zeros if it has no bytes.
    uint32_t sparseCount = 0;
    Elements sparseIndices;
    Elements sparseValues;
};

/// Opens each of a document's accessors once.
class Accessors {
public:
    explicit Accessors(Document& document) : document_(document) {}

    /// The accessor whose index is at `reference`. It must have `shape`: "SCALAR", "VEC2", "VEC3", "VEC4" or "MAT4".
    Result<const Accessor*> open(const JsonValue& reference, std::string_view shape);

private:
    Result<Accessor> read(const JsonValue& json, std::string_view shape);
    Status readSparse(const JsonValue& sparse, uint32_t width, Accessor& accessor);
    Result<Accessor::Elements> locate(const JsonValue& json, ComponentType type, uint32_t width, uint32_t count);

    Document& document_;
    std::map<uint32_t, Accessor> opened_;
    uint64_t sparseTotal_ = 0;
};

}  // namespace keel::detail::reading::gltf

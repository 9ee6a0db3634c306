// Geometry in a stream of bytes. Each shape is written where it is first met, and by its number after that, so a
// `Writer` or `Reader` needs one of the memories here to code a `Geometry`.
#pragma once

#include "geometry/shape.hpp"
#include "world/saves/api_fields.hpp"

namespace keel::detail::saving {

/// Shapes by number, each with a reference held.
class ShapeList {
public:
    explicit ShapeList(const Allocator& allocator) : shapes_(allocator) {}
    ShapeList(const ShapeList&) = delete;
    ShapeList& operator=(const ShapeList&) = delete;
    ~ShapeList();

    [[nodiscard]] bool add(const Shape& shape);
    uint32_t size() const { return shapes_.size(); }
    const Shape& operator[](uint32_t number) const { return *shapes_[number]; }

private:
    Buffer<const Shape*> shapes_;
};

class ShapesWritten {
public:
    explicit ShapesWritten(const Allocator& allocator) : list_(allocator), table_(allocator) {}

    /// `none` if it has not been written.
    uint32_t numberOf(const Shape& shape) const { return table_.empty() ? none : table_[placeOf(shape)]; }
    [[nodiscard]] bool add(const Shape& shape);

private:
    /// Where the shape's number is, or would go.
    uint32_t placeOf(const Shape& shape) const;

    ShapeList list_;
    Buffer<uint32_t> table_;  ///< Numbers, hashed by their shapes' addresses. At most half full.
};

class ShapesRead {
public:
    explicit ShapesRead(const Allocator& memory) : allocator(memory), list(memory) {}

    Allocator allocator;  ///< For the shapes.
    ShapeList list;
    uint32_t depth = 0;  ///< Of the shapes that are being read, one within another.
};

/// What is read is null, or lasts as long as the `ShapesRead`.
template <>
struct Codec<const Shape*> {
    static constexpr size_t leastSize() { return sizeof(uint32_t); }
    static void write(Writer& out, const Shape* shape);
    static void read(Reader& in, const Shape*& shape);
};

/// One shape's own data, without its number.
/// @{
void writeShapeData(Writer& out, const Shape& shape);
Result<Geometry> readShapeData(Reader& in);
/// @}

}  // namespace keel::detail::saving

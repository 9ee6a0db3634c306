// The shapes that a stream of bytes has held so far. A `Writer` or `Reader` points to one of these to code a
// `Geometry`.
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
    explicit ShapesWritten(const Allocator& allocator) : list(allocator), table(allocator) {}

    ShapeList list;
    Buffer<uint32_t> table;
};

class ShapesRead {
public:
    /// `exact` says that the stream has this release's simulation version.
    ShapesRead(const Allocator& allocator, bool isExact) : list(allocator), exact(isExact) {}

    ShapeList list;
    bool exact;
};

}  // namespace keel::detail::saving

#include "world/saves/shape_codec.hpp"

#include "core/float_mode.hpp"
#include "core/hash.hpp"

namespace keel::detail::saving {
namespace {

constexpr uint32_t nullShape = 0;
constexpr uint32_t newShape = none;
/// A compound of scaled meshes.
constexpr uint32_t deepestNesting = 3;

}  // namespace

ShapeList::~ShapeList() {
    for (const Shape* shape : shapes_)
        release(*shape);
}

bool ShapeList::add(const Shape& shape) {
    if (!shapes_.tryPush(&shape))
        return false;
    retain(shape);
    return true;
}

uint32_t ShapesWritten::placeOf(const Shape& shape) const {
    auto place = static_cast<uint32_t>(stir(0, reinterpret_cast<uintptr_t>(&shape)) % table_.size());
    while (table_[place] != none && &list_[table_[place]] != &shape)
        place = (place + 1) % table_.size();
    return place;
}

bool ShapesWritten::add(const Shape& shape) {
    if (2 * (list_.size() + 1) > table_.size()) {
        if (!table_.assign(size_t{4} * (list_.size() + 4), none))
            return false;
        for (uint32_t number = 0; number < list_.size(); ++number)
            table_[placeOf(list_[number])] = number;
    }
    if (!list_.add(shape))
        return false;
    table_[placeOf(shape)] = list_.size() - 1;
    return true;
}

void Codec<const Shape*>::write(Writer& out, const Shape* shape) {
    if (shape == nullptr)
        return writeAs(out, "number", nullShape);
    if (const uint32_t number = out.shapes->numberOf(*shape); number != none)
        return writeAs(out, "number", number + 1);
    writeAs(out, "number", newShape);
    writeShapeData(out, *shape);
    if (!out.shapes->add(*shape))
        out.refuse();
}

void Codec<const Shape*>::read(Reader& in, const Shape*& shape) {
    shape = nullptr;
    const auto number = saving::read<uint32_t>(in);
    if (number == nullShape || !in.require(in.shapes != nullptr, "there is geometry where none may be"))
        return;
    ShapesRead& shapes = *in.shapes;
    if (number != newShape) {
        if (in.require(number <= shapes.list.size(), "a shape's number is not that of an earlier one"))
            shape = &shapes.list[number - 1];
        return;
    }
    if (!in.require(shapes.depth < deepestNesting, "shapes are nested too deeply"))
        return;
    const FloatMode mode;
    ++shapes.depth;
    const Result<Geometry> geometry = readShapeData(in);
    --shapes.depth;
    if (!geometry)
        in.require(geometry.error());
    else if (in.requireMemory(shapes.list.add(*GeometryAccess::shapeOf(*geometry))))
        shape = GeometryAccess::shapeOf(*geometry);
}

void Codec<Geometry>::write(Writer& out, const Geometry& geometry) {
    saving::write(out, GeometryAccess::shapeOf(geometry));
}

void Codec<Geometry>::read(Reader& in, Geometry& geometry) {
    const auto* shape = saving::read<const Shape*>(in);
    geometry = shape != nullptr ? GeometryAccess::share(*shape) : Geometry{};
}

}  // namespace keel::detail::saving

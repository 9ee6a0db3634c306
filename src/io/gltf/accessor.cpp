#include "io/gltf/accessor.hpp"

#include "math/scalar.hpp"

#include <bit>

namespace keel::detail::reading::gltf {
namespace {

using Type = ComponentType;

size_t sizeOf(Type type) { return type <= Type::Uint8 ? 1 : (type <= Type::Uint16 ? 2 : 4); }
bool isSigned(Type type) { return type == Type::Int8 || type == Type::Int16; }
bool isUnsigned(Type type) { return !isSigned(type) && type != Type::Float; }

/// Of an integer type.
double largestValue(Type type) {
    return static_cast<double>((uint64_t{1} << (8 * sizeOf(type) - (isSigned(type) ? 1 : 0))) - 1);
}

uint32_t widthOf(std::string_view shape) {
    return shape == "SCALAR" ? 1 : (shape == "MAT4" ? 16 : static_cast<uint32_t>(shape.back() - '0'));
}

Result<Type> readType(const JsonValue& field) {
    KEEL_LET(code, field.count());
    for (const Type type : {Type::Int8, Type::Uint8, Type::Int16, Type::Uint16, Type::Uint32, Type::Float}) {
        if (code == static_cast<uint64_t>(type))
            return type;
    }
    return field.expected("5120, 5121, 5122, 5123, 5125 or 5126");
}

Result<uint32_t> readCount(const JsonValue& field, uint32_t most) {
    KEEL_LET(count, field.count());
    if (count > most)
        return field.expected(text("at most {}", most));
    return static_cast<uint32_t>(count);
}

/// Where `element` is among the sparse overrides, or `none`.
uint32_t findOverride(const Accessor& accessor, uint32_t element) {
    uint32_t low = 0;
    uint32_t high = accessor.sparseCount;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const double index = accessor.sparseIndices.component(middle, 0);
        if (index == element)
            return middle;
        if (index < element)
            low = middle + 1;
        else
            high = middle;
    }
    return none;
}

Status checkSparseOrder(const Accessor& accessor, const JsonValue& indices) {
    double previous = -1;
    for (uint32_t i = 0; i < accessor.sparseCount; ++i) {
        const double index = accessor.sparseIndices.component(i, 0);
        if (index <= previous || index >= accessor.count)
            return indices.refuse(text("item {} is {}; they must rise, and stay below {}", i, index, accessor.count));
        previous = index;
    }
    return {};
}

}  // namespace

double Accessor::Elements::component(uint32_t element, uint32_t index) const {
    if (bytes.empty())
        return 0;
    const uint32_t bits = littleEndian(bytes.subspan(element * stride + index * sizeOf(type), sizeOf(type)));
    switch (type) {
    case Type::Int8:
        return static_cast<std::int8_t>(bits);
    case Type::Int16:
        return static_cast<std::int16_t>(bits);
    case Type::Float:
        return std::bit_cast<float>(bits);
    default:
        return bits;
    }
}

double Accessor::component(uint32_t element, uint32_t index) const {
    const uint32_t slot = findOverride(*this, element);
    const double value = slot == none ? base.component(element, index) : sparseValues.component(slot, index);
    return normalized && base.type != Type::Float ? max(value / largestValue(base.type), -1.0) : value;
}

bool Accessor::holdsIndices() const { return isUnsigned(base.type) && !normalized; }

Result<const Accessor*> Accessors::open(const JsonValue& reference, std::string_view shape) {
    const JsonValue all = document_.root()["accessors"];
    KEEL_LET(index, reference.indexInto(all));
    const JsonValue json = all.at(index);
    KEEL_LET(actualShape, json["type"].string());
    if (actualShape != shape)
        return json["type"].expected(text("{}, for {}", shape, reference.place()));
    if (!opened_.contains(index)) {
        KEEL_LET(accessor, read(json, shape));
        opened_.emplace(index, std::move(accessor));
    }
    return &opened_[index];
}

Result<Accessor> Accessors::read(const JsonValue& json, std::string_view shape) {
    KEEL_LET(type, readType(json["componentType"]));
    KEEL_LET(count, readCount(json["count"], none - 1));
    KEEL_LET(normalized, json["normalized"].flag(false));
    Accessor accessor;
    accessor.place = json.place();
    accessor.count = count;
    accessor.normalized = normalized;
    accessor.base.type = type;
    if (json["bufferView"].present()) {
        KEEL_LET(base, locate(json, type, widthOf(shape), count));
        accessor.base = base;
    }
    if (const JsonValue sparse = json["sparse"]; sparse.present())
        KEEL_TRY(readSparse(sparse, widthOf(shape), accessor));
    return accessor;
}

Status Accessors::readSparse(const JsonValue& sparse, uint32_t width, Accessor& accessor) {
    KEEL_LET(count, readCount(sparse["count"], accessor.count));
    // Accessors may share one long list, and each is checked.
    sparseTotal_ += count;
    if (const uint32_t limit = document_.options().limits.maxVertices; sparseTotal_ > limit)
        return located(sparse.place(), beyondLimit(limit, "sparse values", "maxVertices"));
    const JsonValue indexTypeField = sparse["indices"]["componentType"];
    KEEL_LET(indexType, readType(indexTypeField));
    if (!isUnsigned(indexType))
        return indexTypeField.expected("5121, 5123 or 5125");
    KEEL_LET(indices, locate(sparse["indices"], indexType, 1, count));
    KEEL_LET(values, locate(sparse["values"], accessor.base.type, width, count));
    accessor.sparseCount = count;
    accessor.sparseIndices = indices;
    accessor.sparseValues = values;
    return checkSparseOrder(accessor, sparse["indices"]);
}

/// `json` has a `bufferView` and a `byteOffset`.
Result<Accessor::Elements> Accessors::locate(const JsonValue& json, Type type, uint32_t width, uint32_t count) {
    constexpr uint64_t maxStride = 252;
    const uint64_t elementSize = sizeOf(type) * uint64_t{width};
    KEEL_LET(view, json["bufferView"].itemOf(document_.root()["bufferViews"]));
    KEEL_LET(offset, json["byteOffset"].count(0));
    KEEL_LET(statedStride, view["byteStride"].count(0));
    const uint64_t stride = statedStride == 0 ? elementSize : statedStride;
    if (stride < elementSize || stride > maxStride)
        return view["byteStride"].expected(text("{} to {}, for {}", elementSize, maxStride, json.place()));
    KEEL_LET(bytes, document_.viewBytes(view));
    const uint64_t end = count == 0 ? offset : offset + (count - 1) * stride + elementSize;
    if (end > bytes.size())
        return json.refuse(text("it ends at byte {}, but {} has {}", end, view.place(), bytes.size()));
    return Accessor::Elements{bytes.subspan(static_cast<size_t>(offset)), static_cast<size_t>(stride), type};
}

}  // namespace keel::detail::reading::gltf

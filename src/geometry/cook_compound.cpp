#include "geometry/cooking.hpp"

namespace keel {
namespace detail {
namespace {

constexpr double lightest = 1e-9;  // kg/m³
constexpr double densest = 1e15;

Status checkFlatPart(const CompoundPart& part) {
    constexpr float drift = 1e-3f;  // Each level of nesting rounds the axes again.
    const auto& [x, y, z] = part.transform.rotation;
    if (part.shape == nullptr || part.shape->type == ShapeType::Compound)
        return makeError(ErrorCode::InvalidArgument, "shape is null or a compound");
    if (!isWithin(Float3{lengthSquared(x) - 1, lengthSquared(y) - 1, dot(x, y)}, drift) ||
        !isWithin(cross(x, y) - z, drift))
        return makeError(ErrorCode::InvalidArgument, "axes are not those of a rotation");
    KEEL_TRY(checkRange("source", part.source, 0, limits::maxCompoundParts - 1));
    KEEL_TRY(checkVector("position", toApi(part.transform.position), limits::maxShapeSize));
    KEEL_TRY(checkMaterial("material", part.material));
    return part.density == 0 ? Status{} : checkRange("density", part.density, lightest, densest);
}

/// Returns the part's shape.
Result<const Shape*> checkPart(const Part& part, const ShapeLookup& lookup) {
    KEEL_TRY(checkVector("position", part.position, limits::maxShapeSize));
    KEEL_TRY(checkRotation("rotation", part.rotation));
    if (part.material)
        KEEL_TRY(checkMaterial("material", *part.material));
    if (part.density)
        KEEL_TRY(checkRange("density", *part.density, lightest, densest));
    return resolve("shape", part.shape, lookup);
}

/// Returns how many parts there are once nested compounds are flattened.
Result<size_t> checkParts(const Compound& compound, const ShapeLookup& lookup) {
    if (compound.parts.empty())
        return makeError(ErrorCode::InvalidArgument, "Compound.parts is empty; give at least one part");
    size_t count = 0;
    for (size_t i = 0; i < compound.parts.size(); ++i) {
        const Result<const Shape*> shape = checkPart(compound.parts[i], lookup);
        if (!shape)
            return inItem("Compound.parts", i, ".", shape.error());
        count += (*shape)->type == ShapeType::Compound ? (*shape)->as<CompoundShape>().parts.size() : 1;
        if (count > limits::maxCompoundParts)
            return makeError(ErrorCode::LimitExceeded,
                             "Compound.parts[{}] brings the parts, nested ones included, to {}; give at most {}", i,
                             count, limits::maxCompoundParts);
    }
    return count;
}

/// A part of a nested compound keeps its own density and material, and takes those of `outer` where it has none.
CompoundPart flattened(const CompoundPart& outer, const CompoundPart& inner) {
    return {.shape = inner.shape,
            .transform = outer.transform * inner.transform,
            .source = outer.source,
            .density = inner.density > 0 ? inner.density : outer.density,
            .hasMaterial = inner.hasMaterial || outer.hasMaterial,
            .material = inner.hasMaterial ? inner.material : outer.material};
}

void addPart(CompoundShape& compound, const Part& part, const Shape& shape, uint32_t source) {
    const auto keep = [&](const CompoundPart& kept) {
        retain(*kept.shape);
        compound.parts.push(kept);
    };
    const CompoundPart placed{.shape = &shape,
                              .transform = {toMatrix(unitRotation(part.rotation)), fromApi(part.position)},
                              .source = source,
                              .density = part.density.value_or(0.0f),
                              .hasMaterial = part.material.has_value(),
                              .material = part.material.value_or(Material{})};
    if (shape.type != ShapeType::Compound)
        return keep(placed);
    for (const CompoundPart& inner : shape.as<CompoundShape>().parts)
        keep(flattened(placed, inner));
}

Aabb boundsOf(const CompoundPart& part) {
    const Shape& shape = *part.shape;
    if (shape.radius > 0)
        return inflated(transformed(part.transform, Aabb::around({}, shape.halfExtents)), shape.radius);
    if (shape.type == ShapeType::Cylinder) {
        const auto& [x, y, z] = part.transform.rotation;
        const Float3 square = multiply(x, x) + multiply(z, z);
        const Float3 rim = Float3{sqrt(square.x), sqrt(square.y), sqrt(square.z)} * shape.halfExtents.x;
        return Aabb::around(part.transform.position, rim + abs(y) * shape.halfExtents.y);
    }
    if (shape.type != ShapeType::Hull)
        return transformed(part.transform, shape.bounds);
    Aabb bounds = Aabb::empty();
    for (const Float3& vertex : shape.as<HullShape>().vertices)
        bounds = merged(bounds, part.transform * vertex);
    return bounds;
}

bool buildPartTree(CompoundShape& compound) {
    Buffer<BoxItem> items(compound.allocator);
    if (!items.reserve(compound.parts.size()))
        return false;
    for (const CompoundPart& part : compound.parts)
        items.push({boundsOf(part), items.size()});
    return buildLastingTree(items, compound.tree);
}

void measure(CompoundShape& compound) {
    compound.bounds = compound.tree[0].bounds();
    compound.unitMass = integrateUnitMass(compound);
    float furthest = 0;
    double largestVolume = 0;
    for (const CompoundPart& part : compound.parts) {
        const Shape& shape = *part.shape;
        const Float3 offset = part.transform * shape.bounds.center() - compound.bounds.center();
        furthest = max(furthest, length(offset) + shape.outerRadius);
        compound.hasTriangles |= shape.hasTriangles;
        if (shape.hasTriangles)
            continue;
        compound.thinnest = largestVolume == 0 ? shape.innerRadius : min(compound.thinnest, shape.innerRadius);
        if (shape.unitMass.mass > largestVolume) {
            largestVolume = shape.unitMass.mass;
            compound.innerCenter = part.transform * shape.innerCenter;
            compound.innerRadius = shape.innerRadius;
        }
    }
    compound.outerRadius = min(furthest, length(compound.bounds.halfExtents()));
}

/// Once it has its parts.
Result<Geometry> finishCompound(Draft<CompoundShape>& shape) {
    if (!buildPartTree(*shape))
        return outOfMemory("a compound");
    measure(*shape);
    return shape.finish();
}

}  // namespace

Result<Geometry> cookFlatCompound(std::span<const CompoundPart> parts, const Allocator& allocator) {
    KEEL_TRY(checkCount("Compound.parts", parts.size(), limits::maxCompoundParts));
    if (parts.empty())
        return makeError(ErrorCode::InvalidArgument, "a compound has no parts");
    for (size_t i = 0; i < parts.size(); ++i) {
        if (const Status status = checkFlatPart(parts[i]); !status)
            return inItem("Compound.parts", i, ".", status.error());
    }
    Draft<CompoundShape> shape(allocator);
    if (!shape || !shape->parts.assign(parts))
        return outOfMemory("a compound");
    for (const CompoundPart& part : parts)
        retain(*part.shape);
    return finishCompound(shape);
}

Result<Geometry> cookCompound(const Compound& compound, const Allocator& allocator, const ShapeLookup& lookup) {
    const FloatMode mode;
    const Result<size_t> count = checkParts(compound, lookup);
    KEEL_TRY(count);
    Draft<CompoundShape> shape(allocator);
    if (!shape || !shape->parts.reserve(*count))
        return outOfMemory("a compound");
    for (uint32_t i = 0; i < compound.parts.size(); ++i)
        addPart(*shape, compound.parts[i], **resolve("shape", compound.parts[i].shape, lookup), i);
    for (const CompoundPart& part : shape->parts) {
        if (const Status status = checkVector("position", toApi(part.transform.position), limits::maxShapeSize);
            !status)
            return inItem("Compound.parts", part.source, " has a nested part whose ", status.error());
    }
    return finishCompound(shape);
}

}  // namespace detail

Result<Geometry> cook(const Compound& compound, const Allocator& allocator) {
    return detail::cookCompound(compound, allocator, {});
}

}  // namespace keel

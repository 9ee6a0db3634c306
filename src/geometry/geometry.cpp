// The public handle, and the lifetime of the shape behind it.
#include "core/float_mode.hpp"
#include "core/names.hpp"
#include "geometry/shape.hpp"

namespace keel {
namespace detail {
namespace {

void destroy(const MeshShape& mesh) {
    if (mesh.source != &mesh)
        release(*mesh.source);
    destroyObject(mesh.allocator, const_cast<MeshShape*>(&mesh));
}

void destroy(const CompoundShape& compound) {
    for (const CompoundPart& part : compound.parts)
        release(*part.shape);
    destroyObject(compound.allocator, const_cast<CompoundShape*>(&compound));
}

template <class Kind>
void destroy(const Kind& shape) {
    destroyObject(shape.allocator, const_cast<Kind*>(&shape));
}

bool hasTwoSides(const Shape& shape) {
    if (shape.type != ShapeType::Compound)
        return shape.type == ShapeType::Mesh && shape.as<MeshShape>().twoSided;
    for (const CompoundPart& part : shape.as<CompoundShape>().parts) {
        if (hasTwoSides(*part.shape))
            return true;
    }
    return false;
}

}  // namespace

void retain(const Shape& shape) { shape.references.fetch_add(1, std::memory_order_relaxed); }

void release(const Shape& shape) {
    if (shape.references.fetch_sub(1, std::memory_order_acq_rel) != 1)
        return;
    switch (shape.type) {
    case ShapeType::Hull:
        return destroy(shape.as<HullShape>());
    case ShapeType::Mesh:
        return destroy(shape.as<MeshShape>());
    case ShapeType::Heightfield:
        return destroy(shape.as<HeightfieldShape>());
    case ShapeType::Compound:
        return destroy(shape.as<CompoundShape>());
    default:
        return destroy(shape);
    }
}

}  // namespace detail

const char* nameOf(ShapeType type) {
    return detail::nameAmong(type, {"sphere", "capsule", "box", "cylinder", "hull", "mesh", "heightfield", "compound"});
}

Geometry::Geometry(const Geometry& other) noexcept : shape_(other.shape_) {
    if (valid())
        retain(*shape_);
}

Geometry::Geometry(Geometry&& other) noexcept : shape_(std::exchange(other.shape_, nullptr)) {}

Geometry& Geometry::operator=(Geometry other) noexcept {
    std::swap(shape_, other.shape_);
    return *this;
}

Geometry::~Geometry() {
    if (valid())
        release(*shape_);
}

ShapeType Geometry::type() const { return valid() ? shape_->type : ShapeType{}; }

Bounds Geometry::bounds() const {
    return valid() ? Bounds{toApi(shape_->bounds.low), toApi(shape_->bounds.high)} : Bounds{};
}

float Geometry::volume() const {
    const detail::FloatMode mode;
    return valid() ? static_cast<float>(shape_->unitMass.mass) : 0;
}

MassProperties Geometry::massProperties(float density) const {
    const detail::FloatMode mode;
    if (!valid() || !detail::isFinite(density) || density <= 0)
        return {};
    const detail::MassData solid = massOf(*shape_, density);
    const detail::PrincipalInertia principal = principalInertia(solid.inertia);
    return {.mass = static_cast<float>(solid.mass),
            .center = toApi(detail::convert<float>(solid.center)),
            .inertia = toApi(principal.moments),
            .inertiaRotation = toApi(principal.rotation)};
}

CookReport Geometry::report() const { return valid() ? shape_->report : CookReport{}; }

float Geometry::radius() const {
    return !valid() ? 0 : type() == ShapeType::Cylinder ? shape_->halfExtents.x : shape_->radius;
}

float Geometry::halfHeight() const {
    return type() == ShapeType::Capsule || type() == ShapeType::Cylinder ? shape_->halfExtents.y : 0;
}

Vec3 Geometry::halfExtents() const { return type() == ShapeType::Box ? toApi(shape_->halfExtents) : Vec3{}; }

bool Geometry::twoSided() const { return valid() && detail::hasTwoSides(*shape_); }

std::uint32_t Geometry::partCount() const {
    return type() == ShapeType::Compound ? shape_->as<detail::CompoundShape>().parts.size() : 0;
}

CookedPart Geometry::part(std::uint32_t index) const {
    if (index >= partCount())
        return {};
    const detail::FloatMode mode;
    const detail::CompoundPart& part = shape_->as<detail::CompoundShape>().parts[index];
    return {.geometry = detail::GeometryAccess::share(*part.shape),
            .position = toApi(part.transform.position),
            .rotation = toApi(fromMatrix(part.transform.rotation)),
            .material = part.hasMaterial ? std::optional(part.material) : std::nullopt,
            .density = part.density > 0 ? std::optional(part.density) : std::nullopt,
            .source = part.source};
}

}  // namespace keel

// The public handle, and the lifetime of the shape behind it.
#include "core/float_mode.hpp"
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

}  // namespace keel

// What the cooks of different shapes share.
#pragma once

#include "core/float_mode.hpp"
#include "geometry/cook.hpp"
#include "math/checks.hpp"

#include <keel/limits.hpp>

namespace keel::detail {

/// A shape that is being filled in. Unless it is finished, it is freed with all that it holds.
template <class Kind>
class Draft {
public:
    explicit Draft(const Allocator& allocator) : shape_(create(allocator)), owner_(GeometryAccess::adopt(shape_)) {}

    /// False if the allocator refused.
    explicit operator bool() const { return shape_ != nullptr; }
    Kind& operator*() const { return *shape_; }
    Kind* operator->() const { return shape_; }
    Geometry finish() { return std::move(owner_); }

private:
    static Kind* create(const Allocator& allocator) {
        if constexpr (std::is_same_v<Kind, Shape>) {
            auto* shape = createObject<Shape>(allocator);
            if (shape != nullptr)
                shape->allocator = allocator;
            return shape;
        } else {
            return createObject<Kind>(allocator, allocator);
        }
    }

    Kind* shape_;
    Geometry owner_;
};

/// Each finite and within `limits::maxShapeSize`.
Status checkPoints(const char* field, std::span<const Vec3> points);
/// The two material fields of a `definition`, such as "Mesh". The index `alsoAllowed` needs no material.
Status checkTriangleMaterials(const char* definition, std::span<const Material> materials,
                              std::span<const uint16_t> triangleMaterials, size_t triangleCount,
                              uint32_t alsoAllowed = none);

Result<const Shape*> resolve(const char* field, const ShapeRef& reference, const ShapeLookup& lookup);

/// Sets `bounds` and `outerRadius`.
void enclose(Shape& shape, std::span<const Float3> points);

/// Fills `tree` with no room to spare, and leaves `items` in the order of its leaves. False if memory is refused.
[[nodiscard]] bool buildLastingTree(std::span<BoxItem> items, Buffer<BoxNode>& tree);

}  // namespace keel::detail

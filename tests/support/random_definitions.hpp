// Seeded definitions of every kind, with their optional fields now set and now not.
#pragma once

#include "support/sheets.hpp"

#include <limits>
#include <optional>
#include <variant>

namespace keel::test {

using AnyJoint = std::variant<BallJoint, HingeJoint, SliderJoint, FixedJoint, DistanceJoint, RotationJoint, WheelJoint,
                              GearJoint, PulleyJoint, SixDofJoint>;

/// Draws from a generator that it borrows. All draws are in braced lists or statements, whose order is fixed.
class RandomDefinitions {
public:
    static constexpr std::uint32_t stripColumns = 40;  ///< More than one tile.
    static constexpr std::uint32_t stripRows = 6;
    static constexpr std::uint32_t clothSide = 5;

    explicit RandomDefinitions(Random& random) : random_(random) {}

    Material material() {
        return {random_.between(0.1f, 1),
                oneIn(3) ? random_.between(0, 0.6f) : 0,
                random_.between(0, 0.05f),
                oneIn(6) ? random_.inCube(0.5f) : Vec3{},
                maybe(1.2f),
                combine(),
                combine()};
    }

    Filter filter() {
        return {.category = 1U + random_.below(3),
                .mask = oneIn(6) ? 1 : ~std::uint64_t{0},
                .group = oneIn(5) ? static_cast<std::int32_t>(random_.below(3)) - 1 : 0};
    }

    BodyDef body(ShapeId shape, Pos3 position) {
        return {.shape = shape,
                .position = position,
                .rotation = random_.rotation(),
                .linearVelocity = oneIn(2) ? Vec3{} : random_.inCube(oneIn(5) ? 40 : 2),
                .angularVelocity = oneIn(2) ? Vec3{} : random_.inCube(4),
                .density = random_.between(200, 2000),
                .material = material(),
                .linearDamping = random_.between(0, 0.5f),
                .angularDamping = random_.between(0, 1),
                .userData = random_.next() | 1,
                .gravityScale = oneIn(6) ? 0.5f : 1,
                .locks = {.linearZ = oneIn(12), .angularX = oneIn(12)},
                .filter = filter(),
                .mass = maybe(random_.between(5, 3000)),
                .centerOfMass = maybe(random_.inCube(0.05f)),
                .inertia = maybe(Vec3{3, 4, oneIn(4) ? std::numeric_limits<float>::infinity() : 5}),
                .inertiaRotation = random_.rotation(),
                .awake = !oneIn(4),
                .allowSleep = !oneIn(12)};
    }

    Fluid fluid() {
        const Wave wave{0.1f, random_.between(2, 6), random_.onSphere(), random_.between(0, 6), maybe(1.5f)};
        return {.density = random_.between(800, 1600),
                .flow = oneIn(3) ? Vec3{0.5f, 0, 0.2f} : Vec3{},
                .damping = random_.between(1, 4),
                .drag = oneIn(2) ? 0.5f : 0,
                .waves = {oneIn(3) ? wave : Wave{}}};
    }

    /// 6 m long, with a hole and two materials.
    Heightfield strip() {
        std::vector<std::uint16_t> sides(std::size_t{2} * (stripColumns - 1) * (stripRows - 1));
        for (std::uint16_t& side : sides)
            side = oneIn(4) ? 1 : 0;
        return {.columns = stripColumns,
                .rows = stripRows,
                .cellSize = 0.15f,
                .heights = heights(stripColumns * stripRows),
                .holes = {random_.below(30)},
                .materials = {Material{}, material()},
                .triangleMaterials = std::move(sides)};
    }

    /// Three samples by two of a `strip`.
    HeightfieldPatch patch() {
        HeightfieldPatch patch{random_.below(stripColumns - 2), random_.below(stripRows - 1), 3, 2};
        if (!oneIn(4))
            patch.heights = heights(6);
        if (oneIn(2))
            (oneIn(2) ? patch.holes : patch.filled) = {random_.below(2)};
        if (oneIn(3)) {
            patch.materials = {material()};
            patch.triangleMaterials = {0, 0, HeightfieldPatch::bodyMaterial, 0};
        }
        return patch;
    }

    Mesh ramp() {
        const Mesh plain =
            toMesh(makeTerrain(3, 0.7f, [&](float x, float) { return x * random_.between(0.2f, 0.4f); }));
        return {plain.vertices, plain.indices, oneIn(2), {Material{}, material()}, {0, 1, 0, 0, 1, 1, 0, 1}};
    }

    /// The `kind`th of `AnyJoint`. `there` is near body `b`, in `a`'s frame.
    AnyJoint joint(std::size_t kind, BodyId a, BodyId b, Pos3 there) {
        const Vec3 axis = random_.onSphere();
        const JointOptions options{oneIn(2), maybe(random_.between(2e3f, 5e4f)), maybe(2e4f), random_.next()};
        const float friction = oneIn(3) ? 5 : 0;
        switch (kind) {
        case 0:
            return BallJoint{a,       b,  there,    axis,        0.9f, limits(), spring(),
                             motor(), {}, friction, maybe(0.5f), {},   {},       options};
        case 1:
            return HingeJoint{a, b, there, axis, limits(), spring(), motor(), 0.1f, friction, {}, {}, options};
        case 2:
            return SliderJoint{a, b, there, axis, limits(), spring(), motor(), 0.1f, friction, {}, {}, options};
        case 3:
            return FixedJoint{a, b, there, spring(), spring(), {}, options};
        case 4:
            return DistanceJoint{a,        b,       there + axis, {},     maybe(1.1f), maybe(Range{0, 1.5f}),
                                 spring(), motor(), friction,     options};
        case 5:
            return RotationJoint{a,  b,        axis, maybe(0.8f), limits(), spring(), motor(),
                                 {}, friction, {},   {},          {},       options};
        case 6:
            return WheelJoint{a, b, there, axis, {}, limits(), spring(), motor(), 0, friction, {}, options};
        case 7:
            return GearJoint{a, b, axis, random_.onSphere(), random_.between(-2, -0.5f), options};
        case 8:
            return PulleyJoint{a, b, {}, {}, {-1, 6, 0}, {1, 6, 0}, random_.between(0.5f, 2), {}, options};
        default:
            return SixDofJoint{.a = a,
                               .b = b,
                               .anchor = there,
                               .x = jointAxis(),
                               .y = jointAxis(),
                               .aboutX = jointAxis(),
                               .aboutZ = jointAxis(),
                               .linearRadius = maybe(RadialLimit{.z = false, .range = {0, 0.3f}}),
                               .options = options};
        }
    }

    Motor motor() { return oneIn(3) ? Motor{random_.between(0, 3), random_.between(10, 300)} : Motor{}; }

    /// A small cloth, hung from its first row or tied to `holder`, or a small balloon.
    SoftBodyDef softBody(Pos3 position, BodyId holder) {
        SoftBodyDef def{.position = position,
                        .linearVelocity = random_.inCube(1),
                        .thickness = random_.between(0.002f, 0.01f),
                        .wind = oneIn(3) ? random_.inCube(4) : Vec3{},
                        .selfCollision = oneIn(3),
                        .softCollision = oneIn(2),
                        .bendStiffness = maybe(1e-3f),
                        .damping = random_.between(1, 6),
                        .tearStrain = oneIn(3) ? std::nullopt : std::optional(random_.between(0.05f, 0.3f)),
                        .material = {.restitution = oneIn(2) ? 0.5f : 0},
                        .filter = filter(),
                        .userData = random_.next()};
        if (oneIn(3)) {
            def.pressure = random_.between(100, 2000);
            return ball(0.3f, std::move(def), 1);
        }
        if (!oneIn(4))
            def.pinned = firstRow(clothSide);
        if (holder)
            def.attachments = {{clothSide * clothSide - 1, holder}};
        return level(clothSide, 1.2f, std::move(def));
    }

private:
    bool oneIn(std::uint32_t count) { return random_.below(count) == 0; }

    template <class T>
    std::optional<T> maybe(const T& value) {
        return oneIn(3) ? std::optional(value) : std::nullopt;
    }

    std::vector<float> heights(std::uint32_t count) {
        std::vector<float> all(count);
        for (float& height : all)
            height = random_.between(0, 0.1f);
        return all;
    }

    std::optional<Range> limits() { return maybe(Range{random_.between(-0.5f, 0), random_.between(0.1f, 0.5f)}); }
    Spring spring() { return oneIn(2) ? Spring{} : oneIn(2) ? Spring{2, 0.7f} : Spring{0, 0, 3000, 200}; }
    JointAxis jointAxis() {
        return {limits(),      spring(), motor(),
                0.1f,          0,        oneIn(4) ? 0.5f : 0,
                maybe(500.0f), oneIn(4), maybe(SoftLimit{5000, 100})};
    }
    Combine combine() { return oneIn(3) ? static_cast<Combine>(random_.below(6)) : Combine::Default; }

    Random& random_;
};

}  // namespace keel::test

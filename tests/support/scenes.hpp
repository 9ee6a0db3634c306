// Pieces that test scenes are made of. They use no libm function, so that they are the same on every platform.
#pragma once

#include "support/random.hpp"

#include <keel/keel.hpp>

#include <vector>

namespace keel::test {

inline constexpr float g = 9.81f;
inline constexpr float degree = 0.017453293f;
inline constexpr Material slippery{.friction = 0, .rollingResistance = 0};

inline World makeWorld(const WorldDef& def) { return World::create(def).value(); }

template <class Shape>
Body add(World& world, const Shape& shape, BodyDef def) {
    def.shape = world.addShape(shape).value();
    return world.body(world.addBody(def).value());
}

/// A slab 100 m square, whose top is at y = 0.
inline Body addFloor(World& world, const Material& material = {}) {
    return add(world, Box{{50, 0.5f, 50}}, {.type = BodyType::Static, .position = {0, -0.5, 0}, .material = material});
}

inline void run(World& world, int steps) {
    for (int i = 0; i < steps; ++i)
        world.step().status.value();
}

/// How many steps it takes until `done()`, or `limit + 1`.
template <class Done>
int stepsUntil(World& world, int limit, Done done) {
    for (int steps = 0; steps <= limit; ++steps) {
        if (done())
            return steps;
        run(world, 1);
    }
    return limit + 1;
}

inline int stepsUntilAsleep(World& world, int limit) {
    return stepsUntil(world, limit, [&] { return world.awakeBodyCount() == 0; });
}

/// A square of `samples` a side, whose height at (x, z) from its middle is `height(x, z)`.
template <class Height>
Heightfield makeTerrain(std::uint32_t samples, float cellSize, Height height) {
    const float middle = static_cast<float>(samples - 1) / 2;
    std::vector<float> heights;
    for (std::uint32_t row = 0; row < samples; ++row) {
        for (std::uint32_t column = 0; column < samples; ++column)
            heights.push_back(height((static_cast<float>(column) - middle) * cellSize,
                                     (static_cast<float>(row) - middle) * cellSize));
    }
    return {.columns = samples, .rows = samples, .cellSize = cellSize, .heights = std::move(heights)};
}

/// The same triangles.
inline Mesh toMesh(const Heightfield& field) {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row < field.rows; ++row) {
        for (std::uint32_t column = 0; column < field.columns; ++column) {
            const std::uint32_t here = row * field.columns + column;
            const std::uint32_t below = here + field.columns;
            vertices.push_back({static_cast<float>(column) * field.cellSize, field.heights[here],
                                static_cast<float>(row) * field.cellSize});
            if (row + 1 < field.rows && column + 1 < field.columns)
                indices.insert(indices.end(), {here, below, below + 1, here, below + 1, here + 1});
        }
    }
    return {.vertices = std::move(vertices), .indices = std::move(indices)};
}

/// Adds a terrain with its middle at the origin, as a mesh or as a heightfield.
inline Body addTerrain(World& world, const Heightfield& field, bool asMesh, const Material& material = {}) {
    const double half = (field.columns - 1) * double{field.cellSize} / 2;
    const BodyDef def{.type = BodyType::Static, .position = {-half, 0, -half}, .material = material};
    return asMesh ? add(world, toMesh(field), def) : add(world, field, def);
}

/// A bowl 12 m across, with 8 cm bumps.
inline Heightfield bumpyBowl(Random& random) {
    return makeTerrain(25, 0.5f, [&](float x, float z) {
        const float outward = x * x + z * z;
        return 0.002f * outward * outward + random.between(-0.08f, 0.08f);
    });
}

inline Hull makeRock(Random& random, float radius) {
    std::vector<Vec3> points(16);
    for (Vec3& point : points)
        point = random.onSphere(radius);
    return {.points = std::move(points)};
}

/// One of each kind that a dynamic body can have, each under a metre across.
inline std::vector<ShapeId> addEveryShape(World& world, Random& random) {
    const ShapeId ball = world.addShape(Sphere{random.between(0.15f, 0.3f)}).value();
    const ShapeId box =
        world.addShape(Box{{random.between(0.1f, 0.4f), random.between(0.1f, 0.3f), random.between(0.2f, 0.3f)}})
            .value();
    const ShapeId capsule = world.addShape(Capsule{random.between(0.1f, 0.2f), random.between(0.1f, 0.3f)}).value();
    const ShapeId cylinder = world.addShape(Cylinder{random.between(0.15f, 0.3f), random.between(0.1f, 0.3f)}).value();
    const ShapeId rock = world.addShape(makeRock(random, 0.4f)).value();
    const ShapeId mirrored = world.addShape(Scaled{rock, {-1, 0.7f, 1.1f}}).value();
    const ShapeId hammer = world.addShape(Compound{{Part{capsule}, Part{box, {0, 0.3f, 0}}}}).value();
    return {ball, box, capsule, cylinder, rock, mirrored, hammer};
}

/// Drops `count` bodies in layers of `side` by `side`, far enough apart not to overlap, the lowest at y = 1.5.
inline std::vector<BodyId> addHeap(World& world, Random& random, const std::vector<ShapeId>& shapes,
                                   std::uint32_t count, std::uint32_t side, BodyDef def = {}) {
    std::vector<BodyId> bodies;
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t layer = i / (side * side);
        const auto across = [&](std::uint32_t place) { return 1.4 * (place % side - (side - 1) / 2.0); };
        def.shape = shapes[i % shapes.size()];
        def.position = Pos3{across(i), 1.5 + 1.4 * layer, across(i / side)} + random.inCube(0.04f);
        def.rotation = random.rotation();
        bodies.push_back(world.addBody(def).value());
    }
    return bodies;
}

/// Kinetic and potential, J.
inline double energyOf(const World& world, const std::vector<BodyId>& bodies) {
    double sum = 0;
    for (const BodyId id : bodies) {
        const BodyView body = world.body(id);
        sum += body.kineticEnergy() + double{body.mass()} * g * body.centerOfMass().y;
    }
    return sum;
}

}  // namespace keel::test

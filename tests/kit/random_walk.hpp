// A character that runs, jumps and crouches at random through a level, watched by an oracle that uses no query.
#pragma once

#include "kit/player.hpp"
#include "support/solids.hpp"

#include <string_view>

namespace keel::test {

struct WalkReport {
    double deepest = 0;   ///< m that the capsule ever reached into a triangle.
    int inside = 0;       ///< Steps with its middle inside a solid.
    int snags = 0;        ///< Steps on open ground that did not cover the distance asked for.
    int trapped = 0;      ///< Places from which no heading led away.
    int longestFall = 0;  ///< Steps in a row without ground.
    int blocked = 0;      ///< Steps against a wall.
    int raised = 0;       ///< Steps on ground above y = 0.1.
    double distance = 0;  ///< m
};

class RandomWalk {
public:
    /// The level is closed solids, with a floor at y = 0 that reaches more than `half` metres from the origin.
    RandomWalk(const Mesh& level, float half, uint64_t seed) : random_(seed), half_(half) {
        add(world_, level, {.type = BodyType::Static});
        for (size_t i = 0; i < level.indices.size(); i += 3) {
            const auto corner = [&](size_t k) { return precise(level.vertices[level.indices[i + k]]); };
            const Corners t{corner(0), corner(1), corner(2)};
            faces_.push_back({t, normalOf(t), min(min(t[0], t[1]), t[2]), max(max(t[0], t[1]), t[2])});
        }
    }

    WalkReport run(const CharacterDef& def, int steps) {
        Player player(world_, def);
        radius_ = def.size.radius;
        CharacterInput input;
        int airborne = 0;
        for (int step = 0, untilTurn = 0; step < steps; ++step) {
            if (--untilTurn < 0) {
                report_.trapped += canLeave(player) ? 0 : 1;
                input = chooseInput(player.position);
                untilTurn = 10 + static_cast<int>(random_.below(90));
            }
            if (std::max(std::abs(player.position.x), std::abs(player.position.z)) > half_)
                input.velocity = normalized(Pos3{} - player.position) * 4;
            input.jumpSpeed = random_.below(150) == 0 ? random_.between(1, 6) : 0;
            const Character before = player;
            player.play(input);
            judge(before, player, input, def.size);
            airborne = player.grounded ? 0 : airborne + 1;
            report_.longestFall = std::max(report_.longestFall, airborne);
        }
        removeCharacter(world_, player).value();
        return report_;
    }

private:
    struct Face {
        Corners corners;
        Double3 normal, low, high;
    };

    /// Mostly toward some face of the level, since that is where things go wrong.
    CharacterInput chooseInput(const Pos3& from) {
        const Corners& face = faces_[random_.below(static_cast<uint32_t>(faces_.size()))].corners;
        const Pos3 target = toApi((face[0] + face[1] + face[2]) / 3.0);
        Vec3 way = random_.below(3) == 0 ? random_.onSphere() : target - from + random_.inCube(0.5f);
        way.y = 0;
        const float speed = random_.below(5) == 0 ? random_.between(0.05f, 1) : random_.between(2, 12);
        return {.velocity = normalized(way) * speed, .crouch = random_.below(6) == 0};
    }

    /// Whether some heading takes it 0.5 m away in half a second, with a jump if need be.
    bool canLeave(const Character& start) {
        for (int attempt = 0; attempt < 16; ++attempt) {
            const Vec3 way = rotate(axisAngle({0, 1, 0}, 135 * degree * static_cast<float>(attempt)), {4, 0, 0});
            Character ghost = start;
            for (int step = 0; step < 30; ++step) {
                moveCharacter(world_, ghost, {way, attempt < 8 ? 0.0f : 5.0f, start.crouching}).value();
                if (std::hypot(ghost.position.x - start.position.x, ghost.position.z - start.position.z) > 0.5)
                    return true;
            }
        }
        return false;
    }

    /// From the upright segment to a face, if less than `reach`. It is convex along the segment, so thirds find it.
    static double distanceTo(const Face& face, Double3 low, Double3 high, double reach) {
        if (maxComponent(max(face.low - high, low - face.high)) > reach)
            return reach;
        const double above[] = {dot(face.normal, low - face.corners[0]), dot(face.normal, high - face.corners[0])};
        if (above[0] * above[1] > 0 && std::min(std::abs(above[0]), std::abs(above[1])) > reach)
            return reach;
        const double atFoot = distanceToTriangle(face.corners, low);
        if (face.high.y <= low.y)
            return atFoot;
        while (high.y - low.y > 1e-4) {
            const Double3 third = (high - low) / 3.0;
            if (distanceToTriangle(face.corners, low + third) < distanceToTriangle(face.corners, high - third))
                high -= third;
            else
                low += third;
        }
        return std::min(atFoot, distanceToTriangle(face.corners, low));
    }

    /// A line up from the point leaves more solids than it enters.
    bool isInside(const Double3& point) const {
        int leaves = 0;
        for (const Face& face : faces_) {
            if (point.x < face.low.x || point.x > face.high.x || point.z < face.low.z || point.z > face.high.z)
                continue;
            int sides = 0;
            for (size_t i = 0; i < 3; ++i)
                sides += cross(face.corners[i] - point, face.corners[(i + 1) % 3] - point).y > 0 ? 1 : -1;
            if (std::abs(sides) == 3 && dot(face.normal, face.corners[0] - point) * sides > 0)
                leaves += sides / 3;
        }
        return leaves > 0 || point.y < 0;
    }

    void judge(const Character& before, const Character& after, const CharacterInput& input,
               const CharacterSize& size) {
        const Double3 low = detail::fromApi(after.position) + Double3{0, radius_, 0};
        const double height = after.crouching ? size.crouchHeight.value_or(size.height * 2 / 3) : size.height;
        const Double3 high = low + Double3{0, height - 2 * radius_, 0};
        const Vec3 wish = input.velocity / 60;
        const double margin = radius_ + 2 * length(wish) + 0.01;
        bool isOpen = before.grounded && input.jumpSpeed == 0;
        for (const Face& face : faces_) {
            const double distance = distanceTo(face, low, high, margin);
            report_.deepest = std::max(report_.deepest, radius_ - distance);
            isOpen = isOpen && (distance >= margin || face.normal.y > 0.75);
        }
        report_.inside += isInside((low + high) / 2.0 + Double3{1.3e-5, 0, 0.7e-5}) ? 1 : 0;
        const Vec3 moved = after.position - before.position;
        report_.snags += isOpen && std::hypot(moved.x - wish.x, moved.z - wish.z) > 2e-4f ? 1 : 0;
        report_.distance += length(moved);
        report_.blocked += after.wall.body ? 1 : 0;
        report_.raised += after.grounded && after.position.y > 0.1 ? 1 : 0;
    }

    World world_;
    Random random_;
    float half_;
    double radius_ = 0;
    std::vector<Face> faces_;
    WalkReport report_;
};

/// A floor 50 m square, strewn with blocks that are upright, tilted, low and overhead, and that cut through each other.
inline Mesh makeRubble(uint64_t seed) {
    Random random(seed);
    std::vector<Vec3> vertices;
    std::vector<uint32_t> indices;
    const auto addBlock = [&](Vec3 center, Vec3 half, Quat rotation) {
        const auto first = static_cast<uint32_t>(vertices.size());
        for (uint32_t i = 0; i < 8; ++i) {
            const auto side = [&](uint32_t bit, float size) { return (i & bit) != 0 ? size : -size; };
            vertices.push_back(center + rotate(rotation, {side(1, half.x), side(2, half.y), side(4, half.z)}));
        }
        for (const char corner : std::string_view("046062137175015054267273023031457476"))
            indices.push_back(first + static_cast<uint32_t>(corner - '0'));
    };
    addBlock({0, -0.5f, 0}, {25, 0.5f, 25}, {});
    for (int i = 0; i < 36; ++i) {
        const Vec3 center{random.between(-8, 8), i % 6 == 5 ? 1.7f : 0, random.between(-8, 8)};
        const Vec3 half{random.between(0.1f, 1.5f), random.between(0.05f, 0.7f), random.between(0.1f, 1.5f)};
        addBlock(center, half, i % 2 == 0 ? axisAngle({0, 1, 0}, random.between(0, 3)) : random.rotation());
    }
    return {.vertices = std::move(vertices), .indices = std::move(indices)};
}

}  // namespace keel::test

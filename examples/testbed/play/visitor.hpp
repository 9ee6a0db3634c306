// What the user does to a world.
#pragma once

#include "stages/stage.hpp"

namespace keel::testbed {

/// A hold on a rigid body, or else on a soft one.
struct Grab {
    BodyId body{};
    Vec3 anchor{};  ///< In that body's frame.
    SoftBodyId softBody{};
    std::uint32_t vertex = 0;
    Pos3 target{};  ///< Where it is being taken.

    /// The first dynamic or soft body on a ray, held where it is. The ray passes through the rest, as the eye does
    /// through a cut-away wall.
    static std::optional<Grab> along(const World& world, const Ray& ray);
    /// Where the held point is now. None if its body has gone.
    std::optional<Pos3> pointIn(const World& world) const;
};

/// An iron ball.
struct Shot {
    Pos3 origin{};
    Vec3 velocity{};
    float radius = 0.1f;
};

/// All that the user asks for in one step. The same inputs give the same run.
struct Input {
    std::optional<Controls> controls{};
    std::optional<Grab> grab{};
    std::optional<Shot> shot{};
    std::optional<Pos3> walkerStart{};  ///< Puts the user's own character there.
};

/// What the user has put in a world: a hold on a body, and a character. A copy goes with each snapshot.
class Visitor {
public:
    /// Before each step.
    void act(World& world, const Input& input);
    /// Null until there is a character.
    BodyId walker() const { return walker_ ? walker_->body : BodyId{}; }

private:
    void take(World& world, const Grab& grab);
    void pull(World& world, const Grab& grab) const;
    void release(World& world);
    void walk(World& world, const Input& input);

    std::optional<Grab> held_;
    JointId hand_;
    bool addedPin_ = false;
    std::optional<Character> walker_;
    Pos3 walkerStart_;
};

}  // namespace keel::testbed

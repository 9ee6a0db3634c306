// What the testbed needs of a scene. A stage that cannot be opened or stepped throws std::runtime_error.
#pragma once

#include <keel/keel.hpp>

#include <any>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace keel::testbed {

template <class Outcome>
auto orThrow(Outcome outcome) {
    if (!outcome)
        throw std::runtime_error(outcome.error().message);
    return std::move(outcome).value();
}

/// What the user asks of a car or a character in one step.
struct Controls {
    float forward = 0;      ///< From -1 to 1.
    float right = 0;        ///< Likewise.
    Vec3 facing{0, 0, -1};  ///< The camera's, level and of unit length.
    bool jump = false;      ///< A car brakes.
    bool crouch = false;

    CharacterInput forCharacter() const {
        const Vec3 way = normalized(facing * forward + cross(facing, {0, 1, 0}) * right);
        return {.velocity = way * (crouch ? 1.5f : 4.0f), .jumpSpeed = jump ? 5.0f : 0.0f, .crouch = crouch};
    }
};

/// A world, and what moves it on. It is one of the two kinds below.
class Stage {
public:
    Stage() = default;
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    virtual ~Stage() = default;

    virtual const World& view() = 0;
    virtual bool takesControls() const { return false; }
    /// The body that the camera follows, if any.
    virtual BodyId subject() const { return {}; }
    /// Lines that belong to the scene and not to its world.
    virtual void forEachLine(Callback<Pos3, Pos3> /*visit*/) const {}

    std::vector<std::string> warnings;
    std::size_t variantCount = 1;  ///< How many worlds its scene has.
};

/// One that is being simulated, and that the user may disturb.
class LiveStage : public Stage {
public:
    virtual World& world() = 0;
    const World& view() final { return world(); }

    /// Without controls, a car or character follows the scene's script.
    virtual void step(const std::optional<Controls>& /*controls*/) { orThrow(world().step().status); }

    /// The scene's own state, to keep beside a snapshot of the world.
    /// @{
    virtual std::any state() const { return {}; }
    virtual void setState(const std::any& /*state*/) {}
    /// @}
};

/// A recorded run, which can be watched from any step and not changed.
class RecordedStage : public Stage {
public:
    virtual std::uint64_t length() const = 0;    ///< Steps.
    virtual std::uint64_t position() const = 0;  ///< Steps played.
    virtual void seek(std::uint64_t position) = 0;
};

}  // namespace keel::testbed

// A character's bytes.
#include "kit/player.hpp"
#include "support/catch.hpp"
#include "world/saves/container.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

/// Format 1, put together number by number as docs/characters.md has it. Every later release must load it.
std::vector<std::byte> characterOfFormat1(float radius) {
    std::vector<std::byte> file;
    const auto put = [&](auto... numbers) {
        const auto putOne = [&](auto number) {
            for (const std::byte byte : std::as_bytes(std::span(&number, 1)))
                file.push_back(byte);
        };
        (putOne(numbers), ...);
    };
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    const auto putContact = [&](std::uint32_t body) {
        put(byte(6), body, 1U, 1.0, 0.0, 3.0, 0.0f, 1.0f, 0.0f, 4U, 5U);
        put(byte(7), 0.25f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, byte(0), byte(0), byte(0));
    };
    put('K', 'E', 'E', 'L', 'C', 'H', 'A', 'R', 1U, 1U, std::uint64_t{0}, 0U, 0U, 'C', 'H', 'A', 'R', std::uint64_t{0});
    const std::size_t start = file.size();
    put(byte(12), 7U, 2U, 1.0, 2.0, 3.0, 4.0f, 5.0f, 6.0f, byte(1), byte(0), byte(1));
    putContact(8);
    putContact(9);
    put(0.5f, 0.0f, 0.0f, 0.125f);
    put(byte(8), 0.25f, 0.5f, 0.75f, 60.0f, 300.0f, 10.0f, 2.0f, 40.0f);
    put(byte(7), radius, 2.0f, 1.0f, 3U, 1U, 4U, 1U, 0.02f, 0.5f, 6U, 1U, 0.0f, 1.5f, 0.0f);
    const std::uint64_t size = file.size() - start;
    std::memcpy(&file[start - sizeof size], &size, sizeof size);
    detail::saving::seal(file);
    return file;
}

}  // namespace

TEST_CASE("A character that is loaded beside its world goes on bit for bit") {
    World world;
    add(world, Box{{5, 0.5f, 5}},
        {.type = BodyType::Kinematic, .position = {0, -0.5, 0}, .angularVelocity = {0, 0.5f, 0}});
    Player player(world, {.position = {2, 0.1, 0}, .size = {.radius = 0.25f}, .tuning = {.mass = 60}});
    player.play({.velocity = {0, 0, 1}, .crouch = true}, 30);
    REQUIRE(player.grounded);

    World other = World::load(world.save().value()).value();
    Character copy = loadCharacter(saveCharacter(player).value()).value();
    for (int step = 0; step < 60; ++step) {
        const CharacterInput input{.velocity = {-1, 0, 0}, .jumpSpeed = step == 20 ? 3.0f : 0.0f};
        player.play(input);
        moveCharacter(other, copy, input).value();
        REQUIRE(other.step().hash == world.hash());
    }
    CHECK((saveCharacter(copy).value() == saveCharacter(player).value()));

    removeCharacter(other, copy).value();
    CHECK_FALSE(loadCharacter(saveCharacter(copy).value())->body);
}

TEST_CASE("A character of format 1 loads whole") {
    const Character character = loadCharacter(characterOfFormat1(0.375f)).value();
    CHECK(
        (character.body == BodyId{7, 2} && character.position == Pos3{1, 2, 3} && character.velocity == Vec3{4, 5, 6}));
    CHECK((character.grounded && !character.crouching && character.squeezed));
    CHECK((character.ground.body.index == 8 && character.wall.body.index == 9 && character.ground.triangle == 5));
    CHECK((character.ground.point == Pos3{1, 0, 3} && character.wall.material.friction == 0.25f));
    CHECK((character.groundVelocity.x == 0.5f && character.groundTurn == 0.125f));
    CHECK((character.tuning.mass == 60 && character.tuning.maxFallSpeed == 40));
    CHECK((character.kept.radius == 0.375f && character.kept.heights[1] == 1 && character.kept.shapes[1].index == 4));
    CHECK((character.kept.grip == 0.5f && character.kept.pusher.index == 6 && character.kept.anchor.y == 1.5f));
}

TEST_CASE("Bytes that are no sound character are refused") {
    std::vector<std::byte> file = characterOfFormat1(0.375f);
    Character spoilt = loadCharacter(file).value();
    spoilt.ground.normal.y = NAN;
    CHECK_THAT(saveCharacter(spoilt).error().message, containsText("Character.ground.normal"));

    CHECK(loadCharacter(std::span(file).first(100)).error().code == ErrorCode::FileTruncated);
    file.back() ^= std::byte{1};
    CHECK(loadCharacter(file).error().code == ErrorCode::FileDamaged);
    CHECK(loadCharacter(World().save().value()).error().code == ErrorCode::FileForeign);
    for (const float radius : {0.0f, NAN, 0.75f})
        CHECK(loadCharacter(characterOfFormat1(radius)).error().code == ErrorCode::FileMalformed);
}

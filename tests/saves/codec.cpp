// The byte codec and the container.
#include "support/catch.hpp"
#include "world/saves/api_fields.hpp"
#include "world/saves/container.hpp"

#include <keel/saves.hpp>

#include <limits>
#include <string_view>
#include <vector>

using namespace keel;
using namespace keel::detail::saving;

namespace {

std::vector<std::byte> encoded(const auto&... values) {
    Writer out({});
    write(out, values...);
    return {out.bytes().begin(), out.bytes().end()};
}

std::vector<std::byte> literalBytes(std::initializer_list<int> values) {
    std::vector<std::byte> bytes;
    for (const int value : values)
        bytes.push_back(static_cast<std::byte>(value));
    return bytes;
}

template <class T>
Result<T> decoded(Bytes bytes, Floats floats = Floats::Any) {
    Reader in(bytes, "the test");
    in.floats = floats;
    T value = read<T>(in);
    KEEL_TRY(in.finish());
    return value;
}

constexpr FileKind testKind{"KEELTEST", "test file", 2};

std::vector<std::byte> testFile(const FileKind& kind = testKind) {
    Writer out({});
    beginFile(out, kind);
    for (const Tag tag : {Tag("ONE "), Tag("TWO ")}) {
        const size_t start = beginSection(out, tag);
        write(out, tag.value);
        endSection(out, start);
    }
    endFile(out).value();
    return {out.bytes().begin(), out.bytes().end()};
}

}  // namespace

TEST_CASE("Values are written as the format says", "[codec]") {
    CHECK(encoded(uint32_t{0x01020304}, 1.0f, true) == literalBytes({4, 3, 2, 1, 0, 0, 0x80, 0x3F, 1}));
    CHECK(encoded(Motor{.speed = -2}) == literalBytes({2, 0, 0, 0, 0xC0, 0, 0, 0, 0}));
    CHECK(encoded(std::optional<uint16_t>{7}, std::optional<float>{}) == literalBytes({1, 7, 0, 0}));
    CHECK(encoded(Array<uint16_t>{5, 6}) == literalBytes({2, 0, 0, 0, 5, 0, 6, 0}));
}

TEST_CASE("A definition comes back as it was written", "[codec]") {
    const BodyDef body{
        .type = BodyType::Kinematic, .position = {1e7 + 0.1, 2, 3}, .fluid = Fluid{.drag = 2}, .mass = 4};
    const BodyDef back = decoded<BodyDef>(encoded(body)).value();
    CHECK(back.type == body.type);
    CHECK(back.position == body.position);
    CHECK(back.fluid == body.fluid);
    CHECK(back.mass == body.mass);
    const SixDofJoint joint{.x = {.limits = std::nullopt}};
    CHECK_FALSE(decoded<SixDofJoint>(encoded(joint))->x.limits);
    const SoftBodyDef cloth{.attachments = {{.vertex = 3, .anchor = Vec3{1, 2, 3}}}};
    CHECK(decoded<SoftBodyDef>(encoded(cloth))->attachments[0].anchor == Vec3{1, 2, 3});
}

TEST_CASE("A record from before a field was appended leaves that field at its default", "[codec]") {
    CHECK(decoded<Material>(encoded(uint8_t{1}, 0.25f)).value() == Material{.friction = 0.25f});
    CHECK(decoded<Motor>(encoded(uint8_t{3}, 1.0f, 2.0f, 3.0f)).error().code == ErrorCode::FileMalformed);
}

TEST_CASE("A reader refuses what its type cannot hold", "[codec]") {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    CHECK_FALSE(decoded<bool>(literalBytes({2})));
    CHECK_FALSE(decoded<BodyType>(literalBytes({3})));
    CHECK_FALSE(decoded<uint32_t>(literalBytes({1, 2, 3})));
    CHECK_FALSE(decoded<uint8_t>(literalBytes({1, 2})));
    CHECK_FALSE(decoded<Array<Vec3>>(encoded(uint32_t{0xFFFFFFFF}, Vec3{})));
    CHECK_FALSE(decoded<float>(encoded(infinity), Floats::Finite));
    CHECK(decoded<float>(encoded(-infinity), Floats::NotNan));
    CHECK_FALSE(decoded<float>(encoded(std::numeric_limits<float>::quiet_NaN()), Floats::NotNan));
}

TEST_CASE("The checksum is the usual CRC-32", "[codec]") {
    CHECK(crc32(std::as_bytes(std::span(std::string_view("123456789")))) == 0xCBF43926);
}

TEST_CASE("A container says how a file is wrong", "[codec]") {
    const std::vector<std::byte> file = testFile();
    const Container sound = Container::open(file, testKind).value();
    CHECK(sound.format == 2);
    CHECK(sound.simulation == simulationVersion);
    CHECK(decoded<uint32_t>(sound.find("TWO ").value()).value() == Tag("TWO ").value);
    CHECK(sound.require("NONE").error().code == ErrorCode::FileMalformed);

    for (size_t size = 0; size < file.size(); ++size)
        CHECK(Container::open(Bytes(file).first(size), testKind).error().code == ErrorCode::FileTruncated);
    for (size_t i = 0; i < file.size(); ++i) {
        std::vector<std::byte> flipped = file;
        flipped[i] ^= std::byte{0x10};
        CHECK(Container::open(flipped, testKind).error().code ==
              (i < 8 ? ErrorCode::FileForeign : ErrorCode::FileDamaged));
    }
    CHECK(Container::open(testFile({"KEELTEST", "", 3}), testKind).error().code == ErrorCode::FileTooNew);
    CHECK(Container::open(testFile({"KEELTEST", "", 1}), testKind));

    std::vector<std::byte> overrun = file;
    overrun[headerSize + 11] = std::byte{0x80};
    seal(overrun);
    CHECK(Container::open(overrun, testKind).error().code == ErrorCode::FileMalformed);
}

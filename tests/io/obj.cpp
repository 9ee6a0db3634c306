#include "io/reading.hpp"
#include "support/random.hpp"

#include <fmt/core.h>

#include <cfenv>

using namespace keel;
using namespace keel::test;

namespace {

const std::string points = "v 0 0 0\nv 1.5 0 0\nv 1.5 2 0\nv 0 2 -0.25\n";
const std::string clean = points + "f 1 2 3\nf 1 3 4\n";

Result<io::MeshData> read(std::string_view text, const io::ReadOptions& options = {}) {
    return io::readObj(bytesOf(text), options);
}

std::string utf16(std::string_view ascii, bool bigEndian) {
    std::string wide = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : ascii)
        wide += bigEndian ? std::string{'\0', c} : std::string{c, '\0'};
    return wide;
}

/// A polygon in the plane z = 0, as x, y pairs.
using Outline = std::vector<std::pair<int, int>>;

/// The triangles tile the outline if all face its way and their areas add up to its own. Tried from every starting
/// corner, both ways round, in each coordinate plane.
void checkTiles(Outline outline) {
    for (size_t trial = 0; trial < 2 * outline.size(); ++trial) {
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
        if (trial == outline.size())
            std::reverse(outline.begin(), outline.end());
        const auto axis = static_cast<std::uint32_t>(trial % 3);
        std::string text;
        std::string face = "f";
        double area = 0;
        for (size_t i = 0; i < outline.size(); ++i) {
            const auto [x, y] = outline[i];
            const auto [nextX, nextY] = outline[(i + 1) % outline.size()];
            area += (x * nextY - nextX * y) / 2.0;
            const int p[3] = {0, x, y};
            text += fmt::format("v {} {} {}\n", p[(3 - axis) % 3], p[(4 - axis) % 3], p[(5 - axis) % 3]);
            face += fmt::format(" {}", i + 1);
        }
        INFO(text);
        const io::MeshData mesh = accepted(read(text + face));
        double covered = 0;
        for (const Double3& triangle : areaVectors(mesh))
            covered += std::abs(triangle[axis]);
        REQUIRE(covered == std::abs(area));
        REQUIRE(dot(areaVectors(mesh)[0], Double3{area, area, area}) >= 0);
        REQUIRE(mesh.indices.size() == 3 * (outline.size() - 2));
        REQUIRE(mesh.warnings.empty());
    }
}

}  // namespace

TEST_CASE("a clean OBJ file gives its vertices and faces") {
    const io::MeshData mesh = accepted(read(clean));
    CHECK(mesh.vertices == Vertices{{0, 0, 0}, {1.5f, 0, 0}, {1.5f, 2, 0}, {0, 2, -0.25f}});
    CHECK(mesh.indices == Indices{0, 1, 2, 0, 2, 3});
    CHECK(mesh.warnings.empty());
}

TEST_CASE("an untidy OBJ file reads like a clean one") {
    const std::string forms[] = {
        replaced(clean, "\n", "\r\n"),
        replaced(clean, "\n", "\r"),
        replaced(clean, "\n", "\r\r\n"),
        replaced(clean, "\n", " # note\n\n  "),
        replaced(clean, " ", "\t "),
        replaced(clean, " ", " \\\n"),
        replaced(clean, " ", "\\ \r\n"),
        replaced(clean, "1.5", "+15E-1"),
        replaced(clean, "-0.25", "-.25 1"),
        replaced(clean, "-0.25", "-0.25 1 0.5 0"),
        "\xEF\xBB\xBF" + clean,
        clean.substr(0, clean.size() - 1),
        clean + "\x1A",
        clean + std::string(3, '\0'),
        utf16(clean, false),
        utf16(clean, true),
        "mtllib missing.mtl\no caf\xE9\ng a \\\n B\nusemtl 1\ns off\nvn nan nan nan\nvt 0 0\n" + clean,
        "# C:\\models\\\n" + clean,
        "mtllib C:\\models\\\n" + clean,
        points + "f 1 2 3 4",
        points + "f 1/1 2/1 3/1\nf 1//1 3/1/1 4/-1/-1\n",
        "v 0 0 0\nv 1.5 0 0\nv 1.5 2 0\nf -3 -2 -1\nv 0 2 -0.25\nf -4 -2 -1\n",
        "f 1 2 3\nf 1 3 4\n" + points,
    };
    for (const std::string& form : forms) {
        INFO(form);
        io::MeshData mesh = accepted(read(form));
        for (auto triangle = mesh.indices.begin(); triangle != mesh.indices.end(); triangle += 3)
            std::rotate(triangle, std::min_element(triangle, triangle + 3), triangle + 3);
        checkSame(mesh, accepted(read(clean)));
        CHECK(mesh.warnings.empty());
        CHECK(io::readMesh(bytesOf(form)).has_value());
    }
}

TEST_CASE("a malformed OBJ statement is an error that names its line") {
    const std::pair<const char*, const char*> cases[] = {
        {"v 1,5 0 0", "\"1,5\" is not a finite number; write a point"},
        {"v 1 nan 0", "\"nan\" is not a finite"},
        {"v 1 -inf 0", "\"-inf\" is not a finite"},
        {"v 1 1e999 0", "\"1e999\" is not a finite"},
        {"v 1 0x10 0", "\"0x10\" is not a finite"},
        {"v 1 +-2 0", "\"+-2\" is not a finite"},
        {"v 1 2 3m", "\"3m\" is not a finite"},
        {"v 1 2 \x1B[3", "\"\\x1B[3\" is not a finite"},
        {"v 1 2", "a vertex has 2 numbers"},
        {"v 1 2 3 4 5", "a vertex has 5 numbers"},
        {"v1 2 3", "\"v1\" is not an OBJ statement"},
        {"V 1 2 3", "\"V\" is not an OBJ statement"},
        {"f 1 2", "a face has 2 corners"},
        {"f 0 1 2", "a face names vertex 0; OBJ counts from 1"},
        {"f 1 2 5", "a face names vertex 5, but the file has 4"},
        {"f 1 2 -5", "a face names vertex -5, but only 4 come before it"},
        {"f 1 2 3x", "\"3x\" is not a face's corner"},
        {"f 1 2 3.0", "\"3.0\" is not a face's corner"},
        {"f 1 2 /3", "\"/3\" is not a face's corner"},
        {"f 1 2 3/a", "\"3/a\" is not a face's corner"},
        {"f 1 2 3/1/1/1", "\"3/1/1/1\" is not a face's corner"},
        {"f 1 2 4294967299", "\"4294967299\" is not a face's corner"},
    };
    for (const auto& [line, cause] : cases) {
        for (const char* end : {"\n", "\r\n", "\r"})
            checkRefused(read(replaced(points + line + "\nf 1 2 3\n", "\n", end), {.name = "level.obj"}),
                         ErrorCode::FileMalformed, std::string("level.obj: line 5: ") + cause);
    }
    checkRefused(read(points + "v 1 \\\n2 x"), ErrorCode::FileMalformed, "(memory): line 6: \"x\"");
}

TEST_CASE("what an OBJ file has besides faces is reported once a cause") {
    const io::MeshData mesh = accepted(read(clean + "l 1 2\np 1\nl 2 3\nsurf 0 1\nfancy 1\n", {.name = "a"}));
    CHECK(mesh.warnings == std::vector<std::string>{"a: line 7: points and lines are left out (and 2 more)",
                                                    "a: line 10: curves and free-form surfaces are left out",
                                                    "a: line 11, \"fancy\": unknown statements are left out"});
    checkRefused(read(points + "l 1 2"), ErrorCode::DegenerateGeometry, "no triangles; line 5: points and lines");
}

TEST_CASE("an OBJ file may reach each limit but not pass it") {
    const std::string quad = points + "f 1 2 3 4";
    accepted(
        read(quad, {.limits = {.maxBytes = quad.size(), .maxVertices = 4, .maxTriangles = 2, .maxPolygonCorners = 4}}));
    checkRefused(read(quad, {.limits = {.maxBytes = quad.size() - 1}}), ErrorCode::LimitExceeded, "maxBytes");
    checkRefused(read(quad, {.limits = {.maxVertices = 3}}), ErrorCode::LimitExceeded, "line 4: more than 3 vertices");
    checkRefused(read(quad, {.limits = {.maxTriangles = 1}}), ErrorCode::LimitExceeded, "maxTriangles");
    checkRefused(read(quad, {.limits = {.maxPolygonCorners = 3}}), ErrorCode::LimitExceeded, "maxPolygonCorners");
    checkRefused(read("v 1e39 0 0\n" + quad), ErrorCode::LimitExceeded, "line 1: a vertex at (1e+39, 0, 0)");
}

TEST_CASE("scale and up axis turn a file into metres with Y up") {
    const std::string text = "v 100 200 300\nv 0 0 0\nv 0 0 1\nf 1 2 3";
    CHECK(accepted(read(text, {.scale = 0.01})).vertices[0] == Vec3{1, 2, 3});
    CHECK(accepted(read(text, {.scale = 0.01, .up = io::UpAxis::Z})).vertices[0] == Vec3{1, 3, -2});
    CHECK(accepted(read(text, {.scale = 0.01, .up = io::UpAxis::X})).vertices[0] == Vec3{-2, 1, 3});
    for (const double scale : {0.0, -1.0, std::nan(""), HUGE_VAL})
        checkRefused(read(text, {.scale = scale}), ErrorCode::InvalidArgument, "ReadOptions.scale is");
    checkRefused(read(text, {.up = static_cast<io::UpAxis>(7)}), ErrorCode::InvalidArgument, "ReadOptions.up is 7");
}

TEST_CASE("every float survives being printed and read, in any rounding mode") {
    Random random(1);
    Vertices vertices;
    std::string text = "f 1 2 3\n";
    for (int i = 0; i < 2000; ++i) {
        const Vec3 v = random.inCube(std::ldexp(1.0f, i % 50 - 25));
        vertices.push_back(v);
        text += fmt::format("v {:.9g} {:.8e} {:.20f}\n", v.x, v.y, v.z);
    }
    std::fesetround(GENERATE(FE_TONEAREST, FE_UPWARD));
    const Result<io::MeshData> mesh = read(text);
    std::fesetround(FE_TONEAREST);
    CHECK(accepted(mesh).vertices == vertices);
}

TEST_CASE("concave polygons are tiled exactly") {
    checkTiles({{0, 0}, {2, 1}, {4, 0}, {2, 4}});
    // Steps, whose inner corners are in line.
    checkTiles({{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 2}, {1, 2}, {1, 1}, {0, 1}});
    // Corners along an edge, and a doubled one.
    checkTiles({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 2}, {3, 2}, {0, 2}, {0, 1}});
    // A spiral.
    checkTiles({{0, 0}, {5, 0}, {5, 5}, {0, 5}, {0, 2}, {3, 2}, {3, 3}, {1, 3}, {1, 4}, {4, 4}, {4, 1}, {0, 1}});
    // A wall with a window, joined to its rim by a slit.
    checkTiles({{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}});
}

TEST_CASE("random stars and skylines on a grid are tiled exactly") {
    Random random(2);
    const auto upTo = [&](std::uint32_t most) { return 1 + static_cast<int>(random.below(most)); };
    const Outline rays{{1, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 1}, {-1, 1}, {-1, 0}, {-2, -1}, {-1, -2}, {0, -1}, {1, -1}};
    for (int trial = 0; trial < 25; ++trial) {
        Outline star;
        Outline hole;
        for (const auto& [x, y] : rays) {
            const int inner = upTo(2);
            const int outer = 4 + upTo(5);
            star.emplace_back(x * outer, y * outer);
            hole.emplace_back(x * inner, y * inner);
        }
        checkTiles(star);
        star.insert(star.end(), {star[0], hole[0]});
        star.insert(star.end(), hole.rbegin(), hole.rend());
        checkTiles(star);

        Outline skyline{{6, 0}, {0, 0}};
        for (int x = 0; x < 6; ++x) {
            const int height = upTo(3);
            skyline.insert(skyline.end(), {{x, height}, {x + 1, height}});
        }
        checkTiles(skyline);
    }
}

TEST_CASE("a polygon that crosses itself is reported") {
    const std::string lastCorner = GENERATE("v 0 0 1\n", "v 0 0 2\n");
    const io::MeshData mesh = accepted(read("v 0 0 0\nv 1 0 0\nv 1 0 1\n" + lastCorner + "f 1 3 2 4", {.name = "a"}));
    CHECK(mesh.warnings == std::vector<std::string>{"a: line 5: a face crosses itself, so its triangles may overlap"});
}

// Runs the program, and checks its pictures against ray casts into the same worlds. Needs a display.
#include "draw/picture.hpp"
#include "support/temporary_folder.hpp"
#include "tests/using.hpp"

#include <stb_image.h>

#include <algorithm>
#include <cstdlib>

using namespace keel;
using namespace keel::testbed;

namespace {

struct Pixel {
    int r, g, b;

    int saturation() const { return std::max({r, g, b}) - std::min({r, g, b}); }
    int distanceTo(Pixel other) const { return std::abs(r - other.r) + std::abs(g - other.g) + std::abs(b - other.b); }
};

class Image {
public:
    explicit Image(const std::filesystem::path& file)
        : rgb_(stbi_load(file.string().c_str(), &width, &height, nullptr, 3), stbi_image_free) {
        REQUIRE(rgb_);
    }

    Pixel at(int x, int y) const {
        const stbi_uc* pixel = rgb_.get() + std::ptrdiff_t{3} * (y * width + x);
        return {pixel[0], pixel[1], pixel[2]};
    }

    ScreenPoint pointAt(int x, int y) const {
        return {static_cast<float>(2 * x + 1) / static_cast<float>(width) - 1,
                1 - static_cast<float>(2 * y + 1) / static_cast<float>(height)};
    }

    int width = 0;
    int height = 0;

private:
    std::unique_ptr<stbi_uc, void (*)(void*)> rgb_;
};

bool shoot(const std::string& arguments, const std::filesystem::path& to) {
    const char* program = std::getenv("KEEL_TESTBED");
    REQUIRE(program != nullptr);
    return std::system(
               ("'" + std::string(program) + "' " + arguments + " --screenshot '" + to.string() + "'").c_str()) == 0;
}

enum class Sight { Sky, Mover, Water, SunlitGround, ShadedGround, Other };

Sight sightAt(const Viewer& viewer, ScreenPoint point) {
    const World& world = viewer.world();
    Ray ray = viewer.camera.rayThrough(point);
    ray.filter.sensors = true;
    const std::optional<Hit> hit = world.castRay(ray);
    if (!hit)
        return ray.delta.y > 0 ? Sight::Sky : Sight::Other;
    if (hit->fraction > 0.15f)
        return Sight::Other;  // Hazy.
    if (world.body(hit->body).water())
        return Sight::Water;
    if (hit->softBody || world.body(hit->body).type() == BodyType::Dynamic)
        return Sight::Mover;
    const bool isShaded = world.castRayAny({hit->point + Vec3{0, 0.01f, 0}, sunDirection * 100}).has_value();
    return hit->normal.y < 0.99f ? Sight::Other : isShaded ? Sight::ShadedGround : Sight::SunlitGround;
}

bool looksLike(Sight sight, Pixel pixel) {
    switch (sight) {
    case Sight::Sky:
        return pixel.b > pixel.g && pixel.g > pixel.r && pixel.b > 200;
    case Sight::Mover:
        return pixel.saturation() > 30;
    case Sight::Water:
        return pixel.b > pixel.r + 25;
    case Sight::SunlitGround:
        return pixel.saturation() < 20 && pixel.g > 175;
    default:
        return pixel.saturation() < 20 && pixel.g > 90 && pixel.g < 150;
    }
}

/// Pixels on an outline are blends, and are left out.
void checkPicture(const Image& image, const std::string& scene, std::uint64_t steps, const std::vector<Sight>& sights) {
    Viewer viewer(scene);
    viewer.run(steps);
    int seen[6] = {};
    int right[6] = {};
    for (int y = 0; y < image.height; y += 2) {
        for (int x = 0; x < image.width; x += 2) {
            const Sight sight = sightAt(viewer, image.pointAt(x, y));
            const auto isAlike = [&](int dx, int dy) {
                return sightAt(viewer, image.pointAt(x + dx, y + dy)) == sight;
            };
            if (isAlike(-1, -1) && isAlike(1, 1) && isAlike(-1, 1) && isAlike(1, -1)) {
                ++seen[static_cast<int>(sight)];
                right[static_cast<int>(sight)] += looksLike(sight, image.at(x, y)) ? 1 : 0;
            }
        }
    }
    for (const Sight sight : sights) {
        const auto kind = static_cast<int>(sight);
        CAPTURE(scene, kind);
        CHECK(seen[kind] >= 20);
        CHECK(right[kind] >= 0.95 * seen[kind]);
    }
}

/// Of the columns from `left` up to `right`.
double shareThatDiffers(const Image& a, const Image& b, int left, int right) {
    int differing = 0;
    for (int y = 0; y < a.height; ++y)
        for (int x = left; x < right; ++x)
            differing += a.at(x, y).distanceTo(b.at(x, y)) > 30 ? 1 : 0;
    return static_cast<double>(differing) / ((right - left) * a.height);
}

}  // namespace

TEST_CASE("Screenshots show bodies, cloth, water and shadows where rays find them", "[screenshots]") {
    const test::TemporaryFolder folder;
    REQUIRE(shoot("hello drape river tower_far:1 tower_far:2 --steps 25 --size 384x216 --no-ui", folder.path()));
    const auto imageOf = [&](const std::string& name) { return Image(folder.path() / (name + ".png")); };
    REQUIRE(imageOf("hello").width == 384);
    REQUIRE(imageOf("hello").height == 216);

    checkPicture(imageOf("hello"), "hello", 25, {Sight::Mover, Sight::SunlitGround, Sight::ShadedGround});
    checkPicture(imageOf("drape"), "drape", 25, {Sight::Mover, Sight::SunlitGround, Sight::ShadedGround});
    checkPicture(imageOf("river"), "river", 25, {Sight::Water, Sight::Mover});
    checkPicture(imageOf("tower_far_2"), "tower_far", 25, {Sight::Mover, Sight::SunlitGround, Sight::ShadedGround});
    CHECK(shareThatDiffers(imageOf("tower_far_1"), imageOf("tower_far_2"), 0, 384) < 0.002);
}

TEST_CASE("A screenshot has panels unless told otherwise, and a bad scene fails alone", "[screenshots]") {
    const test::TemporaryFolder folder;
    REQUIRE(shoot("hello --size 640x360", folder.path() / "panels.png"));
    REQUIRE(!shoot("no_such_scene hello --size 640x360 --no-ui", folder.path()));
    const Image panels(folder.path() / "panels.png");
    const Image plain(folder.path() / "hello.png");
    CHECK(shareThatDiffers(panels, plain, 10, 180) > 0.8);
    CHECK(shareThatDiffers(panels, plain, 200, 400) < 0.25);
}

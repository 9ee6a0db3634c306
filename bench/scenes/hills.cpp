#include "scenes/hills.hpp"

#include "scenes/parts.hpp"

namespace keel::bench {
namespace {

constexpr float cellSize = 0.5f;
constexpr float bumpHeight = 0.05f;  // m, up or down, at each sample.

double smoothHeight(double x, double z, double halfWidth) {
    constexpr double rimWidth = 8;
    constexpr double rimHeight = 6;
    const double upRim = std::max(0.0, 1 - (halfWidth - std::max(std::abs(x), std::abs(z))) / rimWidth);
    return 1.5 * std::sin(0.2 * x) * std::cos(0.17 * z) + rimHeight * upRim * upRim;
}

}  // namespace

Hills::Hills(std::uint32_t cells)
    : halfWidth_(0.5 * cells * cellSize), corner_{-halfWidth_, 0, -halfWidth_}, field_{.samples = cells + 1,
                                                                                       .cellSize = cellSize} {
    Random random(11);
    const auto side = static_cast<int>(field_.samples);
    for (const Pos3 sample : Lattice{.alongX = side, .alongZ = side, .pitch = cellSize}.points())
        field_.heights.push_back(static_cast<float>(smoothHeight(sample.x, sample.z, halfWidth_)) +
                                 random.between(-bumpHeight, bumpHeight));
}

void Hills::addAsMesh(Setup& setup) const {
    setup.addBody({.motion = Motion::Static, .shape = setup.addShape(meshOf(field_)), .position = corner_});
}

void Hills::addAsHeightfield(Setup& setup) const {
    setup.addBody({.motion = Motion::Static, .shape = setup.addShape(field_), .position = corner_});
}

std::optional<double> Hills::heightAt(double x, double z) const {
    const double column = (x - corner_.x) / cellSize;
    const double row = (z - corner_.z) / cellSize;
    if (std::min(column, row) < 0 || std::max(column, row) >= field_.samples - 1)
        return std::nullopt;
    const double u = column - std::floor(column);
    const double v = row - std::floor(row);
    const std::size_t first = static_cast<std::size_t>(row) * field_.samples + static_cast<std::size_t>(column);
    const double start = field_.heights[first];
    const double aside = field_.heights[first + (u > v ? 1 : field_.samples)];
    const double across = field_.heights[first + field_.samples + 1];
    return start + std::max(u, v) * (aside - start) + std::min(u, v) * (across - aside);
}

Pos3 Hills::lifted(Pos3 point) const { return {point.x, point.y + heightAt(point.x, point.z).value(), point.z}; }

Ground Hills::ground() const {
    return {.heightAt = [hills = *this](double x, double z) { return hills.heightAt(x, z); }};
}

}  // namespace keel::bench

// Drawing a body of water: its surface as a grid, its walls and its floor.
#include "fluid/basin.hpp"
#include "world/drawing/painters.hpp"
#include "world/water.hpp"

namespace keel::detail {
namespace {

constexpr Ink waterInk{{60, 140, 220, 130}, DrawLayer::Water};
constexpr double cellsInWavelength = 12;

/// The part of a basin that is in the region, along one of its level axes.
struct GridAxis {
    double low;
    double high;
    uint32_t cells;

    double at(uint32_t line) const { return line == cells ? high : low + (high - low) * line / cells; }
};

class WaterPainter {
public:
    WaterPainter(Canvas& canvas, const Basin& basin, const Span3& seen)
        : canvas_(canvas), basin_(basin), x_(gridAxis(seen, 0)), z_(gridAxis(seen, 2)) {}

    void paint() {
        for (uint32_t row = 0; row < z_.cells; ++row)
            paintRow(row);
        // Each wall is gone along with the water on the left, seen from above, so that it faces out.
        for (uint32_t i = 0; i < x_.cells; ++i) {
            if (z_.high == basin_.half.z)
                paintWall(surfaceAt(i, z_.cells), surfaceAt(i + 1, z_.cells), basin_.axes.z, i == 0);
            if (z_.low == -basin_.half.z)
                paintWall(surfaceAt(i + 1, 0), surfaceAt(i, 0), -basin_.axes.z, i + 1 == x_.cells);
        }
        for (uint32_t i = 0; i < z_.cells; ++i) {
            if (x_.low == -basin_.half.x)
                paintWall(surfaceAt(0, i), surfaceAt(0, i + 1), -basin_.axes.x, i == 0);
            if (x_.high == basin_.half.x)
                paintWall(surfaceAt(x_.cells, i + 1), surfaceAt(x_.cells, i), basin_.axes.x, i + 1 == z_.cells);
        }
        if (canvas_.fillsSurfaces())
            paintQuad(floorAt(0, 0), floorAt(x_.cells, 0), floorAt(x_.cells, z_.cells), floorAt(0, z_.cells));
    }

private:
    /// Has enough cells for the wave that changes fastest along it.
    GridAxis gridAxis(const Span3& seen, uint32_t axis) const {
        double number = 0;
        for (const Basin::Train& train : std::span(basin_.trains, basin_.trainCount))
            number = max(number, train.number * abs(dot(train.direction, basin_.axes[axis])));
        const double cells = (seen.high[axis] - seen.low[axis]) * number / (2 * pi) * cellsInWavelength;
        return {seen.low[axis], seen.high[axis],
                static_cast<uint32_t>(min(cells + 1, static_cast<double>(canvas_.options().waterCells)))};
    }

    SurfacePoint surfaceAt(uint32_t column, uint32_t row) const {
        const Double3 level = basin_.center + basin_.axes * Double3{x_.at(column), basin_.half.y, z_.at(row)};
        const Swell swell = basin_.swellAt(level, 0, nullptr);
        return {level + basin_.axes.y * max(swell.rise, -2 * basin_.half.y), normalized(basin_.axes.y - swell.slope)};
    }

    Double3 floorUnder(const Double3& point) const {
        return point - basin_.axes.y * (2 * basin_.half.y - basin_.depthOf(point, 0));
    }

    SurfacePoint floorAt(uint32_t column, uint32_t row) const {
        return {floorUnder(surfaceAt(column, row).position), -basin_.axes.y};
    }

    void paintQuad(const SurfacePoint& a, const SurfacePoint& b, const SurfacePoint& c, const SurfacePoint& d) {
        canvas_.triangle(a, b, c, waterInk, true);
        canvas_.triangle(a, c, d, waterInk, true);
    }

    void paintRow(uint32_t row) {
        SurfacePoint first = surfaceAt(0, row);
        SurfacePoint alongZ = surfaceAt(0, row + 1);
        for (uint32_t column = 1; column <= x_.cells; ++column) {
            const SurfacePoint alongX = surfaceAt(column, row);
            const SurfacePoint opposite = surfaceAt(column, row + 1);
            if (canvas_.fillsSurfaces()) {
                paintQuad(first, alongZ, opposite, alongX);
            } else {
                canvas_.line(first.position, alongX.position, waterInk);
                canvas_.line(first.position, alongZ.position, waterInk);
                if (column == x_.cells)
                    canvas_.line(alongX.position, opposite.position, waterInk);
                if (row + 1 == z_.cells)
                    canvas_.line(alongZ.position, opposite.position, waterInk);
            }
            first = alongX;
            alongZ = opposite;
        }
    }

    /// From the surface down to the floor. A wireframe has an upright at the start of each wall.
    void paintWall(const SurfacePoint& from, const SurfacePoint& to, const Double3& out, bool isStart) {
        const Double3 lowFrom = floorUnder(from.position);
        const Double3 lowTo = floorUnder(to.position);
        if (canvas_.fillsSurfaces())
            return paintQuad({from.position, out}, {lowFrom, out}, {lowTo, out}, {to.position, out});
        canvas_.line(lowFrom, lowTo, waterInk);
        if (isStart)
            canvas_.line(from.position, lowFrom, waterInk);
    }

    Canvas& canvas_;
    const Basin& basin_;
    const GridAxis x_;
    const GridAxis z_;
};

}  // namespace

void paintWater(Canvas& canvas, const WorldState& state, uint32_t body) {
    const Basin basin = interpolatedBasin(state, body, canvas.options().fraction);
    const Span3 region = canvas.regionIn({basin.center, basin.axes});
    const Span3 seen{max(region.low, -basin.half), min(region.high, basin.half + Double3{0, basin.crest, 0})};
    if (minComponent(seen.high - seen.low) >= 0)
        WaterPainter(canvas, basin, seen).paint();
}

}  // namespace keel::detail

// The builders of grids and spheres.
#include "core/float_mode.hpp"
#include "math/checks.hpp"
#include "math/vector.hpp"

#include <keel/limits.hpp>
#include <keel/soft_body.hpp>

#include <array>
#include <map>

namespace keel {

using namespace detail;

namespace {

/// Three golden rectangles, one in each coordinate plane.
Double3 icosahedronCorner(uint32_t index) {
    constexpr double golden = 1.618033988749895;
    Double3 corner{};
    corner[(index / 4 + 1) % 3] = (index & 1) != 0 ? 1 : -1;
    corner[(index / 4 + 2) % 3] = (index & 2) != 0 ? golden : -golden;
    return corner;
}

/// A vertex of a divided icosahedron, as its weight on each corner. Faces that share it give it the same weights.
using Blend = std::array<uint32_t, 12>;

void addFace(SoftMesh& mesh, std::map<Blend, uint32_t>& known, const SoftSphere& sphere, const uint32_t (&corners)[3]) {
    const auto add = [&](uint32_t second, uint32_t third) {
        Blend blend{};
        blend[corners[0]] = sphere.divisions - second - third;
        blend[corners[1]] = second;
        blend[corners[2]] = third;
        const auto [entry, isNew] = known.try_emplace(blend, static_cast<uint32_t>(mesh.vertices.size()));
        mesh.indices.push_back(entry->second);
        if (!isNew)
            return;
        Double3 sum{};
        for (const uint32_t corner : corners)
            sum += icosahedronCorner(corner) * static_cast<double>(blend[corner]);
        mesh.vertices.push_back(toApi(convert<float>(normalized(sum) * double{sphere.radius})));
    };
    for (uint32_t i = 0; i < sphere.divisions; ++i) {
        for (uint32_t j = 0; i + j < sphere.divisions; ++j) {
            add(i, j);
            add(i + 1, j);
            add(i, j + 1);
            if (i + j + 1 == sphere.divisions)
                continue;
            add(i + 1, j);
            add(i + 1, j + 1);
            add(i, j + 1);
        }
    }
}

}  // namespace

Result<SoftMesh> makeMesh(const SoftGrid& grid) {
    const FloatMode mode;
    KEEL_TRY(checkRange("SoftGrid.columns", grid.columns, 2, limits::maxSoftVertices));
    KEEL_TRY(checkRange("SoftGrid.rows", grid.rows, 2, limits::maxSoftVertices));
    KEEL_TRY(checkRange("SoftGrid.columns times rows", 1.0 * grid.columns * grid.rows, 4, limits::maxSoftVertices));
    KEEL_TRY(checkVector("SoftGrid.across", grid.across, limits::maxShapeSize));
    KEEL_TRY(checkVector("SoftGrid.down", grid.down, limits::maxShapeSize));
    if (cross(fromApi(grid.across), fromApi(grid.down)) == Float3{})
        return makeError(ErrorCode::DegenerateGeometry, "SoftGrid.across and down span no area; give two directions");
    SoftMesh mesh;
    const auto fromMiddle = [](uint32_t index, uint32_t count) {
        return static_cast<double>(index) / (count - 1) - 0.5;
    };
    for (uint32_t row = 0; row < grid.rows; ++row) {
        for (uint32_t column = 0; column < grid.columns; ++column) {
            mesh.vertices.push_back(toApi(convert<float>(fromApi(Pos3(grid.across)) * fromMiddle(column, grid.columns) +
                                                         fromApi(Pos3(grid.down)) * fromMiddle(row, grid.rows))));
            if (row == 0 || column == 0)
                continue;
            // The diagonals alternate, so that the sheet has no bias.
            const uint32_t last = row * grid.columns + column;
            const uint32_t ring[4] = {last - grid.columns - 1, last - 1, last, last - grid.columns};
            for (const uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
                mesh.indices.push_back(ring[(corner + (row + column) % 2) % 4]);
        }
    }
    return mesh;
}

Result<SoftMesh> makeMesh(const SoftSphere& sphere) {
    const FloatMode mode;
    KEEL_TRY(checkRange("SoftSphere.radius", sphere.radius, limits::minShapeSize, limits::maxShapeSize));
    KEEL_TRY(checkRange("SoftSphere.divisions", sphere.divisions, 1, 80));
    SoftMesh mesh;
    std::map<Blend, uint32_t> known;
    // A face is three corners that are each an edge, of length 2, apart.
    const auto areJoined = [](uint32_t one, uint32_t other) {
        return lengthSquared(icosahedronCorner(one) - icosahedronCorner(other)) < 5;
    };
    for (uint32_t a = 0; a < 12; ++a) {
        for (uint32_t b = a + 1; b < 12; ++b) {
            for (uint32_t c = a + 1; c < 12; ++c) {
                const double turn = dot(icosahedronCorner(a), cross(icosahedronCorner(b), icosahedronCorner(c)));
                if (b != c && turn > 0 && areJoined(a, b) && areJoined(b, c) && areJoined(c, a))
                    addFace(mesh, known, sphere, {a, b, c});
            }
        }
    }
    return mesh;
}

}  // namespace keel

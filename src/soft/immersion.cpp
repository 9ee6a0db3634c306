#include "soft/immersion.hpp"

namespace keel::detail {
namespace {

/// Adds to the sums that `takeMeans` turns into means.
void addShare(Immersion& sums, float share, const Bath& bath, const Ripple& ripple, const Float3& point) {
    sums.fraction += share;
    sums.damping += bath.damping * share;
    sums.drag += bath.drag * bath.density * share;
    sums.flow += (bath.flowAt(point) + ripple.orbit) * share;
    sums.spin += bath.spin * share;
    sums.surfaceRate += (dot(bath.axes.y, bath.velocity) + ripple.riseRate) * share;
}

Immersion takeMeans(Immersion sums) {
    if (sums.fraction < 1e-9f)
        return {};
    const float scale = 1 / sums.fraction;
    sums.fraction = min(sums.fraction, 1.0f);
    sums.damping *= scale;
    sums.drag *= scale;
    sums.flow = sums.flow * scale;
    sums.spin = sums.spin * scale;
    sums.surfaceRate *= scale;
    return sums;
}

/// Keeps the faces that cut the ball of `radius` about `center`, measured from that. The surface comes first.
void findCuts(Bath& bath, const Float3& center, float radius, float elapsed, float margin) {
    const Float3 place = bath.placeOf(center, elapsed);
    const Float3 belowHigh = bath.high - place + splat(margin);
    const Float3 aboveLow = place - bath.low + splat(margin);
    const float rise = bath.swell.rise + bath.swell.riseRate * elapsed + dot(bath.slope, center);
    const float scale = 1 / sqrt(1 + lengthSquared(bath.slope));
    const BathFace faces[] = {{(bath.axes.y - bath.slope) * scale, (belowHigh.y + rise) * scale},
                              {-bath.axes.y, aboveLow.y},
                              {bath.axes.x, belowHigh.x},
                              {-bath.axes.x, aboveLow.x},
                              {bath.axes.z, belowHigh.z},
                              {-bath.axes.z, aboveLow.z}};
    bath.cutCount = 0;
    for (const BathFace& face : faces) {
        if (face.offset <= -radius) {
            bath.cutCount = none;
            return;
        }
        if (face.offset < radius)
            bath.cuts[bath.cutCount++] = face;
    }
}

/// A closed mesh is the sum of the signed tetrahedra from any one point to its triangles. Each is cut by the first
/// bath's faces in turn, and what falls outside is offered to the next bath, so no water counts twice.
class TetrahedronCutter {
public:
    struct Tetrahedron {
        Float3 corners[4];
    };

    TetrahedronCutter(const Sheet& sheet, const Float3& center, float radius)
        : baths_(sheet.scratch.baths), center_(center), wholeVolume_(sheet.fabric->volume), tolerance_(1e-6f * radius) {
    }

    void offer(const Tetrahedron& piece, uint32_t bath, uint32_t face) {
        while (bath < baths_.size() && baths_[bath].cutCount == none)
            ++bath;
        if (bath == baths_.size())
            return;
        if (face == baths_[bath].cutCount)
            return add(piece, baths_[bath]);
        Heights heights;
        for (uint32_t i = 0; i < 4; ++i) {
            const float height = dot(baths_[bath].cuts[face].normal, piece.corners[i]) - baths_[bath].cuts[face].offset;
            heights.of[i] = abs(height) > tolerance_ ? height : 0;
        }
        cut(piece, heights, bath, face);
    }

    Immersion total() const {
        Immersion sums = sums_;
        sums.draught = max(highest_ - lowest_, tolerance_);
        return takeMeans(sums);
    }

private:
    /// Of the corners, above a face.
    struct Heights {
        float of[4];
    };

    /// Halves the piece at an edge that crosses the face, until none does.
    void cut(const Tetrahedron& piece, const Heights& heights, uint32_t bath, uint32_t face) {
        uint32_t in = 0;
        uint32_t out = 0;
        for (uint32_t i = 1; i < 4; ++i) {
            in = heights.of[i] < heights.of[in] ? i : in;
            out = heights.of[i] > heights.of[out] ? i : out;
        }
        if (!(heights.of[in] < 0))
            return offer(piece, bath + 1, 0);
        if (!(heights.of[out] > 0))
            return offer(piece, bath, face + 1);
        const float share = heights.of[in] / (heights.of[in] - heights.of[out]);
        for (const uint32_t moved : {in, out}) {
            Tetrahedron half = piece;
            Heights its = heights;
            half.corners[moved] = piece.corners[in] + (piece.corners[out] - piece.corners[in]) * share;
            its.of[moved] = 0;
            cut(half, its, bath, face);
        }
    }

    void add(const Tetrahedron& piece, const Bath& bath) {
        const auto& [apex, a, b, c] = piece.corners;
        const float share = dot(a - apex, cross(b - apex, c - apex)) / (6 * wholeVolume_);
        const float mass = share * abs(wholeVolume_) * bath.density;
        const Float3 middle = (apex + a + b + c) * 0.25f;
        addShare(sums_, share, bath, bath.swell, center_ + middle);
        sums_.displaced += mass;
        sums_.moment += middle * mass;
        for (const Float3& corner : piece.corners) {
            lowest_ = min(dot(bath.axes.y, corner), lowest_);
            highest_ = max(dot(bath.axes.y, corner), highest_);
        }
    }

    std::span<const Bath> baths_;
    Float3 center_;
    float wholeVolume_;  ///< m³, with the sign of the winding.
    float tolerance_;    ///< m
    Immersion sums_;
    float lowest_ = huge;
    float highest_ = -huge;
};

}  // namespace

Immersion immersionOfBody(Sheet& sheet, const Float3& center, float elapsed, float margin) {
    float radiusSquared = 0;
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node)
        radiusSquared = max(lengthSquared(sheet.positions[node].xyz - center), radiusSquared);
    const Bath* first = nullptr;
    for (Bath& bath : sheet.scratch.baths) {
        findCuts(bath, center, sqrt(radiusSquared), elapsed, margin);
        first = first == nullptr && bath.cutCount != none ? &bath : first;
    }
    if (first == nullptr)
        return {};
    // With the apex on the first face, that cuts only the triangles at the waterline.
    const Float3 apex = first->cutCount != 0 ? first->cuts[0].normal * first->cuts[0].offset : Float3{};
    TetrahedronCutter cutter(sheet, center, sqrt(radiusSquared));
    for (const FabricTriangle& triangle : sheet.fabric->triangles) {
        const auto corner = [&](uint32_t i) { return sheet.positions[triangle.nodes[i]].xyz - center; };
        cutter.offer({{apex, corner(0), corner(1), corner(2)}}, 0, 0);
    }
    return cutter.total();
}

/// The node stands for a level slab of the sheet's thickness, and each bath takes a range of its height, from 0 to 1.
Immersion immersionOfNode(const Sheet& sheet, uint32_t node, const Float3& position, float elapsed, float yield) {
    const float thickness = sheet.settings.thickness;
    Immersion sums;
    float takenFrom = 1;
    float takenTo = 0;
    for (const Bath& bath : sheet.scratch.baths) {
        const Float3 place = bath.placeOf(position, elapsed);
        if (place.x < bath.low.x || place.x > bath.high.x || place.z < bath.low.z || place.z > bath.high.z)
            continue;
        const Ripple ripple = bath.firstRipple != none ? sheet.scratch.ripples[bath.firstRipple + node] : Ripple{};
        const float rate = 1 / (thickness * (1 + yield * bath.density));
        const auto below = [&](float level) { return clamp((level - place.y + thickness / 2) * rate, 0.0f, 1.0f); };
        const float from = below(bath.low.y);
        const float to = below(bath.high.y + ripple.rise + ripple.riseRate * elapsed);
        const float share = (to - from) - max(min(to, takenTo) - max(from, takenFrom), 0.0f);
        if (share <= 0)
            continue;
        takenFrom = min(from, takenFrom);
        takenTo = max(to, takenTo);
        addShare(sums, share, bath, ripple, position);
        sums.displaced += share * thickness * bath.density;
    }
    return takeMeans(sums);
}

}  // namespace keel::detail

#include "io/polygon.hpp"

namespace keel::detail::reading {
namespace {

Double3 position(const Vec3& vertex) { return convert<double>(fromApi(vertex)); }

/// Along the sum of a fan's areas. Where they cancel, as in a bow tie, along one of them.
Double3 findNormal(std::span<const Vec3> vertices, std::span<const uint32_t> corners) {
    const Double3 first = position(vertices[corners[0]]);
    Double3 sum{};
    Double3 lastNonZero{};
    for (size_t i = 2; i < corners.size(); ++i) {
        sum += cross(position(vertices[corners[i - 1]]) - first, position(vertices[corners[i]]) - first);
        if (lengthSquared(sum) > 0)
            lastNonZero = sum;
    }
    return lastNonZero;
}

}  // namespace

PolygonCutter::Outcome PolygonCutter::cut(std::span<const Vec3> vertices, std::span<const uint32_t> corners,
                                          std::vector<uint32_t>& triangles) {
    if (corners.size() == 3) {
        triangles.insert(triangles.end(), corners.begin(), corners.end());
        return Outcome::Cut;
    }
    flatten(vertices, corners);
    bool tangled = false;
    uint32_t corner = 1;
    for (size_t left = corners.size(); left > 3; --left) {
        uint32_t ear = findEar(corner);
        if (ear == none) {
            ear = flattestCorner(corner);
            tangled = tangled || turnAt(ear) != 0;
        }
        if (testsLeft_ == 0)
            return Outcome::OutOfTests;
        clip(ear, triangles);
        corner = ring_[ear].previous;
    }
    tangled = tangled || turnAt(corner) < 0;
    clip(corner, triangles);
    return tangled ? Outcome::Tangled : Outcome::Cut;
}

/// Positive to the left.
double PolygonCutter::turn(const Corner& a, const Corner& b, const Corner& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Drops the axis that is nearest to the normal, which rounds nothing.
void PolygonCutter::flatten(std::span<const Vec3> vertices, std::span<const uint32_t> corners) {
    const Double3 normal = findNormal(vertices, corners);
    const Double3 size = abs(normal);
    const uint32_t axis = size.x > max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    const double handedness = normal[axis] < 0 ? -1 : 1;
    const auto count = static_cast<uint32_t>(corners.size());
    ring_.clear();
    for (uint32_t i = 0; i < count; ++i) {
        const Double3 p = position(vertices[corners[i]]);
        ring_.push_back(
            {p[(axis + 1) % 3], p[(axis + 2) % 3] * handedness, corners[i], (i + count - 1) % count, (i + 1) % count});
    }
}

double PolygonCutter::turnAt(uint32_t corner) const {
    const Corner& b = ring_[corner];
    return turn(ring_[b.previous], b, ring_[b.next]);
}

bool PolygonCutter::isEar(uint32_t corner) {
    const Corner& b = ring_[corner];
    const Corner& a = ring_[b.previous];
    const Corner& c = ring_[b.next];
    spendTest();
    // A doubled corner, or the tip of a slit that is all that is left of a part, costs no area.
    if (coincide(a, b) || coincide(b, c) || coincide(a, c))
        return true;
    if (turn(a, b, c) <= 0)
        return false;
    const auto inside = [&](const Corner& p) { return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0; };
    const auto leadsIn = [&](const Corner& p) { return turn(a, b, p) > 0 && turn(b, c, p) > 0; };
    for (uint32_t i = c.next; i != b.previous; i = ring_[i].next) {
        spendTest();
        const Corner& p = ring_[i];
        // The two sides of a slit share their ends. Such a twin is in the way only if its edges enter the ear.
        if (coincide(p, b) ? leadsIn(ring_[p.previous]) || leadsIn(ring_[p.next])
                           : inside(p) && !coincide(p, a) && !coincide(p, c))
            return false;
    }
    return true;
}

uint32_t PolygonCutter::findEar(uint32_t start) {
    uint32_t corner = start;
    do {
        if (isEar(corner))
            return corner;
        corner = ring_[corner].next;
    } while (corner != start && testsLeft_ > 0);
    return none;
}

uint32_t PolygonCutter::flattestCorner(uint32_t start) {
    uint32_t best = start;
    for (uint32_t corner = ring_[start].next; corner != start; corner = ring_[corner].next) {
        spendTest();
        if (abs(turnAt(corner)) < abs(turnAt(best)))
            best = corner;
    }
    return best;
}

void PolygonCutter::clip(uint32_t corner, std::vector<uint32_t>& triangles) {
    const Corner& b = ring_[corner];
    triangles.insert(triangles.end(), {ring_[b.previous].vertex, b.vertex, ring_[b.next].vertex});
    ring_[b.previous].next = b.next;
    ring_[b.next].previous = b.previous;
}

}  // namespace keel::detail::reading

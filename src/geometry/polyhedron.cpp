#include "geometry/polyhedron.hpp"

namespace keel::detail {
namespace {

/// A corner that is off its face's plane by no more than this share of the shape's radius is in it.
constexpr double flatFaceShare = 1e-15;

bool assignBox(Polyhedron& solid, const Double3& half) {
    constexpr uint32_t rings[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    if (!solid.vertices.reserve(8) || !solid.corners.reserve(24) || !solid.faces.reserve(6))
        return false;
    for (const double z : {-half.z, half.z}) {
        for (const double y : {-half.y, half.y}) {
            for (const double x : {-half.x, half.x})
                solid.vertices.push({x, y, z});
        }
    }
    for (const auto& ring : rings) {
        for (const uint32_t corner : ring)
            solid.corners.push(corner);
        solid.closeFace(none);
    }
    return true;
}

/// A hull's polygon is only as flat as floats allow, and its parts would not add up to the whole. This adds it as the
/// triangles of its corners' exact hull, unless it is truly flat.
void addFlatFaces(Polyhedron& solid, std::span<const uint8_t> ring, double tolerance) {
    if (ring.size() < 3)
        return;
    const auto offset = [&](size_t i) { return solid.vertices[ring[i]] - solid.vertices[ring[0]]; };
    const size_t last = ring.size() - 1;
    size_t tip = 1;
    for (size_t i = 2; i < last; ++i) {
        if (dot(cross(offset(tip), offset(last)), offset(i)) > 0)
            tip = i;
    }
    const Double3 normal = cross(offset(tip), offset(last));
    double deepest = 0;
    for (size_t i = 1; i < last; ++i)
        deepest = max(deepest, i == tip ? 0 : abs(dot(normal, offset(i))));

    const bool flat = deepest <= tolerance * length(normal);
    for (size_t i = 0; i <= last; ++i) {
        if (flat || i == 0 || i == tip || i == last)
            solid.corners.push(ring[i]);
    }
    solid.closeFace(none);
    if (!flat) {
        addFlatFaces(solid, ring.first(tip + 1), tolerance);
        addFlatFaces(solid, ring.subspan(tip), tolerance);
    }
}

bool assignHull(Polyhedron& solid, const HullShape& hull) {
    const size_t triangles = hull.corners.size() - size_t{2} * hull.faces.size();
    if (!solid.vertices.reserve(hull.vertices.size()) || !solid.corners.reserve(3 * triangles) ||
        !solid.faces.reserve(triangles))
        return false;
    for (const Float3& vertex : hull.vertices)
        solid.vertices.push(convert<double>(vertex) - convert<double>(hull.innerCenter));
    for (const HullFace& face : hull.faces)
        addFlatFaces(solid, {&hull.corners[face.firstCorner], face.cornerCount}, flatFaceShare * hull.outerRadius);
    return true;
}

void makeEmpty(Polyhedron& solid) {
    solid.vertices.clear();
    solid.corners.clear();
    solid.faces.clear();
}

}  // namespace

bool Polyhedron::assign(const Shape& shape) {
    makeEmpty(*this);
    return shape.type == ShapeType::Box ? assignBox(*this, convert<double>(shape.halfExtents))
                                        : assignHull(*this, shape.as<HullShape>());
}

bool Polyhedron::assign(const Polyhedron& other) {
    return vertices.assign(other.vertices) && corners.assign(other.corners) && faces.assign(other.faces);
}

Bulk bulkOf(const Polyhedron& solid) {
    const Double3 apex = solid.vertices[0];
    double sixVolumes = 0;
    Double3 moment{};
    solid.forEachTriangle([&](const Double3& a, const Double3& b, const Double3& c) {
        const double weight = dot(a - apex, cross(b - a, c - a));
        sixVolumes += weight;
        moment += ((a - apex) + (b - apex) + (c - apex)) * weight;
    });
    return {sixVolumes / 6, apex + moment / (4 * sixVolumes)};
}

PlaneCutter::Outcome PlaneCutter::cut(Polyhedron& solid, const HalfSpace& kept, uint32_t label) {
    if (!heights_.resize(solid.vertices.size()))
        return Outcome::OutOfMemory;
    double highest = 0;
    for (uint32_t i = 0; i < heights_.size(); ++i) {
        heights_[i] = dot(kept.normal, solid.vertices[i] - kept.point);
        highest = max(highest, heights_[i]);
    }
    if (highest == 0)
        return Outcome::Missed;
    if (!prepare(solid))
        return Outcome::OutOfMemory;

    for (uint32_t i = 0; i < heights_.size(); ++i)
        keptAs_[i] = heights_[i] > 0 ? none : result_.vertices.push(solid.vertices[i]);
    for (const Polyhedron::Face& face : solid.faces)
        cutFace(solid, face);
    addCap(label);
    solid.vertices.swap(result_.vertices);
    solid.corners.swap(result_.corners);
    solid.faces.swap(result_.faces);
    return Outcome::Cut;
}

/// Makes room for every edge to be crossed.
bool PlaneCutter::prepare(const Polyhedron& solid) {
    const size_t edges = solid.corners.size() / 2;
    makeEmpty(result_);
    crossings_.clear();
    return keptAs_.resize(solid.vertices.size()) && lastCrossing_.assign(solid.vertices.size(), none) &&
           crossings_.reserve(edges) && result_.vertices.reserve(solid.vertices.size() + edges) &&
           result_.corners.reserve(5 * edges) && result_.faces.reserve(solid.faces.size() + edges);
}

uint32_t PlaneCutter::crossingOf(const Polyhedron& solid, uint32_t inner, uint32_t outer) {
    uint32_t& last = lastCrossing_[outer];
    for (uint32_t i = last; i != none; i = crossings_[i].sibling) {
        if (crossings_[i].inner == inner)
            return i;
    }
    const double share = heights_[inner] / (heights_[inner] - heights_[outer]);
    const Double3& from = solid.vertices[inner];
    const uint32_t vertex = result_.vertices.push(from + (solid.vertices[outer] - from) * share);
    return last = crossings_.push({inner, last, vertex, none});
}

/// Most faces are wholly on one side, so each is first copied as if it were kept.
void PlaneCutter::cutFace(const Polyhedron& solid, const Polyhedron::Face& face) {
    const uint32_t start = result_.corners.size();
    uint32_t outside = 0;
    for (const uint32_t vertex : solid.cornersOf(face)) {
        outside += isOutside(vertex) ? 1U : 0U;
        result_.corners.push(keptAs_[vertex]);
    }
    if (outside != 0)
        result_.corners.truncate(start);
    if (outside != 0 && outside != face.cornerCount)
        trimRing(solid, solid.cornersOf(face));
    result_.closeFace(face.label);
}

/// The face's new edge runs from where it leaves the kept side to where it comes back; the cap's runs the other way.
void PlaneCutter::trimRing(const Polyhedron& solid, std::span<const uint32_t> ring) {
    uint32_t leaving = none;
    uint32_t earlyReturn = none;
    uint32_t from = ring.back();
    for (const uint32_t to : ring) {
        if (isOutside(to) && !isOutside(from)) {
            leaving = crossingOf(solid, from, to);
            result_.corners.push(crossings_[leaving].vertex);
        } else if (isOutside(from) && !isOutside(to)) {
            const uint32_t returning = crossingOf(solid, to, from);
            result_.corners.push(crossings_[returning].vertex);
            crossings_[returning].next = leaving;
            earlyReturn = leaving == none ? returning : earlyReturn;
        }
        if (!isOutside(to))
            result_.corners.push(keptAs_[to]);
        from = to;
    }
    if (earlyReturn != none)
        crossings_[earlyReturn].next = leaving;
}

/// One loop, unless the plane grazes the solid to within rounding.
void PlaneCutter::addCap(uint32_t label) {
    for (uint32_t first = 0; first < crossings_.size(); ++first) {
        for (uint32_t i = first; crossings_[i].next != none; i = std::exchange(crossings_[i].next, none))
            result_.corners.push(crossings_[i].vertex);
        result_.closeFace(label);
    }
}

}  // namespace keel::detail

// Choosing among a cluster's contacts, and putting them in the solver's terms.
#include "soft/cluster_contacts.hpp"

#include "dynamics/material_pair.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

bool isTiedTo(const Sheet& sheet, uint32_t node, uint32_t body) {
    const Buffer<Tie>& ties = sheet.scratch.ties;
    return std::any_of(ties.begin(), ties.end(), [&](const Tie& tie) { return tie.node == node && tie.body == body; });
}

}  // namespace

ClusterContacts::ClusterContacts(Sheet& sheet, const Cluster& cluster, const Aabb& box, float seconds)
    : sheet_(sheet), cluster_(cluster), nodes_(&sheet.fabric->clusterNodes[cluster.firstNode]), box_(box),
      seconds_(seconds), radius_(sheet.settings.thickness / 2) {}

bool ClusterContacts::meet(const Obstacle& body) {
    found_ = false;
    spanCount_ = 0;
    std::fill_n(nearest_, cluster_.nodeCount, huge);
    if (body.shape->type != ShapeType::Compound) {
        meetPiece(body);
    } else {
        const auto& compound = body.shape->as<CompoundShape>();
        const float spin = length(body.motion.angular) * length(box_.halfExtents());
        const float travel = (length(body.motion.at(box_.center())) + spin) * seconds_;
        forEachOverlap(compound.tree.data(), transformed(inverse(body.frame), inflated(box_, travel)),
                       [&](uint32_t index) {
                           const CompoundPart& part = compound.parts[index];
                           Obstacle piece = body;
                           piece.shape = part.shape;
                           piece.frame = body.frame * part.transform;
                           piece.material = part.hasMaterial ? &part.material : body.material;
                           meetPiece(piece);
                       });
    }
    keepPokingSpans();
    return found_;
}

void ClusterContacts::meetPiece(const Obstacle& piece) {
    const Passage passage(piece, cluster_, box_, seconds_);
    if (passage.clear)
        return;
    piece_ = piece;
    useMaterial(*piece.material);
    enterFrame(passage.outline);
    if (piece.shape->isConvex())
        meetConvex();
    else
        meetMesh(transformed(inverse(piece.frame), passage.swept));
}

void ClusterContacts::enterFrame(const RigidMotion& outline) {
    const Matrix3<Float4> rotation = widen(piece_.frame.rotation);
    Float4 longest = 0.0f;
    for (uint32_t first = 0; first < cluster_.nodeCount; first += 4) {
        const auto gather = [&](const Buffer<Node>& nodes) KEEL_INLINE_LAMBDA {
            return Lanes<Float4>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA {
                       return &nodes[nodes_[min(first + lane, cluster_.nodeCount - 1)]];
                   })
                .xyz;
        };
        // Each vector's fourth float falls on the next, which is then written over it.
        const auto scatter = [&](Float3* vectors, const Wide3& values) KEEL_INLINE_LAMBDA {
            Lanes<Float4>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return vectors + first + lane; },
                                   {values, 0.0f});
        };
        const Wide3 position = gather(sheet_.positions);
        const Wide3 travel =
            transposeTimes(rotation, (gather(sheet_.velocities) - outline.at(position)) * Float4(seconds_));
        scatter(places_, transposeTimes(rotation, position - widen(piece_.frame.position)));
        scatter(travels_, travel);
        longest = max(lengthSquared(travel), longest);
    }
    longestTravel_ = sqrt(lane(maxAcross(longest), 0));
}

void ClusterContacts::useMaterial(const Material& material) {
    friction_ = frictionOf(material, sheet_.settings.material);
    restitution_ = restitutionOf(material, sheet_.settings.material);
    rollingArm_ =
        max(material.rollingResistance, sheet_.settings.material.rollingResistance) * roundnessOf(*piece_.shape);
    belt_ = rotate(piece_.rotation, fromApi(material.surfaceVelocity));
}

void ClusterContacts::describe(const Sighting& sighting, Candidate& candidate) const {
    const Float3 normal = piece_.frame.rotation * sighting.plane.normal;
    Float3 point{};
    for (uint32_t i = 0; i < 3; ++i) {
        candidate.nodes[i] = nodes_[sighting.corners[i]];
        candidate.weights[i] = sighting.weights[i];
        point += sheet_.positions[candidate.nodes[i]].xyz * sighting.weights[i];
    }
    const Float3 travel = travelOf(sighting);
    const float closing = -dot(sighting.plane.normal, travel);
    candidate.gap = sighting.plane.distance - radius_;
    candidate.leastGap = candidate.gap - max(closing, 0.0f);
    candidate.witness = point - normal * (sighting.plane.distance - closing * sighting.time);
    candidate.witness += piece_.frame.rotation * travel * sighting.time;
    candidate.source = piece_.body;
    candidate.onRim = sighting.plane.onRim;

    candidate.normal = normal;
    candidate.offset = dot(normal, point) - candidate.gap;
    candidate.velocity = belt_ - normal * dot(normal, belt_);
    if (!piece_.dynamic)
        candidate.velocity += piece_.motion.at(candidate.witness);
    candidate.friction = friction_;
    candidate.overlap = max(-candidate.gap, 0.0f);
    candidate.restitution = restitution_;
    candidate.approach = closing / seconds_;
    candidate.body = piece_.dynamic ? piece_.body : none;
    candidate.rollingArm = rollingArm_;
    candidate.push = 0;

    candidate.arm = candidate.witness + normal * radius_ - piece_.motion.center;
}

/// An edge that lies in or under a nearer face of the same ground is a seam, and must not catch the node.
bool ClusterContacts::hides(const Candidate& nearer, const Candidate& other) {
    const bool oneGround = nearer.source == other.source ||
                           (nearer.body == none && other.body == none && nearer.velocity == other.velocity);
    if (!oneGround || nearer.gap > other.gap + 1e-5f)
        return false;
    return dot(nearer.normal, other.normal) > 0.9999f ||
           (other.onRim && dot(nearer.normal, other.witness - nearer.witness) < 1e-4f);
}

void ClusterContacts::addNode(const Sighting& sighting) {
    found_ = true;
    uint8_t& count = counts_[sighting.corners[0]];
    Candidate* kept = candidates_[sighting.corners[0]];
    if (count == 0)
        return describe(sighting, kept[count++]);
    Candidate fresh;
    describe(sighting, fresh);
    if (std::any_of(kept, kept + count, [&](const Candidate& old) { return hides(old, fresh); }))
        return;
    count = static_cast<uint8_t>(
        std::remove_if(kept, kept + count, [&](const Candidate& old) { return hides(fresh, old); }) - kept);
    if (count < SheetScratch::layerCount) {
        kept[count++] = fresh;
        return;
    }
    Candidate& furthest = *std::max_element(
        kept, kept + count, [](const Candidate& one, const Candidate& other) { return one.leastGap < other.leastGap; });
    if (fresh.leastGap < furthest.leastGap)
        furthest = fresh;
}

void ClusterContacts::meetPoint(const FabricTriangle& triangle, const Float3& normal, const Float3& point, float radius,
                                float deepest) {
    const uint8_t* corners = triangle.inCluster;
    const Float3 first = places_[corners[0]];
    const float distance = dot(first - point, normal) - radius;
    if (distance < -deepest || distance - radius_ - longestTravel_ > soft_tuning::contactMargin)
        return;
    const Float3 u = places_[corners[1]] - first;
    const Float3 v = places_[corners[2]] - first;
    const Float3 square = cross(u, v);
    const Float3 travel = (travels_[corners[0]] + travels_[corners[1]] + travels_[corners[2]]) * (1.0f / 3);
    const float closing = -dot(normal, travel);
    // Where it is now, and, if it is closing in, where it will land.
    for (const float time : {closing > 0 ? unitRatio(distance - radius_, closing) : 0.0f, 0.0f, 1.0f}) {
        const Float3 offset = (point - first - travel * time) / lengthSquared(square);
        const float second = dot(cross(offset, v), square);
        const float third = dot(cross(u, offset), square);
        const Float3 weights{1 - second - third, second, third};
        if (minComponent(weights) < -0.01f)
            continue;
        const Sighting sighting{
            {corners[0], corners[1], corners[2]}, {weights.x, weights.y, weights.z}, {normal, distance, true}, time};
        if (leastGapOf(sighting) < soft_tuning::contactMargin)
            addSpan(sighting);
        return;
    }
}

void ClusterContacts::addSpan(const Sighting& sighting) {
    const auto isSame = [&](const Span& old) {
        return std::equal(sighting.corners, sighting.corners + 3, old.sighting.corners) &&
               abs(sighting.weights[0] - old.sighting.weights[0]) + abs(sighting.weights[1] - old.sighting.weights[1]) <
                   1e-3f;
    };
    if (piece_.shape->hasTriangles && std::any_of(spans_, spans_ + spanCount_, isSame))
        return;
    if (spanCount_ == mostSpans)
        keepPokingSpans();
    spans_[spanCount_].sighting = sighting;
    Sighting eased = sighting;
    eased.plane.distance += soft_tuning::spanSlack * radius_;
    describe(eased, spans_[spanCount_++].candidate);
}

/// A flag's hoist may well be inside its pole.
bool ClusterContacts::isHeldInside(uint8_t node) const {
    return nearest_[node] < radius_ / 2 && (isPinned(node) || isTiedTo(sheet_, nodes_[node], piece_.body));
}

/// A contact between nodes is needed only where the shape would otherwise reach past the middle of the sheet.
void ClusterContacts::keepPokingSpans() {
    for (const Span& span : std::span(spans_, std::exchange(spanCount_, 0))) {
        const uint8_t* corners = span.sighting.corners;
        if (span.sighting.plane.distance >= blended(nearest_, span.sighting) - soft_tuning::spanSlack * radius_ ||
            std::all_of(corners, corners + 3, [&](uint8_t node) { return isExempt(node); }) ||
            std::any_of(corners, corners + 3, [&](uint8_t node) { return isHeldInside(node); }))
            continue;
        sheet_.scratch.spans.add(span.candidate);
        found_ = true;
    }
}

void ClusterContacts::finish() {
    for (uint32_t node = 0; node < cluster_.nodeCount; ++node) {
        uint32_t layer = 0;
        for (const Candidate& candidate : std::span(candidates_[node], counts_[node])) {
            if (candidate.body == none)
                sheet_.scratch.layers[layer++].add({candidate, nodes_[node]});
            else if (!isTiedTo(sheet_, nodes_[node], candidate.body))
                sheet_.scratch.touches.add(candidate);
        }
    }
}

}  // namespace keel::detail

// The contacts of one cluster of a sheet with the rigid bodies near it. Three kinds make the surfaces tight: a node
// against a shape, an edge against a shape, and a shape's corner against a triangle.
#pragma once

#include "collision/triangles.hpp"
#include "soft/obstacle.hpp"
#include "soft/probes.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {

class ClusterContacts {
public:
    ClusterContacts(Sheet& sheet, const Cluster& cluster, const Aabb& box, float seconds);

    /// Returns whether any contact was found.
    bool meet(const Obstacle& body);
    /// Adds the nodes' contacts to the sheet's lists.
    void finish();

private:
    /// A point of the cluster, and the plane that it may not pass; in the frame of the present obstacle.
    struct Sighting {
        uint8_t corners[3];
        float weights[3];
        Standoff plane;  ///< Its distance is the point's as the step begins.
        float time;      ///< The share of the step at which the plane was found.
    };

    struct Candidate : Touch {
        Float3 witness;   ///< Where the plane touches the shape.
        float gap;        ///< m, as the step begins.
        float leastGap;   ///< m, in the step.
        uint32_t source;  ///< The body, dynamic or not.
        bool onRim;
    };

    static constexpr uint32_t mostNodes = Cluster::mostNodes;
    static constexpr uint32_t mostSpans = 8 * Cluster::mostTriangles;

    void meetPiece(const Obstacle& piece);
    void enterFrame(const RigidMotion& outline);

    // In convex_contacts.cpp.
    void meetConvex();
    /// Unless they are `slow`, where the nodes are now says little of where the edges will meet it.
    void meetBetweenNodes(bool slow);
    void meetEdge(uint8_t from, uint8_t to);
    void meetCorners(const FabricTriangle& triangle);

    // In mesh_contacts.cpp.
    void meetMesh(const Aabb& box);
    void meetNodes(const Triangle& triangle, const Float3& normal, Sighting* behind);
    void meetRidges(const Triangle& triangle, const Float3& normal);
    void meetRidge(const Triangle& triangle, const Wings& wings, uint32_t ridge, uint8_t from, uint8_t to);
    void meetPeak(const Triangle& triangle, const Wings& wings, uint32_t peak, const FabricTriangle& cloth);

    /// Adds the contact of a shape's point, grown by `radius`, with a triangle, if it lies over it.
    void meetPoint(const FabricTriangle& triangle, const Float3& normal, const Float3& point, float radius,
                   float deepest);

    /// Follows a fast point to where it would land, and finds the plane there: the plane where it starts would also
    /// stop one that misses. `lookAt(time)` gives the sighting at that share of the step. False for a miss.
    template <class LookAt>
    bool follow(Sighting& sighting, LookAt lookAt) const {
        for (uint32_t i = 0; i < 4; ++i) {
            const float closing = -dot(sighting.plane.normal, travelOf(sighting));
            const float gap = sighting.plane.distance - radius_;
            if (closing < max(gap, soft_tuning::contactMargin / 2) || gap - closing * sighting.time < 0.01f * closing)
                break;
            sighting = lookAt(gap / closing);
            sighting.time = gap / closing;
            const float stillClosing = -dot(sighting.plane.normal, travelOf(sighting));
            if (stillClosing <= 0)
                return false;
            sighting.plane.distance += stillClosing * sighting.time;
        }
        return leastGapOf(sighting) < soft_tuning::contactMargin;
    }

    static Sighting atNode(uint8_t node, const Standoff& plane) { return {{node, node, node}, {1, 0, 0}, plane, 0}; }
    static Sighting atEdge(uint8_t from, uint8_t to, const EdgeStandoff& plane) {
        return {{from, to, from}, {1 - plane.along, plane.along, 0}, plane, 0};
    }

    template <class T>
    static KEEL_INLINE T blended(const T* values, const Sighting& at) {
        if (at.weights[0] == 1)
            return values[at.corners[0]];
        return values[at.corners[0]] * at.weights[0] + values[at.corners[1]] * at.weights[1] +
               values[at.corners[2]] * at.weights[2];
    }
    KEEL_INLINE Float3 travelOf(const Sighting& at) const { return blended(travels_, at); }
    KEEL_INLINE float leastGapOf(const Sighting& at) const {
        return at.plane.distance - radius_ + min(dot(at.plane.normal, travelOf(at)), 0.0f);
    }
    bool wantsContacts(uint32_t node) const { return nodes_[node] >= cluster_.firstOwnNode && !isExempt(node); }
    bool isPinned(uint32_t node) const { return sheet_.positions[nodes_[node]].w == 0; }
    bool isExempt(uint32_t node) const { return isPinned(node) && !piece_.dynamic; }
    std::span<const FabricTriangle> triangles() const {
        return {&sheet_.fabric->triangles[cluster_.firstTriangle], cluster_.triangleCount};
    }

    void useMaterial(const Material& material);
    void describe(const Sighting& sighting, Candidate& candidate) const;
    static bool hides(const Candidate& nearer, const Candidate& other);
    void addNode(const Sighting& sighting);
    void addSpan(const Sighting& sighting);
    bool isHeldInside(uint8_t node) const;
    void keepPokingSpans();

    Sheet& sheet_;
    const Cluster& cluster_;
    const uint16_t* nodes_;
    Aabb box_;
    float seconds_;
    float radius_;  ///< Half the thickness, m.

    bool found_ = false;

    // The present obstacle, and the nodes in its frame.
    Obstacle piece_;
    float friction_ = 0;
    float restitution_ = 0;
    float rollingArm_ = 0;
    Float3 belt_{};  ///< Its surface's velocity over it, in the sheet's frame.
    float longestTravel_ = 0;
    Float3 places_[mostNodes + 1];
    Float3 travels_[mostNodes + 1];  ///< m in the step, relative to it.
    Standoff probes_[mostNodes];

    // Of the present body.
    float nearest_[mostNodes];  ///< m from each node.
    uint32_t spanCount_ = 0;
    struct Span {
        Sighting sighting;
        Candidate candidate;
    } spans_[mostSpans];  ///< Contacts on edges and triangles.

    uint8_t counts_[mostNodes] = {};
    Candidate candidates_[mostNodes][SheetScratch::layerCount];
};

}  // namespace keel::detail

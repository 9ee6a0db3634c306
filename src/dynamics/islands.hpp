// The step's third stage: which awake bodies can push on each other.
#pragma once

#include "core/workers.hpp"
#include "dynamics/contacts.hpp"
#include "dynamics/joints/assemblies.hpp"

namespace keel::detail {

/// Dynamic bodies joined by patches and joints, or one kinematic body. Its bodies and links are runs of `Islands`'
/// arrays.
struct Island {
    uint32_t firstBody = 0;
    uint32_t bodyCount = 0;
    uint32_t firstLink = 0;
    uint32_t linkCount = 0;
    uint32_t firstAssembly = 0;
    uint32_t assemblyCount = 0;
    uint32_t jointCount = 0;
    uint64_t colours = 0;            ///< A bit for each that its links have.
    uint32_t overflowCount = 0;      ///< Links with no colour.
    uint32_t ghostCount = 0;         ///< Links for which `needsGhost`.
    uint32_t companion = none;       ///< What the `Companion` steps along with it.
    uint32_t companionWork = 0;      ///< What that costs, in patches.
    uint32_t companionSubsteps = 0;  ///< The fewest that it needs.
    float lightest = huge;           ///< kg, of its bodies.
    float heaviest = 0;              ///< kg: the largest `Islands::machineMass`, if it has links and several bodies.
    bool uneven = false;             ///< Some body in it `isOutweighed`.
    bool strained = false;  ///< It is uneven or a body holds an `Effort`, so it may take its own count of substeps.
    bool bouncy = false;    ///< Some link has restitution.
    bool tracksRotations = false;  ///< Something in it needs its bodies' rotations at every substep.
    bool immersed = false;         ///< The `Medium` acts on some of its bodies.
    bool supported = false;        ///< It has a patch with a body that is not dynamic.
    bool driven = false;           ///< It has one with a moving kinematic body or a moving surface.
    bool shared = false;           ///< All the workers solve it together: see `Sharing`.

    /// What a substep costs. Patches, joints and bodies cost about alike.
    uint32_t work() const { return linkCount + bodyCount + jointCount + companionWork; }
};

/// Two awake dynamic bodies that must share an island for a reason of the caller's, such as a cloth between them.
struct Bond {
    uint32_t a;
    uint32_t b;
};

/// Found afresh each step, from the packed links. That costs less than keeping them, and they are always exact.
class Islands {
public:
    explicit Islands(const Allocator& allocator)
        : all(allocator), bodies(allocator), links(allocator), assemblies(allocator), placeOf(allocator),
          bodyAt(allocator), machineMass(allocator), members_(allocator), labels_(allocator), linkLabels_(allocator),
          awakeAssemblies_(allocator) {}

    /// False if memory was refused.
    [[nodiscard]] bool find(const Bodies& state, std::span<const Link> awakeLinks, const Assemblies& jointed,
                            std::span<const Bond> bonds, const Workers& workers);

    /// The island of an awake body, until a body wakes or sleeps.
    uint32_t islandOf(const Bodies& state, uint32_t body) const { return labels_[state.awakeIndex[body]]; }

    std::span<const uint32_t> bodiesOf(const Island& island) const {
        return {bodies.data() + island.firstBody, island.bodyCount};
    }

    std::span<const uint32_t> linksOf(const Island& island) const {
        return {links.data() + island.firstLink, island.linkCount};
    }

    /// That of them all.
    uint32_t work() const;

    /// Whether one of an island's bodies is so much lighter than its heaviest machine that it could be crushed.
    bool isOutweighed(const Bodies& state, const Island& island, uint32_t body) const;

    Buffer<Island> all;
    Buffer<uint32_t> bodies;      ///< Slots, island by island.
    Buffer<uint32_t> links;       ///< Indices, island by island.
    Buffer<uint32_t> assemblies;  ///< Likewise.
    /// A place is an index into the solver's order of the bodies. That has each island where `bodies` has it, but
    /// within one it may depend on the count of workers, so no result may follow from it.
    /// @{
    Buffer<uint32_t> placeOf;  ///< By slot.
    Buffer<uint32_t> bodyAt;   ///< By place.
    /// @}
    Buffer<float>
        machineMass;  ///< kg, by awake index: a body's, with all that are jointed to it. Set as `heaviest` is.

private:
    /// What is needed of an awake body. Workers gather it, since it lies far apart.
    struct Member {
        uint32_t body;
        bool strained;
    };

    void gatherMembers(const Bodies& state, const Workers& workers);
    void label(const Bodies& state, std::span<const Link> awakeLinks, const Assemblies& jointed,
               std::span<const Bond> bonds);
    void survey(const Bodies& state, std::span<const Link> awakeLinks);
    void sortMembers();
    void sortAssemblies(const Bodies& state, const Assemblies& jointed);
    void weigh(const Bodies& state, const Assemblies& jointed, Island& island);

    Buffer<Member> members_;       ///< By awake index.
    Buffer<uint32_t> labels_;      ///< By awake index: first a parent in a union-find forest, then an island.
    Buffer<uint32_t> linkLabels_;  ///< By link: first its B's awake index, then an island.
    Buffer<uint32_t> awakeAssemblies_;
};

/// A kinematic body may touch many islands, so each of its links is solved against a private copy, its ghost. A static
/// body needs none in its own colours, whose kernels leave A out.
KEEL_INLINE bool needsGhost(const Link& link) {
    return link.typeOfA != BodyType::Dynamic &&
           (link.colour < colours::firstStatic || link.colour == colours::overflow);
}

}  // namespace keel::detail

// One soft body. Open or closed, it is a sheet of triangles.
#pragma once

#include "dynamics/bodies.hpp"
#include "soft/bath.hpp"
#include "soft/kernels.hpp"

namespace keel::detail {

/// A `SoftBodyDef` without its arrays.
struct SheetSettings {
    Pos3 position;
    Quat rotation;
    Vec3 linearVelocity;
    float density;
    float thickness;
    Vec3 wind;
    float pressure;
    bool selfCollision;
    bool softCollision;
    std::optional<float> stretchStiffness;
    std::optional<float> shearStiffness;
    std::optional<float> bendStiffness;
    float damping;
    std::optional<float> tearStrain;
    float airDensity;
    float drag;
    float lift;
    Material material;
    Filter filter;
    float gravityScale;
    bool allowSleep;
    uint64_t userData;
};

/// With the defaults worked out.
struct Stiffness {
    float stretch;  ///< N/m
    float shear;    ///< N/m
    float bend;     ///< N m
    uint32_t
        sweeps;  ///< Over the hinges in a substep: 1, or 2 for there and back. Each has its share of the stiffness.
};

/// A pin or an attachment.
struct Hold {
    uint32_t vertex;
    uint32_t node;  ///< `none` for a vertex that is not in use.
    BodyId body;    ///< Null for a pin.
    Double3 place;  ///< A pin's in the world; an attachment's in its body's frame. m.
};

/// An inflated body's meeting with something that does not yield, from the first touch until it has sprung back.
struct Impact {
    Float3 normal{};
    float surfaceSpeed = 0;  ///< m/s along the normal.
    float approach = 0;      ///< m/s; 0 while there is no impact.
    float restitution = 0;
    float lastSpeed = 0;  ///< m/s away from the surface, after the last step.
    float age = 0;        ///< s
};

/// What a sheet's steps have left, besides its nodes. It outlasts a change of definition.
struct SheetMotion {
    Double3 origin{};  ///< Positions are from here, m.

    uint32_t substeps = 1;
    float lastSubstep = 0;     ///< s, as its island took it; 0 until it has been stepped since it slept.
    float easyTime = 0;        ///< s for which fewer substeps would have done.
    float heaviestLoad = 0;    ///< kg: the heaviest body among its contacts in the last step.
    float greatestStrain = 0;  ///< After the last step.
    float fastest = 0;         ///< m/s, of any node.
    Float3 pinForce{};         ///< N
    Impact impact{};
    Rocking rocking{};
    Float3 rolled{};  ///< rad since its rolling resistance last held it.
};

/// The state that is not in arrays.
struct SheetState : SheetMotion {
    SheetSettings settings{};
    Stiffness stiffness{};
    bool awake = true;
    bool inRange = true;        ///< False once it has left the world's limits, and been stopped.
    bool knownLost = false;     ///< The game has been told of that.
    float calmTime = 0;         ///< s
    uint64_t surroundings = 0;  ///< A hash of what lay round it as it fell asleep.
    uint64_t hash = 0;
};

/// A contact that is solved on its own: of a point on an edge or a triangle, or with a dynamic body. Against a dynamic
/// body, the barrier moves with it, and its `velocity` is only that of the surface over the body.
struct Touch : Barrier {
    uint16_t nodes[3];
    float weights[3];  ///< Those that are not needed are zero, and repeat the first node.
    uint32_t body;     ///< The dynamic body's slot, or `none`.
    Float3 arm;        ///< From its centre, m.
    float rollingArm;  ///< m: the rolling torque over the normal force.
    float push;        ///< kg m, in the present substep.
};

/// A node's attachment to a dynamic body, in a step.
struct Tie {
    uint32_t node;
    uint32_t body;
    Float3 place;  ///< Of the anchor as the step begins, m from the sheet's origin.
    Float3 arm;    ///< From the body's centre, m.
};

/// A list that a worker fills. It cannot grow meanwhile, so it counts what did not fit.
template <class T>
struct Findings {
    Buffer<T> items;
    uint32_t wanted = 0;

    void clear() {
        items.clear();
        wanted = 0;
    }
    void add(const T& item) {
        if (wanted++ < items.capacity())
            items.push(item);
    }
    void add(std::span<const T> more) {
        const uint32_t before = std::exchange(wanted, wanted + static_cast<uint32_t>(more.size()));
        if (!more.empty() && wanted <= items.capacity() && items.resize(wanted))
            std::memcpy(&items[before], more.data(), more.size_bytes());
    }
    bool overflowed() const { return wanted > items.size(); }
};

/// What a sheet needs within a step only.
struct SheetScratch {
    /// A floor and two walls make a corner.
    static constexpr uint32_t layerCount = 3;

    explicit SheetScratch(const Allocator& allocator);

    /// Makes the room that `Sheet::refresh` needs. False if memory is refused.
    [[nodiscard]] bool reserveToRefresh(const Fabric& fabric);

    Buffer<Node> starts;
    Buffer<Node> pushes;
    Buffer<float> stacks;
    Buffer<Node> gradients;                    ///< Of the volume, times six.
    Findings<NodeContact> layers[layerCount];  ///< Layer i has each node's i-th contact.
    Findings<Touch> touches;                   ///< Of nodes with dynamic bodies.
    Findings<Touch> spans;                     ///< Of edges and triangles.
    Buffer<Tie> ties;
    Buffer<Bath> baths;      ///< The waters in its reach. Where two overlap, the earlier holds the place.
    Buffer<Ripple> ripples;  ///< For cloth: one for each node, for each of those that has waves.

    float ballast = 1;       ///< Its inertia in water, over its own. 1 between steps.
    float carried = 0;       ///< kg m: the last substep's pushes on dynamic bodies. Zero between steps.
    bool searched = false;   ///< Its contacts have been found in this step.
    bool stirred = false;    ///< An awake rigid body is among them.
    bool driven = false;     ///< So is a moving kinematic one, or a pin moves.
    bool pinned = false;     ///< Some node has no inverse mass.
    Float3 wholeVelocity{};  ///< m/s: the mean of theirs; with none, and a dynamic body to carry, of all.
};

struct Sheet : SheetState {
    explicit Sheet(const Allocator& memory) : allocator(memory), scratch(memory) {}

    /// kg/m². While a sheet is solved, this and its masses include its ballast.
    float areaDensity() const { return settings.density * settings.thickness * scratch.ballast; }
    float mass() const { return areaDensity() * fabric->area; }
    float freeInverseMass(uint32_t node) const { return 1 / (areaDensity() * fabric->areas[node]); }
    bool isInflated() const { return settings.pressure > 0; }
    /// Holds the nodes now and a step on, m from the origin.
    Aabb bounds() const { return tree[0].bounds(); }

    void wake() {
        awake = inRange;
        calmTime = 0;
    }

    /// Gives it a fabric, and sizes its arrays to that, with no nodes placed. False if memory is refused.
    [[nodiscard]] bool fit(const FabricRef& newFabric);
    [[nodiscard]] bool reserveToCopy(const Sheet& source);
    void copyFrom(const Sheet& source);

    /// For a step of `seconds`, once its substep `substep` of `count` has been taken.
    SoftPass pass(float seconds = 1, uint32_t substep = 0, uint32_t count = 1);

    /// Brings what follows from the positions and velocities up to date. `seconds` is a step's.
    void refresh(const SoftKernels& kernels, float seconds);

    Allocator allocator;
    FabricRef fabric;
    Buffer<Node> positions{allocator};
    Buffer<Node> velocities{allocator};
    Buffer<Hold> holds{allocator};
    Buffer<TetherBlock> tethers{allocator};  ///< Empty if nothing holds it.

    Buffer<Float3> calmPlaces{allocator};  ///< By cluster: where it was as `calmTime` began.

    // These follow from the nodes.
    Buffer<BoxNode> tree{allocator};  ///< The fabric's, fitted to `bounds`' rule.
    Buffer<Vec3> vertexPositions{allocator};
    Buffer<Vec3> vertexNormals{allocator};
    Buffer<Vec3> vertexVelocities{allocator};

    SheetScratch scratch;

    static void forEachBuffer(auto&& visit, auto&... all) {
        visit(all.positions...);
        visit(all.velocities...);
        visit(all.holds...);
        visit(all.tethers...);
        visit(all.calmPlaces...);
        visit(all.tree...);
        visit(all.vertexPositions...);
        visit(all.vertexNormals...);
        visit(all.vertexVelocities...);
    }
};

Stiffness stiffnessOf(const SheetSettings& settings, const Fabric& fabric);

}  // namespace keel::detail

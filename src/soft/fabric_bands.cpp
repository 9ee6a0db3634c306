// Finding the grid in a woven fabric, and laying its hinges out in bands.
#include "soft/fabric.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace keel::detail {
namespace {

/// A fold spans three rows, which must be different rows of a band; and diagonals often alternate, in twos.
constexpr uint32_t leastBandRows = 4;
/// Bands take a third of the time of blocks, lane for lane. They are kept while they have at most this many lanes for
/// each one that is used.
constexpr uint32_t mostLanesEach = 2;
/// A thread's edges are solved in this many turns. In two, every other edge would bear twice the stretch.
constexpr uint32_t threadTurns = 4;
/// m. A spare lane may read an inverse mass as a coordinate, and the square of a finer cloth's could overflow.
constexpr float leastSpacing = 1e-4f;

/// Which of the grid's lines a node lies on, along each of its two directions.
using Crossing = std::array<uint32_t, 2>;

/// Numbers the lines that are square to `direction`, and returns how many there are. `spacing` is the least, m.
uint32_t numberLines(const Fabric& fabric, const Float3& direction, float spacing, std::span<uint32_t> order,
                     std::span<Crossing> crossings, uint32_t axis) {
    const auto heightOf = [&](uint32_t node) { return dot(direction, fabric.restPosition(node)); };
    for (uint32_t node = 0; node < order.size(); ++node)
        order[node] = node;
    std::sort(order.begin(), order.end(), [&](uint32_t one, uint32_t other) {
        return std::pair(heightOf(one), one) < std::pair(heightOf(other), other);
    });
    uint32_t line = 0;
    for (size_t i = 0; i < order.size(); ++i) {
        line += laneBits(i != 0 && heightOf(order[i]) - heightOf(order[i - 1]) > spacing / 2);
        crossings[order[i]][axis] = line;
    }
    return line + 1;
}

/// Where each node lies in the bands. Any placing gives the right result; a grid's fills the lanes.
class Grid {
public:
    explicit Grid(const Allocator& allocator) : crossings_(allocator) {}

    [[nodiscard]] bool find(const Fabric& fabric, std::span<const Hinge> hinges) {
        Buffer<uint32_t> order(fabric.allocator);
        if (!order.resize(fabric.nodeCount()) || !crossings_.resize(fabric.nodeCount()))
            return false;
        for (const Hinge& hinge : hinges)
            spacing_ = min(hinge.length, spacing_);
        const Hinge& diagonal = *std::find_if(hinges.begin(), hinges.end(), [](const Hinge& h) { return h.give < 0; });
        for (uint32_t axis = 0; axis < 2; ++axis) {
            const Float3 side = fabric.restPosition(diagonal.nodes[axis]) - fabric.restPosition(diagonal.nodes[2]);
            lines_[axis] = numberLines(fabric, normalizedOr(side, {}), spacing_, order, crossings_, axis);
        }
        rowAxis_ = stackCountFor(1) < stackCountFor(0) ? 1 : 0;
        return true;
    }

    bool suits(const Fabric& fabric) const {
        return spacing_ >= leastSpacing && stackCount() * blockSize <= uint64_t{mostLanesEach} * fabric.nodeCount();
    }
    /// Orders nodes in the same way in every band.
    bool precedes(uint32_t one, uint32_t other) const {
        return std::pair(rowOf(one), columnOf(one)) < std::pair(rowOf(other), columnOf(other));
    }
    uint64_t stackCount() const { return stackCountFor(rowAxis_); }
    uint32_t rowOf(uint32_t node) const { return crossings_[node][rowAxis_]; }
    uint32_t columnOf(uint32_t node) const { return crossings_[node][1 - rowAxis_]; }
    uint32_t laneOf(uint32_t node) const { return rowOf(node) / bandRows(); }
    uint32_t stackOf(uint32_t node) const { return columnOf(node) * bandRows() + rowOf(node) % bandRows(); }
    uint32_t bandRows() const { return bandRowsFor(rowAxis_); }

private:
    uint32_t bandRowsFor(uint32_t axis) const {
        return max(2 * divideRoundingUp(lines_[axis], 2 * blockSize), leastBandRows);
    }
    uint64_t stackCountFor(uint32_t axis) const { return uint64_t{bandRowsFor(axis)} * lines_[1 - axis]; }

    Buffer<Crossing> crossings_;
    float spacing_ = huge;  ///< m: the shortest edge.
    uint32_t lines_[2] = {};
    uint32_t rowAxis_ = 0;
};

/// The place of a hinge or a triangle in a run. Runs of one turn seldom share a stack, and so make a colour.
struct Seat {
    uint32_t turn;
    std::array<uint32_t, 4> firsts;
    uint32_t lane;
    uint32_t item;

    bool operator<(const Seat& other) const {
        return std::tie(turn, firsts, lane) < std::tie(other.turn, other.firsts, other.lane);
    }
};

Seat seatOf(const Grid& grid, std::span<const uint16_t> nodes, uint32_t item) {
    uint32_t rows[2] = {none, 0};
    uint32_t columns[2] = {none, 0};
    for (const uint16_t node : nodes) {
        rows[0] = min(grid.rowOf(node), rows[0]);
        rows[1] = max(grid.rowOf(node), rows[1]);
        columns[0] = min(grid.columnOf(node), columns[0]);
        columns[1] = max(grid.columnOf(node), columns[1]);
    }
    const uint32_t height = min(rows[1] - rows[0], 3U);
    const uint32_t width = min(columns[1] - columns[0], 3U);
    const auto turnOf = [&](uint32_t line, uint32_t span) {
        return line % (span == 1 && height + width == 1 ? threadTurns : span + 1);
    };
    // Diagonals come first, so that the threads have the last word.
    const uint32_t kind = 15 - (4 * height + width);
    Seat seat{.turn = 16 * kind + 4 * turnOf(rows[0] % grid.bandRows(), height) + turnOf(columns[0], width),
              .firsts = {},
              .lane = rows[0] / grid.bandRows(),
              .item = item};
    for (size_t i = 0; i < nodes.size(); ++i)
        seat.firsts[i] = grid.stackOf(nodes[i]) * Bands::stackFloats + (grid.laneOf(nodes[i]) - seat.lane);
    return seat;
}

/// The same hinge with a before b, and c before d, as its likes then have them too.
Hinge inGridOrder(const Grid& grid, Hinge hinge) {
    if (grid.precedes(hinge.nodes[1], hinge.nodes[0])) {
        std::swap(hinge.nodes[0], hinge.nodes[1]);
        hinge.along = 1 - hinge.along;
    }
    if (grid.precedes(hinge.nodes[3], hinge.nodes[2])) {
        std::swap(hinge.nodes[2], hinge.nodes[3]);
        hinge.across = 1 - hinge.across;
    }
    return hinge;
}

void fillLanes(float (&lanes)[blockSize], float value) { std::fill_n(lanes, blockSize, value); }

/// Each step returns false if the fabric does not fit, or if memory is refused.
class BandLayer {
public:
    BandLayer(const Fabric& fabric, std::span<const Hinge> hinges)
        : fabric_(fabric), hinges_(hinges), grid_(fabric.allocator), seats_(fabric.allocator) {}

    bool lay(Bands& bands) {
        return granted(grid_.find(fabric_, hinges_)) && grid_.suits(fabric_) && stackNodes(bands.stacks) &&
               granted(seats_.reserve(max<size_t>(hinges_.size(), fabric_.triangles.size()))) && layEdges(bands) &&
               layFolds(bands) && layTriangles(bands);
    }
    bool wasRefused() const { return refused_; }

private:
    bool granted(bool memory) {
        refused_ = refused_ || !memory;
        return memory;
    }
    uint32_t stackCount() const { return static_cast<uint32_t>(grid_.stackCount()); }

    /// The sides of a tear lie at the same crossings, and do not fit.
    bool stackNodes(Buffer<Bands::Stack>& stacks) {
        if (!granted(stacks.assign(stackCount(), {})))
            return false;
        for (uint32_t node = 0; node < fabric_.nodeCount(); ++node) {
            Bands::Stack& stack = stacks[grid_.stackOf(node)];
            const auto bit = static_cast<uint8_t>(1U << grid_.laneOf(node));
            if ((stack.filled & bit) != 0)
                return false;
            stack.filled |= bit;
            stack.nodes[grid_.laneOf(node)] = static_cast<uint16_t>(node);
        }
        return true;
    }

    bool layEdges(Bands& bands) {
        for (uint32_t i = 0; i < hinges_.size(); ++i)
            seats_.push(seatOf(grid_, std::span(inGridOrder(grid_, hinges_[i]).nodes, 2), i));
        Bands::EdgeRun spare{};
        fillLanes(spare.length, 1);
        fillLanes(spare.give, -Bands::idle);
        const auto seatIn = [&](Bands::EdgeRun& run, const Seat& seat) {
            run.length[seat.lane] = hinges_[seat.item].length;
            run.give[seat.lane] = hinges_[seat.item].give;
        };
        return layRuns(bands.edges, spare, seatIn) && colourRuns(bands.edges, bands.edgeColours);
    }

    bool layFolds(Bands& bands) {
        for (uint32_t i = 0; i < hinges_.size(); ++i) {
            if (hinges_[i].bends())
                seats_.push(seatOf(grid_, std::span(inGridOrder(grid_, hinges_[i]).nodes, 4), i));
        }
        Bands::FoldRun spare{};
        fillLanes(spare.bendGive, Bands::idle);
        const auto seatIn = [&](Bands::FoldRun& run, const Seat& seat) {
            const Hinge hinge = inGridOrder(grid_, hinges_[seat.item]);
            run.along[seat.lane] = hinge.along;
            run.across[seat.lane] = hinge.across;
            run.bendGive[seat.lane] = hinge.bendGive;
        };
        return layRuns(bands.folds, spare, seatIn) && colourRuns(bands.folds, bands.foldColours);
    }

    bool layTriangles(Bands& bands) {
        const auto precedes = [&](uint16_t one, uint16_t other) { return grid_.precedes(one, other); };
        for (FabricTriangle triangle : fabric_.triangles) {
            std::rotate(triangle.nodes, std::min_element(triangle.nodes, triangle.nodes + 3, precedes),
                        triangle.nodes + 3);
            seats_.push(seatOf(grid_, triangle.nodes, seats_.size()));
        }
        return layRuns(bands.triangles, {}, [](Bands::TriangleRun& run, const Seat& seat) {
            run.filled |= static_cast<uint8_t>(1U << seat.lane);
        });
    }

    /// Turns the seats into runs, which start as `spare`.
    template <class Run, class SeatIn>
    bool layRuns(Buffer<Run>& runs, const Run& spare, SeatIn seatIn) {
        std::sort(seats_.begin(), seats_.end());
        const auto startsRun = [&](uint32_t i) { return i == 0 || seats_[i].firsts != seats_[i - 1].firsts; };
        size_t count = 0;
        for (uint32_t i = 0; i < seats_.size(); ++i)
            count += laneBits(startsRun(i));
        if (count * blockSize > mostLanesEach * hinges_.size() || !granted(runs.reserve(count)))
            return false;
        for (uint32_t i = 0; i < seats_.size(); ++i) {
            if (startsRun(i))
                std::copy_n(seats_[i].firsts.begin(), std::size(spare.firsts), runs[runs.push(spare)].firsts);
            seatIn(runs.back(), seats_[i]);
        }
        seats_.clear();
        return std::all_of(runs.begin(), runs.end(), [&](const Run& run) { return isSound(run.firsts); });
    }

    /// A run writes its spare lanes back, so its nodes must be in different stacks. One from the next band reaches a
    /// float into the stack after its own.
    bool isSound(std::span<const uint32_t> firsts) const {
        for (size_t i = 0; i < firsts.size(); ++i) {
            const uint32_t stack = firsts[i] / Bands::stackFloats;
            const uint32_t shift = firsts[i] % Bands::stackFloats;
            const auto isInIt = [&](uint32_t first) { return first / Bands::stackFloats == stack; };
            if (shift > 1 || stack + shift >= stackCount() || std::any_of(firsts.data(), firsts.data() + i, isInIt))
                return false;
        }
        return true;
    }

    /// A colour ends before the first run that has one of its stacks.
    template <class Run>
    bool colourRuns(const Buffer<Run>& runs, Buffer<HingeColour>& colours) {
        Buffer<uint32_t> claims(fabric_.allocator);  // By stack: how many colours there were when it was last used.
        if (!granted(claims.assign(stackCount(), 0)))
            return false;
        for (uint32_t i = 0; i < runs.size(); ++i) {
            const auto forEachClaim = [&](auto&& visit) {
                for (const uint32_t first : runs[i].firsts) {
                    visit(claims[first / Bands::stackFloats]);
                    visit(claims[first / Bands::stackFloats + first % Bands::stackFloats]);
                }
            };
            bool taken = false;
            forEachClaim([&](uint32_t claim) { taken = taken || claim == colours.size(); });
            if (taken && !granted(colours.tryPush({i, 0})))
                return false;
            forEachClaim([&](uint32_t& claim) { claim = colours.size(); });
            colours.back().count += blockSize;
        }
        return true;
    }

    const Fabric& fabric_;
    std::span<const Hinge> hinges_;
    Grid grid_;
    Buffer<Seat> seats_;
    bool refused_ = false;
};

}  // namespace

bool addBands(Fabric& fabric, std::span<const Hinge> hinges) {
    Bands bands(fabric.allocator);
    BandLayer layer(fabric, hinges);
    if (layer.lay(bands))
        fabric.bands = std::move(bands);
    return !layer.wasRefused();
}

}  // namespace keel::detail

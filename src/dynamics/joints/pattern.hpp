// The structure of a set of joints that are solved together, worked out once for all sets that are built alike.
//
// Their rows give the sparse system A = J M⁻¹ Jᵀ, in which two rows are coupled if their joints share a dynamic body.
// With the joints ordered from the leaves in, its LDLᵀ factor has no entry that A lacks, so a tree costs time linear in
// its size; loops add a few.
#pragma once

#include "dynamics/joints/joint.hpp"

namespace keel::detail {

struct PatternJoint {
    JointLayout layout;
    uint32_t body[2];  ///< Among the pattern's. A body that is not dynamic is listed anew for each of its joints.
    BodyType type[2];  ///< The world counts as static.
    uint32_t firstRow;
    uint32_t firstDrive;
};

/// A run of `Patterns::words` or of another array.
struct Run {
    uint32_t first = 0;
    uint32_t count = 0;
};

enum class Coupling : uint8_t {
    Tree,
    Loops,     ///< Some rows may be redundant.
    Iterated,  ///< One joint of a net that is too dense to factor, and is solved joint by joint.
};

/// No column has more entries. One costs the square of its height, and a tree has tall ones only at a body with many
/// joints.
inline constexpr uint32_t tallestTreeColumn = 192;

/// The matrix is stored by columns, each from its diagonal down. The fields from `columnStarts` on index `words`.
struct Pattern {
    uint64_t signature;
    Coupling coupling;
    bool knot;   ///< One iterated joint that only holds two points together.
    Run joints;  ///< In the order of elimination.
    uint32_t bodyCount;
    uint32_t rowCount;
    uint32_t driveCount;  ///< Rows that are not locked.
    bool bent;            ///< Some joint's layout is.
    uint32_t entryCount;

    uint32_t columnStarts;     ///< By row, and one more: its column's first entry.
    uint32_t entryRows;        ///< By entry.
    uint32_t updateTargets;    ///< For each joint, the entry of each two of the rows below its own in its columns.
    uint32_t incidenceStarts;  ///< By body, and one more.
    uint32_t incidences;       ///< The rows that act on each dynamic body, rising: twice the row, plus its side.
    uint32_t sumTargets;       ///< For each body, the entry of each two of its incidences.
};

class Patterns {
public:
    explicit Patterns(const Allocator& allocator)
        : all(allocator), joints(allocator), words(allocator), marks_(allocator), fill_(allocator),
          fillRuns_(allocator) {}

    void clear();

    enum class Outcome : uint8_t { Found, TooDense, OutOfMemory };

    /// Finds or makes the pattern of some joints, whose `firstRow` and `firstDrive` it fills in.
    Outcome find(std::span<PatternJoint> members, uint32_t bodyCount, Coupling coupling, uint32_t& index);

    Buffer<Pattern> all;
    Buffer<PatternJoint> joints;
    Buffer<uint32_t> words;

private:
    Outcome build(Pattern& pattern, std::span<const PatternJoint> members);
    [[nodiscard]] bool listIncidences(Pattern& pattern, std::span<const PatternJoint> members);
    Outcome findFill(const Pattern& pattern, std::span<const PatternJoint> members);
    [[nodiscard]] bool listEntries(Pattern& pattern);
    [[nodiscard]] bool listTargets(Pattern& pattern, std::span<const PatternJoint> members);
    uint32_t entryAt(const Pattern& pattern, uint32_t column, uint32_t row) const;
    std::span<const uint32_t> incidencesOf(const Pattern& pattern, uint32_t body) const;

    Buffer<uint32_t> marks_;
    Buffer<uint32_t> fill_;
    Buffer<Run> fillRuns_;  ///< By row: its run of `fill_`, which lists the rows below it in its column.
};

}  // namespace keel::detail

#include "dynamics/joints/pattern.hpp"

#include "core/hash.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

uint32_t tallestColumn(Coupling coupling) { return coupling == Coupling::Tree ? tallestTreeColumn : 48; }

uint32_t rowCountOf(const PatternJoint& joint) { return static_cast<uint32_t>(std::popcount(joint.layout.rows)); }

}  // namespace

void Patterns::clear() {
    all.clear();
    joints.clear();
    words.clear();
}

Patterns::Outcome Patterns::find(std::span<PatternJoint> members, uint32_t bodyCount, Coupling coupling,
                                 uint32_t& index) {
    Pattern pattern{};
    pattern.signature = stir(1, static_cast<uint64_t>(coupling));
    pattern.coupling = coupling;
    pattern.knot = coupling == Coupling::Iterated && members[0].layout.onlyHoldsPoint;
    pattern.bodyCount = bodyCount;
    for (PatternJoint& joint : members) {
        joint.firstRow = std::exchange(pattern.rowCount, pattern.rowCount + rowCountOf(joint));
        joint.firstDrive = pattern.driveCount;
        pattern.bent = pattern.bent || joint.layout.bent;
        pattern.driveCount += rowCountOf(joint) - static_cast<uint32_t>(std::popcount(joint.layout.locked));
        const uint64_t types = static_cast<uint64_t>(joint.type[0]) << 2 | static_cast<uint64_t>(joint.type[1]);
        pattern.signature = stir(stir(pattern.signature, types << 32 | joint.layout.key()),
                                 uint64_t{joint.body[0]} << 32 | joint.body[1]);
    }
    for (index = all.size(); index-- > 0;) {
        if (all[index].signature == pattern.signature)
            return Outcome::Found;
    }
    const uint32_t wordCount = words.size();
    const Outcome outcome =
        all.reserveMore(1) && joints.reserveMore(members.size()) ? build(pattern, members) : Outcome::OutOfMemory;
    if (outcome != Outcome::Found) {
        words.truncate(wordCount);
        return outcome;
    }
    pattern.joints = {joints.size(), static_cast<uint32_t>(members.size())};
    for (const PatternJoint& joint : members)
        joints.push(joint);
    index = all.push(pattern);
    return outcome;
}

Patterns::Outcome Patterns::build(Pattern& pattern, std::span<const PatternJoint> members) {
    if (!listIncidences(pattern, members))
        return Outcome::OutOfMemory;
    if (const Outcome outcome = findFill(pattern, members); outcome != Outcome::Found)
        return outcome;
    return listEntries(pattern) && listTargets(pattern, members) ? Outcome::Found : Outcome::OutOfMemory;
}

bool Patterns::listIncidences(Pattern& pattern, std::span<const PatternJoint> members) {
    const auto forEachIncidence = [&](auto visit) {
        for (const PatternJoint& joint : members) {
            for (uint32_t side = 0; side < 2; ++side) {
                for (uint32_t i = 0; joint.type[side] == BodyType::Dynamic && i < rowCountOf(joint); ++i)
                    visit(joint.body[side], 2 * (joint.firstRow + i) + side);
            }
        }
    };
    if (!marks_.assign(pattern.bodyCount, 0) ||
        !words.reserveMore(pattern.bodyCount + 1 + 2 * size_t{pattern.rowCount}))
        return false;
    forEachIncidence([&](uint32_t body, uint32_t) { ++marks_[body]; });
    pattern.incidenceStarts = words.size();
    uint32_t total = 0;
    for (uint32_t& cursor : marks_) {
        words.push(total);
        total += std::exchange(cursor, total);
    }
    pattern.incidences = words.push(total) + 1;
    if (!words.resize(words.size() + total))
        return false;
    forEachIncidence(
        [&](uint32_t body, uint32_t incidence) { words[pattern.incidences + marks_[body]++] = incidence; });
    return true;
}

std::span<const uint32_t> Patterns::incidencesOf(const Pattern& pattern, uint32_t body) const {
    const uint32_t* starts = &words[pattern.incidenceStarts];
    return {words.data() + pattern.incidences + starts[body], starts[body + 1] - starts[body]};
}

/// A column holds the later rows that share a body with its own, and whatever is left of each column whose first row
/// below the diagonal it is: its children in the elimination tree (Liu, 1990).
Patterns::Outcome Patterns::findFill(const Pattern& pattern, std::span<const PatternJoint> members) {
    const uint32_t count = pattern.rowCount;
    fill_.clear();
    if (!marks_.assign(3 * size_t{count}, none) || !fillRuns_.resize(count))
        return Outcome::OutOfMemory;
    uint32_t* seenIn = marks_.data();
    uint32_t* firstChild = seenIn + count;
    uint32_t* nextSibling = firstChild + count;
    for (const PatternJoint& joint : members) {
        for (uint32_t column = joint.firstRow; column < joint.firstRow + rowCountOf(joint); ++column) {
            if (!fill_.reserveMore(count - column))
                return Outcome::OutOfMemory;
            const uint32_t first = fill_.size();
            const auto include = [&](uint32_t row) {
                if (row > column && std::exchange(seenIn[row], column) != column)
                    fill_.push(row);
            };
            for (const uint32_t body : joint.body) {
                for (const uint32_t incidence : incidencesOf(pattern, body))
                    include(incidence / 2);
            }
            for (uint32_t child = firstChild[column]; child != none; child = nextSibling[child]) {
                for (uint32_t i = 0; i < fillRuns_[child].count; ++i)
                    include(fill_[fillRuns_[child].first + i]);
            }
            fillRuns_[column] = {first, fill_.size() - first};
            if (fillRuns_[column].count >= tallestColumn(pattern.coupling))
                return Outcome::TooDense;
            std::sort(fill_.begin() + first, fill_.end());
            if (fill_.size() != first)
                nextSibling[column] = std::exchange(firstChild[fill_[first]], column);
        }
    }
    return Outcome::Found;
}

bool Patterns::listEntries(Pattern& pattern) {
    pattern.entryCount = pattern.rowCount + fill_.size();
    if (!words.reserveMore(size_t{pattern.rowCount} + 1 + pattern.entryCount))
        return false;
    pattern.columnStarts = words.size();
    for (uint32_t column = 0; column < pattern.rowCount; ++column)
        words.push(column + fillRuns_[column].first);
    pattern.entryRows = words.push(pattern.entryCount) + 1;
    for (uint32_t column = 0; column < pattern.rowCount; ++column) {
        words.push(column);
        for (uint32_t i = 0; i < fillRuns_[column].count; ++i)
            words.push(fill_[fillRuns_[column].first + i]);
    }
    return true;
}

uint32_t Patterns::entryAt(const Pattern& pattern, uint32_t column, uint32_t row) const {
    const uint32_t* rows = &words[pattern.entryRows];
    const uint32_t* starts = &words[pattern.columnStarts];
    return static_cast<uint32_t>(std::lower_bound(rows + starts[column], rows + starts[column + 1], row) - rows);
}

/// Both lists run over each two of some rows, in the order in which the kernels take them.
bool Patterns::listTargets(Pattern& pattern, std::span<const PatternJoint> members) {
    const auto listPairs = [&](size_t count, auto rowAt) {
        if (!words.reserveMore(count * (count + 1) / 2))
            return false;
        for (size_t i = 0; i < count; ++i) {
            for (size_t k = i; k < count; ++k)
                words.push(entryAt(pattern, rowAt(i), rowAt(k)));
        }
        return true;
    };
    pattern.updateTargets = words.size();
    for (const PatternJoint& joint : members) {
        const Run run = fillRuns_[joint.firstRow + rowCountOf(joint) - 1];
        if (!listPairs(run.count, [&](size_t i) { return fill_[run.first + i]; }))
            return false;
    }
    pattern.sumTargets = words.size();
    for (uint32_t body = 0; body < pattern.bodyCount; ++body) {
        if (!listPairs(incidencesOf(pattern, body).size(),
                       [&](size_t i) { return incidencesOf(pattern, body)[i] / 2; }))
            return false;
    }
    return true;
}

}  // namespace keel::detail

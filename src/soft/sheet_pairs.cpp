#include "soft/sheet_pairs.hpp"

#include "core/hash.hpp"
#include "soft/tuning.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

float pairingReachOf(const Sheet& sheet) { return (sheet.settings.thickness + soft_tuning::contactMargin) / 2; }

/// Whether they may meet, and a cluster of one comes near a cluster of the other in the step.
bool arePaired(const Sheets& sheets, uint32_t one, uint32_t other) {
    const Sheet& first = *sheets.at(min(one, other));
    const Sheet& second = *sheets.at(max(one, other));
    if (!(first.settings.softCollision || second.settings.softCollision) || !first.inRange || !second.inRange ||
        !passes(first.settings.filter, second.settings.filter))
        return false;
    const Float3 shift = convert<float>(first.origin - second.origin);
    const float reach = pairingReachOf(first) + pairingReachOf(second);
    const auto placed = [&](const Aabb& box) { return inflated({box.low + shift, box.high + shift}, reach); };
    if (!overlaps(placed(first.bounds()), second.bounds()))
        return false;
    bool paired = false;
    for (const BoxNode& node : first.tree) {
        for (uint32_t slot = 0; slot < node.count && !paired; ++slot) {
            if ((node.child[slot] & leafBit) != 0)
                forEachOverlap(second.tree.data(), placed(node.box(slot)), [&](uint32_t) { paired = true; });
        }
    }
    return paired;
}

}  // namespace

bool SheetPairs::find(const Sheets& sheets) {
    pairs_.clear();
    extents_.clear();
    bool asked = false;
    sheets.forEach([&](uint32_t, const Sheet& sheet) { asked = asked || sheet.settings.softCollision; });
    if (!asked)
        return true;
    if (!extents_.reserve(sheets.count()))
        return false;
    sheets.forEach([&](uint32_t slot, const Sheet& sheet) {
        // Twice the reach, so that rounding cannot lose a pair.
        const Aabb box = inflated(sheet.bounds(), 2 * pairingReachOf(sheet));
        if (sheet.inRange)
            extents_.push({sheet.origin.x + double{box.low.x}, sheet.origin.x + double{box.high.x}, slot});
    });
    std::sort(extents_.begin(), extents_.end(), [](const Extent& one, const Extent& other) {
        return one.low != other.low ? one.low < other.low : one.slot < other.slot;
    });
    for (const Extent* one = extents_.begin(); one != extents_.end(); ++one) {
        for (const Extent* other = one + 1; other != extents_.end() && other->low <= one->high; ++other) {
            if (arePaired(sheets, one->slot, other->slot) &&
                !pairs_.tryPush({min(one->slot, other->slot), max(one->slot, other->slot)}))
                return false;
        }
    }
    // An order that does not change as they move, or they would never come to rest.
    std::sort(pairs_.begin(), pairs_.end(), [](const SheetPair& one, const SheetPair& other) {
        return one.first != other.first ? one.first < other.first : one.second < other.second;
    });
    return true;
}

uint64_t presenceOf(const Sheets& sheets, uint32_t slot) { return stir(slot, sheets.at(slot)->hash); }

uint64_t companyOf(const Sheets& sheets, uint32_t slot) {
    uint64_t sum = 0;
    sheets.forEach([&](uint32_t other, const Sheet&) {
        sum += other != slot && arePaired(sheets, slot, other) ? presenceOf(sheets, other) : 0;
    });
    return sum;
}

}  // namespace keel::detail

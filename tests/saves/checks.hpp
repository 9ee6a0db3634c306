// Ways to compare a loaded world with its original.
#pragma once

#include "saves/scenes.hpp"
#include "support/catch.hpp"
#include "world/saves/container.hpp"

#include <algorithm>
#include <string>

namespace keel::test {

using File = std::vector<std::byte>;

inline World loaded(const File& file, const LoadOptions& options = {}) {
    Result<World> world = World::load(file, options);
    if (!world)
        FAIL(world.error().message);
    return std::move(*world);
}

/// Empty if there is none.
inline std::string differenceOf(const World& a, const World& b) {
    return diff(a, b).value().value_or(Difference{}).message;
}

/// The same file, as a release with another simulation version would have written it.
inline File fromOtherSimulation(File file) {
    file[12] ^= std::byte{0x40};
    detail::saving::seal(file);
    return file;
}

template <class T>
bool same(std::span<const T> a, std::span<const T> b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

inline bool sameEvents(const Events& a, const Events& b) {
    return same(a.contactBegins, b.contactBegins) && same(a.contactEnds, b.contactEnds) &&
           same(a.sensorEnters, b.sensorEnters) && same(a.sensorExits, b.sensorExits) &&
           same(a.outOfRange, b.outOfRange) && same(a.jointBreaks, b.jointBreaks) && same(a.hits, b.hits) &&
           same(a.moved, b.moved) && same(a.fellAsleep, b.fellAsleep) && same(a.sensorChanges, b.sensorChanges) &&
           same(a.tears, b.tears) && same(a.vertexSplits, b.vertexSplits) &&
           same(a.softSensorEnters, b.softSensorEnters) && same(a.softSensorExits, b.softSensorExits) &&
           same(a.softOutOfRange, b.softOutOfRange);
}

}  // namespace keel::test

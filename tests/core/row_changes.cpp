#include "core/state_copier.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <set>

using namespace keel::detail;

namespace {

std::set<uint32_t> rowsSince(const RowChanges& changes, uint64_t time, uint32_t count) {
    std::set<uint32_t> rows;
    changes.forEachRunSince(time, count, [&](uint32_t begin, uint32_t end) {
        for (uint32_t row = begin; row < end; ++row)
            REQUIRE(rows.insert(row).second);
    });
    return rows;
}

}  // namespace

TEST_CASE("The rows that have changed since a time are those that were noted since, and no others") {
    const uint32_t count = GENERATE(1U, 33U, 1025U, 40000U);
    keel::test::Random random(count);
    Buffer<char> column;
    RowChanges changes;
    REQUIRE((column.resize(count) && changes.cover(column)));
    std::vector<std::pair<uint64_t, std::set<uint32_t>>> expected;
    for (int round = 0; round < 8; ++round) {
        expected.push_back({changes.now(), {}});
        for (int i = 0; i < 20; ++i) {
            const uint32_t row = i == 0 ? count - 1 : random.below(count);
            changes.note(row);
            for (auto& [time, rows] : expected)
                rows.insert(row);
        }
    }
    for (const auto& [time, rows] : expected)
        CHECK(rowsSince(changes, time, count) == rows);

    const uint64_t beforeRestore = changes.now();
    changes.noteAgain(expected[5].first);
    CHECK(rowsSince(changes, beforeRestore, count) == expected[5].second);
}

TEST_CASE("A change to a row that is not covered counts as a change to all") {
    RowChanges changes;
    const uint64_t time = changes.now();
    CHECK(rowsSince(changes, time, 5).empty());
    changes.note(2);
    CHECK(rowsSince(changes, time, 5).size() == 5);
    CHECK(rowsSince(changes, changes.now(), 5).empty());
}

#include "support/catch.hpp"
#include "support/random.hpp"

#include "collision/dynamic_tree.hpp"

#include <map>
#include <set>
#include <vector>

using namespace keel;
using namespace keel::detail;

namespace {

bool overlapsInDouble(const Aabb& a, const Aabb& b) {
    for (uint32_t axis = 0; axis < 3; ++axis) {
        if (double{a.low[axis]} > b.high[axis] || double{b.low[axis]} > a.high[axis])
            return false;
    }
    return true;
}

}  // namespace

TEST_CASE("A dynamic tree finds what brute force finds, through any changes") {
    constexpr uint32_t capacity = 300;
    test::Random random(GENERATE(range(0U, 5U)));
    const auto anyBox = [&] {
        const Float3 center = fromApi(random.inCube(10));
        return Aabb::around(center, abs(fromApi(random.inCube(2))));
    };
    DynamicTree tree;
    REQUIRE(tree.reserve(capacity));
    Buffer<BoxItem> scratch;
    std::map<uint32_t, Aabb> boxes;
    for (int change = 0; change < 3000; ++change) {
        const uint32_t item = random.below(capacity);
        const bool draining = change / 1000 == 1;
        if (!boxes.contains(item) && !draining) {
            tree.insert(item, boxes[item] = anyBox());
        } else if (boxes.contains(item) && (draining || random.below(3) == 0)) {
            tree.remove(item);
            boxes.erase(item);
        } else if (boxes.contains(item)) {
            tree.move(item, boxes[item] = anyBox());
        }
        if (!draining && random.below(100) == 0) {
            std::vector<BoxItem> fresh;
            for (uint32_t id = item; id < capacity && fresh.size() < 30; ++id) {
                if (!boxes.contains(id))
                    fresh.push_back({anyBox(), id});
            }
            fresh.resize(fresh.size() < 2 ? 0 : fresh.size());
            std::vector<BoxNode> nodes(maxNodesFor(fresh.size()));
            for (const BoxItem& added : fresh)
                boxes[added.id] = added.box;
            if (!fresh.empty())
                tree.graft(fresh, nodes.data());
        }
        if (random.below(400) == 0)
            REQUIRE(tree.rebuild(scratch, change % 2 == 0 ? TreeQuality::Quick : TreeQuality::Thorough));

        const Aabb query = anyBox();
        std::multiset<uint32_t> found;
        std::multiset<uint32_t> expected;
        tree.forEachOverlap(query, [&](uint32_t hit) { found.insert(hit); });
        for (const auto& [id, box] : boxes) {
            if (overlapsInDouble(box, query))
                expected.insert(id);
        }
        REQUIRE(found == expected);
        REQUIRE(tree.isConsistent());
    }
}

#include "support/catch.hpp"
#include "support/solids.hpp"

using namespace keel;
using namespace keel::detail;
using namespace keel::test;

namespace {

using Ids = std::vector<uint32_t>;

struct Tree {
    std::vector<BoxItem> items;
    std::vector<BoxNode> nodes;

    Tree(const std::vector<Aabb>& boxes, TreeQuality quality) : nodes(maxNodesFor(boxes.size())) {
        for (const Aabb& box : boxes)
            items.push_back({box, static_cast<uint32_t>(items.size())});
        nodes.resize(buildBoxTree(items, nodes.data(), quality));
    }
};

bool isSame(const Aabb& a, const Aabb& b) { return a.low == b.low && a.high == b.high; }

/// Checks a subtree, adds its leaves in order, and returns its depth.
int checkNode(const Tree& tree, const std::vector<Aabb>& boxes, uint32_t index, Ids& leaves) {
    const BoxNode& node = tree.nodes.at(index);
    bool isSound = index == 0 || node.count >= 2;
    int depth = 0;
    for (uint32_t slot = 0; slot < 4; ++slot) {
        const uint32_t child = node.child[slot];
        if (slot >= node.count) {
            isSound = isSound && isSame(node.box(slot), Aabb::empty());
        } else if ((child & leafBit) != 0) {
            leaves.push_back(child & ~leafBit);
            isSound = isSound && isSame(node.box(slot), boxes.at(leaves.back()));
        } else {
            const BoxNode& below = tree.nodes.at(child);
            REQUIRE(child > index);
            isSound = isSound && node.count == 4 && below.parent == index && isSame(node.box(slot), below.bounds());
            depth = std::max(depth, checkNode(tree, boxes, child, leaves));
        }
    }
    REQUIRE(isSound);
    return depth + 1;
}

int checkTree(const Tree& tree, const std::vector<Aabb>& boxes) {
    Ids leaves;
    const int depth = checkNode(tree, boxes, 0, leaves);
    CHECK(tree.nodes[0].parent == none);
    CHECK(std::equal(leaves.begin(), leaves.end(), tree.items.begin(), tree.items.end(),
                     [](uint32_t id, const BoxItem& item) { return id == item.id; }));
    std::sort(leaves.begin(), leaves.end());
    CHECK(std::unique(leaves.begin(), leaves.end()) == leaves.end());
    return depth;
}

std::vector<Aabb> randomBoxes(size_t count, Random& random) {
    std::vector<Aabb> boxes;
    while (boxes.size() < count) {
        const Float3 center = fromApi(random.inCube(10));
        boxes.push_back(Aabb::around(center, abs(fromApi(random.inCube(boxes.size() % 50 == 0 ? 5 : 1)))));
    }
    return boxes;
}

/// The fraction at which a path enters a box that is grown by `margin`, or 2.
double entry(const BoxPath& path, const Aabb& box, double margin) {
    double enter = 0;
    double leave = 1;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const double reach = path.halfExtents[axis] + margin;
        const double a = (double{box.low[axis]} - path.origin[axis] - reach) / path.delta[axis];
        const double b = (double{box.high[axis]} - path.origin[axis] + reach) / path.delta[axis];
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    }
    return enter <= leave ? enter : 2;
}

BoxPath randomPath(uint32_t trial, Random& random) {
    BoxPath path{fromApi(random.inCube(12)), fromApi(random.inCube(20)),
                 abs(fromApi(random.inCube(trial % 2 == 0 ? 0 : 1)))};
    if (trial % 5 < 3)
        path.delta[trial % 5] = trial % 3 == 0 ? 0.0f : -0.0f;
    return path;
}

}  // namespace

TEST_CASE("A tree holds each item once, in tight boxes and well-filled nodes") {
    const TreeQuality quality = GENERATE(TreeQuality::Quick, TreeQuality::Thorough);
    Random random(1);
    for (size_t count = 0; count < 5000; count += 1 + count / 20) {
        CAPTURE(count);
        const std::vector<Aabb> boxes = randomBoxes(count, random);
        const Tree tree(boxes, quality);
        checkTree(tree, boxes);
        // Full nodes would number a third of the items.
        if (count >= 100)
            CHECK(tree.nodes.size() <= count / 2);
    }
}

TEST_CASE("A tree stays shallow on identical and on exponentially spaced boxes") {
    const TreeQuality quality = GENERATE(TreeQuality::Quick, TreeQuality::Thorough);
    std::vector<Aabb> boxes(4096, Aabb::around({1, 2, 3}, {1, 1, 1}));
    CHECK(checkTree(Tree(boxes, quality), boxes) == 6);
    for (uint32_t i = 0; i < boxes.size(); ++i) {
        Float3 center{};
        center[i % 3] = std::ldexp(1.0f, 26 - static_cast<int>(i / 24));
        boxes[i] = Aabb::around(center, {});
    }
    CHECK(checkTree(Tree(boxes, quality), boxes) <= 24 + 6);
}

TEST_CASE("Walks of a tree find what brute force finds") {
    const TreeQuality quality = GENERATE(TreeQuality::Quick, TreeQuality::Thorough);
    const size_t count = GENERATE(0U, 1U, 3U, 700U);
    Random random(2);
    const std::vector<Aabb> boxes = randomBoxes(count, random);
    const Tree tree(boxes, quality);
    for (uint32_t trial = 0; trial < 300; ++trial) {
        const BoxPath path = randomPath(trial, random);
        const Aabb probe = Aabb::around(path.origin, path.halfExtents * 3);
        Ids overlapped(count);
        Ids crossed(count);
        forEachOverlap(tree.nodes.data(), probe, [&](uint32_t id) { ++overlapped[id]; });
        forEachAlong(tree.nodes.data(), path, 1.0f, [&](uint32_t id) { ++crossed[id]; });
        size_t wrong = 0;
        double nearest = 1;
        for (size_t i = 0; i < count; ++i) {
            wrong += overlapped[i] != (overlaps(boxes[i], probe) ? 1U : 0U);
            wrong += crossed[i] < (entry(path, boxes[i], 0) <= 1 ? 1U : 0U);
            wrong += crossed[i] > (entry(path, boxes[i], 1e-4) <= 1 ? 1U : 0U);
            nearest = std::min(nearest, entry(path, boxes[i], 0));
        }
        REQUIRE(wrong == 0);

        float reach = 1;
        forEachAlong(tree.nodes.data(), path, reach, [&](uint32_t id) {
            REQUIRE(entry(path, boxes[id], 1e-4) <= reach);
            reach = std::min(reach, static_cast<float>(entry(path, boxes[id], 0)));
        });
        REQUIRE(reach == static_cast<float>(nearest));
    }
}

TEST_CASE("Walks go on past the end of their stacks") {
    constexpr uint32_t depth = 200;
    const Aabb box = Aabb::around({}, {1, 1, 1});
    // A spine, with three twigs at each joint. The spine takes each slot in turn, so some twigs wait on any stack.
    std::vector<BoxNode> nodes(4 * depth + 1, BoxNode::empty(none));
    uint32_t items = 0;
    for (uint32_t joint = 0, spine = 0; joint < depth; ++joint) {
        nodes[spine].count = 4;
        for (uint32_t slot = 0; slot < 4; ++slot) {
            const uint32_t twig = nodes[spine].child[slot] = 4 * joint + 1 + slot;
            nodes[spine].setBox(slot, box);
            nodes[twig].count = 1;
            nodes[twig].child[0] = items++ | leafBit;
            nodes[twig].setBox(0, box);
        }
        spine = nodes[spine].child[joint % 4];
    }
    uint32_t overlapped = 0;
    uint32_t crossed = 0;
    forEachOverlap(nodes.data(), box, [&](uint32_t) { ++overlapped; });
    forEachAlong(nodes.data(), {{-2, 0, 0}, {4, 0, 0}, {}}, 1.0f, [&](uint32_t) { ++crossed; });
    CHECK(overlapped == 3 * depth + 1);
    CHECK(crossed == 3 * depth + 1);
}

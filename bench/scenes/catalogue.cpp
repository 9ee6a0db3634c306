#include "scenes/catalogue.hpp"

#include "engines/keel_engine.hpp"
#include "scenes/accuracy.hpp"
#include "scenes/rollback.hpp"
#include "scenes/scaling.hpp"
#include "scenes/shatter.hpp"
#include "scenes/streaming.hpp"

namespace keel::bench {
namespace {

using Figures = std::vector<Figure>;

Figure inMillimetres(std::string_view what, double metres, double target) {
    return {what, "mm", 1000 * metres, target};
}
Figure inPercent(std::string_view what, double fraction, double target) { return {what, "%", 100 * fraction, target}; }
Figure noneOf(std::string_view what, std::size_t count) { return {what, "", static_cast<double>(count), 0}; }

Figures figuresOf(const Slide& slide) {
    return {{"box's velocity change", "m/s", slide.box, 0.02}, {"ball's velocity change", "m/s", slide.ball, 0.02}};
}
Figures figuresOf(const FreeSpin& spin) {
    return {inPercent("momentum error", spin.momentumError, 1), inPercent("energy error", spin.energyError, 1)};
}
Figures figuresOf(const Settle& result) {
    return {{"time to sleep", "s", result.secondsToSleep, 8}, noneOf("bodies lost", result.lost)};
}
Figures figuresOf(const ShatterTimes& times) {
    return {{"20 pieces of a 32-vertex rock", "ms", 1000 * times.rock, 0.5},
            {"the same, cooked and added to a world", "ms", 1000 * times.rockInWorld, infinity},
            {"1,000 pieces over 100", "x", times.rockGrowth, 15},
            {"the same, round an impact", "x", times.gatheredGrowth, 15},
            {"the same, in a thin plate", "x", times.plateGrowth, 15}};
}
Figures figuresOf(const StreamingTimes& times) {
    return {{"100,000 static bodies one by one, and a step", "ms", 1000 * times.singlyInOrder.seconds, infinity},
            {"that over 10,000", "x", times.singlyInOrder.growth, 15},
            {"the same, in random order", "x", times.singlyShuffled.growth, 15},
            {"100,000 as a batch, and a step", "ms", 1000 * times.batchInOrder.seconds, infinity},
            {"that over a batch of 10,000", "x", times.batchInOrder.growth, 15},
            {"the same, a batch in random order", "x", times.batchShuffled.growth, 15},
            {"1,000 out and 1,000 in among 100,000, and a step", "ms", 1000 * times.swap, infinity},
            {"the slowest of 100 such", "ms", 1000 * times.worstSwap, infinity},
            {"8 x 8 samples edited in 129 x 129", "us", 1e6 * times.smallEdit, infinity},
            {"the same, in 4,097 x 4,097", "us", 1e6 * times.largeEdit, infinity}};
}
Figures figuresOf(const RollbackTimes& times) {
    if (!times.keel)
        return {};
    const double pile = times.keel->snapshotAndRestore;
    const double town = times.keelAsleep->snapshotAndRestore;
    Figures figures{{"a snapshot and a restore in box_pile", "ms", 1000 * pile, infinity},
                    {"that, of Keel's own step", "%", 100 * pile / times.keel->step, infinity}};
    if (times.box3d)
        figures.push_back(inPercent("that, of Box3D's step", pile / times.box3d->step, 15));
    if (times.jolt)
        figures.push_back(
            inPercent("that, of Jolt's SaveState and RestoreState", pile / times.jolt->snapshotAndRestore, 100.0 / 3));
    figures.push_back({"a snapshot and a restore in asleep", "us", 1e6 * town, infinity});
    figures.push_back({"that, over its awake bodies alone", "x", town / times.keelAlone->snapshotAndRestore, 2});
    figures.push_back(noneOf("late allocations", times.keel->lateAllocations + times.keelAsleep->lateAllocations));
    return figures;
}

constexpr SpeedScene speed[] = {
    {"pyramids", "64 flat pyramids of 1 m cubes, base 10", 150, pyramids, nullptr, true},
    {"big_pyramid", "One flat pyramid, base 60", 150, bigPyramid, nullptr, true},
    {"box_pile", "2,940 cubes fall into a bin", 300, boxPile, nullptr, true},
    {"hull_pile", "2,016 rocks fall into a bin", 300, hullPile, nullptr, true},
    {"level_mesh", "1,600 mixed bodies fall on 80,000 hilly triangles", 400, levelMesh, nullptr, true},
    {"terrain", "level_mesh on a heightfield", 400, terrain},
    {"rays", "500,000 nearest-hit rays into level_mesh, 1,000 a step", 500, rays},
    {"small", "150 mixed bodies fall into a bin", 600, smallPile},
    {"asleep", "50 awake bodies among 100,000 sleeping or static ones", 600, asleep},
    {"ragdolls", "100 ragdolls with limits and springs fall in 25 heaps", 400, ragdolls},
    {"joint_net", "A net of 60 x 60 ball-jointed beads, held at two edges", 150, jointNet},
    {"cars", "100 cars, driven and steered every step", 400, cars},
    {"floaters", "2,000 mixed bodies fall into a pool", 400, floaters},
    {"cloth", "16 sheets of 32 x 32 vertices fall over balls", 200, cloth},
    {"cloth_self", "cloth with self-collision", 200, clothSelf},
    {"cloth_self_large", "Two such sheets, with ten times the vertices", 200, clothSelfLarge},
    {"balloons", "64 inflated balls of 162 vertices are dropped", 200, balloons},
    {"level", "1,000 mixed bodies rain on the --mesh file", 400, nullptr, level},
};

constexpr AccuracyScene accuracy[] = {
    {"tower_far", "10 stacked cubes, at the origin and 141 km from it",
     [](const Engine& engine) {
         return Figures{inMillimetres("top's move, far less near", towerFar(engine).difference, 1)};
     }},
    {"slide_mesh", "A frictionless box and ball at 20 m/s over a flat mesh",
     [](const Engine& engine) { return figuresOf(slideMesh(engine)); }},
    {"free_spin", "A brick spun about its middle axis for 60 s",
     [](const Engine& engine) { return figuresOf(freeSpin(engine)); }},
    {"bounce", "A ball with restitution 1 bounces for 30 s",
     [](const Engine& engine) { return Figures{inPercent("change of height", bounce(engine), 1)}; }},
    {"settle", "600 boxes, rocks and planks dropped on bumpy ground",
     [](const Engine& engine) { return figuresOf(settle(engine)); }},
    {"tower_30", "30 stacked cubes stand for 30 s",
     [](const Engine& engine) { return Figures{inMillimetres("top's move", tower30(engine), 50)}; }},
    {"heavy_100", "A cube on one 100 times lighter",
     [](const Engine& engine) { return Figures{inMillimetres("sinking", heavyOnLight(engine, 100), 10)}; }},
    {"heavy_1000", "A cube on one 1,000 times lighter",
     [](const Engine& engine) { return Figures{inMillimetres("sinking", heavyOnLight(engine, 1000), 10)}; }},
    {"chain_10", "A chain of 1 kg links swings a ball of 10 kg",
     [](const Engine& engine) { return Figures{inPercent("stretch", chainStretch(engine, 10), 1)}; }},
    {"chain_100", "A chain of 1 kg links swings a ball of 100 kg",
     [](const Engine& engine) { return Figures{inPercent("stretch", chainStretch(engine, 100), 1)}; }},
    {"chain_1000", "A chain of 1 kg links swings a ball of 1,000 kg",
     [](const Engine& engine) { return Figures{inPercent("stretch", chainStretch(engine, 1000), 1)}; }},
    {"slide_tiles", "slide_mesh over separate flush boxes",
     [](const Engine& engine) { return figuresOf(slideTiles(engine)); }},
    {"shots", "1,000 balls, plates and rods at 50-300 m/s hit a 2 cm wall",
     [](const Engine& engine) { return Figures{noneOf("shots through", shots(engine))}; }},
    {"shots_dynamic_wall", "shots at a free wall",
     [](const Engine& engine) { return Figures{noneOf("shots through", shotsDynamicWall(engine))}; }},
};

const SpeedScene& speedScene(std::string_view name) { return *std::ranges::find(speed, name, &SpeedScene::name); }

Figures threadFigures(std::span<const Engine>) {
    const auto sharesIn = [](std::string_view name) {
        return threadShares(speedScene(name).make().setup, speedScene(name).steps);
    };
    const ThreadShares boxes = sharesIn("box_pile");
    const ThreadShares rocks = sharesIn("hull_pile");
    return {inPercent("box_pile on two threads, of its time on one", boxes.twoThreads, 100 / 1.7),
            inPercent("Half of two box_piles at once: the machine's best", boxes.twoWorlds, infinity),
            inPercent("hull_pile on two threads", rocks.twoThreads, 100 / 1.7),
            inPercent("small on two threads", sharesIn("small").twoThreads, 100),
            inPercent("box_pile's serial share", boxes.serial, 5),
            inPercent("hull_pile's serial share", rocks.serial, 5)};
}

Figures growthFigures(std::span<const Engine> engines, std::string_view name, Scene (*makeTenfold)()) {
    const auto keel = std::ranges::find(engines, keelName, &Engine::name);
    if (keel == engines.end())
        return {};
    const SpeedScene& scene = speedScene(name);
    const Growth found = growth(*keel, scene.make().setup, makeTenfold().setup, scene.steps);
    return {{"time, over that for a tenth", "x", found.time, 13}, {"peak memory, likewise", "x", found.peakMemory, 11}};
}

constexpr SoloScene solo[] = {
    {"shatter", "A rock and a plate are cut into 20 to 1,000 pieces",
     [](std::span<const Engine>) { return figuresOf(shatter()); }},
    {"streaming", "100,000 static bodies come and go, and a heightfield is edited",
     [](std::span<const Engine>) { return figuresOf(streaming()); }},
    {"rollback", "box_pile and asleep go through a ring of eight snapshots",
     [](std::span<const Engine> engines) { return figuresOf(rollback(engines)); }},
    {"threads", "The piles and small on one thread and on two, and the piles' serial share", threadFigures},
    {"pyramids_x10", "pyramids with ten times the bodies",
     [](std::span<const Engine> engines) { return growthFigures(engines, "pyramids", pyramidsTenfold); }},
    {"box_pile_x10", "box_pile with ten times the bodies",
     [](std::span<const Engine> engines) { return growthFigures(engines, "box_pile", boxPileTenfold); }},
    {"level_mesh_x10", "level_mesh with ten times the bodies and triangles",
     [](std::span<const Engine> engines) { return growthFigures(engines, "level_mesh", levelMeshTenfold); }},
};

}  // namespace

std::span<const SpeedScene> speedScenes() { return speed; }
std::span<const AccuracyScene> accuracyScenes() { return accuracy; }
std::span<const SoloScene> soloScenes() { return solo; }

}  // namespace keel::bench

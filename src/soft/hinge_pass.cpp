#include "soft/hinge_pass.hpp"

namespace keel::detail {
namespace {

/// Blocks of hinges, or stacks of nodes, that are worth a worker's while.
constexpr uint32_t hingeGrain = 64;

enum class Way : uint8_t { There, Back };

/// Calls `work(colour, begin, end)` for each colour's blocks.
template <class Work>
void overColours(Worker& worker, std::span<const HingeColour> colours, Way way, Work&& work) {
    for (size_t turn = 0; turn < colours.size(); ++turn) {
        const HingeColour& colour = colours[way == Way::There ? turn : colours.size() - 1 - turn];
        worker.share(divideRoundingUp(colour.count, blockSize), hingeGrain,
                     [&](uint32_t begin, uint32_t end) { work(colour, begin, end); });
    }
}

void overColours(Worker& worker, std::span<const HingeColour> colours, Way way, const SoftPass& pass,
                 SoftKernels::OnColour kernel) {
    overColours(worker, colours, way,
                [&](const HingeColour& colour, uint32_t begin, uint32_t end) { kernel(pass, colour, begin, end); });
}

/// A fabric that has no bands has no stacks either.
void overStacks(Worker& worker, const SoftPass& pass, SoftKernels::OnBlocks kernel) {
    worker.share(pass.fabric->bands.stacks.size(), hingeGrain,
                 [&](uint32_t begin, uint32_t end) { kernel(pass, begin, end); });
}

void sweepBands(Worker& worker, const SoftPass& pass, const SoftKernels& kernels, bool bends, Way way) {
    const Bands& bands = pass.fabric->bands;
    if (bends && way == Way::There)
        overColours(worker, bands.foldColours, way, pass, kernels.bend);
    overColours(worker, bands.edgeColours, way, pass, kernels.stretch);
    if (bends && way == Way::Back)
        overColours(worker, bands.foldColours, way, pass, kernels.bend);
}

void sweepBlocks(Worker& worker, const SoftPass& pass, const SoftKernels& kernels, bool bends, Way way) {
    overColours(worker, pass.fabric->colours, way, [&](const HingeColour& colour, uint32_t begin, uint32_t end) {
        if (bends && way == Way::There)
            kernels.bend(pass, colour, begin, end);
        kernels.stretch(pass, colour, begin, end);
        if (bends && way == Way::Back)
            kernels.bend(pass, colour, begin, end);
    });
}

}  // namespace

/// Hinges overlap so much that they come near their full stiffness only with a pass for every 0.8 rad of their swing.
float bendingPasses(const Sheet& sheet, float seconds) {
    return 1.3f * seconds * sqrt(sheet.fabric->bendRate * sheet.stiffness.bend / sheet.areaDensity());
}

void holdBending(Worker& worker, Sheet& sheet, const SoftKernels& kernels, float seconds) {
    const Fabric& fabric = *sheet.fabric;
    SoftPass pass = sheet.pass(seconds);
    pass.bendScale /= static_cast<float>(sheet.stiffness.sweeps);
    std::swap(pass.positions, pass.starts);  // The sheet's own positions stay as they are.
    worker.once([&] { kernels.predict(pass); });
    overStacks(worker, pass, kernels.stack);
    overColours(worker, fabric.isBanded() ? fabric.bands.foldColours : fabric.colours, Way::There, pass, kernels.bend);
    overStacks(worker, pass, kernels.unstack);
    worker.once([&] {
        kernels.holdCorrections(pass);
        if (sheet.scratch.pinned)
            sheet.pinForce = kernels.sumMoments(pass, {}, true).linear * (sheet.areaDensity() / squared(seconds));
    });
}

void solveHinges(Worker& worker, const Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels, bool bends) {
    const auto sweep = sheet.fabric->isBanded() ? sweepBands : sweepBlocks;
    overStacks(worker, pass, kernels.stack);
    sweep(worker, pass, kernels, bends, Way::There);
    if (sheet.stiffness.sweeps == 2)
        sweep(worker, pass, kernels, bends, Way::Back);
    overStacks(worker, pass, kernels.unstack);
}

Strains measureStrains(const SoftPass& pass, const SoftKernels& kernels) {
    kernels.stack(pass, 0, pass.fabric->bands.stacks.size());
    return kernels.measureStrains(pass);
}

}  // namespace keel::detail

#include "soft/hinge_pass.hpp"

namespace keel::detail {
namespace {

/// Blocks of hinges that are worth a worker's while.
constexpr uint32_t hingeGrain = 64;

template <class Work>
void overColour(Worker& worker, const HingeColour& colour, Work&& work) {
    worker.share(divideRoundingUp(colour.count, blockSize), hingeGrain, work);
}

}  // namespace

/// Hinges overlap so much that they come near their full stiffness only with a pass for every 0.8 rad of their swing.
float bendingPasses(const Sheet& sheet, float seconds) {
    return 1.3f * seconds * sqrt(sheet.fabric->bendRate * sheet.stiffness.bend / sheet.areaDensity());
}

void holdBending(Worker& worker, Sheet& sheet, const SoftKernels& kernels, float seconds) {
    SoftPass pass = sheet.pass(seconds);
    pass.bendScale /= static_cast<float>(sheet.stiffness.sweeps);
    std::swap(pass.positions, pass.starts);  // The sheet's own positions stay as they are.
    worker.once([&] { kernels.predict(pass); });
    for (const HingeColour& colour : sheet.fabric->colours)
        overColour(worker, colour, [&](uint32_t begin, uint32_t end) { kernels.bend(pass, colour, begin, end); });
    worker.once([&] {
        kernels.holdCorrections(pass);
        if (sheet.scratch.pinned)
            sheet.pinForce = kernels.sumMoments(pass, {}, true).linear * (sheet.areaDensity() / squared(seconds));
    });
}

void solveHinges(Worker& worker, const Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels, bool bends) {
    const std::span<const HingeColour> colours = sheet.fabric->colours;
    for (size_t turn = 0; turn < colours.size() * sheet.stiffness.sweeps; ++turn) {
        const bool back = turn >= colours.size();
        const HingeColour& colour = colours[back ? 2 * colours.size() - 1 - turn : turn];
        overColour(worker, colour, [&](uint32_t begin, uint32_t end) {
            if (bends && !back)
                kernels.bend(pass, colour, begin, end);
            kernels.stretch(pass, colour, begin, end);
            if (bends && back)
                kernels.bend(pass, colour, begin, end);
        });
    }
}

}  // namespace keel::detail

#include "c/call.hpp"

#include <span>

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(LoadOptions)

uint32_t keelLibraryVersion() { return libraryVersion(); }
uint32_t keelSaveFormatVersion() { return saveFormatVersion; }
uint32_t keelSimulationVersion() { return simulationVersion; }

KeelStatus keelWorldSave(const KeelWorld* world, KeelBytes* bytes, KeelStorage** storage, KeelError* error) {
    return callFor(stored(into(bytes), storage), error, &World::save, world);
}

KeelStatus keelWorldLoad(KeelBytes bytes, const KeelLoadOptions* options, KeelWorld** world, KeelError* error) {
    const auto load = [](std::span<const std::byte> save, const LoadOptions& given) {
        return createWorld(given, [&](const LoadOptions& kept) { return World::load(save, kept); });
    };
    return callFor(newHandle(world), error, load, bytes, orDefault(options));
}

KeelStatus keelInspectSave(KeelBytes bytes, KeelSaveInfo* info, size_t infoSize, KeelError* error) {
    return callFor(into(info, infoSize), error, inspectSave, bytes);
}

KeelStatus keelDiffWorlds(const KeelWorld* a, const KeelWorld* b, KeelDifference* difference, size_t differenceSize,
                          KeelBool* found, KeelError* error) {
    const auto compare = [](const World* first, const World* second) { return diff(*first, *second); };
    return callFor(IfFound<KeelDifference>{difference, differenceSize, found}, error, compare, a, b);
}

KeelStatus keelDiffSaves(KeelBytes a, KeelBytes b, const KeelAllocator* allocator, KeelDifference* difference,
                         size_t differenceSize, KeelBool* found, KeelError* error) {
    const auto compare = [](const auto&... natives) { return diff(natives...); };
    return callFor(IfFound<KeelDifference>{difference, differenceSize, found}, error, compare, a, b,
                   orDefault(allocator));
}

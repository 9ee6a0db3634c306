// Whole saves: writing, inspecting and loading.
#include "dynamics/validation.hpp"
#include "soft/sheet_validation.hpp"
#include "world/saves/sections.hpp"

namespace keel {
namespace detail::saving {

struct SavedSummary {
    uint64_t stepCount = 0;
    uint64_t hash = 0;
    uint32_t shapeCount = 0;
    uint32_t bodyCount = 0;
    uint32_t jointCount = 0;
    uint32_t softBodyCount = 0;
};
KEEL_RECORD(SavedSummary, stepCount, hash, shapeCount, bodyCount, jointCount, softBodyCount);

namespace {

constexpr Tag summaryTag = "INFO";

bool hasOurCaches(const Container& file) {
    bool complete = file.simulation == simulationVersion;
    for (const SectionCodec& section : saveSections)
        complete = complete && (section.role != Role::Cache || file.find(section.tag));
    return complete;
}

/// Runs `readAll(reader)` on a section, which it must use up.
template <class ReadAll>
Status readSection(const Container& file, Tag tag, const char* name, const Allocator& allocator, ReadAll readAll) {
    const Result<Bytes> bytes = file.require(tag);
    KEEL_TRY(bytes);
    Reader in(*bytes, name, allocator);
    in.floats = Floats::Finite;
    readAll(in);
    return in.finish();
}

/// The rules that span sections. A validator's message ends by blaming Keel, which is cut off here.
Status checkWhole(const WorldState& state) {
    Status status = validateSheets(state.sheets);
    if (status)
        status = validate(state.rigid, Rules::OfStructure);
    if (status)
        return {};
    const char* rule = status.error().message;
    return makeError(ErrorCode::FileMalformed, "in the save, {}", fmt::string_view(rule, std::strcspn(rule, ";")));
}

Result<World> createEmptyWorld(const Container& file, const LoadOptions& options) {
    WorldDef def;
    uint64_t stepCount = 0;
    const SectionCodec& settings = saveSections[0];
    KEEL_TRY(
        readSection(file, settings.tag, settings.name, {}, [&](Reader& in) { stepCount = readSettings(in, def); }));
    def.threads = options.threads;
    def.allocator = options.allocator;
    def.scheduler = options.scheduler;
    def.simd = options.simd;
    def.maxStepsPerAdvance = options.maxStepsPerAdvance;
    def.profiler = options.profiler;
    Result<World> world = World::create(def);
    if (world)
        SaveAccess::coreOf(*world).state.stepCount = stepCount;
    return world;
}

Result<World> loadWorld(Bytes bytes, const LoadOptions& options) {
    const FloatMode mode;
    const Result<Container> file = Container::open(bytes, saveKind);
    KEEL_TRY(file);
    Result<World> world = createEmptyWorld(*file, options);
    KEEL_TRY(world);
    WorldCore& core = SaveAccess::coreOf(*world);
    const Role unused = hasOurCaches(*file) && !options.rebuildCaches ? Role::Rebuilding : Role::Cache;
    for (const SectionCodec& section : saveSections) {
        if (section.read != nullptr && section.role != unused)
            KEEL_TRY(readSection(*file, section.tag, section.name, core.state.allocator,
                                 [&](Reader& in) { section.read(in, core); }));
    }
    if (!core.state.rigid.reserveMore({}))
        return outOfMemory("a loaded world");
    KEEL_TRY(checkWhole(core.state));
    core.contactHooks = options.contactHooks;
    core.state.rigid.hookCalls.set(options.contactHooks);
    core.onError = options.onError;
    return world;
}

}  // namespace

void writeSection(Writer& out, const SectionCodec& section, const WorldState& state) {
    out.finiteOnly = section.role == Role::Cache;
    section.write(out, state);
    out.finiteOnly = false;
}

Status writeSave(Writer& out, const WorldState& state) {
    beginFile(out, saveKind);
    size_t start = beginSection(out, summaryTag);
    write(out, SavedSummary{state.stepCount, state.hash(), state.shapes.count(), state.rigid.bodies.info.liveCount(),
                            state.rigid.joints.nodes.liveCount(), state.sheets.count()});
    endSection(out, start);
    for (const SectionCodec& section : saveSections) {
        start = beginSection(out, section.tag);
        writeSection(out, section, state);
        endSection(out, start);
    }
    return endFile(out);
}

}  // namespace detail::saving

using namespace detail;
using namespace detail::saving;

Result<std::vector<std::byte>> World::save() const {
    return core_->read([&]() -> Result<std::vector<std::byte>> {
        KEEL_TRY(core_->checkBetweenChanges("save"));
        Writer out(core_->state.allocator);
        KEEL_TRY(writeSave(out, core_->state));
        return std::vector(out.bytes().begin(), out.bytes().end());
    });
}

Result<World> World::load(std::span<const std::byte> bytes, const LoadOptions& options) {
    return reportedTo(options.onError, loadWorld(bytes, options));
}

Result<SaveInfo> inspectSave(std::span<const std::byte> bytes) {
    const Result<Container> file = Container::open(bytes, saveKind);
    KEEL_TRY(file);
    SavedSummary summary;
    KEEL_TRY(readSection(*file, summaryTag, "the save's summary", {}, [&](Reader& in) { read(in, summary); }));
    return SaveInfo{file->format,       file->simulation,  hasOurCaches(*file), summary.stepCount,    summary.hash,
                    summary.shapeCount, summary.bodyCount, summary.jointCount,  summary.softBodyCount};
}

}  // namespace keel

// Files that are wrong, and memory that is refused.
#include "saves/checks.hpp"
#include "saves/trial.hpp"
#include "support/counting_allocator.hpp"
#include "world/saves/sections.hpp"

using namespace keel;
using namespace keel::test;
using namespace keel::detail::saving;

namespace {

/// What loading says of a save of the fixture's world, once `spoil(state)` has broken that.
template <class Spoil>
std::string refusalAfter(Spoil spoil) {
    static const File sound = saved::makeSettled().save().value();
    const World world = loaded(sound);
    spoil(detail::SaveAccess::coreOf(world).state);
    const Result<World> result = World::load(world.save().value());
    REQUIRE_FALSE(result);
    CHECK(result.error().code == ErrorCode::FileMalformed);
    return result.error().message;
}

bool mentions(const std::string& message, const char* words) {
    UNSCOPED_INFO(message);
    return message.find(words) != std::string::npos;
}

/// The file, with one section's bytes replaced.
File withSection(const File& file, Tag tag, const Writer& contents) {
    Writer out({});
    beginFile(out, saveKind);
    for (Bytes rest = Container::open(file, saveKind)->sections; !rest.empty();) {
        const Section section = Container::takeSection(rest);
        const Bytes bytes = section.tag == tag ? contents.bytes() : section.bytes;
        const std::size_t start = beginSection(out, section.tag);
        out.append(bytes.data(), bytes.size());
        endSection(out, start);
    }
    endFile(out).value();
    return {out.bytes().begin(), out.bytes().end()};
}

}  // namespace

TEST_CASE("A truncated, damaged, foreign or newer save is told apart", "[bad_saves]") {
    const File file = saved::makeAll().save().value();
    int heard = 0;
    const LoadOptions options{.onError = {[](void* count, const Error&) { ++*static_cast<int*>(count); }, &heard}};
    const auto codeFor = [&](const File& bytes) {
        CHECK(inspectSave(bytes).error().code == World::load(bytes).error().code);
        return World::load(bytes, options).error().code;
    };
    const auto changedAt = [&](std::size_t offset, bool reseal) {
        File changed = file;
        changed[offset] ^= std::byte{0x20};
        if (reseal)
            seal(changed);
        return changed;
    };
    CHECK(codeFor({}) == ErrorCode::FileTruncated);
    CHECK(codeFor({file.begin(), file.end() - 1}) == ErrorCode::FileTruncated);
    CHECK(codeFor(changedAt(file.size() / 2, false)) == ErrorCode::FileDamaged);
    CHECK(codeFor(changedAt(5, true)) == ErrorCode::FileForeign);
    CHECK(codeFor(changedAt(8, true)) == ErrorCode::FileTooNew);
    CHECK(heard == 5);
    CHECK(World::load(file, {.threads = 0}).error().code == ErrorCode::InvalidArgument);
}

TEST_CASE("Numbers and indices are checked under a correct checksum", "[bad_saves]") {
    using State = detail::WorldState;
    CHECK(mentions(refusalAfter([](State& s) { s.settings.substeps = 1000; }), "substeps"));
    CHECK(mentions(refusalAfter([](State& s) { s.rigid.bodies.motions[1].center.x = NAN; }), "not finite"));
    CHECK(mentions(refusalAfter([](State& s) { s.rigid.bodies.motions[1].rotation.w = 2; }), "unit length"));
    CHECK(mentions(refusalAfter([](State& s) { s.rigid.bodies.motions[1].linear.x = 1; }), "sleep"));
    CHECK(mentions(refusalAfter([](State& s) { s.rigid.bodies.recipes[1].density = -1; }), "density"));
    CHECK(mentions(refusalAfter([](State& s) { s.rigid.bodies.info[1].shape.index = 999; }), "shape"));
    CHECK(mentions(refusalAfter([](State& s) { s.rigid.bodies.info.freeSlots[0] = 1; }), "not free"));
    CHECK(mentions(refusalAfter([](State& s) { s.rigid.events.moved[0].index = 999; }), "never gave"));
    CHECK(mentions(refusalAfter([](State& s) { s.rigid.joints.joints[0].modes[0] = 7; }), "mode"));
    CHECK(mentions(refusalAfter([](State& s) { s.sheets.at(1)->holds[0].vertex = 999; }), "pin"));
    CHECK(mentions(refusalAfter([](State& s) { s.rigid.bodies.efforts[1].substeps.count = 999; }), "substeps"));
    const auto firstAwake = [](State& s) -> detail::Patch& {
        return s.rigid.contacts.patches[s.rigid.contacts.links[0].patch];
    };
    CHECK(mentions(refusalAfter([&](State& s) { firstAwake(s).pointCount = 5; }), "patch"));
    CHECK(mentions(refusalAfter([&](State& s) { firstAwake(s).colour = 200; }), "colour"));
    CHECK(mentions(refusalAfter([](State& s) {
                       const auto& hull = s.shapes.find({5, 1})->as<detail::HullShape>();
                       const_cast<detail::HullShape&>(hull).vertices[0].y -= 0.2f;
                   }),
                   "convex"));
}

TEST_CASE("A soft body that blows up is stopped, and spoils no save", "[bad_saves]") {
    World world;
    add(world, level(3, 1));
    detail::SaveAccess::coreOf(world).state.sheets.at(0)->velocities[4].xyz.x = NAN;
    run(world, 1);
    CHECK(world.events().softOutOfRange.size() == 1);
    CHECK(loaded(world.save().value()).hash() == world.hash());
}

TEST_CASE("A tree with a cycle, an orphan or too many levels is refused", "[bad_saves]") {
    constexpr std::uint32_t count = 400;
    World world;
    const ShapeId ball = world.addShape(Sphere{}).value();
    for (std::uint32_t i = 0; i < count; ++i)
        world.addBody({.type = BodyType::Static, .shape = ball}).value();
    const File file = world.save().value();

    // A chain of nodes, each with a body and the next node; the last has `lastChild` instead.
    const auto refusalOf = [&](std::uint32_t nodes, std::uint32_t endOfChain, std::uint32_t lastChild) {
        Writer tree({});
        write(tree, SlotMark::End, std::uint32_t{0}, std::uint32_t{0});
        for (std::uint32_t node = 0; node < nodes; ++node) {
            const std::uint32_t child = node == endOfChain || node + 1 == nodes ? lastChild : node + 1;
            write(tree, SlotMark::Live, std::uint32_t{1}, std::uint8_t{2}, node | detail::leafBit, child);
            if (child < detail::leafBit)
                write(tree, detail::Aabb{{-9, -9, -9}, {9, 9, 9}});
        }
        write(tree, SlotMark::End, std::uint32_t{0}, std::uint32_t{0});
        return std::string(World::load(withSection(file, "tree", tree)).error().message);
    };
    const std::uint32_t lastBody = (count - 1) | detail::leafBit;
    CHECK(mentions(refusalOf(5, 4, 2), "two parents"));
    CHECK(mentions(refusalOf(5, 2, lastBody), "no way to the root"));
    CHECK(mentions(refusalOf(count - 1, count, lastBody), "too deep"));
    CHECK(mentions(refusalOf(5, 4, lastBody), "right tree"));
}

TEST_CASE("A file of nothing but empty slots stays within the promised memory", "[bad_saves]") {
    const Tag tag = GENERATE(Tag("BODY"), Tag("JOIN"), Tag("WATR"), Tag("pair"));
    Writer slots({});
    for (int slot = 0; slot < 3000; ++slot)
        write(slots, SlotMark::Free, std::uint32_t{1});
    const File file = withSection(World().save().value(), tag, slots);
    CappedAllocator memory{.limit = memoryToLoad(file.size())};
    CHECK(World::load(file, {.allocator = memory.hook()}).error().code == ErrorCode::FileMalformed);
}

TEST_CASE("Saving, loading and comparing survive a refusal at any allocation", "[bad_saves]") {
    CountingAllocator memory;
    const File file = saved::makeSettled().save().value();
    const auto refuseEach = [&](std::size_t stride, auto attempt) {
        const std::size_t held = memory.liveBytes;
        for (std::size_t granted = 0;; granted += stride) {
            memory.allowed = memory.allocations + granted;
            if (const auto outcome = attempt())
                return memory.allow(), granted;
            else
                REQUIRE(outcome.error().code == ErrorCode::OutOfMemory);
            REQUIRE(memory.liveBytes == held);
        }
    };
    CHECK(refuseEach(1, [&] { return World::load(file, {.allocator = memory.hook()}); }) > 100);
    CHECK(refuseEach(5, [&] { return World::load(file, {.allocator = memory.hook(), .rebuildCaches = true}); }) > 100);
    const World world = loaded(file, {.allocator = memory.hook()});
    CHECK(refuseEach(1, [&] { return world.save(); }) > 10);
    CHECK(refuseEach(5, [&] { return diff(world, world); }) > 10);
    CHECK((world.save().value() == file));
}

TEST_CASE("Mutated saves are refused, or load as worlds that work", "[bad_saves]") {
    Random random(9);
    int accepted = 0;
    int tried = 0;
    for (const saved::Scene scene : saved::scenes) {
        World world = makeWorld(saved::settings);
        scene(world);
        run(world, 20);
        const File file = world.save().value();
        for (int i = 0; i < 200; ++i, ++tried) {
            File mutant = i % 4 == 0 ? fromOtherSimulation(file) : file;
            if (i % 3 == 0)
                mutant[random.below(static_cast<std::uint32_t>(file.size()))] ^= std::byte{1} << i % 8;
            else
                plantOddValue(mutant, random);
            const Trial trial = tryLoading(mutant);
            INFO("mutant " << tried << ": " << trial.fault);
            CHECK(trial.fault.empty());
            accepted += trial.accepted ? 1 : 0;
        }
    }
    CHECK(accepted > tried / 10);
    CHECK(accepted < tried * 9 / 10);
}
